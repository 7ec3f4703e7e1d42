"""Which histories call for an issue, and for how many."""

import pytest

from bot.features.filing.decide import decide
from bot.features.filing.snapshot import TurnedOn
from bot.model import Trigger
from bot.sandbox import Result
from tests.features.filing.jobs import (
    GATES,
    OUTAGES,
    WORDS,
    compiler,
    distinct,
    failing,
    lint,
    many,
    pytest_job,
    step,
)
from tests.features.filing.scene import snapshot_of
from tests.shop import ERROR, OTHER, OTHER_ERROR, TEST, green, red
from tests.stories.acting import LEGS

FAILS = "test_total fails on main with ValueError"
FLAKY = "test_total is flaky on main with ValueError"
OUTAGE = "The CI infrastructure is failing on main"
ASSERTION = "AssertionError: assert 3 == 4"
CANCELLED = Result("canceled", "")
DOCS, BROKEN_DOCS = step("make docs", fails=False), step("make docs")


@pytest.fixture
def filings(database, repo):
    return lambda **options: decide(snapshot_of(database, repo, **options)).writes


@pytest.fixture
def titles(filings):
    return lambda **options: [each.title for each in filings(**options)]


RUNS = {
    "once": ([green(), red()], []),
    "twice": ([green(), red(), red()], [FAILS]),
    "never seen to pass": ([red(), red()], [FAILS]),
    "fixed already": ([green(), red(), red(), green()], []),
    "two errors, once each": ([green(), red(), red(OTHER_ERROR)], []),
    "another error between": ([red(), red(OTHER_ERROR), red()], [FAILS]),
    "a cancelled run between": ([red(), CANCELLED, red()], [FAILS]),
    "once, then cancelled": ([red(), CANCELLED], []),
    "twelve legs, once": ([dict.fromkeys(LEGS, red())], []),
    "another leg fails first": (
        [{LEGS[0]: red(), LEGS[1]: CANCELLED}, {LEGS[0]: CANCELLED, LEGS[1]: red()}],
        [FAILS],
    ),
    "two shards, once": ([[red(), failing([OTHER])]], []),
    "it moves to another shard": ([[red(), DOCS], [DOCS, red()]], [FAILS]),
    "allowed to fail": ([Result("soft_failed", red().log)] * 3, []),
    "it comes back": ([green(), red(), green(), red()], [FLAKY]),
    "it came back, and passes now": ([red(), green(), red(), green()], [FLAKY]),
    "it comes back with another error": ([red(), green(), red(OTHER_ERROR), green()], []),
}


@pytest.mark.parametrize(("history", "expected"), RUNS.values(), ids=RUNS)
def test_a_failure_is_filed_on_its_second_run(repo, titles, history, expected):
    repo.land(*history)
    assert titles() == expected


@pytest.mark.parametrize("needed", [1, 3, 25])
def test_the_rules_say_after_how_many_runs(repo, titles, needed):
    repo.set_rules(f"filing: {{after_failures: {needed}}}")
    repo.land(green(), *[red()] * (needed - 1))
    assert titles() == []
    repo.land(red())
    assert titles() == [FAILS]


@pytest.mark.parametrize(
    ("retry", "expected"),
    [(red(), [FAILS]), (red(OTHER_ERROR), []), (green(), []), (CANCELLED, [])],
    ids=["alike", "otherwise", "passes", "cancelled"],
)
def test_a_retry_that_fails_alike_is_a_second_run(repo, titles, retry, expected):
    repo.retry(repo.land(green(), red()), retry)
    assert titles() == expected


@pytest.mark.parametrize(
    ("builds", "expected"),
    [
        ([LEGS[:1], LEGS[:1]], [FLAKY]),
        ([LEGS[:1], LEGS[1:2]], [FLAKY]),
        ([LEGS[:2]], []),
    ],
    ids=["one leg twice", "two legs in turn", "two legs at once"],
)
def test_a_second_build_that_needs_a_retry_is_a_flake(repo, titles, builds, expected):
    good = dict.fromkeys(LEGS[:2], green())
    for legs in builds:
        build = repo.land(good, good | dict.fromkeys(legs, red()))
        for leg in legs:
            repo.retry(build, green(), leg)
    assert titles() == expected


@pytest.mark.parametrize(
    ("trigger", "expected"), [(Trigger.SCHEDULE, [FAILS]), (Trigger.MANUAL, [])]
)
def test_two_nights_count_and_runs_by_hand_alone_do_not(repo, titles, trigger, expected):
    repo.build(red(), trigger=trigger)
    repo.build(red(), trigger=trigger)
    assert titles() == expected


@pytest.mark.parametrize("options", [{"read": False}, {"public": False}], ids=str)
def test_nothing_is_filed_from_an_unread_log_or_a_private_pipeline(repo, titles, options):
    repo.land(red(), green(), red(), red(), **options)
    assert titles() == []


def values_differ(start):
    return {
        leg: failing([TEST], f"AssertionError: assert {start + place} == 4")
        for place, leg in enumerate(LEGS)
    }


