"""The engine for a process that has the database to itself. It needs only the task table."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress

from sqlalchemy import Connection

from bot.db.database import Database
from bot.queue import store as stored
from bot.queue.engine import TaskRunner, lane_of, wall_clock
from bot.queue.store import QueuedTask
from bot.queue.timers import cancel


class LocalEngine:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._woken = asyncio.Event()
        self._lanes: dict[str, asyncio.Task[None]] = {}

    def enqueue(self, connection: Connection, entry: QueuedTask) -> None:
        """The row is enough."""

    def wake(self) -> None:
        self._woken.set()

    @asynccontextmanager
    async def running(self, runner: TaskRunner) -> AsyncIterator[None]:
        dispatcher = asyncio.create_task(self._dispatch(runner))
        try:
            yield
        finally:
            await cancel(dispatcher, *self._lanes.values())
            self._lanes.clear()

    async def one_by_one(
        self, runner: TaskRunner, pick: Callable[[Sequence[QueuedTask]], QueuedTask | None]
    ) -> None:
        """Run the task that is picked, once it is due, until none is."""
        while entry := pick(await self._db.read(stored.unparked)):
            await asyncio.sleep(max(0, (entry.due_at - wall_clock()).total_seconds()))
            await runner.run(entry.id)

    async def _dispatch(self, runner: TaskRunner) -> None:
        while True:
            self._woken.clear()
            busy, due, waits = set(self._lanes), defaultdict(list), []
            # One that is marked as running in an idle lane was left by an earlier process.
            for entry in await self._db.read(stored.unparked):
                if (wait := (entry.due_at - wall_clock()).total_seconds()) > 0:
                    waits.append(wait)
                elif (lane := lane_of(entry)) not in busy:
                    due[lane].append(entry.id)
            for lane, task_ids in due.items():
                self._lanes[lane] = asyncio.create_task(self._drain(runner, lane, task_ids))
            with suppress(TimeoutError):
                async with asyncio.timeout(min(waits, default=None)):
                    await self._woken.wait()

    async def _drain(self, runner: TaskRunner, lane: str, task_ids: list[str]) -> None:
        try:
            for task_id in task_ids:
                await runner.run(task_id)
        finally:
            del self._lanes[lane]
            self.wake()
