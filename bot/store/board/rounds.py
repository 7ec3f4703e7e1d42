"""What each job did in main's latest builds, with shards and attempts taken together."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    BindParameter,
    Connection,
    Integer,
    Select,
    Text,
    bindparam,
    cast,
    func,
    literal_column,
    select,
)

from bot.model import JobKey, JobState, LogState, Outcome, Trigger
from bot.store.history.builds import JOB_KEY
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
MAX_CAUSES = 10  # of one job

_GREEN = JobState.PASSED.value
_RED = (JobState.FAILED.value, JobState.SOFT_FAILED.value)
_ENDED = (_GREEN, *_RED)
_STATES = {state.value: state for state in JobState}
_PAST_EVERY_ID = 2**63 - 1
_NO_TESTS: frozenset[int] = frozenset()
# Added to a column, it keeps the database off that column's index, which spans all of history.
_NO_INDEX = literal_column("0", Integer)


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
    """Nothing tells clean passes of one shard apart: they have no id and no log."""

    id: int
    shard: int
    shards: int
    state: str
    whole_log: bool  # it was read, and the test runner got to its end
    failed: frozenset[int] = _NO_TESTS  # ids of tests
    retried: frozenset[int] = _NO_TESTS  # failed, then passed on the test runner's own retry
    infrastructure: bool = False
    signatures: frozenset[str] = frozenset()  # of its causes, but for wrappers

    @property
    def green(self) -> bool:
        return self.state == _GREEN


class Round(NamedTuple):
    """One job in one build."""

    build: MainBuild
    attempts: tuple[Attempt, ...]  # those that passed or failed, oldest first
    clean: bool  # every one passed, and so did its tests

    @property
    def finals(self) -> Sequence[Attempt]:
        if len(self.attempts) == 1:
            return self.attempts
        return list({attempt.shard: attempt for attempt in self.attempts}.values())

    def then(self, later: "Round") -> "Round":
        return Round(self.build, self.attempts + later.attempts, self.clean and later.clean)


# An attempt's number and id, which order it, the ids of its key and build, and it as a round.
_Placed = tuple[int, int, int, int, Round]


@dataclass(frozen=True, slots=True)
class Recent:
    newest: MainBuild | None  # None until a job has passed or failed
    rounds: dict[JobKey, list[Round]]  # oldest first; only of jobs that had trouble
    gone: frozenset[JobKey]  # those of them that their pipeline no longer has


def load(connection: Connection, repo_id: int) -> Recent:
    latest = _latest_builds(connection, repo_id)
    named = select(*job_keys.c["id", "pipeline", "name"]).where(job_keys.c.repo_id == repo_id)
    if not latest:
        return Recent(None, {}, frozenset())
    troubled = _troubled(connection, repo_id, latest)
    found: dict[int, dict[int, Round]] = defaultdict(dict)
    every = sorted([*troubled, *_clean(connection, latest, troubled)])
    for _, _, key_id, build_id, new in every:
        its = found[key_id]
        old = its.get(build_id)
        its[build_id] = old.then(new) if old else new
    keys = {key_id: JobKey(pipeline, name) for key_id, pipeline, name in connection.execute(named)}
    rounds = {
        keys[key_id]: [its[each] for each in latest if each in its] for key_id, its in found.items()
    }
    return Recent(next(reversed(latest.values())), rounds, _gone(connection, rounds, latest))


def _troubled(
    connection: Connection, repo_id: int, latest: Mapping[int, MainBuild]
) -> list[_Placed]:
    """The attempts that failed, or in which a test did."""
    with_trouble = select(outcomes.c.job_id).where(outcomes.c.repo_id == repo_id, IS_TROUBLE)
    whole_log = (jobs.c.log == LogState.READ.value) & jobs.c.has_tests & ~jobs.c.cut_short
    query: Select[*tuple[Any, ...]] = select(
        *jobs.c["id", "attempt", "key_id", "build_id", "shard", "shards", "state"], whole_log
    ).where(
        jobs.c.build_id.in_(list(latest)),
        (jobs.c.state != _GREEN) | (jobs.c.id + _NO_INDEX).in_(with_trouble),
        jobs.c.state.in_(_ENDED),
    )
    rows = connection.execute(query).all()
    first_id = min((row.id for row in rows), default=_PAST_EVERY_ID)
    failed, retried = _trouble(connection, repo_id, first_id)
    why = _causes(connection, [row.id for row in rows if row.state != _GREEN])
    found = []
    for job_id, number, key_id, build_id, shard, shards, state, whole in rows:
        tests = failed.get(job_id, _NO_TESTS), retried.get(job_id, _NO_TESTS)
        attempt = Attempt(job_id, shard, shards, state, whole, *tests, *why.get(job_id, ()))
        found.append((number, job_id, key_id, build_id, Round(latest[build_id], (attempt,), False)))
    return found


def _clean(
    connection: Connection, latest: Mapping[int, MainBuild], troubled: Sequence[_Placed]
) -> Iterator[_Placed]:
    """The other attempts of those jobs. They are most by far, so many share a row and a round."""
    known = {job_id for _, job_id, _, _, _ in troubled}
    key_ids = _written_out({key_id for _, _, key_id, _, _ in troubled})
    alike = jobs.c["build_id", "attempt", "shard", "shards"]
    pairs = func.aggregate_strings(cast(jobs.c.id, Text) + "," + cast(jobs.c.key_id, Text), ",")
    query: Select[*tuple[Any, ...]] = select(*alike, pairs).where(
        jobs.c.build_id.in_(list(latest)),
        (jobs.c.key_id + _NO_INDEX).in_(key_ids),
        jobs.c.state == _GREEN,
    )
    for build_id, number, shard, shards, listed in connection.execute(query.group_by(*alike)):
        passed = Round(latest[build_id], (Attempt(0, shard, shards, _GREEN, False),), True)
        ids = map(int, listed.split(","))
        for job_id, key_id in zip(ids, ids, strict=True):
            if job_id not in known:
                yield number, job_id, key_id, build_id, passed


def _written_out(ids: Collection[int]) -> BindParameter[Sequence[int]]:
    """There may be more of them than a database takes parameters."""
    return bindparam(None, list(ids), expanding=True, literal_execute=True)


def _gone(
    connection: Connection,
    rounds: Mapping[JobKey, Sequence[Round]],
    latest: Mapping[int, MainBuild],
) -> frozenset[JobKey]:
    """A job that was removed or renamed while it was red would otherwise stay red."""
    finished = {build_id: build for build_id, build in latest.items() if build.finished}
    last = {(build.pipeline, build.trigger): build for build in finished.values()}
    missed = {
        key: {each.build.trigger for each in its}
        for key, its in rounds.items()
        if (build := its[-1].build).finished
        and build is not last[build.pipeline, build.trigger]
        and not all(final.green for final in its[-1].finals)
    }
    pipelines = {key.pipeline for key in missed}
    listed: dict[int, set[tuple[str, JobState]]] = {
        build_id: set() for build_id, build in finished.items() if build.pipeline in pipelines
    }
    query = select(jobs.c.build_id, job_keys.c.name, jobs.c.state).join_from(
        jobs, job_keys, JOB_KEY
    )
    for build_id, name, state in connection.execute(query.where(jobs.c.build_id.in_(list(listed)))):
        listed[build_id].add((name, _STATES[state]))
    lineups = defaultdict(list)
    for build_id, its_jobs in reversed(listed.items()):
        build = finished[build_id]
        lineups[build.pipeline].append(Lineup(build.trigger, frozenset(its_jobs)))
    return frozenset(
        key for key, kinds in missed.items() if is_gone(key.name, kinds, lineups[key.pipeline])
    )


def _latest_builds(connection: Connection, repo_id: int) -> dict[int, MainBuild]:
    """By id, in main's order. Empty until a job of theirs has passed or failed."""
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
    ended = select(jobs.c.id).where(jobs.c.build_id == ranked.c.id, jobs.c.state.in_(_ENDED))
    query = select(ranked, ended.exists().label("ended")).where(ranked.c.age <= BUILDS)
    rows = connection.execute(query.order_by(*ranked.c["position", "created_at", "id"])).all()
    if not any(row.ended for row in rows):
        return {}
    return {
        row.id: MainBuild(
            row.sha,
            row.created_at,
            row.pipeline,
            Trigger(row.trigger),
            row.finished,
            row.disclosable,
        )
        for row in rows
    }


