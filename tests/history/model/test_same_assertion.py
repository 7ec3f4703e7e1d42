"""When two assertions are one."""

from dataclasses import replace
from unicodedata import normalize

import pytest

from bot.history.model.fingerprint import Fingerprint, fingerprint
from bot.history.model.sameness import compare
from bot.history.model.signature import signature
from bot.model import Cause, Frame, TestId
from tests.assertions import (
    GO,
    ITEMS,
    RUST,
    TOTAL,
    jest_trace,
    pytest_log,
    pytest_summary,
    pytest_trace,
)
from tests.parsing.logs import read
from tests.parsing.recordings import pasted

JEST = """test("adds up", () => {
  expect(cart.total).toBe(10);
  expect(cart.items).toBe(10);
  expect(
    cart.tax,
  ).toBe(10);
  expect(
    cart.tip,
  ).toBe(10);
});"""
LONG = "assert total(\n    {},\n) == 10"
CRASH = (
    '______ test_total ______\nTraceback (most recent call last):\n  File "{}", line 2, in total\n'
    "ValueError: the price list is empty\nFAILED tests/test_cart.py::test_total"
)


def through_a_helper(call, line):
    helper = "def check(a):\n>       assert a == 10\nE       assert 12 == 10"
    return (
        f"______ test_total ______\n    def test_total():\n>       {call}\n\n"
        f"tests/test_cart.py:{line}: \n_ _ _ _ _ _\n    {helper}\n\n"
        f"tests/test_cart.py:2: AssertionError\n{pytest_summary()}"
    )


def unittest_trace(statement, line):
    return (
        "FAIL: test_total (tests.test_cart.Cart.test_total)\n" + "-" * 70 + "\n"
        "Traceback (most recent call last):\n"
        f'  File "tests/test_cart.py", line {line}, in test_total\n'
        f"    {statement}\nAssertionError: 12 != 10"
    )


def in_folder(folder, trace=None):
    return pytest_log(trace or pytest_trace(), folder=folder)


def after_cd(folder):
    return f"##[group]Run cd {folder} && npx jest\n##[endgroup]\n{jest_trace(JEST, 2)}"


def elsewhere(folder):
    return in_folder("").replace("/home/runner/work/shop/shop", folder)


def rust_condition(condition, line):
    return f"thread 'tests::total' panicked at src/lib.rs:{line}:9:\nassertion failed: {condition}"


WORDED, STOCK = "no leader was elected", "expected [true] but found [false]"
VALUES = "expected [5] but found [3]"


def java(message, line=None):
    frame = f"\n\tat com.acme.CartTest.adds(CartTest.java:{line})" if line else ""
    return f"CartTest > adds FAILED\n    java.lang.AssertionError: {message}{frame}"


def script(call, line):
    return (
        "Traceback (most recent call last):\n"
        f'  File "tests/test_backup.py", line {line}, in run\n    check({call})\n'
        '  File "tests/util.py", line 4, in check\n    assert result == 10\n'
        "AssertionError: 12 != 10"
    )


