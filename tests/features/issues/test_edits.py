"""When the comment is edited, and when the issue is looked at again."""

from datetime import timedelta

import pytest

from bot.writes.plan import PutComment
from tests.shop import OTHER, OTHER_ERROR, green, red, report


def edits(issue):
    return issue.written(PutComment)[1:]


def test_a_test_that_goes_on_failing_costs_one_edit_in_six_hours(repo):
    issue = repo.broken()
    written_at = repo.now
    repo.land(*[red()] * 5)
    assert (edits(issue), issue.wake_at) == ([], written_at + timedelta(hours=6))
    repo.advance(hours=6)
    assert [edit.routine for edit in edits(issue)] == [True]
    assert f"as of {repo.main.commits[-1].sha[:7]}" in issue.said


def test_the_comment_says_which_commit_its_counts_are_as_of(repo):
    repo.land(green(), red(), red())
    issue = repo.report()
    counted = repo.main.commits[-1]
    repo.land(red())
    assert f"as of {counted.sha[:7]}" in issue.said


def test_nothing_is_written_while_nothing_changes(repo):
    issue = repo.broken()
    repo.advance(hours=7)
    repo.look()
    assert edits(issue) == []
    assert issue.wake_at - repo.now > timedelta(days=13)  # to say that the test is not running


@pytest.mark.parametrize(
    "news",
    [
        pytest.param(lambda issue: issue.repo.land(green()), id="a first pass"),
        pytest.param(lambda issue: issue.repo.land(red(OTHER_ERROR)), id="another cause"),
        pytest.param(lambda issue: issue.repo.land({"gpu": red()}), id="another job"),
        pytest.param(lambda issue: issue.repo.report(), id="a duplicate"),
        pytest.param(lambda issue: issue.label("keep-open"), id="a hold"),
        pytest.param(lambda issue: issue.label("flaky"), id="flaky"),
    ],
)
def test_what_a_reader_would_act_on_is_written_at_once(repo, news):
    issue = repo.broken()
    news(issue)
    assert [edit.routine for edit in edits(issue)] == [False]


def test_one_more_in_a_crowd_of_related_issues_waits_for_the_routine_edit(repo):
    issue = repo.broken()
    others = [repo.report(report(OTHER, function=name)) for name in "abcdefgh"]
    assert len(edits(issue)) == 5
    repo.advance(hours=6)
    assert f"#{others[-1].number} (" in issue.said


def test_a_first_failure_after_a_pass_is_written_at_once(repo):
    issue = repo.broken()
    repo.land(green(), red())
    assert [edit.routine for edit in edits(issue)] == [False, False]


def test_the_wait_for_what_could_not_be_read_doubles_up_to_an_hour(repo):
    repo.main.facts["complete"] = False
    issue, waits = repo.broken(), []
    for _ in range(14):
        waits.append((issue.wake_at - repo.now).total_seconds())
        repo.advance(seconds=waits[-1])
    assert waits == [2, *(2**n for n in range(1, 12)), 3600, 3600]


def test_it_waits_as_long_as_a_service_asks(repo):
    repo.main.facts |= {"complete": False, "retry_after": 90}
    assert repo.broken().wake_at == repo.now + timedelta(seconds=90)
