from dataclasses import replace
from datetime import timedelta

import pytest

from bot.features.issues.verdict.case import Closure, Moment
from bot.features.issues.verdict.relapse import find_relapse
from bot.features.issues.verdict.result import State, Why
from bot.history.model.flakiness import Flakiness
from bot.history.model.observations import Mark
from bot.model import Counts, JobKey, JobState, LogState, Outcome, TestId, Trigger
from tests.history.runs import RULES, TEST, UNIT, at, case, case_of, retry, run, streak, verdict

FAILED, PASSED, SKIPPED = Outcome.FAILED, Outcome.PASSED, Outcome.SKIPPED
NIGHTLY = JobKey("ci.yml", "unit Nightly")
DOTS = {"names_passes": False}


def reasons(result):
    return {obstacle.why for obstacle in result.obstacles}


@pytest.mark.parametrize(
    ("letters", "state"),
    [
        ("F", State.FAILING),
        ("FP", State.VERIFYING),
        ("FPP", State.PASSING),
        ("FSS", State.FAILING),
        ("FPSP", State.PASSING),
    ],
)
def test_two_passes_after_the_last_failure_close(letters, state):
    result = verdict(streak(letters))
    assert (result.state, result.close) == (state, state is State.PASSING)


@pytest.mark.parametrize(
    ("trigger", "closes"),
    [(Trigger.SCHEDULE, True), (Trigger.PUSH, False), (Trigger.MANUAL, False)],
)
def test_a_second_pass_on_one_commit_counts_only_when_scheduled(trigger, closes):
    again = run(2, PASSED, trigger=trigger, finished=at(3))
    assert verdict([*streak("FP"), again]).close is closes


def test_a_rerun_of_an_older_commit_is_no_pass():
    cancelled = run(2, state=JobState.CANCELLED)
    runs = [run(1, FAILED), cancelled, run(3, PASSED), retry(cancelled, PASSED, finished=at(9))]
    assert len(verdict(runs).progress[0].passes) == 1


def test_one_pass_closes_a_day_later_unless_something_newer_ran():
    runs = streak("FP")
    day_later = runs[-1].job.finished_at + timedelta(days=1)
    assert verdict(runs).look_again_at == day_later
    assert verdict(runs, now=day_later).close
    assert not verdict(runs, now=day_later, flaky=True).close
    assert not verdict([*runs, run(3, SKIPPED)], now=day_later).close


@pytest.mark.parametrize(
    ("letters", "needed"),
    [("FPF", 10), ("PPPPPPPFPF", 21), ("P" * 47 + "FPF", 100), ("F" * 30 + "P" * 47 + "FPF", 100)],
)
def test_a_flaky_test_needs_enough_passes_to_rule_out_luck(letters, needed):
    result = verdict(streak(letters))
    assert (result.flakiness, result.progress[0].needed) == (Flakiness.RECURRED, needed)
    assert not verdict(streak(letters + "P" * (needed - 1))).close
    assert verdict(streak(letters + "P" * needed)).close


def test_two_different_failures_are_not_flakiness():
    assert verdict([*streak("FP"), run(3, FAILED, cause="v1:b")]).flakiness is None


@pytest.mark.parametrize(("infrastructure", "found"), [(False, Flakiness.RETRY), (True, None)])
def test_a_pass_on_retry_is_flakiness_unless_the_machine_failed(infrastructure, found):
    first = run(1, FAILED, infrastructure=infrastructure)
    assert verdict([first, retry(first, PASSED)]).flakiness is found


def test_every_job_where_it_failed_must_pass():
    runs = [*streak("FPP"), run(1, FAILED, job=NIGHTLY)]
    assert not verdict(runs).close
    assert verdict([*runs, *streak("PP", 4, job=NIGHTLY)]).close
    assert reasons(verdict(runs, history={"gone_jobs": {NIGHTLY}})) == {Why.JOB_GONE}
    assert verdict(runs, ignored_jobs=frozenset({NIGHTLY})).close


def test_a_named_job_that_has_not_run_is_not_replaced_by_another():
    result = verdict(streak("PPP", 2), history={"home_jobs": frozenset({NIGHTLY})})
    assert reasons(result) == {Why.NEVER_SEEN}


def test_a_function_needs_each_case_that_failed():
    a, b = case_of(TEST, "a"), case_of(TEST, "b")
    failure = run(1, {a: FAILED, b: PASSED})
    assert not verdict([failure, *(run(n, {a: SKIPPED, b: PASSED}) for n in (2, 3))]).close
    assert not verdict([failure, *(run(n, {a: PASSED, b: FAILED}) for n in (2, 3))]).close
    assert verdict([failure, *(run(n, {a: PASSED, b: SKIPPED}) for n in (2, 3))]).close


def test_a_job_needs_all_its_shards():
    def build(position, second):
        first = run(position, shards=2)
        return [first, run(position, build=first.build, shard=1, shards=2, state=second)]

    whole = {"tests": (), "jobs": ("unit",), "history": {"whole_jobs": {"unit": frozenset({UNIT})}}}
    runs = [*build(1, JobState.FAILED), *build(2, JobState.PASSED)]
    assert not verdict([*runs, *build(3, JobState.NOT_RUN)], **whole).close
    assert verdict([*runs, *build(3, JobState.PASSED)], **whole).close


def test_a_pass_is_inferred_from_a_green_job_that_ran_as_much():
    result = verdict([run(1, FAILED), run(2, **DOTS), run(3, **DOTS)])
    assert result.close
    assert {seen.mark for seen in result.progress[0].passes} == {Mark.INFERRED}


