"""Folds the legs of a matrix into one name or one row."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import TypeVar

from sqlalchemy import Connection

from bot.history.model.legs import group_legs
from bot.history.store import lineups
from bot.model import JobKey

T = TypeVar("T")


def fold(rows: Sequence[T], job_of: Callable[[T], str | None]) -> list[tuple[str | None, list[T]]]:
    """The rows of each matrix under its name, in their order. Jobs without a name are one."""
    names = [job_of(row) for row in rows]
    if len(rows) == 1:
        return [(names[0], list(rows))]
    labels: dict[str | None, str] = {
        job: f"{legs.name} ({len(legs.jobs)} legs)" if len(legs.jobs) > 1 else job
        for legs in group_legs(filter(None, names), ())
        for job in legs.jobs
    }
    folded: dict[str | None, list[T]] = defaultdict(list)
    for name, row in zip(names, rows, strict=True):
        folded[labels.get(name)].append(row)
    return list(folded.items())


def name_failing(
    connection: Connection,
    repo_id: int,
    failing: Collection[tuple[JobKey, str]],
) -> list[str]:
    """Of jobs that may be shown, each with its log."""
    if not failing:
        return []
    names, passed = lineups.beside(connection, repo_id, failing)
    found = []
    for legs in group_legs((key.name for key, _ in failing), names):
        extent = legs.extent(only=legs.others <= passed)
        found.append(f"{legs.name} ({extent})" if extent else legs.name)
    return found
