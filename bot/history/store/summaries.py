"""Each job's summary, and with them what is failing or flaky on all of main."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, func, select, update

from bot.db.schema import dump_json, lookup
from bot.db.tables import OUTCOME_CODES, commits, job_keys, jobs, outcomes
from bot.db.tables import builds as build_rows
from bot.history.model.findings import Explained, by_cause
from bot.history.model.flakiness import TOO_MANY_TO_BE_FLAKES
from bot.history.model.series import by_job
from bot.history.model.summary import (
    FOLLOWED,
    FailingJob,
    FlakyTest,
    JobSummary,
    summarize,
    with_pull_flakes,
)
from bot.history.store import builds, logs, pull_flakes, runs
from bot.history.store.joins import IS_TROUBLE, RUNS_ON_MAIN
from bot.history.store.outcomes import tests_by_id, with_relatives
from bot.model import FAILING_STATES, STOPPED_STATES, Build, JobKey, JobState, Outcome, TestId
from bot.parsing.causes import MAX_CAUSES

# Before the newest build rather than before now, so that a quiet repository keeps its board.
RETIRED_AFTER = timedelta(days=30)
MAX_FLAKY = 200  # tests of one job that are looked at

_SUMMARY = TypeAdapter(JobSummary)
_OUTDATED = select(job_keys).where(job_keys.c.summary.is_(None) | (job_keys.c.changes > 0))


class Main(NamedTuple):
    newest: Build | None
    failing: list[FailingJob]  # newest first
    flaky: list[FlakyTest]  # the flakiest first; none of a private pipeline
    flaked: list[FailingJob]  # the last runs in which tests or jobs did so; likewise
    jobs: dict[JobKey, datetime]  # all that have run lately, and when they last did; likewise
    last_failed: dict[JobKey, datetime]


def load(connection: Connection, repo_id: int, only: Collection[JobKey] | None = None) -> Main:
    newest = builds.newest(connection, repo_id)
    private = builds.private_pipelines(connection, repo_id)
    found: dict[JobKey, JobSummary] = {}
    query = select(job_keys).filter_by(repo_id=repo_id).order_by(job_keys.c.id)
    for row in connection.execute(query).all():
        key = JobKey(row.pipeline, row.name)
        if newest and (only is None or key in only):
            # One is missing only until a worker gets to it, as after an upgrade.
            summary = _SUMMARY.validate_json(row.summary or make(connection, repo_id, row.id))
            if summary.last_run_at and summary.last_run_at >= newest.created_at - RETIRED_AFTER:
                found[key] = summary
    red = {key: summary.triggers for key, summary in found.items() if summary.failing}
    gone = runs.gone_jobs(connection, repo_id, red)
    failing = [
        replace(job, private=key.pipeline in private)
        for key in red
        if key not in gone
        for job in found[key].failing
    ]
    failing.sort(key=lambda job: job.created_at, reverse=True)
    flaky = [test for key in found if key.pipeline not in private for test in found[key].flaky]
    flaky = with_pull_flakes(flaky, pull_flakes.load(connection, repo_id), found.keys() - gone)
    flaky.sort(key=lambda each: (each.flakes, each.retries, each.failures), reverse=True)
    public = {k: at for k in found if (at := found[k].last_run_at) and k.pipeline not in private}
    flaked = [job for key in public for job in found[key].flaked]
    flaked.sort(key=lambda job: job.created_at, reverse=True)
    last_failed = {key: at for key in found if (at := found[key].last_failed_at)}
    return Main(newest, failing, flaky, flaked, public, last_failed)


def outdated(connection: Connection, repo_id: int) -> dict[int, int]:
    """The ids of job keys, each with its number of changes."""
    return {row.id: row.changes for row in lookup(connection, _OUTDATED, repo_id=repo_id)}


def save(connection: Connection, key_id: int, summary: str, changes: int) -> None:
    """Unless the job has changed again; the task that changed it then makes another."""
    unchanged = update(job_keys).filter_by(id=key_id, changes=changes)
    connection.execute(unchanged.values(summary=summary, changes=0))


def make(connection: Connection, repo_id: int, key_id: int) -> str:
    latest = runs.latest_of(connection, key_id)
    own = select(jobs.c.id).select_from(RUNS_ON_MAIN).where(latest)
    trouble = select(outcomes.c.job_id, outcomes.c.test_id).filter_by(repo_id=repo_id)
    failed = defaultdict(list)
    for job_id, test_id in connection.execute(
        trouble.where(IS_TROUBLE, outcomes.c.job_id.in_(own))
    ):
        failed[job_id].append(test_id)
    cancelled = jobs.c.state.in_(STOPPED_STATES) & jobs.c.id.in_(failed)
    red = own.add_columns(jobs.c.shard).where(jobs.c.state.in_(FAILING_STATES) | cancelled)
    in_order = red.order_by(commits.c.position, jobs.c.id)
    last_red = {shard: job_id for job_id, shard in connection.execute(in_order)}
    if not (failed or last_red):
        return dump_json(_SUMMARY, JobSummary(_last_run_at(connection, latest)))
    few = Counter(
        test for its in failed.values() if len(its) <= TOO_MANY_TO_BE_FLAKES for test in its
    )
    wanted = {test for test, _ in few.most_common(MAX_FLAKY)}

    @cache
    def explained(job_id: int) -> list[Explained]:
        causes = logs.whole_causes(connection, [(job_id, n) for n in range(MAX_CAUSES)])
        tests = _still_failed(connection, job_id)
        ids.update((test, test_id) for test_id, test in tests.items())
        return by_cause(list(tests.values()), list(causes.values()))

    ids: dict[TestId, int] = {}
    for job_id in last_red.values():
        wanted.update(ids[test] for _, tests in explained(job_id) for test in tests[:FOLLOWED])
    named = tests_by_id(connection, wanted)
    loaded = runs.load(connection, repo_id, [latest], with_relatives(connection, repo_id, named))
    row_ids = {run.job.url: job_id for job_id, run in loaded.items()}
    summary, causes = JobSummary(), logs.by_signature(connection, loaded)
    for key, its in by_job(loaded.values()).items():
        summary = summarize(
            key, its, named.values(), lambda run: explained(row_ids[run.job.url]), causes
        )
    return dump_json(_SUMMARY, summary)


def _last_run_at(connection: Connection, which: ColumnElement[bool]) -> datetime | None:
    newest = select(func.max(build_rows.c.created_at)).select_from(RUNS_ON_MAIN).where(which)
    at: datetime | None = connection.scalar(newest)
    return at


def _still_failed(connection: Connection, job_id: int) -> dict[int, TestId]:
    """By id. Not those that passed on the runner's own retry, or that a cancellation cut off."""
    state = connection.scalar(select(jobs.c.state).filter_by(id=job_id))
    kinds = [
        Outcome.FAILED,
        Outcome.UNCOLLECTED,
        *[Outcome.UNFINISHED] * (state == JobState.FAILED),
    ]
    codes = [OUTCOME_CODES[kind] for kind in kinds]
    query = select(outcomes.c.test_id).filter_by(job_id=job_id)
    failed = connection.scalars(query.where(outcomes.c.outcome.in_(codes)))
    return dict(sorted(tests_by_id(connection, set(failed)).items()))
