"""Whose failure it is, for many states of main."""

from dataclasses import replace

import pytest

from benchmarks.closing.recordings import suites
from bot.model import LogState, Trigger
from bot.sandbox import Result, failed, passed
from tests import assertions
from tests.features.jobs import Step
from tests.features.jobs import job as steps
from tests.features.pulls.scene import FLAKY, NEW, ON_MAIN, UNCLEAR, Note, runs_of
from tests.shop import ERROR, FILE, OTHER, OTHER_ERROR, TEST, green, job, pytest_log, red, trace

LINUX, WINDOWS = "tests (ubuntu-latest)", "tests (windows-latest)"
BOTH_FAIL = job({TEST: "FAILED", OTHER: "FAILED"})
SKIPPED = job({TEST: "SKIPPED", OTHER: "PASSED"})
NO_NETWORK = failed("curl: (6) Could not resolve host: example.invalid\n")
COMES_AND_GOES = [green(), red(), green(), green(), red(), green()]


def case(value):
    return job({f"{TEST}[{value}]": "FAILED"})


CASES = {
    "the same failure": ([green(), red()], red(), [ON_MAIN]),
    "main has always failed": ([red(), red()], red(), [ON_MAIN]),
    "terse logs": ([green(verbose=False), red(verbose=False)], red(verbose=False), [ON_MAIN]),
    "main is green": ([green()], red(), [NEW]),
    "main is green and terse": ([green(verbose=False)], red(), [NEW]),
    "a mix": ([green(), red()], BOTH_FAIL, [NEW, ON_MAIN]),
    "another error": ([green(), red()], red(OTHER_ERROR), [NEW]),
    "another test": ([green(), red()], job({TEST: "PASSED", OTHER: "FAILED"}), [NEW]),
    "another case of the test": ([case("eur")], case("usd"), [UNCLEAR]),
    "main's error has changed since": ([red(), red(OTHER_ERROR)], red(), [NEW]),
    "only another leg": ([{LINUX: green(), WINDOWS: red()}], {LINUX: red()}, [NEW]),
    "one more leg": (
        [{LINUX: green(), WINDOWS: red()}],
        {LINUX: red(), WINDOWS: red()},
        [NEW, ON_MAIN],
    ),
    "another error in one leg": (
        [{LINUX: red(), WINDOWS: red()}],
        {LINUX: red(OTHER_ERROR), WINDOWS: red()},
        [NEW, ON_MAIN],
    ),
    "another shard": ([{"tests": [red(), passed()]}], {"tests": [passed(), red()]}, [ON_MAIN]),
    "main lacks the job": ([{"unit": red()}], red(), [UNCLEAR]),
    "main has skipped the job since": ([green(), Result("skipped")], red(), [UNCLEAR]),
    "main is still running": ([red(), Result("running")], red(), [ON_MAIN]),
    "main has skipped the test since": ([red(), SKIPPED], red(), [UNCLEAR]),
    "main has always skipped the test": ([SKIPPED], red(), [UNCLEAR]),
    "main's job died early": ([green(), NO_NETWORK], red(), [UNCLEAR]),
    "the network": ([green()], NO_NETWORK, [UNCLEAR]),
    "a job with nothing to say": ([failed("")], failed(""), [UNCLEAR]),
    "fixed before the base": ([green(), red(), green()], red(), [NEW]),
    "flaky": (COMES_AND_GOES, red(), [FLAKY]),
    "flaky, with another error": (COMES_AND_GOES, red(OTHER_ERROR), [NEW]),
    "flaky, and just failed": (COMES_AND_GOES[:-1], red(), [FLAKY]),
    "flaky, and now steady": ([*COMES_AND_GOES, red(), red()], red(), [ON_MAIN]),
    "flaky in another leg only": (
        [{LINUX: green(), WINDOWS: each} for each in COMES_AND_GOES],
        {LINUX: red()},
        [UNCLEAR],
    ),
    "broken and fixed twice": (
        [green(), *[red()] * 4, green(), *[red()] * 4, green()],
        red(),
        [NEW],
    ),
}


