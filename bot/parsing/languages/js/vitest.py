"""Vitest. It names every passing test with `--reporter verbose`."""

import re

from bot.model import Counts, Outcome, Tally, TestId
from bot.parsing.findings import MAX_FAILURES, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import Block, indent_of, tally
from bot.parsing.languages.js import stacks
from bot.parsing.languages.js.stacks import FILE, SEPARATOR, js_id
from bot.parsing.prefixes import LogLine

_WHERE = rf"(?:\|[^|]+\| ++|(?:@[\w.-]+/)?[^>/\s]++(?: \(\w+\))? ++)??(?P<file>{FILE})(?::\d+:\d+)?"
_NOTES = (
    r"(?: {1,2}[\d.]++m?s)?(?P<retried> \(retry x\d+\))?(?: \(repeat x\d+\))?(?: \d+ MB heap used)?"
)
_FILE = re.compile(rf"(?P<mark>[✓❯×↓]) ++{_WHERE} +\((?P<counts>\d+(?: tests?)?(?: \|[^)]*)?)\).*")
_TEST = re.compile(
    r"(?P<mark>[✓×↓□]|❯(?=.*\.[cm]?[jt]sx? > )) ++"
    rf"(?:{_WHERE} > )?(?P<path>.+?){_NOTES}(?: \[skipped\])?"
)
_FAILURE = re.compile(rf"FAIL ++{_WHERE}(?: > (?P<path>.+)| \[ .* \])")
_TOTALS = re.compile(r"Tests  +\d+ [a-z][a-z\d |]* \(\d+\)")
_UNHANDLED = re.compile("Unhandled (?:Rejection|Error) |Uncaught Exception|Startup Error")
_OUTCOMES = {"✓": Outcome.PASSED, "↓": Outcome.SKIPPED, "□": Outcome.SKIPPED}
_TOP_LEVEL = 3  # the indentation of a test whose whole path is shown under its file


class Vitest(Format):
    triggers = (
        r"(?:✓|❯|×|↓|□) .*\.[cm]?[jt]sx?(?::\d+:\d+)? +(?:> |\(\d)",
        r"FAIL .*\.[cm]?[jt]sx?(?::\d+:\d+)? (?:>|\[) ",
        r"⎯ (?:Failed|Unhandled|Uncaught|Startup) ",
        r"^\s*(?:Tests  +\d+ |RUN  v\d)",
    )
    landmarks = (Landmark(r"FAIL .*\.[cm]?[jt]sx?(?::\d+:\d+)? (?:>|\[) "),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._file: str | None = None  # whose tests are being listed
        self._block: Block | None = None
        self._in_suites = False
        self._crossed: dict[TestId, LoggedError | None] = {}  # count only if no full report follows
        self._told: set[tuple[str | None, str | None]] = set()
        self._passes = 0
        self._started = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.strip()
        if failure := _FAILURE.fullmatch(words):
            self._failure(failure, line.number)
        elif words.startswith("⎯"):
            self._close()
            if " Failed " in words:
                self._in_suites = "Suites" in words
            elif _UNHANDLED.search(words):
                self._block = Block(line.number)
        elif _TOTALS.fullmatch(words):
            self._totals(words)
        elif self._block and not words.startswith(("Test Files ", "##[")):
            self.log.taken = line.number
            if not self._block.add(line.text):
                self._close()
        else:
            self._close()
            self._started |= words.startswith("RUN  v")
            self._list(line, words)
        return bool(self._block or self._file)

    def finish(self) -> None:
        self._settle()
        self.found.cut_short |= self._started

    def _list(self, line: LogLine, words: str) -> None:
        test = _TEST.fullmatch(words)
        if (header := _FILE.fullmatch(words)) and " > " not in words:
            self._file, seen = header["file"], tally(header["counts"])
            whole = js_id("vitest", self._file, [])
            if header["mark"] == "↓" or (header["mark"] == "✓" and not seen["skipped"]):
                self.found.result(whole, _OUTCOMES[header["mark"]])
            total = int(header["counts"].partition(" ")[0][:9])
            failed = max(seen["failed"], header["mark"] in "❯×")
            skipped = total if header["mark"] == "↓" else seen["skipped"] + seen["todo"]
            self.found.tally(whole, Tally(max(0, total - failed - skipped), failed, skipped))
        elif test and (test["file"] or self._file):
            self._file = test["file"] or self._file
            self._test(test, exact=bool(test["file"]) or indent_of(line.text) == _TOP_LEVEL)
        elif words.startswith("→ ") and self._crossed:
            last = next(reversed(self._crossed))
            said = LoggedError(None, words[2:], [], [last], [words], line=line.number, brief=True)
            self._crossed[last] = self._crossed[last] or said
        else:
            self._file = None

    def _test(self, found: re.Match[str], *, exact: bool) -> None:
        """Version 4 leaves the suites out of a file's list, and a namesake's pass is no proof."""
        test = js_id("vitest", self._file, found["path"].split(" > "))
        if found["mark"] in "×❯":
            if len(self._crossed) < MAX_FAILURES:
                self._crossed.setdefault(test)
        elif found["retried"]:
            self.found.result(test, Outcome.FLAKY)
            self._passes += 1
        elif exact:
            self.found.result(test, _OUTCOMES[found["mark"]])
            self._passes += found["mark"] == "✓"

    def _failure(self, found: re.Match[str], number: int) -> None:
        titles = found["path"].split(" > ") if found["path"] else []
        test = js_id("vitest", found["file"], titles)
        if titles and self._in_suites:  # a hook failed, and the suite's tests did not run
            test = TestId(test.id, test.file, None, SEPARATOR.join(titles), runner="vitest")
        self.found.result(test, Outcome.FAILED if test.name else Outcome.UNCOLLECTED)
        if self._block is None or self._block.lines:  # tests with one error are listed together
            self._close()
            self._block = Block(number)
        if len(self._told) < MAX_FAILURES:
            self._told.add((test.file, test.name))
            self._block.tests.append(test)
        self._file = None

    def _totals(self, words: str) -> None:
        self._settle()
        seen = tally(words)
        skipped = seen["skipped"] + seen["todo"]
        counts = Counts(seen["passed"], seen["failed"], skipped, seen["expected"])
        self.found.totals(counts, names_passes=self._passes >= counts.passed)
        # A worker that dies leaves its tests in the total and in no other count.
        self.found.cut_short |= int(words.rpartition("(")[2][:-1][:9]) > seen.total()
        self._passes, self._started, self._in_suites, self._file = 0, False, False, None

    def _settle(self) -> None:
        self._close()
        for test, error in self._crossed.items():
            if (test.file, test.name) not in self._told:
                self.found.result(test, Outcome.FAILED)
                if error:
                    self.found.error(error)
        self._crossed, self._told = {}, set()

    def _close(self) -> None:
        stacks.report(self._block, self.found)
        self._block = None
