from itertools import chain

import pytest

from tests.parsing.logs import errors, read, recorded, site, traceback


@pytest.mark.parametrize("script", ["chained", "rich", "logging_error", "remote", "fallback"])
def test_the_root_cause_is_the_error_underneath(script):
    [cause] = recorded(f"script-{script}").causes
    assert (cause.type, site(cause)) == ("ValueError", "shop/stock.py:reserve")


def test_nested_exception_groups():
    assert [(cause.type, site(cause)) for cause in recorded("script-group").causes] == [
        ("ValueError", "shop/stock.py:reserve"),
        ("JSONDecodeError", "shop/stock.py:load"),
    ]


def test_repeated_frames():
    [cause] = recorded("script-recursion").causes
    assert (cause.type, site(cause)) == ("RecursionError", "shop/scripts.py:recursion")


def test_interleaved_processes_keep_their_own_frames():
    one = traceback("KeyError: 'sku'", "/app/shop/a.py:find", prefix="(Worker pid=1) ")
    two = traceback("OSError: till is locked", "/app/shop/b.py:lock", prefix="(Worker pid=2) ")
    lines = chain(*zip(one.splitlines(True), two.splitlines(True), strict=True))
    assert [(cause.type, site(cause)) for cause in read("".join(lines)).causes] == [
        ("KeyError", "shop/a.py:find"),
        ("OSError", "shop/b.py:lock"),
    ]


@pytest.mark.parametrize("prefix", ["52.79 ", "INTERNALERROR> ", "web.1  | ", "host app[87]: "])
def test_an_unknown_prefix_is_learnt_from_the_frames(prefix):
    [cause] = read(traceback("KeyError: 'sku'", prefix=prefix)).causes
    assert (cause.message, site(cause)) == ("'sku'", "shop/cart.py:total")


def test_a_class_of_any_name():
    assert errors(read(traceback("shop.errors.OutOfStock: tea"))) == ["OutOfStock: tea"]


def test_a_message_that_goes_on_below():
    log = traceback("ValidationError: 1 validation error for Order\n  Value error, no price")
    assert errors(read(log)) == [
        "ValidationError: 1 validation error for Order\nValue error, no price"
    ]


def test_a_bare_assertion_is_known_by_its_source():
    log = traceback("AssertionError").replace("go()", "assert price > 0")
    assert errors(read(log)) == ["AssertionError: assert price > 0"]
