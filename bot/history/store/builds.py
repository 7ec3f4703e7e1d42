"""Builds and their jobs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, select, update

from bot.db.schema import batches, lookup, upsert
from bot.db.tables import bisect_runs, builds, commits, job_keys, jobs, reports
from bot.history.store import chain, watches
from bot.history.store.joins import (
    BUILT_COMMIT,
    IS_MAIN,
    RUNS_ON_MAIN,
    Want,
    lock_history,
    outdate_summaries,
)
from bot.history.store.watches import Watch
from bot.model import (
    COMPLETED_STATES,
    FAILING_STATES,
    STOPPED_STATES,
    Build,
    BuildRef,
    Job,
    JobKey,
    JobState,
    LogState,
    Trigger,
)

ENDED = (*COMPLETED_STATES, *STOPPED_STATES)
# In place of its revision, why a build's jobs are yet to be read.
QUEUED, UNREADABLE = "queued", "unreadable"

BUILD_COLUMNS = [column.label(f"build_{column.name}") for column in builds.c if column.name != "id"]
JOB_COLUMNS = [*jobs.c, job_keys.c.pipeline, job_keys.c.name]
JOB_KEY = job_keys.c.id == jobs.c.key_id
_ON_MAIN = select(jobs.c.id).join(builds, builds.c.id == jobs.c.build_id).where(JOB_KEY, IS_MAIN)
_MAIN_KEYS = select(*job_keys.c["id", "pipeline", "name"]).where(_ON_MAIN.exists())
_PIPELINES = select(*job_keys.c["id", "pipeline"])
_DISCLOSABLE = select(*builds.c["pipeline", "disclosable"]).distinct().order_by("disclosable")


def build_of(row: Row[Any]) -> Build:
    return Build(
        BuildRef(row.build_provider, row.build_pipeline, row.build_number),
        row.build_sha,
        row.build_branch,
        Trigger(row.build_trigger),
        row.build_url,
        row.build_created_at,
        row.build_finished,
        row.build_disclosable,
        row.build_pipeline_name,
        row.build_revision,
    )


def job_of(row: Row[Any]) -> Job:
    return Job(
        row.external_id,
        JobKey(row.pipeline, row.name),
        JobState(row.state),
        row.url,
        row.attempt,
        row.shard,
        row.shards,
        row.finished_at,
        row.step_id,
        tuple((name, JobState(state)) for name, state in row.steps or ()),
        row.script or "",
        row.started_at,
    )


def is_build(repo_id: int, ref: BuildRef) -> ColumnElement[bool]:
    return (
        (builds.c.repo_id == repo_id)
        & (builds.c.provider == ref.provider)
        & (builds.c.pipeline == ref.pipeline)
        & (builds.c.number == ref.number)
    )


def get(
    connection: Connection, repo_id: int, ref: BuildRef, only: Collection[str] = ()
) -> tuple[Build, dict[int, Job]] | None:
    """A build, and its jobs by their row ids: all, or those with these ids of the service's."""
    row = connection.execute(
        select(builds.c.id, *BUILD_COLUMNS).where(is_build(repo_id, ref))
    ).first()
    return (build_of(row), _jobs_of(connection, row.id, only)) if row else None


def changed(connection: Connection, repo_id: int, listed: Sequence[Build]) -> list[Build]:
    """Those of the listed builds whose jobs may differ from what is stored."""
    stored = {
        build.ref: build
        for batch in batches({build.ref.number for build in listed})
        for build in _builds(connection, repo_id, builds.c.number.in_(batch))
    }
    return [build for build in listed if _differs(build, stored.get(build.ref))]


def _differs(listed: Build, stored: Build | None) -> bool:
    if stored and listed.trigger is Trigger.MANUAL:
        # A list does not show that a build which another one triggered is of that one's kind.
        listed = replace(listed, trigger=stored.trigger)
    if stored and listed.trigger is Trigger.QUEUE:
        if stored.revision == QUEUED:
            return False  # `landed` finds it
        listed = replace(listed, trigger=Trigger.PUSH)
    return stored is None or (listed, listed.revision) != (stored, stored.revision)


def unfinished(connection: Connection, repo_id: int, since: datetime) -> list[Build]:
    running = (jobs.c.build_id == builds.c.id) & (jobs.c.state == JobState.RUNNING.value)
    going = ~builds.c.finished | select(jobs.c.id).where(running).exists()
    return _builds(connection, repo_id, IS_MAIN & (builds.c.created_at > since) & going)


