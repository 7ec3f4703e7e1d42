"""Everything that a verdict depends on, besides the rules and the clock."""

from dataclasses import dataclass
from datetime import datetime

from bot.history.model.names import Resolution
from bot.history.model.observations import Observation
from bot.model import BuildRef, History, JobKey, Run, Targets, TestId


@dataclass(frozen=True, slots=True)
class Moment:
    """When something happened to the issue, by the clock and by main's history."""

    at: datetime
    head: int | None = None  # main's newest position when the bot learnt of it

    def precedes(self, seen: Observation) -> bool:
        return seen.at > self.at or (self.head is not None and seen.position > self.head)


@dataclass(frozen=True, slots=True)
class Closure:
    moment: Moment
    position: int | None = None  # of the closing commit, if there is one


@dataclass(frozen=True, slots=True)
class Case:
    targets: Targets
    history: History
    reported_at: datetime
    reported_head: int | None = None  # main's newest position when the bot first saw the report
    signatures: frozenset[str] = frozenset()
    linked_builds: frozenset[BuildRef] = frozenset()
    failed_elsewhere: bool = False  # every linked failure was off main
    ignored_jobs: frozenset[JobKey] = frozenset()  # a person untracked them
    flaky: bool | None = None  # what people say; None leaves it to the results
    stated_rate: float | None = None  # how often people say that it fails
    held: bool = False
    rules_trusted: bool = True
    passes: int | None = None  # set by a workflow, in place of the rules' number
    reopened: Moment | None = None  # by a person
    withheld_tests: tuple[TestId, ...] = ()  # must pass too, and only a private log names them
    ambiguous: tuple[Resolution, ...] = ()  # names in the report that fit several tests
    fixed_by: int | None = None  # a pull request
    fix_position: int | None = None  # None until that pull request is on main

    def landed_after_report(self, run: Run) -> bool:
        later = self.reported_head is not None and run.position > self.reported_head
        return later or run.landed_at > self.reported_at
