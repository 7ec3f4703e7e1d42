"""Why a job ended as `cancelled`, which is also how Actions shows one that ran out of time."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

from bot.ci.actions.jobs import RunJob
from bot.ci.actions.workflow_files import MAX_DEPTH, WorkflowFiles
from bot.errors import ServiceError, may_pass
from bot.github import RepoApi, WorkflowJob
from bot.model import Build, JobState

MOST_ASKED = 10  # jobs of one run whose annotations are read
_SHORTEST_LIMIT = timedelta(minutes=1)
_SLACK = timedelta(seconds=10)  # the limit's clock and the job's need not start together
_TOGETHER = timedelta(minutes=1)  # the jobs of a cancelled run take a while to stop
_TAIL = 1 << 18  # of a log; only the job's clean-up follows its stop

_TIMED_OUT = r"The job (?:running on runner .{1,200} )?has exceeded the maximum execution time of"
_RUN_CANCELLED = re.compile(r"The run was cancell?ed|Cancell?ing since a higher priority")
_JOB_CANCELLED = re.compile(r"The (?:job|strategy configuration) was cancell?ed because")


def log_shows_time_out(log: Path) -> bool:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _TAIL))
        return bool(re.search(rb"(?m)^(?:\S+Z )?##\[error\]" + _TIMED_OUT.encode(), file.read()))


class TimeOuts:
    """For one run."""

    def __init__(self, api: RepoApi, build: Build) -> None:
        self._api = api
        self._build = build
        self._files = WorkflowFiles(api, build.sha)
        self._asks_left = MOST_ASKED
        self._with_the_run: list[WorkflowJob] = []  # stopped because the whole run was cancelled

    async def settle(self, jobs: Sequence[RunJob]) -> list[RunJob]:
        """The jobs, with those that timed out as failed."""
        stopped = [each for each in jobs if each.job.state is JobState.CANCELLED]
        stopped.sort(key=lambda each: _duration(each.source) or timedelta(), reverse=True)
        settled = {each.job.id: each.job.ended_as(await self._why(each.source)) for each in stopped}
        return [replace(each, job=settled.get(each.job.id, each.job)) for each in jobs]

    async def _why(self, job: WorkflowJob) -> JobState:
        ran = _duration(job)
        limits = await self._limits(self._build.ref.pipeline, job.name, 1)
        reached = {None if ran is None or at is None else ran + _SLACK >= at for at in limits}
        if True not in reached and any(_stopped_together(job, one) for one in self._with_the_run):
            return JobState.CANCELLED
        if said := await self._annotated(job):
            return said
        never_ran = not (job.steps or job.runner_id)  # its time is that of waiting for a runner
        too_short = ran is not None and ran + _SLACK < _SHORTEST_LIMIT
        if never_ran or too_short or reached == {False}:
            return JobState.CANCELLED
        return JobState.FAILED if reached == {True} else JobState.DOUBTFUL

    async def _annotated(self, job: WorkflowJob) -> JobState | None:
        if not self._asks_left:
            return None
        self._asks_left -= 1
        try:
            messages = await self._api.annotations(job.id)
        except ServiceError as error:
            if may_pass(error):
                raise
            self._asks_left = 0
            return None
        if any(re.match(_TIMED_OUT, message) for message in messages):
            return JobState.FAILED
        if any(map(_RUN_CANCELLED.match, messages)):
            self._with_the_run.append(job)
            return JobState.CANCELLED
        return JobState.CANCELLED if any(map(_JOB_CANCELLED.match, messages)) else None

    async def _limits(self, path: str, name: str, depth: int) -> set[timedelta | None]:
        """Of every definition that a job of this name may come from. None where it is unknown."""
        file = await self._files.at_commit(path) if path and depth <= MAX_DEPTH else None
        found: set[timedelta | None] = set()
        for key, job in file.jobs.items() if file else ():
            if not job.could_be(key, name):
                continue
            if not job.uses:
                found |= job.time_limits
            for head in job.callers(key, name) if job.uses else ():
                found |= await self._limits(job.called, name.removeprefix(head), depth + 1)
        return found or {None}


def _duration(job: WorkflowJob) -> timedelta | None:
    return job.completed_at - job.started_at if job.completed_at and job.started_at else None


def _stopped_together(a: WorkflowJob, b: WorkflowJob) -> bool:
    if a.completed_at is None or b.completed_at is None:
        return False
    return abs(a.completed_at - b.completed_at) <= _TOGETHER
