"""What each issue watches on main, and which issues a change must wake."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.db.schema import batches, lookup, upsert
from bot.db.tables import watches
from bot.history.store.joins import lock_history
from bot.model import TestId, Trigger


@dataclass(frozen=True, slots=True)
class Interest:
    """Jobs are given by the ids of their keys."""

    subject: int = 0  # a digest of what the issue tracks
    tests: tuple[TestId, ...] = ()
    jobs: tuple[int, ...] = ()
    logs: tuple[int, ...] = ()  # jobs whose logs are read even when they pass
    gone: tuple[int, ...] = ()
    blocked: tuple[tuple[int, Trigger], ...] = ()  # not run in the newest build of that kind
    any_build: bool = False  # a test or job has not been found yet
    searching: bool = False  # logs that it queued to find a test are still to be read
    out_of_sight: bool = False  # builds that matter to it cannot be listed or read
    incomplete: bool = False  # it waits for something to be read
    failed_at: int | None = None  # the position of its newest failure
    kept: tuple[int, ...] = ()  # row ids of runs that are not pruned, however old
    stale_at: datetime | None = None  # a build after this shows that it is not running


@dataclass(frozen=True, slots=True)
class Watch:
    number: int
    interest: Interest
    closed: bool


_INTEREST = TypeAdapter(Interest)
_DUE = select(*watches.c["number", "due"]).where(watches.c.due > 0).order_by(watches.c.number)


def get(connection: Connection, repo_id: int, number: int) -> Interest | None:
    row = lookup(connection, watches, repo_id=repo_id, number=number).first()
    return _INTEREST.validate_python(row.interest) if row else None


def current(connection: Connection, repo_id: int, now: datetime) -> list[Watch]:
    until = watches.c.closed_until
    query = select(watches).where(watches.c.repo_id == repo_id, until.is_(None) | (until > now))
    return [
        Watch(row.number, _INTEREST.validate_python(row.interest), row.closed_until is not None)
        for row in connection.execute(query)
    ]


def kept_runs(connection: Connection) -> set[int]:
    """Of every repository."""
    interests = connection.scalars(select(watches.c.interest))
    return {job_id for interest in interests for job_id in interest.get("kept", ())}


def register(connection: Connection, repo_id: int, number: int, interest: Interest) -> None:
    """From now on no change that matters to the issue goes unnoticed."""
    lock_history(connection, repo_id)
    data = _INTEREST.dump_python(interest, exclude_defaults=True)
    if interest.stale_at:
        data["stale_at"] = interest.stale_at.isoformat()
    row = {"repo_id": repo_id, "number": number, "interest": data, "closed_until": None}
    upsert(connection, watches, row)


def close(connection: Connection, repo_id: int, number: int, until: datetime | None) -> None:
    """Until then only what could reopen the issue wakes it, and afterwards nothing does."""
    change = update(watches).values(closed_until=until) if until else delete(watches)
    connection.execute(change.where(_this(repo_id, number)))


def mark_due(connection: Connection, repo_id: int, numbers: Iterable[int]) -> None:
    """Stored with the change itself, so that a crash before the wake-up loses nothing."""
    for batch in batches(numbers):
        these = (watches.c.repo_id == repo_id) & watches.c.number.in_(batch)
        connection.execute(update(watches).where(these).values(due=watches.c.due + 1))


def mark_all_due(connection: Connection, repo_id: int) -> None:
    these = (watches.c.repo_id == repo_id) & watches.c.closed_until.is_(None)
    connection.execute(update(watches).where(these).values(due=watches.c.due + 1))


def mark_incomplete_due(connection: Connection, repo_id: int, now: datetime) -> None:
    still_open = (watch for watch in current(connection, repo_id, now) if not watch.closed)
    mark_due(connection, repo_id, [w.number for w in still_open if w.interest.incomplete])


def due(connection: Connection, repo_id: int) -> dict[int, int]:
    return {row.number: row.due for row in lookup(connection, _DUE, repo_id=repo_id)}


def mark_woken(connection: Connection, repo_id: int, woken: Collection[tuple[int, int]]) -> None:
    for number, count in woken:
        unchanged = _this(repo_id, number) & (watches.c.due == count)
        connection.execute(update(watches).where(unchanged).values(due=0))


def mark_current(connection: Connection, repo_id: int, number: int) -> None:
    """The issue is about to read everything stored so far."""
    lock_history(connection, repo_id)
    connection.execute(update(watches).where(_this(repo_id, number)).values(due=0))


def _this(repo_id: int, number: int) -> ColumnElement[bool]:
    return (watches.c.repo_id == repo_id) & (watches.c.number == number)
