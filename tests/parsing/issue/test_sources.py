"""A runner's output beats a form's field, and that beats prose."""

import pytest

from bot.model import Source
from tests.parsing.logs import errors, traceback

A, B = "tests/test_cart.py::test_total", "tests/test_cart.py::test_tax"
TRACE = '  File "tests/test_cart.py", line 3, in test_total\n    go()\nKeyError: 1'
FIELD = "### Name of failing test\n\n"


def fenced(text):
    return f"```\n{text}\n```"


def names(report):
    return [test.name for test in report.tests]


@pytest.mark.parametrize(
    ("title", "body", "source"),
    [
        ("test_total is flaky", "", Source.PROSE),
        ("", f"`{A}` fails.", Source.PROSE),
        ("", fenced(TRACE), Source.PROSE),
        ("", fenced(f"starting {A}\nthe bus is gone"), Source.PROSE),
        ("", fenced(f"pytest {A}"), Source.PROSE),
        ("test_total is flaky", FIELD + A, Source.FIELD),
        ("", f"{FIELD}test_total\n\n### Description\n\n{fenced(TRACE)}", Source.FIELD),
        ("", f"| Test | Since |\n|-|-|\n| `{A}` | May |", Source.FIELD),
        ("test_total", f"{FIELD}{A}\n\n### Logs\n\n{fenced(f'FAILED {A}')}", Source.OUTPUT),
        ("", fenced(f"shard 3 of 4 said FAILED {A}"), Source.OUTPUT),
    ],
)
def test_a_test_records_its_best_source(read, title, body, source):
    assert [(test.name, test.source) for test in read(body, title).tests] == [
        ("test_total", source)
    ]


@pytest.mark.parametrize(
    ("title", "body", "source"),
    [
        ("KeyError: 'sku'", "", Source.PROSE),
        ("", "`KeyError: 'sku'` is what I get.", Source.PROSE),
        ("", "It logs `unable to open the till`.", Source.PROSE),
        ("", "### Error message\n\nthe till stayed shut", Source.FIELD),
        ("ValueError: no", fenced(traceback("KeyError: 'sku'")), Source.OUTPUT),
        ("", fenced("unable to open the till"), Source.OUTPUT),
    ],
)
def test_a_cause_records_its_source(read, title, body, source):
    assert [cause.source for cause in read(body, title).causes] == [source]


def test_prose_does_not_narrow_or_respell_what_a_runner_printed(read):
    body = f"`{A}[euro]` fails, and test_tax looks odd.\n{fenced(f'FAILED {A}')}"
    assert [test.id for test in read(body, "test_tot is red").tests] == [A]


def test_prose_adds_a_test_that_it_spells_out_as_failing(read):
    report = read(f"{fenced(f'FAILED {A}')}\n`{B}` fails too.")
    assert [(t.id, t.source) for t in report.tests] == [(A, Source.OUTPUT), (B, Source.PROSE)]


def test_a_printed_error_beats_a_quoted_one(read):
    body = f"Last year it was `KeyError: 'sku'`.\n{fenced('Segmentation fault (core dumped)')}"
    assert errors(read(body)) == ["Segmentation fault (core dumped)"]


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("", fenced("3 slowest tests:\n- test_io: 3 min\n- test_net: 2 min")),
        ("", "It failed:\n" + fenced("2 tests skipped:\n    test_gui\n    test_sound")),
        ("", "It failed:\n" + fenced("left: {:ok, 1}\nright: {:gone, 2}")),
        ("", fenced("AssertionError: wanted State(TestIdle), got none")),
        ("", fenced("assert name == 'test_blue'")),
        ("CartTest is flaky", ""),
        ("shop.cart.CartTests is flaky", ""),
        ("TestCart is flaky", fenced(traceback("KeyError: 1"))),
        ("cart_view_test fails at random", ""),
        ("test_cart_* are flaky", ""),
        ("Flaky page_cache eviction tests", ""),
    ],
)
def test_what_only_looks_like_a_failing_test(read, title, body):
    assert read(body, title).tests == ()


def test_a_glob_in_the_title_gives_way_to_the_names_below(read):
    report = read("These fail:\n`test_sync`\n`test_sync_twice`", "Flaky test_sync*")
    assert names(report) == ["test_sync", "test_sync_twice"]


