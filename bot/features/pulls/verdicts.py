"""What a note can say of one failure. Plain data."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

from bot.history.model.observations import Observation
from bot.history.model.pull_jobs import PullJob
from bot.model import Cause, Run, TestId


class Why(StrEnum):
    """In the order shown."""

    PASSES = auto()
    OTHER_ERROR = auto()
    CLAIMS_FIX = auto()
    NAMES_IT = auto()
    RELANDS = auto()
    CHANGES_IT = auto()

    NOT_RUN = auto()
    BEHIND = auto()
    MAIN_UNCLEAR = auto()
    MAIN_PRIVATE = auto()
    ALIKE = auto()
    MORE_FINDINGS = auto()
    FINDING_IN_IT = auto()
    ECHO = auto()
    FAILED_FIRST = auto()
    MAYBE_FIXED = auto()
    MAIN_CHANGED = auto()
    CALLED_FLAKY = auto()
    FLAKY_ELSEWHERE = auto()
    EVERY_TRY = auto()
    TOO_MANY_FILES = auto()
    INFRASTRUCTURE = auto()
    BESIDE = auto()
    UNEXPLAINED = auto()
    UNREAD = auto()
    PRIVATE = auto()

    FAILING = auto()
    FIXED = auto()

    FLAKY = auto()


EXCUSES = (Why.FAILING, Why.FIXED, Why.FLAKY)


@dataclass(frozen=True, slots=True)
class Standing:
    """What main, or another pull request, shows about a failure."""

    why: Why
    shown_by: tuple[str, str] | None = None  # a label, and the address of a run
    like: Run | None = None  # a run of main with the same failure

    @classmethod
    def at(cls, why: Why, seen: Observation, like: Observation | None = None) -> Self:
        return cls(why, (seen.run.build.sha[:7], seen.run.job.url), like.run if like else None)


@dataclass(frozen=True, slots=True)
class Verdict:
    """On a test in a job, or on the job itself."""

    job: PullJob
    why: Why
    test: TestId | None = None
    causes: tuple[Cause, ...] = ()
    issue: int | None = None
    shown_by: tuple[str, str] | None = None
    like: Run | None = None
