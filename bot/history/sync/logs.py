"""Downloads and parses logs, each once however many tasks want it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path

import structlog
from cachetools import TTLCache

from bot.ci.provider import JobLog, JUnitFiles, Provider
from bot.context.pool import LOG_CPU_SECONDS, OverBudget, is_small
from bot.context.repo import RepoContext
from bot.context.scratch import scratch_folder
from bot.errors import TROUBLE, InputError, MissingPermission, RetryLater, ServiceError, may_pass
from bot.github import TooLarge
from bot.history.store import builds, logs, outcomes, watches
from bot.history.store.logs import ParsedLog, StoredJob
from bot.history.sync.assertions import locate_assertions
from bot.history.sync.environments import keep_environment
from bot.history.sync.failed_steps import explain_failure
from bot.model import JobState, LogState, Report, Trigger
from bot.parsing.job_files import add_junit, parse_download
from bot.parsing.scripts import with_script
from bot.queue import tasks
from bot.redaction import redact
from bot.shares import in_thread

MAX_LOGS = 30  # at a time; Buildkite allows 50 requests a minute
BATCH_PAUSE = 60.0  # seconds between batches, unless an issue asks sooner
DOWNLOADS = 4  # at once
TESTS_AT_A_TIME = 1000
WAIT_FOR_OTHERS, WAIT_STEP = 30.0, 0.05  # seconds


# Logs that wait for their JUnit files, as at a rate limit, so that they are not downloaded again.
_half_read: TTLCache[tuple[int, str], tuple[ParsedLog, JobLog]] = TTLCache(maxsize=32, ttl=3600)

log = structlog.get_logger()


async def read_waiting(repo: RepoContext) -> None:
    """Read the next logs in the queue, and arrange for the rest."""
    waiting = await repo.db.read(logs.waiting, repo.ref.id, repo.now(), MAX_LOGS + 1)
    if not waiting or not await read_logs(repo, waiting[:MAX_LOGS]):
        return  # the next sweep, or an issue that needs them, tries again
    if len(waiting) > MAX_LOGS:
        await repo.queue.put(tasks.poll_builds(repo.ref), delay=BATCH_PAUSE)
    else:
        await repo.db.run(watches.mark_incomplete_due, repo.ref.id, repo.now())


async def read_now(repo: RepoContext, job_ids: Sequence[int]) -> None:
    """Read logs that an issue needs, waiting a little for any that another task is reading."""
    await read_logs(repo, job_ids[:MAX_LOGS])
    for _ in range(int(WAIT_FOR_OTHERS / WAIT_STEP)):
        if not await repo.db.read(logs.being_read, job_ids[:MAX_LOGS], repo.now()):
            return
        await asyncio.sleep(WAIT_STEP)


async def read_logs(repo: RepoContext, job_ids: Sequence[int]) -> int:
    """How many were dealt with. After a request to wait, no further download starts."""
    queue, done = list(reversed(job_ids)), []

    async def work() -> None:
        while queue:
            try:
                done.append(await _read_one(repo, queue.pop()))
            except BaseException:
                queue.clear()
                raise

    workers = (work() for _ in range(min(DOWNLOADS, len(queue))))
    for outcome in await asyncio.gather(*workers, return_exceptions=True):
        if outcome is not None:
            raise outcome
    return sum(done)


async def _read_one(repo: RepoContext, job_id: int) -> bool:
    async with _claimed(repo, job_id) as stored:
        if stored is None:
            return False
        try:
            reading = await fetch_job(repo, stored)
        except RetryLater:
            raise
        except Exception as error:  # even one that kills its parser must not hold up the others
            trace = None if isinstance(error, ServiceError) else error
            log.warning("a log was not read", url=stored.job.url, reason=str(error), exc_info=trace)
            await repo.db.run(logs.note_failure, repo.ref.id, stored, repo.now())
            return False
        if report := reading.report:
            causes = await locate_assertions(repo, report.causes, stored.build.sha, ran_there=True)
            reading = replace(reading, report=replace(report, causes=causes))
        results = await _introduce_tests(repo, stored, reading)
    await repo.db.run(logs.save, repo.ref.id, stored, reading, repo.now(), results)
    return True


async def _introduce_tests(
    repo: RepoContext, stored: StoredJob, reading: ParsedLog
) -> outcomes.Digested | None:
    """SQLite has one writer, so webhooks would wait for a whole suite to be stored at once."""
    report = reading.report or Report()
    if len(report.results) <= TESTS_AT_A_TIME or stored.build.trigger is Trigger.ELSEWHERE:
        return None
    results = await in_thread(outcomes.digested, report)
    tests = [item for group in results.values() for item in group.items()]
    for start in range(0, len(tests), TESTS_AT_A_TIME):
        some = dict(tests[start : start + TESTS_AT_A_TIME])
        await repo.db.run(outcomes.introduce, repo.ref.id, some)
    return results


@asynccontextmanager
async def _claimed(repo: RepoContext, job_id: int) -> AsyncIterator[StoredJob | None]:
    """A dead worker's claim runs out as its tasks are taken over. Storing the log ends a claim."""
    lease = timedelta(seconds=repo.services.settings.worker_timeout)
    stored = await repo.db.run(logs.claim, job_id, repo.now(), repo.now() + lease)
    if stored is None:
        yield None
        return
    finished = asyncio.Event()

    async def renew() -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), lease.total_seconds() / 3)
                return
            await repo.db.run(logs.hold, job_id, repo.now() + lease)

    renewing = asyncio.create_task(renew())
    try:
        yield stored
    except BaseException:
        await repo.db.run(logs.hold, job_id, None)
        raise
    finally:
        finished.set()
        await renewing


