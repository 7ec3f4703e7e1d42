"""What one pytest command said, kept until its totals show how far to believe it.

A test can print anything, another pytest run included. A pass closes issues, so a doubtful one is
dropped.
"""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_FAILURES, MAX_RESULTS, Error, worse

_OUTCOMES = {
    "PASSED": Outcome.PASSED,
    "FAILED": Outcome.FAILED,
    "ERROR": Outcome.FAILED,
    "SUBFAIL": Outcome.FAILED,
    "SUBFAILED": Outcome.FAILED,
    "SKIPPED": Outcome.SKIPPED,
    "XFAIL": Outcome.XFAILED,
    "XPASS": Outcome.XFAILED,  # still marked as failing, so it proves no fix
}
_RAN = ("passed", "failed", "error", "skipped", "xfailed", "xpassed")


class Phase(Enum):
    PROGRESS = auto()
    FAILURES = auto()
    RERUNS = auto()
    PASSES = auto()
    SUMMARY = auto()
    OTHER = auto()  # warnings, durations, coverage


@dataclass(slots=True)
class Section:
    """One `___ title ___` block. The title names no file, so `stand_in` holds the test's place."""

    title: str
    stand_in: TestId
    phase: Phase
    file: str | None = None


@dataclass(slots=True)
class Session:
    first_line: int
    announced: bool = False  # it began with "test session starts"
    phase: Phase = Phase.PROGRESS
    captured: bool = False  # these lines are a test's captured output
    parallel: bool = False
    selected: int | None = None
    last_line: int = 0
    totals: Counter[str] | None = None
    interrupted: bool = False
    repeated: int = 0  # failures of subtests and teardowns, which the totals add to their tests
    sections: list[Section] = field(default_factory=list)
    reasons: list[tuple[str, Error]] = field(default_factory=list)
    listed: dict[str, None] = field(default_factory=dict)  # failures in the short summary
    overheard: dict[str, None] = field(default_factory=dict)  # failures in captured output
    inner: list["Session"] = field(default_factory=list)  # commands that began before it ended
    inner_size: int = 0
    host: TestId | None = None  # the outer command's test, when this one began
    hearsay: bool = False  # it was quoted: in a test's captured output, say, or a commit message
    waiting: str | None = None  # the last test whose verdict was not on its own line
    waiting_prefix: tuple[str, bool] = ("", False)
    _outcomes: dict[str, Outcome] = field(default_factory=dict)
    _passes: set[str] = field(default_factory=set)  # as pytest counts them
    _doubtful: set[str] = field(default_factory=set)
    _retried: set[str] = field(default_factory=set)
    _retried_names: set[str] = field(default_factory=set)
    _since_waiting: list[str] = field(default_factory=list)
    _started: dict[str, None] = field(default_factory=dict)
    _latest: dict[str, str] = field(default_factory=dict)  # by worker: its teardown may yet fail

    @property
    def size(self) -> int:
        return len(self._outcomes) + len(self.sections) + len(self.listed)

    @property
    def undecided(self) -> bool:
        return self.waiting in self._started

    def start(self, node: str, prefix: tuple[str, bool]) -> None:
        if not self.parallel or len(self._started) >= MAX_FAILURES:
            self._started.clear()
        if not self.parallel:
            self._latest.clear()
        self._started[node] = None
        self.waiting, self.waiting_prefix = node, prefix
        self._since_waiting.clear()

    def worker_verdict(self, worker: str, word: str, node: str) -> None:
        self.parallel = True
        self.verdict(word, node)
        self._latest[worker[:6]] = node

    def verdict(self, word: str, node: str, *, doubtful: bool = False) -> None:
        outcome, outcomes = _OUTCOMES.get(word), self._outcomes
        beyond = len(outcomes) - MAX_RESULTS
        if beyond >= 0 and (outcome is not Outcome.FAILED or beyond >= MAX_FAILURES):
            return
        if outcome is None:
            if word in ("RERUN", "RETRY") and len(self._retried) < MAX_FAILURES:
                self._retried.add(node)
            return
        self._started.pop(node, None)
        if not self.parallel:
            self._latest[""] = node
        if outcomes.setdefault(node, outcome) is not outcome:
            outcomes[node] = worse(outcomes[node], outcome)
        if word == "PASSED":
            self._passes.add(node)
            if doubtful:
                self._doubtful.add(node)
            elif self._doubtful:
                self._doubtful.discard(node)
            if not self.parallel and self.waiting and node != self.waiting:
                self._since_waiting.append(node)
        elif word in ("FAILED", "SKIPPED", "XFAIL") and node in self._passes:
            self._passes.discard(node)  # only an error in teardown can follow a real pass
            outcomes[node] = outcome

    def retried_by_name(self, name: str) -> None:
        if len(self._retried_names) < MAX_FAILURES:
            self._retried_names.add(name)

    def late_verdict(self, word: str, *, doubtful: bool = False) -> None:
        """A verdict on a line of its own. Tests named since its test began were only output."""
        if self.waiting is None or self.parallel:
            return
        self._doubtful.update(self._since_waiting)
        self._since_waiting.clear()
        self.verdict(word, self.waiting, doubtful=doubtful)

    def ran_to_its_end(self) -> bool:
        """Whether the totals are its own, and not those of a quiet command after it was killed."""
        if self.totals is None:
            return False
        ran = sum(self.totals[word] for word in _RAN)
        named = self._outcomes and ran >= len(self._outcomes) and not self.undecided
        return bool(named) or self.selected is None or ran >= self.selected or self.interrupted

    def counts(self) -> Counts | None:
        if (totals := self.totals) is None:
            return None
        return Counts(
            passed=totals["passed"],
            failed=totals["failed"] + totals["error"],
            skipped=totals["skipped"],
            xfailed=totals["xfailed"] + totals["xpassed"],
            deselected=totals["deselected"],
            repeated=min(self.repeated, totals["failed"] + totals["error"]),
        )

    def outcomes(self) -> dict[str, Outcome]:
        """The outcome of each test that the command named, as far as it can be believed."""
        passes, retried = self._believed_passes(), self._retried
        if names := self._retried_names:
            retried = retried | {node for node in passes if _own_name(node) in names}
        counts = self.counts()
        # When the summary lists every failure, any other was a test's output.
        all_listed = counts and self.announced and counts.failed <= len(self.listed)
        passed, disbelieved = Outcome.PASSED, Outcome.FAILED if all_listed else None
        outcomes = {
            node: Outcome.FLAKY if outcome is passed and node in retried else outcome
            for node, outcome in self._outcomes.items()
            if (node in passes if outcome is passed else outcome is not disbelieved)
        }
        for node in self.listed or ({} if counts and self.announced else self.overheard):
            outcomes[node] = Outcome.FAILED if "::" in node else Outcome.UNCOLLECTED
        if (counts is None or self.interrupted) and (self.announced or self._outcomes):
            for node in (*self._started, *self._retried):
                outcomes.setdefault(node, Outcome.UNFINISHED)
        return outcomes

    def names_passes(self) -> bool:
        return self.totals is not None and len(self._believed_passes()) >= self.totals["passed"]

    def _believed_passes(self) -> set[str]:
        if self.hearsay:
            return set()
        sure = self._passes - self._doubtful
        if self.totals is None:
            return sure - self._unconfirmed()
        if len(self._passes) == self.totals["passed"]:
            return self._passes
        return sure if len(sure) <= self.totals["passed"] else set()

    def _unconfirmed(self) -> set[str]:
        """Passes that were not final, or that a test printed itself, when the command died."""
        if not self.announced or self.phase is not Phase.PROGRESS:
            return set()
        printed = self._since_waiting if self.undecided else ()
        return {*self._latest.values(), *printed, self.waiting or ""}


def _own_name(node: str) -> str:
    path, bracket, case = node.partition("[")
    return path.rpartition("::")[2] + bracket + case
