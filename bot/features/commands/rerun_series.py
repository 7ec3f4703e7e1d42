"""What `rerun N` has asked for, and how far it has got. Stored as JSON: fields may be added."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from bot.model import BuildRef, JobKey, Releases


class Ending(StrEnum):
    DONE = "done"
    ENOUGH = "enough"
    FAILED = "failed"
    CLOSED = "closed"
    CANCELLED = "cancelled"
    JOB_CANCELLED = "job-cancelled"
    NO_JOB = "no-job"
    NO_RESULTS = "no-results"
    TIMED_OUT = "timed-out"
    BUDGET = "budget"
    UNSAFE = "unsafe"
    FORBIDDEN = "forbidden"
    REFUSED = "refused"
    NO_RETRY = "no-retry"  # Buildkite does not retry this job once it has passed


@dataclass(frozen=True, slots=True)
class Attempt:
    """Stored before CI is asked, so after a crash it is waited for and not asked for again."""

    build: BuildRef
    job: JobKey
    shards: tuple[int, ...]  # a block step releases them all
    earlier: tuple[str, ...]  # the ids of the job's attempts that had ended in that build
    since: datetime


@dataclass(frozen=True, slots=True)
class RerunSeries:
    comment_id: int
    by: str
    asked_at: datetime
    times: int  # for each job and shard
    limit: int  # of starts in all
    attempts: tuple[Attempt, ...] = ()
    awaiting: bool = False  # the last of them
    misses: int = 0  # how many in a row have shown neither a pass nor a failure
    ending: Ending | None = None
    detail: str = ""  # who cancelled it, the missing permission, or CI's refusal
    releases: Releases | None = None


@dataclass(frozen=True, slots=True)
class RerunState:
    series: RerunSeries | None = None
    # By comment, until it is answered, so that no request is taken up twice.
    replies: dict[int, tuple[bool, str]] = field(default_factory=dict)
