"""Caps the loud writes per repository and hour, so that a fault cannot flood a project."""

from datetime import datetime, timedelta

from sqlalchemy import BigInteger, Column, Connection, Table, Text, delete, func, select

from bot.store.repositories import repositories
from bot.store.schema import UtcDateTime, metadata, upsert

WINDOW = timedelta(hours=1)

slots = Table(
    "storm_slots",
    metadata,
    Column("repo_id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("at", UtcDateTime, nullable=False),
)


def claim(
    connection: Connection, repo_id: int, kind: str, key: str, limit: int, now: datetime
) -> datetime | None:
    """Take a slot, or say when the next is free. Trying the same write again takes no other."""
    # Workers on PostgreSQL would otherwise all count the same free slot.
    connection.execute(select(repositories.c.id).filter_by(id=repo_id).with_for_update())
    others = select(func.count(), func.min(slots.c.at)).where(
        slots.c.repo_id == repo_id,
        slots.c.kind == kind,
        slots.c.key != key,
        slots.c.at > now - WINDOW,
    )
    taken, oldest = connection.execute(others).one()
    if taken >= limit:
        return (oldest or now) + WINDOW
    upsert(connection, slots, {"repo_id": repo_id, "kind": kind, "key": key, "at": now})
    return None


def prune(connection: Connection, now: datetime) -> None:
    connection.execute(delete(slots).where(slots.c.at <= now - WINDOW))
