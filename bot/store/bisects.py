"""Each issue's latest bisect, and the jobs that bisects have started."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import JSON, BigInteger, Column, Connection, Index, Table, delete, select

from bot.rules.schema import Bisect
from bot.store.issue_links import lock
from bot.store.issues import issues
from bot.store.schema import SafeText, UtcDateTime, insert_new, metadata, upsert
from bot.triage.bisect import Search

DAY = timedelta(days=1)

bisects = Table(
    "bisects",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("state", JSON, nullable=False),
)

# Apart from the searches, so that cancelling and asking again does not renew the budget.
bisect_starts = Table(
    "bisect_starts",
    metadata,
    Column("repo_id", BigInteger, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("sha", SafeText, primary_key=True),
    Column("started_at", UtcDateTime, nullable=False),
    Index(None, "repo_id", "started_at"),
)


@dataclass(frozen=True, slots=True)
class BisectState:
    search: Search | None = None
    # By comment, until it is answered, so that no request is taken up twice.
    replies: dict[int, tuple[bool, str]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class OverBudget:
    until: datetime | None  # None: waiting does not help


_STATE = TypeAdapter(BisectState)


def load(connection: Connection, repo_id: int, number: int) -> BisectState:
    query = select(bisects.c.state).filter_by(repo_id=repo_id, number=number)
    return _STATE.validate_python(connection.scalar(query) or {})


def save(connection: Connection, repo_id: int, number: int, state: BisectState) -> None:
    data = _STATE.dump_python(state, mode="json")
    upsert(connection, bisects, {"repo_id": repo_id, "number": number, "state": data})


def spend(
    connection: Connection, repo_id: int, number: int, sha: str, budget: Bisect, now: datetime
) -> OverBudget | None:
    """Book a run on the commit, once, if the budget allows it."""
    lock(connection, repo_id)
    issue = {"repo_id": repo_id, "number": number}
    own = connection.scalars(select(bisect_starts.c.sha).filter_by(**issue)).all()
    if sha in own:
        return None
    if len(own) >= budget.runs_per_issue or budget.runs_per_day == 0:
        return OverBudget(None)
    at = bisect_starts.c.started_at
    query = select(at).filter_by(repo_id=repo_id).where(at > now - DAY).order_by(at)
    today = connection.scalars(query).all()
    if len(today) >= budget.runs_per_day:
        return OverBudget(today[-budget.runs_per_day] + DAY)
    insert_new(connection, bisect_starts, issue | {"sha": sha, "started_at": now})
    return None


def prune(connection: Connection, now: datetime) -> None:
    for table in (bisects, bisect_starts):
        its_issue = (issues.c.repo_id == table.c.repo_id) & (issues.c.number == table.c.number)
        connection.execute(delete(table).where(~select(issues.c.number).where(its_issue).exists()))


def refund(connection: Connection, repo_id: int, number: int, sha: str) -> None:
    connection.execute(delete(bisect_starts).filter_by(repo_id=repo_id, number=number, sha=sha))
