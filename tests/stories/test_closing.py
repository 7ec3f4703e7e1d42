"""When passes on main close an issue, on both CI services."""

import pytest

from bot.sandbox import Result, failed, passed
from tests.stories.shop import (
    FILE,
    FILES,
    OTHER,
    OTHER_ERROR,
    TEST,
    Actions,
    Buildkite,
    Story,
    green,
    job,
    pytest_log,
    red,
    report,
    said,
)


@pytest.fixture(params=[Actions, Buildkite])
def story(request, sandbox, repo, settle):
    return Story(sandbox, repo, settle, request.param)


async def test_two_passes_close_it_and_the_note_cites_them(story):
    issue = await story.broken()
    first = await story.land(green())
    assert issue.state == "open"
    second = await story.land(green())
    assert (issue.state, issue.state_reason) == ("closed", "completed")
    cited = set(issue.bot_comments[-1].rendered.links)
    assert {first.job("tests").url, second.job("tests").url} <= cited


async def test_scheduled_runs_of_one_commit_count_separately(story):
    issue = await story.broken()
    await story.land(green())
    await story.build(green(), kind="schedule")
    assert issue.state == "closed"


async def test_the_rules_set_the_number_of_passes(story):
    story.repo.commit("Add rules", {".github/ci-sheriff.yml": "close: {passes: 3}\n"})
    issue = await story.broken()
    await story.land(green(), green())
    assert issue.state == "open"
    await story.land(green())
    assert issue.state == "closed"


@pytest.mark.parametrize(("labels", "state"), [([], "closed"), (["flaky"], "open")])
async def test_one_pass_is_enough_after_a_quiet_day(story, bot, labels, state):
    issue = await story.broken()
    issue.label(*labels)
    await story.land(green())
    story.sandbox.advance(hours=23)
    await bot.sweep()
    assert issue.state == "open"
    story.sandbox.advance(hours=2)
    await bot.sweep()
    assert issue.state == state


async def test_a_flaky_test_needs_ten_passes(story):
    await story.land(red())
    issue = await story.report(report() + "\n- [x] Flaky test\n")
    await story.land(*[green()] * 9)
    assert (issue.state, "flaky" in issue.labels) == ("open", True)
    assert "Closes after 10 passes on main: 9 so far" in said(issue)
    await story.land(green())
    assert issue.state == "closed"


async def test_a_pass_on_retry_makes_it_flaky(story):
    build = await story.land(red())
    issue = await story.report()
    story.ci.retry(build, "tests", green())
    await story.land(green(), green())
    assert issue.state == "open"
    assert "it passed on a retry" in said(issue)


async def test_a_retry_after_a_full_disk_does_not(story):
    build = await story.land(red("OSError: [Errno 28] No space left on device"))
    issue = await story.report(f"{TEST} fails")
    story.ci.retry(build, "tests", green())
    await story.land(green(), green())
    assert issue.state == "closed"


async def test_fail_pass_fail_needs_enough_passes_to_rule_out_luck(story):
    await story.land(red())
    issue = await story.report()
    issue.label("keep-open")
    await story.land(*[green()] * 6, red())
    issue.unlabel("keep-open")
    await story.settle()
    assert "Closes after 17 passes" in said(issue)  # 0.75 ** 17 < 0.01 < 0.75 ** 16


async def test_it_must_pass_in_each_job_where_it_failed(story):
    await story.land({"tests": red(), "tests Nightly": red(), "tests (3.12)": green()})
    issue = await story.report()
    await story.land(*[{"tests": green(), "tests (3.12)": green()}] * 2)
    assert issue.state == "open"
    await story.land(*[{"tests": green(), "tests Nightly": green()}] * 2)
    assert issue.state == "closed"


async def test_with_no_known_failure_it_must_pass_in_every_job_that_runs_it(story):
    await story.land({"cpu": green(), "gpu": green()})
    issue = await story.report()
    await story.land(*[{"cpu": green(), "gpu": Result("skipped")}] * 2)
    assert issue.state == "open"
    await story.land(*[{"cpu": green(), "gpu": green()}] * 2)
    assert issue.state == "closed"


async def test_a_test_may_move_between_shards(story):
    rest = job({OTHER: "PASSED"})
    await story.land({"tests": [job({TEST: "FAILED"}), rest]})
    issue = await story.report()
    await story.land(*[{"tests": [rest, job({TEST: "PASSED"})]}] * 2)
    assert issue.state == "closed"


