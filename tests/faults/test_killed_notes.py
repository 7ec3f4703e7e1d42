"""The bot is killed while it writes a pull request's note."""

import asyncio

import pytest

from tests.shop import FILE, FILES, red
from tests.stories.acting import NOTES, headings, turn_on
from tests.stories.story import Actions, Buildkite, Story
from tests.waiting import until

pytestmark = pytest.mark.faults


@pytest.mark.parametrize("service", [Actions, Buildkite])
async def test_kills_leave_one_note_and_no_stale_excuse(sandbox, deployment, db, repo, service):
    first = await deployment.start("serve")
    story = Story(sandbox, repo, lambda: deployment.settle(db), service)
    await turn_on(story, NOTES)
    await story.land(red())
    pull = repo.open_pull("Add coupons", {"shop/coupon.py": "x = 1\n"})
    publish = pull.publish

    def kill_before_the_reply(*args):
        pull.publish = publish
        first.process.kill()

    pull.publish = kill_before_the_reply
    story.ci.run({"tests": red()}, pull=pull)
    await asyncio.wait_for(first.process.wait(), 60)
    second = await deployment.start("serve")
    await deployment.settle(db)
    assert second.has_logged("took over tasks")
    assert headings(pull) == ["Failing on main"]

    hang = sandbox.fail("PATCH */comments/*", "timeout", seconds=3600)
    pull.commit("Change the test", {FILE: FILES[FILE] + "\n"})
    story.ci.run({"tests": red()}, pull=pull)
    await until(lambda: hang.hits)
    await second.kill()
    await deployment.start("serve")
    await deployment.settle(db)
    assert headings(pull) == ["New in this pull request"]
    assert len([call for call in sandbox.writes() if call.path.endswith("/comments")]) == 1