@pytest.mark.parametrize(
    ("title", "test"),
    [
        ("TestTotal-4 is flaky", "TestTotal"),
        ("Flaky: Test/ServerRestarts", "Test/ServerRestarts"),
        (f"{A}@serial is flaky", A),
        (f"{A}[1]@serial is flaky", f"{A}[1]"),
        ("Flaky: CartTest. addsPrices", "CartTest.addsPrices"),
        ("CartITCase::addsPrices is flaky", "CartITCase.addsPrices"),
        ("e2e/cart_test.go TestTotal", "TestTotal"),
        ("Flaky test-net-reset", "test-net-reset"),
    ],
)
def test_a_title_alone_names_the_test(read, title, test):
    assert [each.id for each in read(title=title).tests] == [test]


def test_a_printed_phrase_gets_the_file_that_the_title_names(read):
    pasted = fenced("  1 failing\n\n  1) Cart\n       adds up:\n     Error: no coins")
    [test] = read(pasted, "test/cart.spec.js is flaky").tests
    assert (test.file, test.name, test.source) == ("test/cart.spec.js", "adds up", Source.OUTPUT)


def test_a_script_is_named_by_the_title_and_placed_by_the_trace(read):
    trace = '  File "test/functional/backup.py", line 3, in run\n    go()\nKeyError: 1'
    assert [t.id for t in read(fenced(trace), "backup.py fails").tests] == [
        "test/functional/backup.py"
    ]


@pytest.mark.parametrize(
    ("body", "test"),
    [
        (
            "### Which tests are flaking?\n\n[sig-shop] Cart [Slow] should not fail a job",
            "[sig-shop] Cart [Slow] should not fail a job",
        ),
        (
            "**Which test(s) are failing**:\nThe worst ones are:\n* `Cart should keep its items`\n"
            "\n**Related issues**\n- carts lose their items",
            "Cart should keep its items",
        ),
        ("### Test name\n\n```\nCart with a voucher is free\n```", "Cart with a voucher is free"),
        ("- Test name: unit/till.tcl", "unit/till.tcl"),
        (
            "| Test | Runs |\n|-|-|\n| `CartTests.swift:7` — `addsUp()` | 3 |",
            "CartTests.swift::addsUp",
        ),
        ("### Name of test\n\nevals/test_prices", "evals/test_prices.py"),
    ],
)
def test_an_answer_of_any_shape_is_a_name(read, body, test):
    assert [(each.id, each.source) for each in read(body).tests] == [(test, Source.FIELD)]


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("There was 1 failure:\n\nthe till holds 3 coins", "the till holds 3 coins"),
        ("Validation failed with these errors:\nprice is negative", "price is negative"),
        ("• Failure [7.9 seconds]\nunable to reach the till", "unable to reach the till"),
        ("run.sh: line 3: TILL: unbound variable\nWRAPPER: FAILURE (1)", "TILL: unbound variable"),
        ("totals are not the same:\nleft={'a': 1}", "totals are not the same:"),
        ("Till.EmptyException : no coins", "EmptyException: no coins"),
    ],
)
def test_a_banner_gives_way_to_the_message(read, pasted, message):
    assert errors(read(fenced(pasted))) == [message]


@pytest.mark.parametrize(
    "pasted", ["make: *** [check] Error 3", "Process completed with exit code 1"]
)
def test_last_words_are_no_cause(read, pasted):
    assert read(fenced(pasted)).causes == ()


def test_an_assertion_keeps_its_tags(read):
    assert errors(read("assert '<b>x</b>' == 'z'")) == ["AssertionError: assert '<b>x</b>' == 'z'"]


def test_a_missing_module_follows_from_the_failed_install(read):
    missing = "ModuleNotFoundError: No module named 'tea'"
    install = "ERROR: No matching distribution found for tea==9"
    assert errors(read(f"{fenced(traceback(missing))}\nAbove it:\n{fenced(install)}")) == [
        install,
        missing,
    ]


@pytest.mark.parametrize(
    ("title", "causes"),
    [
        ("Flake: DATA RACE", ["DATA RACE"]),
        ("No space left on device on the Mac runners", ["No space left on device"]),
        ("Flaky: Timed out after 400ms: no cart", ["Timed out after 400ms: no cart"]),
        ("Timeout in the cart tests", []),
        ("Runs out of memory on the small runners", []),
    ],
)
def test_the_rules_know_a_programs_words_in_a_title(read, title, causes):
    assert errors(read(title=title)) == causes
