"""From builds on main to a close."""

import pytest

from bot.sandbox import Result, passed
from tests.shop import FILE, FILES, OTHER, TEST, green, job, red
from tests.stories.story import on_both_services, said


@on_both_services
async def test_two_passes_close_it_and_the_note_cites_them(story):
    issue = await story.broken()
    first = await story.land(green())
    assert issue.state == "open"
    second = await story.land(green())
    assert (issue.state, issue.state_reason) == ("closed", "completed")
    cited = set(issue.bot_comments[-1].rendered.links)
    assert {first.job("tests").url, second.job("tests").url} <= cited


async def test_the_sweep_closes_it_after_a_quiet_day(story, bot):
    issue = await story.broken()
    await story.land(green())
    story.sandbox.advance(hours=23)
    await bot.sweep()
    assert issue.state == "open"
    story.sandbox.advance(hours=2)
    await bot.sweep()
    assert issue.state == "closed"


@on_both_services
async def test_a_pass_on_retry_makes_it_flaky(story):
    build = await story.land(red())
    issue = await story.report()
    story.ci.retry(build, "tests", green())
    await story.land(green(), green())
    assert issue.state == "open"
    assert "it passed on a retry" in said(issue)


@on_both_services
async def test_a_test_may_move_between_shards(story):
    rest = job({OTHER: "PASSED"})
    await story.land({"tests": [job({TEST: "FAILED"}), rest]})
    issue = await story.report()
    await story.land(*[{"tests": [rest, job({TEST: "PASSED"})]}] * 2)
    assert issue.state == "closed"


async def test_a_job_that_left_the_pipeline_is_reported_as_gone(story):
    await story.land(*[{"old": red(), "other": green()}] * 2)
    issue = await story.report()
    await story.land(*[{"other": green()}] * 6)
    assert issue.state == "open"
    assert "The job old is gone from the pipeline" in said(issue)


@on_both_services
@pytest.mark.parametrize("verbose", [True, False], ids=["named", "dots"])
async def test_a_renamed_job_is_followed(story, verbose):
    await story.land({"old": red(verbose=verbose), "lint": passed()})
    issue = await story.report()
    await story.land(*[{"new": green(verbose=verbose), "lint": passed()}] * 2)
    assert issue.state == "closed"


async def test_a_test_may_move_between_numbered_jobs(story):
    rest = job({OTHER: "PASSED"})
    await story.land({"test (1)": job({TEST: "FAILED"}), "test (2)": rest})
    issue = await story.report()
    await story.land(*[{"test (1)": rest, "test (2)": job({TEST: "PASSED"})}] * 2)
    assert issue.state == "closed"


async def test_a_pass_is_inferred_from_dots_and_the_note_says_so(story):
    issue = await story.broken(verbose=False)
    await story.land(*[green(verbose=False)] * 2)
    assert issue.state == "closed"
    assert "inferred" in issue.bot_comments[-1].body


async def test_no_pass_is_inferred_for_a_test_that_was_replaced(story):
    issue = await story.broken(verbose=False)
    source = {FILE: FILES[FILE].replace("test_total", "test_sum")}
    await story.land(*[green(verbose=False)] * 2, files=source)
    assert issue.state == "open"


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


@on_both_services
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
