"""What the job's last green log, and its list of steps, add to a failure that is no test's."""

from dataclasses import replace
from pathlib import Path

import structlog

from bot.ci.provider import Provider
from bot.context.pool import LOG_CPU_SECONDS, is_small
from bot.context.repo import RepoContext
from bot.errors import TROUBLE, InputError
from bot.history.store import logs
from bot.history.store.logs import StoredJob
from bot.model import COMPLETED_STATES, FAILING_STATES, Job, Report
from bot.parsing.job_files import parse_failed
from bot.parsing.scripts import step_name
from bot.redaction import redact_name

_CLOSING_STEPS = ("Post ", "Stop containers", "Complete job")

log = structlog.get_logger()


async def explain_failure(
    repo: RepoContext, provider: Provider, stored: StoredJob, path: Path, report: Report
) -> Report:
    """`report` is what the log at `path` says alone."""
    job = stored.job
    several = sum(step.failed for step in report.layout.steps) > 1
    went_on = False
    if job.state in FAILING_STATES and not (report.tests or report.cut_short):
        try:
            green = await _last_green(repo, provider, stored, path.with_name("baseline"))
            tolerant = several and _ended_at_its_one_failure(job)
            if green or tolerant:
                report, went_on = await _again(repo, path, green, tolerant), tolerant
        except (*TROUBLE, InputError) as error:
            log.warning("no green log to compare with", url=job.url, reason=str(error))
    failed = [name for name, state in job.steps if state in FAILING_STATES]
    # A log shows a step's command, and not its name. With several, it is unclear whose that is.
    is_sure = len(failed) == 1 and (went_on or not several)
    return _with_step(report, job, redact_name(failed[0]) if is_sure else "")


def _ended_at_its_one_failure(job: Job) -> bool:
    """Actions lists a step with `continue-on-error` as passed, though its log shows a failure."""
    ran = [
        state
        for name, state in job.steps
        if state in COMPLETED_STATES and not name.startswith(_CLOSING_STEPS)
    ]
    return bool(ran) and [state for state in ran if state in FAILING_STATES] == ran[-1:]


async def _last_green(
    repo: RepoContext, provider: Provider, stored: StoredJob, to: Path
) -> Path | None:
    green = await repo.db.read(logs.last_green, stored)
    return to if green and await provider.download_log(green.build, green.job, to) else None


async def _again(repo: RepoContext, path: Path, green: Path | None, went_on: bool) -> Report:
    small = is_small(path, green or path)
    return await repo.services.pool.run(
        parse_failed,
        path,
        green,
        went_on,
        repo.rules,
        repo.project,
        small=small,
        budget=LOG_CPU_SECONDS,
    )


def _with_step(report: Report, job: Job, name: str) -> Report:
    """Buildkite's log may show a plugin's command, and only the first line of the job's own."""
    causes = (
        cause
        if cause.step is None
        else replace(cause, step=step_name(job.script) or cause.step, step_name=name)
        for cause in report.causes
    )
    return replace(report, causes=tuple(causes))
