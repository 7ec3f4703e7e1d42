"""The queue of logs to read, and what is kept of each."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, tuple_, update

from bot.db.schema import batches
from bot.db.tables import builds, causes, job_keys, jobs, reports
from bot.db.tables import outcomes as outcome_rows
from bot.history.model.fingerprint import READERS_VERSION
from bot.history.model.signature import SIGNATURE_VERSION, signature
from bot.history.store import codec, outcomes, watches
from bot.history.store.builds import BUILD_COLUMNS, JOB_COLUMNS, JOB_KEY, build_of, job_of
from bot.history.store.joins import Want, lock_history, outdate_summaries
from bot.history.store.outcomes import TestIndex
from bot.model import (
    FAILING_STATES,
    QUIET_OUTCOMES,
    Build,
    Cause,
    Job,
    JobState,
    Layout,
    LogState,
    Report,
    Run,
    TestId,
    Trigger,
)

# GitHub answers 404 for a log that is not ready yet, as it does for one that has expired.
MAY_YET_APPEAR, ASK_AGAIN_AFTER = timedelta(minutes=20), timedelta(minutes=2)
GIVE_UP_AFTER = timedelta(days=1)  # of failing downloads; until then no close is safe
MAX_CAUSES = 200  # loaded in full for one issue

# What an earlier release read is read again when an issue links to it, or a verdict rests on it.
_NOT_CURRENT = jobs.c.layout.is_(None) | (jobs.c.readers < READERS_VERSION)
_UNREAD = (jobs.c.log == LogState.UNREAD.value) | (
    (jobs.c.log == LogState.READ.value) & _NOT_CURRENT
)
_LOST_LAYOUT = Layout(limit="what an earlier release kept of this expired log")


@dataclass(frozen=True, slots=True)
class StoredJob:
    id: int
    key_id: int
    build: Build
    job: Job
    log: LogState
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class ParsedLog:
    state: LogState
    report: Report | None = None
    problem: str | None = None
    checkouts: frozenset[str] = frozenset()  # as in `JobLog`; never stored


@dataclass(frozen=True, slots=True)
class StoredCause:
    signature: str
    infrastructure: bool
    wrapper: bool
    tests: tuple[TestId, ...]


def get(connection: Connection, job_ids: Collection[int]) -> dict[int, StoredJob]:
    query = select(*JOB_COLUMNS, *BUILD_COLUMNS).select_from(
        jobs.join(job_keys, JOB_KEY).join(builds, builds.c.id == jobs.c.build_id)
    )
    return {
        row.id: StoredJob(
            row.id, row.key_id, build_of(row), job_of(row), LogState(row.log), row.problem
        )
        for batch in batches(job_ids)
        for row in connection.execute(query.where(jobs.c.id.in_(batch)))
    }


def last_green(connection: Connection, failed: StoredJob) -> StoredJob | None:
    """The job's last pass on main before this run, whose log may still be there."""
    query = (
        select(jobs.c.id)
        .join(builds, builds.c.id == jobs.c.build_id)
        .where(
            jobs.c.key_id == failed.key_id,
            jobs.c.shard == failed.job.shard,
            jobs.c.state == JobState.PASSED.value,
            jobs.c.log.in_([LogState.READ.value, LogState.UNREAD.value]),
            builds.c.trigger != Trigger.ELSEWHERE.value,
            builds.c.created_at <= failed.build.created_at,
        )
        .order_by(builds.c.created_at.desc(), jobs.c.id.desc())
    )
    found = connection.scalar(query.limit(1))
    return None if found is None else get(connection, [found])[found]


def want(connection: Connection, job_ids: Collection[int], why: Want) -> None:
    less = func.coalesce(jobs.c.want, 0) < why.value
    for batch in batches(job_ids):
        these = update(jobs).where(jobs.c.id.in_(batch), _UNREAD, less)
        connection.execute(these.values(want=why.value))


def want_again(connection: Connection, job_ids: Collection[int]) -> None:
    """Forget that these logs could not be had."""
    lost = jobs.c.log.in_([LogState.EXPIRED.value, LogState.UNREADABLE.value])
    fresh = {"log": LogState.UNREAD.value, "claimed_until": None, "failing_since": None}
    for batch in batches(job_ids):
        connection.execute(update(jobs).where(jobs.c.id.in_(batch), lost).values(fresh))


