"""Results that look like the test's own pass or failure, and are not."""

from dataclasses import replace
from datetime import timedelta

import pytest

from bot.features.issues.verdict.case import Closure, Moment
from bot.features.issues.verdict.relapse import find_relapse
from bot.history.model.flakiness import Flakiness
from bot.model import Counts, JobState, Outcome, TestId, Trigger
from tests.history.runs import RULES, TEST, UNIT, at, case, retry, run, streak, verdict

FAILED, PASSED, SKIPPED = Outcome.FAILED, Outcome.PASSED, Outcome.SKIPPED
NAMESAKES = [replace(TEST, scope="TestGift"), replace(TEST, file=f"gifts/{TEST.file}")]
PACKAGE = TestId("shop/cart", scope="shop/cart", runner="go")
GO_TEST = TestId("shop/cart.TestTotal", name="TestTotal", scope="shop/cart", runner="go")
PLAIN_GO = {"names_passes": False, "test": GO_TEST}


def killed(position):
    return run(position, Outcome.UNFINISHED, state=JobState.FAILED, cut_short=True, counts=None)


def broken_job(position, cause, **changes):
    facts = {"state": JobState.FAILED, "counts": None, "signatures": frozenset({cause})}
    return run(position, **facts | changes)


@pytest.mark.parametrize("namesake", NAMESAKES)
@pytest.mark.parametrize(
    ("own", "closes"), [({TEST: SKIPPED}, False), ({}, False), ({TEST: PASSED}, True)]
)
def test_a_namesakes_pass_is_not_the_tests(namesake, own, closes):
    later = [run(position, own | {namesake: PASSED}) for position in (2, 3)]
    assert verdict([run(1, {TEST: FAILED, namesake: PASSED}), *later]).close is closes


@pytest.mark.parametrize("namesake", NAMESAKES)
def test_namesakes_that_both_failed_must_both_pass(namesake):
    later = [run(position, {TEST: SKIPPED, namesake: PASSED}) for position in (2, 3)]
    assert not verdict([run(1, {TEST: FAILED, namesake: FAILED}), *later]).close


def test_a_job_may_start_its_paths_in_another_folder():
    shorter = replace(TEST, file="test_cart.py")
    assert verdict([run(1, FAILED), *streak("PP", 2, test=shorter)]).close


def test_a_test_that_is_killed_now_and_then_is_flaky():
    first = killed(1)
    assert verdict([first, retry(first, PASSED), run(2, PASSED)]).flakiness is Flakiness.RETRY
    again = verdict([first, run(2, PASSED), killed(3), *streak("PP", 4)])
    assert (again.flakiness, again.close) == (Flakiness.RECURRED, False)


@pytest.mark.parametrize(
    ("newer", "closes"),
    [(run(3, state=JobState.CANCELLED), False), (broken_job(3, "v1:b", infrastructure=True), True)],
)
def test_a_day_is_not_quiet_if_a_newer_job_may_have_timed_out(newer, closes):
    assert verdict([*streak("FP"), newer], now=at(3) + timedelta(days=2)).close is closes


@pytest.mark.parametrize(("cause", "closes"), [("v1:lint", False), ("v1:a", True)])
def test_another_steps_failure_does_not_overrule_a_persons_reopening(cause, closes):
    runs = [*streak("FPP"), broken_job(5, cause), *streak("PP", 6)]
    assert verdict(runs, reopened=Moment(at(4), head=3)).close is closes


@pytest.mark.parametrize(("infrastructure", "closes"), [(True, False), (False, True)])
def test_nor_does_a_lost_runner_for_a_whole_job(infrastructure, closes):
    runs = [*streak("FPP"), broken_job(5, "v1:b", infrastructure=infrastructure), *streak("PP", 6)]
    job = {"tests": (), "jobs": ("unit",), "history": {"whole_jobs": {"unit": frozenset({UNIT})}}}
    assert verdict(runs, reopened=Moment(at(4), head=3), **job).close is closes


def relapses(runs):
    report = case(runs, signatures=frozenset())
    return bool(find_relapse(report, Closure(Moment(at(5), head=4), position=4), RULES))


def test_a_report_without_an_error_is_about_the_tests_failure_and_not_a_later_steps():
    runs = [run(1, FAILED), broken_job(2, "v1:lint"), *streak("PP", 3)]
    assert not relapses([*runs, broken_job(6, "v1:lint")])
    assert relapses([*runs, run(6, FAILED)])


def test_a_shared_wrapper_is_not_the_same_cause():
    wrapped = {"cause": "v1:exit", "wrappers": frozenset({"v1:exit"})}
    assert not relapses([*streak("FPPP", **wrapped), run(6, FAILED, **wrapped)])


@pytest.mark.parametrize(("listed", "closes"), [({PACKAGE: PASSED}, True), ({}, False)])
def test_plain_go_output_must_still_list_the_package(listed, closes):
    runs = [run(0, {PACKAGE: PASSED}, **PLAIN_GO), run(1, {GO_TEST: FAILED}, **PLAIN_GO)]
    runs += [run(position, listed, **PLAIN_GO) for position in (2, 3)]
    assert verdict(runs, tests=(GO_TEST,)).close is closes


@pytest.mark.parametrize(("trigger", "closes"), [(Trigger.PUSH, False), (Trigger.SCHEDULE, True)])
def test_a_go_test_that_fails_only_at_night_must_pass_at_night(trigger, closes):
    runs = [run(1, {GO_TEST: FAILED}, trigger=Trigger.SCHEDULE, **PLAIN_GO)]
    runs += [run(position, {PACKAGE: PASSED}, trigger=trigger, **PLAIN_GO) for position in (2, 3)]
    assert verdict(runs, tests=(GO_TEST,)).close is closes


@pytest.mark.parametrize(("passed", "closes"), [(10, True), (9, False)])
def test_failing_subtests_are_not_tests_that_went_missing(passed, closes):
    dots = {"names_passes": False, "counts": Counts(passed)}
    failure = run(1, FAILED, counts=Counts(passed=9, failed=3, repeated=2))
    assert verdict([failure, run(2, **dots), run(3, **dots)]).close is closes
