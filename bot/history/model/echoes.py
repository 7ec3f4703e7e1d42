"""Jobs that fail only because others have, such as the one that branch protection waits for."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime

from bot.history.model.legs import matrix_of
from bot.history.model.summary import FailingJob
from bot.model import Cause, JobKey, LogState

_ABOUT_JOBS = re.compile(
    r"(?i)\b(?:jobs?|needs|dependen(?:cy|cies|t)|upstream)\b.{0,80}\b(?:failed|cancell?ed|succe)"
    r"|\b(?:failed|failing|required) (?:jobs?|checks)\b"
)
_GATE_COMMAND = re.compile(r"alls-green|\bneeds\.|\$\{?NEEDS|\bstep get\b.{0,20}\boutcome")
_GATE_NAME = re.compile(
    r"(?i)(?:.* / )?\W*(?:"
    r"alls?[\W_](?:\w+[\W_]){0,3}(?:green|good|ok|pass(?:ed)?|done|succe\w+|complete\w*)"
    r"|(?:ci|tests?|checks?|build)[\W_](?:ok|passed|success|status|results?|done|complete\w*|gate)"
    r"|required(?:[\W_](?:checks|jobs))?|(?:merge[\W_])?gate(?:keeper)?|conclusion)\W*"
)


def may_be_an_echo(causes: Sequence[Cause]) -> bool:
    """Of a job in which no test failed. It is one if another job of its build has failed too."""
    return all(
        cause.wrapper
        or _GATE_COMMAND.search(cause.step or "")
        or (cause.step is not None and _ABOUT_JOBS.search(cause.message[:500]))
        for cause in causes
    )


def without_echoes(
    failing: Sequence[FailingJob], last_failed: Mapping[JobKey, datetime]
) -> list[FailingJob]:
    """`last_failed` has, for each job, when the last build in which it failed was created."""
    red = {job.key for job in failing}
    # A gate ends last, so it is still red when the job that it spoke for has passed again.
    healed = {(key.pipeline, at) for key, at in last_failed.items() if key not in red}
    own = [job for job in failing if not _is_gate(job)]
    return [
        job
        for job in own
        if not is_unexplained(job)
        or not (
            (job.key.pipeline, job.created_at) in healed
            or any(_may_follow(job, other) for other in own)
        )
    ]


def is_unexplained(job: FailingJob) -> bool:
    """Its log shows no test, and no error of a known tool or of the machine."""
    causes = [finding.cause for finding in job.findings if finding.cause]
    return (
        job.log is LogState.READ
        and not any(finding.tests for finding in job.findings)
        and all((c.wrapper or c.step is not None) and not c.infrastructure for c in causes)
    )


def _is_gate(job: FailingJob) -> bool:
    return is_unexplained(job) and bool(
        _GATE_NAME.fullmatch(job.key.name[:200]) or _GATE_COMMAND.search(job.command)
    )


def _may_follow(job: FailingJob, other: FailingJob) -> bool:
    """Gates are worded in too many ways, but none passes while a job that it waits for fails."""
    if other.soft or other.key.pipeline != job.key.pipeline:
        return False
    if matrix_of(other.key.name) == matrix_of(job.key.name):
        return False
    ours = job.findings[0].streak
    theirs = max(finding.streak.first.position for finding in other.findings)
    if is_unexplained(other) and _speaks_of_jobs(other) >= _speaks_of_jobs(job):
        return theirs > ours.first.position and not _speaks_of_jobs(other)
    return theirs >= ours.first.position or not ours.after_pass or _speaks_of_jobs(job)


def _speaks_of_jobs(job: FailingJob) -> bool:
    return any(f.cause and _ABOUT_JOBS.search(f.cause.message[:500]) for f in job.findings)
