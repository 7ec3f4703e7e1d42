"""What the formats find in one log, before a root cause is chosen."""

from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache

from bot.model import Counts, Execution, Frame, Outcome, Tally, TestId
from bot.parsing.layout import LayoutRecorder
from bot.redaction import head

# These keep memory bounded whatever the log holds. docs/reports.md lists them.
MAX_RESULTS = 150_000
MAX_FAILURES = 20_000  # failures are still recorded when passes have used up MAX_RESULTS
MAX_EXECUTIONS = 100  # of one test
MAX_ERRORS = 1_000  # for each level of certainty, so that noise cannot crowd out a verdict
MAX_FRAMES = 100
MAX_CHAIN = 10
MAX_MESSAGE = 2_000
MAX_EXCERPT_LINES = 60
MAX_EXCERPT_WIDTH = 300

FAILING = (Outcome.FAILED, Outcome.UNCOLLECTED)
# A test that is named twice keeps the worse outcome: a pass must never hide a failure.
_WORST_LAST = (
    Outcome.SKIPPED,
    Outcome.XFAILED,
    Outcome.PASSED,
    Outcome.FLAKY,
    Outcome.UNFINISHED,
    Outcome.UNCOLLECTED,
    Outcome.FAILED,
)
_SEVERITY = {outcome: rank for rank, outcome in enumerate(_WORST_LAST)}


def worse(old: Outcome | None, new: Outcome) -> Outcome:
    return new if old is None or _SEVERITY[new] > _SEVERITY[old] else old


class Certainty(IntEnum):
    """How surely an error is why the job failed."""

    LAST_WORDS = 0  # "exit code 1", "make: *** Error 2": counts only when there is nothing else
    FALLBACK = 1  # a single error line: counts only when no format found a real error
    PRINTED = 2  # a trace somewhere in the output, which the program may have survived
    VERDICT = 3  # a test runner or compiler gave it as the reason for failing


@dataclass(slots=True, eq=False)
class LoggedError:
    """One error as printed. Paths are as in the log; `in_project` is decided later."""

    type: str | None
    message: str
    frames: list[Frame] = field(default_factory=list)  # innermost last
    tests: list[TestId] = field(default_factory=list)  # that it failed, or was printed by
    excerpt: list[str] = field(default_factory=list)
    certainty: Certainty = Certainty.VERDICT
    line: int = 0  # `LogLine.number`; among equals, the earliest error comes first
    cause: "LoggedError | None" = None  # the error underneath: "Caused by", `raise ... from`
    context: "LoggedError | None" = None  # what was being handled when this one was raised
    fatal: bool = False  # a process or thread died of it
    brief: bool = False  # a one-line summary, of use only when the test has no fuller error
    last_line: int = 0  # where it was last printed again
    step: str | None = None  # for a line that no format explains
    guessed: bool = False  # only its place at the step's end speaks for it


class Ending(IntEnum):
    """How surely a step failed."""

    PASSED = 0  # no step of the log is marked as failed, so the last stands for them all
    UNMARKED = 1  # the log does not say where its steps start or how they end
    ANNOTATED = 2  # it reported an error, and the log ends before the step does
    FAILED = 3


@dataclass(frozen=True, slots=True)
class FailedStep:
    script: str
    first_line: int
    last_line: int
    output: bytes  # the end of the log so far, which may reach back beyond the step's start
    ending: Ending


def chained(error: LoggedError, link: str | None, underneath: LoggedError | None) -> LoggedError:
    """Put one error on top of another, as its "cause" or "context". Long chains keep both ends."""
    if link and underneath:
        if sum(1 for _ in links(underneath)) >= MAX_CHAIN:
            underneath = underneath.cause or underneath.context
        setattr(error, link, underneath)
    return error


