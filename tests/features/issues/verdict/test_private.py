"""What a private pipeline's results show, and that hiding the rest changes no close."""

from dataclasses import replace
from itertools import product

import pytest

from bot.features.issues.rows import rows_of
from bot.features.issues.verdict.result import Why
from bot.history.model.observations import Mark
from bot.history.model.visibility import visible_mark
from bot.model import JobState, Outcome
from tests.history.runs import TEST, UNIT, run, streak, verdict

RESULTS = {
    "passed": {"outcome": Outcome.PASSED},
    "failed": {"outcome": Outcome.FAILED},
    "uncollected": {"outcome": Outcome.UNCOLLECTED},
    "skipped": {"outcome": Outcome.SKIPPED},
    "xfailed": {"outcome": Outcome.XFAILED},
    "absent": {},
    "unnamed": {"names_passes": False, "definitions": ()},
    "inferred": {"names_passes": False},
    "job crashed": {"state": JobState.FAILED, "cut_short": True},
}
SHOWN = {
    "passed": Mark.PASSED,
    "inferred": Mark.PASSED,
    "failed": Mark.FAILED,
    "uncollected": Mark.FAILED,
}


def private(runs):
    return [replace(each, build=replace(each.build, disclosable=False)) for each in runs]


def after_a_failure(*names):
    return [*streak("F"), *(run(2 + i, **RESULTS[name]) for i, name in enumerate(names))]


@pytest.mark.parametrize("name", RESULTS)
def test_all_but_a_pass_and_a_failure_look_alike(name):
    found = verdict(private(after_a_failure(name)))

    (row,) = rows_of(found)
    assert [visible_mark(seen) for seen in row.recent] == [
        Mark.FAILED,
        SHOWN.get(name, Mark.WITHHELD),
    ]
    assert [each.why for each in found.obstacles] == ([] if name in SHOWN else [Why.WITHHELD])


def test_a_change_between_hidden_results_shows_nothing():
    (row,) = rows_of(verdict(private(after_a_failure("skipped", "absent", "job crashed"))))

    assert [seen.position for seen in row.recent] == [1, 2]
    assert [seen.position for seen in row.failures] == [1]


def test_a_private_pipeline_closes_exactly_when_a_public_one_would():
    histories = [after_a_failure(*names) for names in product(RESULTS, repeat=3)]
    public = [verdict(runs).close for runs in histories]

    assert [verdict(private(runs)).close for runs in histories] == public
    assert set(public) == {True, False}


@pytest.mark.parametrize(("letters", "closes"), [("FPP", True), ("FSS", False), ("FPS", False)])
def test_a_green_job_is_not_enough_for_a_test_that_only_its_log_names(letters, closes):
    job = {"tests": (), "jobs": ("unit",), "history": {"whole_jobs": {"unit": frozenset({UNIT})}}}
    runs = private(streak(letters))

    assert verdict(runs, **job).close
    assert verdict(runs, **job, withheld_tests=(TEST,)).close is closes
