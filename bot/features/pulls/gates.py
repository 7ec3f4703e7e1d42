"""A pull request's jobs that fail only because others have. No I/O."""

import re
from dataclasses import replace

from bot.history.model.echoes import may_be_an_echo, without_echoes
from bot.history.model.pull_jobs import PullJob
from bot.history.model.summary import FailingJob
from bot.model import JobState, LogState, Report

_ONLY_EXITS = re.compile(r"exit [1-9]\d*|false")
_RUNNERS_OWN = re.compile(r"Set up job|Complete job|Post ")


def is_gate(job: PullJob, log: Report | LogState | None) -> bool:
    """More than its silence must show it: a silent failure may be the job's own."""
    if not isinstance(log, Report) or log.tests:
        return False
    if log.causes and may_be_an_echo([replace(cause, wrapper=False) for cause in log.causes]):
        return True
    ran = [name for name, state in job.job.steps if state in (JobState.PASSED, JobState.FAILED)]
    # After other steps, `exit 1` may speak for one that was allowed to fail.
    alone = sum(not _RUNNERS_OWN.match(name) for name in ran) <= 1
    return may_be_an_echo(log.causes) and (_is_named_so(job) or (alone and _only_exits(job, log)))


def may_be_a_gate(job: PullJob, log: Report) -> bool:
    unexplained = not log.tests and all(c.wrapper or c.step is not None for c in log.causes)
    return is_gate(job, log) or (unexplained and (_is_named_so(job) or _only_exits(job, log)))


def _only_exits(job: PullJob, log: Report) -> bool:
    commands = (job.job.script, *(cause.step or "" for cause in log.causes))
    return any(_ONLY_EXITS.fullmatch(command) for command in commands)


def _is_named_so(job: PullJob) -> bool:
    """Or its command is a gate's, by the rule for main's jobs."""
    build, own = job.build, job.job
    failing = FailingJob(
        own.key, own.url, build.sha, build.created_at, LogState.READ, False, command=own.script
    )
    return not without_echoes([failing], {})
