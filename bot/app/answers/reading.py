"""Reads as much of main into an empty database as one answer needs."""

from collections.abc import AsyncIterator, Collection, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import pairwise

from sqlalchemy import Connection

from bot.app.preview import patiently
from bot.ci.buildkite import BuildkiteProvider
from bot.context.repo import RepoContext
from bot.errors import TROUBLE
from bot.history.model.legs import matrix_of
from bot.history.model.series import by_job
from bot.history.store import builds, runs
from bot.history.sync.depth import Stretch, deepen
from bot.history.sync.logs import read_logs
from bot.history.sync.pipelines import discover_pipelines, learn_pipeline, polled_pipelines
from bot.history.sync.polling import is_caught_up, poll
from bot.markdown.words import plural
from bot.model import FAILING_STATES, Build, BuildRef, JobState, LogState, Run, Trigger

FEW_BUILDS, MORE_BUILDS = 15, (50, 150)  # of a pipeline; each costs a request or two
MAX_LOGS = 60
NO_TOKEN = "This repository seems to use Buildkite, which was not read: set BUILDKITE_API_TOKEN."


@asynccontextmanager
async def noting(gaps: list[str], what: str) -> AsyncIterator[None]:
    """Trouble with the background leaves an answer that says what it lacks."""
    try:
        yield
    except TROUBLE as error:
        gaps.append(f"{what} could not all be read: {error}.")


async def find_pipelines(repo: RepoContext) -> list[str]:
    """No webhook names them here, so the organization is taken to be named like the owner."""
    await discover_pipelines(repo)
    provider = repo.providers.get("buildkite")
    if not isinstance(provider, BuildkiteProvider):
        return [NO_TOKEN] if await _may_use_buildkite(repo) else []
    if polled_pipelines(repo):
        return []
    with suppress(*TROUBLE):
        for name in await provider.discover(repo.repository.full_name.partition("/")[0]):
            await learn_pipeline(repo, BuildRef(provider.name, name, 0))
    if polled_pipelines(repo):
        return []
    return ["No Buildkite pipeline was found. Name any under buildkite.pipelines in the rules."]


async def _may_use_buildkite(repo: RepoContext) -> bool:
    with suppress(*TROUBLE):
        return bool(repo.rules.buildkite.pipelines or await repo.api.directory(".buildkite"))
    return False


def unseen_builds(repo: RepoContext, where: str) -> str:
    """For when there are none, which must not read as a pass."""
    hint = "" if "buildkite" in repo.providers else ", or that BUILDKITE_API_TOKEN is set"
    return f"If CI runs {where}, check that GITHUB_TOKEN may read Actions{hint}."


async def read_latest(repo: RepoContext, gaps: list[str]) -> None:
    """The builds that the installed bot starts with."""

    async def look() -> None:
        if trouble := await poll(repo, survey=True):
            raise trouble

    async with noting(gaps, "Main's builds"):
        if not await is_caught_up(repo):
            await patiently(look)


async def read_pipeline(repo: RepoContext, build: Build, gaps: list[str]) -> None:
    """For a build of main, no other pipeline has anything to say."""
    trigger = Trigger.SCHEDULE if build.trigger is Trigger.SCHEDULE else Trigger.PUSH
    stretch = Stretch(build.ref.provider, build.ref.pipeline, trigger)
    async with noting(gaps, "Main's builds"):
        await patiently(partial(deepen, repo, stretch, FEW_BUILDS))


async def read_jobs(
    repo: RepoContext, names: Collection[str], gaps: list[str], linked: Build | None = None
) -> None:
    """Back to a pass before their last failure, or before `linked`; then their failed logs."""
    async with noting(gaps, "Main's builds"):
        for limit in MORE_BUILDS:
            for stretch in await _too_short(repo, names, linked, limit):
                await patiently(partial(deepen, repo, stretch, limit))
        if await _too_short(repo, names, linked, limit + 1):
            gaps.append(f"Only a pipeline's latest {limit} builds on main were read.")
    wanted = _unread(await repo.db.read(_runs_of, repo.ref.id, names), linked)
    async with noting(gaps, "Main's logs"):
        await patiently(partial(read_logs, repo, wanted[:MAX_LOGS]))
    if left := _unread(await repo.db.read(_runs_of, repo.ref.id, names), linked):
        count = plural(len(left), "failed job")
        gaps.append(f"The logs of {count} on main were not read, so a failure may be older.")


async def read_passes(
    repo: RepoContext, names: Collection[str], linked: Build, gaps: list[str]
) -> None:
    """A job also turns green when its test is skipped, so its next and newest passes are read."""
    stored, wanted = await repo.db.read(_runs_of, repo.ref.id, names), set()
    for key, its in by_job(stored.values()).items():
        at = next((run.position for run in its if run.build.ref == linked.ref), None)
        if key.name in names and at is not None and linked.disclosable:
            green = [run for run in its if run.job.state is JobState.PASSED and run.position >= at]
            later = [run.position for run in green if run.build.ref != linked.ref]
            ends = (min(later), max(later)) if later else ()
            wanted |= {run.job.url for run in green if run.position in ends}
    rows = [row for row, run in stored.items() if run.job.url in wanted]
    async with noting(gaps, "Main's logs"):
        await patiently(partial(read_logs, repo, rows[:MAX_LOGS]))


async def _too_short(
    repo: RepoContext, names: Collection[str], linked: Build | None, limit: int
) -> list[Stretch]:
    stored, found = await repo.db.read(_runs_of, repo.ref.id, names), []
    for its in by_job(stored.values()).values():
        red = [run for run in its if run.job.state in FAILING_STATES]
        asked = [run for run in red if run.build.ref == linked.ref] if linked else red
        if not asked:
            continue
        last = max(asked, key=lambda run: run.position)
        build = last.build
        trigger = build.trigger if build.automatic else Trigger.PUSH
        stretch = Stretch(build.ref.provider, build.ref.pipeline, trigger)
        depth = await repo.cached(stretch.key)
        is_read = depth and (depth["back_to"] is None or depth["builds"] >= limit)
        if not (is_read or stretch in found or _passed_before(its, last)):
            found.append(stretch)
    return found


def _passed_before(its: Iterable[Run], failure: Run) -> bool:
    return any(run.job.state is JobState.PASSED and run.position < failure.position for run in its)


def _runs_of(connection: Connection, repo_id: int, names: Collection[str]) -> dict[int, Run]:
    """Of all their legs, as a flake in one bears on another."""
    matrices, keys = set(map(matrix_of, names)), builds.main_keys(connection, repo_id)
    own = (key_id for key, key_id in keys.items() if matrix_of(key.name) in matrices)
    return runs.load(connection, repo_id, [runs.latest_of(connection, each) for each in own], {})


def _unread(stored: Mapping[int, Run], linked: Build | None) -> list[int]:
    """The ends of each red spell first: they tell what it is, and since when."""
    ends = {url for its in by_job(stored.values()).values() for url in _ends(its)}
    order = {
        job_id: (run.build.ref != (linked and linked.ref), run.job.url not in ends, -run.position)
        for job_id, run in stored.items()
        if run.job.state in FAILING_STATES and run.log is LogState.UNREAD and run.build.disclosable
    }
    return sorted(order, key=order.__getitem__)


def _ends(its: Sequence[Run]) -> set[str]:
    ordered = sorted(its, key=lambda run: (run.job.shard, run.position))
    turns = (pair for pair in pairwise(ordered) if pair[0].job.state is not pair[1].job.state)
    return {run.job.url for pair in ((ordered[0], ordered[-1]), *turns) for run in pair}
