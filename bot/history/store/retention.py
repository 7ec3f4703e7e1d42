"""How long history is kept."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, func, select, update

from bot.db.schema import batches
from bot.db.tables import (
    bisect_runs,
    builds,
    causes,
    commits,
    facts,
    jobs,
    outcomes,
    reports,
    tests,
    watches,
)
from bot.history.model.signature import SIGNATURE_VERSION, signature
from bot.history.store import codec
from bot.history.store.joins import BUILT_COMMIT, lock_history
from bot.history.store.watches import kept_runs

KEEP_FOR = timedelta(days=90)  # as long as GitHub keeps the logs that the history links to
KEEP_BUILDS = 200  # of each pipeline, however old, so that a quiet repository keeps its history
KEEP_COMMITS = 10_000
AT_A_TIME = 20  # builds or causes in one transaction, as webhooks may be waiting behind it


def prune(connection: Connection, now: datetime) -> bool:
    """True when more may be left."""
    connection.execute(delete(facts).where(facts.c.expires_at <= now))
    connection.execute(delete(watches).where(watches.c.closed_until <= now))
    kept = _kept_builds(connection)
    pruned = _prune_builds(connection, now, kept)
    _prune_commits(connection, kept)
    return AT_A_TIME in (pruned, _renew_signatures(connection))


def _kept_builds(connection: Connection) -> set[int]:
    """Those that an issue's verdict rests on."""
    return {
        build_id
        for batch in batches(kept_runs(connection))
        for build_id in connection.scalars(select(jobs.c.build_id).where(jobs.c.id.in_(batch)))
    }


def _prune_builds(connection: Connection, now: datetime, kept: set[int]) -> int:
    rank = func.row_number().over(
        partition_by=(builds.c.repo_id, builds.c.pipeline, builds.c.trigger),
        order_by=builds.c.created_at.desc(),
    )
    ranked = select(builds.c.id, builds.c.repo_id, builds.c.created_at, rank.label("n")).subquery()
    query = select(ranked).where(ranked.c.n > KEEP_BUILDS, ranked.c.created_at < now - KEEP_FOR)
    found = connection.execute(query.limit(AT_A_TIME + len(kept)))
    old = [row for row in found if row.id not in kept][:AT_A_TIME]
    if not old:
        return 0
    for repo_id in sorted({row.repo_id for row in old}):
        lock_history(connection, repo_id)
    build_ids = [row.id for row in old]
    job_ids = select(jobs.c.id).where(jobs.c.build_id.in_(build_ids))
    named = select(outcomes.c.test_id).where(outcomes.c.job_id.in_(job_ids)).distinct()
    test_ids = list(connection.scalars(named))
    for table in (outcomes, reports, causes):
        connection.execute(delete(table).where(table.c.job_id.in_(job_ids)))
    for table in (jobs, bisect_runs):
        connection.execute(delete(table).where(table.c.build_id.in_(build_ids)))
    connection.execute(delete(builds).where(builds.c.id.in_(build_ids)))
    still_named = select(outcomes.c.job_id).where(outcomes.c.test_id == tests.c.id).exists()
    for batch in batches(test_ids):
        connection.execute(delete(tests).where(tests.c.id.in_(batch), ~still_named))
    return len(old)


def _prune_commits(connection: Connection, kept: set[int]) -> None:
    query = (
        select(commits.c.repo_id, func.max(commits.c.position))
        .group_by(commits.c.repo_id)
        .having(func.count() > KEEP_COMMITS)
    )
    for repo_id, head in connection.execute(query).all():
        own = commits.c.repo_id == repo_id
        built = select(commits.c.position).join_from(commits, builds, BUILT_COMMIT).where(own)
        first = head - KEEP_COMMITS + 1
        for batch in batches(kept):
            first = min([first, *connection.scalars(built.where(builds.c.id.in_(batch)))])
        connection.execute(delete(commits).where(own, commits.c.position < first))


def _renew_signatures(connection: Connection) -> int:
    query = select(causes).where(causes.c.version < SIGNATURE_VERSION).limit(AT_A_TIME)
    stale = connection.execute(query).all()
    for row in stale:
        this = (causes.c.job_id == row.job_id) & (causes.c.ordinal == row.ordinal)
        renewed = signature(codec.load_cause(row.cause))
        connection.execute(
            update(causes).where(this).values(signature=renewed, version=SIGNATURE_VERSION)
        )
    return len(stale)
