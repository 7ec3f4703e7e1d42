import pytest

from bot.model import Counts
from tests.parsing.logs import outcomes, read, recorded, site

STOCK = "units.test_stock.Stock.test_"
FAILURES = {
    "units.test_import": "uncollected",
    "units.test_stock.Till": "uncollected",
    **{STOCK + name: "failed" for name in ("checkout", "each", "total")},
}


def test_dots_name_only_the_failures():
    report = recorded("unittest")
    assert outcomes(report) == FAILURES
    assert (report.counts, report.names_passes) == (Counts(3, 5, 1, 1), False)


@pytest.mark.parametrize("runner", ["unittest-verbose", "django"])
def test_verdicts_follow_docstrings_and_output(runner):
    report = recorded(runner)
    assert outcomes(report) == FAILURES | {
        **{STOCK + name: "passed" for name in ("chatty", "documented", "passes")},
        STOCK + "skipped": "skipped",
        STOCK + "known": "xfailed",
    }
    assert report.names_passes


@pytest.mark.parametrize("runner", ["unittest", "unittest-verbose", "django"])
def test_causes(runner):
    assert [(cause.type, site(cause)) for cause in recorded(runner).causes] == [
        ("ImportError", "units/test_import.py:<module>"),
        ("ValueError", "shop/stock.py:reserve"),
        ("OSError", "units/test_stock.py:setUpClass"),
        ("AssertionError", "units/test_stock.py:test_total"),
    ]


def test_ids_before_python_3_11_are_the_same():
    old, new = (read(f"FAIL: test_a (m.C{end})\n").tests for end in ("", ".test_a"))
    assert [test.id for test in old] == [test.id for test in new] == ["m.C.test_a"]


def test_an_ok_that_a_killed_test_printed_is_no_pass():
    report = read("test_a (m.C) ... ok\ntest_b (m.C) ... connecting ... ok\n")
    assert outcomes(report) == {"m.C.test_a": "passed", "m.C.test_b": "unfinished"}
    assert report.cut_short


def test_an_ok_that_a_skipped_test_printed_is_no_pass():
    log = "test_a (m.C) ... ok\nskipped 'no GPU'\n\nRan 1 test in 0.1s\n\nOK (skipped=1)\n"
    assert outcomes(read(log)) == {"m.C.test_a": "skipped"}


def test_failing_subtests_count_as_one_test_that_ran():
    counts = recorded("unittest").counts
    assert counts.passed + counts.failed - counts.repeated + counts.skipped + counts.xfailed == 9
