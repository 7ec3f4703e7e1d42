"""How an issue's test fares in a pull request."""

import pytest

from bot.features.commands.parser import tests_named as named
from bot.features.fixes.decide import Trial, try_places
from bot.model import JobKey
from bot.sandbox import Result, failed, passed
from tests.features.main_branch import PIPELINE
from tests.features.pulls.scene import runs_of
from tests.shop import OTHER, TEST, green, job, red

SKIPPED = job({TEST: "SKIPPED", OTHER: "PASSED"})
TRIALS = {
    "both pass": ([{"a": green(), "b": green()}], Trial.PASSES),
    "one fails": ([{"a": green(), "b": red()}], Trial.FAILS),
    "one skips": ([{"a": green(), "b": SKIPPED}], Trial.SKIPS),
    "one is running": ([{"a": green(), "b": Result("running")}], Trial.RUNNING),
    "one did not run": ([{"a": green(), "c": green()}], Trial.NOT_RUN),
    "one is terse": ([{"a": green(), "b": green(verbose=False)}], Trial.GREEN),
    "one left it out": ([{"a": green(), "b": job({OTHER: "PASSED"})}], Trial.ABSENT),
    "one died early": ([{"a": green(), "b": failed("No space left on device\n")}], Trial.NOT_RUN),
    "a tolerated failure": ([{"a": green(), "b": Result("soft_failed", red().log)}], Trial.FAILS),
    "another test fails": (
        [{"a": green(), "b": job({TEST: "PASSED", OTHER: "FAILED"})}],
        Trial.PASSES,
    ),
    "in one shard": ([{"a": green(), "b": [passed(), green()]}], Trial.PASSES),
    "only on a retry": ([{"a": green(), "b": red()}, {"b": green()}], Trial.RETRIED),
}


@pytest.mark.parametrize(("attempts", "trial"), TRIALS.values(), ids=TRIALS)
def test_the_worst_of_the_jobs_where_it_failed(repo, attempts, trial):
    places = [(named(TEST)[0], JobKey(PIPELINE, name)) for name in "ab"]
    assert try_places(places, *runs_of(repo, *attempts))[0] is trial


@pytest.mark.parametrize(
    ("result", "trial"),
    [
        (passed(), Trial.PASSES),
        (failed(""), Trial.FAILS),
        (Result("soft_failed"), Trial.FAILS),
        ([passed(), Result("canceled")], Trial.NOT_RUN),
    ],
)
def test_a_whole_job(repo, result, trial):
    assert try_places([(None, JobKey(PIPELINE, "tests"))], *runs_of(repo, result))[0] is trial
