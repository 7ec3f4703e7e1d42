"""Reads a probe that ran in a build of its own. None of it enters main's history."""

from collections.abc import Iterator
from dataclasses import replace

from bot.ci.provider import BuildJobs
from bot.context.repo import RepoContext
from bot.features.bisect.snapshot import ProbeState
from bot.features.suspects.trials import Finding, Subject
from bot.history.model.findings import only_infrastructure
from bot.history.model.observations import is_failure, results_for
from bot.history.model.signature import digest
from bot.history.model.unstored import with_report
from bot.history.store import builds
from bot.history.store.logs import MAY_YET_APPEAR, ParsedLog, StoredJob
from bot.history.sync.assertions import locate_assertions
from bot.history.sync.logs import fetch_job
from bot.model import (
    COMPLETED_STATES,
    STOPPED_STATES,
    Build,
    History,
    Job,
    JobState,
    LogState,
    Probe,
    Report,
    Run,
)

MAX_JOBS = 20  # of one probe


async def read_logs(
    repo: RepoContext, whole: BuildJobs, probe: Probe, subject: Subject, history: History
) -> ProbeState:
    """Only the jobs whose logs show the commit checked out count, as the shards of main's job."""
    build = replace(whole.build, sha=probe.sha)
    latest = {(job.key, job.shard): job for job in sorted(whole.jobs, key=lambda job: job.attempt)}
    jobs = [job for job in latest.values() if job.state is not JobState.NOT_RUN]
    jobs = [job for job in jobs if job.key.name == probe.job.name] or jobs
    key_id = (await repo.db.read(builds.main_keys, repo.ref.id)).get(probe.job, 0)
    logs = {
        job: await fetch_job(repo, StoredJob(0, key_id, build, job, LogState.UNREAD))
        for job in jobs[:MAX_JOBS]
    }
    if any(_may_yet_appear(repo, job, log) for job, log in logs.items()):
        return ProbeState(whole)
    own = {
        job: log.report for job, log in logs.items() if log.report and probe.sha in log.checkouts
    }
    if not own or len(jobs) > MAX_JOBS:
        return ProbeState(whole, void=_why_void(logs))
    runs, passed_in, failed_in = [], list[str](), list[str]()
    for shard, (job, report) in enumerate(own.items()):
        as_main = replace(job, key=probe.job, attempt=1, shard=shard, shards=len(own))
        runs.append(run := await _run(repo, build, as_main, report, subject, history))
        for name, failed in _places(job.key.name, run, subject):
            (failed_in if failed else passed_in).append(digest(name))
    return ProbeState(
        whole, runs=tuple(runs), passed_in=tuple(passed_in), failed_in=tuple(failed_in)
    )


def _places(job: str, run: Run, subject: Subject) -> Iterator[tuple[str, bool]]:
    """The job, or its steps, if they gave a result; and whether that was a failure."""
    if subject.test:
        results = results_for(subject.test, run)
        if results or run.job.state is JobState.PASSED:
            yield job, any(is_failure(result, run) for result in results)
        return
    ended = [
        (f"{job}\n{name}", state) for name, state in run.job.steps if state in COMPLETED_STATES
    ]
    for name, state in ended or [(job, run.job.state)]:
        yield name, state is not JobState.PASSED


def _may_yet_appear(repo: RepoContext, job: Job, log: ParsedLog) -> bool:
    recent = job.finished_at is not None and repo.now() - job.finished_at < MAY_YET_APPEAR
    return recent and log.state is LogState.EXPIRED and job.state not in STOPPED_STATES


def _why_void(logs: dict[Job, ParsedLog]) -> Finding:
    if any(job.state in STOPPED_STATES for job in logs):
        return Finding.UNFINISHED
    failed = (log.report for job, log in logs.items() if job.state is not JobState.PASSED)
    if any(report and only_infrastructure(report.causes) for report in failed):
        return Finding.INFRASTRUCTURE
    return Finding.OTHER_COMMIT


async def _run(
    repo: RepoContext, build: Build, job: Job, report: Report, subject: Subject, history: History
) -> Run:
    causes = await locate_assertions(repo, report.causes, build.sha, ran_there=True)
    # A step's error is known by the step's command too, and the probe has steps of its own.
    wanted = (history.causes.get(key) for key in sorted(subject.signatures))
    if step := next((cause.step for cause in wanted if cause and cause.step), None):
        causes = tuple(replace(each, step=step) if each.step else each for each in causes)
    named = {**report.results, **report.executions}
    tests = {test: test for test in named if subject.test and test.overlaps(subject.test)}
    run = Run(build, job, 0, build.created_at, bisecting=True)
    return with_report(run, replace(report, causes=causes), tests)
