"""Rust's own test harness, as `cargo test` runs it, and the panics of any Rust program."""

import re

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_FAILURES, MAX_RESULTS, Certainty, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import tally
from bot.parsing.languages.rust import panics
from bot.parsing.languages.rust.panics import Panic, rust_id
from bot.parsing.languages.rust.returned import Returned
from bot.parsing.prefixes import LogLine

_NAME = r"[\w:#/.-]+|\S+ - .*?\(line \d+\)|\[[\w -]+\] \S+"
_BINARY = re.compile(r"Running .*?deps[/\\](\w+)-[0-9a-f]{16}|Doc-tests \S+$")
_START = re.compile(r"running \d+ tests?")
_TEST = re.compile(rf"test ({_NAME})(?: - [a-z ]+)? \.\.\.(?: (.*))?|({_NAME}) --- (FAILED)")
_VERDICT = re.compile(r"(ok|FAILED|ignored)(?:, .*| <[\d.]+s>| \(.*\))?")
_SECTION = re.compile(rf"---- (?!(?i:begin|start|end) )({_NAME}) stdout ----")  # a script's banners
_REMARK = re.compile(r"Error: (.+)|note: (test did not panic.*|panic did not contain.*)")
_SIGNAL = re.compile(r"process didn't exit successfully: .*deps.*\((signal: .*|exit code: 0x.*)\)")
_TEST_THREAD = re.compile(r"\w+(?:::\w+)+|test_\w+")
# The harness's own lines, nextest's status lines and panics.
_ENDS_ERROR = re.compile(
    r"(?:ok|FAILED|failures:|running \d+ tests?)$|test (?:result: |\S+ (?:- .* )?\.\.\.)|---- "
    r"|Running .*deps|Doc-tests |[A-Z][\w /+-]{1,20} \[[ >\d.]+s\] |thread '.*(?:panicked|overflow)"
)
_OUTCOMES = {"ok": Outcome.PASSED, "FAILED": Outcome.FAILED, "ignored": Outcome.SKIPPED}