CAUSES = {
    "an assertion with other values on each leg": ([values_differ(5), values_differ(20)], 1),
    "one error in several tests and jobs": (
        [{"tests": failing([TEST, OTHER]), "gpu": failing(many(2, "tests/test_gpu.py"))}] * 2,
        1,
    ),
    "assertions that broke together": ([green(), *[failing([TEST, OTHER], ASSERTION)] * 2], 1),
    "assertions that broke apart": (
        [green(), failing([TEST], ASSERTION, [OTHER]), *[failing([TEST, OTHER], ASSERTION)] * 2],
        2,
    ),
    "three errors": ([pytest_job(distinct(3))] * 2, 3),
    "one compiler error in two jobs": ([{"debug": compiler(), "release": compiler()}] * 2, 1),
    "a linter finds more": ([{"lint": lint("os")}, {"lint": lint("re", "os")}], 1),
    "a linter and a test": ([{"lint": lint("os"), "tests": red()}] * 2, 2),
    "a silent job breaks while a test is red": (
        [{"tests": red(), "docs": DOCS}, *[{"tests": red(), "docs": BROKEN_DOCS}] * 2],
        2,
    ),
}


@pytest.mark.parametrize(("history", "count"), CAUSES.values(), ids=CAUSES)
def test_each_cause_is_one_issue(repo, titles, history, count):
    repo.land(*history)
    assert len(titles()) == count


@pytest.mark.parametrize("name", ["all-green", "summary"])
@pytest.mark.parametrize("gate", GATES.values(), ids=GATES)
def test_a_job_that_only_waits_for_the_others_is_left_out(repo, filings, name, gate):
    repo.land({"tests": green(), name: DOCS}, *[{"tests": red(), name: gate}] * 2)
    (issue,) = filings()
    assert (issue.title, name in issue.body) == (FAILS, False)


def test_a_gate_does_not_hide_a_job_that_fails_without_a_word(repo, titles):
    repo.land(*[{"docs": BROKEN_DOCS, "all-green": GATES["worded"]}] * 2)
    assert titles() == ["docs fails on main"]


def test_a_gate_that_is_red_for_a_cancelled_job_is_not_filed(repo, titles):
    repo.land(*[{"tests": CANCELLED, "all-green": GATES["worded"]}] * 2)
    assert titles() == []


@pytest.mark.parametrize("gate", GATES.values(), ids=GATES)
def test_a_gate_that_comes_and_goes_is_no_flake(repo, titles, gate):
    good = {"tests": green(), "summary": DOCS}
    for error in (ERROR, OTHER_ERROR):
        repo.land(good, {"tests": red(error), "summary": gate}, good)
    assert titles() == []


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (compiler(), compiler(), ["build is flaky on main"]),
        (compiler(), step("make", "KeyError: 'the version is missing'\n"), []),
        (lint("os"), lint("re"), []),
        (OUTAGES[0], OUTAGES[0], []),
    ],
    ids=["one error", "two errors", "two findings", "the machine's"],
)
def test_a_job_without_tests_can_be_flaky(repo, titles, first, second, expected):
    repo.land(*({"build": each} for each in (DOCS, first, DOCS, second, DOCS)))
    assert titles() == expected


def test_an_outage_is_one_issue_whatever_each_job_says(repo, titles):
    repo.land(*[dict(zip(WORDS, OUTAGES, strict=False)) | {"tests": red()}] * 2)
    assert sorted(titles()) == [OUTAGE, FAILS]


def test_a_flake_from_before_filing_was_on_waits_for_its_next_failure(database, repo, titles):
    repo.land(red(), green(), red(), green())
    (flake,) = snapshot_of(database, repo).failures
    turned_on = TurnedOn(repo.now, flake.streak.latest[-1].position + 1)
    assert titles(turned_on=turned_on) == []
    repo.land(red(), green())
    assert titles(turned_on=turned_on) == [FLAKY]


def test_past_the_cap_the_oldest_failures_go_first(repo, filings):
    repo.set_rules("filing: {per_day: 1}")
    repo.land({"tests": red()}, *[{"lint": lint("os"), "tests": red()}] * 2)
    own, rest = filings()
    assert (own.title, "lint" in rest.body, TEST in rest.body) == (FAILS, True, False)


def test_the_longest_names_and_errors_fit_in_an_issue(repo, filings):
    tests = [f"{TEST}_{number}[{'x' * 900}]" for number in range(99)]
    jobs = dict.fromkeys((f"{w} {'j' * 200}" for w in WORDS), failing(tests, ERROR + " `" * 3000))
    repo.land(jobs, jobs)
    (issue,) = filings()
    assert len(issue.title) <= 256
    assert len(issue.body) <= 65_536


def test_a_silent_job_that_broke_with_a_test_is_filed_once_the_test_passes(repo, titles):
    repo.land({"tests": green(), "docs": DOCS}, *[{"tests": red(), "docs": BROKEN_DOCS}] * 2)
    assert titles() == [FAILS]
    repo.land({"tests": green(), "docs": BROKEN_DOCS})
    assert titles() == ["docs fails on main"]


def test_a_nightly_failure_is_filed_though_the_pushes_between_skip_the_job(repo, titles):
    for _ in range(2):
        repo.land({"lint": lint(), "tests": Result("skipped", "")})
        repo.build({"lint": lint(), "tests": red()}, trigger=Trigger.SCHEDULE)
    repo.land({"lint": lint(), "tests": Result("skipped", "")})
    assert titles() == [FAILS]


def test_a_failure_that_went_away_with_its_test_is_not_filed(repo, titles):
    repo.land(red(), red(), pytest_job({}, [OTHER]))
    assert titles() == []
