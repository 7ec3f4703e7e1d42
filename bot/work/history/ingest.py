"""Brings builds of main into the history."""

import asyncio
from collections.abc import Sequence
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import structlog
from sqlalchemy import Connection

from bot.ci.provider import BuildJobs, Provider
from bot.model import Build, BuildRef, Job, JobKey, Trigger
from bot.store.history import builds, facts, watches
from bot.work.history.commits import reach, sync_main
from bot.work.history.pipelines import discover_pipelines, learn_pipeline, polled_pipelines
from bot.work.history.reading import read_waiting
from bot.work.history.shared import LASTING, TROUBLE, may_pass, recall, remember, wake_issues
from bot.work.scope import Scope

LATEST_BUILDS = 50  # of each service, looked over whenever a build ends
MISSED_BUILDS = 300  # fetched after downtime
OVERLAP = timedelta(minutes=10)  # between polls, for clocks that differ
MAX_RUNNING, HUNG_AFTER = 20, timedelta(days=2)

CAUGHT_UP, POLLED_AT, AUDIENCE = (facts.key(kind) for kind in ("caught-up", "polled", "audience"))

log = structlog.get_logger()
_turns: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


async def ingest_build(scope: Scope, ref: BuildRef) -> None:
    """Store a build's present state, read the logs that matter and wake the issues it affects."""
    provider = scope.providers.get(ref.provider)
    whole = await provider.get_build(ref) if provider else None
    try:
        if whole and whole.build.trigger is not Trigger.ELSEWHERE:
            await learn_pipeline(scope, whole.build.ref)
            await _store(scope, whole)
            await read_waiting(scope)
    finally:
        await wake_issues(scope)


async def poll_builds(scope: Scope) -> None:
    """Catch up with main's commits and builds, and read the logs that are waiting."""
    try:
        trouble = await catch_up(scope, thorough=True)
        await read_waiting(scope)
    finally:
        await wake_issues(scope)
    if trouble:
        raise trouble


async def mark_bisecting(scope: Scope, build: BuildRef, job: JobKey) -> bool:
    """Call before starting a job to find a culprit: its runs from now on are flagged as such."""
    provider = scope.providers.get(build.provider)
    if provider and (whole := await provider.get_build(build)):
        await scope.db.run(builds.save, scope.ref.id, [(whole.build, whole.jobs)], scope.now())
    return await scope.db.run(builds.mark_bisecting, scope.ref.id, build, job)


async def is_caught_up(scope: Scope) -> bool:
    """Whether the last look saw everything, in every pipeline that is known now."""
    seen = await recall(scope, CAUGHT_UP)
    return isinstance(seen, list) and set(seen).issuperset(polled_pipelines(scope))


async def catch_up(
    scope: Scope, known: Sequence[BuildJobs] = (), *, thorough: bool = False
) -> Exception | None:
    """Store the builds that are new or changed. Returns what kept it from seeing them all.

    They are stored together, and with any whose webhook is late: two passes must not be seen
    without the failure between them.
    """
    async with _turns.setdefault((id(scope.db), scope.ref.id), asyncio.Lock()):
        started_at = scope.now()
        found = {whole.build.ref: whole for whole in known}
        trouble = await discover_pipelines(scope)
        await check_audience(scope)
        for provider in scope.providers.values():
            try:
                await _fetch_changed(scope, provider, found, thorough=thorough)
            except TROUBLE as error:
                log.info("builds could not be listed", service=provider.name, reason=str(error))
                trouble = error if may_pass(error) else trouble
        try:
            await sync_main(scope)
            await reach(scope, {whole.build.sha for whole in found.values()})
        except TROUBLE as error:
            trouble = error
        seen = None if trouble else polled_pipelines(scope)
        await scope.db.run(_save, scope.ref.id, list(found.values()), seen, scope.now())
        if thorough and not trouble:
            await remember(scope, POLLED_AT, started_at.isoformat())
        return trouble


async def check_audience(scope: Scope) -> None:
    """What may be quoted changes when the repository goes public, or the operator's rules do."""
    audience = [scope.repository.private, *scope.rules.operator.disclosed_pipelines]
    before = await recall(scope, AUDIENCE)
    if before != audience:
        await scope.db.run(
            _change_audience, scope.ref.id, audience, before is not None, scope.now()
        )


async def _store(scope: Scope, whole: BuildJobs) -> None:
    stored = await scope.db.read(builds.get, scope.ref.id, whole.build.ref)
    # A large build reports each of its jobs as it ends, and a repeated webhook brings no news.
    routine = stored and (not whole.build.finished or _is_same(whole, *stored))
    if routine and await is_caught_up(scope):
        await scope.db.run(builds.save, scope.ref.id, [(whole.build, whole.jobs)], scope.now())
    else:
        await catch_up(scope, [whole])


def _is_same(whole: BuildJobs, build: Build, jobs: dict[int, Job]) -> bool:
    return whole.build == build and set(whole.jobs) == set(jobs.values())


async def _fetch_changed(
    scope: Scope, provider: Provider, found: dict[BuildRef, BuildJobs], *, thorough: bool
) -> None:
    listed = list(await provider.list_builds(since=None, limit=LATEST_BUILDS))
    if thorough and len(listed) >= LATEST_BUILDS and (polled := await recall(scope, POLLED_AT)):
        since = datetime.fromisoformat(polled) - OVERLAP
        listed += await provider.list_builds(since=since, limit=MISSED_BUILDS)
    allowed = {build.ref.pipeline: build.disclosable for build in listed}
    await scope.db.run(builds.set_disclosable, scope.ref.id, allowed)
    stale = await scope.db.read(builds.changed, scope.ref.id, listed)
    if thorough:
        running = await scope.db.read(builds.unfinished, scope.ref.id, scope.now() - HUNG_AFTER)
        stale += [build for build in running if build.ref.provider == provider.name][:MAX_RUNNING]
    for build in stale:
        if build.ref not in found and (whole := await provider.get_build(build.ref)):
            found[build.ref] = whole


def _save(
    connection: Connection,
    repo_id: int,
    found: Sequence[BuildJobs],
    seen: list[str] | None,
    now: datetime,
) -> None:
    """`seen` are the Buildkite pipelines that were looked at, or None if anything was missed."""
    oldest_first = sorted(found, key=lambda each: each.build.created_at)
    builds.save(connection, repo_id, [(each.build, each.jobs) for each in oldest_first], now)
    if seen is not None and seen != facts.get(connection, repo_id, CAUGHT_UP, now):
        watches.mark_all_due(connection, repo_id, only_waiting=True)
    facts.put(connection, repo_id, CAUGHT_UP, False if seen is None else seen, now + LASTING)


def _change_audience(
    connection: Connection, repo_id: int, audience: Sequence[object], was_known: bool, now: datetime
) -> None:
    if was_known:
        builds.conceal(connection, repo_id, "buildkite")
        facts.drop(connection, repo_id, "link")
        facts.drop(connection, repo_id, "caught-up")
    facts.put(connection, repo_id, AUDIENCE, audience, now + 100 * LASTING)