class Cargo(Format):
    triggers = (
        r"Running .*deps[/\\]|Doc-tests ",
        r"^\s*running \d+ tests?$",
        r"^\s*test \S+ (?:- .* )?\.\.\.",
        r"^\s*test \[.* FAILED$",
        r" --- FAILED$|---- .* stdout ----|test result: ",
        r"^\s*failures:$",
        r"thread '.*(?:panicked at|has overflowed)",
        r"^\s*(?:Error: |note: (?:test did not|panic did not))",
        r"process didn't exit successfully",
    )
    landmarks = (
        Landmark(r"\.\.\. FAILED$", lead=r"test \S++ (?:- .* )?"),
        Landmark(r"---- .* stdout ----"),
        Landmark(r"thread '\w+::[\w:]+'.* panicked at"),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._binary: str | None = None
        self._next_binary: str | None = None
        self._started = False
        self._passes: list[TestId] = []
        self._waiting: TestId | None = None  # with --nocapture its verdict follows its output
        self._late: Outcome | None = None
        self._section: TestId | None = None
        self._listing = False
        self._panic: Panic | None = None
        self._returned: Returned | None = None
        self._panicked: dict[TestId, None] = {}
        self._remarked: dict[TestId, None] = {}

    def feed(self, line: LogLine) -> bool:
        words = line.text.strip()
        if self._returned and self._goes_on(self._returned, line):
            return True
        # nextest runs this harness once for each test, and gives the verdicts itself.
        own = not self.log.inside_another() and self._harness(words, line.number)
        # With --nocapture, a panic may start on its test's line.
        start = None if own and not self._waiting else panics.START.search(words)
        if own or start or not (self._panic and self._panic.take(line.text)):
            self._close()
        if start:
            self._panic = Panic(line.number, self._owners(start["thread"]), [line.text])
        elif not own and not self._panic:
            self._remark(line.text, line.number)
        if self._panic:
            self.log.taken = line.number
        return bool(self._panic or self._returned or self._waiting or self._listing)

    def finish(self) -> None:
        self._close()
        self._close_returned()
        self._end(None)
        for test in self._panicked | self._remarked:
            if test not in self.found.results:  # a pasted failure, without its verdict
                self.found.result(test, Outcome.FAILED)

    def _harness(self, words: str, number: int) -> bool:
        if test := _TEST.fullmatch(words):
            self._begin(self._id(test[1] or test[3]), test[2] or test[4] or "", number)
        elif self._waiting and (verdict := _VERDICT.fullmatch(words)):
            self._late = _OUTCOMES[verdict[1]]  # the last one counts: a test may print "ok"
        elif section := _SECTION.fullmatch(words):
            self._section, self._listing = self._id(section[1]), False
        elif words == "failures:":
            self._settle()
            self._section, self._listing = None, True
        elif words.startswith("test result: "):
            self._end(words)
        elif _START.fullmatch(words):
            self._end(None)
            self._started, self._binary, self._next_binary = True, self._next_binary, None
        elif binary := _BINARY.match(words):
            self._next_binary = binary[1]
        else:
            return self._listed(words)
        return True

    def _listed(self, words: str) -> bool:
        if self._listing and words:
            above = [line.text for line in self.log.before(1)]
            is_rust = self._started or self._panicked or _TEST_THREAD.fullmatch(words)
            self._listing = bool(is_rust and re.fullmatch(_NAME, words)) and above != [""]
            if self._listing:
                self.found.result(self._id(words), Outcome.FAILED)
            return self._listing
        return False

    def _begin(self, test: TestId, rest: str, number: int) -> None:
        self._settle()
        if verdict := _VERDICT.fullmatch(rest):
            self._record(test, _OUTCOMES[verdict[1]])
        elif (self._started or test.scope) and not rest.startswith("bench:"):
            self._waiting = test
            self._remark(rest, number)

    def _settle(self) -> None:
        if self._waiting and self._late:
            self._record(self._waiting, self._late)
        self._waiting = self._late = None

    def _record(self, test: TestId, outcome: Outcome) -> None:
        if outcome is not Outcome.PASSED:
            self.found.result(test, outcome)
        elif len(self._passes) < MAX_RESULTS:
            self._passes.append(test)
        else:
            self.found.overflow()

    def _end(self, summary: str | None) -> None:
        if summary is None and self._waiting and self._late is not Outcome.FAILED:
            self._late = Outcome.UNFINISHED
        self._settle()
        seen, passes = tally(summary or ""), self._passes
        # More passes than the harness counted: some were only a test's output.
        believed = len(passes) <= seen["passed"] if summary else self._started
        for test in passes if believed else ():
            self.found.result(test, Outcome.PASSED)
        if summary:
            counts = Counts(seen["passed"], seen["failed"], seen["ignored"], 0, seen["filtered"])
            self.found.totals(counts, names_passes=len(passes) == counts.passed)
        else:
            self.found.cut_short |= self._started
        self._passes, self._section = [], None
        self._started = self._listing = False

    def _owners(self, thread: str) -> list[TestId]:
        test = self.log.running or self._section or self._waiting
        if test is None and _TEST_THREAD.fullmatch(thread):
            test = self._id(thread)
        return [test] if test else []

    def _remark(self, text: str, number: int) -> None:
        words = text.strip()
        running = self.log.running if not self.log.inside_another("nextest") else None
        test = running or self._section or self._waiting
        if remark := _REMARK.fullmatch(words):
            is_pasted = test is self._section and not self._started
            if test and is_pasted and len(self._remarked) < MAX_FAILURES:
                self._remarked[test] = None
            if test and remark[2]:
                error = LoggedError(None, remark[2], [], [test], [words], line=number, brief=True)
                self.found.error(error)
            elif remark[1] and (test or not self.log.running):
                self._returned = Returned(number, [test] if test else [], remark[1], [text])
        elif not self.log.running and (signal := _SIGNAL.search(words)):
            error = LoggedError(None, signal[1], [], [test] if test else [], [words], line=number)
            error.brief, self._late = True, Outcome.FAILED
            self.found.error(error)

    def _goes_on(self, returned: Returned, line: LogLine) -> bool:
        if not _ENDS_ERROR.match(line.text.strip()) and returned.take(line.text):
            if returned.is_certain:
                self.log.taken = line.number
            return True
        self._close_returned()
        return False

    def _close_returned(self) -> None:
        returned, self._returned = self._returned, None
        if returned and (returned.reasons or returned.tests):
            error = returned.read()
            if returned.tests:
                error.brief = True
            else:  # `main` returned it, or it was pasted without its test
                error.certainty, error.fatal = Certainty.PRINTED, True
            self.found.error(error)

    def _close(self) -> None:
        panic, self._panic = self._panic, None
        if panic:
            self._remember(panic.read())

    def _remember(self, error: LoggedError) -> None:
        """A test's first panic is its reason. Later ones come from threads that waited for it."""
        if not error.tests or self.log.inside_another("nextest"):
            error.certainty, error.fatal = Certainty.PRINTED, "thread 'main'" in error.excerpt[0]
        elif error.tests[0] in self._panicked:
            return
        elif len(self._panicked) < MAX_FAILURES:
            self._panicked[error.tests[0]] = None
        self.found.error(error)

    def _id(self, path: str) -> TestId:
        return rust_id("cargo", self._binary, path)