def waiting(connection: Connection, repo_id: int, now: datetime, limit: int) -> list[int]:
    """The next logs to read. Those that failed to download go last, so they starve no others."""
    query = (
        select(jobs.c.id)
        .join(builds, builds.c.id == jobs.c.build_id)
        .where(jobs.c.repo_id == repo_id, jobs.c.want.is_not(None), _is_free(now))
        .order_by(
            jobs.c.failing_since.is_not(None),
            jobs.c.want.desc(),
            builds.c.created_at.desc(),
            jobs.c.id,
        )
    )
    return list(connection.scalars(query.limit(limit)))


def unread(connection: Connection, job_ids: Collection[int]) -> set[int]:
    query = select(jobs.c.id).where(_UNREAD)
    return {
        job_id
        for batch in batches(job_ids)
        for job_id in connection.scalars(query.where(jobs.c.id.in_(batch)))
    }


def being_read(connection: Connection, job_ids: Collection[int], now: datetime) -> bool:
    query = select(jobs.c.id).where(jobs.c.id.in_(list(job_ids)), _UNREAD, ~_is_free(now))
    return connection.scalar(query.limit(1)) is not None


def claim(connection: Connection, job_id: int, now: datetime, until: datetime) -> StoredJob | None:
    """The job, if its log is still to be read and nobody else is reading it."""
    needed = _UNREAD | jobs.c.want.is_not(None)
    change = update(jobs).where(jobs.c.id == job_id, needed, _is_free(now))
    if not connection.execute(change.values(claimed_until=until)).rowcount:
        return None
    return get(connection, [job_id])[job_id]


def hold(connection: Connection, job_id: int, until: datetime | None) -> None:
    """Extend a claim, or with None give it up."""
    claimed = (jobs.c.id == job_id) & jobs.c.claimed_until.is_not(None)
    connection.execute(update(jobs).where(claimed).values(claimed_until=until))


def note_failure(connection: Connection, repo_id: int, stored: StoredJob, now: datetime) -> None:
    this = jobs.c.id == stored.id
    since = connection.scalar(select(jobs.c.failing_since).where(this)) or now
    connection.execute(update(jobs).where(this).values(failing_since=since, claimed_until=None))
    if now - since >= GIVE_UP_AFTER:
        reading = ParsedLog(LogState.UNREADABLE, problem="reading it has failed for a day")
        save(connection, repo_id, stored, reading, now)


def save(
    connection: Connection,
    repo_id: int,
    stored: StoredJob,
    reading: ParsedLog,
    now: datetime,
    results: outcomes.Digested | None = None,
) -> None:
    """Keep what a log said, and note which issues it affects. `results` are the report's."""
    state, report = reading.state, reading.report
    lock_history(connection, repo_id)
    row: dict[str, Any] = {"log": state.value, "read_at": now, "failing_since": None}
    row |= {"want": None, "claimed_until": None, "problem": reading.problem}
    row |= {"readers": READERS_VERSION}
    finished_at = stored.job.finished_at
    if state is LogState.EXPIRED and finished_at and abs(now - finished_at) < MAY_YET_APPEAR:
        row |= {"want": Want.SEARCH.value, "claimed_until": now + ASK_AGAIN_AFTER}
    if report:
        row |= {
            "counts": asdict(report.counts) if report.counts else None,
            "has_tests": bool(report.counts or report.results),
            "names_passes": report.names_passes,
            "cut_short": report.cut_short,
            "layout": codec.dump_layout(report.layout),
        }
    elif stored.log is LogState.READ:
        row |= {"log": stored.log.value, "problem": None, "want": None, "claimed_until": None}
        kept = connection.scalar(select(jobs.c.layout).where(jobs.c.id == stored.id))
        row |= {"layout": codec.dump_layout(_LOST_LAYOUT) if kept is None else kept}
    change = update(jobs).where(jobs.c.id == stored.id, _NOT_CURRENT)
    if not connection.execute(change.values(row)).rowcount or (state is stored.log and not report):
        return
    if report:
        for table in (outcome_rows, causes, reports) if stored.log is LogState.READ else ():
            connection.execute(delete(table).where(table.c.job_id == stored.id))
        _keep(connection, repo_id, stored, report, results or outcomes.digested(report))
    if stored.build.trigger is not Trigger.ELSEWHERE:
        outdate_summaries(connection, repo_id, job_keys.c.id == stored.key_id)
        _wake(connection, repo_id, stored, report or Report(), now)


