"""Which pull requests are followed for which issue."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, select

from bot.db.schema import upsert
from bot.db.tables import fix_pulls

KEPT = timedelta(days=30)


def add(connection: Connection, repo_id: int, number: int, pull: int, now: datetime) -> None:
    """An issue's timeline may not list the pull request yet."""
    row = {"repo_id": repo_id, "number": number, "pull": pull, "branch": "", "seen_at": now}
    upsert(connection, fix_pulls, row, update=["seen_at"])


def follow(
    connection: Connection,
    repo_id: int,
    number: int,
    branches: Mapping[int, str | None],
    now: datetime,
) -> None:
    """Each pull request with its branch, or with None once it needs no following."""
    own = delete(fix_pulls).filter_by(repo_id=repo_id, number=number)
    connection.execute(own.where(fix_pulls.c.pull.in_(branches)))
    rows = [
        {"repo_id": repo_id, "number": number, "pull": pull, "branch": branch, "seen_at": now}
        for pull, branch in branches.items()
        if branch is not None
    ]
    upsert(connection, fix_pulls, rows)


def pulls_of(connection: Connection, repo_id: int, number: int) -> list[int]:
    query = select(fix_pulls.c.pull).filter_by(repo_id=repo_id, number=number)
    return list(connection.scalars(query))


def issues_of(connection: Connection, repo_id: int, pull: int) -> list[int]:
    query = select(fix_pulls.c.number).filter_by(repo_id=repo_id, pull=pull)
    return list(connection.scalars(query))


def issues_by_pull(connection: Connection, repo_id: int) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for row in connection.execute(select(fix_pulls).filter_by(repo_id=repo_id)):
        found.setdefault(row.pull, []).append(row.number)
    return found


def any_followed(
    connection: Connection, repo_id: int | None, branch: str | None = None, pull: int | None = None
) -> bool:
    """In that repository or in any; by its number if that is known, or else by its branch."""
    wanted = {"repo_id": repo_id, "pull": pull, "branch": None if pull else branch}
    query = select(fix_pulls.c.pull).filter_by(**{k: v for k, v in wanted.items() if v is not None})
    return connection.scalar(query.limit(1)) is not None


def prune(connection: Connection, now: datetime) -> None:
    connection.execute(delete(fix_pulls).where(fix_pulls.c.seen_at < now - KEPT))
