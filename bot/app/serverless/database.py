"""Makes sure that a pass has a usable database, and has it to itself."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from sqlalchemy import func, make_url, select

from bot.db.database import Database
from bot.db.migrations import newest_revision
from bot.db.tables import repositories
from bot.errors import InputError

LOCK_SECONDS = 5
PASS_LOCK = 0x5348_4552_5255_4E  # any number that other users of the database do not pick
OF_A_SERVER = "DATABASE_URL is the database of a GitHub App. Give `run` one of its own."
IN_USE = "another `ci-sheriff run` is using the database in DATABASE_URL"


def sqlite_file(database_url: str) -> Path | None:
    return (
        Path(make_url(database_url).database or "") if database_url.startswith("sqlite") else None
    )


def set_aside_if_unusable(path: Path) -> str | None:
    """Why the file cannot be used, if so. It is kept under another name."""
    if not path.is_file() or (problem := _problem(path)) is None:
        return None
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{path}.unusable{suffix}")
    return problem


def _problem(path: Path) -> str | None:
    try:
        with closing(sqlite3.connect(path)) as connection:
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if "owner" in tables and connection.execute("SELECT 1 FROM owner").fetchone():
                raise InputError(OF_A_SERVER)
            if connection.execute("PRAGMA quick_check").fetchone() != ("ok",):
                return "The saved state is damaged"
            if "alembic_version" not in tables:
                return None
            query = "SELECT max(version_num) FROM alembic_version"
            is_newer = str(connection.execute(query).fetchone()[0]) > newest_revision()
    except sqlite3.OperationalError as error:  # the file is not at fault
        raise InputError(f"DATABASE_URL: cannot use {path}: {error}") from None
    except sqlite3.DatabaseError:
        return "The saved state is damaged"
    return "The saved state is from a newer ci-sheriff" if is_newer else None


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Two passes at once would answer everything twice."""
    try:
        lock = sqlite3.connect(f"{path}.lock", timeout=LOCK_SECONDS)
    except sqlite3.OperationalError as error:
        raise InputError(f"DATABASE_URL: cannot use {path}: {error}") from None
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise InputError(IN_USE) from None
        yield


@asynccontextmanager
async def claimed(db: Database) -> AsyncIterator[None]:
    """Refuses a server's database, and does for PostgreSQL what `locked` does for a file."""
    installed = select(repositories.c.id).where(repositories.c.installation_id != 0).limit(1)
    if await db.read(lambda connection: connection.scalar(installed)):
        raise InputError(OF_A_SERVER)
    with db.engine.connect() as connection:
        if not (db.is_sqlite or connection.scalar(select(func.pg_try_advisory_lock(PASS_LOCK)))):
            raise InputError(IN_USE)
        connection.commit()
        yield
