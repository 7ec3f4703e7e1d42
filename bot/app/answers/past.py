"""One failed job of main: what the board showed when it ended, and its series up to now."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from bot.features.issues.card import Since
from bot.history.model.findings import by_cause
from bot.history.model.pull_jobs import failed_tests
from bot.history.model.series import Series, by_job, series_of_job, series_of_test
from bot.history.model.summary import FOLLOWED, FailingJob, summarize
from bot.history.model.unreported import Coverage, Failure, unreported
from bot.history.store import builds, logs, outcomes, runs, summaries
from bot.model import COMPLETED_STATES, FAILING_STATES, Job, JobKey, LogState, Report, Run, TestId


@dataclass(frozen=True, slots=True)
class Past:
    run: Run
    failing: FailingJob
    series: Mapping[TestId | None, Series]  # of the job, and of the first tests of each cause


def past_of(connection: Connection, repo_id: int, job: Job) -> Past | None:
    """None unless it is in main's history."""
    if (key_id := builds.main_keys(connection, repo_id).get(job.key)) is None:
        return None
    latest = [runs.latest_of(connection, key_id)]
    rows = {run.job.url: row for row, run in runs.load(connection, repo_id, latest, {}).items()}
    if (row := rows.get(job.url)) is None:
        return None
    report = logs.reports_of(connection, [row]).get(row, Report())
    explained = by_cause(failed_tests(report), report.causes)
    followed = [test for _, tests in explained for test in tests[:FOLLOWED]]
    named: dict[int, TestId] = {}
    for test in followed:
        named |= outcomes.matching(connection, repo_id, test)
    loaded = runs.load(connection, repo_id, latest, named)
    run, every = loaded[row], by_job(loaded.values())[job.key]
    until = [each for each in every if _order(each) < _order(run)] + [run]
    summary = summarize(job.key, until, followed, lambda each: explained * (each is run), {})
    failing = next((each for each in summary.failing if each.url == job.url), None)
    if failing is None:
        return None
    series: dict[TestId | None, Series] = {None: series_of_job(job.key, every)}
    series |= {test: series_of_test(test, job.key, every) for test in followed}
    return Past(run, replace(failing, private=not run.build.disclosable), series)


def hedged(connection: Connection, repo_id: int, since: Since, jobs: Iterable[JobKey]) -> Since:
    """The run before the first may have failed so too, if its log cannot be read."""
    keys = builds.main_keys(connection, repo_id)
    latest = [runs.latest_of(connection, keys[job]) for job in jobs if job in keys]
    stored = runs.load(connection, repo_id, latest, {}).values()
    first = next((run for run in stored if run.job.url == since.url), None)
    if first is None:
        return since
    place = first.job.key, first.job.shard
    own = (run for run in stored if (run.job.key, run.job.shard) == place)
    earlier = (r for r in own if r.job.state in COMPLETED_STATES and _order(r) < _order(first))
    before = max(earlier, key=_order, default=None)
    hidden = before and before.job.state in FAILING_STATES and before.log is not LogState.READ
    return replace(since, at_least=True) if hidden else since


def failing_now(connection: Connection, repo_id: int) -> list[Failure]:
    """With an issue or without."""
    return by_causes(summaries.load(connection, repo_id).failing)


def by_causes(failing: Iterable[FailingJob]) -> list[Failure]:
    return unreported(failing, Coverage({}))


def _order(run: Run) -> tuple[int, datetime, int, int]:
    return run.position, run.build.created_at, run.build.ref.number, run.job.attempt
