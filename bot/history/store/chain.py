"""Main's first-parent chain. A commit keeps its position for as long as main has it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Connection,
    Result,
    Select,
    case,
    delete,
    func,
    insert,
    or_,
    select,
    true,
    update,
)

from bot import redaction
from bot.db.schema import batches, lookup
from bot.db.tables import builds, commits, mains
from bot.history.model.landing import CommitTimes, landing_times
from bot.history.store import watches
from bot.history.store.joins import BUILT_COMMIT, IS_MAIN, lock_history, outdate_summaries
from bot.model import Commit, Trigger
from bot.model.builds import QUEUE_BRANCHES

FIRST_POSITION = 1_000_000  # leaves room to extend the chain backwards
MAX_TITLE = 300
COLUMNS = commits.c["sha", "position", "parent", "is_merge", "title", "committed_at"]
_HEAD = select(*COLUMNS).order_by(commits.c.position.desc()).limit(1)


@dataclass(frozen=True, slots=True)
class MainCommit:
    sha: str
    position: int
    parent: str | None
    is_merge: bool
    title: str
    committed_at: datetime


def head(connection: Connection, repo_id: int) -> MainCommit | None:
    return _one(lookup(connection, _HEAD, repo_id=repo_id))


def tail(connection: Connection, repo_id: int) -> MainCommit | None:
    return _one(connection.execute(_select(repo_id).order_by(commits.c.position).limit(1)))


def between(connection: Connection, repo_id: int, first: int, last: int) -> list[MainCommit]:
    """The stored commits from one position to another, both included, oldest first."""
    query = _select(repo_id).where(commits.c.position.between(first, last))
    return [MainCommit(*row) for row in connection.execute(query.order_by(commits.c.position))]


def reverts_after(connection: Connection, repo_id: int, position: int) -> list[MainCommit]:
    """The later commits whose titles speak of taking a change back, or landing it again."""
    speaks = or_(*map(commits.c.title.icontains, ("revert", "reapply", "reland", "re-land")))
    query = _select(repo_id).where(commits.c.position > position, speaks)
    return [MainCommit(*row) for row in connection.execute(query.order_by(commits.c.position))]


def positions(connection: Connection, repo_id: int, shas: Collection[str]) -> dict[str, int]:
    query = select(commits.c.sha, commits.c.position).where(commits.c.repo_id == repo_id)
    return {
        row.sha: row.position
        for batch in batches(shas)
        for row in connection.execute(query.where(commits.c.sha.in_(batch)))
    }


def by_prefix(connection: Connection, repo_id: int, prefix: str) -> MainCommit | None:
    query = _select(repo_id).where(commits.c.sha.startswith(prefix, autoescape=True))
    found = connection.execute(query.limit(2)).all()
    return MainCommit(*found[0]) if len(found) == 1 else None


def advance(
    connection: Connection,
    repo_id: int,
    *,
    expected: MainCommit | None,
    base: int | None,
    new: Sequence[Commit],
    asked_at: datetime,
    now: datetime,
) -> bool:
    """Put `new` (oldest first) on top of position `base`, and drop whatever was there.

    No base means that main shares nothing with the stored chain. False: another task moved first.
    """
    lock_history(connection, repo_id)
    if head(connection, repo_id) != expected:
        return False
    this_main = mains.c.repo_id == repo_id
    absent_at = connection.scalar(select(mains.c.synced_at).where(this_main))
    dropped = delete(commits).where(commits.c.repo_id == repo_id)
    if base is None:
        connection.execute(dropped)
        base, absent_at = (expected.position if expected else 0) + FIRST_POSITION, None
    else:
        connection.execute(dropped.where(commits.c.position > base))
    _insert(connection, repo_id, new, base + 1, now, absent_at)
    if (expected and base != expected.position) or _any_built(connection, repo_id, new):
        watches.mark_all_due(connection, repo_id)  # runs have stopped or started to count
        outdate_summaries(connection, repo_id, true())
    connection.execute(update(mains).where(this_main).values(synced_at=asked_at))
    return True


def prepend(connection: Connection, repo_id: int, old: Sequence[Commit]) -> None:
    """Put `old` (oldest first) under the chain, unless another task did."""
    lock_history(connection, repo_id)
    oldest = tail(connection, repo_id)
    if old and oldest and oldest.parent == old[-1].sha:
        seen_at = connection.execute(
            select(func.min(commits.c.seen_at)).where(commits.c.repo_id == repo_id)
        ).scalar_one()
        _insert(connection, repo_id, old, oldest.position - len(old), seen_at, None)
        if _any_built(connection, repo_id, old):
            outdate_summaries(connection, repo_id, true())


def landed_at(connection: Connection, repo_id: int, first: int) -> dict[int, datetime]:
    """When each position from `first` on reached main."""
    known = (commits.c.position, commits.c.committed_at, commits.c.seen_at, commits.c.absent_at)
    queued = builds.c.branch.startswith(QUEUE_BRANCHES)  # built before it landed
    pushed = case((builds.c.trigger == Trigger.PUSH.value, builds.c.created_at))
    query = (
        select(*known, func.min(pushed), func.min(builds.c.created_at))
        .select_from(commits.outerjoin(builds, BUILT_COMMIT & IS_MAIN & ~queued))
        .where(commits.c.repo_id == repo_id, commits.c.position >= first)
        .group_by(*known)
    )
    return landing_times(CommitTimes(*row) for row in connection.execute(query))


def _any_built(connection: Connection, repo_id: int, new: Sequence[Commit]) -> bool:
    query = select(builds.c.id).where(builds.c.repo_id == repo_id, IS_MAIN).limit(1)
    return any(
        connection.scalar(query.where(builds.c.sha.in_(batch)))
        for batch in batches(commit.sha for commit in new)
    )


def _select(repo_id: int) -> Select[*tuple[Any, ...]]:
    return select(*COLUMNS).where(commits.c.repo_id == repo_id)


def _one(found: Result[*tuple[Any, ...]]) -> MainCommit | None:
    return MainCommit(*row) if (row := found.first()) else None


def _insert(
    connection: Connection,
    repo_id: int,
    chain: Sequence[Commit],
    first: int,
    seen_at: datetime,
    absent_at: datetime | None,
) -> None:
    rows = [
        {
            "repo_id": repo_id,
            "sha": commit.sha,
            "position": position,
            "parent": commit.parents[0] if commit.parents else None,
            "is_merge": len(commit.parents) > 1,
            "title": redaction.redact(redaction.head(commit.title, MAX_TITLE)),
            "committed_at": commit.committed_at,
            "seen_at": seen_at,
            "absent_at": absent_at,
        }
        for position, commit in enumerate(chain, first)
    ]
    if rows:
        connection.execute(insert(commits), rows)