@pytest.mark.parametrize(("main", "pull", "headings"), CASES.values(), ids=CASES)
def test_the_headings(repo, main, pull, headings):
    repo.land(*main)
    assert Note(repo, pull).headings == headings


@pytest.mark.parametrize(
    "error", ["assert False", "AssertionError", "TimeoutError", "Failed: Timeout >60.0s"]
)
@pytest.mark.parametrize("main", [[True], [False, True, False, True, False]])
def test_a_generic_error_alone_excuses_nothing(repo, error, main):
    summary = failed(f"=== short test summary info ===\nFAILED {TEST} - {error}\n")
    repo.land(*(summary if fails else green() for fails in main))
    assert not Note(repo, summary).excuses


@pytest.mark.parametrize("error", ["TimeoutError", "Failed: Timeout >60.0s"])
def test_a_time_out_of_the_same_test_may_have_any_cause(repo, error):
    repo.land(green(), red(error))
    assert Note(repo, red(error)).headings == [UNCLEAR]


@pytest.mark.parametrize(
    ("statement", "line", "excused"),
    [(assertions.TOTAL, 6, True), (assertions.TOTAL, 31, True), (assertions.ITEMS, 6, False)],
)
def test_an_assertion_is_known_by_its_code_and_not_its_line(repo, statement, line, excused):
    repo.land(assertions.passes(), assertions.fails())
    assert Note(repo, assertions.fails(statement, line)).excuses is excused


def test_an_assertion_that_meets_other_values_is_the_same_failure(repo):
    repo.land(assertions.passes(), assertions.fails())
    assert Note(repo, assertions.fails(assertions.TOTAL, 6, "0 == 10")).headings == [ON_MAIN]


def recorded(mode, take):
    run = suites()[mode][0].takes[take].runs[0]
    return steps(Step(run.command, run.output, bool(run.exit)))


RUNNERS = {
    "go test": "cart/cart_test.go",
    "go test -v": "cart/cart_test.go",
    "go test -json": "cart/cart_test.go",
    "jest": "test/cart.test.js",
    "jest --verbose": "test/cart.test.js",
    "maven": "src/test/java/shop/CartTest.java",
    "pytest -q": FILE,
    "pytest -n": FILE,
}


@pytest.mark.parametrize(("mode", "file"), RUNNERS.items())
def test_what_real_runners_print(repo, mode, file):
    broken = recorded(mode, "broken")
    repo.land(recorded(mode, "good"))
    assert Note(repo, broken).headings == [NEW]
    repo.land(broken)
    assert Note(repo, broken).headings == [ON_MAIN]
    assert Note(repo, broken, paths=(file,)).headings == [NEW]


def tool(command, *lines):
    return steps(Step(command, "".join(f"{line}\n" for line in lines), fails=True))


UNUSED = "shop/{}.py:1:8: F401 [*] `os` imported but unused"
UNDEFINED = "cart/{}.go:5:2: undefined: price"
LICENCE = "error: shop/{}.py has no licence header at its top"


for_each_tool = pytest.mark.parametrize(
    ("command", "line"),
    [("ruff check", UNUSED), ("go build ./...", UNDEFINED), ("./check.sh", LICENCE)],
)


@for_each_tool
def test_the_same_finding_of_a_tool_is_not_new(repo, command, line):
    repo.land(passed(), tool(command, line.format("a")))
    assert Note(repo, tool(command, line.format("a"))).headings != [NEW]


@for_each_tool
@pytest.mark.parametrize("files", ["b", "ab", "ba"])
def test_the_same_words_about_another_file(repo, command, line, files):
    repo.land(passed(), tool(command, line.format("a")))
    assert not Note(repo, tool(command, *map(line.format, files))).excuses


@for_each_tool
def test_a_finding_in_a_file_that_the_pull_request_changes(repo, command, line):
    repo.land(passed(), lint := tool(command, line.format("a")))
    assert not Note(repo, lint, paths=("shop/a.py", "cart/a.go")).excuses