def reports_of(connection: Connection, job_ids: Collection[int]) -> dict[int, Report]:
    query = select(reports).where(reports.c.job_id.in_(list(job_ids)))
    return {row.job_id: codec.load_report(row.report) for row in connection.execute(query)}


def causes_of(connection: Connection, job_ids: Collection[int]) -> dict[int, list[StoredCause]]:
    """Each job's causes, the root cause first, under today's signatures."""
    c = causes.c
    query = select(
        c.job_id, c.ordinal, c.signature, c.version, c.infrastructure, c.wrapper, c.tests
    )
    found = defaultdict(list)
    for batch in batches(job_ids):
        for row in connection.execute(query.where(c.job_id.in_(batch)).order_by(c.ordinal)).all():
            name = row.signature
            if row.version != SIGNATURE_VERSION:
                name = signature(*whole_causes(connection, [(row.job_id, row.ordinal)]).values())
            found[row.job_id].append(
                StoredCause(name, row.infrastructure, row.wrapper, codec.load_tests(row.tests))
            )
    return found


def by_signature(connection: Connection, runs: Mapping[int, Run]) -> dict[str, Cause]:
    """The causes that may be quoted, each as the newest of these runs has it."""
    public = [key for key, run in runs.items() if run.signatures and run.build.disclosable]
    stored, first = causes_of(connection, public), dict[str, tuple[int, int]]()
    for job_id in sorted(public, key=lambda key: -runs[key].position):
        for ordinal, cause in enumerate(stored[job_id]):
            first.setdefault(cause.signature, (job_id, ordinal))
    wanted = dict(list(first.items())[:MAX_CAUSES])
    whole = whole_causes(connection, wanted.values())
    return {name: whole[place] for name, place in wanted.items()}


def whole_causes(
    connection: Connection, places: Collection[tuple[int, int]]
) -> dict[tuple[int, int], Cause]:
    """By a job's id and the cause's place in its log."""
    these = select(causes).where(
        causes.c.job_id.in_({job_id for job_id, _ in places}),
        tuple_(causes.c.job_id, causes.c.ordinal).in_(list(places)),
    )
    rows = connection.execute(these.order_by(causes.c.ordinal))
    return {(row.job_id, row.ordinal): codec.load_cause(row.cause) for row in rows}


def _is_free(now: datetime) -> ColumnElement[bool]:
    return jobs.c.claimed_until.is_(None) | (jobs.c.claimed_until <= now)


def _keep(
    connection: Connection,
    repo_id: int,
    stored: StoredJob,
    report: Report,
    results: outcomes.Digested,
) -> None:
    on_main = stored.build.trigger is not Trigger.ELSEWHERE
    if on_main:
        outcomes.save(connection, repo_id, stored.id, results)
    # A green job's log is full of errors that its tests expected.
    if stored.job.state is JobState.PASSED and all(
        o in QUIET_OUTCOMES for o in report.results.values()
    ):
        return
    mine = {"repo_id": repo_id, "job_id": stored.id}
    connection.execute(insert(reports), mine | {"report": codec.dump_report(report)})
    rows = [
        mine
        | {
            "ordinal": ordinal,
            "signature": signature(cause),
            "version": SIGNATURE_VERSION,
            "infrastructure": cause.infrastructure,
            "wrapper": cause.wrapper,
            "tests": codec.dump_tests(cause.tests),
            "cause": codec.dump_cause(cause),
        }
        for ordinal, cause in enumerate(report.causes)
    ]
    if rows and on_main:
        connection.execute(insert(causes), rows)


def _wake(
    connection: Connection, repo_id: int, stored: StoredJob, report: Report, now: datetime
) -> None:
    named = TestIndex({**report.results, **report.executions})
    failed = TestIndex(
        test for test, outcome in report.results.items() if outcome not in QUIET_OUTCOMES
    )
    affected = []
    for watch in watches.current(connection, repo_id, now):
        own = stored.key_id in watch.interest.jobs
        if watch.closed:
            own &= stored.job.state in FAILING_STATES
        if own or any(map((failed if watch.closed else named).overlaps, watch.interest.tests)):
            affected.append(watch.number)
    watches.mark_due(connection, repo_id, affected)
