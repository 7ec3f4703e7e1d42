"""Reads runs of main, with what their logs said about some tests."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from types import MappingProxyType
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, case, func, select

from bot.db.schema import batches
from bot.db.tables import bisect_runs, builds, commits, job_keys, jobs
from bot.history.model.findings import causes_of_test, only_infrastructure
from bot.history.model.fingerprint import READERS_VERSION
from bot.history.model.gone_jobs import FEWEST_ABSENCES, Lineup, is_gone
from bot.history.model.job_moves import Span
from bot.history.model.reverts import find_reverts
from bot.history.store import chain, codec, logs, outcomes
from bot.history.store.builds import BUILD_COLUMNS, JOB_COLUMNS, JOB_KEY, build_of, job_of
from bot.history.store.joins import BUILT_COMMIT, IS_MAIN, RUNS_ON_MAIN, Want
from bot.history.store.logs import StoredCause
from bot.history.store.outcomes import Named
from bot.model import (
    FAILING_STATES,
    QUIET_OUTCOMES,
    Counts,
    JobKey,
    JobState,
    LogState,
    Result,
    Revert,
    Run,
    TestId,
    Trigger,
)

# The strictest rule looks at 50 results before a failure and 100 after it.
MAX_COMMITS = 250
LINEUPS = 60  # builds of a pipeline in which a job's comings and goings are looked for
SEARCH_COMMITS = 100  # large projects run all their jobs at least this often

RAN = jobs.c.state != JobState.NOT_RUN.value


@dataclass(frozen=True, slots=True)
class Unsearched:
    """The unread logs of a job's newest green build."""

    job_ids: tuple[int, ...]
    last_read_at: datetime | None  # any log of that job
    has_tests: bool


def load(
    connection: Connection,
    repo_id: int,
    which: Iterable[ColumnElement[bool]],
    tests: Mapping[int, TestId],
    old_names: Mapping[TestId, TestId] = MappingProxyType({}),
) -> dict[int, Run]:
    """The runs that any of `which` selects, by row id, with the results of these tests."""
    rows = [row for each in which for row in _rows(connection, each)]
    if not rows:
        return {}
    landed = chain.landed_at(connection, repo_id, min(row.position for row in rows))
    read = {row.id for row in rows if row.log == LogState.READ}
    named = outcomes.of_jobs(connection, tests.keys(), read)
    causes = logs.causes_of(connection, read)
    built = {build_id: build_of(row) for build_id, row in {r.build_id: r for r in rows}.items()}
    reverts = _reverts(connection, repo_id, [r.position for r in rows if r.state in FAILING_STATES])
    return {
        row.id: Run(
            built[row.build_id],
            job_of(row),
            row.position,
            landed[row.position],
            LogState(row.log),
            tuple(_results(named[row.id], tests, old_names, causes[row.id])),
            Counts(**row.counts) if row.counts else None,
            row.names_passes,
            row.cut_short,
            frozenset(cause.signature for cause in causes[row.id]),
            frozenset(cause.signature for cause in causes[row.id] if cause.wrapper),
            row.state in FAILING_STATES and only_infrastructure(causes[row.id]),
            codec.load_layout(row.layout),
            outdated=row.id in read and _is_outdated(row),
            groups=tuple(
                (old_names.get(test, test), execution)
                for each in named[row.id]
                if (test := tests[each.test_id]).name is None
                for execution in each.executions
            ),
            reverts=reverts,
            bisecting=row.earlier_jobs is not None and row.external_id not in row.earlier_jobs,
        )
        for row in rows
        if row.position in landed  # PostgreSQL shows a force push that commits meanwhile
    }


def _is_outdated(row: Row[Any]) -> bool:
    """Newer readers may give a failure other names and causes. A pass stays a pass."""
    return row.layout is None or (row.readers < READERS_VERSION and row.state in FAILING_STATES)


