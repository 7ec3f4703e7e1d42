"""Secrets reach neither the database nor any output, and an upgrade removes those that did."""

from pathlib import Path
from urllib.parse import unquote

import aiohttp
import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory

from bot import redaction
from bot.db import cache
from bot.db.migrations.revisions import alembic_config
from bot.db.tables import job_keys, jobs
from bot.logs import configure_logging
from bot.queue import tasks
from bot.rules import REPOSITORY_FILE
from tests.shop import FILE, TEST, job, report
from tests.stories.secrets import CASE, JOB, SECRETS, dump, leaked, leaky_day, refused
from tests.stories.story import Actions, Buildkite, Story, said
from tests.tokens import random_word
from tests.web.pages.visitor import Visitor


def comments(*issues):
    return unquote("\n".join(comment.body for issue in issues for comment in issue.bot_comments))


async def pages(bot, repo, *issues):
    async with aiohttp.ClientSession() as http:
        visitor = Visitor(http, bot, repo)
        paths = (visitor.board, visitor.history, *map(visitor.issue, issues))
        answers = [await visitor.get(p, format=kind) for p in paths for kind in ("html", "json")]
    assert {answer.status for answer in answers} == {200}
    return unquote("\n".join(answer.body for answer in answers))


async def mend_main(story, issue):
    issue.comment(f"/sheriff untrack {FILE}::test_empty[{SECRETS['track']}]")
    await story.land(*[{JOB: job({CASE: "PASSED"})}] * 2)


@pytest.mark.parametrize("provider", [Actions, Buildkite])
async def test_no_secret_is_stored_or_shown(sandbox, repo, settle, bot, provider, log_lines):
    configure_logging()
    story = Story(sandbox, repo, settle, provider)
    linked, attached = await leaky_day(story)
    assert "refused ['--api-key', '[redacted]'] for Server=db;Pwd=[redacted];" in said(linked)
    assert "OSError: [redacted]" in said(attached)
    shown = comments(linked, attached) + await pages(bot, repo, linked, attached)

    await mend_main(story, linked)
    assert linked.state == "closed"
    repo.commit(files={REPOSITORY_FILE: f"dry_run: {SECRETS['rules']}\n"})
    await settle()
    assert "rules file has errors" in said(attached)

    assert not leaked(shown + comments(linked, attached))
    assert not leaked(repr(log_lines()))
    tables = await bot.services.db.read(dump)
    del tables["rules_files"]  # a copy of the repository's own file
    assert not leaked(repr(tables))
    repo.commit(files={REPOSITORY_FILE: None})  # or that copy would outlive this test
    await settle()


async def test_a_case_with_another_password_closes_nothing(story):
    mine, other = (f"{TEST}[password={each}]" for each in ("letmein", "sesame"))
    await story.land(job({mine: "FAILED", other: "PASSED"}))
    issue = await story.report(report(mine))
    await story.land(*[job({other: "PASSED"}, deselected=1)] * 2)
    assert issue.state == "open"
    await story.land(*[job({mine: "PASSED", other: "PASSED"})] * 2)
    assert issue.state == "closed"


def redact_stored_text(connection):
    revisions = ScriptDirectory.from_config(alembic_config(connection)).walk_revisions()
    (revision,) = (each for each in revisions if "redact_stored_text" in each.path)
    with Operations.context(MigrationContext.configure(connection)):
        revision.module.upgrade()


async def test_an_upgrade_hides_what_was_stored_and_posted(story, bot, monkeypatch):
    with monkeypatch.context() as patch:  # as a release that stored text as it came
        patch.setattr(redaction, "_finders_for", lambda _: [])
        patch.setattr(redaction, "_holds_secret", lambda _: False)
        linked, attached = await leaky_day(story)
        error = "ValueError: the tax office does not know the caller {}"
        old = await story.report(report(f"{FILE}::test_tax", error.format(SECRETS["error"])))
        old.close()
        await story.settle()
    await bot.restart()
    await bot.services.db.run(lambda c: c.execute(job_keys.update().values(summary=None)))  # newer
    await bot.services.db.run(
        lambda c: c.execute(jobs.update().values(steps=None, layout=None, script=None))
    )
    await bot.services.db.run(cache.drop, story.repo.id, "unreported-suspects")
    before = await bot.services.db.read(dump)
    assert leaked(repr(before)) >= SECRETS.keys() - {"rules", "comment"}
    assert leaked(comments(linked)) >= {"error", "password", "case", "job", "track"}

    await bot.services.db.run(redact_stored_text)
    after = await bot.services.db.read(dump)
    assert not leaked(repr(after))
    for name in before.keys() - {"ci_facts", "issue_keys"}:
        assert len(after[name]) >= len(before[name]), name
    assert after["ci_outcomes"] == before["ci_outcomes"]

    await bot.restart()
    if bot.services.db.is_sqlite:
        file = Path(bot.services.db.url.removeprefix("sqlite:///"))
        for each in file.parent.glob(f"{file.name}*"):
            assert not leaked(each.read_bytes().decode("latin-1"))
    assert not leaked(await pages(bot, story.repo, linked, attached, old))

    again = await story.report(report(f"{FILE}::test_tax", error.format(random_word())))
    assert f"#{old.number}" in said(again)
    await bot.services.queue.put(tasks.sweep())
    await story.settle()
    assert not leaked(comments(linked, attached, old))
    twin = await story.report(report(CASE, refused(random_word())))
    assert "possible-duplicate" in twin.labels

    await mend_main(story, linked)
    assert linked.state == "closed"
