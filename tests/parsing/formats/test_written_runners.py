"""Runners and variants that have no recording, on written samples. None gives a pass."""

import pytest

from bot.model import Counts
from bot.parsing.issue.test_words import read_word
from tests.parsing.logs import errors, passes, read
from tests.parsing.recordings import names, pasted, reasons

ROOT = "/home/runner/work/shop/shop"
TOTAL_AT = f"at Shop.Tests.CartTests.Total() in {ROOT}/tests/CartTests.cs:line 12"
EQUAL = "Assert.Equal() Failure: Values differ"

# The output, why each test failed, the last one's file, and the totals.
SAMPLES = {
    "vstest": (
        f"""
[xUnit.net 00:00:00.41]     Shop.Tests.CartTests.Total [FAIL]
  Passed Shop.Tests.CartTests.Empty [2 ms]
  Failed Shop.Tests.CartTests.Total [< 1 ms]
  Error Message:
   {EQUAL}
Expected: 4
Actual:   3
  Stack Trace:
     {TOTAL_AT}
  Failed Shop.Tests.CartTests.Odd(price: 2.5, note: "a.b") [1 m 3 s]
  Error Message:
   System.AggregateException : One or more errors occurred.
---- System.InvalidOperationException : The cart has no items.
  Stack Trace:
     at Shop.Tests.CartTests.<Odd>d__3.MoveNext() in C:\\shop\\CartTests.cs:line 20
  Standard Output Messages:
 opened the till

Failed!  - Failed:     2, Passed:     1, Skipped:     0, Total:     3, Duration: 5 ms - A.dll
Passed!  - Failed:     0, Passed:     4, Skipped:     1, Total:     5, Duration: 5 ms - B.dll
""",
        {"Total": EQUAL, "Odd": "InvalidOperationException: The cart has no items."},
        None,
        Counts(5, 2, 1),
    ),
    "vstest-old": (
        f"""
Failed   Total
Error Message:
 Test method Shop.Tests.CartTests.Total threw exception:
System.ArgumentException: The price is negative.
Stack Trace:
   {TOTAL_AT}
  X Empty [12ms]
  Error Message:
     Expected: 0
  But was:  1

Test Run Failed.
Total tests: 5
     Passed: 3
     Failed: 2
 Total time: 1.2 Seconds
""",
        {"Total": "ArgumentException: The price is negative.", "Empty": "Expected: 0"},
        None,
        Counts(3, 2),
    ),
    "xunit": (
        f"""
[xUnit.net 00:00:00.41]     Shop.Tests.CartTests.Total [FAIL]
[xUnit.net 00:00:00.41]       {EQUAL}
[xUnit.net 00:00:00.41]       Stack Trace:
[xUnit.net 00:00:00.41]         {ROOT}/CartTests.cs(12,0): at Shop.Tests.CartTests.Total()
[xUnit.net 00:00:00.42]   Finished:    Shop.Tests
""",
        {"Total": EQUAL},
        None,
        None,
    ),
    "testing-platform": (
        f"""
failed Total (12ms)
  from /shop/A.dll (net9.0|x64)
  Assert.AreEqual failed. Expected:<4>. Actual:<3>.
    {TOTAL_AT}

Test run summary: Failed! - /shop/A.dll (net9.0|x64)
  total: 3
  failed: 1
  succeeded: 2
  skipped: 0
  duration: 120ms
""",
        {"Total": "Assert.AreEqual failed. Expected:<4>. Actual:<3>."},
        None,
        Counts(2, 1),
    ),
    "nunit": (
        f"""
1) Failed : Shop.Tests.CartTests.Total
  Expected: 4
{TOTAL_AT}

Run Settings
  Test Count: 4, Passed: 2, Failed: 1, Warnings: 0, Inconclusive: 0, Skipped: 1
""",
        {"Total": "Expected: 4"},
        None,
        Counts(2, 1, 1),
    ),
    "dart": (
        """
00:01 +1: test/cart_test.dart: cart starts empty
00:01 +1 -1: loading test/stock_test.dart [E]
  Failed to load "test/stock_test.dart": Does not exist.
00:02 +1 ~1 -2: test/cart_test.dart: cart adds prices [E]
  Expected: <4>
    Actual: <3>

  package:matcher          expect
  test/cart_test.dart 9:5  main.<fn>.<fn>

00:02 +1 ~1 -2: Some tests failed.
""",
        {
            "test/stock_test.dart": 'Failed to load "test/stock_test.dart": Does not exist.',
            "cart adds prices": "Expected: <4>",
        },
        "test/cart_test.dart",
        Counts(1, 2, 1),
    ),
    "dart-on-actions": (
        """
##[group]❌ test/cart_test.dart: cart has a first item (failed)
RangeError (index): Invalid value: 0
dart:core                   List.[]
package:shop/cart.dart 4:9  first
##[endgroup]
##[error]4 tests passed, 1 failed.
""",
        {"cart has a first item": "RangeError: Invalid value: 0"},
        "test/cart_test.dart",
        Counts(4, 1),
    ),
    "flutter": (
        f"""
00:03 +0: shows the total
══╡ EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK ╞═════════════════════════
The following TestFailure was thrown running a test:
Expected: exactly one matching candidate
  Actual: no widgets

When the exception was thrown, this was the stack:
#4      main.<anonymous closure> (file://{ROOT}/test/cart_test.dart:19:5)
<asynchronous suspension>

The test description was:
  shows the total
═════════════════════════════════════════════════════════════════════════
00:04 +0 -1: shows the total [E]
  Test failed. See exception logs above.
  The test description was: shows the total

To run this test again: dart test {ROOT}/test/cart_test.dart -p vm
00:04 +0 -1: Some tests failed.
""",
        {"shows the total": "Expected: exactly one matching candidate"},
        "test/cart_test.dart",
        Counts(0, 1),
    ),
    "xctest": (
        f"""
Test Case '-[ShopTests.CartTests testEmpty]' passed (0.001 seconds).
Test Case 'CartTests.testFirst' failed (0.002 seconds)
{ROOT}/Tests/CartTests.swift:9: error: -[ShopTests.CartTests testTotal] : XCTAssertTrue failed
Test Case '-[ShopTests.CartTests testTotal]' failed (0.002 seconds).
Test Suite 'CartTests' failed at 2026-01-02 03:04:05.000.
\t Executed 3 tests, with 2 failures (0 unexpected) in 0.1 (0.1) seconds
Test Suite 'All tests' failed at 2026-01-02 03:04:05.000.
\t Executed 3 tests, with 2 failures (0 unexpected) in 0.1 (0.1) seconds
""",
        {"testFirst": None, "testTotal": "XCTAssertTrue failed"},
        "Tests/CartTests.swift",
        Counts(1, 2),
    ),
    "swift-testing": (
        """
✔ Test empty() passed after 0.001 seconds.
✘ Test "adds prices" failed after 0.001 seconds with 1 issue.
✘ Test total() recorded an issue at CartTests.swift:9:5: Expectation failed: (sum → 3) == 4
✘ Test total() failed after 0.001 seconds with 1 issue.
✘ Test run with 3 tests failed after 0.002 seconds with 2 issues.
""",
        {"adds prices": None, "total": "Expectation failed: (sum → 3) == 4"},
        "CartTests.swift",
        None,
    ),
    "sbt": (
        """
[info] CartSpec:
[info] A cart
[info] - should start empty
[info] - should add prices *** FAILED *** (12 milliseconds)
[info]   3 did not equal 4 (CartSpec.scala:12)
[info] - should count them
[error] Test shop.StockTest.counted failed: java.lang.IllegalStateException: shut, took 0.01 sec
[error]     at shop.StockTest.counted(StockTest.java:8)
==> X shop.TillSuite.opens at nine  0.01s java.lang.ArithmeticException: / by zero
    at shop.TillSuite.$anonfun$new$1(TillSuite.scala:5)
[info] Tests: succeeded 2, failed 1, canceled 0, ignored 0, pending 0
[info] *** 1 TEST FAILED ***
[error] Failed: Total 5, Failed 3, Errors 0, Passed 2
""",
        {
            "should add prices": "3 did not equal 4",
            "counted": "IllegalStateException: shut",
            "opens at nine": "ArithmeticException: / by zero",
        },
        None,
        Counts(2, 3),
    ),
    "junit-console": (
        """
    [junit] Failures (1):
    [junit]   JUnit Jupiter:CartTest:total()
    [junit]     MethodSource [className = 'shop.CartTest', methodName = 'total']
    [junit]     => java.lang.IllegalStateException: shut
    [junit]        shop.CartTest.total(CartTest.java:7)
""",
        {"total": "IllegalStateException: shut"},
        None,
        None,
    ),
    "pest": (
        """
   FAILED  Tests\\Unit\\CartTest > it adds prices
  Failed asserting that 3 is identical to 4.

  at tests/Unit/CartTest.php:4
  ➜   4▕     expect(1 + 2)->toBe(4);

  Tests:    1 failed, 2 passed (3 assertions)
""",
        {"it adds prices": "Failed asserting that 3 is identical to 4."},
        "tests/Unit/CartTest.php",
        Counts(2, 1),
    ),
    "pest-cut": (
        """
   FAIL  Tests\\Unit\\CartTest
  ✓ it starts empty                0.01s
  ⨯ it adds prices                 0.02s
  ⨯ it has a first item            0.01s
  ──────────────────────────────────────
   FAILED  Tests\\Unit\\CartTest > it a…
  Failed asserting that 3 is identical to 4.

  at tests/Unit/CartTest.php:4
  ──────────────────────────────────────
   FAILED  Tests\\Unit\\C…   LogicException
  the cart has no items

  at tests/Unit/CartTest.php:8

  Tests:    2 failed, 1 passed (3 assertions)
""",
        {
            "it adds prices": "Failed asserting that 3 is identical to 4.",
            "it has a first item": "the cart has no items",
        },
        "tests/Unit/CartTest.php",
        Counts(1, 2),
    ),
    "specs2": (
        """
[info] CartSpec
[info] A cart should
[info]   + start empty
[error]   x add prices
[error]    3 != 4 (CartSpec.scala:9)
[error]   ! have a first item
[error]    java.util.NoSuchElementException: no items (Cart.scala:4)
[info] Total for specification CartSpec
[error] Error: Total 3, Failed 1, Errors 1, Passed 1
""",
        {
            "add prices": "3 != 4",
            "have a first item": "NoSuchElementException: no items (Cart.scala:4)",
        },
        None,
        Counts(1, 2),
    ),
    "scalacheck": (
        """
[info] + Cart.is never negative: OK, passed 100 tests.
[info] ! Cart.adds prices: Falsified after 7 passed tests.
[info] > ARG_0: List(-1)
[info] Failed: Total 2, Failed 1, Errors 0, Passed 1
""",
        {"adds prices": "Falsified after 7 passed tests."},
        None,
        Counts(1, 1),
    ),
    "node-core": (
        """
TAP version 13
1..2
ok 1 parallel/test-cart-empty
not ok 2 parallel/test-cart-total # TODO : Fix flaky test
  ---
  severity: flaky
  stack: |-
    node:assert:125
      throw new AssertionError(obj);
      ^

    AssertionError [ERR_ASSERTION]: false == true
        at Object.<anonymous> (/shop/test/parallel/test-cart-total.js:8:1)
  ...
""",
        {"test-cart-total": "AssertionError: false == true"},
        None,
        None,
    ),
    "minitest-reporters": (
        """
 FAIL CartTest#test_total (0.02s)
        Expected: 4
        test/cart_test.rb:11:in 'CartTest#test_total'
""",
        {"test_total": "Expected: 4"},
        "test/cart_test.rb",
        None,
    ),
    "rspec-with-long-source": (
        """
  1) Cart is stored
     Failure/Error:
       expect do
         cart.save
       end.to change(Cart, :count)

       expected `Cart.count` to have changed, but is still 0
     # ./spec/cart_spec.rb:8:in 'block (2 levels) in <top (required)>'
""",
        {"Cart is stored": "expected `Cart.count` to have changed, but is still 0"},
        "spec/cart_spec.rb",
        None,
    ),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_a_run(name):
    log, expected, file, counts = SAMPLES[name]
    report = read(log)
    assert {name: reasons(report).get(name) for name in names(report)} == expected
    assert (report.tests[-1].file, report.counts, passes(report)) == (file, counts, set())


@pytest.mark.parametrize("name", ["vstest", "pest", "pest-cut", "dart", "xctest", "sbt"])
def test_a_run_behind_a_margin(name):
    log, expected, _, _ = SAMPLES[name]
    assert set(names(read(log.replace("\n", "\n[app] ")))) == set(expected)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_paste_that_has_lost_its_indentation(name):
    log, expected, _, _ = SAMPLES[name]
    assert set(names(pasted("\n".join(map(str.strip, log.split("\n")))))) == set(expected)


@pytest.mark.parametrize(
    "line",
    [
        "1) Install the gem\n2) Run it\nIt fails",
        "1) std::vector is slow",
        "Failed to restore /shop/Shop.csproj (in 12 ms).",
        "Failed to connect [3 ms]",
        "failed to fetch (12ms)",
        "Failed Login",
        "checking the licence [FAIL]",
        "ERROR: shop.settings",
        " ⨯ Error: the page is missing",
        "✘ Build the site\nsee above",
        "---- end stdout ----\nError: no cluster",
        "2 tests failed:\n  see above",
        "[ERROR]\nThe build broke",
        "not ok 3 rounds # TODO not written",
        "There was 1 skipped test:\n\n1) Shop\\CartTest::testCoupon\nno coupons",
        "  1) Skipped:\nCartTest#test_coupon [test/cart_test.rb:13]:\nno coupons",
        "//cart:total_test     NO STATUS",
    ],
)
def test_a_look_alike_names_no_test(line):
    assert read(line).results == {}


@pytest.mark.parametrize(
    ("log", "error"),
    [
        (
            f"Unhandled exception. System.IO.FileNotFoundException: No prices.\n   {TOTAL_AT}",
            "FileNotFoundException: No prices.",
        ),
        (
            "Unhandled exception:\nFormatException: no price\n#0      main (file:///app/a.dart:2:3)",
            "FormatException: no price",
        ),
        ("Shop/Cart.swift:4: Fatal error: Index out of range", "Fatal error: Index out of range"),
        (
            "rake aborted!\nShop::NoDatabase: no such file\n/app/Rakefile:4:in `load'",
            "NoDatabase: no such file",
        ),
        ("Failure/Error: pay\n\nShop::NoMoney:\n  broke\n# ./spec/a_spec.rb:4", "NoMoney: broke"),
        ("Failure/Error: expect(paid).to be true\n\n  expected true\n", "expected true"),
    ],
)
def test_an_error_outside_any_test(log, error):
    assert errors(read(log)) == [error]


@pytest.mark.parametrize(
    ("sample", "suite", "case"),
    [
        ("xunit", "Shop.Tests.dll", 'classname="Shop.Tests.CartTests" name="Total"'),
        (
            "minitest-reporters",
            "CartTest",
            'classname="CartTest" name="test_total" file="test/cart_test.rb"',
        ),
    ],
)
def test_a_test_has_one_name_in_the_log_and_in_xml(sample, suite, case):
    xml = f'<testsuite name="{suite}"><testcase {case}><failure/></testcase></testsuite>'
    assert read(xml).tests == read(SAMPLES[sample][0]).tests


def test_exunits_xml_leaves_out_what_its_log_does():
    case = '<testcase classname="Elixir.Shop.CartTest" name="test adds prices"/>'
    assert passes(read(f'<testsuite name="x">{case}</testsuite>')) == {"Shop.CartTest adds prices"}


@pytest.mark.parametrize(
    ("word", "scope", "name"),
    [
        ("Shop\\Tests\\CartTest::testTotal", "Shop.Tests.CartTest", "testTotal"),
        ("Shop::CartTest#test_total", "Shop::CartTest", "test_total"),
        ("Shop.Cart.Tests.Totals.Add_Overflows", "Shop.Cart.Tests.Totals", "Add_Overflows"),
    ],
)
def test_how_people_write_a_name(word, scope, name):
    test, is_doubtful = read_word(word)
    assert (test.scope, test.name, is_doubtful) == (scope, name, False)
