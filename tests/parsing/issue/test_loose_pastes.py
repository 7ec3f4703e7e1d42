"""Output without a fence, code inside one, and names that only their place gives away."""

import pytest

RSPEC_FRAME = "# ./spec/cart_spec.rb:9:in `block (2 levels) in <top (required)>'"


def fenced(text, language=""):
    return f"```{language}\n{text}\n```"


def places(report):
    return [(test.file, test.name) for test in report.tests]


@pytest.mark.parametrize(
    ("body", "test", "message"),
    [
        (
            f"1) Cart adds prices\nFailure/Error: expect(sum).to eq(3)\n\nno sum\n{RSPEC_FRAME}",
            ("spec/cart_spec.rb", "Cart adds prices"),
            "no sum",
        ),
        (
            "1) Shop\\CartTest::testTotal\nFailed asserting that 4 is 3.\n\ntests/CartTest.php:9",
            ("tests/CartTest.php", "testTotal"),
            "Failed asserting that 4 is 3.",
        ),
        (
            "1) test adds prices (Shop.CartTest)\ntest/cart_test.exs:5\nAssertion with == failed",
            ("test/cart_test.exs", "adds prices"),
            "Assertion with == failed",
        ),
        (
            "1) Cart adds prices\n  Message:\n    Expected 4 to be 3.\n  Stack:\n"
            "    Error: Expected 4 to be 3.\n        at run (spec/cart.spec.js:4:19)",
            ("spec/cart.spec.js", "Cart adds prices"),
            "Expected 4 to be 3.",
        ),
        (
            "1) Failed : Shop.Tests.CartTests.AddsPrices\n  Expected: 3\n  But was:  4",
            (None, "AddsPrices"),
            "Expected: 3",
        ),
        (
            "not ok 2 - adds prices\n#   Failed test 'adds prices'\n#   at t/cart.t line 9.\n"
            "#          got: '4'",
            ("t/cart.t", "adds prices"),
            "got: '4'",
        ),
    ],
)
def test_numbers_and_comments_in_bare_output_are_no_markdown(read, body, test, message):
    report = read(body)
    assert places(report) == [test]
    assert report.causes[0].message.startswith(message)


def test_a_numbered_list_is_still_prose(read):
    report = read("Failures:\n1) test_a.py::test_tax\n2) test_a.py::test_vat\n\nCaused by #12")
    assert [test.name for test in report.tests] == ["test_tax", "test_vat"]
    assert report.blamed_pulls == (12,)


@pytest.mark.parametrize(
    "body",
    [
        fenced('fail-on-error: true\nmessage: "could not find the cart"', "yaml"),
        fenced('if err != nil {\n  return fmt.Errorf("failed to pay: %w", err)\n}', "go"),
        fenced('def test_total():\n    log("error: cannot pay")', "python"),
        fenced("Test Outcome:\tFailed\n w Shop.Cart.Pay(String expected, String actual)"),
        "> Describe what went wrong, e.g. a failed assertion",
        "`Checkout (Failed 3 times in 90 runs)`",
        "See Suite/ReportsAPaymentError",
        "CartTest#test_total = 0.01 s = .\nCartTest#test_tax = 0.00 s = S",
        "There was 1 skipped test:\n\n1) Shop\\CartTest::testTax\nNeeds a till",
        fenced("  at shop.TestKit.expect(TestKit.java:4)\n  File 'shop/testing.py', line 3"),
        "Raise `testTimeout`, since it fails.",
    ],
)
def test_what_names_neither_a_test_nor_a_cause(read, body):
    report = read(body)
    assert (report.tests, report.causes) == ((), ())


def test_output_is_read_whatever_its_fence_is_called(read):
    body = fenced("total = 3\nKeyError: 'sku'", "python")
    assert read(body).causes[0].type == "KeyError"


@pytest.mark.parametrize(
    ("title", "body", "tests"),
    [
        ("Cart should keep its items flake", "", [(None, "Cart should keep its items")]),
        ("e2e flake: Cart should keep its items", "", [(None, "Cart should keep its items")]),
        ("[sig-shop] Cart keeps its items", "", [(None, "[sig-shop] Cart keeps its items")]),
        ("`Cart should be kept` flaky", "", [(None, "Cart should be kept")]),
        ("Integration test `till` is unstable", "", [(None, "till")]),
        ("Test failure: Shop/Till/pay.cmd", "", [("Shop/Till/pay.cmd", None)]),
        ("Intermittent timeout in /shop/cart.html", "", [("shop/cart.html", None)]),
        ("Flaky: tests should be retried", "", []),
        ("The cart should keep its items", "", []),
        ("test_asyncio fails on the Windows buildbot", "", []),
        ("test_socket is flaky", "", [(None, "test_socket")]),
        ("test_cart is flaky", fenced("tests/test_cart.py:9:"), [("tests/test_cart.py", None)]),
        ("", "Two tests fail. Both are in cart_spec.rb.", [("cart_spec.rb", None)]),
        ("", fenced(RSPEC_FRAME), [("spec/cart_spec.rb", None)]),
        ("test_tax is flaky", fenced("test/cart_test.rb:9"), [("test/cart_test.rb", "test_tax")]),
        (
            "",
            "CartTest#test_total = 0.01 s = .\nCartTest#test_tax = 0.01 s = F",
            [(None, "test_tax")],
        ),
        ("", fenced("at Shop.CartTests.Adds() in CartTests.cs:line 9"), [("CartTests.cs", "Adds")]),
        ("Flaky: //shop:cart_test CartTest.Adds", "", [(None, "Adds")]),
        ("", "`cart.spec.ts` (`adds two prices`) fails", [("cart.spec.ts", "adds two prices")]),
        (
            "",
            "### Which tests are failing?\n\nShop e2e suite: [It] Cart should add expand_less",
            [(None, "Cart should add")],
        ),
    ],
)
def test_names_by_their_place(read, title, body, tests):
    assert places(read(body, title)) == tests


def test_a_dotnet_trace_starts_in_its_test(read):
    trace = (
        "System.TimeoutException : gone\n at Shop.Cart.<Adds>d__3.MoveNext() in CartTests.cs:line 9"
    )
    assert [test.name for test in read(fenced(trace)).tests] == ["Adds"]


def test_a_module_of_utilities_is_not_the_tests_file(read):
    body = fenced("_______ test_total _______\n\nshop/utils_test.py:7: in wrapper\n    run()")
    assert places(read(body, "test_cart.py::test_total")) == [("test_cart.py", "test_total")]


@pytest.mark.parametrize(
    ("title", "body", "kind", "message"),
    [
        ("", fenced("assertion failed: n >= 0 && n < 9"), None, "n >= 0 && n < 9"),
        ("[stress] Assertion failed 'n > 0'", "", None, "'n > 0'"),
        (
            "",
            fenced(f"1.1) Failure/Error: pay\n\n  Shop::Closed:\n    no till\n  {RSPEC_FRAME}"),
            "Closed",
            "no till",
        ),
        (
            "",
            fenced("Unhandled exception:\nTimeoutException after 0:00:04.000000: no till"),
            "TimeoutException",
            "no till",
        ),
    ],
)
def test_errors_in_odd_shapes(read, title, body, kind, message):
    cause = read(body, title).causes[0]
    assert cause.type == kind
    assert cause.message.endswith(message)
