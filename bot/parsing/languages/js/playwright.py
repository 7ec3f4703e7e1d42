"""Playwright's list, line, dot and GitHub reporters."""

import re
from collections import Counter
from dataclasses import replace

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_ERRORS, MAX_RESULTS, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import Block
from bot.parsing.languages.js import stacks
from bot.parsing.languages.js.stacks import FILE, SEPARATOR, js_id
from bot.parsing.prefixes import LogLine

_TEST = rf"(?:\[(?P<project>[^\]]+)\] › )?(?P<file>{FILE}):(?P<place>\d+:\d+) › (?P<path>.+?)"
_RETRY = r"(?P<retry> \(retry #\d+\))?"
# A terminal redraws the line, and the next test's start may be left at its end.
_LISTED = re.compile(
    rf"(?P<mark>[✓✘x-]|ok) ++(?:\d+ )?{_TEST}{_RETRY}(?: \([\d.]+m?[smh]\).*| {{2,8}}\d++ .*)?"
)
_FAILURE = re.compile(rf"(?P<number>\d+\) )?{_TEST}(?: ?(?<![─=])[─=]++)?")
_TOTAL = re.compile(
    r"(\d{1,9}) (passed|failed|flaky|skipped|interrupted|did not run)(?: \([\d.]++[a-z]+\))?"
)
_START = re.compile(r"Running \d+ tests? using \d+ workers?")
_ENDS = ("Retry #", "attachment #", "Error Context:", "Slow test file:", "##[")
_LISTS = {"failed": Outcome.FAILED, "flaky": Outcome.FLAKY, "interrupted": Outcome.UNFINISHED}
_MARKS = {"✓": Outcome.PASSED, "ok": Outcome.PASSED, "-": Outcome.SKIPPED}


class Playwright(Format):
    triggers = (
        r"\.[cm]?[jt]sx?:\d+:\d+ › ",
        r"Running \d+ tests? using ",
        r"^\s*\d+ (?:passed \([\d.]+\w+\)|failed|flaky|skipped|interrupted|did not run)$",
    )
    landmarks = (
        Landmark(r"\d\) .*\.[cm]?[jt]sx?:\d+:\d+ › ", lead=r"\d*"),
        Landmark(r"✘ .*:\d+:\d+ › "),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._outcomes: dict[TestId, Outcome] = {}
        self._judged: dict[TestId, Outcome] = {}  # by the summary, which has the last word
        self._errors: dict[TestId, LoggedError | None] = {}
        self._block: Block | None = None
        self._totals: Counter[str] = Counter()
        self._list = ""
        self._started = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.removeprefix("##[error]").strip()
        if total := _TOTAL.fullmatch(words):
            self._close()
            self._list = total[2]
            self._totals[total[2]] = int(total[1])
        elif self._list in _LISTS and (named := _FAILURE.fullmatch(words)):
            self._judged[_test(named)] = _LISTS[self._list]
        else:
            if self._list:
                self._end()
            self._read(line, words)
        return bool(self._block or self._list)

    def finish(self) -> None:
        self._end()

    def _read(self, line: LogLine, words: str) -> None:
        if _START.match(words):
            self._end()
            self._started = True
        # People leave the number out. In a run, such a line only says whose output follows.
        elif (failure := _FAILURE.fullmatch(words)) and (failure["number"] or not self._started):
            self._close()
            self._block = Block(line.number, [_test(failure)])
        elif (listed := _LISTED.fullmatch(words)) and len(self._outcomes) < MAX_RESULTS:
            self._close()
            test, outcome = _test(listed), _MARKS.get(listed["mark"], Outcome.FAILED)
            if self._outcomes.get(test, outcome) is not outcome and outcome is not Outcome.FAILED:
                failed = self._outcomes[test] in (Outcome.FAILED, Outcome.FLAKY)
                outcome = Outcome.FLAKY if failed and listed["retry"] else self._outcomes[test]
            self._outcomes[test] = outcome
        elif self._block:
            self.log.taken = line.number
            # What follows repeats the error, or is not part of it. It is still no stray trace.
            if self._block.tests and words.startswith(_ENDS):
                self._close()
                self._block = Block(line.number)
            if self._block and not self._block.add(line.text):
                self._close()

    def _close(self) -> None:
        block, self._block = self._block, None
        if block and block.tests and len(self._errors) < MAX_ERRORS:
            error = stacks.read_error(block.lines)
            self._errors.setdefault(block.tests[0], error and replace(error, line=block.line))

    def _end(self) -> None:
        self._close()
        outcomes, seen = self._outcomes, self._totals
        is_run = self._started or bool(outcomes or self._judged)
        listed_all = seen and seen["failed"] + seen["flaky"] <= len(self._judged)
        if listed_all:  # a cross that the summary does not count was declared with `test.fail`
            outcomes |= {t: Outcome.XFAILED for t, o in outcomes.items() if o is Outcome.FAILED}
        outcomes |= self._judged
        for header, error in self._errors.items():
            test = _without_steps(header, outcomes)
            if outcomes.setdefault(test, Outcome.FAILED) is not Outcome.XFAILED and error:
                self.found.error(replace(error, tests=[test]))
        for test, outcome in outcomes.items():
            # Until the summary, a tick may be that of a test that was declared to fail.
            if listed_all or outcome is not Outcome.PASSED:
                self.found.result(test, outcome)
        if seen and is_run and (self._started or not self.found.counts):
            self._count(seen, Counter(outcomes.values()))
        self.found.cut_short |= is_run and (not seen or bool(seen["interrupted"]))
        self._outcomes, self._judged, self._errors, self._totals = {}, {}, {}, Counter()
        self._list, self._started = "", False

    def _count(self, seen: Counter[str], named: Counter[Outcome]) -> None:
        xfailed = named[Outcome.XFAILED]
        counts = Counts(
            passed=max(0, seen["passed"] - xfailed),
            failed=seen["failed"] + seen["flaky"],
            skipped=seen["skipped"] + seen["did not run"],
            xfailed=xfailed,
        )
        self.found.totals(counts, names_passes=named[Outcome.PASSED] >= counts.passed)


def _test(found: re.Match[str]) -> TestId:
    return js_id("playwright", found["file"], found["path"].split(SEPARATOR), found["project"])


def _without_steps(header: TestId, known: dict[TestId, Outcome]) -> TestId:
    """A failure's heading goes on to name the step that failed."""
    titles = [*(header.scope.split(SEPARATOR) if header.scope else ()), header.name or ""]
    for end in range(len(titles), 0, -1):
        if (test := js_id("playwright", header.file, titles[:end], header.case)) in known:
            return test
    return header
