"""What a series of reruns is decided on. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto

from bot.ci.provider import BuildJobs
from bot.features.bisect.snapshot import Spent
from bot.model import BuildRef, History, Run
from bot.rules import Rules


class Futility(Enum):
    """Why passing again on a commit brings no close nearer."""

    NO_FIX = auto()
    FAILED_THERE = auto()
    BEFORE_REPORT = auto()
    NOT_FLAKY = auto()


@dataclass(frozen=True, slots=True)
class Need:
    """A job that has yet to pass often enough."""

    shards: tuple[Run, ...]  # the last attempts of those that matter, in the build to repeat
    passes: int  # that are lacking
    futility: Futility | None = None


@dataclass(frozen=True, slots=True)
class Rerunnable:
    """An issue, as far as reruns are concerned."""

    is_open: bool
    needs: tuple[Need, ...]
    passing: bool  # all that it tracks has passed often enough
    failed_at: datetime | None  # when a count last restarted
    silent: frozenset[str]  # the ids of attempts that showed no pass
    history: History
    rules: Rules


@dataclass(frozen=True, slots=True)
class RerunSnapshot:
    spent: Spent = field(default_factory=Spent)
    # As CI has them now. One that could not be read is missing, and one that is gone is None.
    builds: Mapping[BuildRef, BuildJobs | None] = field(default_factory=dict)
