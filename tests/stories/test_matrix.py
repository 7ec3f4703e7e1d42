"""A matrix is one row of the comment, though its green legs' logs are never read."""

from tests.shop import green, red
from tests.stories.story import Actions, comment_of, on_both_services, said


@on_both_services
async def test_legs_that_share_a_system_are_one_row_with_few_links(story):
    form = "test ({}, {})" if isinstance(story.ci, Actions) else ":pytest: test on {} py{}"
    legs = [form.format(s, v) for s in ("linux", "macos", "windows") for v in ("3.12", "3.13")]
    broken = {leg: red() if "windows" in leg else green() for leg in legs}
    await story.land(dict.fromkeys(legs, green()), broken, broken)
    issue = await story.report()
    assert "test (only Windows, 2 of 6)" in said(issue)
    assert comment_of(issue).body.partition("Results are as of")[0].count("](http") == 8
