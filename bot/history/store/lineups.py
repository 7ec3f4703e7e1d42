"""Reads which jobs a build had."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from bot.db.tables import builds, job_keys, jobs
from bot.history.store.builds import JOB_KEY, is_build
from bot.model import BuildRef, JobState


def of_builds(
    connection: Connection, repo_id: int, refs: Iterable[BuildRef]
) -> dict[BuildRef, frozenset[tuple[str, JobState]]]:
    query = (
        select(job_keys.c.name, jobs.c.state)
        .join_from(builds, jobs, jobs.c.build_id == builds.c.id)
        .join(job_keys, JOB_KEY)
    )
    listed = {ref: connection.execute(query.where(is_build(repo_id, ref))).all() for ref in refs}
    return {
        ref: frozenset((name, JobState(state)) for name, state in rows)
        for ref, rows in listed.items()
    }
