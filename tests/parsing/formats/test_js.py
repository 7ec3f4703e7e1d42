import pytest

from bot.model import Counts
from tests.parsing.logs import errors, passes, read, site
from tests.parsing.recordings import names, pasted, reasons, report_of, results, text_of, until

UNDEFINED = "TypeError: Cannot read properties of undefined (reading '0')"
RUNS = (
    "jest jest-verbose vitest vitest-verbose vitest-4 mocha playwright playwright-dot"
    " node-spec node-tap"
)


def by_name(report, outcome):
    return sorted(t.name for t, found in report.results.items() if found == outcome and t.name)


@pytest.mark.parametrize("name", RUNS.split())
def test_every_runner_gives_the_same_failures(name):
    report = report_of(f"js/{name}.log")
    thrown = next(cause for cause in report.causes if cause.type == "TypeError")
    compared = next(cause for cause in report.causes if cause.tests[0].name == "adds prices")
    assert reasons(report)["finds the first price"] == UNDEFINED
    assert (site(thrown), compared.category) == ("cart.js:first", "assertion")
    assert all(cause.tests for cause in report.causes)
    assert not report.cut_short


@pytest.mark.parametrize("name", ["jest-verbose", "mocha", "node-spec", "node-tap"])
def test_namesakes_in_two_suites_have_their_own_results(name):
    report = report_of(f"js/{name}.log")
    found = {t.scope.split()[0]: o for t, o in report.results.items() if t.name == "adds prices"}
    assert found == {"cart": "failed", "stock": "passed"}
    assert by_name(report, "passed") == ["adds prices", "rounds", "starts empty"]
    assert by_name(report, "skipped") == ["takes coupons"]
    assert report.names_passes


@pytest.mark.parametrize(
    ("name", "summary"),
    [
        ("jest", "Test Suites:"),
        ("vitest", " Test Files"),
        ("playwright", "  2 failed"),
        ("node-tap", "# tests"),
    ],
)
def test_a_run_without_its_summary_was_cut_short(name, summary):
    assert until(f"js/{name}.log", summary).cut_short


@pytest.mark.parametrize("name", ["jest", "vitest"])
def test_a_file_that_cannot_be_loaded(name):
    found = results(report_of(f"js/{name}.log"))
    assert [outcome for test, outcome in found.items() if "broken" in test] == ["uncollected"]


def test_jest_without_verbose_passes_only_files():
    report = report_of("js/jest.log")
    assert (passes(report), report.names_passes) == ({"jest/stock.test.js"}, False)
    assert report.counts == Counts(3, 3, 1)


def test_jest_lists_tests_under_the_last_of_several_files():
    report = read(
        "PASS a.test.js\nPASS b.test.js (5.1 s)\nPASS c.test.js\n  cart\n    ✓ pays (2 ms)\n\n"
        "PASS unit d.test.js\n  ● Console\n\n    console.log\n      ✓ only printed\n\n"
        "Tests:       9 passed, 9 total\n"
    )
    assert passes(report) == {"a.test.js", "b.test.js", "c.test.js › cart › pays", "d.test.js"}


def test_a_jest_retry_is_flaky():
    report = read(" LOGGING RETRY ERRORS  cart pays\nPASS a.test.js\n  cart\n    ✓ pays\n")
    assert results(report) == {"a.test.js › cart › pays": "flaky"}


def test_a_jest_failure_pasted_without_its_file():
    text = text_of("js/jest.log")
    (test,) = pasted(text[text.index("  ● cart › finds") : text.index("  ● waits")]).tests
    assert (test.file, test.scope, test.name) == (
        "jest/cart.test.js",
        "cart",
        "finds the first price",
    )


def test_other_tools_bullets_and_lists_are_no_tests():
    report = read(
        "● nginx.service - web server\n   Active: failed\n1) Install it:\n   run make\n"
        "  ✓ built in 3s\nok 1 - some shell test\n  3 failed\n"
    )
    assert (dict(report.results), report.counts, report.cut_short) == ({}, None, False)


def test_vitest_4_names_no_suites_so_its_ticks_prove_nothing():
    report = report_of("js/vitest-4.log")
    assert (passes(report), report.names_passes) == (set(), False)
    assert report.tests == report_of("js/vitest.log").tests


def test_vitest_retries_projects_and_shared_errors():
    report = read(
        " ✓ |unit| a.test.ts > cart > pays 3ms (retry x1)\n ✓ b.test.ts (2 tests | 1 skipped) 1ms\n"
        " FAIL  |unit| a.test.ts > cart > adds\n FAIL   web  a.test.ts > cart > rounds\n"
        "Error: ledger is locked\n ❯ open src/ledger.ts:3:9\n"
    )
    assert list(results(report).values()) == ["flaky", "failed", "failed"]
    assert reasons(report) == dict.fromkeys(("adds", "rounds"), "Error: ledger is locked")


def test_a_vitest_worker_that_died_cuts_the_run_short():
    assert read(" RUN  v3.2.7 /app\n      Tests  2 passed (5)\n").cut_short


def test_a_mocha_hook_fails_the_test_that_it_ran_for():
    assert reasons(report_of("js/mocha.log"))["opens"] == "Error: ledger is locked"


def test_mocha_believes_no_tick_without_a_summary_that_agrees():
    assert passes(until("js/mocha.log", "  3 passing")) == set()
    assert passes(read("  cart\n    ✔ pays\n    ✔ only printed\n\n  1 passing (2ms)\n")) == set()


def test_a_mocha_failure_pasted_without_the_summary():
    text = text_of("js/mocha.log")
    assert names(pasted(text[text.index("  2) cart\n") : text.index("  3) ledger")])) == [
        "adds prices"
    ]


def test_playwright_retries():
    report = report_of("js/playwright.log")
    assert by_name(report, "flaky") == ["second try"]
    assert (by_name(report, "passed"), report.counts) == (["starts empty"], Counts(1, 3, 1))
    assert {(test.file, test.case) for test in report.tests} == {
        ("playwright/cart.spec.js", "desktop")
    }


@pytest.mark.parametrize("name", ["steps", "github"])
def test_playwright_steps_are_no_tests_and_the_summary_overrules_a_tick(name):
    report = report_of(f"js/playwright-{name}.log")
    assert names(report) == ["pays", "was expected to be wrong"]
    assert report.counts.failed == 2


def test_playwright_expected_failures():
    report = report_of("js/playwright-steps.log")
    assert (by_name(report, "xfailed"), by_name(report, "passed")) == (
        ["is known to be wrong"],
        ["ships"],
    )


def test_a_playwright_failure_pasted_without_its_number():
    report = pasted("[chromium] › a.spec.ts:7:11 › pays\n\n    Test timeout of 30000ms exceeded.")
    assert (names(report), report.causes[0].category) == (["pays"], "timeout")


def test_an_uncaught_error_invents_no_test():
    report = report_of("js/uncaught.log")
    assert (report.tests, errors(report), site(report.causes[0])) == (
        (),
        [UNDEFINED],
        "cart.js:first",
    )


def test_an_errors_cause_is_the_reason():
    report = pasted(
        "TypeError: fetch failed\n    at pay (/app/cart.js:3:9) {\n"
        "  [cause]: Error: ledger is locked\n      at open (/app/ledger.js:1:2)\n}"
    )
    assert (errors(report), report.causes[0].reported_as) == (
        ["Error: ledger is locked"],
        "TypeError",
    )
