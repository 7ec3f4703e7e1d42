"""`/sheriff rerun` starts the failing job on the newest main commit, once or N times."""

import pytest

from bot.sandbox import Result, gated, passed
from tests.features.commands.backups import dump, load
from tests.shop import green, red
from tests.stories.steering import reactions, replies, say
from tests.stories.story import Actions, Buildkite, Story, said


@pytest.fixture(params=[Actions, Buildkite])
def story(request, sandbox, repo, settle):
    story = Story(sandbox, repo, settle, request.param)
    story.started, story.result = [], Result("running")

    def on_start(job):
        story.started.append(job)
        return story.result

    repo.on_rerun = on_start
    if request.param is Buildkite:
        story.ci.pipeline.on_run = on_start
    return story


only_buildkite = pytest.mark.parametrize("story", [Buildkite], indirect=True)


async def test_only_the_failing_job_runs_again_on_the_newest_commit_and_once(story):
    issue = await story.broken()
    await story.land({"lint": passed(), "tests": red()})
    story.sandbox.webhooks.hold(story.repo)
    asked = issue.comment("/sheriff rerun\n/sheriff rerun")
    issue.comment("/sheriff rerun")
    story.sandbox.webhooks.release(story.repo, repeat=2)
    await story.settle()
    await say(story, issue, "/sheriff rerun")
    assert [(job.name, job.commit) for job in story.started] == [("tests", story.repo.head)]
    assert reactions(asked) == ["+1"]
    told = ("running again", "already running", "already running")
    assert replies(issue) == [f"tests is {each} on {story.repo.head.sha[:7]}." for each in told]


async def test_a_lost_confirmation_does_not_start_it_twice(story, sandbox, bot):
    issue = await story.broken()
    story.result = red()
    sandbox.fail("POST */rerun", "lost_reply")
    sandbox.fail("PUT */retry", "lost_reply")
    await say(story, issue, "/sheriff rerun")
    await bot.hurry()
    assert len(story.started) == 1
    # Buildkite retries a job only once, so there it is safe to find out by trying again.
    told = {Actions: "cannot tell whether the job started", Buildkite: "is running again"}
    assert told[type(story.ci)] in replies(issue)[0]


@only_buildkite
async def test_a_job_behind_a_block_step_is_unblocked_and_its_pass_counts(story):
    issue = await story.broken()
    await story.land(green(), {"lint": passed(), **gated("tests")})
    story.result = green()
    await say(story, issue, "/sheriff rerun")
    assert [job.commit for job in story.started] == [story.repo.head]
    assert issue.state == "closed"


async def test_a_blocked_job_shows_at_once_and_later_builds_cause_no_edit(story, sandbox):
    held = gated("tests") if isinstance(story.ci, Buildkite) else {"tests": Result("skipped")}
    issue = await story.broken()
    await story.land({"lint": passed(), **held})
    assert "Blocked on main: the newest push build did not run tests" in said(issue)
    before = len(sandbox.writes(story.repo))
    await story.land(*[{"lint": passed(), **held}] * 2)
    assert len(sandbox.writes(story.repo)) == before


async def nightly_flake(story):
    """It has passed on one night since it failed."""
    if isinstance(story.ci, Buildkite):
        story.ci.pipeline.permit_on_passed = True
    await story.build(red(), kind="schedule")
    issue = await story.report(labels=["ci-failure", "flaky"])
    fix = story.repo.merge("Fix the race", {"shop/lock.py": "held = True\n"})
    await story.build(green(), kind="schedule")
    return issue, fix


async def end_run(story, result):
    job = story.started[-1]
    running = job.build.job("tests") if isinstance(story.ci, Buildkite) else job.run.job("tests")
    running.finish(result)
    await story.settle()


async def test_reruns_of_a_nightly_job_verify_a_named_fix(story):
    issue, fix = await nightly_flake(story)
    issue.edit(body=f"{issue.body}\nIt is flaky, and fails 2% of the time.")
    await say(story, issue, "/sheriff status")
    assert "Closes after 100 passes" in replies(issue)[0]
    story.result = green()
    await say(story, issue, f"/sheriff fixed-by #{fix.number}\n/sheriff rerun 15")
    assert (issue.state, len(story.started)) == ("closed", 9)


async def test_a_series_outlasts_a_lost_reply_and_a_restart_and_a_failure_stops_it(
    story, sandbox, bot
):
    issue, _ = await nightly_flake(story)
    sandbox.fail("POST */rerun", "lost_reply")
    sandbox.fail("PUT */retry", "lost_reply")
    await say(story, issue, "/sheriff rerun 9")
    await bot.restart()
    await bot.hurry()
    assert len(story.started) == 1
    await end_run(story, green())
    await end_run(story, red())
    await bot.hurry()
    assert (issue.state, len(story.started), len(replies(issue))) == ("open", 2, 1)
    assert "none so far" in said(issue)
    assert "2 of up to 9 started, as maintainer asked. Stopped: it has failed" in said(issue)


async def test_a_series_goes_on_without_webhooks(story, sandbox, bot):
    issue, _ = await nightly_flake(story)
    await say(story, issue, "/sheriff rerun 2")
    if isinstance(story.ci, Buildkite):
        story.ci.pipeline.sends_webhooks = False
    with sandbox.webhooks.lost(story.repo, listed=False):
        await end_run(story, green())
    await bot.hurry()
    await story.settle()
    assert len(story.started) == 2


@pytest.mark.parametrize("empty", [False, True])
async def test_a_lost_database_keeps_the_passes_and_adds_no_run(story, sandbox, bot, empty):
    issue, _ = await nightly_flake(story)
    await say(story, issue, "/sheriff rerun 3")
    rows = {} if empty else await bot.services.db.read(dump)
    for _ in range(3):
        await end_run(story, green())
    sandbox.advance(minutes=5)
    await bot.restart()
    await bot.services.db.run(load, rows)
    await bot.sweep()
    await story.build({"lint": passed()})  # a webhook is how it learns of a pipeline
    await bot.hurry()
    await story.settle()
    assert (len(story.started), "4 so far" in said(issue)) == (3, True)


@only_buildkite
async def test_a_step_that_allows_no_retry_after_a_pass_is_unblocked_and_then_explained(story):
    issue = await story.broken()
    await story.land({"lint": passed(), **gated("tests")})
    story.result = green()
    await say(story, issue, "/sheriff flaky\n/sheriff rerun 5")
    assert (len(story.started), "permit_on_passed" in said(issue)) == (1, True)
