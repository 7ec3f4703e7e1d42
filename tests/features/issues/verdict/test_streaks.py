"""How re-runs count towards a flaky test's streak, and how a named fix shortens it."""

from dataclasses import replace

import pytest

from bot.features.issues.verdict.judge import judge
from bot.history.model.flakiness import Flakiness
from bot.model import JobState, LogState, Outcome, Trigger
from tests.history.runs import RULES, UNIT, at, case, retry, run, streak, verdict

OUTCOMES = {"F": Outcome.FAILED, "P": Outcome.PASSED, "S": Outcome.SKIPPED, "R": Outcome.FLAKY}
ODD = {
    "c": {"state": JobState.CANCELLED},
    "u": {"log": LogState.UNREAD},
    "x": {"state": JobState.FAILED, "cut_short": True},
    "i": {"state": JobState.FAILED, "cut_short": True, "infrastructure": True},
}
WHOLE = {"tests": (), "jobs": ("unit",), "history": {"whole_jobs": {"unit": frozenset({UNIT})}}}
RARE = "P" * 47 + "FPF"  # needs 100 passes


def attempts(position, letters, **changes):
    """Of one build. Besides the outcomes: cancelled, unread, crashed, and the machine's fault."""
    runs = [run(position, OUTCOMES[letters[0]], **changes)]
    place = {"shard": runs[0].job.shard, "shards": runs[0].job.shards}
    for letter in letters[1:]:
        runs.append(retry(runs[-1], OUTCOMES.get(letter), **place, **ODD.get(letter, {})))
    return runs


def passes(runs, **changes):
    return len(verdict(runs, **{"flaky": True} | changes).progress[0].passes)


@pytest.mark.parametrize("trigger", [Trigger.PUSH, Trigger.SCHEDULE])
@pytest.mark.parametrize(
    ("letters", "count"),
    [
        ("PPPP", 4),
        ("PSPcPuPi", 4),
        ("PPPF", 0),
        ("PPPR", 0),
        ("PPPx", 0),
        ("FPPP", 1),
        ("PPFPPP", 1),
        ("PPxPPP", 1),
    ],
)
def test_each_attempt_that_shows_a_pass_counts_unless_the_commit_failed(letters, count, trigger):
    runs = [run(1, Outcome.FAILED, trigger=trigger), *attempts(2, letters, trigger=trigger)]
    assert passes(runs) == count


def test_attempts_add_nothing_for_a_test_that_is_not_flaky():
    assert passes([*streak("F"), *attempts(2, "PPPP")], flaky=None) == 1


def test_a_commit_that_failed_in_another_build_gains_nothing_by_attempts():
    night = {"trigger": Trigger.SCHEDULE}
    runs = [*streak("F", **night), *attempts(1, "P" * 12, finished=at(5), **night)]
    assert passes(runs) == 1


@pytest.mark.parametrize(
    ("trigger", "changes"),
    [
        (Trigger.MANUAL, {}),
        (Trigger.SCHEDULE, {}),
        (Trigger.PUSH, {"fixed_by": 7}),
        (Trigger.PUSH, {"fixed_by": 7, "fix_position": 3}),
    ],
)
def test_no_attempt_counts_where_the_first_would_not(trigger, changes):
    assert passes([*streak("F"), *attempts(2, "PPPP", trigger=trigger)], **changes) == 0


def test_a_bisects_attempts_do_not_count():
    first, *probes = attempts(2, "PPPP")
    assert passes([*streak("F"), first, *(replace(r, bisecting=True) for r in probes)]) == 1


@pytest.mark.parametrize(("newer", "count"), [(Trigger.PUSH, 4), (Trigger.SCHEDULE, 2)])
def test_only_the_newest_build_of_the_kind_that_failed_may_be_repeated(newer, count):
    night = {"trigger": Trigger.SCHEDULE}
    runs = [*streak("FP", **night), run(3, Outcome.PASSED, trigger=newer)]
    again = [retry(runs[1], Outcome.PASSED, attempt=n, finished=at(n + 5)) for n in (2, 3, 4)]
    assert passes([*runs, *again]) == count


def test_a_whole_job_passes_again_only_when_each_shard_has_and_a_test_when_its_own_has():
    own = attempts(2, "PPPP", shards=2)
    other = run(2, build=own[0].build, shard=1, shards=2)
    runs = [*streak("F"), *own, other]
    assert (passes(runs), passes(runs, **WHOLE)) == (4, 1)
    assert passes([*runs, retry(other, None, shard=1, shards=2)], **WHOLE) == 2


def test_repeating_another_shard_says_nothing_of_the_test():
    own = run(2, Outcome.PASSED, shards=2)
    others = [run(2, build=own.build, shard=1, shards=2, attempt=n) for n in (1, 2, 3)]
    assert passes([*streak("F"), own, *others]) == 1


def test_a_failure_after_passing_attempts_shows_a_flake_and_its_rate():
    result = verdict([*streak("F"), *attempts(2, "PPPPPPF"), *streak("PP", 3)])
    assert (result.flakiness, result.progress[0].needed) == (Flakiness.RECURRED, 17)


@pytest.mark.parametrize(
    ("changes", "needed"),
    [
        ({}, 100),
        ({"fixed_by": 7}, 100),
        ({"fixed_by": 7, "fix_position": 51}, 10),
        ({"fixed_by": 7, "fix_position": 51, "stated_rate": 0.001}, 10),
        ({"fixed_by": 7, "fix_position": 51, "passes": 25}, 25),
        ({"fixed_by": 7, "fix_position": 50}, 100),  # it has failed with the fix
    ],
)
def test_a_fix_on_main_cuts_the_streak_to_ten(changes, needed):
    assert verdict(streak(RARE + "P"), **changes).progress[0].needed == needed


@pytest.mark.parametrize(("in_rules", "needed"), [(2, 10), (15, 15)])
def test_a_fix_cuts_a_recalled_streak_but_not_the_rules_own_number(in_rules, needed):
    fixed = case(streak("FP"), fixed_by=7, fix_position=2)
    rules = RULES.model_copy(update={"passes": in_rules})
    assert judge(fixed, rules, at(3), (Flakiness.RETRY, 56)).progress[0].needed == needed