class Findings:
    """The formats write here."""

    def __init__(self) -> None:
        self.results: dict[TestId, Outcome] = {}
        self.enclosing: set[TestId] = set()  # these failed only because a test inside them did
        self.counts: Counts | None = None
        self.cut_short = False
        self.failed_steps: list[FailedStep] = []
        self.executions: dict[TestId, tuple[Execution, ...]] = {}
        self.layout = LayoutRecorder()  # call `end_command` before moving it
        self._command: dict[TestId, Outcome] = {}  # what the current test command has said
        self._names_passes: bool | None = None
        self._names: dict[TestId, tuple[TestId | None, bool]] = {}
        self._boundaries: list[int] = []
        self._folders: list[tuple[int, str]] = [(0, "")]
        self._hosts: dict[int, TestId | None] = {}
        self._errors: dict[Certainty, dict[object, LoggedError]] = {kind: {} for kind in Certainty}

    @property
    def errors(self) -> list[LoggedError]:
        """The errors in the order printed, with the final names of their tests."""
        every = (error for kind in self._errors.values() for error in kind.values())
        return sorted(filter(None, map(self._with_final_names, every)), key=lambda e: e.line)

    @property
    def names_passes(self) -> bool:
        return bool(self._names_passes) and not self.layout.limit

    def result(self, test: TestId, outcome: Outcome) -> None:
        """Record a test's outcome. Of two outcomes for one test, the worse stays."""
        results, command = self.results, self._command
        if len(results) >= MAX_RESULTS and not self._has_room(test, outcome):
            self.overflow()
        elif not self.layout.full or outcome is not Outcome.PASSED:
            if results.setdefault(test, outcome) is not outcome:
                results[test] = worse(results[test], outcome)
            if command.setdefault(test, outcome) is not outcome:
                command[test] = worse(command[test], outcome)

    def passes(self, tests: Iterable[TestId]) -> None:
        passed = Outcome.PASSED
        for test in tests:
            self.result(test, passed)

    def _has_room(self, test: TestId, outcome: Outcome) -> bool:
        room = MAX_RESULTS + (MAX_FAILURES if outcome in FAILING else 0)
        return len(self.results) < room or test in self.results

    def overflow(self) -> None:
        """Record that a test's outcome was dropped for lack of room."""
        self.layout.limit = f"{MAX_RESULTS:,} tests"

    def passed_on_retry(self, test: TestId) -> None:
        """Record that the runner's own retry passed, which replaces an earlier failure."""
        self.results.pop(test, None)
        self._command.pop(test, None)
        self.result(test, Outcome.FLAKY)

    def tally(self, group: TestId, tally: Tally) -> None:
        """Record how the tests of a file or class ended, where the log only counts them."""
        self._command.pop(group, None)
        outcome = Outcome.PASSED if tally.passed else Outcome.SKIPPED
        place = self.layout.here()
        self.layout.list_files(place)
        self._executed(
            group, (Execution(place, Outcome.FAILED if tally.failed else outcome, tally),)
        )

    def replayed(self, package: TestId) -> None:
        """Record that what the log says of a package came from a cache."""
        self._command.pop(package, None)
        self._executed(package, _once(self.layout.here(replayed=True), Outcome.PASSED))

    def totals(
        self, counts: Counts, *, names_passes: bool, retries: int = 0, replayed: bool = False
    ) -> None:
        """End a test command, after its results. Say whether it listed each passing test.

        `retries` are those of tests that it did not name.
        """
        self.end_command()
        self.layout.count(counts, retries, replayed=replayed)
        self.counts = (self.counts or Counts()) + counts
        self._names_passes = names_passes and self._names_passes is not False

    def hear(self, stream: str) -> None:
        """The next line has this process's prefix."""
        if self.layout.is_elsewhere(stream):
            self.end_command()
            self.layout.follow(stream)

    def end_command(self) -> None:
        """A test that is named after this has run again."""
        if not self._command:
            return
        command, self._command = self._command, {}
        place = self.layout.here()
        for test, outcome in command.items():
            if test.name is None and outcome is Outcome.PASSED:
                self.layout.list_files(place)
            self._executed(test, _once(place, outcome))

    def _executed(self, test: TestId, new: tuple[Execution]) -> None:
        old = self.executions.get(test, ())
        if not old and len(self.executions) >= MAX_RESULTS + MAX_FAILURES:
            self.overflow()
        elif len(old) < MAX_EXECUTIONS:
            self.executions[test] = old + new
        else:
            self.layout.limit = f"{MAX_EXECUTIONS} runs of one test"

    def error(self, error: LoggedError) -> None:
        """Record a finished error. It is trimmed to the limits, and exact repeats merge."""
        kept = self._errors[error.certainty]
        part = bisect(self._boundaries, error.line), self.folder_at(error.line)
        key = part, *(_trim(link) for link in links(error))
        if known := kept.get(key):
            if len(known.tests) < MAX_FAILURES:
                known.tests += error.tests
            known.fatal |= error.fatal
            known.last_line = max(known.last_line, error.line)
            return
        if len(kept) >= MAX_ERRORS:
            kept.popitem()  # the first errors and the very last one tell the most
        error.tests = list(error.tests)
        kept[key] = error

    def discard(self, is_noise: Callable[[LoggedError], bool]) -> None:
        """Drop those of the errors that no runner gave as a reason."""
        for certainty, kept in self._errors.items():
            if certainty is not Certainty.VERDICT:
                self._errors[certainty] = {k: e for k, e in kept.items() if not is_noise(e)}

    def in_folder(self, line: int, folder: str) -> None:
        """From this line on, paths start from that folder. Empty: it is not known."""
        if folder != self._folders[-1][1] and (len(self._folders) < MAX_ERRORS or not folder):
            self._folders.append((line, folder))

    def folder_at(self, line: int) -> str:
        return self._folders[max(0, bisect(self._folders, line, key=lambda at: at[0]) - 1)][1]

    def rename(self, stand_in: TestId, test: TestId | None, *, keep: bool = False) -> None:
        """Name the test behind a stand-in. With no test, its errors go unless `keep` is set."""
        if len(self._names) < MAX_RESULTS:
            self._names[stand_in] = test, keep or test is not None

    def keep_apart(self, line: int) -> None:
        """Merge no error below this line with one above, so that `disown` can tell them apart."""
        if len(self._boundaries) < MAX_FAILURES:
            self._boundaries.append(line)

    def disown(self, first_line: int, last_line: int, test: TestId | None) -> None:
        """Declare the errors between two boundaries to be mere output of a test."""
        for part in range(
            bisect(self._boundaries, first_line), bisect(self._boundaries, last_line)
        ):
            self._hosts[part] = test

    def _with_final_names(self, error: LoggedError) -> LoggedError | None:
        if (part := bisect(self._boundaries, error.line)) in self._hosts:
            host = self._hosts[part]
            certainty = min(error.certainty, Certainty.PRINTED)
            error = replace(error, tests=[host] if host else [], certainty=certainty, fatal=False)
        names = [self._names.get(test, (test, True)) for test in error.tests]
        if names and not any(keep for _, keep in names):
            return None
        return replace(error, tests=[test for test, _ in names if test])


@cache
def _once(place: int, outcome: Outcome) -> tuple[Execution]:
    """Shared, as thousands of tests have the same."""
    return (Execution(place, outcome),)


def links(error: LoggedError) -> Iterable[LoggedError]:
    link: LoggedError | None = error
    while link:
        yield link
        link = link.cause or link.context


def _trim(error: LoggedError) -> object:
    """Cut an error down to the limits, and return what identifies it."""
    error.message = head(error.message, MAX_MESSAGE).strip()
    error.frames = error.frames[-MAX_FRAMES:]
    lines = error.excerpt
    if len(lines) > MAX_EXCERPT_LINES:
        half = MAX_EXCERPT_LINES // 2
        lines = [*lines[: half - 1], "...", *lines[-half:]]
    error.excerpt = [head(line, MAX_EXCERPT_WIDTH) for line in lines]
    return error.type, error.message, tuple(error.frames[-3:]), bool(error.tests), error.brief
