"""What one pytest command said, kept until its totals show how far to believe it.

A test can print anything, another pytest run included. A pass closes issues, so a doubtful one is
dropped.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import lru_cache

from bot.model import Counts, Outcome, TestId, same_path
from bot.parsing.findings import FAILING, MAX_FAILURES, MAX_RESULTS, Findings, LoggedError, worse
from bot.parsing.languages.python.ids import pytest_id
from bot.parsing.languages.python.pytest_dots import Dots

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
_SUBTEST = re.compile(r" [\[(].*")
_TITLE = re.compile(r"(?:([A-Z_][\w.]*)\.)?(test\w*)(?:\[(.*)\])?")
_ANY_TITLE = re.compile(r"(?:\[doctest\] |([A-Z_][\w.]*)\.)?([\w.]+)(?:\[(.*)\])?")

test_of = lru_cache(maxsize=16_384)(pytest_id)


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
    mark: str  # its test's, among the dots
    file: str | None = None
    in_test: bool = False  # the test's source is being listed, and its place comes next
    is_sure: bool = False  # the totals count it, so its title is a test's whatever its shape

    @property
    def function(self) -> str:
        return self.title.partition("[")[0].rpartition(".")[2]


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
    reasons: list[tuple[str, LoggedError]] = field(default_factory=list)
    listed: dict[str, None] = field(default_factory=dict)  # failures in the short summary
    overheard: dict[str, None] = field(default_factory=dict)  # failures in captured output
    inner: list["Session"] = field(default_factory=list)  # commands that began before it ended
    inner_size: int = 0
    host: TestId | None = None  # the outer command's test, when this one began
    hearsay: bool = False  # it was quoted: in a test's captured output, say, or a commit message
    dots: Dots = field(default_factory=Dots)
    overflowed: bool = False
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
            self.overflowed = True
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

    def unnamed_retries(self) -> int:
        named = self._retried or self._retried_names
        return 0 if named or not self.totals else self.totals["rerun"] + self.totals["retried"]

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


class SessionRecorder:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._unmatched: list[Section] = []

    def add(self, session: Session) -> None:
        found, nested = self._found, session.ran_to_its_end()
        failing: dict[TestId, None] = {}
        for node, outcome in session.outcomes().items():
            found.result(test := test_of(node), outcome)
            if outcome in FAILING:
                failing[test] = None
        for node, reason in session.reasons:
            reason.tests = [test_of(node)]
            found.error(reason)
        self._name_sections(session, list(failing))
        if (counts := session.counts()) and not session.hearsay:
            for file, tally in (
                {} if session.interrupted else session.dots.by_file(counts)
            ).items():
                found.tally(test_of(file), tally)
            retries = session.unnamed_retries()
            found.totals(counts, names_passes=session.names_passes(), retries=retries)
        if session.overflowed:
            found.overflow()
        if session.interrupted or (counts is None and (session.announced or session.undecided)):
            found.cut_short = True
        for inner in session.inner:
            if nested:
                found.disown(inner.first_line, inner.last_line, inner.host)
            else:
                found.cut_short = True
                self.add(inner)

    def finish(self) -> None:
        """A pasted report may have a failure's section and its summary line in any order."""
        failing = _by_title([t for t, outcome in self._found.results.items() if outcome in FAILING])
        for section in self._unmatched:
            test = _match(section, failing) or _named_by(section)
            self._found.rename(section.stand_in, test)
            if test:
                self._found.result(test, Outcome.FAILED if test.name else Outcome.UNCOLLECTED)
            else:
                self._found.rename(section.stand_in, None, keep=section.phase is Phase.FAILURES)

    def _name_sections(self, session: Session, failing: list[TestId]) -> None:
        by_title, counts = _by_title(failing), session.counts()
        all_named = counts is not None and session.announced and counts.failed <= len(failing)
        for mark in "FE":
            marked = [s for s in session.sections if s.phase is Phase.FAILURES and s.mark == mark]
            for section, file in zip(
                marked, session.dots.files_of(mark, len(marked)), strict=False
            ):
                section.file = file or section.file
        shown = sum(section.phase is Phase.FAILURES for section in session.sections)
        for section in session.sections:
            section.is_sure = counts is not None and session.announced and counts.failed == shown
            test = _match(section, by_title) if section.phase is not Phase.PASSES else None
            if test or all_named or section.phase is Phase.PASSES:
                self._found.rename(section.stand_in, test)
            elif len(self._unmatched) < MAX_FAILURES:
                self._unmatched.append(section)


def _by_title(tests: list[TestId]) -> dict[str, list[TestId]]:
    titled = defaultdict(list)
    for test in tests:
        path, bracket, case = test.id.partition("::")[2].partition("[")
        titled[path.replace("::", ".") + bracket + case or test.id].append(test)
    return titled


def _match(section: Section, by_title: dict[str, list[TestId]]) -> TestId | None:
    title = section.title.removeprefix("[doctest] ")
    tests = by_title.get(title) or by_title.get(_SUBTEST.sub("", title))
    if not tests:
        return None
    if len(tests) == 1:
        return tests[0]
    # Several files have a test of this name. Sections come in the order of the summary.
    if section.file:
        for test in tests[:100]:
            if test.file and same_path(test.file, section.file):
                return test
    return tests.pop(0)


def _named_by(section: Section) -> TestId | None:
    """The test of a section that no other line names."""
    if section.phase is Phase.RERUNS:
        return None
    if section.title.endswith(".py") and " " not in section.title:
        return pytest_id(section.title)
    match = _TITLE.fullmatch(section.title) or _TITLE.fullmatch(_SUBTEST.sub("", section.title))
    if match is None and section.is_sure:
        match = _ANY_TITLE.fullmatch(section.title)
    if match is None:
        return None
    scope = match[1] and match[1].replace(".", "::")
    path = f"{scope}::{match[2]}" if scope else match[2]
    path += f"[{match[3]}]" if match[3] is not None else ""
    if section.file:
        return pytest_id(f"{section.file}::{path}")
    return TestId(path, None, match[2], scope, match[3], "pytest")