async def test_a_job_that_left_the_pipeline_is_reported_as_gone(story):
    await story.land(*[{"old": red(), "lint": passed()}] * 2)
    issue = await story.report()
    await story.land(*[{"new": green(), "lint": passed()}] * 6)
    assert issue.state == "open"
    assert "The job old is gone from the pipeline" in said(issue)


@pytest.mark.parametrize("name", [TEST, FILE, "tests/test_c*.py"])
async def test_a_function_file_or_glob_needs_every_case_that_failed(story, name):
    a, b, c = (f"{TEST}[{case}]" for case in "abc")
    await story.land(job({a: "FAILED", b: "FAILED", c: "PASSED"}))
    issue = await story.report(f"### Name of failing test\n\n`{name}`")
    await story.land(*[job({a: "PASSED", b: "SKIPPED", c: "PASSED"})] * 2)
    await story.land(*[job({a: "PASSED", b: "PASSED", c: "FAILED"}, OTHER_ERROR)] * 2)
    assert issue.state == "open"
    await story.land(*[job({a: "PASSED", b: "PASSED", c: "PASSED"})] * 2)
    assert issue.state == "closed"


async def test_a_job_alone_must_pass_in_all_shards(story):
    await story.land({"Docs Build": [failed("make: *** [html] Error 2"), passed()]})
    issue = await story.report("", title="[CI Failure]: Docs Build")
    await story.land(*[{"Docs Build": [passed(), Result("canceled")]}] * 2)
    assert issue.state == "open"
    await story.land(*[{"Docs Build": [passed(), passed()]}] * 2)
    assert issue.state == "closed"


async def test_a_pass_is_inferred_from_dots_and_the_note_says_so(story):
    issue = await story.broken(verbose=False)
    await story.land(*[green(verbose=False)] * 2)
    assert issue.state == "closed"
    assert "inferred" in issue.bot_comments[-1].body


@pytest.mark.parametrize(
    "result",
    [
        job({OTHER: "PASSED"}, verbose=False),
        job({TEST: "SKIPPED", OTHER: "PASSED", OTHER + "2": "PASSED"}, verbose=False),
        job({TEST: "XFAIL", OTHER: "PASSED", OTHER + "2": "PASSED"}, verbose=False),
        green(verbose=False, deselected=1),
    ],
    ids=["fewer", "skipped", "xfailed", "deselected"],
)
async def test_no_pass_is_inferred_when_a_test_went_missing(story, result):
    issue = await story.broken(verbose=False)
    await story.land(result, result)
    assert issue.state == "open"
    assert "Add -rA to pytest" in said(issue)


async def test_no_pass_is_inferred_for_a_test_that_was_replaced(story):
    issue = await story.broken(verbose=False)
    source = {FILE: FILES[FILE].replace("test_total", "test_sum")}
    await story.land(*[green(verbose=False)] * 2, files=source)
    assert issue.state == "open"


async def test_an_issue_that_tracks_nothing_asks_for_the_test(story):
    issue = await story.report("`KeyError: 'price'` all over the place")
    await story.land(green(), green())
    assert issue.state == "open"
    assert "/sheriff track TEST" in said(issue).partition("bot commands")[0]


async def test_a_name_that_fits_several_files_asks_for_the_test(story):
    twin = "tests/test_order.py::test_total"
    await story.land(job({TEST: "FAILED", twin: "PASSED"}))
    issue = await story.report("`test_total` fails")
    await story.land(*[job({TEST: "PASSED", twin: "PASSED"})] * 2)
    assert issue.state == "open"
    assert "fits several files" in said(issue)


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


@pytest.mark.parametrize("log", [CRASH, NOT_COLLECTED], ids=["crash", "not collected"])
async def test_a_crash_or_collection_error_restarts_the_count(story, log):
    issue = await story.broken()
    await story.land(green(), failed(log))
    assert "restarts the count" in said(issue)
    await story.land(green())
    assert issue.state == "open"
    await story.land(green())
    assert issue.state == "closed"


async def test_a_newer_failure_whose_log_is_unread_prevents_a_close(story):
    issue = await story.broken()
    await story.land(green())
    second, third = story.repo.commit(), story.repo.commit()
    newest = story.ci.run({"tests": red()}, commit=third)
    with story.sandbox.fail(f"GET *{newest.job('tests').id}/log*", 500, times=None):
        await story.settle()
        await story.build(green(), commit=second)
        assert issue.state == "open"
        assert "has not been read yet" in said(issue)


