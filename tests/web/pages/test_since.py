"""Since when the present failure has lasted."""

import re

import pytest

from bot.history.store import by_test
from tests.shop import OTHER_ERROR, TEST, green, job, red


async def onsets(visitor, issue):
    """By the board, the issue's page and the test's page."""
    board = await visitor.json(visitor.board)
    found = [
        board["groups"][0]["issues"][0]["since"],
        (await visitor.json(visitor.issue(issue)))["issue"]["since"],
        (await visitor.json(visitor.history))["since"],
    ]
    return [since and (since["sha"], since["at_least"]) for since in found]


@pytest.mark.parametrize(
    ("builds", "first", "at_least"),
    [
        ([green(), red(), red()], 2, False),
        ([red(), green(), green(), red(), red()], 4, False),
        ([green(), red(), job({TEST: "SKIPPED"}), red()], 2, False),
        ([green(), red(OTHER_ERROR), red(), red()], 3, False),
        ([red(), red()], 1, True),
    ],
)
async def test_every_page_names_the_same_first_commit(table, visitor, builds, first, at_least):
    table.land(*builds)
    issue, sha = table.report(), table.main.commits[first].sha

    assert await onsets(visitor, issue) == [(sha, at_least)] * 3
    for path in (visitor.board, visitor.issue(issue), visitor.history):
        text = await visitor.text(path)
        lead = f"Failing since {'at least ' * at_least}(?!at least)"
        assert re.search(rf"{lead}[^,]+, when CI ran on {sha[:7]}", text)


async def test_a_failure_that_has_healed_has_no_since(table, visitor):
    issue = table.broken()
    table.land(green())

    assert await onsets(visitor, issue) == [None] * 3


async def test_a_closed_issue_does_not_go_on_failing(table, visitor):
    issue = table.broken()
    issue.close()

    assert "Failing since" not in await visitor.text(visitor.issue(issue))


async def test_of_several_jobs_the_earliest_that_still_fails_counts(table, visitor):
    table.land({"a": red(), "b": green(), "c": green()}, {"a": red(), "b": red(), "c": green()})
    table.land({"a": green(), "b": red(), "c": red()})
    issue, commits = table.report(), table.main.commits

    assert await onsets(visitor, issue) == [(commits[2].sha, False)] * 3
    (group,) = (await visitor.json(visitor.board, job="c"))["groups"]
    assert group["issues"][0]["since"]["sha"] == commits[3].sha


async def test_a_job_that_was_removed_while_red_fails_no_more(table, visitor):
    table.land({"old": red(), "new": green()}, *[{"new": green()}] * 3)

    assert (await visitor.json(visitor.history))["failing_since"] is None


async def test_the_tests_page_looks_beyond_the_commits_that_it_shows(table, visitor, monkeypatch):
    monkeypatch.setattr(by_test, "COMMITS", 2)
    table.land(red(), green(), red(), red(), red())
    issue, sha = table.report(), table.main.commits[3].sha

    assert await onsets(visitor, issue) == [(sha, False)] * 3
    older = (await visitor.json(visitor.history))["older"]
    assert (await visitor.json(older))["failing_since"] == sha
