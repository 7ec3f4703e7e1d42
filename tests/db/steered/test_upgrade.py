"""After an upgrade every issue is read again, and what people had said of it still holds."""

import json
import re
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.db.tables import issues
from bot.features.issues.store.issues import due
from bot.history.model.fingerprint import FINGERPRINT_VERSION
from bot.sandbox import Sandbox
from tests.db.released.test_upgrade import KIND, restore
from tests.db.steered.story import START, bot_for, tell
from tests.failures import pass_on_main
from tests.processes import failed_tasks
from tests.stories.story import comment_of, said

FOLDER = Path(__file__).parent


def replay(sandbox, repo, written):
    """What the old version did on GitHub."""
    sandbox.webhooks.hold()
    bot = sandbox.github.app.login
    for issue, left in zip(repo.issues.values(), written, strict=True):
        issue.label(*left["labels"], by=bot)
        for body in left["comments"]:
            issue.comment(body, by=bot)
        if left["closed_as"]:
            issue.close(left["closed_as"], by=bot)
    sandbox.webhooks.drop(listed=False)


def standing(repo):
    return {number: (i.state, len(i.comments)) for number, i in repo.issues.items()}


def recorded(name, sandbox):
    """With this sandbox's address, so that no comment is edited for that."""
    return re.sub(r"http://127\.0\.0\.1:\d+", sandbox.url, (FOLDER / name).read_text())


@pytest.mark.parametrize(
    ("revision", "logs_expired"), [("0001", False), ("0010", False), ("0010", True)]
)
async def test_issues_are_read_again_and_keep_their_overrides(database_url, revision, logs_expired):
    async with Sandbox(start=START) as sandbox:
        restore(database_url, recorded(f"{revision}.{KIND}.sql", sandbox))
        story = tell(sandbox)
        repo = story.repo
        replay(sandbox, repo, json.loads(recorded(f"{revision}.{KIND}.json", sandbox)))
        before, log = standing(repo), f"/actions/jobs/{story.job.id}/logs"
        if logs_expired:
            sandbox.fail(f"GET *{log}", 404, times=None)
        sandbox.advance(hours=1)
        async with bot_for(sandbox, database_url) as bot:
            db = bot.services.db
            sandbox.deliver_to(bot.url)

            async def settle():
                await bot.sweep()
                await sandbox.webhooks.delivered()
                await bot.idle()

            await settle()
            versions = await db.read(lambda c: set(c.scalars(select(issues.c.signature_version))))
            assert (versions, await db.read(due, sandbox.now())) == ({FINGERPRINT_VERSION}, [])
            assert standing(repo) == before
            edits = [c.issue for c in repo.comments.values() for _ in c.earlier_bodies]
            if revision == "0010":  # news: a link, a "confirmed" without proof, reworded suspects
                relabelled = {
                    comment.issue
                    for comment in repo.comments.values()
                    if any("**confirmed**" in body for body in comment.earlier_bodies)
                }
                assert set(edits) == {story.held, story.linking, story.flaky, *relabelled}
                assert "first failed here" in said(story.first)
            assert len(edits) <= len(repo.issues)

            assert f"Same signature: #{story.first.number}" in said(story.twin)
            assert f"Same signature: #{story.twin.number}." in said(story.first)
            assert f"Same signature: #{story.twin.number}." in said(story.unlinked)
            assert f"#{story.linking.number} (called similar there" in said(story.held)
            assert "It is on hold" in said(story.held)
            assert "marked as flaky" in said(story.flaky)
            assert "`tests/test_cart.py::test_total` |" in comment_of(story.tracking).body
            assert "the total is wrong" in said(story.linking)

            asked_again = logs_expired and revision == "0010"  # for its versions
            made = len(sandbox.calls(repo))
            await settle()
            assert [str(call) for call in sandbox.calls(repo)[made:] if call.is_write] == []
            assert sum(call.path.endswith(log) for call in sandbox.calls(repo)) == 1 + asked_again

            pass_on_main(repo, "total", "tax", "tip", "fee")
            await settle()
            states = [each.state for each in (story.first, story.tracking, story.held, story.flaky)]
            assert states == ["closed", "closed", "open", "open"]
            assert await failed_tasks(db) == []
