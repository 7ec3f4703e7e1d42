"""Reads the jobs of listed builds. One that cannot be read is remembered, and hides no other."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import structlog
from sqlalchemy import Connection

from bot.ci.actions import ActionsProvider
from bot.ci.provider import BuildJobs, Provider
from bot.context.repo import RepoContext
from bot.errors import TROUBLE, ServiceError, may_pass
from bot.history.store import builds, chain
from bot.history.sync.commits import reach_builds, sync_main
from bot.history.sync.listing import Reach
from bot.model import Build, BuildRef, Trigger

MAX_RUNNING, HUNG_AFTER = 20, timedelta(days=2)
MAX_FAILURES = 3  # more than a few in one look is an outage, which is left to the next
ASK_AGAIN_FOR = timedelta(days=14)  # about a build that cannot be read

log = structlog.get_logger()


@dataclass(slots=True)
class Fetched:
    found: dict[BuildRef, BuildJobs] = field(default_factory=dict)
    trouble: Exception | None = None  # why some builds may be missing from it
    cut_off: set[str] = field(default_factory=set)  # providers that were not asked for them all

    def save(
        self, connection: Connection, repo_id: int, now: datetime, queue_logs: bool = True
    ) -> None:
        oldest_first = sorted(self.found.values(), key=lambda each: each.build.created_at)
        found = [(each.build, each.jobs) for each in oldest_first]
        builds.save(connection, repo_id, found, now, queue_logs=queue_logs)


async def fetch_changed(
    repo: RepoContext,
    listed: Iterable[Build],
    reach: Reach,
    known: Collection[BuildJobs] = (),
    place: Collection[Build] = (),
    current: Collection[Build] = (),
) -> Fetched:
    """Also extends main's chain to their commits, and to those of `place`.

    Of a finished build that is known to be `current`, only the jobs are asked for.
    """
    db, repo_id = repo.db, repo.ref.id
    fetched = Fetched({whole.build.ref: whole for whole in known})
    by_ref = {build.ref: build for build in listed}
    changed = await db.read(builds.changed, repo_id, list(by_ref.values()))
    try:
        await sync_main(repo)
        await reach_builds(repo, [*changed, *(whole.build for whole in known), *place])
    except TROUBLE as error:
        fetched.trouble = error
    on_main = await db.read(chain.positions, repo_id, {build.sha for build in changed})
    for build in changed:
        if build.trigger is Trigger.QUEUE and build.sha not in on_main:
            fetched.found.setdefault(build.ref, BuildJobs(build, ()))  # read if it ever lands
    wanted = [*changed, *await db.read(builds.landed, repo_id)]
    if reach.thorough:
        # One of their jobs may have failed, which no list shows.
        running = await db.read(builds.unfinished, repo_id, repo.now() - HUNG_AFTER)
        running = [build for build in running if build.revision != builds.UNREADABLE]
        wanted += running[:MAX_RUNNING]
        wanted += [build for build in running if build.ref.pipeline in reach.closing]
    unreadable = {build.ref: build for build in await db.read(builds.unreadable, repo_id)}
    new = {build.ref: build for build in wanted if build.ref not in unreadable}
    recent = repo.now() - ASK_AGAIN_FOR
    again = [b for b in unreadable.values() if reach.thorough and b.created_at > recent]
    for name in repo.providers:
        try:
            if outage := await _fetch(repo, name, new.values(), by_ref, fetched, current):
                raise outage
            await _fetch(repo, name, again, by_ref, fetched)
        except TROUBLE as error:
            fetched.trouble = error
            fetched.cut_off.add(name)
    return fetched


async def _fetch(
    repo: RepoContext,
    provider: str,
    wanted: Iterable[Build],
    listed: Collection[BuildRef],
    fetched: Fetched,
    current: Collection[Build] = (),
) -> ServiceError | None:
    """Returns the last failure if it stopped early."""
    failures = 0
    for build in wanted:
        if build.ref.provider != provider or build.ref in fetched.found:
            continue
        unreadable = BuildJobs(builds.as_unreadable(build), ())
        try:
            whole = await _read(repo.providers[provider], build, current)
        except ServiceError as error:
            log.warning("a build could not be read", url=build.url, reason=str(error))
            fetched.found[build.ref] = unreadable
            if (failures := failures + may_pass(error)) == MAX_FAILURES:
                return error
            continue
        # A running build that is no longer listed has been deleted.
        if whole or build.ref in listed or build.trigger is Trigger.QUEUE:
            fetched.found[build.ref] = whole or unreadable
    return None


async def _read(provider: Provider, build: Build, current: Collection[Build]) -> BuildJobs | None:
    if isinstance(provider, ActionsProvider) and build.finished and build in current:
        return await provider.with_jobs(build)
    return await provider.get_build(build.ref)