@for_each_tool
def test_a_tool_is_never_flaky(repo, command, line):
    lint = tool(command, line.format("a"))
    repo.land(passed(), lint, passed(), lint, passed())
    assert Note(repo, lint).headings == [NEW]


def test_the_same_failure_before_any_test_is_mains(repo):
    pip = tool("pip install .", "ERROR: No matching distribution found for shoplib==9.9")
    repo.land(green(), pip)
    assert Note(repo, pip).headings == [ON_MAIN]


def two_steps(first, second):
    one, other = steps(Step("pytest", first, True)), steps(Step("./check.sh", second, True))
    return replace(one, log=one.log + other.log, steps=one.steps | other.steps)


AFTERWARDS = {
    "a crash": failed(
        f"{red().log}=== test session starts ===\n{OTHER} Fatal Python error: Aborted"
    ),
    "a second run that never ends": failed(
        f"{red().log}=== test session starts ===\ncollected 9 items\n"
    ),
    "a time-out": Result(
        "timed_out",
        f"{red().log}##[error]The job has exceeded the maximum execution time of 6h0m0s\n",
    ),
    "another step": two_steps(red().log, "the licence header is missing\n"),
    "more failures than the log names": failed(red().log.replace("1 failed", "3 failed")),
}


@pytest.mark.parametrize("result", AFTERWARDS.values(), ids=AFTERWARDS)
def test_a_known_failure_does_not_hide_what_else_went_wrong(repo, result):
    repo.land(green(), steps(Step("pytest", red().log, True)))
    assert {NEW, UNCLEAR}.intersection(Note(repo, result).headings)


def test_a_second_error_of_a_known_test_is_not_excused(repo):
    repo.land(green(), red())
    teardown = (
        f"=== ERRORS ===\n___ ERROR at teardown of test_total ___\n{trace('OSError: no till')}"
    )
    log = red().log.replace("=" * 20 + " FAILURES", teardown + "=" * 20 + " FAILURES")
    log = log.replace(f"FAILED {TEST} -", f"ERROR {TEST} - OSError: no till\nFAILED {TEST} -")
    assert not Note(repo, failed(log)).excuses


def test_a_new_failure_among_very_many_known_ones_is_shown(repo):
    many = {f"{FILE}::test_{n}": "FAILED" for n in range(70)}
    repo.land(job(many | {OTHER: "PASSED"}))
    note = Note(repo, job(many | {OTHER: "FAILED"}))
    assert (note.headings, "test_empty" in note.said) == ([NEW, ON_MAIN], True)


GATE = tool("./gate.sh", "Some required jobs failed")


@pytest.mark.parametrize(
    ("pull", "headings"),
    [
        ({"tests": red(), "gate": GATE}, [ON_MAIN]),
        ({"tests": green(), "gate": GATE}, [UNCLEAR]),
        ({"tests": red(), "docs": tool("make docs")}, [NEW, ON_MAIN]),
        ({"tests": red(), "deploy": tool("make deploy")}, [UNCLEAR, ON_MAIN]),
    ],
    ids=["a gate", "a gate alone", "a silent job that passes on main", "one that main lacks"],
)
def test_only_a_job_that_echoes_others_is_left_out(repo, pull, headings):
    repo.land({"tests": red(), "gate": GATE, "docs": passed()})
    assert Note(repo, pull).headings == headings


@pytest.mark.parametrize("main", [[green()], [red()], COMES_AND_GOES])
@pytest.mark.parametrize(("days", "moved_on"), [(5, True), (20, False)])
def test_a_run_of_long_ago_tells_nothing(repo, main, days, moved_on):
    repo.land(*main)
    repo.advance(days=days)
    if moved_on:
        repo.commit()
    assert Note(repo, red()).headings == [UNCLEAR]


def test_a_quiet_main_still_tells_after_a_week(repo):
    repo.land(red())
    repo.advance(days=7)
    assert Note(repo, red()).headings == [ON_MAIN]


