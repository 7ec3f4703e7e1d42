"""The declared runners, TAP and Bazel, on what the real tools printed."""

import pytest

from bot.model import Counts, Outcome
from bot.parsing.reproduce import reproduce
from tests.parsing.logs import errors, passes, read
from tests.parsing.recordings import names, pasted, reasons, report_of, results, text_of, until

NO_ITEMS = "the cart has no items"
NO_PRICE = "TypeError: Cannot read properties of undefined (reading 'price')"
RSPEC = {
    "Cart with items adds prices": "expected: 4",
    "Cart with items has a first item": f"EmptyCart: {NO_ITEMS}",
    "Cart with items checks out": f"EmptyCart: {NO_ITEMS}",
    "Cart with items has a receipt": 'expected: "b"',
}
MINITEST = {
    "test_0002_is never negative": "Expected -1 to be >= 0.",
    "test_total": "Expected: 4",
    "test_first": f"EmptyCart: {NO_ITEMS}",
}
EXUNIT = {
    "Shop.StockTest": "RuntimeError: the warehouse is shut",
    "doctest Shop.Cart.first/1 (1)": "Doctest failed",
    "with items adds prices": "Assertion with == failed",
    "with items has a first item": f"ArgumentError: {NO_ITEMS}",
}
JASMINE = {"cart adds prices": "Expected 3 to be 4.", "cart has a first item": NO_PRICE}
ANT = {
    "first": f"IllegalStateException: {NO_ITEMS}",
    "total": "AssertionFailedError: expected:<4> but was:<3>",
}
NOSE = {
    "test_first": "IndexError: list index out of range",
    "test_total": "AssertionError: the total is 3",
    "test_odd": "AssertionError: an even price",
}
DOCTEST = {"first": "IndexError: list index out of range", "total": "Failed example:"}
PROVE = {"adds prices": "got: '3'"}
# The tests' file, the totals, and why each test failed.
RECORDINGS = {
    "ruby/rspec": ("spec/cart_spec.rb", Counts(2, 4, 2), RSPEC),
    "ruby/rspec-documentation": ("spec/cart_spec.rb", Counts(2, 4, 2), RSPEC),
    "ruby/rspec-load": (
        "spec/broken.rb",
        Counts(),
        {"spec/broken.rb": "LoadError: cannot load such file -- ledger"},
    ),
    "ruby/minitest": ("test/cart_test.rb", Counts(2, 3, 1), MINITEST),
    "ruby/minitest-verbose": ("test/cart_test.rb", Counts(2, 3, 1), MINITEST),
    "ruby/minitest-spec": ("test/cart_test.rb", Counts(2, 3, 1), MINITEST),
    "ruby/minitest-progress": ("test/cart_test.rb", Counts(2, 3, 1), MINITEST),
    "ruby/rails": (
        "test/rails_test.rb",
        Counts(1, 2),
        {"test_ships": "KeyError: key not found: :address", "test_is_paid_once": "Expected: 1"},
    ),
    "ruby/test-unit": (
        "test/unit_test.rb",
        Counts(1, 2, 1),
        {"test_first": f"EmptyCart: {NO_ITEMS}", "test_total": "<4> expected but was"},
    ),
    "php/phpunit": (
        "tests/CartTest.php",
        Counts(3, 4, 1),
        {
            "testFirst": f"UnderflowException: {NO_ITEMS}",
            "testTotal": "Failed asserting that 3 is identical to 4.",
            "testOdd": "Failed asserting that 0 is identical to 1.",
        },
    ),
    "php/testdox": (
        "tests/CartTest.php",
        Counts(3, 4, 1),
        {
            "First": f"UnderflowException: {NO_ITEMS}",
            "Total": "Failed asserting that 3 is identical to 4.",
            "Odd": "Failed asserting that 0 is identical to 1.",
        },
    ),
    "elixir/exunit": ("test/cart_test.exs", Counts(2, 4, 1), EXUNIT),
    "elixir/exunit-trace": ("test/cart_test.exs", Counts(2, 4, 1), EXUNIT),
    "tap/bats": ("cart.bats", Counts(1, 1, 1), {"adds prices": "`[ 3 -eq 4 ]' failed"}),
    "tap/tape": (None, Counts(2, 1), {"adds prices": "Error: should be strictly equal"}),
    "tap/prove": ("t/cart.t", None, PROVE),
    "tap/prove-verbose": ("t/cart.t", None, PROVE),
    "jasmine/jasmine": ("cart.spec.js", Counts(1, 2, 1), JASMINE),
    "jasmine/karma": ("cart.spec.js", Counts(1, 2, 1), JASMINE),
    "jasmine/karma-dots": ("cart.spec.js", Counts(1, 2, 1), JASMINE),
    "jasmine/karma-mocha": (
        "cart.spec.js",
        Counts(1, 2, 1),
        {name.removeprefix("cart "): reason for name, reason in JASMINE.items()},
    ),
    "ant/plain": (None, Counts(1, 2, 1), ANT),
    "ant/brief": (None, Counts(1, 2, 1), ANT),
    "nose/nose-verbose": ("shop/test_cart.py", Counts(2, 3), NOSE),
    "nose/nose": ("shop/test_cart.py", Counts(2, 5), NOSE | DOCTEST),
    "nose/doctest": ("shop/cart.py", None, DOCTEST),
    "nose/trial": (
        "shop/trial_stock.py",
        Counts(1, 2),
        {
            "test_positive": "FailTest: False is not true",
            "test_first": "IndexError: pop from empty list",
        },
    ),
}
PASSES = {
    "ruby/minitest-verbose": {"Stock#test_0001_is counted", "CartTest#test_empty"},
    "elixir/exunit-trace": {"Shop.CartTest starts empty", "Shop.CartTest with items counts them"},
    "tap/bats": {"starts empty"},
    "bazel/summary": {"//cart:empty_test"},
}


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_whole_run(name):
    file, counts, expected = RECORDINGS[name]
    report = report_of(f"{name}.log")
    assert reasons(report) == expected
    assert set(names(report)) == set(expected)
    assert (report.tests[-1].file, report.counts, report.cut_short) == (file, counts, False)
    assert passes(report) == PASSES.get(name, set())


