"""One part of an issue says what another part is, and what nothing supports is left unsaid."""

import pytest


def fenced(*lines):
    return "\n".join(("```", *lines, "```"))


@pytest.mark.parametrize(
    ("title", "body", "names"),
    [
        ("", "These tests are flaky\n\n- keepsItems\n- addsPrices", ["keepsItems", "addsPrices"]),
        ("", "Failing tests:\nkeepsItems and addsPrices", ["keepsItems", "addsPrices"]),
        ("", "The tests:\n" + fenced("CartTest.test_a", "CartTest.test_b"), ["test_a", "test_b"]),
        ("", "- `shop.CartTest_withTax.adds_prices` fails", ["adds_prices"]),
        ("Fix flaky browser test `cart-restart`", "", ["cart-restart"]),
        ("Flaky tests: cart_restart", "", ["cart_restart"]),
        ("", "`cart.test.ts` › `Cart` › `keeps its items` failed", ["keeps its items"]),
        ("", fenced("PASS - test_sum", "FAIL - test_tax", "START - test_pay"), ["test_tax"]),
        ("", "thread 'pays_twice' panicked at 'no till', tests/pay.rs:4:9", ["pays_twice"]),
        (
            "Cart should keep its items end to end test flaky",
            fenced("Cart should keep its items"),
            ["Cart should keep its items"],
        ),
        (
            "Flaky: keeps its items overnight",
            "- Cart > keeps its items overnight: 2 of 9 runs",
            ["keeps its items overnight"],
        ),
        (
            "Flaky: Cart keeps its items",
            fenced("Shop Suite: [It] Cart keeps its items\t3s"),
            ["Cart keeps its items"],
        ),
    ],
)
def test_a_name_that_its_surroundings_support(read, title, body, names):
    assert [test.name for test in read(body, title).tests] == names


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("", "pytest 9.1.2 came out today"),
        ("CI failure: TestKit.node lost its peer", ""),
        ("", "The tests fail on\n- linux_arm64\n- windows_x64"),
        ("", "The tests fail with:\n- fast_math"),
        ("", "These tests pass\n- keepsItems"),
        ("", "thread 'till_worker' panicked at 'no till', src/pay.rs:4:9"),
    ],
)
def test_no_name_where_nothing_supports_one(read, title, body):
    assert read(body, title).tests == ()


def test_the_title_chooses_among_lines_that_look_like_errors(read):
    body = fenced("could not warm the cache", "the till is missing a drawer")
    assert read(body).causes[0].message == "could not warm the cache"
    [cause] = read(body, "CI: the till is missing a drawer").causes
    assert cause.message == "the till is missing a drawer"


@pytest.mark.parametrize(
    "line",
    [
        f"{'=' * 70}\nERROR: test_cart.test_total\n{'-' * 70}",
        "Test Failed at test/cart.jl:9",
        "Shop Suite: [It] Cart cannot be paid twice",
    ],
)
def test_a_line_that_only_says_which_test_is_no_cause(read, line):
    assert read(fenced(line)).causes == ()
