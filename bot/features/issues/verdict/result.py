"""A verdict. Inaction is a value with a reason, ready to show."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.history.model.flakiness import Flakiness, is_flaky, is_intermittent
from bot.history.model.observations import Observation, Unproven
from bot.history.model.series import Results, Series
from bot.model import Trigger


class State(StrEnum):
    UNTRACKED = "untracked"
    WAITING = "waiting"  # neither a failure nor a pass counts so far
    FAILING = "failing"
    VERIFYING = "verifying"
    NOT_RUNNING = "not-running"
    PASSING = "passing"  # it has passed often enough


class Why(StrEnum):
    """Reasons not to close, besides too few passes."""

    NOTHING_TRACKED = "nothing-tracked"
    AMBIGUOUS = "ambiguous"
    WHICH_TEST = "which-test"  # a name that is not tracked, as it fits several
    DELETED = "deleted"
    JOB_GONE = "job-gone"
    JOB_UNSEEN = "job-unseen"
    NOT_RUN_LATELY = "not-run-lately"
    NOT_ON_MAIN = "not-on-main"
    HELD = "held"
    REOPENED = "reopened"
    FIX_NOT_MERGED = "fix-not-merged"
    CLOSING_OFF = "closing-off"
    RULES_BROKEN = "rules-broken"
    NEVER_SEEN = "never-seen"
    UNNAMED_PASSES = "unnamed-passes"
    SKIPPED = "skipped"
    ABSENT = "absent"
    CRASHED = "crashed"
    ELSEWHERE = "elsewhere"
    REPLAYED = "replayed"
    INVERTED = "inverted"
    RETRIED = "retried"
    STEP_SKIPPED = "step-skipped"
    STEP_FAILS = "step-fails"
    WITHHELD = "withheld"  # any of those above that a log shows, in a private pipeline
    WITHHELD_TESTS = "withheld-tests"
    LOG_UNREAD = "log-unread"
    LOG_LOST = "log-lost"
    DOUBTFUL = "doubtful"
    INCOMPLETE = "incomplete"
    STORM = "storm"


@dataclass(frozen=True, slots=True)
class Obstacle:
    why: Why
    series: Series | None = None
    places: tuple[str, ...] = ()  # the files or tests that an ambiguous name fits
    seen: Observation | None = None  # the result that it is about

    @property
    def unproven(self) -> Unproven | None:
        return self.seen.unproven if self.seen else None


@dataclass(frozen=True, slots=True)
class Progress:
    series: Series
    passes: tuple[Observation, ...]  # the newest that count, at most as many as needed
    needed: int
    quiet_at: datetime | None = None  # when fewer passes become enough, if nothing else runs
    enough: bool = False
    since_report: bool = False  # no failure on main is known, so only later commits count
    blocked_in: Trigger | None = None  # the kind of build whose newest did not run its job
    was_blocked: bool = False  # in any such build since the report


@dataclass(frozen=True, slots=True)
class Verdict:
    state: State
    progress: tuple[Progress, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    flakiness: Flakiness | None = None
    look_again_at: datetime | None = None
    shown: Flakiness | None = None  # by the results, whatever people say

    @property
    def flaky(self) -> bool:
        return is_flaky(self.flakiness)

    @property
    def results(self) -> Results:
        every = tuple(row.series for row in self.progress)
        return Results(every, is_intermittent(every, self.flakiness))

    @property
    def close(self) -> bool:
        return self.state is State.PASSING and not self.obstacles

    @property
    def closing_commit(self) -> str | None:
        """The newest commit with a pass that counts."""
        passes = [seen for row in self.progress for seen in row.passes]
        return max(passes, key=lambda seen: seen.position).run.build.sha if passes else None
