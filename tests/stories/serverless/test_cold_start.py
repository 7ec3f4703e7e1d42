"""A pass with no state comes to the same decisions as one that has seen everything."""

import pytest

from bot.sandbox import Result, passed
from tests.shop import OTHER, TEST, green, job, red, report
from tests.stories.acting import FILING, NOTES, RULES, filed, headings
from tests.stories.story import said


def land(story, *builds):
    """With no pass in between."""
    for jobs in builds:
        story.sandbox.advance(minutes=20)
        story.ci.run(
            jobs if isinstance(jobs, dict) else {"tests": jobs}, commit=story.repo.commit()
        )


@pytest.mark.parametrize("idle", [{}, {"tests": Result("skipped")}], ids=["absent", "skipped"])
async def test_a_fix_between_builds_without_the_job_is_seen(story, passes, idle):
    story.repo.commit("Turn it on", {RULES: FILING + NOTES})
    idle = idle | {"lint": passed()}
    land(story, green(), red(), red(), idle, green(), green(), idle, idle)
    pull = story.repo.open_pull("Reword", {"README.md": "Shop\n"})
    story.ci.run({"tests": red()}, pull=pull)

    await passes.run()

    assert filed(story) == []
    assert not pull.comments or "Failing on main" not in headings(pull)


async def test_the_last_pass_is_found_behind_builds_that_skip_the_test(story, passes):
    land(story, *[green()] * 3, *[job({TEST: "SKIPPED", OTHER: "PASSED"})] * 3, red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])

    await passes.run()

    assert "4 commits between the last pass and first failure" in said(issue)


async def test_a_flakes_streak_comes_from_every_pass(story, passes):
    land(story, green(), red(), *[green()] * 12, red())
    issue = story.repo.open_issue("Red", report(), labels=["ci-failure"])

    await passes.run()

    assert "Closes after 33 passes" in said(issue)
