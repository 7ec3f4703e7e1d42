import json
import textwrap
from dataclasses import replace
from itertools import combinations

import pytest

from bot.history.model.fingerprint import Fingerprint, fingerprint
from bot.history.model.sameness import compare, match_all
from bot.model import Project, Report
from bot.parsing.issue import parse_issue
from bot.rules import default_rules
from tests.parsing.logs import traceback

A, B = "tests/test_cart.py::test_a", "tests/test_till.py::test_b"
HERE, THERE = "/app/shop/cart.py:total", "/app/shop/till.py:lock"
CORRUPT = "RuntimeError: the price table is corrupt"
LOCKED = "OSError: the till is locked by someone"
OOM = "OutOfMemoryError: CUDA out of memory. Tried to allocate 2 GiB"
WRAPPER = "EngineDeadError: See the trace above for the root cause."
JOB = "https://github.com/acme/shop/actions/runs/1/job/2"


def failure(test, error, place=None):
    trace = f"____ {test.split('::')[1]} ____\n{traceback(error, place)}" if place else ""
    return f"```\n{trace}FAILED {test} - {error}\n```\n"


def go(test, line, message="unexpected error: EOF"):
    return f"```\n--- FAIL: {test} (0.1s)\n    cart_test.go:{line}: {message}\n```"


def unmet(line, message):
    table = f"Error Trace:\tcart_test.go:{line}\nError:\tShould be true\nMessages:\t{message}"
    return go("TestA", line, "\n" + textwrap.indent(table, "        \t"))


def panic(test, line, message="the cart has no owner"):
    return f"```\nthread 'tests::{test}' panicked at src/cart.rs:{line}:5:\n{message}\n```"


def untrue(statement, line):
    trace = (
        f">       {statement}\nE       assert False\n\ntests/test_cart.py:{line}: AssertionError"
    )
    return f"```\n____ test_a ____\n    def test_a():\n{trace}\nFAILED {A} - assert False\n```"


def briefly_untrue(statement, line):
    trace = f"tests/test_cart.py:{line}: in test_a\n    {statement}\nE   assert False"
    return f"```\n____ test_a ____\n{trace}\nFAILED {A} - assert False\n```"


