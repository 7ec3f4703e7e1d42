"""Errors of anyhow and eyre, as tests return them."""

from textwrap import indent

import pytest

from bot.model import Project
from bot.parsing.issue import parse_issue
from bot.rules import default_rules
from tests.parsing.logs import errors, passes, read

ONE = "Error: loading the cart\n\nCaused by:\n    no such sku\n"
MANY = "Error: loading the cart\n\nCaused by:\n    0: reading row 3\n    1: no such sku\n"
LOCATION = "\nLocation:\n    src/cart.rs:7:9\n"
ERRORS = {
    "one": ONE,
    "numbered": MANY,
    "backtrace": f"{MANY}\nStack backtrace:\n   0: a::b\n   1: a::c\n   2: a::d\n",
    "eyre": f"Error: loading the cart\n\nCaused by:\n   0: row 3\n   1: no such sku\n{LOCATION}",
    "long": "Error: loading the cart\n\nCaused by:\n"
    + "".join(f"{n:5}: step {n}\n" for n in range(14))
    + "   14: no such sku\n",
    "unwrapped": "thread 'tests::total' panicked at src/cart.rs:7:9:\n"
    + MANY.replace("Error:", "called `Result::unwrap()` on an `Err` value:"),
}
END = "test result: FAILED. 0 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out\n"


def cargo(error):
    return (
        "running 1 test\ntest tests::total ... FAILED\n\nfailures:\n\n"
        f"---- tests::total stdout ----\n{error}\n\nfailures:\n    tests::total\n\n{END}"
    )


def nocapture(error):
    error = f"\n{error}" if error.startswith("thread") else error
    return f"running 1 test\ntest tests::total ... {error}FAILED\n\n{END}"


def nextest(error):
    return (
        f"        FAIL [   0.005s] shop tests::total\n  stderr ───\n{indent(error, '    ')}\n"
        "        PASS [   0.004s] shop tests::empty\n"
    )


def old_nextest(error):
    return (
        "        FAIL [   0.005s] shop tests::total\n\n"
        f"--- STDERR:              shop tests::total ---\n{error}\n"
        "        PASS [   0.004s] shop tests::empty\n"
    )


def junit(error):
    return (
        '<testsuites name="nextest-run"><testsuite><testcase name="tests::total" classname="shop">'
        f'<failure message="{error.splitlines()[0]}">{error}</failure>'
        "</testcase></testsuite></testsuites>"
    )


@pytest.mark.parametrize("runner", [cargo, nocapture, nextest, old_nextest, junit])
@pytest.mark.parametrize("kind", ERRORS)
def test_the_root_cause_is_the_innermost_reason(runner, kind):
    report = read(runner(ERRORS[kind]))
    assert errors(report) == ["no such sku"]
    assert [test.name for test in report.causes[0].tests] == ["total"]


@pytest.mark.parametrize("paste", ["```\n{}```", "{}", "---- tests::total stdout ----\n{}"])
@pytest.mark.parametrize("kind", ["one", "numbered", "backtrace", "eyre", "unwrapped"])
def test_pasted_in_an_issue(paste, kind):
    body = f"It fails:\n\n{paste.format(ERRORS[kind])}\n\nPlease have a look."
    assert errors(parse_issue("", body, default_rules(), Project())) == ["no such sku"]


def test_one_outer_message_over_two_reasons_is_two_causes():
    other = MANY.replace("no such sku", "ledger is locked")
    report = read(cargo(f"{ONE}\n---- tests::tax stdout ----\n{other}"))
    assert errors(report) == ["no such sku", "ledger is locked"]
    assert "loading the cart" in report.causes[0].excerpt


def test_messages_of_several_lines():
    error = (
        "Error: loading\n\nthe cart\n\nCaused by:\n    0: query failed\n\n       1: SELECT\n"
        "    1: no such sku\n       in row 3\n"
    )
    assert errors(read(cargo(error))) == ["no such sku\nin row 3"]


def test_eyre_gives_the_place():
    site = read(cargo(ERRORS["eyre"])).causes[0].site
    assert (site.file, site.line) == ("src/cart.rs", 7)


def test_the_next_verdict_is_still_read():
    assert passes(read(old_nextest(MANY))) == {"shop::tests::empty"}


def test_cargos_own_reason_is_not_the_tests():
    log = "---- a::b stdout ----\nError: no ledger\nerror: test failed\n\nCaused by:\n  it exited\n"
    assert errors(read(log))[0] == "no ledger"


def test_a_bare_system_error_is_generic():
    error = ONE.replace("no such sku", "No such file or directory (os error 2)")
    assert read(cargo(error)).causes[0].generic