@pytest.mark.parametrize(
    "change",
    [
        {"counts": Counts(passed=9)},
        {"counts": Counts(passed=10, skipped=1)},
        {"counts": Counts(passed=10, xfailed=1)},
        {"counts": Counts(passed=10, deselected=1)},
        {"counts": None},
        {"definitions": ()},
    ],
)
def test_no_pass_is_inferred_when_the_test_may_have_been_left_out(change):
    result = verdict([run(1, FAILED), run(2, **DOTS | change), run(3, **DOTS | change)])
    assert reasons(result) == {Why.UNNAMED_PASSES}


def test_a_name_that_fits_two_files_never_closes():
    other = replace(TEST, id="b/test_cart.py::test_total", file="b/test_cart.py")
    runs = [run(1, FAILED), *(run(n, {TEST: PASSED, other: PASSED}) for n in (2, 3))]
    bare = TestId("test_total", name="test_total")
    assert reasons(verdict(runs, tests=(bare,))) == {Why.AMBIGUOUS}
    assert verdict(runs).close


@pytest.mark.parametrize(
    ("newer", "why"),
    [
        ({"state": JobState.FAILED, "cut_short": True}, Why.CRASHED),
        ({"outcome": {TestId(TEST.file, TEST.file): Outcome.UNCOLLECTED}}, Why.CRASHED),
        ({"state": JobState.FAILED, "log": LogState.UNREAD}, Why.LOG_UNREAD),
        ({"state": JobState.FAILED, "log": LogState.EXPIRED}, Why.LOG_LOST),
    ],
)
def test_a_newer_run_that_may_hide_a_failure_restarts_the_count(newer, why):
    runs = [*streak("FPP"), run(4, cause="v1:b", **newer)]
    assert reasons(verdict(runs)) == {why}
    assert not verdict([*runs, run(5, PASSED)]).close
    assert verdict([*runs, *streak("PP", 5)]).close


def test_a_lost_runner_neither_passes_nor_restarts_the_count():
    lost = run(3, state=JobState.FAILED, cut_short=True, infrastructure=True)
    assert verdict([*streak("FP"), lost, run(4, PASSED)]).close


def test_a_pass_by_name_counts_in_a_job_that_failed_for_other_tests():
    assert verdict([run(1, FAILED), *streak("PP", 2, state=JobState.FAILED)]).close


def test_without_a_known_failure_only_later_commits_count():
    report = {"reported_at": at(3) + timedelta(minutes=1)}
    assert not verdict(streak("PPPP"), **report).close
    assert verdict(streak("PPPPP"), **report).close
    assert reasons(verdict(streak("PPPPP"), failed_elsewhere=True, **report)) == {Why.NOT_ON_MAIN}


def test_an_old_healed_failure_does_not_close_a_new_report():
    assert not verdict(streak("FPP"), reported_at=at(3) + timedelta(days=5)).close
    other_error = {"reported_at": at(4), "signatures": frozenset({"v1:b"})}
    assert not verdict(streak("FPP"), **other_error).close
    runs = streak("FPP")
    assert not verdict(runs, reported_at=at(4)).close  # "it has just failed again"
    assert verdict(runs, reported_at=at(4), linked_builds=frozenset({runs[0].build.ref})).close
    assert not verdict(runs, reported_at=at(4), linked_builds=frozenset({runs[1].build.ref})).close


def test_a_test_that_main_builds_without_is_not_running():
    result = verdict(streak("FSS"), history={"last_build_at": at(1) + timedelta(days=15)})
    assert (result.state, reasons(result)) == (State.NOT_RUNNING, {Why.NOT_RUN_LATELY})


def test_after_a_persons_reopening_only_a_new_failure_restarts_the_count():
    reopened = Moment(at(4), head=3)
    runs = streak("FPPPP")
    assert reasons(verdict(runs, reopened=reopened)) == {Why.REOPENED}
    stale = retry(runs[0], FAILED, finished=at(8))
    assert reasons(verdict([*runs, stale], reopened=reopened)) == {Why.REOPENED}
    assert verdict([*runs, *streak("FPP", 6, cause="v1:b")], reopened=reopened).close


def test_fixed_by_counts_only_commits_that_contain_the_fix():
    assert reasons(verdict(streak("FPPP"), fixed_by=7)) == {Why.FIX_NOT_MERGED}
    assert not verdict(streak("FPPP"), fixed_by=7, fix_position=4).close
    assert verdict(streak("FPPP"), fixed_by=7, fix_position=3).close


@pytest.mark.parametrize(
    ("later", "reopens"),
    [
        (run(5, FAILED), True),
        (run(5, FAILED, cause="v1:b"), False),
        (run(3, FAILED, finished=at(9)), False),
        (run(5, FAILED, trigger=Trigger.MANUAL), False),
        (run(5, FAILED, finished=at(5) + timedelta(days=15)), False),
    ],
)
def test_only_the_same_failure_soon_after_the_closing_commit_reopens(later, reopens):
    runs = [*streak("FP"), run(4, PASSED), later]
    closure = Closure(Moment(at(4) + timedelta(minutes=6), head=4), position=4)
    assert bool(find_relapse(case(runs), closure, RULES)) is reopens


@pytest.mark.parametrize(("letters", "reopens"), [("PFFF", False), ("PFPF", True)])
def test_without_a_closing_commit_a_failure_reopens_only_after_a_pass(letters, reopens):
    closure = Closure(Moment(at(1) + timedelta(minutes=7), head=1))
    assert bool(find_relapse(case(streak(letters, 0)), closure, RULES)) is reopens
