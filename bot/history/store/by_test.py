"""One test's runs on main, a page of commits at a time."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection, select

from bot.db.tables import builds, commits, job_keys, jobs, outcomes
from bot.history.model.visibility import visible_run
from bot.history.store import chain, logs, runs
from bot.history.store.chain import MainCommit
from bot.history.store.joins import IS_TROUBLE, RUNS_ON_MAIN
from bot.history.store.outcomes import matching
from bot.model import History, JobKey, Run, TestId

COMMITS = 40  # on one page
MAX_CASES = 200  # a folder or a glob can stand for every outcome there is


@dataclass(frozen=True, slots=True)
class TestRuns:
    history: History = field(default_factory=History)
    cases: tuple[TestId, ...] = ()  # as pipelines that may be quoted name them
    commits: tuple[MainCommit, ...] = ()  # those on which one of its jobs ran, oldest first
    end: int = 0  # the position of the newest commit that this page covers, built or not
    has_older: bool = False
    first_failure: tuple[MainCommit, str] | None = None  # in all that is stored, with its log
    sampled: bool = False  # it stands for more cases than were counted
    # For `latest`:
    failed_in: Mapping[JobKey, int] = field(default_factory=dict)  # ever; with the key's row id
    counted: Mapping[int, TestId] = field(default_factory=dict)
    named: tuple[TestId, ...] = ()  # by issues


def load(
    connection: Connection,
    repo_id: int,
    test: TestId,
    tracked: Collection[TestId],
    before: int | None = None,
) -> TestRuns:
    """Of a private pipeline, only the `tracked` tests count: issues have named those already."""
    every = matching(connection, repo_id, test)
    found = _failed_first(connection, repo_id, every)
    asked = [each for each in tracked if test.covers(each)]
    named = {key: case for key, case in found.items() if any(each.covers(case) for each in asked)}
    visible = outcomes.c.test_id.in_(found) & (builds.c.disclosable | outcomes.c.test_id.in_(named))
    with_outcomes = RUNS_ON_MAIN.join(outcomes, outcomes.c.job_id == jobs.c.id)
    homes = select(jobs.c.key_id, outcomes.c.test_id, builds.c.disclosable).distinct()
    seen = connection.execute(homes.select_from(with_outcomes).where(visible)).all()
    # A file that could not be collected speaks for its tests, but does not show that one exists.
    own = [row for row in seen if test.covers(found[row.test_id])]
    if not own:
        return TestRuns()
    ran = jobs.c.key_id.in_({row.key_id for row in own}) & runs.RAN
    head = chain.head(connection, repo_id)
    end = head.position if head else 0
    end = end if before is None else min(end, before - 1)
    built = select(*chain.COLUMNS).select_from(RUNS_ON_MAIN).where(ran, commits.c.position <= end)
    newest = built.distinct().order_by(commits.c.position.desc()).limit(COMMITS + 1)
    places = [MainCommit(*row) for row in connection.execute(newest)]
    page = tuple(reversed(places[:COMMITS]))
    first = connection.execute(
        select(*chain.COLUMNS, jobs.c.url)
        .select_from(with_outcomes)
        .where(outcomes.c.repo_id == repo_id, visible, IS_TROUBLE, ran)
        .order_by(commits.c.position, jobs.c.id)
        .limit(1)
    ).first()
    troubled = select(jobs.c.key_id).select_from(with_outcomes)
    troubled = troubled.where(outcomes.c.repo_id == repo_id, visible, IS_TROUBLE, ran)
    failed_in = connection.execute(
        select(*job_keys.c["id", "pipeline", "name"]).where(job_keys.c.id.in_(troubled))
    )
    keys = {JobKey(row.pipeline, row.name): row.id for row in failed_in}
    shown = [ran & commits.c.position.between(each.position, end) for each in page[:1]]
    loaded = runs.load(connection, repo_id, shown, found)
    return TestRuns(
        History(
            tuple(visible_run(run, named.values()) for run in loaded.values()),
            causes=logs.by_signature(connection, loaded),
        ),
        tuple(found[key] for key in sorted({row.test_id for row in own if row.disclosable})),
        page,
        end,
        len(places) > COMMITS,
        (MainCommit(*first[:-1]), first.url) if first else None,
        len(every) > len(found),
        keys,
        found,
        tuple(named.values()),
    )


def latest(
    connection: Connection, repo_id: int, found: TestRuns, keys: Collection[JobKey]
) -> list[Run]:
    """The test's runs in these of the jobs that it failed in, as far back as the board looks."""
    if not keys:
        return []
    ran = jobs.c.key_id.in_([found.failed_in[key] for key in keys]) & runs.RAN
    positions = select(commits.c.position).select_from(RUNS_ON_MAIN).where(ran).distinct()
    oldest = connection.scalar(
        positions.order_by(commits.c.position.desc()).offset(runs.MAX_COMMITS - 1).limit(1)
    )
    which = ran & (commits.c.position >= (oldest or 0))
    loaded = runs.load(connection, repo_id, [which], found.counted)
    return [visible_run(run, found.named) for run in loaded.values()]


def _failed_first(
    connection: Connection, repo_id: int, cases: Mapping[int, TestId]
) -> dict[int, TestId]:
    query = select(outcomes.c.test_id).where(outcomes.c.repo_id == repo_id, IS_TROUBLE).distinct()
    failed = set(connection.scalars(query)) if len(cases) > MAX_CASES else set()
    return {key: cases[key] for key in sorted(cases, key=lambda key: key not in failed)[:MAX_CASES]}