@pytest.mark.parametrize("name", RECORDINGS)
def test_a_paste_that_has_lost_its_indentation(name):
    flat = "\n".join(map(str.strip, text_of(f"{name}.log").split("\n")))
    assert reasons(pasted(flat)) == RECORDINGS[name][2]


@pytest.mark.parametrize("name", RECORDINGS)
def test_the_runner_that_comes_next_is_still_read(name):
    log = text_of(f"{name}.log") + text_of("js/mocha.log")
    assert passes(report_of("js/mocha.log")) <= passes(read(log))


@pytest.mark.parametrize(
    ("log", "xml"),
    [("ruby/rspec", "ruby/rspec"), ("php/phpunit", "php/phpunit"), ("ant/plain", "ant/ant")],
)
def test_a_test_has_one_name_in_the_log_and_in_xml(log, xml):
    logged, written = report_of(f"{log}.log"), report_of(f"{xml}.xml")
    assert set(logged.tests) <= set(written.tests)
    assert errors(logged)[0] in errors(written)


@pytest.mark.parametrize(
    ("name", "line", "forged"),
    [
        ("ruby/minitest-verbose", "CartTest#test_empty =", "CartTest#test_gone = 0.00 s = ."),
        ("elixir/exunit-trace", "  * test starts empty [", "  * test is gone (0.01ms) [L#2]"),
        ("tap/bats", "ok 1 starts", "ok 1 is gone"),
        ("tap/bats", "ok 3 applies", "ok 3 is gone"),
        ("bazel/summary", "ValueError", "//cart:gone_test    PASSED in 0.3s"),
    ],
)
def test_a_pass_that_a_test_printed_spoils_them_all(name, line, forged):
    log = text_of(f"{name}.log")
    assert passes(read(log)) == PASSES[name]
    assert passes(read(log.replace(line, f"{forged}\n{line}", 1))) == set()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("ruby/minitest-verbose", "6 runs"),
        ("elixir/exunit-trace", "Finished in"),
        ("tap/bats", "ok 3"),
        ("bazel/summary", "Executed 4"),
    ],
)
def test_a_run_without_its_totals_passes_nothing(name, words):
    report = until(f"{name}.log", words)
    assert (passes(report), bool(report.tests), report.cut_short) == (set(), True, True)


def test_a_pass_in_a_second_attempt_does_not_hide_the_failure():
    again = "CartTest#test_total = 0.00 s = .\n1 runs, 1 assertions, 0 failures, 0 errors, 0 skips"
    report = read(text_of("ruby/minitest.log") + again)
    assert (passes(report), "test_total" in names(report)) == (set(), True)


def test_rspecs_closing_list_is_enough():
    report = pasted(text_of("ruby/rspec.log").partition("Failed examples:")[2])
    assert {(test.file, test.name) for test in report.tests} == {
        ("spec/cart_spec.rb", name) for name in RSPEC
    }


def test_rspecs_closing_list_gives_the_file_that_no_frame_shows():
    report = read(text_of("ruby/rspec.log").replace("# ./spec/cart_spec.rb", "# ./spec/shared.rb"))
    assert (report.tests, reasons(report)) == (report_of("ruby/rspec.log").tests, RSPEC)


def test_bazel_tells_failures_from_flakes():
    assert results(report_of("bazel/summary.log")) == {
        "//cart:empty_test": "passed",
        "//cart:slow_test": "failed",
        "//cart:total_test": "failed",
        "//cart:stock_test": "flaky",
    }


def test_a_pass_from_bazels_cache_is_a_replay():
    def replayed(report):
        test = next(test for test in report.results if test.name == "empty_test")
        return [report.layout.places[run.place].replayed for run in report.executions[test]]

    assert replayed(report_of("bazel/summary.log")) == [False]
    assert replayed(report_of("bazel/cached.log")) == [True]


def test_a_target_is_not_listed_when_its_output_names_the_tests():
    inner = "[ RUN      ] Cart.Total\n[  FAILED  ] Cart.Total (0 ms)"
    report = read(text_of("bazel/summary.log").replace("ValueError: the total is 3", inner))
    assert names(report) == ["Total", "slow_test"]


