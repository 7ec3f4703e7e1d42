"""The timer's work: recover what was missed, wake what is due, and prune what is old."""

import asyncio
from collections.abc import Callable
from datetime import datetime, timedelta
from itertools import groupby

import structlog
from sqlalchemy import Connection

from bot.app import installations, sessions
from bot.context import pacing, repositories
from bot.context.services import Services
from bot.db import chores
from bot.errors import ServiceError
from bot.features.bisect import store as bisects
from bot.features.fixes import store as fixes
from bot.features.issues.store import cards, decisions, issues
from bot.features.pulls import store as pulls
from bot.github import HookDelivery
from bot.github.webhooks import HOOKS
from bot.history.store import pull_flakes, retention
from bot.queue import store as stored_tasks
from bot.queue import tasks
from bot.queue.tasks import wake
from bot.writes import storm_guard

PRUNE_INTERVAL = timedelta(hours=1)
MOST_PRUNING_ROUNDS = 250  # of one kind of row; the rest waits for the next hour
REDELIVERY_WINDOW = timedelta(days=3)  # GitHub keeps deliveries no longer
LISTING_LAG = timedelta(minutes=15)  # a delivery can take some minutes to be listed
# Catching up finds changed issues and builds anyway, so a long outage need not be replayed.
MOST_LISTED, MOST_REDELIVERED = 5000, 200
REFUSED_FOR_GOOD = (400, 413)
THE_APP_ITSELF = 0  # in place of an installation, for pacing
# Each takes a connection and the time. One that returns True has more to do.
PRUNERS: tuple[Callable[[Connection, datetime], object], ...] = (
    repositories.prune,
    issues.prune,
    cards.prune,
    decisions.prune,
    bisects.prune,
    fixes.prune,
    pulls.prune,
    pull_flakes.prune,
    retention.prune,
    sessions.prune,
    storm_guard.prune,
    pacing.prune,
    stored_tasks.prune,
)

log = structlog.get_logger()


async def sweep(services: Services) -> None:
    """Each part is a task of its own, so one installation's trouble holds up no other."""
    await wake_due_issues(services)
    await services.queue.revive_parked()
    await services.queue.put(tasks.redeliver_webhooks())
    known = set(await services.db.read(repositories.installation_ids))
    await _put_all(services, [tasks.sync_installation(each) for each in known])
    await prune(services)
    listed = await _installation_ids(services)
    await _put_all(services, [tasks.sync_installation(each) for each in listed - known])


async def redeliver_webhooks(services: Services) -> None:
    """GitHub never sends a failed delivery again unless it is asked to."""
    if services.settings.dry_run:
        return
    started = services.now()
    last = await services.db.read(chores.last_done, "redeliver") or started - REDELIVERY_WINDOW
    failed = await _failed_deliveries(
        services, max(last - LISTING_LAG, started - REDELIVERY_WINDOW)
    )
    # One whose answer was lost on the way back has been stored all the same.
    taken = await services.db.read(stored_tasks.stored_deliveries, [each.guid for each in failed])
    for delivery in reversed(
        [each for each in failed if each.guid not in taken][:MOST_REDELIVERED]
    ):
        await services.pacer.wait(THE_APP_ITSELF)
        try:
            await services.app.redeliver(delivery.id)
        except ServiceError as error:
            if error.transient:
                raise
            log.warning("GitHub would not redeliver", guid=delivery.guid, status=error.status)
    await services.db.run(chores.mark_done, "redeliver", started)


async def _installation_ids(services: Services) -> set[int]:
    try:
        return {installation.id for installation in await services.app.installations()}
    except ServiceError as error:
        if error.status != 404:
            raise
        log.warning("GitHub would not list the installations", error=str(error))
        return set()  # webhooks still tell of them


async def _failed_deliveries(services: Services, since: datetime) -> list[HookDelivery]:
    """Those of which no attempt succeeded, newest first."""
    attempts: list[HookDelivery] = []
    try:
        async for attempt in services.app.deliveries():
            if len(attempts) == MOST_LISTED or (attempt.delivered_at or since) < since:
                break
            attempts.append(attempt)
    except ServiceError as error:
        if error.status != 404:  # the App has no webhook
            raise
    settled = {a.guid for a in attempts if a.succeeded or a.status_code in REFUSED_FOR_GOOD}
    return list(
        {a.guid: a for a in attempts if a.guid not in settled and a.event in HOOKS}.values()
    )


async def wake_due_issues(services: Services) -> None:
    refs = {stored.ref.id: stored.ref for stored in await services.db.read(repositories.active)}
    due = await services.db.read(issues.due, services.now())
    for repo_id, its in groupby(due, key=lambda pair: pair[0]):
        if repo_id in refs:
            await wake(services.queue, refs[repo_id], (number for _, number in its))


async def prune(services: Services) -> None:
    now = services.now()
    last = await services.db.read(chores.last_done, "prune")
    if last is None or now - last >= PRUNE_INTERVAL:
        await installations.restore_overdue(services)
        for pruner in PRUNERS:
            for _ in range(MOST_PRUNING_ROUNDS):
                if not await services.db.run(pruner, now):
                    break
        await services.db.run(chores.mark_done, "prune", now)


async def _put_all(services: Services, batch: list[tasks.Task]) -> None:
    await asyncio.gather(*map(services.queue.put, batch))
