"""Each issue's latest bisect, and the jobs that bisects have started."""

from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select

from bot.context.repositories import lock_issues
from bot.db.schema import insert_new, upsert
from bot.db.tables import bisect_starts, bisects, issues
from bot.features.bisect.snapshot import (
    DAY,
    RERUN,
    BisectState,
    Booking,
    OtherIssues,
    Refund,
    Spent,
)
from bot.history.store import builds

HOLDS_UP_OTHERS = timedelta(hours=3)
_STATE = TypeAdapter(BisectState)


def load(connection: Connection, repo_id: int, number: int) -> BisectState:
    query = select(bisects.c.state).filter_by(repo_id=repo_id, number=number)
    return _STATE.validate_python(connection.scalar(query) or {})


def spent(connection: Connection, repo_id: int, number: int, now: datetime) -> Spent:
    own = select(bisect_starts.c.probe).filter_by(repo_id=repo_id, number=number)
    at = bisect_starts.c.started_at
    today = select(at).filter_by(repo_id=repo_id).where(at > now - DAY).order_by(at)
    return Spent(frozenset(connection.scalars(own)), tuple(connection.scalars(today)))


def other_issues(connection: Connection, repo_id: int, number: int, now: datetime) -> OtherIssues:
    culprit = issues.c.memory[("culprit", "sha")].as_string()
    query = select(culprit).where(issues.c.repo_id == repo_id, issues.c.closed_at.is_(None))
    found = connection.scalars(query.where(issues.c.number != number, culprit.is_not(None)))
    return OtherIssues(_is_busy(connection, repo_id, number, now), frozenset(found))


def _is_busy(connection: Connection, repo_id: int, number: int, now: datetime) -> bool:
    """By its latest probe, since the search of an issue that is no longer followed never ends."""
    lately = bisect_starts.c.started_at > now - HOLDS_UP_OTHERS
    lately &= ~bisect_starts.c.probe.startswith(RERUN)
    query = select(bisect_starts.c.number).filter_by(repo_id=repo_id).where(lately).distinct()
    others = set(connection.scalars(query)) - {number}
    searches = (load(connection, repo_id, other).search for other in others)
    return any(search is None or not search.ending for search in searches)


def save(
    connection: Connection, repo_id: int, number: int, record: BisectState | Booking | Refund
) -> bool:
    issue = {"repo_id": repo_id, "number": number}
    match record:
        case BisectState():
            upsert(connection, bisects, issue | {"state": _STATE.dump_python(record, mode="json")})
        case Refund(probe_id):
            connection.execute(delete(bisect_starts).filter_by(**issue, probe=probe_id))
        case Booking(probe, whole, budget, now, alone):
            lock_issues(connection, repo_id)  # another issue may just have taken the day's last run
            used = spent(connection, repo_id, number, now)
            if budget and (used.exhausts(budget, probe.id) or used.paused_until(budget, probe.id)):
                return False
            if alone and _is_busy(connection, repo_id, number, now):
                return False
            insert_new(connection, bisect_starts, issue | {"probe": probe.id, "started_at": now})
            if whole:
                builds.save(connection, repo_id, [(whole.build, whole.jobs)], now)
                builds.mark_bisecting(connection, repo_id, whole.build.ref, probe.job)
    return True


def prune(connection: Connection, now: datetime) -> None:
    for table in (bisects, bisect_starts):
        its_issue = (issues.c.repo_id == table.c.repo_id) & (issues.c.number == table.c.number)
        connection.execute(delete(table).where(~select(issues.c.number).where(its_issue).exists()))