async def test_a_pass_by_name_in_a_job_that_failed_counts(story):
    issue = await story.broken()
    await story.land(*[job({TEST: "PASSED", OTHER: "FAILED"}, OTHER_ERROR)] * 2)
    assert issue.state == "closed"


NO_VERDICT = pytest_log({OTHER: "PASSED", TEST: "PASSED"}).partition(TEST)[0]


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
async def test_a_run_without_a_pass_of_the_test_counts_for_nothing(story, result):
    issue = await story.broken()
    await story.land(result, result)
    assert issue.state == "open"
    assert "none so far" in said(issue)


async def test_runs_that_are_not_mains_own_count_for_nothing(story):
    repo = story.repo
    old = await story.land(green())
    await story.land(red())
    issue = await story.report()
    counted = await story.land(green())

    await story.build(green(), pull=repo.open_pull("Fix"))
    await story.build(green(), pull=repo.open_pull("Fix", fork=True, branch="main"))
    await story.build(green(), commit=repo.commit(branch="release"), branch="release")
    await story.build(green(), commit=repo.commit(), kind="manual")
    for build in (old, counted):
        story.ci.retry(build, "tests", green())
    await story.settle()
    assert issue.state == "open"
    assert "1 so far" in said(issue)


async def test_results_are_ordered_by_main_and_not_by_time(story):
    issue = await story.broken()
    first, second, third = (story.repo.commit() for _ in range(3))
    await story.build(red(), commit=third)
    await story.build(green(), commit=first)
    await story.build(green(), commit=second)
    assert issue.state == "open"


async def test_a_late_failure_of_an_older_commit_does_not_restart_the_count(story):
    issue = await story.broken()
    first, second = story.repo.commit(), story.repo.commit()
    await story.build(green(), commit=second)
    await story.build(red(), commit=first)
    await story.land(green())
    assert issue.state == "closed"


async def test_with_no_failure_on_main_only_later_commits_count(story):
    await story.land(green(), green())
    issue = await story.report()
    await story.land(green())
    assert issue.state == "open"
    assert "only commits after the report count" in said(issue)
    await story.land(green())
    assert issue.state == "closed"


async def test_a_report_rewritten_for_another_test_starts_afresh(story):
    issue = await story.broken()
    await story.land(red(), red())
    issue.edit(report(OTHER, OTHER_ERROR))
    await story.settle()
    assert issue.state == "open"


async def test_a_failure_on_another_branch_leaves_it_open(story):
    await story.land(green())
    build = await story.build(red(), pull=story.repo.open_pull("Try something"))
    issue = await story.report(build.job("tests").url)
    await story.land(green(), green())
    assert issue.state == "open"
    assert "not failing on main" in said(issue)


async def test_a_renamed_file_is_followed(story):
    issue = await story.broken()
    moved = job({name.replace("test_cart", "test_basket"): "PASSED" for name in (TEST, OTHER)})
    await story.land(moved, moved, rename={FILE: "tests/test_basket.py"})
    assert issue.state == "closed"
    assert "now in tests/test_basket.py" in said(issue)


async def test_a_deleted_test_is_labelled_and_left_open(story):
    issue = await story.broken()
    await story.land(*[job({OTHER: "PASSED"})] * 2, files={FILE: "def test_empty():\n    pass\n"})
    assert (issue.state, "sheriff:not-running" in issue.labels) == ("open", True)
    assert "was deleted from main" in said(issue)


async def test_fourteen_days_of_builds_without_it_are_said(story, bot):
    issue = await story.broken()
    story.sandbox.advance(days=15)
    await story.land({"tests": Result("skipped"), "lint": passed()})
    await bot.sweep()
    assert (issue.state, "sheriff:not-running" in issue.labels) == ("open", True)
    assert "Main has built for 14 days without running" in said(issue)


async def test_keep_open_holds_until_it_is_taken_off(story):
    issue = await story.broken()
    issue.label("keep-open")
    await story.land(green(), green())
    assert (issue.state, "on hold" in said(issue)) == ("open", True)
    issue.unlabel("keep-open")
    await story.settle()
    assert issue.state == "closed"


async def test_pasted_passes_are_no_evidence(story):
    issue = await story.broken()
    for _ in range(2):
        issue.comment(f"Fixed:\n```\n{green().log}```")
    await story.settle()
    assert (issue.state, "none so far" in said(issue)) == ("open", True)
