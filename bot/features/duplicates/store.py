"""The index that finds an issue's matches."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import Connection, func, or_, select

from bot.db.tables import issue_keys, issues
from bot.features.duplicates.decide import IndexedIssue
from bot.features.suspects.blame import WindowCommit
from bot.history.model.fingerprint import Fingerprint

# Those that share the most keys come first, so a crowded test file hides no real match.
MAX_CANDIDATES = 500


def sharing(
    connection: Connection, repo_id: int, keys: Collection[str], closed_since: datetime
) -> Sequence[int]:
    """The open and lately closed issues that share a key."""
    if not keys:
        return []
    query = (
        select(issue_keys.c.number)
        .where(issue_keys.c.repo_id == repo_id, issue_keys.c.key.in_(sorted(keys)))
        .where(or_(issue_keys.c.closed_at.is_(None), issue_keys.c.closed_at >= closed_since))
        # Grouping by the bare column tempts SQLite to walk every issue in that order.
        .group_by(issue_keys.c.number + 0, issue_keys.c.number)
        .order_by(func.count(issue_keys.c.closed_at) > 0, func.count().desc(), issue_keys.c.number)
        .limit(MAX_CANDIDATES)
    )
    return connection.scalars(query).all()


def candidates(
    connection: Connection, repo_id: int, keys: Collection[str], closed_since: datetime
) -> list[IndexedIssue]:
    return indexed(connection, repo_id, sharing(connection, repo_id, keys, closed_since))


def indexed(connection: Connection, repo_id: int, numbers: Sequence[int]) -> list[IndexedIssue]:
    if not numbers:
        return []
    columns = issues.c["number", "fingerprint", "closed_at", "closed_as", "closed_by_bot"]
    query = select(*columns, issues.c.memory["culprit"].label("culprit"))
    rows = connection.execute(query.filter_by(repo_id=repo_id).where(issues.c.number.in_(numbers)))
    return [
        IndexedIssue(
            row.number,
            Fingerprint.from_json(row.fingerprint),
            row.closed_at,
            row.closed_as,
            row.closed_by_bot,
            WindowCommit(**row.culprit) if row.culprit else None,
        )
        for row in rows
    ]
