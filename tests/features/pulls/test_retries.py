"""What a retry in one pull request shows, and what that does for another."""

import pytest

from bot.features.pulls.decide import flakes_in
from bot.sandbox import Result, failed, passed
from tests.features.pulls.scene import FLAKY, NEW, ON_MAIN, Note, snapshot_of
from tests.shop import FILE, OTHER, OTHER_ERROR, TEST, green, job, red

MANY = {f"{FILE}::test_{n}": "FAILED" for n in range(30)}
RETRIES = {
    "a pass": (red(), green(), {}, True),
    "a terse pass": (red(verbose=False), green(verbose=False), {}, True),
    "a fork": (red(), green(), {"pull": {"source_id": 2}}, False),
    "a deleted fork": (red(), green(), {"pull": {"source_id": None}}, False),
    "a private pipeline": (red(), green(), {"public": False}, False),
    "its own test": (red(), green(), {"paths": (FILE,)}, False),
    "another failure": (red(), red(), {}, False),
    "still running": (red(), Result("running"), {}, False),
    "a skip": (red(), job({TEST: "SKIPPED", OTHER: "PASSED"}), {}, False),
    "a terse skip": (red(), job({TEST: "SKIPPED", OTHER: "PASSED"}, verbose=False), {}, False),
    "left out": (red(), job({OTHER: "PASSED"}), {}, False),
    "left out tersely": (red(), job({OTHER: "PASSED"}, verbose=False), {}, False),
    "no tests ran": (red(), passed("Nothing to do.\n"), {}, False),
    "no test failed": (failed("error: the cache is gone\n"), green(), {}, False),
    "an outage": (job(MANY), job(dict.fromkeys(MANY, "PASSED")), {}, False),
}


@pytest.mark.parametrize(("first", "second", "options", "shows"), RETRIES.values(), ids=RETRIES)
def test_what_shows_a_flake(repo, first, second, options, shows):
    flakes = flakes_in(snapshot_of(repo, first, second, **options))
    assert [flake.test.id for flake in flakes] == [TEST] * shows


@pytest.mark.parametrize(
    ("main", "pull", "heading"),
    [
        ([green()], red(), FLAKY),
        ([green()], red(OTHER_ERROR), NEW),
        ([green(), red(), red()], red(), ON_MAIN),
    ],
)
def test_another_pull_requests_flake(repo, main, pull, heading):
    flakes = list(flakes_in(snapshot_of(repo, red(), green())))
    repo.land(*main)
    assert Note(repo, pull, flakes=flakes).headings == [heading]


def test_a_flake_in_another_job_excuses_nothing(repo):
    flakes = list(flakes_in(snapshot_of(repo, {"gpu": red()}, {"gpu": green()})))
    repo.land({"tests": green(), "gpu": green()})
    assert not Note(repo, red(), flakes=flakes).excuses


def test_a_flake_that_fails_again_on_every_retry_is_not_excused(repo):
    repo.retry(repo.land(green(), red()), green())
    assert Note(repo, red(), red()).headings == [FLAKY]
    assert not Note(repo, red(), red(), red()).excuses
