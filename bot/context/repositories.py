"""The repositories that the App is installed on, and those that it has lately left."""

from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urlsplit

from sqlalchemy import ColumnElement, Connection, Row, delete, inspect, null, select, update

from bot.db.schema import lookup, upsert
from bot.db.tables import builds, former_names, metadata, repositories, tasks, watches
from bot.model import RepoRef, Repository

KEEP_HIDDEN = timedelta(days=30)

_INSTALLED = repositories.c.hidden_at.is_(None)
_LISTED = select(repositories).where(_INSTALLED).order_by(repositories.c.id)  # none that is hidden
_HELD = repositories.c["id", "installation_id", "full_name", "html_url"]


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


@dataclass(frozen=True, slots=True)
class Holding:
    """A repository of which data is held, be it hidden or not."""

    id: int
    installation_id: int
    full_name: str
    html_url: str
    hidden_at: datetime | None

    def is_same(self, full_name: str, url: str) -> bool:
        """As one with its id. Ids are one server's own, but a server may change its address."""
        return server_of(url) == server_of(self.html_url) or full_name == self.full_name


def server_of(url: str) -> str:
    parts = urlsplit(url.lower())
    return f"{parts.scheme}://{parts.netloc}"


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
    return [_stored(row) for row in connection.execute(_LISTED.where(*conditions))]


def get(connection: Connection, repo_id: int) -> StoredRepository | None:
    row = lookup(connection, _LISTED, id=repo_id).first()
    return _stored(row) if row else None


def by_name(connection: Connection, full_name: str) -> StoredRepository | None:
    return next(iter(_where(connection, repositories.c.name_key == full_name.lower())), None)


def by_former_name(connection: Connection, full_name: str) -> StoredRepository | None:
    renamed = select(former_names.c.repo_id).filter_by(name_key=full_name.lower())
    return next(iter(_where(connection, repositories.c.id.in_(renamed))), None)


def active(connection: Connection) -> list[StoredRepository]:
    """Those that the bot may act on."""
    return _where(connection, ~repositories.c.suspended, ~repositories.c.archived)


def any_has_notes(connection: Connection) -> bool:
    query = select(repositories.c.id).where(repositories.c.watch.contains('"notes": true'))
    return connection.scalar(query.limit(1)) is not None


def of_installation(connection: Connection, installation_id: int) -> list[StoredRepository]:
    return _where(connection, repositories.c.installation_id == installation_id)


def installation_ids(connection: Connection) -> list[int]:
    query = select(repositories.c.installation_id).where(_INSTALLED)
    return list(connection.scalars(query.distinct()))


def holdings(connection: Connection) -> list[Holding]:
    """Also of tables that are yet to be made or upgraded, as `doctor` finds them."""
    tables = inspect(connection)
    if not tables.has_table(repositories.name):
        return []
    upgraded = any(each["name"] == "hidden_at" for each in tables.get_columns(repositories.name))
    query = select(*_HELD, repositories.c.hidden_at if upgraded else null().label("hidden_at"))
    rows = connection.execute(query.order_by(repositories.c.full_name))
    return [Holding(**row) for row in rows.mappings()]


def hidden(connection: Connection, repo_id: int) -> Holding | None:
    query = select(*_HELD, repositories.c.hidden_at).filter_by(id=repo_id).where(~_INSTALLED)
    row = connection.execute(query).mappings().first()
    return Holding(**row) if row else None


def save(
    connection: Connection, installation_id: int, repository: Repository, now: datetime
) -> StoredRepository:
    """Record what GitHub has just said. A name belongs to whichever repository had it last."""
    if left := hidden(connection, repository.id):
        if left.is_same(repository.full_name, repository.html_url):
            restore(connection, repository.id, installation_id)
        else:
            purge(connection, repository.id)
    before = get(connection, repository.id)
    if before and before.repository.private and not repository.private:
        conceal(connection, repository.id, "buildkite")  # until its pipelines are checked again
    name_key = repository.full_name.lower()
    _leave_old_name(connection, repository.id, name_key)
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


def _leave_old_name(connection: Connection, repo_id: int, name_key: str) -> None:
    """Comments link to the pages by the name that the repository had then."""
    old = connection.scalar(select(repositories.c.name_key).filter_by(id=repo_id))
    if old != name_key:
        connection.execute(delete(former_names).filter_by(name_key=name_key))
        if old:
            upsert(connection, former_names, {"name_key": old, "repo_id": repo_id})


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


def hide(connection: Connection, repo_id: int, installation_id: int, now: datetime) -> bool:
    """False if it has moved on to another installation meanwhile."""
    row = update(repositories).filter_by(id=repo_id, installation_id=installation_id)
    if not connection.execute(row.where(_INSTALLED).values(hidden_at=now)).rowcount:
        return False
    connection.execute(delete(tasks).filter_by(repo_id=repo_id))
    return True


def restore(connection: Connection, repo_id: int, installation_id: int) -> None:
    """Its waiting tasks were dropped, so all of its issues are to be looked at again."""
    back = {"installation_id": installation_id, "hidden_at": None, "swept_at": None}
    connection.execute(update(repositories).filter_by(id=repo_id).values(back))


def purge(connection: Connection, repo_id: int) -> bool:
    """Delete everything stored about a repository. False if the App is installed on it."""
    row = select(repositories.c.hidden_at).filter_by(id=repo_id).with_for_update()
    if connection.execute(row).first() == (None,):
        return False
    for table in reversed(metadata.sorted_tables):
        if "repo_id" in table.c:
            connection.execute(delete(table).where(table.c.repo_id == repo_id))
    connection.execute(delete(repositories).where(repositories.c.id == repo_id))
    return True


def prune(connection: Connection, now: datetime) -> bool:
    """One repository at a time, as webhooks may be waiting behind it."""
    due = select(repositories.c.id).where(repositories.c.hidden_at <= now - KEEP_HIDDEN)
    repo_id = connection.scalar(due.limit(1))
    return repo_id is not None and purge(connection, repo_id)


def lock_issues(connection: Connection, repo_id: int) -> None:
    """Make others that decide about this repository's issues wait for this transaction."""
    row = select(repositories.c.id).filter_by(id=repo_id)
    connection.execute(row.with_for_update(key_share=True))


def conceal(connection: Connection, repo_id: int, provider: str) -> None:
    """Until the service has been asked again, nothing of it may be quoted."""
    these = update(builds).filter_by(repo_id=repo_id, provider=provider, disclosable=True)
    if connection.execute(these.values(disclosable=False)).rowcount:
        still_open = update(watches).filter_by(repo_id=repo_id, closed_until=None)
        connection.execute(still_open.values(due=watches.c.due + 1))
