"""Reads a pipeline's older builds, as far back as a tracked job needs."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.ci.provider import Listing
from bot.context.repo import RepoContext
from bot.db import cache
from bot.db.cache import LASTING
from bot.errors import ServiceError, may_pass
from bot.history.store.runs import MAX_COMMITS
from bot.history.sync.backfill import shows_failure
from bot.history.sync.fetching import fetch_changed
from bot.history.sync.listing import Reach, last_walk
from bot.history.sync.polling import polling_lock
from bot.history.sync.selection import Selection
from bot.model import COMPLETED_STATES, FAILING_STATES, JobKey, JobState, Outcome, Run, Trigger

STEP, MOST = 50, 500  # builds
ENDED_FOR = timedelta(days=1)  # a list that had no more may have been stale or refused


class Stretch(NamedTuple):
    """The builds of one kind in one pipeline."""

    provider: str
    pipeline: str
    trigger: Trigger

    @property
    def key(self) -> str:
        return cache.key("depth", self.provider, self.pipeline, self.trigger.value)


async def lacking_depth(repo: RepoContext, found: Selection, further: bool) -> dict[Stretch, int]:
    """How many of the latest builds to read next. Without `further`, only first steps."""
    jobs = _by_stretch(found)
    if (walked := await last_walk(repo)).whole or walked.skimmed:
        jobs = {key: runs for key, runs in jobs.items() if key[0].provider != "actions"}
    keys = {stretch.key for stretch, _ in jobs}
    done = await repo.db.read(cache.get_many, repo.ref.id, keys, repo.now())
    lacking = {}
    for (stretch, key), runs in jobs.items():
        if (depth := done.get(stretch.key)) is None:
            lacking[stretch] = STEP
        elif further and depth["back_to"] and stretch.trigger is not Trigger.MANUAL:
            back_to = datetime.fromisoformat(depth["back_to"])
            if not _has_beginning(runs, back_to, key in found.test_jobs):
                lacking[stretch] = depth["builds"] + STEP
    return lacking


def needs_no_more_passes(found: Selection) -> bool:
    """Each job that has failed still does, with no skip of it or its test since its last pass."""
    if any(run.job.state is JobState.NOT_RUN for run in found.runs.values()):
        return False
    failing = False
    for (_, key), runs in _by_stretch(found).items():
        ended = [run for run in runs if run.job.state in COMPLETED_STATES]
        ended.sort(key=lambda run: (run.position, run.build.created_at, run.job.attempt))
        green = [run for run in ended if run.job.state is JobState.PASSED]
        of_a_test = key in found.test_jobs
        if not green or (of_a_test and _left_test_out(green[-1])):
            return False
        failed = [shows_failure(r) if of_a_test else r.job.state in FAILING_STATES for r in ended]
        if any(failed) and not failed[-1]:
            return False
        failing |= failed[-1]
    return failing or not found.runs


def _left_test_out(run: Run) -> bool:
    outcomes = {result.outcome for result in run.results}
    return Outcome.PASSED not in outcomes and bool(outcomes or run.names_passes)


async def deepen(repo: RepoContext, stretch: Stretch, limit: int) -> None:
    """What was read before any trouble is kept."""
    async with polling_lock(repo):
        listed = await _list(repo, stretch, limit)
        fetched = await fetch_changed(repo, listed.builds, Reach(), place=listed.builds)
        # Of older builds, the issue asks for the logs that it needs.
        await repo.db.run(fetched.save, repo.ref.id, repo.now(), limit == STEP)
        if fetched.trouble:
            raise fetched.trouble
        back_to = None if listed.whole or limit >= MOST else _reached(listed, limit)
        depth = {"builds": limit, "back_to": back_to and back_to.isoformat()}
        await repo.cache(stretch.key, depth, ENDED_FOR if listed.whole else LASTING)


async def _list(repo: RepoContext, stretch: Stretch, limit: int) -> Listing:
    try:
        if provider := repo.providers.get(stretch.provider):
            return await provider.list_pipeline(stretch.pipeline, stretch.trigger, limit)
    except ServiceError as error:
        if may_pass(error):
            raise
    return Listing([], True)


def _reached(listed: Listing, limit: int) -> datetime | None:
    """Main's and the queue's builds are limited apart, so only this far is sure to have no gap."""
    return listed.builds[limit - 1].created_at if len(listed.builds) >= limit else None


def _by_stretch(found: Selection) -> dict[tuple[Stretch, JobKey], list[Run]]:
    """A job that has run in some kinds of build is not looked for in those that skip it."""
    ran = {run.job.key for run in found.runs.values() if run.job.state is not JobState.NOT_RUN}
    jobs = defaultdict(list)
    for run in found.runs.values():
        if run.job.state is not JobState.NOT_RUN or run.job.key not in ran:
            stretch = Stretch(run.build.ref.provider, run.build.ref.pipeline, run.build.trigger)
            jobs[stretch, run.job.key].append(run)
    return jobs


def _has_beginning(runs: Sequence[Run], back_to: datetime, for_a_test: bool) -> bool:
    """Whether what was read without a gap shows the job at work before its last failure."""
    if len({run.position for run in runs}) >= MAX_COMMITS:
        return True  # no more would be loaded
    failed = [
        run.position
        for run in runs
        if (shows_failure(run) if for_a_test else run.job.state in FAILING_STATES)
    ]
    read = [run for run in runs if run.build.created_at >= back_to]
    if not failed:
        return any(run.job.state in COMPLETED_STATES for run in read)
    red = {run.build.ref for run in runs if run.job.state is not JobState.PASSED}
    return any(
        run.build.ref not in red or {r.outcome for r in run.results} == {Outcome.PASSED}
        for run in read
        if run.position < max(failed)
    )
