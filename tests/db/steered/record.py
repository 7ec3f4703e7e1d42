"""Copy this folder into a checkout of the old version, and there run:

    python -m tests.db.steered.record NAME DATABASE_URL

The database must be empty. For PostgreSQL, `pg_dump` must be on the PATH.
"""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from bot.logs import configure_logging
from bot.sandbox import Sandbox
from tests.db.steered.story import START, bot_for, tell

# The task engine's record of finished work would be most of the dump.
ENGINE_TABLES = """
    SELECT name FROM sqlite_master
    WHERE type = 'table' AND (name LIKE 'workflow%' OR name = 'operation_outputs')
"""

# It holds the sandbox's address, which is another in each run.
OWNER = re.compile(r'(?m)^INSERT INTO (?:"owner"|public\.owner) .*\n')


async def fill(url):
    """Returns what the bot left on GitHub."""
    async with Sandbox(start=START) as sandbox:
        story = tell(sandbox)
        # The first release obeyed no command that was older than its installation.
        late = sandbox.now() - START
        async with bot_for(sandbox, url, lambda: sandbox.now() - late) as bot:
            await bot.sweep()
        async with bot_for(sandbox, url) as bot:
            sandbox.deliver_to(bot.url)
            for delivery in story.deliveries:
                sandbox.webhooks.send(delivery)
            for _ in range(2):
                await sandbox.webhooks.delivered()
                await bot.idle()
                await bot.sweep()
        return [
            {
                "comments": [comment.body for comment in issue.bot_comments],
                "labels": sorted(issue.labels),
                "closed_as": issue.state_reason,
            }
            for issue in story.repo.issues.values()
        ]


def dump(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            for (table,) in connection.execute(ENGINE_TABLES).fetchall():
                connection.execute(f"DELETE FROM {table}")
            return "\n".join(connection.iterdump()) + "\n"
    command = [
        "pg_dump",
        "--inserts",
        "--no-owner",
        "--no-privileges",
        "--exclude-schema=dbos",
        url,
    ]
    script = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return re.sub(r"(?m)^(\\(un)?restrict .*|--( .*)?)\n+", "", script)  # only psql knows those


if __name__ == "__main__":
    name, url = sys.argv[1:]
    configure_logging(level="WARNING")
    written = asyncio.run(fill(url))
    path = Path(__file__).with_name(f"{name}.{url.partition(':')[0]}")
    Path(f"{path}.sql").write_text(OWNER.sub("", dump(url)))
    Path(f"{path}.json").write_text(json.dumps(written, indent=1, ensure_ascii=False) + "\n")
