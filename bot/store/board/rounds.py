"""What each job did in main's latest builds, with shards and attempts taken together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, Text, cast, func, select

from bot.model import JobKey, JobState, LogState, Outcome, Trigger
from bot.store.history.tables import (
    BUILT_COMMIT,
    IS_MAIN,
    IS_TROUBLE,
    OUTCOME_CODES,
    builds,
    causes,
    commits,
    job_keys,
    jobs,
    outcomes,
)
from bot.triage.gone_jobs import Lineup, is_gone

# Of each pipeline and trigger, so that a busy day's pushes do not crowd out the nightly builds.
BUILDS = 50
# Before the newest build rather than before now, so that a quiet repository keeps its board.
WINDOW = timedelta(days=30)

_GREEN = JobState.PASSED.value
_RED = (JobState.FAILED.value, JobState.SOFT_FAILED.value)
_ENDED = (_GREEN, *_RED)
_STATES = {state.value: state for state in JobState}
_NO_TESTS: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class MainBuild:
    sha: str
    created_at: datetime
    pipeline: str
    trigger: Trigger
    finished: bool
    disclosable: bool

    @property
    def automatic(self) -> bool:
        """A run that someone started by hand proves no pass."""
        return self.trigger is not Trigger.MANUAL


class Attempt(NamedTuple):
    id: int
    shard: int
    shards: int
    state: str
    whole_log: bool  # it was read, and the test runner got to its end
    failed: frozenset[int] = _NO_TESTS  # ids of tests
    retried: frozenset[int] = _NO_TESTS  # failed, then passed on the test runner's own retry
    infrastructure: bool = False

    @property
    def green(self) -> bool:
        return self.state == _GREEN


class Round(NamedTuple):
    """One job in one build."""

    build: MainBuild
    attempts: list[Attempt]  # those that passed or failed, oldest first

    @property
    def finals(self) -> Sequence[Attempt]:
        if len(self.attempts) == 1:
            return self.attempts
        return list({attempt.shard: attempt for attempt in self.attempts}.values())


@dataclass(frozen=True, slots=True)
class Recent:
    newest: MainBuild | None
    rounds: dict[JobKey, list[Round]]  # oldest first; only of jobs that had trouble
    gone: frozenset[JobKey]  # those of them that their pipeline no longer has


def load(connection: Connection, repo_id: int) -> Recent:
    latest = _latest_builds(connection, repo_id)
    named = select(*job_keys.c["id", "pipeline", "name"]).where(job_keys.c.repo_id == repo_id)
    whole_log = (jobs.c.log == LogState.READ.value) & jobs.c.has_tests & ~jobs.c.cut_short
    columns = jobs.c["key_id", "build_id", "state", "id", "shard", "shards"]
    query = select(*columns, whole_log).where(jobs.c.build_id.in_(list(latest)))
    rows = connection.execute(query.order_by(jobs.c.attempt, jobs.c.id)).all()
    keys = {key_id: JobKey(pipeline, name) for key_id, pipeline, name in connection.execute(named)}
    first_id = min((row[3] for row in rows), default=None)
    failed, retried = _trouble(connection, repo_id, first_id)
    machines = _infrastructure(connection, repo_id, first_id)
    troubled = {row[0] for row in rows if row[2] in _RED or row[3] in failed or row[3] in retried}

    found: dict[int, dict[int, list[Attempt]]] = defaultdict(lambda: defaultdict(list))
    for key_id, build_id, state, job_id, shard, shards, whole in rows:
        if key_id in troubled and state in _ENDED:
            tests = failed.get(job_id, _NO_TESTS), retried.get(job_id, _NO_TESTS)
            attempt = Attempt(job_id, shard, shards, state, whole, *tests, job_id in machines)
            found[key_id][build_id].append(attempt)
    rounds = {
        keys[key_id]: [Round(build, its[each]) for each, build in latest.items() if each in its]
        for key_id, its in found.items()
    }
    newest = next(reversed(latest.values()), None)
    return Recent(newest, rounds, _gone(rounds, latest, rows, keys))


def _gone(
    rounds: Mapping[JobKey, Sequence[Round]],
    latest: Mapping[int, MainBuild],
    rows: Iterable[Sequence[Any]],
    keys: Mapping[int, JobKey],
) -> frozenset[JobKey]:
    """A job that was removed or renamed while it was red would otherwise stay red."""
    last = {(build.pipeline, build.trigger): build for build in latest.values() if build.finished}
    missed = {
        key: {each.build.trigger for each in its}
        for key, its in rounds.items()
        if (build := its[-1].build).finished and build is not last[build.pipeline, build.trigger]
    }
    if not missed:
        return frozenset()
    listed: dict[int, set[tuple[str, JobState]]] = defaultdict(set)
    for key_id, build_id, state, *_ in rows:
        listed[build_id].add((keys[key_id].name, _STATES[state]))
    lineups = defaultdict(list)
    for build_id, build in reversed(list(latest.items())):
        if build.finished:
            lineups[build.pipeline].append(Lineup(build.trigger, frozenset(listed[build_id])))
    return frozenset(
        key
        for key, triggers in missed.items()
        if is_gone(key.name, triggers, lineups[key.pipeline])
    )


def _latest_builds(connection: Connection, repo_id: int) -> dict[int, MainBuild]:
    """By id, in main's order."""
    mine = (builds.c.repo_id == repo_id) & IS_MAIN
    newest = connection.scalar(select(func.max(builds.c.created_at)).where(mine))
    if newest is None:
        return {}
    age = func.row_number().over(
        partition_by=(builds.c.pipeline, builds.c.trigger),
        order_by=(commits.c.position.desc(), builds.c.created_at.desc()),
    )
    columns = builds.c["id", "sha", "created_at", "pipeline", "trigger", "finished", "disclosable"]
    ranked = (
        select(*columns, commits.c.position, age.label("age"))
        .join_from(builds, commits, BUILT_COMMIT)
        .where(mine, builds.c.created_at >= newest - WINDOW)
        .subquery()
    )
    query = select(ranked).where(ranked.c.age <= BUILDS)
    return {
        row.id: MainBuild(
            row.sha,
            row.created_at,
            row.pipeline,
            Trigger(row.trigger),
            row.finished,
            row.disclosable,
        )
        for row in connection.execute(query.order_by(*ranked.c["position", "created_at", "id"]))
    }


