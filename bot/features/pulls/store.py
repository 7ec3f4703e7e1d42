"""The pull requests that were looked at lately, and what main says about their jobs."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select

from bot.db.schema import lookup, upsert
from bot.db.tables import builds as build_rows
from bot.db.tables import commits, jobs, pulls
from bot.features.commands import issue_links
from bot.features.duplicates import store as duplicates
from bot.features.issues.store import cards
from bot.features.pulls.snapshot import MainSide, PullState
from bot.history.model.flakiness import FLAKES_LAST
from bot.history.model.legs import matrix_of
from bot.history.model.sameness import print_of
from bot.history.store import builds, chain, logs, outcomes, pull_flakes, runs, summaries
from bot.history.store.joins import BUILT_COMMIT, IS_MAIN, RUNS_ON_MAIN
from bot.history.store.runs import MAX_COMMITS
from bot.model import FAILING_STATES, Cause, History, TestId

FOLLOWED = timedelta(days=3)  # for changes on main, after its own last run
KEPT = timedelta(days=60)
MAX_KEYS = 500  # by which issues are looked up

_STATE = TypeAdapter(PullState)


def get(connection: Connection, repo_id: int, number: int) -> PullState | None:
    row = lookup(connection, pulls, repo_id=repo_id, number=number).first()
    return _STATE.validate_python(row.state) if row else None


def save(connection: Connection, repo_id: int, number: int, state: PullState, at: datetime) -> None:
    """`at` is when it last ran."""
    row = {"repo_id": repo_id, "number": number, "looked_at": at}
    upsert(connection, pulls, row | {"state": _STATE.dump_python(state, mode="json")})


def remove(connection: Connection, repo_id: int, number: int) -> None:
    connection.execute(delete(pulls).filter_by(repo_id=repo_id, number=number))


def recent(connection: Connection, repo_id: int, now: datetime) -> dict[int, PullState]:
    query = select(pulls).filter_by(repo_id=repo_id).where(pulls.c.looked_at > now - FOLLOWED)
    return {row.number: _STATE.validate_python(row.state) for row in connection.execute(query)}


def prune(connection: Connection, now: datetime) -> None:
    connection.execute(delete(pulls).where(pulls.c.looked_at < now - KEPT))


def may_excuse(connection: Connection, repo_id: int, names: Collection[str], now: datetime) -> bool:
    """Whether any failure is known that one in these jobs could be. If not, no log is read."""
    red = select(jobs.c.id).select_from(RUNS_ON_MAIN).where(jobs.c.state.in_(FAILING_STATES))
    red = red.where(jobs.c.key_id.in_(_matrix_keys(connection, repo_id, names)))
    if connection.scalar(red.where(build_rows.c.created_at > now - FLAKES_LAST).limit(1)):
        return True
    matrices = set(map(matrix_of, names))
    flaky = summaries.load(connection, repo_id).flaky
    return any(matrix_of(each.job.name) in matrices for each in flaky)


def main_side(
    connection: Connection,
    repo_id: int,
    number: int,
    names: Collection[str],
    failures: Sequence[tuple[TestId | None, Sequence[Cause]]],
    now: datetime,
) -> MainSide:
    tests: dict[int, TestId] = {}
    for test in dict.fromkeys(test for test, _ in failures if test):
        tests |= outcomes.matching(connection, repo_id, test)
    latest = [runs.latest_of(connection, key) for key in _matrix_keys(connection, repo_id, names)]
    loaded = runs.load(connection, repo_id, latest, tests)
    head = newest.position if (newest := chain.head(connection, repo_id)) else 0
    history = History(
        tuple(loaded.values()), head=head, causes=logs.by_signature(connection, loaded)
    )
    first = min((run.position for run in history.runs), default=head) - MAX_COMMITS
    keys = sorted({key for failure in failures for key in print_of(*failure).keys()})  # noqa: SIM118
    issues = duplicates.candidates(connection, repo_id, keys[:MAX_KEYS], now - FLAKES_LAST)
    flakes = pull_flakes.load(connection, repo_id)
    return MainSide(
        history,
        frozenset(key.pipeline for key in builds.main_keys(connection, repo_id)),
        _built(connection, repo_id, {run.job.key.pipeline for run in history.runs}, first),
        {c.position: (c.sha, c.title) for c in chain.between(connection, repo_id, first, head)},
        tuple(each for each in flakes if each.pull != number and each.at > now - FLAKES_LAST),
        tuple(issues),
        cards.coverage(cards.still_open(connection, repo_id)),
        {i.number: _original(connection, repo_id, i.number) for i in issues if i.is_duplicate},
    )


def _original(connection: Connection, repo_id: int, number: int) -> int | None:
    marks = issue_links.chain(connection, repo_id, number)
    return marks[-1].original if marks else None


def _matrix_keys(connection: Connection, repo_id: int, names: Iterable[str]) -> list[int]:
    matrices, keys = set(map(matrix_of, names)), builds.main_keys(connection, repo_id)
    return [key_id for key, key_id in keys.items() if matrix_of(key.name) in matrices]


def _built(
    connection: Connection, repo_id: int, pipelines: Collection[str], first: int
) -> dict[str, tuple[int, ...]]:
    query = select(commits.c.position).join_from(build_rows, commits, BUILT_COMMIT).distinct()
    query = query.where(build_rows.c.repo_id == repo_id, IS_MAIN, commits.c.position >= first)
    return {
        pipeline: tuple(connection.scalars(query.where(build_rows.c.pipeline == pipeline)))
        for pipeline in pipelines
    }
