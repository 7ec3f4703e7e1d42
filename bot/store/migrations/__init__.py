"""Brings a database to the newest schema. The revisions are in `versions/`."""

import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, func, select

from bot.errors import InputError

ADVISORY_LOCK = 0x5348_4552_4946_46  # any number that other users of the database do not pick
_one_at_a_time = threading.Lock()  # Alembic keeps its context in module globals


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def migrate(connection: Connection) -> None:
    """Upgrade in the caller's transaction. On SQLite that transaction is itself the lock."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))
    try:
        with _one_at_a_time:
            command.upgrade(alembic_config(connection), "head")
    except CommandError as error:
        raise InputError(
            f"DATABASE_URL: a newer ci-sheriff, or another program, set this database up ({error})"
        ) from None
