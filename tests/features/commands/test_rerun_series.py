"""`/sheriff rerun N`: how many runs it starts, and what stops it."""

from dataclasses import replace

import pytest

from bot.errors import MissingPermission, RetryLater, ServiceError
from bot.features.commands.definitions import Verb
from bot.features.commands.parser import Command, parse_commands
from bot.model import Trigger
from bot.sandbox import Result
from bot.writes.plan import PutComment
from tests.features.commands.ledger import HELD, RUNNING
from tests.features.table import REPOSITORY
from tests.shop import OTHER, TEST, green, job, red

SKIP = job({TEST: "SKIPPED", OTHER: "PASSED"})


def healed(repo, then=None, **options):
    """A flaky test has failed, and has passed once since. It needs 9 more passes."""
    repo.land(red(), **options)
    issue = repo.report()
    issue.say("/sheriff flaky")
    repo.land(then or green(), **options)
    return issue


def finish(repo, *results):
    """The running job ends, and the bot looks; for each result."""
    for result in results:
        (running,) = (run for run in repo.main.runs if run.job.finished_at is None)
        repo.tick()
        repo.ci.finish(running, result)
        repo.look()


@pytest.mark.parametrize("times", ["7", "`7`", "007", "7.", "7x", "7 times"])
def test_n_has_several_spellings(times):
    parsed = parse_commands(f"/sheriff rerun {times}", "/sheriff", REPOSITORY)
    assert parsed == [Command(Verb.RERUN_TIMES, number=7)]


@pytest.mark.parametrize(
    "times", ["0", "-3", "101", "2.5", "N", "n 5", "ten", "#3", "3 4", "9" * 99]
)
def test_a_bad_n_starts_nothing_and_is_explained(repo, times):
    issue = healed(repo)
    assert (issue.say(f"/sheriff rerun {times}"), repo.ci.started) == ([], [])
    assert issue.replies[0].endswith("N is a whole number from 1 to 100.")


@pytest.mark.parametrize("trigger", [Trigger.PUSH, Trigger.SCHEDULE])
def test_runs_follow_one_another_until_the_streak_closes_the_issue(repo, trigger):
    issue = healed(repo, trigger=trigger)
    assert issue.say("/sheriff rerun 12") == ["+1"]
    assert issue.replies[0].startswith("Starting up to 12 runs of tests, one after another.")
    assert "They end sooner with 9 more passes" in issue.replies[0]
    edits = len(issue.written(PutComment))
    finish(repo, *[green()] * 8)
    assert (issue.state, len(issue.written(PutComment))) == ("open", edits)
    finish(repo, green())
    assert (issue.state, len(repo.ci.started)) == ("closed", 9)


def test_it_starts_no_more_than_was_asked(repo):
    issue = healed(repo)
    issue.say("/sheriff rerun 3\n/sheriff rerun 3")
    issue.say("/sheriff rerun 5")
    assert issue.replies[1].startswith("Reruns are under way: 1 of up to 3 have started.")
    finish(repo, *[green()] * 3)
    assert (len(repo.ci.started), "4 so far" in issue.said) == (3, True)
    assert issue.said.count("Reruns: 3 of up to 3 started, as maintainer asked.") == 1


def test_a_plain_rerun_at_the_same_time_is_one_of_them(repo):
    issue = healed(repo)
    issue.say("/sheriff rerun\n/sheriff rerun 2")
    finish(repo, green(), green())
    assert len(repo.ci.started) == 2


@pytest.mark.parametrize(
    ("results", "why"),
    [
        ([green(), red()], "it has failed on main since the command"),
        ([green(), Result("canceled")], "a run was cancelled"),
        ([SKIP, green(), SKIP, SKIP], "two in a row did not start, or showed no pass"),
    ],
)
def test_some_results_stop_it(repo, results, why):
    issue = healed(repo)
    issue.say("/sheriff rerun 9")
    finish(repo, *results)
    assert (len(repo.ci.started), f"Stopped: {why}" in issue.said) == (len(results), True)


@pytest.mark.parametrize("stop", [lambda i: i.say("/sheriff rerun cancel"), lambda i: i.close()])
def test_a_person_stops_it(repo, stop):
    issue = healed(repo)
    issue.say("/sheriff rerun 9")
    stop(issue)
    finish(repo, green())
    issue.say("/sheriff rerun cancel")
    assert (len(repo.ci.started), issue.replies[-1]) == (1, "No reruns are under way.")


def test_a_run_that_hangs_ends_it(repo):
    issue = healed(repo)
    issue.say("/sheriff rerun 9")
    repo.advance(hours=7)
    assert (len(repo.ci.started), "took too long" in issue.said) == (1, True)


def test_a_nightly_failure_is_repeated_in_the_newest_nightly_build(repo):
    issue = healed(repo, trigger=Trigger.SCHEDULE)
    night = repo.main.runs[-1].build
    repo.land(green(), HELD)
    issue.say("/sheriff rerun 9")
    finish(repo, *[green()] * 9)
    assert ({run.build for run in repo.ci.started}, issue.state) == ({night}, "closed")


def test_it_follows_main_and_waits_for_its_newest_build(repo):
    issue = healed(repo)
    issue.say("/sheriff rerun 3")
    first = repo.main.runs[-1]
    newer = repo.land(RUNNING)
    repo.ci.finish(first, green())
    repo.look()
    assert len(repo.ci.started) == 1
    finish(repo, green())
    assert repo.ci.started[-1].build == newer


def test_a_blocked_job_is_unblocked_and_then_retried(repo):
    issue = healed(repo, HELD)
    repo.ci.on_start = lambda run: green()
    issue.say("/sheriff rerun 10")
    for _ in range(10):
        repo.advance(minutes=2)
    assert (issue.state, len(repo.ci.started)) == ("closed", 10)


