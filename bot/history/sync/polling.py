"""Finds the builds of main that are new or have changed, and knows when some were missed."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

import structlog
from sqlalchemy import Connection

from bot.ci.provider import BuildJobs, Provider
from bot.context.repo import RepoContext
from bot.context.repositories import conceal
from bot.db import cache
from bot.db.cache import LASTING
from bot.errors import TROUBLE, may_pass
from bot.history.store import watches
from bot.history.sync.fetching import Fetched, fetch_changed
from bot.history.sync.listing import POLLED_AT, WALKED, WALKED_JSON, Reach, Walked, list_builds
from bot.history.sync.pipelines import discover_pipelines, polled_pipelines
from bot.history.sync.privacy import check_visibility
from bot.history.sync.skimming import hides_nothing, skim
from bot.model import Build, BuildRef, Run

RETIRED_AFTER = timedelta(days=3)  # a pipeline that is out of sight while others go on

CAUGHT_UP, SURVEYED, AUDIENCE = (cache.key(kind) for kind in ("caught-up", "surveyed", "audience"))

log = structlog.get_logger()
_locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()


@dataclass(slots=True)
class _Look:
    reach: Reach
    trouble: Exception | None
    listed: list[Build] = field(default_factory=list)
    current: set[Build] = field(default_factory=set)
    answered: set[str] = field(default_factory=set)  # providers, and the pipelines that they listed
    walked: Walked | None = None


def polling_lock(repo: RepoContext) -> asyncio.Lock:
    return _locks.setdefault((id(repo.db), repo.ref.id), asyncio.Lock())


async def is_caught_up(repo: RepoContext) -> bool:
    """Whether the last look saw everything, in every pipeline that is known now."""
    last = await repo.cached(CAUGHT_UP)
    return bool(last) and set(last["pipelines"]).issuperset(polled_pipelines(repo))


async def is_out_of_sight(repo: RepoContext, runs: Sequence[Run]) -> bool:
    """Whether a service now fails to list all the builds that some of these runs came from."""
    last = await repo.cached(CAUGHT_UP)
    if not (last and runs):
        return False
    recent = max(run.build.created_at for run in runs) - RETIRED_AFTER
    refs = {run.build.ref for run in runs if run.build.created_at > recent}
    return any(_source(ref) not in last["answered"] for ref in refs)


async def poll(
    repo: RepoContext,
    known: Sequence[BuildJobs] = (),
    *,
    thorough: bool = False,
    survey: bool = False,
    closing: Collection[str] = (),
) -> Exception | None:
    """Store the builds that are new or changed. Returns what kept it from seeing them all.

    They are stored together, and with any whose webhook is late: two passes must not be seen
    without the failure between them. `Reach` explains the options.
    """
    async with polling_lock(repo):
        started_at = repo.now()
        trouble = await discover_pipelines(repo)
        await check_audience(repo)
        await check_visibility(repo)
        # What a failed look missed may be what only a thorough one finds.
        thorough = thorough or not await is_caught_up(repo)
        look = _Look(Reach(thorough, survey, closing), trouble)
        for provider in repo.providers.values():
            await _ask(repo, provider, look)
        fetched = await _fetch(repo, look, known)
        look.trouble = fetched.trouble or look.trouble
        await repo.db.run(_save, repo.ref.id, look, fetched, polled_pipelines(repo), repo.now())
        if thorough and not look.trouble:
            await repo.cache(POLLED_AT, started_at.isoformat())
        return look.trouble


async def check_audience(repo: RepoContext) -> None:
    """What may be quoted changes when the repository goes public, or the operator's rules do."""
    audience = [repo.repository.private, *repo.rules.operator.disclosed_pipelines]
    before = await repo.cached(AUDIENCE)
    if before != audience:
        await repo.db.run(_change_audience, repo.ref.id, audience, before is not None, repo.now())


async def _ask(repo: RepoContext, provider: Provider, look: _Look) -> None:
    try:
        listed = await list_builds(repo, provider, look.reach)
    except TROUBLE as error:
        log.info("builds could not be listed", service=provider.name, reason=str(error))
        if may_pass(error):
            look.trouble = error
        return
    look.listed += listed.builds
    look.current.update(listed.current)
    look.walked = listed.walked or look.walked
    if not (listed.walked and listed.walked.gap):
        look.answered |= {provider.name, *(_source(build.ref) for build in listed.builds)}


async def _fetch(repo: RepoContext, look: _Look, known: Collection[BuildJobs]) -> Fetched:
    may_skim = repo.services.skims and look.walked and not look.walked.gap
    if may_skim and (skimmed := skim(look.listed)).left_out:
        kept = [build for build in look.listed if build not in skimmed.left_out]
        first = await fetch_changed(repo, kept, look.reach, known, current=look.current)
        is_enough = await repo.db.read(hides_nothing, repo.ref.id, skimmed, first.found)
        if is_enough or first.trouble:
            look.walked = Walked(skimmed=True)
            return first
        repo.services.skims, known = False, first.found.values()
    return await fetch_changed(repo, look.listed, look.reach, known, current=look.current)


def _source(ref: BuildRef) -> str:
    """What has a list of builds of its own. Access to one Buildkite pipeline can be lost alone."""
    return ref.provider if ref.provider == "actions" else ref.pipeline


def _save(
    connection: Connection,
    repo_id: int,
    look: _Look,
    fetched: Fetched,
    pipelines: list[str],
    now: datetime,
) -> None:
    fetched.save(connection, repo_id, now)
    if look.walked and "actions" not in fetched.cut_off:
        walked = WALKED_JSON.dump_python(look.walked, mode="json")
        cache.put(connection, repo_id, WALKED, walked, now + LASTING)
    seen = {} if look.trouble else {"pipelines": pipelines, "answered": sorted(look.answered)}
    if seen and seen != cache.get(connection, repo_id, CAUGHT_UP, now):
        watches.mark_incomplete_due(connection, repo_id, now)
    cache.put(connection, repo_id, CAUGHT_UP, seen, now + LASTING)
    if seen and look.reach.survey:
        cache.put(connection, repo_id, SURVEYED, True, now + LASTING)


def _change_audience(
    connection: Connection, repo_id: int, audience: Sequence[object], was_known: bool, now: datetime
) -> None:
    if was_known:
        conceal(connection, repo_id, "buildkite")
        cache.drop(connection, repo_id, "link")
        cache.drop(connection, repo_id, "caught-up")
    cache.put(connection, repo_id, AUDIENCE, audience, now + 100 * LASTING)
