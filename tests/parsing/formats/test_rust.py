import pytest

from bot.model import Counts
from tests.parsing.logs import errors, passes, read, site
from tests.parsing.recordings import names, pasted, reasons, report_of, results, until

REASONS = {
    "empty_cart": "index out of bounds: the len is 0 but the index is 0",
    "returns_error": '"ledger is locked"',
    "total": "assertion `left == right` failed",
}


@pytest.mark.parametrize("name", ["cargo", "quiet", "nocapture"])
def test_each_failure_gets_its_own_panic(name):
    report = report_of(f"rust/{name}.log")
    assert (reasons(report), len(report.causes)) == (REASONS, 3)
    assert report.names_passes is (name != "quiet")
    assert not report.cut_short


def test_tests_are_named_with_their_binary():
    report = report_of("rust/cargo.log")
    assert passes(report) == {
        "shop::tests::doubles",
        "shop::tests::rejects_empty",
        "checkout::pays",
        "checkout::second_try",
    }
    assert results(report)["shop::tests::coupons"] == "skipped"
    assert report.counts == Counts(4, 3, 1)


def test_a_backtrace_gives_the_function():
    assert site(report_of("rust/backtrace.log").causes[0]) == "src/lib.rs:first"


def test_a_documentation_test_is_named_without_its_line():
    found = results(report_of("rust/doc.log"))
    assert found == {"src/lib.rs - double": "failed", "src/lib.rs - first": "passed"}


def test_a_binary_that_aborts_invents_no_test():
    report = report_of("rust/abort.log")
    assert (report.tests, report.cut_short, report.causes[0].category) == ((), True, "crash")


def test_an_ok_that_a_running_test_printed_is_no_pass():
    assert results(read("running 1 test\ntest a::b ... \nok\n")) == {"a::b": "unfinished"}


def test_more_passes_than_the_harness_counted_are_not_believed():
    report = read(
        "running 1 test\ntest outer ... ok\ntest inner ... ok\n"
        "test result: ok. 1 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out\n"
    )
    assert (passes(report), report.names_passes) == (set(), False)


def test_a_pasted_panic_of_an_older_compiler():
    report = pasted(
        "thread 'tests::total' panicked at 'assertion failed: `(left == right)`\n"
        "  left: `3`,\n right: `4`', src/lib.rs:22:9\nnote: run with `RUST_BACKTRACE=1`"
    )
    assert names(report) == ["total"]
    assert errors(report) == ["assertion failed: `(left == right)`\nleft: `3`,\nright: `4`"]
    assert report.causes[0].site.line == 22


@pytest.mark.parametrize("thread", ["main", "<unnamed>", "tokio-runtime-worker"])
def test_a_thread_is_not_always_a_test(thread):
    report = pasted(f"thread '{thread}' panicked at src/main.rs:2:5:\nno ledger")
    assert (report.tests, errors(report)) == ((), ["no ledger"])


def test_nextest_with_retries():
    report = report_of("rust/nextest.log")
    assert reasons(report) == {**REASONS, "aborts": "SIGABRT"}
    assert results(report)["shop::checkout::second_try"] == "flaky"
    assert {test.rpartition(":")[2] for test in passes(report)} == {
        "doubles",
        "rejects_empty",
        "pays",
    }
    assert (report.counts, report.names_passes, report.cut_short) == (Counts(3, 5, 1), True, False)


def test_cargo_and_nextest_mean_the_same_test():
    cargo, nextest = (report_of(f"rust/{name}.log").results for name in ("cargo", "nextest"))
    assert all(any(map(test.covers, nextest)) for test in cargo if test.name != "coupons")


def test_nextest_cut_off_or_cancelled():
    assert until("rust/nextest.log", "     Summary").cut_short
    report = read(
        "        PASS [   0.004s] shop a\n        PASS [   0.004s] shop b\n"
        "        SLOW [> 60.000s] shop c\n     TIMEOUT [ 120.003s] shop d\n"
        "     SIGTERM [ 121.003s] shop c\n"
        "     Summary [ 121.010s] 3/9 tests run: 2 passed, 1 timed out, 0 skipped\n"
    )
    assert list(results(report).values()) == ["passed", "passed", "failed", "unfinished"]
    assert (report.cut_short, report.causes[0].category) == (True, "timeout")


def test_pasted_panics_keep_their_order():
    panics = "".join(f"thread 'tests::t{n}' panicked at src/a.rs:1:1:\nno\n" for n in range(9))
    assert [test.name for test in read(panics).tests] == [f"t{n}" for n in range(9)]
