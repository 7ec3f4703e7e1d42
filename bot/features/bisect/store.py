"""Each issue's latest bisect, and the jobs that bisects have started."""

from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select

from bot.context.repositories import lock_issues
from bot.db.schema import insert_new, upsert
from bot.db.tables import bisect_starts, bisects, issues
from bot.features.bisect.snapshot import DAY, BisectState, Booking, Refund, Spent
from bot.history.store import builds

_STATE = TypeAdapter(BisectState)


def load(connection: Connection, repo_id: int, number: int) -> BisectState:
    query = select(bisects.c.state).filter_by(repo_id=repo_id, number=number)
    return _STATE.validate_python(connection.scalar(query) or {})


def spent(connection: Connection, repo_id: int, number: int, now: datetime) -> Spent:
    own = select(bisect_starts.c.probe).filter_by(repo_id=repo_id, number=number)
    at = bisect_starts.c.started_at
    today = select(at).filter_by(repo_id=repo_id).where(at > now - DAY).order_by(at)
    return Spent(frozenset(connection.scalars(own)), tuple(connection.scalars(today)))


def save(
    connection: Connection, repo_id: int, number: int, record: BisectState | Booking | Refund
) -> bool:
    issue = {"repo_id": repo_id, "number": number}
    match record:
        case BisectState():
            upsert(connection, bisects, issue | {"state": _STATE.dump_python(record, mode="json")})
        case Refund(probe_id):
            connection.execute(delete(bisect_starts).filter_by(**issue, probe=probe_id))
        case Booking(probe, whole, budget, now):
            lock_issues(connection, repo_id)  # another issue may just have taken the day's last run
            used = spent(connection, repo_id, number, now)
            if budget and (used.exhausts(budget, probe.id) or used.paused_until(budget, probe.id)):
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
