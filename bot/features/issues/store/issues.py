"""The issues that the bot looks after."""

from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Table, delete, insert, or_, select, update

from bot.db.schema import batches, lookup, upsert
from bot.db.tables import issue_keys, issues
from bot.features.issues.lifecycle import Lifecycle, StoredIssue
from bot.features.issues.snapshot import Written
from bot.history.model.fingerprint import FINGERPRINT_VERSION, Fingerprint

# Longer than anyone looks back for "seen before" or waits to reopen.
KEEP_CLOSED = timedelta(days=400)
# A closed issue older than this is not worth reading again after an upgrade.
RECOMPUTE_CLOSED = timedelta(days=30)


_LIFECYCLE = TypeAdapter(Lifecycle)


def _is(table: Table, repo_id: int, number: int) -> ColumnElement[bool]:
    return (table.c.repo_id == repo_id) & (table.c.number == number)


def _dump(lifecycle: Lifecycle) -> Any:
    return _LIFECYCLE.dump_python(lifecycle, mode="json", exclude_defaults=True)


def get(connection: Connection, repo_id: int, number: int) -> StoredIssue | None:
    row = lookup(connection, issues, repo_id=repo_id, number=number).first()
    if row is None:
        return None
    return StoredIssue(
        row.number,
        row.title,
        row.created_at,
        Fingerprint.from_json(row.fingerprint),
        _LIFECYCLE.validate_python(row.memory),
        row.active,
        row.closed_at,
        row.closed_as,
        row.closed_by_bot,
    )


def known_numbers(connection: Connection, repo_id: int, numbers: Collection[int]) -> set[int]:
    """Those of `numbers` that are stored, muted ones too."""
    query = select(issues.c.number).where(issues.c.repo_id == repo_id)
    return {
        number
        for batch in batches(numbers)
        for number in connection.scalars(query.where(issues.c.number.in_(batch)))
    }


def open_numbers(connection: Connection, repo_id: int) -> list[int]:
    query = select(issues.c.number).where(
        issues.c.repo_id == repo_id, issues.c.closed_at.is_(None), issues.c.active
    )
    return list(connection.scalars(query.order_by(issues.c.number)))


def save(connection: Connection, repo_id: int, issue: StoredIssue) -> None:
    identity = {"repo_id": repo_id, "number": issue.number, "closed_at": issue.closed_at}
    values = {
        "title": issue.title,
        "created_at": issue.created_at,
        "active": issue.active,
        "closed_as": issue.closed_as,
        "closed_by_bot": issue.closed_by_bot,
        "signature": next(iter(issue.fingerprint.signatures), None),
        "signature_version": issue.fingerprint.version,
        "fingerprint": issue.fingerprint.to_json(),
        "memory": _dump(issue.lifecycle),
    }
    upsert(connection, issues, identity | values)
    connection.execute(delete(issue_keys).where(_is(issue_keys, repo_id, issue.number)))
    if issue.active and (keys := issue.fingerprint.keys()):
        connection.execute(insert(issue_keys), [identity | {"key": key} for key in sorted(keys)])


def remember(connection: Connection, repo_id: int, number: int, lifecycle: Lifecycle) -> None:
    connection.execute(
        update(issues).where(_is(issues, repo_id, number)).values(memory=_dump(lifecycle))
    )


def written(connection: Connection, repo_id: int, number: int) -> Written | None:
    data = connection.scalar(select(issues.c.written).where(_is(issues, repo_id, number)))
    return Written(**data) if data else None


def set_written(connection: Connection, repo_id: int, number: int, written: Written) -> None:
    this = update(issues).where(_is(issues, repo_id, number))
    connection.execute(this.values(written=asdict(written)))


def look_again(connection: Connection, repo_id: int, number: int, at: datetime | None) -> None:
    connection.execute(update(issues).where(_is(issues, repo_id, number)).values(look_again_at=at))


def mark_open(connection: Connection, repo_id: int, number: int) -> None:
    for table in (issue_keys, issues):
        connection.execute(update(table).where(_is(table, repo_id, number)).values(closed_at=None))


def due(connection: Connection, now: datetime) -> list[tuple[int, int]]:
    """Repository id and number of each issue whose time has come, or that an upgrade outdated."""
    found = select(issues.c.repo_id, issues.c.number).where(issues.c.active)
    stale = found.where(
        issues.c.signature_version < FINGERPRINT_VERSION,
        or_(issues.c.closed_at.is_(None), issues.c.closed_at >= now - RECOMPUTE_CLOSED),
    )
    rows = connection.execute(found.where(issues.c.look_again_at <= now).union(stale))
    return sorted((repo_id, number) for repo_id, number in rows)


def remove(connection: Connection, repo_id: int, number: int) -> None:
    for table in (issue_keys, issues):
        connection.execute(delete(table).where(_is(table, repo_id, number)))


def prune(connection: Connection, now: datetime) -> None:
    for table in (issue_keys, issues):
        connection.execute(delete(table).where(table.c.closed_at < now - KEEP_CLOSED))