def unread_failures(connection: Connection, repo_id: int) -> list[int]:
    """Failed jobs that wait to be read, and that any test may be in for all that is known."""
    other = jobs.alias()
    known = select(other.c.id).where(
        other.c.key_id == jobs.c.key_id,
        other.c.shard == jobs.c.shard,
        other.c.log == LogState.READ.value,
        ~other.c.cut_short,
        # Only a green log shows that a job has no tests; a failed one may have stopped early.
        case(
            (other.c.has_tests, other.c.names_passes), else_=other.c.state == JobState.PASSED.value
        ),
    )
    query = (
        select(jobs.c.id)
        .select_from(RUNS_ON_MAIN)
        .where(jobs.c.repo_id == repo_id, jobs.c.want == Want.FAILURE.value, ~known.exists())
    )
    return list(connection.scalars(query.order_by(commits.c.position.desc(), jobs.c.id)))


def search_queue(connection: Connection, repo_id: int) -> list[int]:
    query = select(jobs.c.id).where(
        jobs.c.repo_id == repo_id,
        jobs.c.want.is_not(None),
        jobs.c.state == JobState.PASSED.value,
        jobs.c.log == LogState.UNREAD.value,
    )
    return list(connection.scalars(query.order_by(jobs.c.id)))


def unsearched(connection: Connection, repo_id: int) -> list[Unsearched]:
    """Together these are the newest full build of every pipeline, even if no one build was."""
    mine = jobs.c.repo_id == repo_id
    newest = select(func.max(commits.c.position)).select_from(RUNS_ON_MAIN).where(mine)
    green = (
        select(jobs.c.id, jobs.c.key_id, jobs.c.build_id, jobs.c.log)
        .select_from(RUNS_ON_MAIN)
        .where(mine, jobs.c.state == JobState.PASSED.value)
        .where(commits.c.position > (connection.scalar(newest) or 0) - SEARCH_COMMITS)
        .order_by(commits.c.position.desc(), builds.c.created_at.desc(), jobs.c.id)
    )
    latest: dict[int, int] = {}
    unread = defaultdict(list)
    for row in connection.execute(green):
        in_latest = latest.setdefault(row.key_id, row.build_id) == row.build_id
        if in_latest and row.log == LogState.UNREAD:
            unread[row.key_id].append(row.id)
    # A failed job may have stopped before its tests, so only green logs show what a job holds.
    seen = (
        select(jobs.c.key_id, jobs.c.has_tests, func.max(jobs.c.read_at))
        .where(mine, jobs.c.log == LogState.READ.value, jobs.c.state == JobState.PASSED.value)
        .group_by(jobs.c.key_id, jobs.c.has_tests)
        .order_by(jobs.c.has_tests)
    )
    known = {key: (at, has_tests) for key, has_tests, at in connection.execute(seen)}
    return [Unsearched(tuple(ids), *known.get(key, (None, False))) for key, ids in unread.items()]


def _lineups(
    connection: Connection, repo_id: int, pipeline: str, limit: int = LINEUPS
) -> list[Lineup]:
    """Which jobs the pipeline's latest finished builds had, newest first."""
    query = (
        select(builds.c.id, builds.c.trigger)
        .join_from(builds, commits, BUILT_COMMIT)
        .where(builds.c.repo_id == repo_id, builds.c.pipeline == pipeline)
        .where(IS_MAIN, builds.c.finished)
        .order_by(commits.c.position.desc(), builds.c.created_at.desc())
    )
    latest = connection.execute(query.limit(limit)).all()
    listed: dict[int, set[tuple[str, JobState]]] = defaultdict(set)
    states = select(jobs.c.build_id, job_keys.c.name, jobs.c.state).join(job_keys, JOB_KEY)
    for batch in batches(row.id for row in latest):
        for build_id, name, state in connection.execute(states.where(jobs.c.build_id.in_(batch))):
            listed[build_id].add((name, JobState(state)))
    return [Lineup(Trigger(row.trigger), frozenset(listed[row.id])) for row in latest]