def test_nodes_own_tap_is_not_read_twice():
    report = report_of("js/node-tap.log")
    assert {test.runner for test in report.results} == {"node"}
    assert Outcome.FAILED in report.results.values()


@pytest.mark.parametrize(
    ("language", "kind", "file"),
    [
        ("ruby", "EmptyCart", "lib/cart.rb"),
        ("php", "UnderflowException", "src/Cart.php"),
        ("elixir", "ArgumentError", "lib/cart.ex"),
        ("dart", "Invalid argument(s)", "cart.dart"),
        ("dotnet", "InvalidOperationException", "Cart.cs"),
    ],
)
def test_an_error_outside_any_test(language, kind, file):
    report = report_of(f"{language}/uncaught.log")
    assert (errors(report), report.causes[0].site.file) == ([f"{kind}: {NO_ITEMS}"], file)


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("ruby/rspec", "bundle exec rspec spec/cart_spec.rb -e 'Cart with items has a receipt'"),
        ("ruby/minitest", "bundle exec ruby -Itest test/cart_test.rb -n '/^test_first$/'"),
        ("php/phpunit", "vendor/bin/phpunit --filter testOdd tests/CartTest.php"),
        (
            "elixir/exunit",
            "mix test test/cart_test.exs --only 'test:test with items has a first item'",
        ),
        ("tap/bats", "bats --filter '^adds prices$' cart.bats"),
        ("tap/prove", "prove -lv t/cart.t"),
        ("jasmine/jasmine", "npx jasmine cart.spec.js '--filter=cart has a first item'"),
        ("bazel/summary", "bazel test //cart:total_test"),
        ("nose/nose", "nosetests shop/test_cart.py:test_odd"),
        ("nose/trial", "trial shop.trial_stock.StockTest.test_first"),
        ("nose/doctest", "python -m doctest shop/cart.py"),
    ],
)
def test_the_command_that_runs_the_last_failure(name, command):
    assert reproduce(report_of(f"{name}.log").tests[-1:]) == [command]


def test_noses_failures_stand_between_unittests():
    log = text_of("nose/nose.log").replace(
        "ERROR: shop.test_cart.TestFirst.test_first", "ERROR: test_first (shop.test_cart.TestFirst)"
    )
    assert reasons(read(log)) == NOSE | DOCTEST


def test_noses_failures_are_not_counted_as_passes_beside_unittests():
    log = text_of("nose/nose.log").replace(
        "ERROR: shop.test_cart.TestFirst.test_first", "ERROR: test_first (shop.test_cart.TestFirst)"
    )
    assert read(log).counts == Counts(2, 5)


def test_noses_verdict_is_not_that_of_the_test_above():
    report = read("test_empty (shop.CartTest) ... ok\nshop.test_cart.test_total ... FAIL\n")
    assert report.tests == ()


def test_regrtest_names_a_module_unless_its_tests_are_named():
    assert results(report_of("nose/regrtest.log")) == {"test_total": "uncollected"}
    assert results(report_of("nose/regrtest-rerun.log")) == {
        "test_total.CartTest.test_total": "failed",
        "test_stock.StockTest.test_stock": "flaky",
        "test_stock": "flaky",
    }


@pytest.mark.parametrize(
    "log",
    [
        "  1) Failure:\nCartTest#test_total [test/cart_test.rb:3]:\nit said:\n"
        "StockTest#test_gone = 0.00 s = .\n\n1 runs, 1 assertions, 0 failures, 0 errors, 0 skips\n",
        "  1) test adds (CartTest)\n     it said:\n       * test is gone (0.1ms) [L#2]\n"
        "Finished in 0.1 seconds\n1 test, 0 failures\n",
    ],
)
def test_a_run_that_a_failure_quotes_passes_nothing(log):
    assert passes(read(log)) == set()


def test_a_failure_that_another_quotes_is_not_listed():
    quoted = "       1) Stock is low\n          Failure/Error: x\n       1 example, 1 failure\n"
    report = read(text_of("ruby/rspec.log").replace("expected: 4\n", f"expected: 4\n{quoted}"))
    assert (set(names(report)), report.counts) == (set(RSPEC), Counts(2, 4, 2))


def test_a_hash_is_part_of_a_bats_name():
    assert passes(read("1..1\nok 1 keeps # signs\n")) == {"keeps # signs"}


def test_ant_names_a_class_only_when_it_has_named_no_test():
    halt = "BUILD FAILED\n/shop/build.xml:9: Test shop.CartTest failed\n"
    assert names(read(halt)) == ["shop.CartTest"]
    assert set(names(read(text_of("ant/plain.log") + halt))) == set(ANT)


def test_a_perl_script_run_on_its_own_is_not_read_twice():
    report = read(text_of("tap/prove-verbose.log").partition("\n")[2])
    assert report.tests == report_of("tap/prove.log").tests


def test_a_pending_examples_error_is_no_cause():
    assert errors(until("ruby/rspec.log", "\nFailures:")) == []
