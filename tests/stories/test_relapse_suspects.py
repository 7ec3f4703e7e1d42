"""Who is suspected when a failure comes back."""

import pytest

from tests.shop import green, red
from tests.stories.story import said


def breaking(story, call):
    change = {"shop/cart.py": f"def total(items):\n    {call}(items)\n"}
    return story.repo.merge(f"Call {call}", change)


@pytest.mark.parametrize("reopens", [True, False])
async def test_after_a_lasting_breakage_the_new_change_is_suspected(story, reopens):
    await story.land(green())
    old = breaking(story, "check")
    await story.build(red())
    await story.land(red(), red())
    issue = await story.report() if reopens else None
    await story.land(green(), green(), green())
    new = breaking(story, "verify")
    await story.build(red())

    text = said(issue or await story.report())

    assert (f"PR {new.number} " in text, f"PR {old.number} " in text) == (True, False), text


async def test_after_a_lone_failure_passes_may_have_been_luck(story):
    await story.land(green(), red(), green(), green(), red())

    assert "A flaky test can pass by luck" in said(await story.report())
