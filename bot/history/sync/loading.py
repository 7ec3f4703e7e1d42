"""Gathers one issue's history, reading the logs that it still lacks."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

import structlog
from sqlalchemy import Connection

from bot.context.repo import RepoContext
from bot.errors import TROUBLE, RetryLater, may_pass
from bot.history.model.blocked_jobs import blocked_jobs
from bot.history.model.landing import LONG_AGO
from bot.history.model.renames import Rename
from bot.history.store import builds, logs, runs, watches
from bot.history.store.codec import digest
from bot.history.store.joins import Want
from bot.history.store.runs import Unsearched
from bot.history.store.watches import Interest
from bot.history.sync.backfill import deciding_runs, logs_to_read
from bot.history.sync.commits import head
from bot.history.sync.definitions import with_definitions
from bot.history.sync.depth import deepen, lacking_depth, needs_no_more_passes
from bot.history.sync.listing import last_walk
from bot.history.sync.logs import BATCH_PAUSE, MAX_LOGS, read_now
from bot.history.sync.moved_tests import find_fate
from bot.history.sync.polling import SURVEYED, check_audience, is_caught_up, is_out_of_sight, poll
from bot.history.sync.selection import Selection, select_runs, to_history
from bot.history.sync.sources import Sources
from bot.history.sync.unreadable import doubtful_runs, is_awaited
from bot.model import (
    COMPLETED_STATES,
    FAILING_STATES,
    History,
    LinkedLog,
    LogState,
    Outcome,
    Targets,
    TestId,
)
from bot.queue import tasks

STALE_RECHECK = timedelta(hours=6)  # between wake-ups of an issue whose test is not running

FEW_LOGS = 8  # so few are searched after every build
SEARCH_AGAIN = timedelta(days=1)  # when there are more
MAY_HAVE_GAINED_TESTS = timedelta(days=7)  # a job that had none
STEPS_BACK = 4  # in one look; each may cost a hundred requests

log = structlog.get_logger()


async def load_history(
    repo: RepoContext,
    number: int,
    targets: Targets,
    linked: Sequence[LinkedLog],
    *,
    refresh: bool = False,
    confirm: bool = False,
    closed: bool = False,
) -> History:
    """From now on, builds that matter wake the issue.

    `confirm` first asks the services for whatever no webhook has told of. Do that before a close.
    `refresh` also tries again the logs that could not be had.
    """
    known = await repo.db.read(watches.get, repo.ref.id, number)
    return await _Loader(repo, number, targets, linked, known, closed).load(refresh, confirm)


class _Loader:
    def __init__(
        self,
        repo: RepoContext,
        number: int,
        targets: Targets,
        linked: Sequence[LinkedLog],
        known: Interest | None,
        closed: bool,
    ) -> None:
        self._logs_to_read = partial(logs_to_read, frugal=repo.services.serverless, closed=closed)
        self._repo, self._number, self._targets, self._linked = repo, number, targets, linked
        subject = digest([test.id for test in targets.tests], targets.jobs, targets.seen_in)
        self._is_new = known is None or known.subject != subject
        self._interest = known if known and not self._is_new else Interest(subject)
        self._renames: tuple[Rename, ...] = ()
        self._deleted: frozenset[TestId] = frozenset()
        self._sources = Sources(repo)
        self._tried: set[int] = set()
        self._outstanding: list[int] = []
        self._complete = all(each.state is not LogState.UNREAD for each in linked)
        self._wait = 0.0  # seconds that a service asked for

    async def load(self, refresh: bool, confirm: bool) -> History:
        repo, history = self._repo, History()
        if self._targets.tests or self._targets.jobs:
            await self._catch_up(refresh or confirm or self._interest.out_of_sight, confirm)
            history = await self._with_unseen(await self._gather(refresh))
        complete = self._complete and not self._outstanding
        interest = replace(self._interest, incomplete=not complete)
        await repo.db.run(watches.register, repo.ref.id, self._number, interest)
        if untried := [job_id for job_id in self._outstanding if job_id not in self._tried]:
            await repo.db.run(logs.want, untried, Want.TRACKED)
            await repo.queue.put(tasks.poll_builds(repo.ref), delay=max(self._wait, BATCH_PAUSE))
        return replace(history, complete=complete, retry_after=self._wait)

    async def _catch_up(self, thorough: bool, confirm: bool) -> None:
        repo = self._repo
        await check_audience(repo)
        survey, closing = not await repo.cached(SURVEYED), set[str]()
        if confirm:
            repo.services.skims = False
            closing = await repo.db.read(builds.pipelines_of, repo.ref.id, self._interest.jobs)
        # A new report is often ahead of the webhook of the build that it is about.
        due = thorough or survey or self._is_new or not await is_caught_up(repo)
        if due and (trouble := await poll(repo, thorough=thorough, survey=survey, closing=closing)):
            self._note(trouble)
            self._complete = False

    async def _gather(self, refresh: bool) -> History:
        repo = self._repo
        found = await self._select()
        if refresh:
            await repo.db.run(logs.want_again, found.runs.keys())
            found = await self._select()
        found = await self._fill(found)
        enough = repo.services.skims and needs_no_more_passes(found)
        if not enough and (await last_walk(repo)).skimmed:
            repo.services.skims = False
            await self._catch_up(thorough=True, confirm=False)
            found = await self._fill(await self._select())
        with self._surviving():
            await self._trace(found)
        if self._renames:
            found = await self._fill(await self._select())
        if found.lost or self._interest.searching:
            found = await self._search(found)
        found = await self._deepen(found)
        history = await repo.db.read(to_history, repo.ref.id, found)
        with self._surviving():
            tests = self._targets.tests
            marked = await with_definitions(repo, self._sources, tests, history, self._renames)
            history = replace(history, runs=marked)
        self._interest = replace(
            self._interest,
            gone=tuple(sorted(found.keys[key] for key in history.gone_jobs)),
            blocked=tuple(sorted((found.keys[k], by) for k, by in blocked_jobs(history.runs))),
            failed_at=max(
                (run.position for run in history.runs if run.job.state in FAILING_STATES),
                default=None,
            ),
            kept=deciding_runs(found.runs),
            stale_at=self._stale_at(history),
        )
        renamed = {rename.tracked: rename.path for rename in self._renames}
        return replace(history, renamed=renamed, deleted=self._deleted)

    async def _with_unseen(self, history: History) -> History:
        """Builds that cannot be listed or read hold up the issues of their own pipelines."""
        repo, now = self._repo, self._repo.now()
        doubtful = await repo.db.read(doubtful_runs, repo.ref.id, history, now)
        given_up = [run for run in doubtful if not is_awaited(run, self._interest.failed_at, now)]
        waits = given_up != doubtful or await is_out_of_sight(repo, history.runs)
        self._interest = replace(self._interest, out_of_sight=waits)
        self._complete &= not waits
        return replace(history, runs=(*history.runs, *given_up))

    async def _deepen(self, found: Selection) -> Selection:
        """What the logs say decides whether to go further, so they are read after each step."""
        steps = 0
        while lacking := await lacking_depth(self._repo, found, further=not self._outstanding):
            if self._wait or (steps := steps + 1) > STEPS_BACK:
                self._complete = False
                break
            try:
                for stretch, limit in lacking.items():
                    await deepen(self._repo, stretch, limit)
            except TROUBLE as error:
                self._note(error)
                self._complete = False
                return await self._fill(await self._select())
            found = await self._fill(await self._select())
        return found

    async def _select(self) -> Selection:
        """Read after the watch is stored, so that every later change wakes the issue."""
        repo = self._repo
        while True:
            await repo.db.run(watches.mark_current, repo.ref.id, self._number)
            found = await repo.db.read(
                select_runs, repo.ref.id, self._targets, self._linked, self._renames
            )
            before = self._interest
            unknown = [name for name in self._targets.jobs if not found.whole_jobs[name]]
            self._interest = replace(
                before,
                tests=(*self._targets.tests, *(rename.new for rename in self._renames)),
                jobs=tuple(sorted(found.keys.values())),
                logs=tuple(sorted(found.keys[key] for key in found.test_jobs)),
                any_build=found.lost or bool(unknown),
            )
            if self._interest == before:
                return found
            await repo.db.run(watches.register, repo.ref.id, self._number, self._interest)

    async def _fill(self, found: Selection) -> Selection:
        """Read until nothing is lacking, or this look has had its share of logs."""
        while True:
            self._outstanding = await self._lacking(found)
            untried = [job_id for job_id in self._outstanding if job_id not in self._tried]
            batch = untried[: MAX_LOGS - len(self._tried)]
            if not batch or self._wait:
                return found
            self._tried.update(batch)
            with self._surviving():
                await read_now(self._repo, batch)
            found = await self._select()

    async def _lacking(self, found: Selection) -> list[int]:
        db, repo_id = self._repo.db, self._repo.ref.id
        lacking = self._logs_to_read(found.runs, found.test_jobs)
        if self._targets.tests:
            lacking += await db.read(runs.unread_failures, repo_id)
        if self._interest.searching:
            lacking += await db.read(runs.search_queue, repo_id)
        return list(dict.fromkeys(lacking))

    async def _search(self, found: Selection) -> Selection:
        """Once begun it goes through the whole build, as the test may run in several jobs."""
        repo = self._repo
        if found.lost and await repo.db.run(queue_search, repo.ref.id, self._is_new, repo.now()):
            self._interest = replace(self._interest, searching=True)
            found = await self._fill(found)
        if not self._outstanding:
            self._interest = replace(self._interest, searching=False)
        return found

    async def _trace(self, found: Selection) -> None:
        newest = await head(self._repo)
        if newest is None:
            return
        fates = {
            test: await find_fate(self._sources, test, found.runs.values(), newest)
            for test in self._targets.tests
        }
        self._renames = tuple(rename for fate in fates.values() for rename in fate.renames)
        self._deleted = frozenset(test for test, fate in fates.items() if fate.deleted)

    def _stale_at(self, history: History) -> datetime:
        """The earliest that a build without the tests or jobs could show them as not running."""
        idle = (Outcome.SKIPPED, Outcome.XFAILED)
        ran = {run.job.key: LONG_AGO for run in history.runs}
        for run in history.runs:
            ended = run.job.state in COMPLETED_STATES
            outcomes = [result.outcome for result in run.results]
            if ended and (not run.names_passes or set(outcomes).difference(idle)):
                ran[run.job.key] = max(ran[run.job.key], run.build.created_at)
        patience = timedelta(days=self._repo.rules.close.not_running_days)
        due, last = min(ran.values(), default=LONG_AGO) + patience, history.last_build_at
        return last + STALE_RECHECK if last and last >= due else due

    @contextmanager
    def _surviving(self) -> Iterator[None]:
        """A service's trouble leaves the history incomplete, but the issue gets its comment."""
        try:
            yield
        except TROUBLE as error:
            self._note(error)

    def _note(self, error: Exception) -> None:
        log.info("the history could not be completed", reason=str(error))
        self._complete &= not may_pass(error)
        if isinstance(error, RetryLater):
            self._wait = max(self._wait, error.seconds, 0.1)


def queue_search(connection: Connection, repo_id: int, first: bool, now: datetime) -> bool:
    """Whether there is any log to search. `first`: this test has not been looked for before."""
    jobs = runs.unsearched(connection, repo_id)
    eager = first or sum(len(job.job_ids) for job in jobs if job.has_tests) <= FEW_LOGS
    due = [job_id for job in jobs if _is_due(job, eager, now) for job_id in job.job_ids]
    logs.want(connection, due, Want.SEARCH)
    return bool(due)


def _is_due(job: Unsearched, eager: bool, now: datetime) -> bool:
    if job.last_read_at is None:
        return True
    age = now - job.last_read_at
    return (eager or age >= SEARCH_AGAIN) if job.has_tests else age >= MAY_HAVE_GAINED_TESTS