def landed(connection: Connection, repo_id: int) -> list[Build]:
    """The merge queue's builds that were waiting for a commit which main now has."""
    on_main = select(commits.c.sha).where(BUILT_COMMIT).exists()
    found = _builds(connection, repo_id, (builds.c.revision == QUEUED) & on_main)
    return [replace(build, trigger=Trigger.QUEUE) for build in found]


def queued_commit(connection: Connection, repo_id: int, ref: BuildRef) -> str | None:
    """The commit that the build was waiting for when it was stored, if any."""
    waiting = is_build(repo_id, ref) & (builds.c.revision == QUEUED)
    sha: str | None = connection.scalar(select(builds.c.sha).where(waiting))
    return sha


def unreadable(connection: Connection, repo_id: int) -> list[Build]:
    return _builds(connection, repo_id, builds.c.revision == UNREADABLE)


def as_unreadable(build: Build) -> Build:
    """To be saved in place of a build whose jobs could not be had."""
    return replace(build, revision=UNREADABLE, finished=False)


def pipelines_of(connection: Connection, repo_id: int, key_ids: Collection[int]) -> set[str]:
    rows = lookup(connection, _PIPELINES, repo_id=repo_id)
    return {row.pipeline for row in rows if row.id in key_ids}


def last_finished_at(connection: Connection, repo_id: int) -> datetime | None:
    at: datetime | None = connection.scalar(
        select(func.max(builds.c.created_at))
        .join_from(builds, commits, BUILT_COMMIT)
        .where(builds.c.repo_id == repo_id, IS_MAIN, builds.c.finished)
    )
    return at


def main_keys(connection: Connection, repo_id: int) -> dict[JobKey, int]:
    """Every job that main has had, with the id of its key."""
    rows = lookup(connection, _MAIN_KEYS, repo_id=repo_id)
    return {JobKey(row.pipeline, row.name): row.id for row in rows}


def pipeline_titles(connection: Connection, repo_id: int) -> dict[str, str]:
    newest = select(func.max(builds.c.id)).where(builds.c.repo_id == repo_id, IS_MAIN)
    query = select(builds.c.pipeline, builds.c.pipeline_name).where(
        builds.c.id.in_(newest.group_by(builds.c.pipeline))
    )
    return {row.pipeline: row.pipeline_name for row in connection.execute(query)}


def key_ids(connection: Connection, repo_id: int, keys: Collection[JobKey]) -> dict[JobKey, int]:
    """The ids of these keys, which are stored if they are new."""
    query = select(*job_keys.c["id", "pipeline", "name"]).where(job_keys.c.repo_id == repo_id)
    known = {JobKey(row.pipeline, row.name): row.id for row in connection.execute(query)}
    for key in sorted(set(keys) - known.keys()):
        row = {"repo_id": repo_id, **asdict(key)}
        upsert(connection, job_keys, row, key=list(row))
        this = query.where(job_keys.c.pipeline == key.pipeline, job_keys.c.name == key.name)
        known[key] = connection.execute(this).one().id
    return known


def save(
    connection: Connection,
    repo_id: int,
    found: Sequence[tuple[Build, Sequence[Job]]],
    now: datetime,
    *,
    queue_logs: bool = True,
) -> None:
    """Store builds, queue the logs worth reading, and note which issues are affected."""
    lock_history(connection, repo_id)
    watching = watches.current(connection, repo_id, now)
    tracked = {key for watch in watching if not watch.closed for key in watch.interest.logs}
    private = {build.ref.pipeline: False for build, _ in found if not build.disclosable}
    set_disclosable(connection, repo_id, private)
    for given, listed in found:
        build = _placed(connection, repo_id, given)
        ids = key_ids(connection, repo_id, {job.key for job in listed})
        build_id, just_finished = _save_build(connection, repo_id, build)
        before = {job.id: job for job in _jobs_of(connection, build_id).values()}
        news = [job for job in listed if _is_news(job, before.get(job.id))]
        rows = [_job_row(repo_id, build_id, ids[job.key], job) for job in news]
        facts = [name for name in rows[0] if name != "log"] if rows else []
        upsert(connection, jobs, rows, key=["build_id", "external_id"], update=facts)
        if build.trigger is Trigger.ELSEWHERE:
            continue
        ended = [job for job in news if job.state in ENDED]
        fresh = ended if queue_logs else []
        _want(connection, build_id, [j for j in fresh if ids[j.key] in tracked], Want.TRACKED)
        _want(connection, build_id, [j for j in fresh if j.state in FAILING_STATES], Want.FAILURE)
        if ended:
            outdate_summaries(connection, repo_id, job_keys.c.id.in_({ids[j.key] for j in ended}))
        position = chain.positions(connection, repo_id, [build.sha]).get(build.sha)
        missing = _missing_keys(build, listed, ids) if just_finished else None
        affected = [w for w in watching if _is_affected(w, build, position, ended, ids, missing)]
        if just_finished and build.automatic:
            idle = {ids[job.key] for job in listed if job.state is JobState.NOT_RUN}
            affected += [w for w in watching if _is_newly_blocked(w, idle, build.trigger)]
        watches.mark_due(connection, repo_id, {watch.number for watch in affected})


