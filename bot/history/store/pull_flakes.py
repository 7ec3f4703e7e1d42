"""The flakes that pull requests have shown lately."""

from collections.abc import Iterable
from datetime import datetime
from itertools import groupby

from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, select

from bot.db.schema import upsert
from bot.db.tables import pull_flakes
from bot.history.model.flakiness import FLAKES_LAST
from bot.history.model.pull_flakes import PullFlake
from bot.history.store import builds, watches
from bot.history.store.codec import digest
from bot.history.store.outcomes import TestIndex

MAX_LOADED = 300

_FLAKE = TypeAdapter(PullFlake)


def save(connection: Connection, repo_id: int, flakes: Iterable[PullFlake], now: datetime) -> None:
    """Issues that track their tests are woken, once."""
    by_digest = {digest(flake.url, flake.test.id): flake for flake in flakes}
    known = select(pull_flakes.c.digest).filter_by(repo_id=repo_id)
    for key in connection.scalars(known.where(pull_flakes.c.digest.in_(by_digest))):
        del by_digest[key]
    rows = [
        {"repo_id": repo_id, "digest": key, "pipeline": flake.job.pipeline, "at": flake.at}
        | {"flake": _FLAKE.dump_python(flake, mode="json", exclude_defaults=True)}
        for key, flake in by_digest.items()
    ]
    upsert(connection, pull_flakes, rows)
    tests = TestIndex(flake.test for flake in by_digest.values())
    still_open = (w for w in watches.current(connection, repo_id, now) if not w.closed)
    affected = [w.number for w in still_open if any(map(tests.overlaps, w.interest.tests))]
    watches.mark_due(connection, repo_id, affected)


def load(connection: Connection, repo_id: int) -> list[PullFlake]:
    """Newest first, and none of a pipeline that is private now."""
    query = select(pull_flakes).filter_by(repo_id=repo_id).order_by(pull_flakes.c.at.desc())
    rows = connection.execute(query.limit(MAX_LOADED)).all()
    private = builds.private_pipelines(connection, repo_id) if rows else ()
    return [_FLAKE.validate_python(row.flake) for row in rows if row.pipeline not in private]


def prune(connection: Connection, now: datetime) -> None:
    """An issue goes by those from before its report, for as long as it is followed."""
    old = select(pull_flakes).where(pull_flakes.c.at < now - FLAKES_LAST).order_by("repo_id")
    for repo_id, rows in groupby(connection.execute(old).all(), lambda row: row.repo_id):
        followed = watches.current(connection, repo_id, now)
        tracked = TestIndex(test for watch in followed for test in watch.interest.tests)
        for row in rows:
            if not tracked.overlaps(_FLAKE.validate_python(row.flake).test):
                connection.execute(
                    delete(pull_flakes).filter_by(repo_id=repo_id, digest=row.digest)
                )
