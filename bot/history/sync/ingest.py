"""Brings builds of main into the history."""

from datetime import datetime, timedelta

from bot.ci.provider import BuildJobs
from bot.context.repo import RepoContext
from bot.db import cache
from bot.history.store import builds, chain, summaries, watches
from bot.history.sync.commits import sync_main
from bot.history.sync.logs import read_waiting
from bot.history.sync.pipelines import learn_pipeline
from bot.history.sync.polling import is_caught_up, poll
from bot.history.sync.privacy import check_visibility
from bot.model import Build, BuildRef, Job, JobState, Trigger
from bot.queue import tasks
from bot.queue.tasks import wake
from bot.shares import InstallationLocks

# Buildkite reports each job as it ends, and reading a large build for each would use up the quota.
BUSY_JOBS, BUSY_REST = 10, timedelta(minutes=4)
IGNORED_FOR = timedelta(days=1)  # a build of another branch, which stays one
_summarizing = InstallationLocks()


async def ingest_build(repo: RepoContext, ref: BuildRef) -> None:
    """Store a build's present state, and read the logs that matter."""
    provider = repo.providers.get(ref.provider)
    if provider is None or await _can_wait(repo, ref) or await _is_still_queued(repo, ref):
        return
    await check_visibility(repo, [ref.pipeline.lower()])
    whole = await provider.get_build(ref)
    if whole and whole.build.trigger is Trigger.ELSEWHERE:
        await repo.cache(_elsewhere_key(repo, ref), True, IGNORED_FOR)
    elif whole:
        await learn_pipeline(repo, whole.build.ref)
        await _store(repo, whole)
        await read_waiting(repo)
        await _rest_if_busy(repo, whole)


async def poll_builds(repo: RepoContext) -> None:
    """Catch up with main's commits and builds, and read the logs that are waiting."""
    trouble = await poll(repo, thorough=True)
    await read_waiting(repo)
    if trouble:
        raise trouble


async def _can_wait(repo: RepoContext, ref: BuildRef) -> bool:
    if await repo.cached(_elsewhere_key(repo, ref)):
        return True
    if until := await repo.cached(cache.key("resting", ref)):
        delay = datetime.fromisoformat(until) - repo.now()
        await repo.queue.put(tasks.ingest_build(repo.ref, ref), delay=delay.total_seconds())
    return bool(until)


async def _is_still_queued(repo: RepoContext, ref: BuildRef) -> bool:
    """The merge queue's build is read when its commit lands, and not for each job before that."""
    sha = await repo.db.read(builds.queued_commit, repo.ref.id, ref)
    if sha is None:
        return False
    await sync_main(repo)
    return not await repo.db.read(chain.positions, repo.ref.id, [sha])


async def _rest_if_busy(repo: RepoContext, whole: BuildJobs) -> None:
    if sum(job.state is JobState.RUNNING for job in whole.jobs) >= BUSY_JOBS:
        until = repo.now() + BUSY_REST
        await repo.cache(cache.key("resting", whole.build.ref), until.isoformat(), BUSY_REST)


def _elsewhere_key(repo: RepoContext, ref: BuildRef) -> str:
    return cache.key("elsewhere", ref, repo.repository.default_branch)


async def _store(repo: RepoContext, whole: BuildJobs) -> None:
    stored = await repo.db.read(builds.get, repo.ref.id, whole.build.ref)
    # A large build reports each of its jobs as it ends, and a repeated webhook brings no news.
    routine = stored and (not whole.build.finished or _is_same(whole, *stored))
    if routine and await is_caught_up(repo):
        await repo.db.run(builds.save, repo.ref.id, [(whole.build, whole.jobs)], repo.now())
    else:
        await poll(repo, [whole])


def _is_same(whole: BuildJobs, build: Build, jobs: dict[int, Job]) -> bool:
    return whole.build == build and set(whole.jobs) == set(jobs.values())


async def wake_issues(repo: RepoContext) -> None:
    """Have every issue reconciled that a stored change has affected."""
    due = await repo.db.read(watches.due, repo.ref.id)
    if due:
        await wake(repo.queue, repo.ref, due)
        await repo.db.run(watches.mark_woken, repo.ref.id, due.items())


async def summarize_jobs(repo: RepoContext) -> bool:
    """Whether any was out of date."""
    async with _summarizing.current():  # many tasks end at once, and would all do the same
        outdated = await repo.db.read(summaries.outdated, repo.ref.id)
        for key_id, changes in outdated.items():
            summary = await repo.db.read(summaries.make, repo.ref.id, key_id)
            await repo.db.run(summaries.save, key_id, summary, changes)
    return bool(outdated)
