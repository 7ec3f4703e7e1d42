"""Tests that a report names by a phrase or a bare identifier."""

import pytest

from bot.model import Project
from bot.parsing.issue import parse_issue
from bot.rules import default_rules

LINK = "https://github.com/acme/shop/actions/runs/1/job/2"


@pytest.mark.parametrize(
    ("body", "tests"),
    [
        (
            "### Failing tests\n\ncart › is free\nprinter prints a receipt",
            ["cart › is free", "printer prints a receipt"],
        ),
        ("`cart is free with a voucher` fails on main.", ["cart is free with a voucher"]),
        ("`total_is_free` fails on main.", ["total_is_free"]),
        (f"`load_model` fails on main. {LINK}", []),
        ("### Failing tests\n\nsee the log below", []),
        ("### Failing tests\n\nall of them", []),
        ("### Failing tests\n\na bad merge blocked the release", []),
        ("### Failing tests\n\nKernels Attention Test", []),
        ("`npm run build` fails on main.", []),
        ("Settings › Account does not open.", []),
    ],
)
def test_only_its_place_makes_a_phrase_a_test(body, tests):
    report = parse_issue("CI is red", body, default_rules(), Project())
    assert [test.id for test in report.tests] == tests


def test_a_title_that_runs_on_is_the_test_that_the_output_names():
    name = "test/cart.test.js > cart > is free"
    body = f"```\n FAIL  {name}\nAssertionError: expected 1 to be 0\n```"
    report = parse_issue(f"{name} fails on main", body, default_rules(), Project())
    assert [test.name for test in report.tests] == ["is free"]


def test_a_class_and_its_method_with_a_slash():
    report = parse_issue("shop.CartTests/testTotal is flaky", "", default_rules(), Project())
    assert [test.id for test in report.tests] == ["shop.CartTests.testTotal"]
