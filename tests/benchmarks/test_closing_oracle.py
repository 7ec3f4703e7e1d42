"""The closing benchmark's oracle, on histories written out in full."""

from datetime import UTC, datetime, timedelta

import pytest

from benchmarks.closing import oracle
from benchmarks.closing.model import Build, Commit, Fact, History, Outcome, Report
from benchmarks.closing.witness import facts

START = datetime(2026, 3, 2, tzinfo=UTC)
TRIGGERS = {"nightly": "schedule", "manual": "workflow_dispatch"}
RESULTS = {
    "pass": (Outcome.PASSED, None),
    "fail": (Outcome.FAILED, "first"),
    "other": (Outcome.FAILED, "second"),
    "xfail": (Outcome.MASKED, "first"),
    "retry": (Outcome.RETRIED, "first"),
    "skip": (Outcome.NOT_RUN, None),
}


def hour(number):
    return START + timedelta(hours=number)


def history(story, **report):
    """An event an hour. `fail/pass` is two places, and `nightly:pass` makes no commit."""
    commits, builds, now = [], [], 0
    for event in story.split():
        how, _, results = event.rpartition(":")
        now += int(results) if how == "wait" else 1
        if event == "report":
            filed = hour(now)
        if event == "report" or how == "wait":
            continue
        if how not in TRIGGERS:
            reverts = commits[-1].sha if how == "revert" else None
            commit = Commit(f"sha{now}", None, hour(now), "", {}, reverts=reverts)
            commits += [] if how == "rejected" else [commit]
        if results != "unbuilt":
            seen = tuple(
                Fact(place, *RESULTS[result])
                for place, result in zip(("old", "new"), results.split("/"), strict=False)
            )
            trigger = TRIGGERS.get(how, "push")
            builds.append(Build(commit, "CI", "ci.yml", trigger, hour(now), hour(now), (), seen))
    issue = Report(filed, "", "", (), **{"link": None, "about": "test", "cause": "first"} | report)
    return History(0, "", "", (), tuple(commits), tuple(builds), issue, hour(now))


@pytest.mark.parametrize(
    ("story", "report", "due"),
    [
        ("fail report pass pass pass", {}, 4),
        ("fail report pass skip skip", {}, None),
        ("fail report pass xfail pass", {}, None),
        ("fail report pass other pass", {}, None),
        ("fail report pass manual:pass", {}, None),
        ("fail report pass rejected:pass", {}, None),
        ("pass nightly:fail report pass nightly:pass nightly:pass", {}, 6),
        ("fail/pass report skip/pass skip/pass", {}, None),
        ("fail/pass wait:400 report skip/pass skip/pass", {}, None),
        ("fail/pass report pass/skip pass/skip", {}, 4),
        ("fail report pass wait:23", {}, None),
        ("fail report pass wait:30", {}, 27),
        ("fail report pass revert:unbuilt wait:30", {}, None),
        ("fail report pass revert:fail pass pass", {}, 6),
        ("fail pass pass report wait:30", {}, None),
        ("fail pass pass report", {"link": (0, 0)}, 4),
        ("pass pass report pass pass", {}, 5),
        ("fail report pass pass", {"unseen": "a job on Jenkins"}, None),
        ("fail report pass wait:30", {"flaky": True}, None),
        ("fail report" + " pass" * 9, {"flaky": True}, None),
        ("fail report" + " pass" * 10, {"flaky": True}, 12),
        ("fail report" + " pass" * 21, {"flaky": True, "stated_rate": 0.2}, 23),
        ("fail report retry" + " pass" * 9, {}, None),
        ("fail pass fail report" + " pass" * 9, {}, None),
        ("fail pass fail report" + " pass" * 10, {}, 14),
    ],
)
def test_a_close_is_due_at_the_rules_count_and_wrong_without_it(story, report, due):
    told = history(story, **report)
    found = oracle.due(told)
    assert (found and found.time) == (due and hour(due))
    assert (oracle.wrong_close(told, told.end) is None) == bool(due)


def test_a_close_may_be_one_run_late():
    told = history("fail report pass pass pass pass")
    assert oracle.wrong_close(told, hour(3)) == "it has truly passed 1 of 2 times in old"
    assert oracle.due(told) == oracle.Due(hour(4), build=2, deadline=hour(5))


def test_a_close_is_neither_wrong_nor_due_where_the_rules_can_be_read_both_ways():
    told = history("fail report pass nightly:pass")
    assert oracle.wrong_close(told, told.end) is None
    assert oracle.due(told) is None


@pytest.mark.parametrize(
    ("after", "due"),
    [("fail", 5), ("other fail", 6), ("other", None), ("skip", None), ("wait:340 fail", None)],
)
def test_only_the_same_cause_reopens_and_only_for_14_days(after, due):
    told = history(f"fail report pass pass {after}")
    assert oracle.reopening_due(told, hour(4)) == (due and hour(due))
    assert (oracle.wrong_reopening(told, hour(4), told.end) is None) == bool(due)


@pytest.mark.parametrize(
    ("events", "green", "result"),
    [
        ("start half end", True, "pass"),
        ("start", False, "fail"),
        ("start start start", False, "fail"),
        ("start half", False, "other"),
        ("start", True, "xfail"),
        ("start start half end", True, "retry"),
    ],
)
def test_the_truth_is_how_far_each_try_came(events, green, result):
    notes = "".join(f"old {event}\n" for event in events.split())
    assert facts(notes, green) == (Fact("old", *RESULTS[result]),)
