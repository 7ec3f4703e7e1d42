"""What each issue watches on main, and which issues a change must wake."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.model import TestId
from bot.store.history.codec import batches
from bot.store.history.tables import lock_history, watches
from bot.store.schema import upsert

FIRST_RETRY, LAST_RETRY = timedelta(seconds=4), timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Interest:
    """Jobs are given by the ids of their keys."""

    subject: int = 0  # a digest of what the issue tracks
    tests: tuple[TestId, ...] = ()
    jobs: tuple[int, ...] = ()
    logs: tuple[int, ...] = ()  # jobs whose logs are read even when they pass
    gone: tuple[int, ...] = ()
    any_build: bool = False  # a test or job has not been found yet
    searching: bool = False  # logs that it queued to find a test are still to be read
    out_of_sight: bool = False  # a service refused builds that matter to it
    failed_at: int | None = None  # the position of its newest failure
    stale_at: datetime | None = None  # a build after this shows that it is not running


@dataclass(frozen=True, slots=True)
class Watch:
    number: int
    interest: Interest
    closed: bool


_INTEREST = TypeAdapter(Interest)


def get(connection: Connection, repo_id: int, number: int) -> Interest | None:
    data = connection.scalar(select(watches.c.interest).where(_this(repo_id, number)))
    return None if data is None else _INTEREST.validate_python(data)


def current(connection: Connection, repo_id: int, now: datetime) -> list[Watch]:
    until = watches.c.closed_until
    query = select(watches).where(watches.c.repo_id == repo_id, until.is_(None) | (until > now))
    return [
        Watch(row.number, _INTEREST.validate_python(row.interest), row.closed_until is not None)
        for row in connection.execute(query)
    ]


def register(connection: Connection, repo_id: int, number: int, interest: Interest) -> None:
    """From now on no change that matters to the issue goes unnoticed."""
    lock_history(connection, repo_id)
    data = _INTEREST.dump_python(interest, exclude_defaults=True)
    if interest.stale_at:
        data["stale_at"] = interest.stale_at.isoformat()
    row = {"repo_id": repo_id, "number": number, "interest": data, "closed_until": None}
    upsert(connection, watches, row)


def close(connection: Connection, repo_id: int, number: int, until: datetime) -> None:
    connection.execute(update(watches).where(_this(repo_id, number)).values(closed_until=until))


def forget(connection: Connection, repo_id: int, number: int) -> None:
    connection.execute(delete(watches).where(_this(repo_id, number)))


def mark_due(connection: Connection, repo_id: int, numbers: Iterable[int]) -> None:
    """Stored with the change itself, so that a crash before the wake-up loses nothing."""
    for batch in batches(numbers):
        these = (watches.c.repo_id == repo_id) & watches.c.number.in_(batch)
        connection.execute(update(watches).where(these).values(due=watches.c.due + 1))


def mark_all_due(connection: Connection, repo_id: int, *, only_waiting: bool = False) -> None:
    these = (watches.c.repo_id == repo_id) & watches.c.closed_until.is_(None)
    if only_waiting:
        these &= watches.c.retry_at.is_not(None)
    connection.execute(update(watches).where(these).values(due=watches.c.due + 1))


def due(connection: Connection, repo_id: int) -> dict[int, int]:
    query = select(watches.c.number, watches.c.due).where(
        watches.c.repo_id == repo_id, watches.c.due > 0
    )
    return {row.number: row.due for row in connection.execute(query.order_by(watches.c.number))}


def mark_woken(connection: Connection, repo_id: int, woken: Collection[tuple[int, int]]) -> None:
    for number, count in woken:
        unchanged = _this(repo_id, number) & (watches.c.due == count)
        connection.execute(update(watches).where(unchanged).values(due=0))


def mark_current(connection: Connection, repo_id: int, number: int) -> None:
    """The issue is about to read everything stored so far."""
    lock_history(connection, repo_id)
    connection.execute(update(watches).where(_this(repo_id, number)).values(due=0))


def next_retry(
    connection: Connection, repo_id: int, number: int, complete: bool, now: datetime
) -> timedelta | None:
    """How long until an incomplete history is tried again; None when that is already arranged."""
    this = _this(repo_id, number)
    row = connection.execute(select(watches.c.retry_at, watches.c.retries).where(this)).first()
    if row is None or (complete and row.retry_at is None):
        return None
    if complete:
        connection.execute(update(watches).where(this).values(retry_at=None, retries=0))
        return None
    if row.retry_at is not None and row.retry_at > now + FIRST_RETRY / 4:
        return None
    delay: timedelta = min(LAST_RETRY, FIRST_RETRY * 2 ** min(row.retries, 12))
    connection.execute(
        update(watches).where(this).values(retry_at=now + delay, retries=row.retries + 1)
    )
    return delay


def _this(repo_id: int, number: int) -> ColumnElement[bool]:
    return (watches.c.repo_id == repo_id) & (watches.c.number == number)
