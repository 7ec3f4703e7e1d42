"""A merge queue's builds, and a job's time-outs, from the webhook to the comment."""

from bot.sandbox import Result
from tests.shop import green, red
from tests.stories.story import said


async def test_a_job_that_ends_after_its_commit_has_landed_closes(story):
    issue = await story.broken()
    first = story.repo.open_pull("Fix").enqueue()
    second = story.repo.open_pull("Other").enqueue(behind=first)
    await story.build(green(), queued=first)
    slow = await story.build(Result("running"), queued=second)
    assert "none so far" in said(issue)
    second.merge()
    await story.settle()
    assert "1 so far" in said(issue)
    slow.job("tests").finish(green())
    await story.settle()
    assert issue.state == "closed"


async def test_the_comment_says_what_would_tell_a_time_out(actions):
    actions.repo.set_private()
    await actions.land(red())
    issue = await actions.report()
    limits = {"tests": "${{ inputs.minutes }}"}
    stopped = Result("timed_out", minutes=20)
    await actions.build(stopped, commit=actions.repo.commit(), time_limits=limits)
    assert "checks: read" in said(issue)