PAIRS = {
    "the second assertion": (pytest_trace(), pytest_trace(ITEMS, 7), "related"),
    "another statement on that line": (pytest_trace(), pytest_trace(ITEMS), "related"),
    "long ones that start alike": (
        pytest_trace(LONG.format("a")),
        pytest_trace(LONG.format("b")),
        "related",
    ),
    "a long one that moved": (
        pytest_trace(LONG.format("a")),
        pytest_trace(LONG.format("a"), 60),
        "duplicate",
    ),
    "reformatted": (
        pytest_trace(LONG.format('"a"')),
        pytest_trace("assert total('a') == 10  # why", 9),
        "duplicate",
    ),
    "only first lines, on two lines": (
        pytest_trace("assert total(", 6),
        pytest_trace("assert total(", 9),
        "related",
    ),
    "two first lines, on one line": (
        pytest_trace("assert total("),
        pytest_trace("assert items("),
        "related",
    ),
    "two calls of a helper": (
        through_a_helper("check(total)", 6),
        through_a_helper("check(items)", 7),
        "related",
    ),
    "one call of a helper": (
        through_a_helper("check(total)", 6),
        through_a_helper("check(total)", 9),
        "duplicate",
    ),
    "a helper without its caller": (
        through_a_helper("check(total)", 6),
        pytest_trace("assert a == 10", 2).replace("def test_total", "def check"),
        "related",
    ),
    "two summaries": (pytest_summary(), pytest_summary(), "related"),
    "a summary and its trace": (pytest_summary(), pytest_trace(), "related"),
    "its own words, without frames": (java(WORDED), java(WORDED, 40), "duplicate"),
    "its own words, on a line that moved": (java(WORDED, 43), java(WORDED, 40), "duplicate"),
    "its own words, expecting other values on two lines": (
        java(f"{WORDED}: expected [1]", 43),
        java(f"{WORDED}: expected [3]", 40),
        "related",
    ),
    "a tolerance": (*[java("Not equal to tolerance rtol=1e-07, atol=0")] * 2, "related"),
    "a matcher": (*[java("expect(jest.fn()).toHaveBeenCalledTimes(expected)")] * 2, "related"),
    "the library's words": (java(STOCK), java(STOCK, 40), "related"),
    "the library's words, on two lines": (java(STOCK, 90), java(STOCK, 40), "related"),
    "the same values, far apart": (java(VALUES, 90), java(VALUES, 40), "related"),
    "its own words, in two statements": (
        pytest_trace('assert a, "no leader elected"', values="no leader elected"),
        pytest_trace('assert b, "no leader elected"', 9, values="no leader elected"),
        "related",
    ),
    "one threshold": (pytest_summary("52 >= 66"), pytest_summary("9 >= 66"), "duplicate"),
    "two thresholds": (pytest_summary("52 >= 66"), pytest_summary("9 >= 20"), "related"),
    "a common threshold": (pytest_summary("0 > 0"), pytest_summary("0 > 0"), "related"),
    "two of unittest's": (
        unittest_trace("self.assertEqual(total, 10)", 6),
        unittest_trace("self.assertEqual(items, 10)", 6),
        "related",
    ),
    "one of unittest's": (
        unittest_trace("self.assertEqual(total, 10)", 6),
        unittest_trace("self.assertEqual(total, 10)", 9),
        "duplicate",
    ),
    "two expects": (jest_trace(JEST, 2), jest_trace(JEST, 3), "related"),
    "an expect that moved": (jest_trace(JEST, 2), jest_trace(f"\n\n{JEST}", 4), "duplicate"),
    "long expects that end alike": (jest_trace(JEST, 6), jest_trace(JEST, 9), "related"),
    "a long expect that moved": (jest_trace(JEST, 6), jest_trace(f"\n{JEST}", 7), "duplicate"),
    "two lines in Go": (GO.fails(5).log, GO.fails(8).log, "related"),
    "one line in Go": (GO.fails(5).log, GO.fails(5).log, "duplicate"),
    "two lines in Rust": (RUST.fails(4).log, RUST.fails(8).log, "related"),
    "a condition that moved": (rust_condition("a < 4", 4), rust_condition("a < 4", 9), "duplicate"),
    "two conditions": (rust_condition("a < 4", 4), rust_condition("a < 5", 4), "related"),
    "two services": (in_folder("services/api"), in_folder("services/billing"), None),
    "a service and the root": (in_folder("services/api"), in_folder(""), None),
    "one service": (in_folder("services/api"), in_folder("services/api"), "duplicate"),
    "a service and no folder": (in_folder("services/api"), pytest_trace(), "related"),
    "one service from two folders": (
        in_folder("services/api"),
        pytest_log(
            pytest_trace(file=(whole := "services/api/tests/test_cart.py")),
            folder="services/api",
            file=whole,
        ),
        "duplicate",
    ),
    "two folders of an unknown checkout": (elsewhere("/ci/api"), elsewhere("/ci/tax"), "related"),
    "one folder on two machines": (elsewhere("/ci/api"), elsewhere("/home/ann/api"), "duplicate"),
    "two packages after cd": (after_cd("packages/a"), after_cd("packages/b"), None),
    "one crash in two services": (
        in_folder("services/api", CRASH.format("api.py")),
        in_folder("services/billing", CRASH.format("billing.py")),
        "related",
    ),
}


