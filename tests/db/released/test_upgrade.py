"""A database written by any release opens, and the bot carries on where that release stopped."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select

from bot.db.tables import metadata
from bot.features.issues.store import issues
from bot.sandbox import Sandbox
from tests.db.released.story import START, bot_for, tell
from tests.failures import is_triaged, pass_on_main
from tests.processes import failed_tasks

KIND = "postgresql" if os.environ.get("TEST_DATABASE_URL") else "sqlite"
FOLDER = Path(__file__).parent
REVISIONS = sorted({path.name.partition(".")[0] for path in FOLDER.glob("*.sql")})


def restore(url, script):
    if KIND == "sqlite":
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(script)
    else:
        with psycopg.connect(url) as connection:
            connection.execute(script)


def check_tables(connection):
    def is_ours(name, kind, _):
        return kind != "table" or name in metadata.tables

    context = MigrationContext.configure(connection, opts={"include_name": is_ours})
    assert compare_metadata(context, metadata) == []
    for name in ("issues", "decisions", "tasks", "deliveries"):
        assert connection.execute(select(metadata.tables[name])).all(), name


def test_the_first_release_has_a_dump():
    assert "0001" in REVISIONS


@pytest.mark.parametrize("revision", REVISIONS)
@pytest.mark.parametrize("logs_expired", [False, True])
async def test_a_released_database_is_upgraded_and_its_queue_worked_off(
    database_url, revision, logs_expired
):
    restore(database_url, (FOLDER / f"{revision}.{KIND}.sql").read_text())
    async with Sandbox(start=START) as sandbox:
        story = tell(sandbox)
        sandbox.advance(hours=1)
        async with bot_for(sandbox, database_url, worker=False) as bot:
            await bot.services.db.read(check_tables)
            fixed = await bot.services.db.read(issues.get, story.repo.id, story.fixed.number)
            assert fixed.closed_by_bot
        for job in story.jobs if logs_expired else ():
            sandbox.fail(f"GET */actions/jobs/{job.id}/logs", 404, times=None)
        async with bot_for(sandbox, database_url) as bot:
            await bot.idle()
            assert is_triaged(story.late)
            assert "possible-duplicate" in story.late.labels
            assert story.job.url.removeprefix(sandbox.url) in story.late.comments[0].body

            sandbox.deliver_to(bot.url)
            story.first.comment("/sheriff not-flaky")  # as its duplicate is marked flaky
            pass_on_main(story.repo)
            await sandbox.webhooks.delivered()
            await bot.idle()
            assert story.first.state == "closed"
            assert await failed_tasks(bot.services.db) == []
