"""Each repository's rules file as it was last read, and as it last was valid."""

from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Connection,
    LargeBinary,
    Table,
    select,
    update,
)

from bot.store.schema import SafeText, UtcDateTime, insert_new, metadata

rules_files = Table(
    "rules_files",
    metadata,
    Column("repo_id", BigInteger, primary_key=True, autoincrement=False),
    Column("version", BigInteger, nullable=False),
    Column("content", LargeBinary),
    Column("unreadable", SafeText),
    Column("last_good", LargeBinary),
    Column("checked_at", UtcDateTime),
    Column("announced", Boolean, nullable=False),
)


@dataclass(frozen=True, slots=True)
class RulesFile:
    version: int = 0  # rises with every change to the row; 0 when there is none
    content: bytes | None = None  # None: there is no file, or it is unreadable
    unreadable: str | None = None  # why
    last_good: bytes | None = None
    checked_at: datetime | None = None  # None: a push may have changed it
    announced: bool = True  # the open issues have been woken since it changed


def load(connection: Connection, repo_id: int) -> RulesFile:
    columns = (column for column in rules_files.c if column.name != "repo_id")
    query = select(*columns).where(rules_files.c.repo_id == repo_id)
    row = connection.execute(query).mappings().first()
    return RulesFile(**row) if row else RulesFile()


def save(connection: Connection, repo_id: int, file: RulesFile) -> bool:
    """False if the row changed since `file.version` was loaded, so that a slow read cannot win."""
    values = asdict(file) | {"version": file.version + 1}
    if file.version == 0:
        return insert_new(connection, rules_files, values | {"repo_id": repo_id})
    row = update(rules_files).filter_by(repo_id=repo_id, version=file.version)
    return connection.execute(row.values(values)).rowcount > 0


def expire(connection: Connection, repo_id: int) -> None:
    """Make every process read the file again before it next uses the rules."""
    row = update(rules_files).filter_by(repo_id=repo_id)
    connection.execute(row.values(checked_at=None, version=rules_files.c.version + 1))
