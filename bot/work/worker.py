"""A worker: the engine, and the timers that keep it healthy."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import structlog

from bot.logs import describe
from bot.store import tasks as stored
from bot.work import memory, scratch, tasks
from bot.work.heartbeat import Heartbeat
from bot.work.queue import DurableQueue
from bot.work.runner import DATABASE_TROUBLE, Handler, Runner

GRACE_SECONDS = 8  # Docker kills 10 seconds after SIGTERM, Heroku and Kubernetes after 30
PURGE_SECONDS, PURGE_BATCH = 10, 500
SCRATCH_SECONDS = 60

Chore = Callable[[], Awaitable[None]]
log = structlog.get_logger()


@asynccontextmanager
async def working(
    queue: DurableQueue,
    handle: Handler,
    *,
    timeout: float,  # noqa: ASYNC109
    sweep_interval: float | None,
) -> AsyncIterator[None]:
    """Run tasks until the block ends; then finish those under way, or hand them back."""
    engine, runner = queue.engine, Runner(queue, handle)
    heartbeat = Heartbeat(queue.db, engine, timeout, runner.abandon_all)
    await _clear_scratch()
    await heartbeat.beat()
    beating = asyncio.create_task(_every(heartbeat.interval, heartbeat.beat))
    timers = []
    try:
        await engine.start(heartbeat.me.id, runner.run)
        await heartbeat.reap()
        await purge(queue)
        chores: list[tuple[float, Chore]] = [
            (heartbeat.interval, heartbeat.reap),
            (PURGE_SECONDS, partial(_tidy, queue)),
            (SCRATCH_SECONDS, _clear_scratch),
        ]
        if sweep_interval:
            await queue.put(tasks.sweep())
            chores.append((sweep_interval, partial(_request_sweep, queue, sweep_interval)))
        timers = [asyncio.create_task(_every(*chore)) for chore in chores]
        yield
    finally:
        await _cancel(*timers)
        await engine.stop(GRACE_SECONDS)
        await _cancel(beating)
        with suppress(TimeoutError, *DATABASE_TROUBLE):
            await asyncio.wait_for(heartbeat.leave(), 3)


async def purge(queue: DurableQueue) -> None:
    """Delete finished workflows. One that ended without running its task is started again."""
    while ids := await queue.engine.finished(PURGE_BATCH):
        await queue.run_now(partial(stored.with_ids, ids=ids))
        await queue.engine.purge(ids)
        if len(ids) < PURGE_BATCH:
            break


async def _tidy(queue: DurableQueue) -> None:
    await purge(queue)
    memory.give_back()


async def _clear_scratch() -> None:
    await asyncio.to_thread(scratch.remove_abandoned)


async def _request_sweep(queue: DurableQueue, interval: float) -> None:
    """Every worker asks, and the period's number makes it one sweep."""
    await queue.put(tasks.sweep(), delivery=f"sweep-{interval:g}-{time.time() // interval:.0f}")


async def _every(seconds: float, chore: Chore) -> None:
    while True:
        await asyncio.sleep(seconds)
        try:
            await chore()
        except Exception as error:
            log.warning("housekeeping failed", error=describe(error))


async def _cancel(*timers: asyncio.Task[None]) -> None:
    for timer in timers:
        timer.cancel()
    await asyncio.gather(*timers, return_exceptions=True)
