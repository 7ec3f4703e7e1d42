import pytest

from bot.history.model.gone_jobs import Lineup, is_gone
from bot.history.model.job_names import matching_jobs
from bot.model import JobKey, JobState, Trigger

NAMES = ("Spec Decode", "Spec Decode Nightly", "Kernels Test", "test (3.11)", "test (3.12)")
KEYS = [JobKey("acme/ci", name) for name in NAMES]
KEYS += [JobKey(".github/workflows/docs.yml", name) for name in ("build", "call / links")]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("spec-decode", ["Spec Decode"]),
        (":nvidia: Spec Decode Nightly", ["Spec Decode Nightly"]),
        ("Spec", []),
        ("Spec Decode Weekly", []),
        ("Kernels Tests %N", ["Kernels Test"]),
        ("Kernels Test 2", ["Kernels Test"]),
        ("mi325_1: Kernels Test", []),
        ("test (3.12)", ["test (3.12)"]),
        ("test (3.1)", []),
        ("test", ["test (3.11)", "test (3.12)"]),
        ("Manual / build (push)", ["build"]),
        ("links", ["call / links"]),
        ("Manual", ["build", "call / links"]),
        ("", []),
    ],
)
def test_a_written_name_means_the_jobs_that_it_fits_whole(written, expected):
    found = matching_jobs(written, KEYS, {".github/workflows/docs.yml": "Manual"})
    assert sorted(key.name for key in found) == expected


LINT = ("lint", JobState.PASSED)
LINEUPS = {
    "+": Lineup(Trigger.PUSH, frozenset({LINT, ("test (3.11)", JobState.FAILED)})),
    "-": Lineup(Trigger.PUSH, frozenset({LINT})),
    "n": Lineup(Trigger.SCHEDULE, frozenset({LINT})),
    "c": Lineup(Trigger.PUSH, frozenset({LINT, ("upload", JobState.CANCELLED)})),
    "s": Lineup(Trigger.PUSH, frozenset({LINT, ("test", JobState.NOT_RUN)})),
}


@pytest.mark.parametrize(
    ("newest_first", "gone"),
    [
        ("--+", True),
        ("-+", False),
        ("+--+", False),
        ("nn+", False),
        ("cc+", False),
        ("ss+", False),
        ("----+-+", False),
        ("-----+-+", True),
    ],
)
def test_a_job_is_gone_when_whole_builds_of_its_kind_stop_listing_it(newest_first, gone):
    builds = [LINEUPS[letter] for letter in newest_first]
    assert is_gone("test (3.11)", {Trigger.PUSH}, builds) == gone
