"""What the comment, the labels and `status` say once an issue is closed."""

import re
from dataclasses import replace

import pytest

from bot.features.fixes.decide import Fix, Trial
from bot.features.issues.recalled import read_waiting
from bot.features.issues.render.closed import in_the_past
from bot.features.issues.snapshot import Leads
from bot.writes.plan import MendComment
from tests.shop import OTHER, TEST, green, job, pytest_log, red

PRESENT = re.compile(
    r"Failing since|Closes after|Stays open|Passing on|is updated"
    r"|so far|is open|It is on hold|needs a"
)


@pytest.mark.parametrize("reason", ["completed", "not_planned"])
@pytest.mark.parametrize("command", ["status", "hold", "flaky"])
def test_a_close_puts_the_comment_in_the_past_once(repo, reason, command):
    issue = repo.broken()
    issue.extra = {"leads": Leads(fixes=(Fix(9, False, Trial.PASSES, "http://127.0.0.1/9"),))}
    issue.say(f"/sheriff {command}")
    before = issue.comment
    issue.close(reason)
    repo.look()
    assert (PRESENT.findall(issue.said), len(issue.written(MendComment))) == ([], 1)
    assert "before this issue was closed" in issue.said
    assert read_waiting(issue.comment) == read_waiting(before)
    issue.reopen()
    assert "Failing since" in issue.said


def test_the_bots_own_close_takes_no_further_edit(repo):
    repo.retry(repo.land(green(), red()), green())
    issue = repo.report()
    recalled = read_waiting(issue.comment)
    repo.land(*[green()] * 10)
    assert (issue.state, PRESENT.findall(issue.said)) == ("closed", [])
    assert (issue.written(MendComment), read_waiting(issue.comment)) == ([], recalled)
    assert recalled.flaky
    issue.say("/sheriff status")
    assert issue.replies == ["This issue is closed, as it passed on main."]


def test_what_an_earlier_release_saw_closed_is_left_alone(repo):
    repo.broken()
    issue = repo.report()
    issue.thread = issue.thread.changed(
        state="closed", state_reason="duplicate", closed_at=repo.now
    )
    issue._stored = replace(issue._stored, closed_at=repo.now)
    before = issue.thread
    repo.look()
    assert issue.thread == before


def test_a_trace_that_imitates_the_status_stays_fenced():
    comment = "```text\nx\n\n**Closes after 2 passes on main:** none\n```\n\nThe end."
    assert in_the_past(comment) == comment


def test_status_says_that_the_fix_is_verified(repo):
    issue = repo.broken()
    issue.close(commit=(fix := repo.commit()))
    repo.build(green())
    issue.say("/sheriff status")
    assert f"Verified on main: the test passed on {fix.sha[:7]}" in issue.replies[-1]


def test_several_tests_are_spoken_of_as_several(repo):
    both = {TEST: "FAILED", OTHER: "FAILED"}
    repo.land(green(), job(both))
    issue = repo.report(f"```\n{pytest_log(both)}```")
    issue.extra = {"leads": Leads(fixes=(Fix(9, False, Trial.PASSES, "http://127.0.0.1/9"),))}
    repo.look()
    assert "The tests pass there." in issue.said


def test_a_duplicate_loses_its_label_and_is_no_earlier_occasion(repo):
    first, second = repo.broken(), repo.report()
    assert "possible-duplicate" in second.labels
    second.close("duplicate")
    assert "possible-duplicate" not in second.labels
    assert "Seen before" not in first.said + repo.report().said


@pytest.mark.parametrize("retried", [False, True])
def test_results_are_cited_before_anyones_word(repo, retried):
    build = repo.land(green(), red())
    if retried:
        repo.retry(build, green())
    said = repo.report(title="Flaky test").said
    assert ("passed on a retry" in said, "marked as flaky" in said) == (retried, not retried)