def _placed(connection: Connection, repo_id: int, build: Build) -> Build:
    """As it is stored. The merge queue's build of a commit is main's once main has had it."""
    if build.trigger is not Trigger.QUEUE:
        return build
    counted = select(builds.c.id).where(is_build(repo_id, build.ref), IS_MAIN)
    if chain.positions(connection, repo_id, [build.sha]) or connection.scalar(counted):
        return replace(build, trigger=Trigger.PUSH)
    return replace(build, trigger=Trigger.ELSEWHERE, revision=QUEUED)


def mark_timed_out(
    connection: Connection, repo_id: int, ref: BuildRef, job: Job, now: datetime
) -> None:
    """Its log has said so."""
    if stored := get(connection, repo_id, ref):
        failed = job.ended_as(JobState.FAILED)
        listed = [failed if each.id == job.id else each for each in stored[1].values()]
        save(connection, repo_id, [(stored[0], listed)], now)


def disclosable_pipelines(connection: Connection, repo_id: int) -> dict[str, bool]:
    """Each Buildkite pipeline that has builds, and whether any of them may be quoted."""
    rows = lookup(connection, _DISCLOSABLE, repo_id=repo_id, provider="buildkite")
    return {row.pipeline: row.disclosable for row in rows}


def set_disclosable(connection: Connection, repo_id: int, pipelines: Mapping[str, bool]) -> None:
    for pipeline, allowed in pipelines.items():
        differs = (builds.c.pipeline == pipeline) & (builds.c.disclosable != allowed)
        change = update(builds).where(builds.c.repo_id == repo_id, differs)
        if connection.execute(change.values(disclosable=allowed)).rowcount:
            watches.mark_all_due(connection, repo_id)


def mark_bisecting(connection: Connection, repo_id: int, ref: BuildRef, key: JobKey) -> None:
    """Of a build that was just saved."""
    build_id = connection.execute(select(builds.c.id).where(is_build(repo_id, ref))).scalar_one()
    stored = _jobs_of(connection, build_id).values()
    row = {
        "repo_id": repo_id,
        "build_id": build_id,
        "key_id": key_ids(connection, repo_id, [key])[key],
        "earlier_jobs": [job.id for job in stored if job.key == key and job.state in ENDED],
    }
    upsert(connection, bisect_runs, row, update=[])


def _builds(connection: Connection, repo_id: int, which: ColumnElement[bool]) -> list[Build]:
    query = select(*BUILD_COLUMNS).where(builds.c.repo_id == repo_id, which)
    return [build_of(row) for row in connection.execute(query.order_by(builds.c.id.desc()))]


def _jobs_of(connection: Connection, build_id: int, only: Collection[str] = ()) -> dict[int, Job]:
    query = select(*JOB_COLUMNS).join(job_keys, JOB_KEY).where(jobs.c.build_id == build_id)
    if only:
        query = query.where(jobs.c.external_id.in_(list(only)))
    return {row.id: job_of(row) for row in connection.execute(query.order_by(jobs.c.id))}


def _save_build(connection: Connection, repo_id: int, build: Build) -> tuple[int, bool]:
    query = select(*builds.c["id", "finished", "trigger"]).where(is_build(repo_id, build.ref))
    before = connection.execute(query).first()
    if before and before.trigger == Trigger.ELSEWHERE and build.trigger is not Trigger.ELSEWHERE:
        _start_over(connection, before.id)
        before = None
    row = asdict(build)
    row |= {"repo_id": repo_id, **row.pop("ref")}
    upsert(connection, builds, row, key=["repo_id", "provider", "pipeline", "number"])
    just_finished = build.finished and not (before and before.finished)
    return connection.execute(query).one().id, just_finished


