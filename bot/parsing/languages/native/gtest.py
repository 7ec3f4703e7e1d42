"""GoogleTest."""

import re
from dataclasses import replace
from itertools import takewhile

from bot.model import Counts, Frame, Outcome, TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.text import Block, excerpt_of, message_of
from bot.parsing.prefixes import MAX_MARGIN, LogLine, margin_like

NAME = re.compile(r"(?P<suite>[\w/<>:-]+)\.(?P<name>\w+)(?:/(?P<case>[^\s,]+))?")
_STATUS = re.compile(rf"\[ *(?P<word>RUN|OK|FAILED|SKIPPED) *\] (?P<test>{NAME.pattern})")
_PLACE = r"(?<!\S)(?:(?P<file>\S+\.\w{1,4})[:(](?P<line>\d{1,9})\)?|unknown file)"
_FAILURE = re.compile(rf"{_PLACE}: (?:Failure$|error: (?P<said>.+))")
_BARE_PLACE = re.compile(_PLACE)
_CTEST_PREFIX = re.compile(r"\d+:(?: |$)")  # with `ctest -V`
_PASTED = ("Expected equality of these values:", "Value of: ")
_TOTALS = re.compile(r"\[=+\] (\d{1,9}) tests? from \d+ test \w+ ran")
_COUNT = re.compile(r"\[ *(PASSED|SKIPPED|FAILED) *\] (\d{1,9}) tests?\b")
_THROWN = re.compile(r'C\+\+ exception with description "(.*?)(?:" thrown in .*)?')


def gtest_id(name: str, runner: str = "gtest") -> TestId:
    """Read `Instance/Suite.Name/case`. Any other name is kept whole."""
    found = NAME.fullmatch(name)
    if found is None:
        return TestId(name, name=name, runner=runner)
    return TestId(name, None, found["name"], found["suite"], found["case"], runner)


def read_failure(lines: list[str]) -> LoggedError:
    first, *rest = (text.strip() for text in lines)
    place = _FAILURE.search(first) or _BARE_PLACE.fullmatch(first)
    said = [(place.groupdict().get("said") or "") if place else first, *rest]
    said = list(takewhile(lambda words: words != "Stack trace:", filter(None, said)))
    if said and (thrown := _THROWN.fullmatch(said[0])):
        said[0] = thrown[1]
    if said[:1] == ["Failed"] and len(said) > 1:  # FAIL() << "why"
        del said[0]
    frames = [Frame(place["file"], int(place["line"]))] if place and place["file"] else []
    return LoggedError(None, message_of(said), frames, [], excerpt_of(lines))


class GoogleTest(Format):
    triggers = (
        r"\[ *(?:RUN|OK|FAILED|SKIPPED|PASSED) *\] ",
        r"\[==========\] ",
        r"(?:\d|unknown file): Failure$|(?:\d\)|unknown file): error: ",
        r"^\s*(?:Expected equality of these values:|Value of: )",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._test: TestId | None = None
        self._block: Block | None = None
        self._explained = False
        self._ran: int | None = None
        self._counts: dict[str, int] = {}
        self._passes = 0
        self._started = False
        self._margin: re.Pattern[str] | None = None  # an unknown one, learnt from a test's start

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another("gtest", "ctest"):
            return False
        numbered = _CTEST_PREFIX.match(line.text)
        margin = self._margin.match(line.text) if self._margin and not numbered else None
        if prefix := numbered or margin:
            line = replace(line, text=line.text[prefix.end() :])
        words = line.text.strip()
        failure = _FAILURE.search(words)
        if status := _STATUS.search(words):
            if status["word"] == "RUN" and not margin:
                self._margin = _margin_in(words[: status.start()])
            is_own = not self._margin and (self._test is not None or not status.start())
            self._status(status["word"], gtest_id(status["test"]), is_own=is_own)
        elif count := _COUNT.match(words):
            self._counts[count[1]] = int(count[2])
        elif words.startswith("[=========="):
            totals = None if margin else _TOTALS.match(words)
            self._started &= totals is None
            self.finish()
            self._ran, self._started = int(totals[1]) if totals else None, totals is None
        elif failure and (self._test or not failure["said"]):
            self._begin(line)
        elif self._block:
            self._continue(self._block, line, words)
        elif words.startswith(_PASTED):
            self._begin(line)
        return self._block is not None

    def finish(self) -> None:
        self._leave()
        if self._ran is not None:
            passed, skipped = self._counts.get("PASSED", 0), self._counts.get("SKIPPED", 0)
            counts = Counts(passed, max(0, self._ran - passed - skipped), skipped)
            self.found.totals(counts, names_passes=self._passes >= passed)
            self._passes = 0
        self.found.cut_short |= self._started
        self._ran, self._counts = None, {}

    def _status(self, word: str, test: TestId, *, is_own: bool) -> None:
        self._close()
        if word == "RUN":
            self._leave()
            self._test = self.log.running = test
            return
        if word != "OK" or (is_own and self._test in (test, None)):
            self._passes += word == "OK"
            outcome = {"OK": Outcome.PASSED, "SKIPPED": Outcome.SKIPPED}.get(word, Outcome.FAILED)
            self.found.result(test, outcome)
        if test == self._test:
            self._test = self.log.running = None
        self._explained = False

    def _leave(self) -> None:
        """The test got no verdict, so its process is gone."""
        self._close()
        if self._test:
            self.found.result(self._test, Outcome.UNFINISHED)
            self.found.cut_short = True
            self.log.running = None
        self._test, self._explained = None, False

    def _begin(self, line: LogLine) -> None:
        self._close()
        if not self._explained:  # later checks mostly fail because the first did
            self._block = Block(line.number, [self._test] if self._test else [], [line.text])
            self._explained = self._test is not None

    def _continue(self, block: Block, line: LogLine, words: str) -> None:
        is_over = words.startswith(("[ ", "[--", "====", "##[")) or (
            not words and len(block.lines) > 2
        )
        if is_over or len(block.lines) > 30:
            self._close()
        elif words:
            block.add(line.text)
            self.log.taken = line.number

    def _close(self) -> None:
        block, self._block = self._block, None
        if block:
            error = read_failure(block.lines)
            error.tests, error.line = block.tests, block.line
            self.found.error(error)
            for test in block.tests:
                self.found.result(test, Outcome.FAILED)


def _margin_in(start: str) -> re.Pattern[str] | None:
    """Output that lacks a line end is glued to the mark, and a margin is set off from it."""
    is_margin = start.endswith((" ", "\t")) and len(start) <= MAX_MARGIN
    return margin_like(start.rstrip()) if is_margin else None


def junit_error(lines: list[str], test: TestId) -> LoggedError | None:
    placed = re.match(r"\s*(?:\S+\.(?:cc|cpp|cxx|cu|c|h|hpp):\d+|unknown file)$", lines[0])
    return read_failure(lines) if placed else None
