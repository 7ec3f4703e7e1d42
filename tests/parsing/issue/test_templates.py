"""Issues in the forms of common filing bots."""

import json

import pytest

from bot.model import Source
from tests.parsing.logs import errors

LINK = "https://ci.example.com/7"


def known_issue(failing, message=""):
    rule = json.dumps({"ErrorMessage": message, "ErrorPattern": "", "BuildRetry": False}, indent=2)
    return f"Build error leg or test failing: {failing}\n## Error Message\n\n```json\n{rule}\n```"


@pytest.mark.parametrize(
    ("title", "body", "parts"),
    [
        ("", known_issue("Shop.Tests.Cart.Adds_Up"), (None, "Shop.Tests.Cart", "Adds_Up")),
        (
            "shop/cart: failures",
            '```\n#!watchflakes\ndefault <- pkg == "shop/cart" && test == "TestTotal/empty"\n```',
            (None, None, "TestTotal"),
        ),
        ("Cart: keeps its items failed", "This test failed!", (None, None, "keeps its items")),
        ("tests.cart: test_total failed", "This test failed!", (None, None, "test_total")),
        ("", f"cart.TestTotal [failed]({LINK}) on main", (None, None, "TestTotal")),
        ("", f"roachtest.till/nodes=3 [failed]({LINK}) on main", (None, None, "till/nodes=3")),
        (
            "Failing test: Chrome UI Tests.test/apps/cart·ts - shop cart should add a row",
            "A test failed on a tracked branch",
            ("test/apps/cart.ts", None, "should add a row"),
        ),
        ("Failing test: Jest Tests.src/cart - Cart adds up", "", (None, None, "Cart adds up")),
        ("[CI] CartIT test {yaml=cart/Add} failing", "", (None, "CartIT", "test")),
        (
            "DISABLED test_add (__main__.TestCart)",
            "Search the log, and `test_other` fails in the same way.",
            (None, "TestCart", "test_add"),
        ),
        (
            "[AUTOCUT] Flaky Test Report for CartIT",
            "| Build | Test Name |\n|-|-|\n| 7 | `a.CartIT.pays`<br>`a.CartIT.classMethod` |",
            (None, "a.CartIT", "pays"),
        ),
        (
            "CI Failure",
            "```\nModule: shop.cart_test\nClass:  CartTest\nMethod: check_total\n```",
            (None, "CartTest", "check_total"),
        ),
        ("", "DataCaseName-linux://shop:test_cart-END", (None, None, "test_cart")),
        (
            "[Flaky Test] adds a row",
            "## Test title\nadds a row\n\n## Test path\n`specs/cart.spec.js`",
            ("specs/cart.spec.js", None, "adds a row"),
        ),
    ],
)
def test_a_bots_test(read, title, body, parts):
    [test] = read(body, title).tests
    assert (test.file, test.scope, test.name, test.source) == (*parts, Source.FIELD)


@pytest.mark.parametrize(
    ("title", "body", "jobs"),
    [
        ("", known_issue("Shop.Tests.WorkItemExecution"), ()),
        ("", known_issue("Build / linux-x64 Release"), ("Build / linux-x64 Release",)),
        ("Linux test_cart_perf is 2.50% flaky", "", ("Linux test_cart_perf",)),
        ("UNSTABLE trunk / linux-arm / test (default)", "", ("linux-arm / test (default)",)),
        ("[CI] CartIT class failing", "", ()),
        ("cart: many tests failed", "This test failed!", ()),
    ],
)
def test_a_bot_may_name_no_test(read, title, body, jobs):
    report = read(body, title)
    assert report.tests == ()
    assert not jobs or (report.jobs, report.jobs_guessed) == (jobs, False)


@pytest.mark.parametrize(
    ("message", "causes"),
    [
        ('the "till" exited with -11', ['the "till" exited with -11']),
        (["Assertion failed.", "!_open"], ["Assertion failed.\n!_open"]),
        ("Shop.TillException: no coins", ["TillException: no coins"]),
        ("Shop.Tests.Cart.Adds_Up [FAIL]", []),
        ("", []),
    ],
)
def test_a_known_issues_message(read, message, causes):
    report = read(known_issue("", message))
    assert errors(report) == causes
    assert all(cause.source is Source.FIELD for cause in report.causes)


@pytest.mark.parametrize("space", [" ", "\xa0"])
@pytest.mark.parametrize("message", ["the ledger is gone", ""])
def test_a_known_issues_instructions_are_not_its_message(read, space, message):
    body = known_issue("Shop.Tests.Cart.Adds", message).replace(" ", space)
    body = body.replace("```json", "Fill this in as the guide says.\n\n```json")
    assert [cause.message for cause in read(body).causes] == [message] * bool(message)