def _start_over(connection: Connection, build_id: int) -> None:
    """It has become main's. Logs that a link had led to were read without their results."""
    own = jobs.c.build_id == build_id
    connection.execute(delete(reports).where(reports.c.job_id.in_(select(jobs.c.id).where(own))))
    unseen = {"state": JobState.RUNNING.value, "log": LogState.UNREAD.value, "layout": None}
    connection.execute(update(jobs).where(own).values(unseen))


def _is_news(job: Job, stored: Job | None) -> bool:
    """Two tasks may fetch one build at once, and the older answer may be stored last."""
    if stored and stored.state is JobState.FAILED and job.state in STOPPED_STATES:
        return False  # it is known to have timed out
    return stored is None or (job != stored and (job.state in ENDED or stored.state not in ENDED))


def _job_row(repo_id: int, build_id: int, key_id: int, job: Job) -> dict[str, Any]:
    return {
        "repo_id": repo_id,
        "build_id": build_id,
        "key_id": key_id,
        "external_id": job.id,
        "state": job.state.value,
        "url": job.url,
        "attempt": job.attempt,
        "shard": job.shard,
        "shards": job.shards,
        "started_at": job.started_at,
        "finished_at": job.finished_at,
        "step_id": job.step_id,
        "steps": job.steps or None,
        "script": job.script or None,
        "log": LogState.UNREAD.value,
    }


def _want(connection: Connection, build_id: int, wanted: Sequence[Job], why: Want) -> None:
    for batch in batches(job.id for job in wanted):
        these = (jobs.c.build_id == build_id) & jobs.c.external_id.in_(batch)
        unread = jobs.c.log == LogState.UNREAD.value
        connection.execute(update(jobs).where(these, unread).values(want=why.value))


def _missing_keys(build: Build, listed: Sequence[Job], ids: Mapping[JobKey, int]) -> set[int]:
    had = {key_id for key, key_id in ids.items() if key.pipeline == build.ref.pipeline}
    return had - {ids[job.key] for job in listed}


def _is_affected(
    watch: Watch,
    build: Build,
    position: int | None,
    ended: Sequence[Job],
    ids: Mapping[JobKey, int],
    missing: set[int] | None,
) -> bool:
    """`missing` are the pipeline's jobs that a build which has just finished does not have."""
    interest = watch.interest
    own = [job for job in ended if ids[job.key] in interest.jobs]
    if watch.closed:
        # A pass that arrives late can turn a failure that is already known into a relapse.
        late = position is not None and position <= (interest.failed_at or 0)
        return any(late or job.state in FAILING_STATES for job in own)
    if own or (interest.any_build and build.finished and (ended or missing is not None)):
        return True
    if missing is None:
        return False
    stale = interest.stale_at is not None and build.created_at >= interest.stale_at
    return stale or bool(missing.intersection(interest.jobs).difference(interest.gone))


def _is_newly_blocked(watch: Watch, idle: set[int], trigger: Trigger) -> bool:
    own = () if watch.closed else idle.intersection(watch.interest.jobs)
    return any((key_id, trigger) not in watch.interest.blocked for key_id in own)


def private_pipelines(connection: Connection, repo_id: int) -> set[str]:
    query = select(builds.c.pipeline).where(builds.c.repo_id == repo_id, ~builds.c.disclosable)
    return set(connection.scalars(query.distinct()))


def newest(connection: Connection, repo_id: int) -> Build | None:
    """In main's order. None until a job has passed, failed or run a test."""
    mine = (builds.c.repo_id == repo_id) & IS_MAIN
    completed = (
        select(jobs.c.id)
        .select_from(RUNS_ON_MAIN)
        .where(jobs.c.state.in_(COMPLETED_STATES) | jobs.c.has_tests)
    )
    query = select(*BUILD_COLUMNS).join_from(builds, commits, BUILT_COMMIT).where(mine)
    last = query.order_by(commits.c.position.desc(), builds.c.created_at.desc()).limit(1)
    row = connection.execute(last).first()
    return build_of(row) if row and connection.scalar(completed.where(mine).limit(1)) else None