def _trouble(
    connection: Connection, repo_id: int, first_id: int
) -> tuple[dict[int, frozenset[int]], dict[int, frozenset[int]]]:
    """For each job, the tests that failed, and those that passed only on a retry."""
    failed: dict[int, frozenset[int]] = {}
    retried: dict[int, frozenset[int]] = {}
    # One row for each job: a broken import can fail ten thousand tests in every build.
    listed = func.aggregate_strings(cast(outcomes.c.test_id, Text), ",")
    job = (outcomes.c.job_id + _NO_INDEX).label("job")
    query = (
        select(job, outcomes.c.outcome, listed)
        .where(outcomes.c.repo_id == repo_id, IS_TROUBLE, job >= first_id)
        .group_by("job", outcomes.c.outcome)
    )
    for job_id, code, test_ids in connection.execute(query):
        into = retried if code == OUTCOME_CODES[Outcome.FLAKY] else failed
        into[job_id] = into.get(job_id, _NO_TESTS).union(map(int, test_ids.split(",")))
    return failed, retried


def _causes(connection: Connection, job_ids: list[int]) -> dict[int, tuple[bool, frozenset[str]]]:
    """For each failed job, whether its root cause is the machine's, and its signatures."""
    query = select(*causes.c["job_id", "infrastructure", "wrapper", "signature"]).where(
        causes.c.job_id.in_(_written_out(job_ids)), causes.c.ordinal < MAX_CAUSES
    )
    found: dict[int, tuple[bool, frozenset[str]]] = {}
    rows = connection.execute(query.order_by(causes.c.ordinal)).all()
    for job_id, machine, wrapper, signature in rows:
        root, signatures = found.get(job_id, (machine, frozenset()))
        found[job_id] = root, signatures if wrapper else signatures | {signature}
    return found
