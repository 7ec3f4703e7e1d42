"""When passes on main close an issue."""

import pytest

from bot.model import Trigger
from bot.sandbox import Result, failed, passed
from tests.shop import FILE, OTHER, OTHER_ERROR, TEST, green, job, pytest_log, red, report

CRASH = f"=== test session starts ===\n{OTHER} Fatal Python error: Segmentation fault\n"


NOT_COLLECTED = f"""=== test session starts ===
collected 0 items / 1 error

==== ERRORS ====
____ ERROR collecting {FILE} ____
E   ModuleNotFoundError: No module named 'money'
=== short test summary info ===
ERROR {FILE}
!!! Interrupted: 1 error during collection !!!
=== 1 error in 0.10s ===
"""


NO_VERDICT = pytest_log({OTHER: "PASSED", TEST: "PASSED"}).partition(TEST)[0]


G, R = green(), red()
DOTS = {"verbose": False}
FULL_DISK = red("OSError: [Errno 28] No space left on device")


@pytest.mark.parametrize(
    ("builds", "state", "words"),
    [
        pytest.param([G], "open", "1 so far", id="one pass"),
        pytest.param([G, G], "closed", "", id="two passes"),
        pytest.param(
            [job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR)] * 2,
            "closed",
            "",
            id="by name in a job that failed",
        ),
        pytest.param([G, failed(CRASH)], "open", "restarts the count", id="a crash"),
        pytest.param([G, failed(CRASH), G], "open", "1 so far", id="a pass after a crash"),
        pytest.param([G, failed(CRASH), G, G], "closed", "", id="two after a crash"),
        pytest.param([G, failed(NOT_COLLECTED)], "open", "restarts the count", id="not collected"),
        pytest.param([G, failed(NOT_COLLECTED), G], "open", "1 so far", id="a pass after that"),
        pytest.param([G, failed(NOT_COLLECTED), G, G], "closed", "", id="two after that"),
    ],
)
def test_builds_after_the_report(repo, builds, state, words):
    issue = repo.broken()
    repo.land(*builds)
    assert (issue.state, words in issue.said) == (state, True)


@pytest.mark.parametrize(
    "result",
    [
        job({TEST: "SKIPPED", OTHER: "PASSED"}),
        job({TEST: "XFAIL", OTHER: "PASSED"}),
        job({OTHER: "PASSED"}),
        Result("skipped"),
        Result("canceled", NO_VERDICT),
        Result("soft_failed", NO_VERDICT),
        passed(NO_VERDICT),
    ],
    ids=["skipped", "xfailed", "absent", "not run", "cancelled", "soft-failed", "cut off"],
)
def test_a_run_without_a_pass_of_the_test_counts_for_nothing(repo, result):
    issue = repo.broken()
    repo.land(result, result)
    assert (issue.state, "none so far" in issue.said) == ("open", True)


@pytest.mark.parametrize(
    "result",
    [
        job({OTHER: "PASSED"}, **DOTS),
        job({TEST: "SKIPPED", OTHER: "PASSED", OTHER + "2": "PASSED"}, **DOTS),
        job({TEST: "XFAIL", OTHER: "PASSED", OTHER + "2": "PASSED"}, **DOTS),
    ],
    ids=["fewer", "skipped", "xfailed"],
)
def test_no_pass_is_inferred_when_a_test_went_missing(repo, result):
    issue = repo.broken(**DOTS)
    repo.land(result, result)
    assert (issue.state, "Add -rA or -v to pytest" in issue.said) == ("open", True)


def test_scheduled_runs_of_one_commit_count_separately(repo):
    issue = repo.broken()
    repo.land(G)
    repo.build(G, trigger=Trigger.SCHEDULE)
    assert issue.state == "closed"


@pytest.mark.parametrize(("passes", "state"), [(2, "open"), (3, "closed")])
def test_the_rules_set_the_number_of_passes(repo, passes, state):
    repo.set_rules("close: {passes: 3}")
    issue = repo.broken()
    repo.land(*[G] * passes)
    assert issue.state == state


@pytest.mark.parametrize(
    ("labels", "hours", "state"), [([], 23, "open"), ([], 25, "closed"), (["flaky"], 25, "open")]
)
def test_one_pass_is_enough_after_a_quiet_day(repo, labels, hours, state):
    issue = repo.broken()
    issue.label(*labels)
    repo.land(G)
    repo.advance(hours=hours)
    assert issue.state == state


def test_a_flaky_test_needs_ten_passes(repo):
    repo.land(R)
    issue = repo.report(report() + "\n- [x] Flaky test\n")
    repo.land(*[G] * 9)
    repo.advance(hours=6)
    assert (issue.state, "flaky" in issue.labels) == ("open", True)
    assert "Closes after 10 passes on main: 9 so far" in issue.said
    repo.land(G)
    assert issue.state == "closed"