def _trouble(
    connection: Connection, repo_id: int, first_id: int | None
) -> tuple[dict[int, frozenset[int]], dict[int, frozenset[int]]]:
    """For each job, the tests that failed, and those that passed only on a retry."""
    failed: dict[int, frozenset[int]] = {}
    retried: dict[int, frozenset[int]] = {}
    if first_id is None:
        return failed, retried
    # One row for each job: a broken import can fail ten thousand tests in every build.
    listed = func.aggregate_strings(cast(outcomes.c.test_id, Text), ",")
    # The sum keeps SQLite on the small index of failures, and off the one of all outcomes.
    job = (outcomes.c.job_id + func.abs(0)).label("job")
    query = (
        select(job, outcomes.c.outcome, listed)
        .where(outcomes.c.repo_id == repo_id, IS_TROUBLE, job >= first_id)
        .group_by("job", outcomes.c.outcome)
    )
    for job_id, code, test_ids in connection.execute(query):
        into = retried if code == OUTCOME_CODES[Outcome.FLAKY] else failed
        into[job_id] = into.get(job_id, _NO_TESTS).union(map(int, test_ids.split(",")))
    return failed, retried


def _infrastructure(connection: Connection, repo_id: int, first_id: int | None) -> set[int]:
    if first_id is None:
        return set()
    query = select(causes.c.job_id).where(
        causes.c.repo_id == repo_id,
        causes.c.job_id >= first_id,
        causes.c.ordinal == 0,
        causes.c.infrastructure,
    )
    return set(connection.scalars(query))
