"""What people have told the bot about one issue."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

from bot.features.commands.definitions import Verb
from bot.features.commands.parser import Command
from bot.model import Targets, TestId

T = TypeVar("T")

MAX_ENTRIES = 100  # in one list; far beyond real use, and a bound on what an author can store


@dataclass(frozen=True)
class Override(Generic[T]):
    value: T
    by: str | None  # a login; None for a label that nobody is known to have added


@dataclass(frozen=True, slots=True)
class Handover:
    """What an issue that was closed as a duplicate left to this one."""

    number: int
    by: str
    targets: Targets


@dataclass(frozen=True, slots=True)
class Overrides:
    """Stored as JSON, so fields may be added but not changed."""

    tracked_tests: tuple[Override[TestId], ...] = ()
    untracked_tests: tuple[Override[TestId], ...] = ()
    tracked_jobs: tuple[Override[str], ...] = ()
    untracked_jobs: tuple[Override[str], ...] = ()
    suspects: tuple[Override[int], ...] = ()
    not_suspects: tuple[Override[int], ...] = ()
    fixed_by: Override[int] | None = None
    flaky: Override[bool] | None = None  # by command or label; None leaves it to the bot
    hold: Override[bool] | None = None  # likewise
    lifted: tuple[str, ...] = ()  # the workflows that had fired at the last `unhold`
    duplicate_of: Override[int] | None = None
    not_duplicates: tuple[Override[int], ...] = ()  # said on either issue
    inherited: tuple[Handover, ...] = ()

    def targets(self, reported: Targets) -> Targets:
        """What must pass: the report's, the duplicates' and people's, less what they untracked."""
        sources = [reported, *(handover.targets for handover in self.inherited)]
        dropped_jobs = {job_key(said.value) for said in self.untracked_jobs}
        tests = [
            test
            for source in sources
            for test in source.tests
            if not any(stands_for(said.value, test) for said in self.untracked_tests)
        ]
        shown = {test.id for test in tests}
        tests += [said.value for said in self.tracked_tests if said.value.id not in shown]
        jobs = [job for s in sources for job in s.jobs if job_key(job) not in dropped_jobs]
        homes = [job for s in sources for job in s.seen_in if job_key(job) not in dropped_jobs]
        pairs = [p for s in sources for p in s.needed_in if job_key(p[1]) not in dropped_jobs]
        return Targets(
            tuple(dict.fromkeys(tests)),
            _distinct_jobs([*jobs, *(said.value for said in self.tracked_jobs)]),
            _distinct_jobs(homes),
            tuple(dict.fromkeys(pairs)),
            tuple(
                job
                for job in homes
                if all(job in s.guessed_in for s in sources if job in s.seen_in)
            ),
        )

    def after(self, command: Command, by: str) -> "Overrides":
        """Apply a command that concerns this issue alone."""
        match command.verb:
            case Verb.TRACK | Verb.UNTRACK:
                result = self
                for test in command.tests:
                    result = result._with_test(Override(test, by), command.verb is Verb.TRACK)
                return result
            case Verb.TRACK_JOB | Verb.UNTRACK_JOB:
                return self._with_job(Override(command.job, by), command.verb is Verb.TRACK_JOB)
            case Verb.SUSPECT | Verb.NOT_SUSPECT:
                return self._with_suspect(
                    Override(command.number, by), command.verb is Verb.SUSPECT
                )
            case Verb.FIXED_BY:
                return replace(self, fixed_by=Override(command.number, by))
            case Verb.FIXED_BY_NONE:
                return replace(self, fixed_by=None)
            case Verb.FLAKY | Verb.NOT_FLAKY:
                return replace(self, flaky=Override(command.verb is Verb.FLAKY, by))
            case Verb.HOLD | Verb.UNHOLD:
                return replace(self, hold=Override(command.verb is Verb.HOLD, by))
        return self

    @property
    def overfull(self) -> bool:
        tests, jobs = self.tracked_tests, self.tracked_jobs
        return max(len(tests), len(jobs), len(self.suspects)) > MAX_ENTRIES

    def _with_test(self, said: Override[TestId], wanted: bool) -> "Overrides":
        named = partial(stands_for, said.value)
        yes, no = _move(said, wanted, self.tracked_tests, self.untracked_tests, named)
        if wanted:  # a file can pass without one of its tests, so it does not take their place
            yes = (*(each for each in self.tracked_tests if each.value.id != said.value.id), said)
        return replace(self, tracked_tests=yes, untracked_tests=no)

    def _with_job(self, said: Override[str], wanted: bool) -> "Overrides":
        key = job_key(said.value)
        yes, no = _move(
            said, wanted, self.tracked_jobs, self.untracked_jobs, lambda job: job_key(job) == key
        )
        return replace(self, tracked_jobs=yes, untracked_jobs=no)

    def _with_suspect(self, said: Override[int], wanted: bool) -> "Overrides":
        yes, no = _move(said, wanted, self.suspects, self.not_suspects, lambda n: n == said.value)
        return replace(self, suspects=yes, not_suspects=no)


def stands_for(written: TestId, test: TestId) -> bool:
    """Not every id can be taken apart again, but one copied from the bot's comment must work."""
    return written.id == test.id or written.covers(test)


def job_key(name: str) -> str:
    return " ".join(name.casefold().split())


def _distinct_jobs(names: Iterable[str]) -> tuple[str, ...]:
    distinct: dict[str, str] = {}
    for name in names:
        distinct.setdefault(job_key(name), name)
    return tuple(distinct.values())


def _move(
    said: Override[T],
    wanted: bool,
    yes: tuple[Override[T], ...],
    no: tuple[Override[T], ...],
    outdated: Callable[[T], bool],
) -> tuple[tuple[Override[T], ...], tuple[Override[T], ...]]:
    """Put an entry on one of two opposite lists, and take what it overrules off both."""
    yes = tuple(entry for entry in yes if not outdated(entry.value))
    no = tuple(entry for entry in no if not outdated(entry.value))
    return ((*yes, said), no) if wanted else (yes, (*no, said))
