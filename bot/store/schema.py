"""What all tables share. Each area declares its own tables on `metadata`, beside its queries."""

import pkgutil
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, DateTime, Dialect, MetaData, Table, Text, TypeDecorator
from sqlalchemy.dialects import postgresql, sqlite

# Named constraints are what lets a later migration drop or change them.
metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ck": "ck_%(table_name)s_%(constraint_name)s",
        "fk": "fk_%(table_name)s_%(column_0_N_name)s",
        "pk": "pk_%(table_name)s",
    }
)

Values = Mapping[str, Any] | Sequence[Mapping[str, Any]]


class UtcDateTime(TypeDecorator[datetime]):
    """An aware time in, an aware UTC time out, on either database."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is None:
            return None
        if value.tzinfo is None:
            raise ValueError("a stored time needs a time zone")
        return value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return None if value is None else value.replace(tzinfo=UTC)


class SafeText(TypeDecorator[str]):
    """Text from outside. PostgreSQL refuses NUL, and both databases refuse lone surrogates."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return value.replace("\0", "\ufffd").encode(errors="replace").decode()


def insert_for(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that has `on_conflict_do_update`, `on_conflict_do_nothing` and `excluded`."""
    if connection.dialect.name == "postgresql":
        return postgresql.insert(table)
    return sqlite.insert(table)


def upsert(
    connection: Connection,
    table: Table,
    values: Values,
    *,
    key: Sequence[str] | None = None,
    update: Sequence[str] | None = None,
) -> None:
    """Insert rows. Where `key` (the primary key) is taken, set `update` (all else given)."""
    rows = [values] if isinstance(values, Mapping) else list(values)
    if not rows:
        return
    key = key or table.primary_key.columns.keys()
    names = [name for name in rows[0] if name not in key] if update is None else update
    insert = insert_for(connection, table)
    if names:
        changes = {name: insert.excluded[name] for name in names}
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changes), rows)
    else:
        connection.execute(insert.on_conflict_do_nothing(index_elements=key), rows)


def insert_new(connection: Connection, table: Table, values: Mapping[str, Any]) -> bool:
    """Insert a row unless its key is taken, and say whether it went in."""
    insert = insert_for(connection, table).values(dict(values)).on_conflict_do_nothing()
    return connection.execute(insert.returning(*table.primary_key)).first() is not None


def all_tables() -> MetaData:
    """`metadata`, after importing every module that may declare a table."""
    store = import_module("bot.store")
    for module in pkgutil.walk_packages(store.__path__, "bot.store."):
        if not module.name.startswith("bot.store.migrations."):
            import_module(module.name)
    return metadata