async def fetch_job(repo: RepoContext, stored: StoredJob) -> ParsedLog:
    """Trouble that may pass raises, so that nothing is stored and the job stays unread."""
    provider = repo.providers.get(stored.build.ref.provider)
    if provider is None:
        return ParsedLog(LogState.UNREADABLE, problem="the bot has no Buildkite token")
    green, key = stored.job.state is JobState.PASSED, (repo.ref.id, stored.job.url)
    with scratch_folder() as folder:
        _half_read.expire()  # else only the next entry frees an old one
        read = _half_read.pop(key, None)
        reading, job_log = read or await _read_log(repo, provider, stored, folder / "log")
        report = reading.report
        enough = report is not None and report.names_passes and bool(report.results)
        if enough and report and (green or (report.tests and report.causes)):
            return reading
        try:
            junit = await provider.download_junit(stored.build, stored.job, job_log, folder)
        except TROUBLE as error:
            if may_pass(error) and not enough:
                if report:
                    _half_read[key] = reading, job_log
                raise
            junit = JUnitFiles(problem=refusal(error))
        if junit.paths:
            merge = partial(add_junit, green=green, whole=not junit.problem)
            small = is_small(*junit.paths)
            try:
                report = await repo.services.pool.run(
                    merge, report, junit.paths, repo.rules, repo.project, small=small
                )
            except OverBudget as error:
                junit = JUnitFiles(problem=str(error))
        if junit.problem:
            log.warning("JUnit files were left out", url=stored.job.url, reason=junit.problem)
    return ParsedLog(LogState.READ, report, checkouts=reading.checkouts) if report else reading


async def _read_log(
    repo: RepoContext, provider: Provider, stored: StoredJob, path: Path
) -> tuple[ParsedLog, JobLog]:
    try:
        job_log = await provider.download_log(stored.build, stored.job, path)
        if job_log is None:
            return ParsedLog(LogState.EXPIRED), JobLog()
        if job_log.timed_out:
            where = repo.ref.id, stored.build.ref
            await repo.db.run(builds.mark_timed_out, *where, stored.job, repo.now())
        report = await repo.services.pool.run(
            parse_download,
            path,
            repo.rules,
            repo.project,
            small=is_small(path),
            budget=LOG_CPU_SECONDS,
        )
    except (ServiceError, InputError) as error:
        if isinstance(error, ServiceError) and may_pass(error):
            raise
        log.warning("a log was refused", url=stored.job.url, reason=str(error))
        return ParsedLog(LogState.UNREADABLE, problem=refusal(error)), JobLog()
    if stored.build.trigger is not Trigger.ELSEWHERE and stored.build.disclosable:
        await keep_environment(repo, stored.build, stored.job, path)
    report = await explain_failure(repo, provider, stored, path, report)
    if script := stored.job.script:
        report = replace(report, layout=with_script(report.layout, script))
    return ParsedLog(LogState.READ, report, checkouts=job_log.checkouts), job_log


def refusal(error: Exception) -> str:
    """Why something will not be read, in words for a comment. A service's own text stays out."""
    if isinstance(error, MissingPermission):
        return f"the bot lacks the permission {error.permission}"
    if isinstance(error, TooLarge):
        return f"it is {error}"
    if isinstance(error, ServiceError):
        return f"the service refused it with status {error.status}"
    return redact(str(error))
