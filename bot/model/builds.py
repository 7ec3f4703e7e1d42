"""Builds and jobs, the same for every CI service."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum

QUEUE_BRANCHES = "gh-readonly-queue/"


def queue_prefix(default_branch: str) -> str:
    """How the names of a branch's merge queue branches start."""
    return f"{QUEUE_BRANCHES}{default_branch}/pr-"


class Trigger(StrEnum):
    PUSH = "push"  # a commit landed on this repository's default branch
    SCHEDULE = "schedule"  # a timed run of that branch
    MANUAL = "manual"  # a dispatch, rebuild or API call on that branch
    QUEUE = "queue"  # its merge queue. Stored as PUSH once the commit lands, until then ELSEWHERE
    ELSEWHERE = "elsewhere"  # a pull request, fork, tag or another branch


class JobState(StrEnum):
    PASSED = "passed"
    FAILED = "failed"  # or timed out
    SOFT_FAILED = "soft_failed"
    CANCELLED = "cancelled"  # by a person, a newer push or another job's failure
    DOUBTFUL = "doubtful"  # may have failed: cancelled or timed out, or its build cannot be read
    NOT_RUN = "not_run"  # skipped, blocked or expired
    RUNNING = "running"  # or waiting to


FAILING_STATES = (JobState.FAILED, JobState.SOFT_FAILED)
COMPLETED_STATES = (JobState.PASSED, *FAILING_STATES)
STOPPED_STATES = (JobState.CANCELLED, JobState.DOUBTFUL)


@dataclass(frozen=True, slots=True, order=True)
class JobKey:
    """The same job in every build. Matrix legs have different keys; shards share one."""

    pipeline: str  # a workflow's path, or "organization/slug"
    name: str  # without emoji or shard number


@dataclass(frozen=True, slots=True)
class BuildRef:
    provider: str  # "actions" or "buildkite"
    pipeline: str
    number: int  # an Actions run's id, or a Buildkite build's number


@dataclass(frozen=True, slots=True)
class Build:
    ref: BuildRef
    sha: str
    branch: str
    trigger: Trigger
    url: str
    created_at: datetime
    finished: bool
    disclosable: bool = True  # False: show only links, and pass or fail of tests already named
    pipeline_name: str = field(default="", compare=False)  # the workflow's or pipeline's own title
    revision: str = field(default="", compare=False)  # changes when its jobs may have; "": unknown

    @property
    def automatic(self) -> bool:
        """A build that someone started by hand may have had other inputs."""
        return self.trigger in (Trigger.PUSH, Trigger.SCHEDULE)

    @property
    def from_queue(self) -> bool:
        return self.branch.startswith(QUEUE_BRANCHES)


@dataclass(frozen=True, slots=True)
class Job:
    """One attempt at one shard of a job."""

    id: str
    key: JobKey
    state: JobState
    url: str
    attempt: int = 1
    shard: int = 0
    shards: int = 1
    finished_at: datetime | None = None
    step_id: str | None = None
    steps: tuple[tuple[str, JobState], ...] = ()  # by name, as Actions lists them
    script: str = ""  # as Buildkite gives it
    started_at: datetime | None = field(default=None, compare=False)

    def ended_as(self, state: JobState) -> "Job":
        """A job that was listed as cancelled, and the step that it stopped in."""
        steps = [(name, state if was is self.state else was) for name, was in self.steps]
        return replace(self, state=state, steps=tuple(steps))
