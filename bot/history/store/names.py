"""The tests of main that a name may stand for."""

from sqlalchemy import ColumnElement, Connection, case, func, or_, select

from bot.db.schema import batches
from bot.db.tables import builds, commits, jobs, outcomes, tests
from bot.history.model.names import Fit, Known, fitting, short_name
from bot.history.store import runs
from bot.history.store.joins import IS_TROUBLE, RUNS_ON_MAIN
from bot.history.store.outcomes import matching, test_of
from bot.model import JobState, LogState, TestId

MAX_RESEMBLING = 2000


def known(
    connection: Connection, repo_id: int, written: TestId, position: int, hidden: frozenset[str]
) -> list[Known] | None:
    """None when too many resemble it. `hidden` are pipelines that may have turned private."""
    whole = TestId("", written.file, written.name, written.scope)
    found = {k: t for k, t in matching(connection, repo_id, whole).items() if whole.covers(t)}
    if not found:  # this one has no index
        query = select(tests).where(tests.c.repo_id == repo_id, _resembles(written))
        rows = connection.execute(query.limit(MAX_RESEMBLING + 1)).all()
        if len(rows) > MAX_RESEMBLING:
            return None
        alike = {row.id: test_of(row) for row in rows}
        found = {k: t for k, t in alike.items() if any(fitting(written, [t], fit) for fit in Fit)}
    failed = func.max(case((IS_TROUBLE & (commits.c.position <= position), 1), else_=0))
    places = outcomes.c.test_id, builds.c.pipeline, builds.c.disclosable
    seen = (
        select(*places, failed)
        .select_from(RUNS_ON_MAIN.join(outcomes, outcomes.c.job_id == jobs.c.id))
        .group_by(*places)
        .order_by(*places)
    )
    return [
        Known(found[test_id], disclosable and pipeline not in hidden, bool(failed_early))
        for batch in batches(found)
        for test_id, pipeline, disclosable, failed_early in connection.execute(
            seen.where(outcomes.c.test_id.in_(batch))
        )
    ]


def names_every_test(connection: Connection, repo_id: int) -> bool:
    """Whether a green log of every job has been read, and those with tests list their passes."""
    green = (jobs.c.log == LogState.READ.value) & (jobs.c.state == JobState.PASSED.value)
    query = select(jobs.c.names_passes).where(jobs.c.repo_id == repo_id, green, jobs.c.has_tests)
    if set(connection.scalars(query.distinct())) != {True}:
        return False
    return all(job.last_read_at for job in runs.unsearched(connection, repo_id))


def _resembles(written: TestId) -> ColumnElement[bool]:
    columns = tests.c["name", "scope", "file"]
    return or_(*(column.contains(short_name(written), autoescape=True) for column in columns))
