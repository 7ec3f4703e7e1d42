"""Reads which jobs a build had, to tell how much of a matrix some of them are."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.db.tables import builds, job_keys, jobs
from bot.history.store.builds import JOB_KEY, is_build
from bot.model import BuildRef, JobKey, JobState


class Beside(NamedTuple):
    names: frozenset[str]
    passed: frozenset[str]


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


def beside(connection: Connection, repo_id: int, runs: Collection[tuple[JobKey, str]]) -> Beside:
    """In the builds of these runs, each given by its job and address. None that is private."""
    its_builds = (
        select(jobs.c.build_id)
        .join(job_keys, JOB_KEY)
        .where(job_keys.c.repo_id == repo_id, job_keys.c.name.in_({key.name for key, _ in runs}))
        .where(jobs.c.url.in_({url for _, url in runs}))
        .correlate(None)
    )
    query = (
        select(job_keys.c.name, jobs.c.state)
        .select_from(jobs.join(job_keys, JOB_KEY).join(builds, builds.c.id == jobs.c.build_id))
        .where(jobs.c.build_id.in_(its_builds), builds.c.disclosable)
        .where(jobs.c.state != JobState.NOT_RUN.value)
    )
    rows = connection.execute(query.distinct()).all()
    passed = (name for name, state in rows if state == JobState.PASSED)
    return Beside(frozenset(name for name, _ in rows), frozenset(passed))
