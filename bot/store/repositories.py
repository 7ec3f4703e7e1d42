"""The repositories that the App is installed on."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    Row,
    Table,
    Text,
    delete,
    select,
    update,
)

from bot.model import RepoRef, Repository
from bot.store.history.builds import conceal
from bot.store.schema import UtcDateTime, all_tables, metadata, upsert

repositories = Table(
    "repositories",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("installation_id", BigInteger, nullable=False, index=True),
    Column("full_name", Text, nullable=False),
    Column("name_key", Text, nullable=False, index=True),  # GitHub's names ignore letter case
    Column("default_branch", Text, nullable=False),
    Column("private", Boolean, nullable=False),
    Column("archived", Boolean, nullable=False),
    Column("html_url", Text, nullable=False),
    Column("installed_at", UtcDateTime, nullable=False),
    Column("suspended", Boolean, nullable=False),
    Column("watch", Text),  # JSON: the rules that say which issues matter; null: not read yet
    Column("swept_at", UtcDateTime),  # issues changed before this were looked at; null: none were
)


@dataclass(frozen=True, slots=True)
class StoredRepository:
    repository: Repository
    installation_id: int
    installed_at: datetime
    suspended: bool
    watch: str | None
    swept_at: datetime | None

    @property
    def ref(self) -> RepoRef:
        return RepoRef(self.installation_id, self.repository.id, self.repository.full_name)


def _stored(row: Row[Any]) -> StoredRepository:
    repository = Repository(
        row.id, row.full_name, row.default_branch, row.private, row.html_url, row.archived
    )
    return StoredRepository(
        repository,
        row.installation_id,
        row.installed_at,
        row.suspended,
        row.watch,
        row.swept_at,
    )


def _where(connection: Connection, *conditions: ColumnElement[bool]) -> list[StoredRepository]:
    query = select(repositories).where(*conditions).order_by(repositories.c.id)
    return [_stored(row) for row in connection.execute(query)]


def get(connection: Connection, repo_id: int) -> StoredRepository | None:
    return next(iter(_where(connection, repositories.c.id == repo_id)), None)


def by_name(connection: Connection, full_name: str) -> StoredRepository | None:
    return next(iter(_where(connection, repositories.c.name_key == full_name.lower())), None)


def active(connection: Connection) -> list[StoredRepository]:
    """Those that the bot may act on."""
    return _where(connection, ~repositories.c.suspended, ~repositories.c.archived)


def of_installation(connection: Connection, installation_id: int) -> list[StoredRepository]:
    return _where(connection, repositories.c.installation_id == installation_id)


def installation_ids(connection: Connection) -> list[int]:
    return list(connection.scalars(select(repositories.c.installation_id).distinct()))


def save(
    connection: Connection, installation_id: int, repository: Repository, now: datetime
) -> StoredRepository:
    """Record what GitHub has just said. A name belongs to whichever repository had it last."""
    before = get(connection, repository.id)
    if before and before.repository.private and not repository.private:
        conceal(connection, repository.id, "buildkite")  # until its pipelines are checked again
    name_key = repository.full_name.lower()
    connection.execute(
        update(repositories)
        .where(repositories.c.name_key == name_key, repositories.c.id != repository.id)
        .values(name_key="")
    )
    facts = asdict(repository) | {
        "installation_id": installation_id,
        "name_key": name_key,
    }
    row = facts | {"installed_at": now, "suspended": False}
    upsert(connection, repositories, row, update=[*facts, "suspended"])
    return _where(connection, repositories.c.id == repository.id)[0]


def date_back(connection: Connection, repo_id: int, installed_by: datetime) -> None:
    later = (repositories.c.id == repo_id) & (repositories.c.installed_at > installed_by)
    connection.execute(update(repositories).where(later).values(installed_at=installed_by))


def set_watch(connection: Connection, repo_id: int, watch: str | None) -> None:
    """Other issues may matter now, so all of them are to be looked at again."""
    mine = update(repositories).where(repositories.c.id == repo_id)
    connection.execute(mine.values(watch=watch, swept_at=None))


def mark_swept(connection: Connection, repo_id: int, watch: str, at: datetime) -> None:
    unchanged = (repositories.c.id == repo_id) & (repositories.c.watch == watch)
    connection.execute(update(repositories).where(unchanged).values(swept_at=at))


def set_suspended(connection: Connection, installation_id: int, suspended: bool) -> None:
    mine = repositories.c.installation_id == installation_id
    connection.execute(update(repositories).where(mine).values(suspended=suspended))


def remove(connection: Connection, repo_id: int) -> None:
    """Delete the repository and everything stored about it."""
    for table in reversed(all_tables().sorted_tables):
        if "repo_id" in table.c:
            connection.execute(delete(table).where(table.c.repo_id == repo_id))
    connection.execute(delete(repositories).where(repositories.c.id == repo_id))