PAIRS = {
    "two assertions in the short style": (
        briefly_untrue("assert a()", 5),
        briefly_untrue("assert b()", 6),
        "related",
    ),
    "one assertion in two styles": (
        briefly_untrue("assert a()", 5),
        untrue("assert a()  # noqa", 5),
        "duplicate",
    ),
    "two assertions of one test": (untrue("assert a()", 5), untrue("assert b()", 6), "related"),
    "one assertion that moved": (untrue("assert a()", 5), untrue("assert a()", 90), "duplicate"),
    "an assertion and its summary": (
        untrue("assert a()", 5),
        failure(A, "assert False"),
        "related",
    ),
    "two tests of one Go file": (go("TestA", 10), go("TestB", 19), "related"),
    "one Go helper": (go("TestA", 10), go("TestB", 10), "duplicate"),
    "one Go test that moved": (go("TestA", 10), go("TestA", 90), "duplicate"),
    "one panic that moved": (panic("a", 10), panic("b", 14), "duplicate"),
    "two panics in one file": (panic("a", 10), panic("b", 300), "related"),
    "two checks in one Go test": (unmet(10, "has a leader"), unmet(50, "is saved"), None),
    "a panic on one line": (
        panic("a", 10, "assertion `left == right` failed\n  left: 1\n right: 2"),
        panic("a", 10, "assertion `left == right` failed left: 3 right: 2"),
        "duplicate",
    ),
    "one error at one site": (failure(A, CORRUPT, HERE), failure(B, CORRUPT, HERE), "duplicate"),
    "one error at two sites": (failure(A, CORRUPT, HERE), failure(B, CORRUPT, THERE), "related"),
    "one error without frames": (failure(A, CORRUPT), failure(B, CORRUPT), "related"),
    "one test and error": (failure(A, CORRUPT, HERE), failure(A, CORRUPT), "duplicate"),
    "one test from two folders": (failure(A, CORRUPT), failure(A[6:], CORRUPT), "duplicate"),
    "namesakes": (failure(f"a/{A}", "assert 0"), failure(f"b/{A}", "assert 0"), None),
    "one test, two errors": (failure(A, CORRUPT, HERE), failure(A, LOCKED, HERE), None),
    "one test, one error": (failure(A, CORRUPT), A, "related"),
    "one test, no error": (A, A, "related"),
    "two tests, no error": (A, B, None),
    "one linked job": (JOB, f"{JOB}\n{failure(A, CORRUPT)}", "related"),
    "generic in one test": (failure(A, OOM), failure(A, OOM.replace("2 G", "9 M")), "duplicate"),
    "generic at one site": (failure(A, OOM, HERE), failure(B, OOM, HERE), None),
    "a wrapper in one test": (failure(A, WRAPPER, HERE), failure(A, WRAPPER, HERE), "related"),
    "a wrapper in two tests": (failure(A, WRAPPER, HERE), failure(B, WRAPPER, HERE), None),
    "one assertion": (failure(A, "assert 52 >= 66"), failure(A, "assert 9 >= 66"), "duplicate"),
    "an assertion in other cases": (
        failure(f"{A}[de]", "assert 1 == 2"),
        failure(f"{A}[fr]", "assert 1 == 2"),
        "related",
    ),
    "two assertions in one test": (
        failure(A, "AssertionError: assert 1 == 2", HERE),
        failure(A, "AssertionError: assert 1 == 2", THERE),
        "related",
    ),
    "two missing modules": (
        failure(A, "ModuleNotFoundError: No module named 'yaml'", HERE),
        failure(B, "ModuleNotFoundError: No module named 'toml'", HERE),
        None,
    ),
    "some of several causes": (
        failure(A, CORRUPT, HERE) + failure(B, LOCKED, THERE),
        failure(A, CORRUPT, HERE),
        "related",
    ),
    "one test, and an error that followed": (
        failure(A, CORRUPT, HERE) + f"```\nERROR {A} - {LOCKED}\n```",
        failure(A, CORRUPT, HERE),
        "duplicate",
    ),
    "all of several causes": (
        failure(A, CORRUPT, HERE) + failure(B, LOCKED, THERE),
        failure(B, LOCKED, THERE) + failure(A, CORRUPT, HERE),
        "duplicate",
    ),
    "one test, and the error passed on": (
        failure(A, CORRUPT),
        failure(A, "Exception: Call to total failed: the price table is corrupt"),
        "duplicate",
    ),
    "a long start of the message": (
        failure(A, f"{CORRUPT} beyond repair"),
        failure(A, f"{CORRUPT} be..."),
        "duplicate",
    ),
    "a short start of the message": (
        failure(A, "RuntimeError: the pr..."),
        failure(A, "RuntimeError: the pr..."),
        "related",
    ),
    "a lost closing quote": (
        failure(A, "KeyError: 'price'"),
        failure(A, "KeyError: 'price"),
        "duplicate",
    ),
    "lost brackets, at one site": (
        failure(A, "TypeError: cannot add ('a', ['b'])", HERE),
        failure(B, "TypeError: cannot add ('a', ['b", HERE),
        "duplicate",
    ),
    "other brackets": (
        failure(A, "SyntaxError: unmatched ')'", HERE),
        failure(B, "SyntaxError: unmatched '}'", HERE),
        None,
    ),
    "trailing dots": (
        failure(A, "RuntimeError: no stock"),
        failure(A, "RuntimeError: no stock..."),
        "duplicate",
    ),
    "only a class, in a sentence": (f"{A} hits a KeyError", f"{A} raises KeyError", "related"),
}