def test_jobs_take_turns_and_each_run_is_paid_for(repo):
    repo.set_rules("bisect: {runs_per_issue: 5}")
    repo.land({"a": red(), "b": red()})
    issue = repo.report()
    repo.land({"a": green(), "b": green()})
    issue.say("/sheriff flaky\n/sheriff rerun 3")
    assert "up to 5 runs of a, b" in issue.replies[0]
    assert "fewer than 6 because bisect.runs_per_issue is 5" in issue.replies[0]
    finish(repo, *[green()] * 5)
    assert [run.job.key.name for run in repo.ci.started] == list("ababa")
    assert (issue.say("/sheriff rerun 1"), "leaves no run" in issue.replies[1]) == ([], True)


def test_at_the_days_limit_it_pauses(repo):
    repo.set_rules("bisect: {runs_per_day: 2}")
    issue = healed(repo)
    issue.say("/sheriff rerun 3")
    assert "allows 2 of them now, and the rest will wait" in issue.replies[0]
    finish(repo, green(), green())
    repo.advance(hours=23)
    assert len(repo.ci.started) == 2
    repo.advance(hours=1)
    assert len(repo.ci.started) == 3


@pytest.mark.parametrize(
    ("command", "then", "warning"),
    [
        ("flaky", [], "passes there show that it is flaky, not that it is fixed"),
        ("not-flaky", [green()], "one pass at most"),
        ("flaky\n/sheriff fixed-by #101", [green()], "as it lacks the fix"),
    ],
)
def test_runs_that_cannot_close_the_issue_come_with_a_warning(repo, command, then, warning):
    repo.github.add_pull("open", merged=False)
    issue = repo.broken()
    for result in then:
        repo.land(result)
    issue.say(f"/sheriff {command}\n/sheriff rerun 16")
    finish(repo, *[green()] * 16)
    assert (issue.state, warning in issue.replies[0]) == ("open", True)


@pytest.mark.parametrize(
    ("error", "why"),
    [
        (MissingPermission("write_builds"), "the bot lacks the write_builds permission."),
        (ServiceError("Only failed jobs can be retried", 400), "permit_on_passed."),
        (ServiceError("the build was canceled", 422), "start the job: the build was canceled."),
    ],
)
def test_a_refusal_is_the_reply_and_costs_nothing(repo, error, why):
    repo.set_rules("bisect: {runs_per_issue: 1}")
    issue, repo.ci.error = healed(repo), error
    assert (issue.say("/sheriff rerun 1"), issue.replies[0].endswith(why)) == ([], True)
    repo.ci.error = None
    assert (issue.say("/sheriff rerun 1"), len(repo.ci.started)) == (["+1"], 1)


@pytest.mark.parametrize("public", [True, False])
def test_the_release_guard_is_asked_before_each_run(repo, public):
    issue = healed(repo, public=public)
    issue.say("/sheriff rerun 5")
    repo.ci.releases = lambda run: ["Ship it"]
    finish(repo, green())
    assert (len(repo.ci.started), "may also start" in issue.said) == (1, True)
    assert ("Ship it" in issue.said, "runs of tests" in issue.replies[0]) == (public, public)


def test_a_rate_limit_only_delays_a_run(repo):
    issue = healed(repo)
    issue.say("/sheriff rerun 2")
    repo.ci.error = RetryLater("slow down", 30)
    finish(repo, green())
    repo.ci.error = None
    repo.advance(seconds=30)
    assert len(repo.ci.started) == 2


def test_a_request_that_may_have_arrived_counts_as_a_run(repo):
    issue, repo.ci.error = healed(repo), ServiceError("no answer")
    issue.say("/sheriff rerun 3")
    repo.ci.error = None
    repo.advance(minutes=9)
    assert repo.ci.started == []
    repo.advance(minutes=2)
    finish(repo, green(), green())
    assert len(repo.ci.started) == 2


@pytest.mark.parametrize(("lost", "runs"), [("all", 3), ("the command", 3), ("two runs", 4)])
def test_a_lost_database_starts_no_more_than_was_asked(repo, lost, runs):
    issue = healed(repo)
    restore = repo.backup(empty=lost == "all")
    issue.say("/sheriff rerun 4")
    restore = repo.backup() if lost == "two runs" else restore
    finish(repo, green(), green())
    restore()
    finish(repo, *[green()] * (runs - 2))
    repo.advance(hours=7)
    issue.say("/sheriff status")
    assert (len(repo.ci.started), f"{runs + 1} so far" in issue.replies[-1]) == (runs, True)


def test_a_backup_from_after_an_unblocking_adds_no_run(repo):
    issue = healed(repo, HELD)
    issue.say("/sheriff rerun 3")
    restore = repo.backup()
    finish(repo, *[green()] * 3)
    restore()
    assert len(repo.ci.started) == 3


def test_a_backup_does_not_undo_a_cancel(repo):
    issue = healed(repo)
    issue.say("/sheriff rerun 4")
    restore = repo.backup()
    issue.say("/sheriff rerun cancel")
    finish(repo, green())
    restore()
    assert len(repo.ci.started) == 1


def test_a_job_that_actions_skips_is_repeated_where_it_ran(repo):
    issue = healed(repo)
    repo.land(HELD)
    for run in repo.main.runs:
        run.build = replace(run.build, ref=replace(run.build.ref, provider="actions"))
    repo.ci.name, ran = "actions", repo.main.runs[-2]
    issue.say("/sheriff rerun 2")
    assert repo.ci.started == [ran]
