"""Real processes file each failure once, though they are killed or work side by side."""

import asyncio

import pytest

from bot.sandbox.github.issues import Issue
from tests.features.filing.jobs import distinct, pytest_job
from tests.shop import ERROR, red
from tests.stories.acting import FILING, filed, turn_on
from tests.stories.story import Actions, Buildkite, Story, said
from tests.waiting import until

pytestmark = pytest.mark.faults


@pytest.fixture(params=[Actions, Buildkite])
def story(request, sandbox, deployment, db, repo):
    return Story(sandbox, repo, lambda: deployment.settle(db), request.param)


async def test_a_kill_between_filing_and_saving_leaves_one_issue(story, deployment, monkeypatch):
    first = await deployment.start("serve")
    await turn_on(story, FILING)
    await story.land(red())
    publish = Issue.publish

    def kill_before_the_reply(*args):
        monkeypatch.setattr(Issue, "publish", publish)
        first.process.kill()

    monkeypatch.setattr(Issue, "publish", kill_before_the_reply)
    story.ci.run({"tests": red()}, commit=story.repo.commit())
    await asyncio.wait_for(first.process.wait(), 60)
    (issue,) = filed(story)
    assert issue.comments == []
    await deployment.start("serve")
    await story.land(red())
    assert (filed(story), ERROR in said(issue)) == ([issue], True)


async def test_two_workers_file_each_cause_once(story, sandbox, deployment):
    await asyncio.gather(deployment.start("serve"), deployment.start("worker"))
    await turn_on(story, FILING)
    sandbox.webhooks.hold()
    for _ in range(4):
        story.ci.run({"tests": pytest_job(distinct(7))}, commit=story.repo.commit())
    sandbox.webhooks.release(repeat=2, shuffle=1, at_once=8)
    await until(lambda: len(filed(story)) >= 6, seconds=120)
    await story.land(pytest_job(distinct(7)))
    assert len({issue.title for issue in filed(story)}) == len(filed(story)) == 6
