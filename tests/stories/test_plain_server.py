"""A server that lacks what the bot can do without."""

from contextlib import nullcontext

import pytest

from tests.stories.shop import green, said


@pytest.fixture
def lacking(story):
    def lacking(*routes):
        for route in routes:
            story.sandbox.fail(route, 404, times=None, repo=story.repo)

    return lacking


async def test_an_issue_is_triaged_and_closed_without_the_optional_reads(story, lacking):
    lacking(
        "GET */events", "GET */contents*", "GET */git/trees/*", "GET */artifacts", "GET */pulls"
    )
    issue = await story.broken()
    assert "none so far" in said(issue)
    await story.land(green(), green())
    assert (issue.state, len(issue.bot_comments)) == ("closed", 2)


@pytest.mark.parametrize("close_was_seen", [True, False])
async def test_a_reopening_holds_though_no_event_shows_it(story, lacking, close_was_seen):
    lacking("GET */events")
    issue = await story.broken()
    with nullcontext() if close_was_seen else story.sandbox.webhooks.lost(story.repo, listed=False):
        issue.close()
    await story.settle()
    issue.reopen()
    await story.settle()
    await story.land(green(), green())
    assert issue.state == "open"
    assert "A person reopened it" in said(issue)
