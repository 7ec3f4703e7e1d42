"""When each chore of the sweep was last done, and the pruning of old rows."""

import sys
from collections.abc import Callable
from datetime import datetime

from sqlalchemy import Column, Connection, Table, Text, select

from bot.store.schema import UtcDateTime, all_tables, metadata, upsert

chores = Table(
    "chores",
    metadata,
    Column("name", Text, primary_key=True),
    Column("done_at", UtcDateTime, nullable=False),
)


def last_done(connection: Connection, name: str) -> datetime | None:
    done_at: datetime | None = connection.scalar(
        select(chores.c.done_at).where(chores.c.name == name)
    )
    return done_at


def mark_done(connection: Connection, name: str, at: datetime) -> None:
    upsert(connection, chores, {"name": name, "done_at": at})


def pruners() -> list[Callable[[Connection, datetime], object]]:
    """Every `prune(connection, now)` in this package. One that returns True has more to do."""
    all_tables()
    modules = [
        module for name, module in list(sys.modules.items()) if name.startswith("bot.store.")
    ]
    found = [getattr(module, "prune", None) for module in modules]
    return list(dict.fromkeys(prune for prune in found if callable(prune)))
