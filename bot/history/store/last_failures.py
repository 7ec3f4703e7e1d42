"""Finds the last failure in each job, which may be far older than the job's latest runs."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, func, select

from bot.db.schema import batches
from bot.db.tables import OUTCOME_CODES, commits, jobs, outcomes
from bot.history.store import chain
from bot.history.store.joins import IS_TROUBLE, RUNS_ON_MAIN
from bot.history.store.runs import MAX_COMMITS
from bot.model import FAILING_STATES, Outcome

_PASSED = outcomes.c.outcome == OUTCOME_CODES[Outcome.PASSED]
_LAST = func.max(commits.c.position)


def old_failures(
    connection: Connection, repo_id: int, test_ids: Collection[int], whole_jobs: Collection[int]
) -> list[ColumnElement[bool]]:
    """Selects the runs of those that may lie before the latest, by test and job or by job alone.

    A test's last pass comes along, or a failure that healed long ago would seem not to have.
    """
    head = chain.head(connection, repo_id)
    recent = head.position - MAX_COMMITS if head else 0
    failed = [row for row in _last(connection, repo_id, test_ids, IS_TROUBLE) if row[2] <= recent]
    passed = _last(connection, repo_id, {test_id for test_id, _, _ in failed}, _PASSED)
    pairs = {row[:2] for row in failed}
    places = {row[1:] for row in (*failed, *passed) if row[:2] in pairs}
    red = select(_LAST).select_from(RUNS_ON_MAIN).where(jobs.c.state.in_(FAILING_STATES))
    for key_id in whole_jobs:
        last = connection.scalar(red.where(jobs.c.key_id == key_id))
        if last is not None and last <= recent:
            places.add((key_id, last))
    return [(jobs.c.key_id == key) & (commits.c.position == at) for key, at in sorted(places)]


def _last(
    connection: Connection, repo_id: int, test_ids: Collection[int], which: ColumnElement[bool]
) -> list[tuple[int, int, int]]:
    """A test, a job's key, and the position at which it last had such an outcome there."""
    query = (
        select(outcomes.c.test_id, jobs.c.key_id, _LAST)
        .select_from(RUNS_ON_MAIN.join(outcomes, outcomes.c.job_id == jobs.c.id))
        .where(outcomes.c.repo_id == repo_id, which)
        .group_by(outcomes.c.test_id, jobs.c.key_id)
    )
    return [
        (test_id, key_id, position)
        for batch in batches(test_ids)
        for test_id, key_id, position in connection.execute(
            query.where(outcomes.c.test_id.in_(batch))
        )
    ]