@pytest.mark.parametrize("pair", PAIRS)
def test_relation(pair):
    *texts, expected = PAIRS[pair]
    a, b = (replace(fingerprint(pasted(text)), text_digest="") for text in texts)
    assert a.errors and b.errors
    match = compare(a, b)
    assert (match and match.relation) == expected
    assert compare(b, a) == match
    assert Fingerprint.from_json(a.to_json()) == a


def test_a_script_is_a_test_as_a_whole():
    file = TestId("tests/test_backup.py", "tests/test_backup.py")
    texts = script("save()", 9), script("save()", 30), script("load()", 9)
    first, moved, other = (fingerprint(replace(pasted(t), tests=(file,))) for t in texts)
    assert (compare(first, moved).same, compare(first, other).same) == (True, False)


def test_a_trace_without_its_tests_name_is_known_by_the_test_function():
    trace = unittest_trace("self.assertEqual(total, 10)", 6)
    for function, expected in (("test_total", "duplicate"), ("check", None)):
        report = replace(pasted(trace.replace("in test_total", f"in {function}")), text_digest="")
        match = compare(fingerprint(report), fingerprint(replace(report, tests=())))
        assert (match and match.relation) == expected


def test_a_log_keeps_apart_the_assertions_of_one_file():
    second = jest_trace(JEST, 3).replace("adds up", "counts").partition("\n")[2]
    causes = read(f"{jest_trace(JEST, 2)}\n{second}").causes
    assert [(c.site.line, c.tests[0].name) for c in causes] == [(2, "adds up"), (3, "counts")]


def test_a_folder_ends_with_its_run():
    causes = read(in_folder("services/api") + in_folder("services/tax") + in_folder(None)).causes
    assert [cause.path for cause in causes][:2] == [
        "services/api/tests/test_cart.py",
        "services/tax/tests/test_cart.py",
    ]
    assert read(pytest_log(folder="services/api") + in_folder(None)).causes[0].path == ""


def test_composed_and_decomposed_text_are_one():
    def cause(form):
        text = normalize(form, "café")
        return Cause("KeyError", f"no {text}", (Frame(f"shop/{text}.py", 1, text, True),))

    assert signature(cause("NFC")) == signature(cause("NFD"))
    trace = pytest_trace(TOTAL.replace("total", "café"), values="'é' == 10")
    trace = trace.replace("test_total", "test_total[é]").replace(
        "def test_total[é]", "def test_total"
    )
    a, b = (fingerprint(pasted(normalize(form, trace))) for form in ("NFC", "NFD"))
    assert (compare(a, b).relation, a.signatures) == ("duplicate", b.signatures)


def test_the_first_versions_fingerprint_still_matches():
    current = fingerprint(pasted(CRASH.format("shop/cart.py")))
    error = {"signature": "v1:0", "type": "ValueError", "text": "the price list is empty"}
    error |= {"file": "shop/cart.py", "function": "total", "statement": "", "tests": [0]}
    stored = {
        "version": 1,
        "errors": [error],
        "tests": [],
        "jobs": [],
        "pages": [],
        "job_names": [],
    }
    old = replace(Fingerprint.from_json(stored), tests=current.tests)
    assert (old.version, compare(old, current).relation) == (1, "duplicate")