def latest_of(connection: Connection, key_id: int) -> ColumnElement[bool]:
    """The runs of a job that any answer about it rests on."""
    mine = jobs.c.key_id == key_id
    positions = select(commits.c.position).select_from(RUNS_ON_MAIN).where(mine, RAN).distinct()
    oldest = connection.scalar(
        positions.order_by(commits.c.position.desc()).offset(MAX_COMMITS - 1).limit(1)
    )
    return mine & (commits.c.position >= (oldest or 0))


def gone_jobs(
    connection: Connection,
    repo_id: int,
    triggers: Mapping[JobKey, Collection[Trigger]],
    fewest: int = FEWEST_ABSENCES,
) -> frozenset[JobKey]:
    """Those of these jobs that their pipeline no longer has."""
    gone = set()
    for pipeline in {key.pipeline for key in triggers}:
        newest = _lineups(connection, repo_id, pipeline, limit=1)
        listed = {name for lineup in newest for name, _ in lineup.jobs}
        missing = [key for key in triggers if key.pipeline == pipeline and key.name not in listed]
        lineups = _lineups(connection, repo_id, pipeline) if missing else []
        gone |= {key for key in missing if is_gone(key.name, triggers[key], lineups, fewest)}
    return frozenset(gone)


def span(connection: Connection, key_id: int) -> Span | None:
    """Of the commits whose builds list the job."""
    ends = select(func.min(commits.c.position), func.max(commits.c.position))
    first, last = connection.execute(
        ends.select_from(RUNS_ON_MAIN).where(jobs.c.key_id == key_id)
    ).one()
    return None if first is None else (first, last)


def any_passed(connection: Connection, repo_id: int, pipeline: str, first: int, last: int) -> bool:
    """Whether a job of the pipeline passed on one of these commits, both included."""
    query = select(jobs.c.id).select_from(RUNS_ON_MAIN).where(jobs.c.repo_id == repo_id)
    green = (builds.c.pipeline == pipeline) & (jobs.c.state == JobState.PASSED.value)
    found = query.where(green, commits.c.position.between(first, last))
    return connection.scalar(found.limit(1)) is not None


def _reverts(connection: Connection, repo_id: int, failures: Collection[int]) -> tuple[Revert, ...]:
    between = commits.c.position.between(min(failures, default=0), max(failures, default=0))
    titles = select(commits.c.position, commits.c.title).filter_by(repo_id=repo_id).where(between)
    any_revert = titles.where(commits.c.title.icontains("revert")).correlate(None).exists()
    query = titles.where(any_revert).order_by(commits.c.position)
    return find_reverts(connection.execute(query))


def _rows(connection: Connection, which: ColumnElement[bool]) -> Sequence[Row[*tuple[Any, ...]]]:
    bisected = (bisect_runs.c.build_id == jobs.c.build_id) & (bisect_runs.c.key_id == jobs.c.key_id)
    query = (
        select(*JOB_COLUMNS, *BUILD_COLUMNS, commits.c.position, bisect_runs.c.earlier_jobs)
        .select_from(RUNS_ON_MAIN.join(job_keys, JOB_KEY).outerjoin(bisect_runs, bisected))
        .where(which)
    )
    return connection.execute(query.order_by(commits.c.position, jobs.c.id)).all()


def _results(
    named: Iterable[Named],
    tests: Mapping[int, TestId],
    old_names: Mapping[TestId, TestId],
    causes: Sequence[StoredCause],
) -> Iterator[Result]:
    for test_id, outcome, executions in named:
        if outcome:
            test = tests[test_id]
            own = [] if outcome in QUIET_OUTCOMES else causes_of_test(test, causes)
            signatures = frozenset(cause.signature for cause in own)
            name = old_names.get(test, test)
            yield Result(name, outcome, signatures, only_infrastructure(own), executions)
