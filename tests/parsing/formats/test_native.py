import pytest

from bot.model import Counts
from tests.parsing.logs import errors, passes, read, site
from tests.parsing.recordings import names, pasted, reasons, report_of, results, text_of, until


def test_googletest():
    report = report_of("cpp/gtest.log")
    assert reasons(report) == {
        "Total": "Expected equality of these values:",
        "Pays": "ledger is locked",
        "IsOdd": "Value of: GetParam() % 2",
    }
    assert passes(report) == {"Cart.Empty", "Stock.Total", "Small/Price.IsOdd/0"}
    assert results(report)["Cart.Coupons"] == "skipped"
    assert (report.counts, report.names_passes, report.cut_short) == (Counts(3, 3, 1), True, False)


def test_a_test_without_a_verdict_is_unfinished_unless_a_check_failed():
    assert results(until("cpp/gtest.log", "cart_test.cc:6"))["Cart.Total"] == "unfinished"
    report = until("cpp/gtest.log", "[  FAILED  ] Cart.Total")
    assert (names(report), report.cut_short) == (["Total"], True)


def test_a_failure_as_windows_prints_it():
    report = pasted(
        "[ RUN      ] Cart.Total\nD:\\a\\shop\\shop\\cart_test.cc(6): error: Value of: ok\n"
        "  Actual: false\n[  FAILED  ] Cart.Total (0 ms)"
    )
    assert errors(report) == ["Value of: ok\nActual: false"]
    assert report.causes[0].site.file == "cart_test.cc"


def test_a_sanitizer_fails_the_test_that_was_running():
    report = report_of("cpp/asan.log")
    assert reasons(report) == {"Freed": "AddressSanitizer: heap-use-after-free"}
    assert (site(report.causes[0]), report.cut_short) == ("cart_test.cc:read_freed", True)


@pytest.mark.parametrize(
    ("name", "error", "place"),
    [
        ("tsan", "ThreadSanitizer: data race", "faults.cc:bump"),
        ("lsan", "LeakSanitizer: detected memory leaks", "faults.cc:leak"),
        ("ubsan", "runtime error: signed integer overflow", "faults.cc:None"),
        ("assert", "Assertion `count == 0' failed", "faults.cc:None"),
        ("throw", "out_of_range: no such currency", None),
        ("segfault", "Segmentation fault", None),
    ],
)
def test_a_crash_outside_any_test(name, error, place):
    report = report_of(f"cpp/{name}.log")
    (found,) = errors(report)
    assert (found[: len(error)], site(report.causes[0]), report.tests) == (error, place, ())


def test_ctest_lists_the_tests_inside_a_binary_in_its_place():
    report = report_of("cpp/ctest.log")
    assert names(report) == ["Total", "Pays", "faults"]
    assert (results(report)["cart_test"], results(report)["stock_test"]) == ("failed", "passed")
    assert (reasons(report)["faults"], report.names_passes) == ("SegFault", False)
    assert until("cpp/ctest.log", "50% tests").cut_short
    assert not report.cut_short


def test_ctest_retries_skips_and_time_outs():
    report = read(
        "    Test #1: a ......***Failed    0.01 sec\n1/4 Test #1: a ......   Passed    0.01 sec\n"
        "2/4 Test #2: b ......***Skipped   0.00 sec\n"
        "3/4 Test #3: c ......***Not Run (Disabled)   0.00 sec\n"
        "4/4 Test #4: d ......***Timeout  60.01 sec\n67% tests passed, 1 tests failed out of 3\n"
    )
    assert results(report) == {"a": "flaky", "b": "skipped", "c": "skipped", "d": "failed"}
    assert report.causes[0].category == "timeout"


def test_verbose_ctest_numbers_every_line():
    lines = text_of("cpp/gtest.log").splitlines()
    assert read("".join(f"12: {line}\n" for line in lines)) == report_of("cpp/gtest.log")