@pytest.mark.parametrize(
    ("failure", "state"), [(R, "open"), (FULL_DISK, "closed")], ids=["code", "disk"]
)
def test_a_pass_on_retry_makes_it_flaky_unless_the_machine_failed(repo, failure, state):
    build = repo.land(failure)
    issue = repo.report(f"{TEST} fails")
    repo.retry(build, G)
    repo.land(G, G)
    assert (issue.state, "it passed on a retry" in issue.said) == (state, state == "open")


def test_fail_pass_fail_needs_enough_passes_to_rule_out_luck(repo):
    repo.land(R)
    issue = repo.report()
    issue.label("keep-open")
    repo.land(*[G] * 6, R)
    issue.unlabel("keep-open")
    assert "Closes after 17 passes" in issue.said  # 0.75 ** 17 < 0.01 < 0.75 ** 16


@pytest.mark.parametrize(
    ("before", "too_few", "enough"),
    [
        pytest.param(
            {"tests": R, "tests Nightly": R, "tests (3.12)": G},
            {"tests": G, "tests (3.12)": G},
            {"tests": G, "tests Nightly": G},
            id="each job where it failed",
        ),
        pytest.param(
            {"cpu": G, "gpu": G},
            {"cpu": G, "gpu": Result("skipped")},
            {"cpu": G, "gpu": G},
            id="with no known failure, every job that runs it",
        ),
    ],
)
def test_where_it_must_pass(repo, before, too_few, enough):
    repo.land(before)
    issue = repo.report()
    repo.land(too_few, too_few)
    assert issue.state == "open"
    repo.land(enough, enough)
    assert issue.state == "closed"


@pytest.mark.parametrize("name", [TEST, FILE, "tests/test_c*.py"])
def test_a_function_file_or_glob_needs_every_case_that_failed(repo, name):
    a, b, c = (f"{TEST}[{case}]" for case in "abc")
    repo.land(job({a: "FAILED", b: "FAILED", c: "PASSED"}))
    issue = repo.report(f"### Name of failing test\n\n`{name}`")
    repo.land(*[job({a: "PASSED", b: "SKIPPED", c: "PASSED"})] * 2)
    repo.land(*[job({a: "PASSED", b: "PASSED", c: "FAILED"}, OTHER_ERROR)] * 2)
    assert issue.state == "open"
    repo.land(*[job({a: "PASSED", b: "PASSED", c: "PASSED"})] * 2)
    assert issue.state == "closed"


@pytest.mark.parametrize(("second", "state"), [(Result("canceled"), "open"), (passed(), "closed")])
def test_a_job_alone_must_pass_in_all_shards(repo, second, state):
    repo.land({"Docs Build": [failed("make: *** [html] Error 2"), passed()]})
    issue = repo.report("", title="[CI Failure]: Docs Build")
    repo.land(*[{"Docs Build": [passed(), second]}] * 2)
    assert issue.state == state


def test_an_issue_that_tracks_nothing_asks_for_the_test(repo):
    issue = repo.report("`KeyError: 'price'` all over the place")
    repo.land(G, G)
    assert issue.state == "open"
    assert "/sheriff track TEST" in issue.said.partition("bot commands")[0]


def test_a_name_that_fits_several_files_asks_for_the_test(repo):
    twin = "tests/test_order.py::test_total"
    repo.land(job({TEST: "FAILED", twin: "PASSED"}))
    issue = repo.report("`test_total` fails")
    repo.land(*[job({TEST: "PASSED", twin: "PASSED"})] * 2)
    assert (issue.state, "fits several files" in issue.said) == ("open", True)


@pytest.mark.parametrize(
    ("builds", "state"),
    [
        pytest.param([(2, R), (0, G), (1, G)], "open", id="late passes of older commits"),
        pytest.param([(1, G), (0, R), (2, G)], "closed", id="a late failure of an older commit"),
    ],
)
def test_results_are_ordered_by_main_and_not_by_time(repo, builds, state):
    issue = repo.broken()
    commits = [repo.commit() for _ in range(3)]
    for place, result in builds:
        repo.build(result, commits[place])
    assert issue.state == state


def test_with_no_failure_on_main_only_later_commits_count(repo):
    repo.land(G, G)
    issue = repo.report()
    repo.land(G)
    assert (issue.state, "commits that landed later" in issue.said) == ("open", True)
    repo.land(G)
    assert issue.state == "closed"


def test_a_report_rewritten_for_another_test_starts_afresh(repo):
    issue = repo.broken()
    repo.land(R, R)
    issue.edit(body=report(OTHER, OTHER_ERROR))
    assert issue.state == "open"


def test_keep_open_holds_until_it_is_taken_off(repo):
    issue = repo.broken()
    issue.label("keep-open")
    repo.land(G, G)
    assert (issue.state, "on hold" in issue.said) == ("open", True)
    issue.unlabel("keep-open")
    assert issue.state == "closed"


def test_pasted_passes_are_no_evidence(repo):
    issue = repo.broken()
    for _ in range(2):
        issue.say(f"Fixed:\n```\n{G.log}```")
    assert (issue.state, "none so far" in issue.said) == ("open", True)
