"""One test's results on main, by commit and job."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, func, select

from bot.model import Cause, JobKey, JobState, LogState, Outcome, TestId
from bot.store.history import codec
from bot.store.history.builds import JOB_KEY
from bot.store.history.outcomes import matching
from bot.store.history.tables import (
    IS_TROUBLE,
    OUTCOMES,
    RUNS_ON_MAIN,
    builds,
    causes,
    commits,
    job_keys,
    jobs,
    outcomes,
)

COMMITS = 40  # on one page
MAX_CASES = 200  # a folder or a glob can stand for every outcome there is
MAX_EXPLAINED = 200  # failed runs whose causes are read


@dataclass(frozen=True, slots=True)
class Place:
    position: int
    sha: str
    title: str
    at: datetime


@dataclass(frozen=True, slots=True)
class TestRun:
    job: JobKey
    position: int
    url: str
    state: JobState
    log: LogState
    names_passes: bool
    disclosable: bool
    outcomes: frozenset[Outcome]  # of the test's cases
    shard: int
    cause: Cause | None = None  # never of a private pipeline


@dataclass(frozen=True, slots=True)
class Results:
    cases: tuple[TestId, ...] = ()  # as pipelines that may be quoted name them
    commits: tuple[Place, ...] = ()  # those on which one of its jobs ran, oldest first
    runs: tuple[TestRun, ...] = ()  # oldest first
    end: int = 0  # the position of the newest commit that this page covers, built or not
    has_older: bool = False
    first_failure: tuple[Place, str] | None = None  # in all that is stored, with its log
    sampled: bool = False  # it stands for more cases than were counted


def load(
    connection: Connection,
    repo_id: int,
    test: TestId,
    tracked: Collection[TestId],
    before: int | None = None,
) -> Results:
    """Of a private pipeline, only the `tracked` tests count: issues have named those already."""
    every = matching(connection, repo_id, test)
    found = _failed_first(connection, repo_id, every)
    asked = [each for each in tracked if test.covers(each)]
    named = [key for key, case in found.items() if any(each.covers(case) for each in asked)]
    visible = outcomes.c.test_id.in_(list(found)) & (
        builds.c.disclosable | outcomes.c.test_id.in_(named)
    )
    with_outcomes = RUNS_ON_MAIN.join(outcomes, outcomes.c.job_id == jobs.c.id)
    homes = select(jobs.c.key_id, outcomes.c.test_id, builds.c.disclosable).distinct()
    seen = connection.execute(homes.select_from(with_outcomes).where(visible)).all()
    # A file that could not be collected speaks for its tests, but does not show that one exists.
    own = [row for row in seen if test.covers(found[row.test_id])]
    if not own:
        return Results()
    ran = jobs.c.key_id.in_({row.key_id for row in own}) & (jobs.c.state != JobState.NOT_RUN.value)
    places = _commits(connection, ran if before is None else ran & (commits.c.position < before))
    shown = places[-COMMITS:]
    span = (shown[0].position, shown[-1].position) if shown else (0, -1)
    head = select(func.max(commits.c.position)).where(commits.c.repo_id == repo_id)
    end = connection.scalar(head) or 0
    first = connection.execute(
        select(*commits.c["position", "sha", "title", "committed_at"], jobs.c.url)
        .select_from(with_outcomes)
        .where(outcomes.c.repo_id == repo_id, visible, IS_TROUBLE, ran)
        .order_by(commits.c.position, jobs.c.id)
        .limit(1)
    ).first()
    return Results(
        tuple(found[key] for key in sorted({row.test_id for row in own if row.disclosable})),
        tuple(shown),
        _runs(connection, test, ran & commits.c.position.between(*span), visible),
        end if before is None else min(end, before - 1),
        len(places) > COMMITS,
        (Place(*first[:4]), first.url) if first else None,
        len(every) > len(found),
    )


def _failed_first(
    connection: Connection, repo_id: int, cases: Mapping[int, TestId]
) -> dict[int, TestId]:
    query = select(outcomes.c.test_id).where(outcomes.c.repo_id == repo_id, IS_TROUBLE).distinct()
    failed = set(connection.scalars(query)) if len(cases) > MAX_CASES else set()
    return {key: cases[key] for key in sorted(cases, key=lambda key: key not in failed)[:MAX_CASES]}


def _commits(connection: Connection, ran: ColumnElement[bool]) -> list[Place]:
    query = select(*commits.c["position", "sha", "title", "committed_at"]).distinct()
    newest = query.select_from(RUNS_ON_MAIN).where(ran).order_by(commits.c.position.desc())
    return [Place(*row) for row in connection.execute(newest.limit(COMMITS + 1))][::-1]


def _runs(
    connection: Connection, test: TestId, shown: ColumnElement[bool], visible: ColumnElement[bool]
) -> tuple[TestRun, ...]:
    columns = jobs.c["id", "shard", "url", "state", "log", "names_passes"]
    rows = connection.execute(
        select(*columns, *job_keys.c["pipeline", "name"], commits.c.position, builds.c.disclosable)
        .select_from(RUNS_ON_MAIN.join(job_keys, JOB_KEY))
        .where(shown)
        .order_by(commits.c.position, builds.c.created_at, builds.c.id, jobs.c.attempt, jobs.c.id)
    ).all()
    said: dict[int, set[Outcome]] = defaultdict(set)
    query = select(outcomes.c.job_id, outcomes.c.outcome).distinct()
    source = RUNS_ON_MAIN.join(outcomes, outcomes.c.job_id == jobs.c.id)
    for job_id, code in connection.execute(query.select_from(source).where(shown, visible)):
        said[job_id].add(OUTCOMES[code])
    quiet = {Outcome.PASSED, Outcome.SKIPPED, Outcome.XFAILED}
    failed = [row.id for row in rows if row.disclosable and said[row.id] - quiet]
    why = _causes(connection, test, failed[-MAX_EXPLAINED:])
    return tuple(
        TestRun(
            JobKey(row.pipeline, row.name),
            row.position,
            row.url,
            JobState(row.state),
            LogState(row.log),
            row.names_passes,
            row.disclosable,
            frozenset(said[row.id]),
            row.shard,
            why.get(row.id),
        )
        for row in rows
    )


def _causes(connection: Connection, test: TestId, job_ids: Sequence[int]) -> dict[int, Cause]:
    query = select(causes.c.job_id, causes.c.cause).where(causes.c.job_id.in_(job_ids))
    every = defaultdict(list)
    for job_id, data in connection.execute(query.order_by(causes.c.ordinal)):
        every[job_id].append(codec.load_cause(data))
    return {job_id: cause for job_id, its in every.items() if (cause := cause_for(test, its))}


def cause_for(test: TestId, found: Sequence[Cause]) -> Cause | None:
    """A crash in another process is printed apart from the tests that it took down."""
    own = [cause for cause in found if any(map(test.overlaps, cause.tests))]
    apart = [cause for cause in found if not cause.tests]
    return min((*own, *apart), key=lambda cause: cause.wrapper, default=None)
