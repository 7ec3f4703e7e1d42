import pytest

from bot.parsing.cleaning import clean_text
from tests.parsing.logs import FIXTURES, START, errors, passes, read

MARGINS = [
    "[playwright] ",
    "[1] ",
    "app | ",
    "     [exec] ",
    "[INFO] ",
    "shop:e2e: ",
    "[10:00:{:02}] :\t [Step 2/3] ",
    "node-a 17{:02} stdout> ",
]
GO = "--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 3, want 4\nFAIL\nFAIL\ta.io/cart\t0.1s\n"
ONE_OF_EACH = [
    next(iter(sorted(FIXTURES.glob(f"{pattern}*log"))))
    for pattern in (
        *("cpp/gtest", "cpp/ctest", "go/json", "go/plain", "jvm/maven", "jvm/gradle"),
        *("js/jest", "js/vitest", "js/mocha", "js/playwright-github", "js/node"),
        *("python/xdist", "python/unittest", "rust/nextest", "rust/nocapture"),
        *("ruby/rspec-documentation", "ruby/minitest-verbose", "ruby/test-unit", "ruby/rails"),
        *("php/phpunit.", "elixir/exunit-trace", "jasmine/jasmine", "jasmine/karma-dots"),
        *("ant/plain", "nose/nose", "nose/trial", "tap/bats", "tap/prove", "bazel/summary"),
    )
]


def behind(margin, log):
    return "".join(f"{margin.format(n % 60)}{line}\n" for n, line in enumerate(log.splitlines()))


def ids(report):
    return sorted(test.id for test in report.tests)


@pytest.mark.parametrize("margin", MARGINS)
@pytest.mark.parametrize("path", ONE_OF_EACH, ids=lambda path: path.stem)
def test_a_margin_hides_no_failure_and_proves_no_pass(path, margin):
    log = clean_text(path.read_text(encoding="utf-8"))
    plain, report = read(log), read(behind(margin, log))
    assert ids(report) == ids(plain)
    assert errors(report)[:1] == errors(plain)[:1]
    assert not passes(report)
    assert not (report.counts and report.counts.passed)


@pytest.mark.parametrize(
    "green",
    [
        f"{START}a/test_x.py::test_y PASSED\n===== 1 passed in 0.10s =====\n",
        "[gw0] [100%] PASSED a/test_x.py::test_y\n===== 1 passed in 0.10s =====\n",
        "[ RUN      ] Cart.Adds\n[       OK ] Cart.Adds (0 ms)\n"
        "[==========] 1 test from 1 test suite ran.\n[  PASSED  ] 1 test.\n",
        "[       OK ] Cart.Adds (0 ms)\n",
        "CartTest > adds() PASSED\n",
    ],
)
def test_a_green_run_behind_a_margin_proves_nothing(green):
    assert passes(read(green))
    report = read(behind("[app] ", green))
    assert (passes(report), report.counts) == (set(), None)


def test_interleaved_processes_are_read_apart():
    other = GO.replace("Total", "Stock").replace("/cart", "/stock").replace("got", "has")
    pairs = zip(behind("[0] ", GO).splitlines(), behind("[1] ", other).splitlines(), strict=True)
    report = read("".join(f"{a}\n{b}\n" for a, b in pairs))
    assert ids(report) == ["a.io/cart.TestTotal", "a.io/stock.TestStock"]
    assert errors(report) == ["got 3, want 4", "has 3, want 4"]


@pytest.mark.parametrize(
    "log",
    [
        "Failed tests: total(shop.Cart): no\n\nTests run: 2, Failures: 1, Errors: 0, Skipped: 0\n",
        "shop.Cart.total FAILED\n    java.lang.AssertionError: no\n",
    ],
)
def test_the_only_landmark_may_be_a_summary_or_a_bare_name(log):
    assert ids(read(behind("[build] ", log))) == ["shop.Cart.total"]


def test_the_level_in_a_margin_may_change():
    report = read(
        "[INFO] FAIL src/cart.test.js\n[ERROR]   ● cart › adds\n[ERROR]\n[WARNING]     Error: no\n"
    )
    assert (ids(report), errors(report)) == (["src/cart.test.js › cart › adds"], ["Error: no"])


def test_lines_without_the_margin_still_prove_passes():
    own = "=== RUN   TestOwn\n--- PASS: TestOwn (0.00s)\nok  \ta.io/own\t0.1s\n"
    report = read(behind("[app] ", GO) + own)
    assert (ids(report), passes(report)) == (["a.io/cart.TestTotal"], {"a.io/own.TestOwn"})


@pytest.mark.parametrize("margin", ["+ ", "// ", 'echo "', "We saw ", "    run_test.go:12: "])
def test_quoted_text_has_no_margin(margin):
    assert ids(read(behind(margin, "FAIL src/cart.test.js\n  ● cart › adds\n"))) == []


def test_a_run_that_a_test_prints_is_not_read():
    inner = behind("[child] ", "FAIL src/cart.test.js\n  ● cart › adds\n")
    log = f"{START}a/test_x.py::test_y \n{inner}PASSED\n===== 1 passed in 0.10s =====\n"
    report = read(log)
    assert (ids(report), passes(report)) == ([], {"a/test_x.py::test_y"})
