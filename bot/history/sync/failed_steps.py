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
from bot.model import FAILING_STATES, Job, Report
from bot.parsing.job_files import parse_against
from bot.parsing.scripts import step_name
from bot.redaction import redact_name

log = structlog.get_logger()


async def explain_failure(
    repo: RepoContext, provider: Provider, stored: StoredJob, path: Path, report: Report
) -> Report:
    """`report` is what the log at `path` says alone, which stands if no green log can be had."""
    if stored.job.state in FAILING_STATES and not (report.tests or report.cut_short):
        try:
            report = await _compared(repo, provider, stored, path) or report
        except (*TROUBLE, InputError) as error:
            log.warning("no green log to compare with", url=stored.job.url, reason=str(error))
    return _with_step(report, stored.job)


async def _compared(
    repo: RepoContext, provider: Provider, stored: StoredJob, path: Path
) -> Report | None:
    green, baseline = await repo.db.read(logs.last_green, stored), path.with_name("baseline")
    if green is None or await provider.download_log(green.build, green.job, baseline) is None:
        return None
    return await repo.services.pool.run(
        parse_against,
        path,
        baseline,
        repo.rules,
        repo.project,
        small=is_small(path, baseline),
        budget=LOG_CPU_SECONDS,
    )


def _with_step(report: Report, job: Job) -> Report:
    """A log shows a step's command, and not its name. Buildkite's may show neither."""
    failed = [name for name, state in job.steps if state in FAILING_STATES]
    name = redact_name(failed[0]) if len(failed) == 1 else ""
    causes = (
        cause
        if cause.step is None
        else replace(cause, step=step_name(job.script) or cause.step, step_name=name)
        for cause in report.causes
    )
    return replace(report, causes=tuple(causes))
