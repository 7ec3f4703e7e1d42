"""What hands stored tasks to a runner: each when it is due, and one at a time in each lane."""

import zlib
from collections.abc import Collection
from contextlib import AbstractAsyncContextManager
from datetime import UTC, datetime
from typing import Protocol

from sqlalchemy import Connection

from bot.queue.store import QueuedTask

# By a key's first word. An installation's tasks share this many lanes, so however many of them
# hang or wait, other installations still find free slots.
LANES = {"issue": 8, "ci": 4, "repo": 2}
ROUTING_LANES = 4  # for Buildkite's builds, whose installation is not known yet


class TaskRunner(Protocol):
    async def run(self, task_id: str) -> None: ...

    async def restart(self, task_ids: Collection[str]) -> None:
        """Queue anew those that are still stored."""

    def abandon_all(self) -> None:
        """Time out every running task, because another worker may be running it too."""


class Engine(Protocol):
    def enqueue(self, connection: Connection, entry: QueuedTask) -> None:
        """Take note of a task, in the transaction that stores it."""

    def wake(self) -> None:
        """That transaction has been committed."""

    def running(self, runner: TaskRunner) -> AbstractAsyncContextManager[None]:
        """Run tasks until the block ends; then finish those under way, or hand them back."""


def wall_clock() -> datetime:
    """Delays are real time, whatever clock the triage is given."""
    return datetime.now(UTC)


def lane_of(entry: QueuedTask) -> str:
    """Tasks in one lane run one at a time, in order. One key is always in one lane."""
    area, *ids = entry.key.split("/")
    if area == "pipeline":
        return f"pipelines/{zlib.crc32(entry.key.encode()) % ROUTING_LANES}"
    if area not in LANES or "repo" not in entry.args:
        return entry.key
    lane = sum(map(int, ids[:2])) % LANES[area]
    return f"{area}s/{entry.args['repo']['installation_id']}/{lane}"