def test_a_run_by_hand_is_not_mains_word(repo):
    repo.land(green())
    repo.build(red(), trigger=Trigger.MANUAL)
    assert not Note(repo, red()).excuses


@pytest.mark.parametrize(
    ("base", "heading", "updates"), [(2, UNCLEAR, True), (3, ON_MAIN, True), (5, NEW, False)]
)
def test_main_has_been_fixed(repo, base, heading, updates):
    repo.land(green(), red(), red(), green())
    note = Note(repo, red(), base=base)
    assert (note.headings, "update your branch" in note.said) == ([heading], updates)


def test_a_branch_from_before_the_breakage_shares_it(repo):
    """As when a dependency's new release breaks every branch."""
    repo.land(green(), red())
    assert Note(repo, red(), base=2).headings == [ON_MAIN]


def test_a_failure_from_before_mains_last_pass_is_not_mains(repo):
    jobs, logs = runs_of(repo, red())
    repo.land(green(), red())
    assert Note(repo, red(), jobs=jobs, logs=logs).headings == [UNCLEAR]


def test_a_generic_error_needs_the_same_place(repo):
    error = "IndexError: list index out of range"
    repo.land(green(), red(error))
    assert Note(repo, red(error)).headings == [ON_MAIN]
    assert not Note(repo, failed(red(error).log.replace("in total", "in discount"))).excuses


def test_a_time_out_that_comes_and_goes_on_main_is_not_called_new(repo):
    repo.land(green(), red("TimeoutError"), green(), red("TimeoutError"), green())
    assert Note(repo, red("TimeoutError")).headings == [UNCLEAR]


def test_a_flake_of_two_other_legs_is_the_matrixs(repo):
    mac = "tests (macos-latest)"
    repo.land(*({LINUX: green(), WINDOWS: each, mac: each} for each in COMES_AND_GOES))
    assert Note(repo, {LINUX: red()}).headings == [FLAKY]


def test_the_base_had_an_earlier_spell_of_the_failure(repo):
    repo.land(green(), red(), red(), red(), green(), red(), red(), red(), green())
    assert Note(repo, red(), base=4).headings == [ON_MAIN]


def test_a_known_failure_links_its_issue_also_once_that_is_closed(repo):
    issue = repo.broken()
    assert "See #1." in Note(repo, red()).said
    repo.land(green(), green())
    assert (issue.state, "See #1." in Note(repo, red(), base=3).said) == ("closed", True)


def test_the_issue_of_another_test_is_not_linked(repo):
    repo.land(green(), job({TEST: "FAILED", OTHER: "PASSED"}))
    repo.report(f"`{OTHER}` fails.\n\n```\n{pytest_log({OTHER: 'FAILED'}, OTHER_ERROR)}```")
    assert "#1" not in Note(repo, red()).said


def test_anyones_word_does_not_make_a_test_flaky(repo):
    repo.land(green(), green())
    repo.report(
        f"`{TEST}` is flaky.\n\n```\n{pytest_log({TEST: 'FAILED'}, ERROR)}```", "Flaky test"
    )
    note = Note(repo, red())
    assert (note.headings, "#1" in note.said) == ([UNCLEAR], True)


def test_a_pass_on_a_retry_on_main_makes_it_flaky(repo):
    repo.retry(repo.land(green(), red()), green())
    assert Note(repo, red()).headings == [FLAKY]


@pytest.mark.parametrize("state", [LogState.EXPIRED, LogState.UNREAD])
def test_a_log_that_cannot_be_read(repo, state):
    repo.land(red())
    note = Note(repo, red(), logs={"http://127.0.0.1/builds/1#0": state})
    assert (note.headings, bool(note.plan.wake_at)) == ([UNCLEAR], state is LogState.UNREAD)


@pytest.mark.parametrize(("main", "pull"), [(False, True), (True, False)])
def test_nothing_private_is_quoted_or_compared(repo, main, pull):
    repo.land(green(), red(), public=main)
    note = Note(repo, red(), public=pull)
    assert note.headings == [UNCLEAR]
    assert ("test_total" in note.said, "fails on main" in note.said) == (pull, False)
