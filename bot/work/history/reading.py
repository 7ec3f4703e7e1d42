"""Downloads and parses logs, each once however many tasks want it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog

from bot.ci.provider import BuildJobs, Provider
from bot.errors import RetryLater, ServiceError
from bot.model import JobState, LogState, Report
from bot.parsing.job_files import add_junit, parse_download
from bot.store.history import builds, logs, watches
from bot.store.history.logs import StoredJob
from bot.work import tasks
from bot.work.history.shared import may_pass
from bot.work.scope import Scope

MAX_LOGS = 30  # at a time; Buildkite allows 50 requests a minute
DOWNLOADS = 4  # at once
WAIT_FOR_OTHERS, WAIT_STEP = 30.0, 0.05  # seconds

log = structlog.get_logger()


async def read_waiting(scope: Scope) -> None:
    """Read the next logs in the queue, and arrange for the rest."""
    waiting = await scope.db.read(logs.waiting, scope.ref.id, scope.now(), MAX_LOGS + 1)
    if not waiting or not await read_logs(scope, waiting[:MAX_LOGS]):
        return  # the next sweep, or an issue that needs them, tries again
    if len(waiting) > MAX_LOGS:
        await scope.queue.put(tasks.poll_builds(scope.ref))
    else:
        await scope.db.run(watches.mark_all_due, scope.ref.id, only_waiting=True)


async def read_now(scope: Scope, job_ids: Sequence[int]) -> None:
    """Read logs that an issue needs, waiting a little for any that another task is reading."""
    await read_logs(scope, job_ids[:MAX_LOGS])
    for _ in range(int(WAIT_FOR_OTHERS / WAIT_STEP)):
        if not await scope.db.read(logs.being_read, job_ids[:MAX_LOGS], scope.now()):
            return
        await asyncio.sleep(WAIT_STEP)


async def read_logs(scope: Scope, job_ids: Sequence[int]) -> int:
    """How many were dealt with. After a request to wait, no further download starts."""
    queue, done = list(reversed(job_ids)), []

    async def work() -> None:
        while queue:
            try:
                done.append(await _read_one(scope, queue.pop()))
            except BaseException:
                queue.clear()
                raise

    workers = (work() for _ in range(min(DOWNLOADS, len(queue))))
    for outcome in await asyncio.gather(*workers, return_exceptions=True):
        if outcome is not None:
            raise outcome
    return sum(done)


async def _read_one(scope: Scope, job_id: int) -> bool:
    async with _claimed(scope, job_id) as stored:
        if stored is None:
            return False
        try:
            state, report = await _fetch(scope, stored)
        except ServiceError as error:
            log.warning("a log could not be read", url=stored.job.url, reason=str(error))
            if may_pass(error):
                await scope.db.run(logs.note_failure, scope.ref.id, stored, scope.now())
                return False
            state, report = LogState.UNREADABLE, None
    await scope.db.run(logs.save, scope.ref.id, stored, state, report, scope.now())
    return True


@asynccontextmanager
async def _claimed(scope: Scope, job_id: int) -> AsyncIterator[StoredJob | None]:
    """A dead worker's claim runs out as its tasks are taken over. Storing the log ends a claim."""
    lease = timedelta(seconds=scope.services.settings.worker_timeout)
    stored = await scope.db.run(logs.claim, job_id, scope.now(), scope.now() + lease)
    if stored is None:
        yield None
        return
    finished = asyncio.Event()

    async def renew() -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(finished.wait(), lease.total_seconds() / 3)
                return
            await scope.db.run(logs.hold, job_id, scope.now() + lease)

    renewing = asyncio.create_task(renew())
    try:
        yield stored
    except BaseException:
        await scope.db.run(logs.hold, job_id, None)
        raise
    finally:
        finished.set()
        await renewing


async def _fetch(scope: Scope, stored: StoredJob) -> tuple[LogState, Report | None]:
    provider = scope.providers.get(stored.build.ref.provider)
    if provider is None:
        return LogState.UNREADABLE, None
    report = None
    with TemporaryDirectory(prefix="ci-sheriff-") as folder:
        path = Path(folder, "log")
        state = await provider.download_log(stored.build, stored.job, path)
        if state is LogState.READ:
            report = await scope.services.compute(parse_download, path, scope.rules, scope.project)
        enough = report is not None and report.names_passes and bool(report.results)
        if not enough or stored.job.state is not JobState.PASSED:
            files = await _junit_files(scope, provider, stored, Path(folder), needed=not enough)
            if files:
                report = await scope.services.compute(
                    add_junit, report, files, scope.rules, scope.project
                )
    if report is None:
        return LogState.UNREADABLE if state is LogState.READ else state, None
    return LogState.READ, report


async def _junit_files(
    scope: Scope, provider: Provider, stored: StoredJob, folder: Path, *, needed: bool
) -> list[Path]:
    found = await scope.db.read(builds.get, scope.ref.id, stored.build.ref)
    whole = BuildJobs(stored.build, tuple(found[1].values()) if found else (stored.job,))
    into = folder / "junit"
    into.mkdir()
    try:
        files = await provider.download_junit(whole, stored.job, into)
    except (ServiceError, RetryLater) as error:
        if needed and may_pass(error):
            raise
        return []
    # A pass from a file that may be another job's could close an issue about this one.
    return [file.path for file in files if file.job_id == stored.job.id]
