import pytest

from bot.model import Counts
from tests.parsing.logs import errors, passes, read, site
from tests.parsing.recordings import names, pasted, reasons, report_of, results, text_of, until

CART, STOCK = "example.com/shop/cart", "example.com/shop/stock"
REASONS = {
    "TestTotal": "total = 3, want 4",
    "TestDiscount": "discount was not applied",
    "TestSlowFails": "stock went negative",
}


@pytest.mark.parametrize("name", ["plain", "verbose", "gotestsum", "gotestsum-testname"])
def test_each_failure_gets_its_own_message(name):
    report = report_of(f"go/{name}.log")
    assert reasons(report) == REASONS
    assert [(test.name, test.case) for test in report.tests] == [
        ("TestTotal", None),
        ("TestDiscount", "half_price"),
        ("TestSlowFails", None),
    ]
    assert not report.cut_short


@pytest.mark.parametrize("name", ["verbose", "json"])
def test_namesakes_in_two_packages_have_their_own_results(name):
    found = results(report_of(f"go/{name}.log"))
    assert (found[f"{CART}.TestTotal"], found[f"{STOCK}.TestTotal"]) == ("failed", "passed")
    assert found[f"{CART}.TestDiscount"] == "failed"
    assert found[f"{CART}.TestDiscount/none"] == "passed"
    assert found[f"{CART}.TestDiscount/later"] == found[f"{CART}.TestCoupons"] == "skipped"


def test_without_verbose_only_packages_pass():
    report = report_of("go/plain.log")
    assert passes(report) == {STOCK}
    assert (report.counts, report.names_passes) == (Counts(passed=1, failed=1), False)


def test_a_run_of_passing_packages_is_counted():
    lines = [f"ok  \texample.com/p{n}\t0.1s\n?   \texample.com/q\t[no test files]\n" for n in "123"]
    report = read("".join(lines) + "ok  \texample.com/none\t0.1s [no tests to run]\n")
    assert passes(report) == {"example.com/p1", "example.com/p2", "example.com/p3"}
    assert report.counts == Counts(passed=3)


def test_a_pass_whose_package_is_never_named_is_not_believed():
    report = until("go/verbose.log", "--- PASS: TestSlowPasses")
    assert report.cut_short
    assert passes(report) == set()
    assert results(report)["TestSlowPasses"] == "unfinished"


def test_a_run_that_a_test_prints_gives_no_results():
    report = read(
        "=== RUN   TestTool\n    tool_test.go:9: output:\n        === RUN   TestInner\n"
        "        --- PASS: TestInner (0.00s)\n        --- FAIL: TestOther (0.00s)\n"
        "        ok  \texample.com/inner\t0.1s\n"
        "--- PASS: TestTool (0.00s)\nPASS\nok  \texample.com/tool\t0.1s\n"
    )
    assert results(report) == {"example.com/tool.TestTool": "passed"}


def test_one_failure_in_repeated_runs_stands():
    runs = "".join(f"=== RUN   TestA\n--- {word}: TestA (0.00s)\n" for word in ("FAIL", "PASS"))
    assert results(read(f"{runs}FAIL\nFAIL\tx/y\t0.1s\n")) == {"x/y.TestA": "failed"}


def test_gotestsum_reruns_are_flaky():
    report = read(
        "=== RUN   TestA\n    a_test.go:3: not yet\n--- FAIL: TestA (0.00s)\nFAIL y.TestA (0.00s)\n"
        "DONE 1 tests, 1 failure in 0.1s\nPASS y.TestA (re-run 1) (0.00s)\n"
        "=== Failed\n=== FAIL: y TestA (0.00s)\n    a_test.go:3: not yet\n"
        "DONE 2 runs, 2 tests, 1 failure in 0.2s\n"
    )
    assert (results(report), report.causes) == ({"y.TestA": "flaky"}, ())


def test_gotestsum_groups_on_github():
    report = read(
        "##[group]FAIL y.TestA (0.00s)\n    a_test.go:3: not yet\n##[endgroup]\n"
        "  PASS y.TestB (0.00s)\n##[group]PASS y.TestC (0.00s)\n    a_test.go:9: a note\n"
    )
    assert results(report) == {"y.TestA": "failed", "y.TestB": "passed", "y.TestC": "passed"}
    assert errors(report) == ["not yet"]


@pytest.mark.parametrize(
    ("name", "test", "error", "place"),
    [
        ("panic", "TestFirst", "panic: runtime error: index out of", "cart/cart.go:Cart.First"),
        ("timeout", "TestForever", "panic: test timed out", "hangs/hangs_test.go:TestForever"),
        ("race", "TestCounter", "DATA RACE", "races/races_test.go:bump"),
    ],
)
def test_crashes(name, test, error, place):
    report = report_of(f"go/{name}.log")
    (cause,) = report.causes
    assert (names(report), site(cause)) == ([test], place)
    assert cause.message.startswith(error)
    assert report.cut_short is (name != "race")


def test_a_panic_before_any_test_invents_none():
    report = read(
        "panic: no ledger\n\ngoroutine 1 [running]:\nx/y.init.0()\n\t/app/y/y.go:7 +0x1\n"
        "FAIL\tx/y\t0.01s\n"
    )
    assert (report.tests, errors(report), report.cut_short) == ((), ["panic: no ledger"], True)


@pytest.mark.parametrize("name", ["build", "json"])
def test_a_package_that_does_not_compile(name):
    report = report_of(f"go/{name}.log")
    assert results(report)["example.com/shop/broken"] == "uncollected"
    assert (report.causes[0].message, report.causes[0].category) == ("undefined: price", "compile")


def test_each_broken_package_has_its_own_compile_error():
    report = read(
        "# x/a\na/a.go:1:2: undefined: p\n# x/b [x/b.test]\nb/b_test.go:3:4: undefined: q\n"
        "FAIL\tx/a [build failed]\nFAIL\tx/b [build failed]\n"
    )
    assert reasons(report) == {"x/a": "undefined: p", "x/b": "undefined: q"}


def test_testify_with_or_without_its_indentation():
    text = text_of("go/testify.log")
    assert errors(read(text)) == [
        "Not equal:\nexpected: 4\nactual  : 3\nitems in the cart",
        "ledger is locked",
    ]
    flat = "\n".join(line.strip() for line in text.splitlines())
    assert reasons(pasted(flat))["TestEqual"] == "Not equal:"


def test_a_comparison_is_preferred_to_the_logging_around_it_and_is_generic():
    report = pasted(
        "--- FAIL: TestA (0.00s)\n    server.go:5: listening\n    a_test.go:7: got 1, want 2\n"
        "    a_test.go:9: closing the server\n    server.go:8: accept failed"
    )
    assert (errors(report), report.causes[0].generic) == (["got 1, want 2"], True)


def test_ginkgo_prints_its_failure_before_the_verdict():
    report = read(
        "  [FAILED] Expected\n      <int>: 3\n  to equal\n      <int>: 4\n"
        "  In [It] at: /app/cart/cart_test.go:9 @ 01/02/26 03:04:05.678\n------------\n"
        "--- FAIL: TestCart (0.00s)\nFAIL\nFAIL\tx/cart\t0.1s\n"
    )
    assert (reasons(report), report.causes[0].site.line) == ({"TestCart": "Expected"}, 9)


def test_a_race_pasted_without_its_verdict():
    text = text_of("go/race.log")
    assert reasons(pasted(text[: text.index("Previous write")])) == {"TestCounter": "DATA RACE"}
