"""Which builds of main a look goes over, so that none is missed."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from bot.ci.actions import ActionsProvider
from bot.ci.actions.runs import RunLists
from bot.ci.provider import Provider
from bot.context.repo import RepoContext
from bot.db import cache
from bot.model import Build, Trigger

LATEST_BUILDS = 50  # of Actions and of each Buildkite pipeline, looked over whenever a build ends
MOST_BUILDS = 1000  # GitHub lists no more
OVERLAP = timedelta(minutes=10)  # between polls, for clocks that differ
LISTED_LATE = timedelta(minutes=2)  # a run may appear behind one that was created after it
# A nightly build is soon pushed out of the latest by the busier ones.
RARE_BUILDS, RARE_WITHIN = 2, timedelta(days=14)

POLLED_AT, WALKED = cache.key("polled"), cache.key("walked")


@dataclass(frozen=True, slots=True)
class Reach:
    """What a look covers besides the new and the latest builds."""

    thorough: bool = False  # older builds that have changed, and running ones
    survey: bool = False  # a few of each pipeline and kind, however rare
    closing: Collection[str] = ()  # the pipelines that a close would rest on


@dataclass(frozen=True, slots=True)
class Walked:
    """Every Actions run that was created up to `newest` has been seen, but for those in `gap`."""

    newest: datetime | None = None
    gap: tuple[datetime, datetime] | None = None
    whole: bool = False  # the last look saw all of main's that GitHub has
    skimmed: bool = False  # it left green runs out, so the next is a first look again


WALKED_JSON = TypeAdapter(Walked)


@dataclass(slots=True)
class Listed:
    builds: list[Build] = field(default_factory=list)
    walked: Walked | None = None  # to be stored with them
    current: Collection[Build] = ()  # of them, from a list that is never stale


async def last_walk(repo: RepoContext) -> Walked:
    return WALKED_JSON.validate_python(await repo.cached(WALKED) or {})


async def list_builds(repo: RepoContext, provider: Provider, reach: Reach) -> Listed:
    polled = await repo.cached(POLLED_AT)
    since = datetime.fromisoformat(polled) - OVERLAP if polled and reach.thorough else None
    if isinstance(provider, ActionsProvider):
        listed, whole = await _list_runs(repo, provider.lists, reach, since)
    else:
        latest = await provider.list_builds(since=None, limit=LATEST_BUILDS)
        listed, whole = Listed(list(latest.builds)), latest.whole
        if since and not whole:
            listed.builds += (await provider.list_builds(since=since, limit=MOST_BUILDS)).builds
    if reach.survey and not whole:
        listed.builds += await _rare(repo, provider)
    return listed


async def _list_runs(
    repo: RepoContext, lists: RunLists, reach: Reach, polled: datetime | None
) -> tuple[Listed, bool]:
    """The unfiltered list is never stale, so it is read back to where the last look began."""
    before = await last_walk(repo)
    start = before.newest and before.newest - LISTED_LATE
    walk = await lists.walk(start, LATEST_BUILDS)
    if walk.whole:
        return Listed(list(walk.builds), Walked(walk.newest, whole=True), walk.builds), True
    builds: list[Build] = []
    if start is None:  # a first look takes what the filtered lists have, and goes back to that
        builds += (await lists.filtered(None, LATEST_BUILDS)).latest(LATEST_BUILDS).builds
        start = builds[0].created_at if builds else repo.now() - RARE_WITHIN
        start = min(start, polled or start)
        walk = await lists.walk(start, LATEST_BUILDS)
    gap = before.gap
    if walk.gave_up_at:
        gap = gap[0] if gap else start, walk.gave_up_at
    if gap and await lists.is_indexed(gap[1]):
        builds += (await lists.filtered(gap[0], MOST_BUILDS)).builds
        gap = None
    if polled:  # a re-run keeps its old place in every list
        builds += (await lists.filtered(polled, MOST_BUILDS, ("push", "schedule"))).builds
    for pipeline in sorted(reach.closing):
        builds += (await lists.unfiltered(pipeline))[:LATEST_BUILDS]
    return Listed([*builds, *walk.builds], Walked(walk.newest, gap), walk.builds), False


async def _rare(repo: RepoContext, provider: Provider) -> list[Build]:
    taken, rare = Counter[tuple[str, Trigger]](), []
    listed = await provider.list_builds(since=repo.now() - RARE_WITHIN, limit=MOST_BUILDS)
    for build in listed.builds:
        taken[kind := (build.ref.pipeline, build.trigger)] += 1
        if taken[kind] <= RARE_BUILDS:
            rare.append(build)
    return rare