def print_of(body):
    return fingerprint(parse_issue("", body, default_rules(), Project(frozenset({"shop"}))))


@pytest.mark.parametrize("pair", PAIRS)
def test_relation(pair):
    *bodies, expected = PAIRS[pair]
    a, b = print_of(bodies[0]), print_of(f"{bodies[1]}\n\nSeen today.")
    match = compare(a, b)
    assert (match and match.relation) == expected
    assert compare(b, a) == match


@pytest.fixture(scope="module")
def prints():
    return [print_of(body) for body in sorted({b for pair in PAIRS.values() for b in pair[:2]})]


def test_the_index_finds_every_match(prints):
    pairs = combinations(enumerate(prints), 2)
    every = {(i, j, match) for (i, a), (j, b) in pairs if (match := compare(a, b))}
    assert set(match_all(prints)) == every != set()


def test_a_stored_fingerprint_reads_back(prints):
    assert [Fingerprint.from_json(json.loads(json.dumps(p.to_json()))) for p in prints] == prints


COPIES = {
    "a generic error": ("", "```\nTimeoutError: timed out\n```"),
    "an assertion without frames": ("", failure(A, "assert False")),
    "only a test": ("", A),
    "only a test, in the title": ("Flaky: test_a", ""),
    "only a job": ("", "Failing job: lint"),
    "no finding": ("Red", "The documentation has not been published since Monday."),
}
TEMPLATES = (
    "",
    "<!-- Say what failed -->",
    "See title.",
    "Thanks for taking the time to report this!\n\n### CC\n\n@acme/ci, @ann",
    "### Name of failing test\n\n_No response_\n\n### Basic information\n\n- [ ] Flaky test",
    "**Describe the bug**\nA clear and concise description of the bug.\n\n1. Go to '...'\n2.",
    "Job:\nLog:\n```\nPaste the log here\n```\n - OS: [e.g. Linux]",
)


def print_with(title, body):
    return fingerprint(parse_issue(title, body, default_rules(), Project()))


@pytest.mark.parametrize("kind", COPIES)
def test_copies_are_duplicates(kind):
    title, body = COPIES[kind]
    copy = print_with(f"{title} ", body.replace("\n", "\r\n").rstrip("`.") + "\n")
    assert compare(print_with(title, body), copy).same


@pytest.mark.parametrize("body", TEMPLATES)
def test_an_untouched_template_is_no_report(body):
    assert compare(*[print_with("[CI Failure]: ", body)] * 2) is None


@pytest.mark.parametrize("kind", COPIES)
def test_a_text_with_no_test_or_error_is_a_copy_only_on_one_occasion(kind):
    first, soon, next_day = (
        replace(print_with(*COPIES[kind]), filed_at=hours * 3600) for hours in (0, 1, 24)
    )
    later = compare(first, next_day)
    assert compare(first, soon).same
    assert bool(later and later.same) == (kind not in ("only a job", "no finding"))


def test_one_body_under_two_titles_is_two_reports():
    body = "This test was disabled because it is failing on main."
    assert compare(print_with("test_a fails", body), print_with("test_b fails", body)) is None


def test_another_versions_fingerprint_matches_nothing():
    current = print_of(failure(A, CORRUPT, HERE))
    assert compare(Fingerprint.from_json(current.to_json() | {"version": 0}), current) is None


def test_a_fingerprint_stays_small():
    body = "".join(f"FAILED t.py::test_{n}[{n}] - KeyError: 'k{n}'\n" for n in range(300))
    assert len(json.dumps(print_of(body).to_json())) < 10_000


@pytest.mark.parametrize(
    ("title", "expected"), [("CartClientSpec", "related"), ("TaxClientSpec", None)]
)
def test_titles_that_name_one_class_are_related(title, expected):
    a, b = (fingerprint(Report(title=text)) for text in ("failed: CartClientSpec", title))
    match = compare(a, b)
    assert (match and match.relation) == expected
