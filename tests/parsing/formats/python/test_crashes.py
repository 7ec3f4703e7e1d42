import pytest

from tests.parsing.logs import errors, recorded, site


@pytest.mark.parametrize("style", ["crash", "crash-verbose", "crash-xdist"])
def test_a_segfault_names_its_test_and_site(style):
    report = recorded(style)
    assert [test.id for test in report.tests] == ["checks/test_fatal.py::test_crash"]
    assert errors(report) == ["Segmentation fault"]
    assert site(report.causes[0]) == "shop/stock.py:crash"


def test_a_segfault_outside_a_test_invents_none():
    report = recorded("script-crash")
    assert (report.tests, errors(report)) == ((), ["Segmentation fault"])


@pytest.mark.parametrize(("method", "cut_short"), [("signal", False), ("thread", True)])
def test_a_timeout(method, cut_short):
    report = recorded(f"timeout-{method}")
    [cause] = report.causes
    assert (cause.category, site(cause)) == ("timeout", "checks/test_fatal.py:test_hang")
    assert ([test.name for test in report.tests], report.cut_short) == (["test_hang"], cut_short)
