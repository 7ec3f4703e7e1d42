import pytest

from bot.model import Counts
from tests.parsing.logs import errors, outcomes, read, recorded, site

FAILED = {
    "test_reserve[x [y] - z]",
    "TestCart::test_total",
    "TestCart::test_checkout",
    "test_setup",
    "test_teardown",
}
VERBOSE = ["verbose", "colour", "uncaptured", "xdist", "times"]
WITH_TRACES = ["tb-auto", "tb-long", "tb-short", "tb-native", "quiet", "no-summary", "all"]
WITH_TRACES += [*VERBOSE, "sugar"]


@pytest.mark.parametrize("style", [*WITH_TRACES, "tb-line", "tb-no"])
def test_every_style_names_the_same_failures(style):
    report = recorded(style)
    assert {test.id for test in report.tests} == {f"checks/test_basic.py::{t}" for t in FAILED}
    assert not report.cut_short


@pytest.mark.parametrize("style", WITH_TRACES)
def test_each_cause_has_its_own_tests_and_site(style):
    causes = recorded(style).causes
    assert {(c.type, site(c), *sorted(t.name for t in c.tests)) for c in causes} == {
        ("OSError", "checks/test_basic.py:till", "test_setup"),
        ("OSError", "checks/test_basic.py:receipt", "test_teardown"),
        ("ValueError", "shop/stock.py:reserve", "test_checkout", "test_reserve"),
        ("AssertionError", "checks/test_basic.py:test_total", "test_total"),
    }


def test_without_traces_the_summary_gives_the_errors():
    assert errors(recorded("tb-no")) == [
        "ValueError: only 3 left, wanted 4",
        "AssertionError: assert 2 == 3",
        "RuntimeError: checkout is closed",
        "OSError: till is locked",
        "OSError: printer is jammed",
    ]


@pytest.mark.parametrize("style", VERBOSE)
def test_verbose_output_gives_every_outcome(style):
    report = recorded(style)
    assert outcomes(report) == dict.fromkeys(FAILED, "failed") | {
        "test_passes": "passed",
        "test_reserve[a - b PASSED]": "passed",
        "test_skipped": "skipped",
        "test_known": "xfailed",
    }
    assert report.counts == Counts(passed=3, failed=5, skipped=1, xfailed=1)
    assert report.names_passes


def test_dots_name_no_pass():
    report = recorded("quiet")
    assert set(outcomes(report).values()) == {"failed"}
    assert (report.counts.passed, report.names_passes) == (3, False)


def test_the_summary_of_all_outcomes_names_passes():
    assert outcomes(recorded("all"))["test_passes"] == "passed"


@pytest.mark.parametrize("plugin", ["reruns", "reruns-xdist", "retry", "flaky"])
def test_a_pass_on_retry_is_flaky(plugin):
    report = recorded(plugin)
    assert outcomes(report) == {"test_second_time": "flaky", "test_never": "failed"}
    assert errors(report) == ["KeyError: 'sku'"]


@pytest.mark.parametrize("style", ["subtests", "subtests-xdist"])
def test_a_failing_subtest_fails_its_test(style):
    assert outcomes(recorded(style)) == {
        "test_counts": "failed",
        "test_fine": "passed",
        "Counts::test_each": "failed",
    }


def test_a_collection_error_names_the_file():
    report = recorded("collection")
    assert outcomes(report) == {"broken/test_import.py": "uncollected"}
    assert (report.causes[0].type, report.cut_short) == ("ImportError", True)


def test_each_member_of_an_exception_group_is_a_cause():
    assert [cause.type for cause in recorded("group").causes] == ["ValueError", "JSONDecodeError"]


@pytest.mark.parametrize("style", ["noisy-captured", "noisy-uncaptured", "noisy-xdist"])
def test_the_error_behind_a_wrapper_is_in_that_tests_output(style):
    hidden, other = recorded(style).causes
    assert (hidden.type, hidden.reported_as) == ("ValueError", "EngineDeadError")
    assert [test.name for test in (*hidden.tests, *other.tests)] == [
        "test_engine",
        "test_fakes_a_pass",
    ]


def test_a_comparison_stays_out_of_the_message():
    log = "E   assert 'a' == 'b'\nE\nE     - b\nE     + a\n\ntest_a.py:3: AssertionError"
    [cause] = read(log).causes
    assert cause.message == "assert 'a' == 'b'"
    assert "+ a" in cause.excerpt


def test_a_trace_that_was_cut_short_by_hand():
    [cause] = read("shop/cart.py:7: in total\n    go()\n...\nKeyError: 'sku'\n").causes
    assert (cause.message, site(cause)) == ("'sku'", "shop/cart.py:total")


def test_two_failures_on_one_line():
    log = "FAILED a/test_x.py::test_y[1] - KeyError: 1 FAILED b/test_x.py::test_y[1] - KeyError: 1"
    assert [test.file for test in read(log).tests] == ["a/test_x.py", "b/test_x.py"]


def test_subtests_and_teardowns_do_not_count_as_more_tests():
    report = read(
        "=========== test session starts ===========\n"
        "collected 2 items\n\n"
        "tests/test_cart.py .EuuF      [100%]\n\n"
        "=========== ERRORS ===========\n"
        "______ ERROR at teardown of test_empty ______\n"
        "E       ValueError: no currency\n"
        "=========== short test summary info ===========\n"
        "SUBFAILED(i=1) tests/test_cart.py::test_total - assert 1 == 0\n"
        "SUBFAILED(i=2) tests/test_cart.py::test_total - assert 2 == 0\n"
        "FAILED tests/test_cart.py::test_total - contains 2 failed subtests\n"
        "ERROR tests/test_cart.py::test_empty - ValueError: no currency\n"
        "=========== 3 failed, 1 passed, 1 error in 0.17s ===========\n"
    )
    assert report.counts.passed + report.counts.failed - report.counts.repeated == 2


def test_a_doctests_wrong_output_is_its_cause():
    (cause,) = read(
        "===== test session starts =====\n===== FAILURES =====\n_____ [doctest] cart.rst _____\n"
        "004 >>> total()\nExpected:\n    3\nGot:\n    4\n\n/app/doc/cart.rst:4: DocTestFailure\n"
        "===== short test summary info =====\nFAILED doc/cart.rst::cart.rst\n"
        "===== 1 failed in 0.10s =====\n"
    ).causes
    assert (cause.message, cause.site.line) == ("Expected:\n3\nGot:\n4", 4)
    assert (cause.category, [test.name for test in cause.tests]) == ("assertion", ["cart.rst"])
