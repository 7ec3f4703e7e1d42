"""Reads failures behind a prefix that no pattern knows, such as `[1] ` or `app | `.

A runner's landmark in the middle of a line shows where the margin ends. The lines that share that
margin are then read as a log of their own. Nobody knows who printed them, so only their failures
are kept: they prove no pass.
"""

import re
from abc import abstractmethod
from dataclasses import dataclass, field, replace
from textwrap import dedent

from bot.model import Outcome
from bot.parsing.findings import FAILING, Findings
from bot.parsing.formats.base import Format, Log
from bot.parsing.languages import RUNNERS
from bot.parsing.prefixes import MAX_MARGIN, LogLine, margin_like

_LANDMARKS = [mark for each in RUNNERS.values() if each.output for mark in each.output.landmarks]
_LANDMARK = re.compile(
    rf"(.{{0,{MAX_MARGIN}}}?)(?<![^\s\]|:])[ \t]*+"
    rf"(?:{'|'.join(f'(?:{mark.lead})(?:{mark.text})' for mark in _LANDMARKS)})"
)
_MARGIN = re.compile(r"E|.*(?:[\d\]|:>)│┃]|\d ?[AP]M|\dZ)")
# Quoted text, a test's path or message, Actions' annotation, and CTest's number: its runners' own.
_NO_MARGIN = re.compile(r"[\"'`]| > |\.\w+:\d+:$|##\[|::(?:error|notice|warning)|^\d+:$|^[+-]|^//")
# These are margins at a glance. Any other must stand on two lines.
_TAG = re.compile(
    r"(?:[A-Zi]?:\s+)?(?:\[[^\]]+\] *)+|[\w.@/-]+(?: +\||(?::[\w-]+)+:)|.*\d:\d\d:\d\d.*"
)
_KEPT = (*FAILING, Outcome.FLAKY)
_LOOK_BACK = 2_000  # lines; the run began, and may have said why it failed, before the landmark
_PATIENCE = 200  # lines of other processes, after which this one counts as ended
_MAX_OPEN = 8
_MAX_MARGINS = 100
_MAX_HELD = 2_000_000  # characters of one margin's lines


@dataclass(slots=True)
class _Stretch:
    margin: re.Pattern[str]
    last: int = 0
    size: int = 0
    lines: list[LogLine] = field(default_factory=list)

    def take(self, line: LogLine) -> bool:
        if found := self.margin.match(line.text):
            self.lines.append(LogLine(line.text[found.end() :], line.number))
            self.last, self.size = line.number, self.size + len(line.text)
        return bool(found)


class Margins(Format):
    """Fed first, so that it can hide its lines from formats that would misread them."""

    triggers = tuple(mark.text for mark in _LANDMARKS)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._open: list[_Stretch] = []
        self._learnt = 0

    @abstractmethod
    def read_apart(self, text: str) -> Findings:
        """Run the other formats over these lines alone."""

    def feed(self, line: LogLine) -> bool:
        if any(stretch.take(line) for stretch in self._open) or self._learn(line):
            line.text = ""
        for stretch in list(self._open):
            if line.number - stretch.last > _PATIENCE:
                self._open.remove(stretch)
                self._record(stretch)
            elif stretch.size > _MAX_HELD:
                self._record(stretch)
        return bool(self._open)

    def finish(self) -> None:
        while self._open:
            self._record(self._open.pop(0))

    def _learn(self, line: LogLine) -> bool:
        # Under a known test or its failure, a margin marks a run that the test quotes.
        is_quoted = (
            self.log.behind_margin or self.log.running or 0 < self.log.taken == line.number - 1
        )
        if is_quoted or len(self._open) >= _MAX_OPEN or self._learnt >= _MAX_MARGINS:
            return False
        margin = found[1].strip() if (found := _LANDMARK.match(line.text)) else ""
        if not _MARGIN.fullmatch(margin) or _NO_MARGIN.search(margin):
            return False
        stretch, near = _Stretch(margin_like(margin)), (*self.log.before(2), self.log.below())
        if not (_TAG.fullmatch(margin) or any(stretch.margin.match(each.text) for each in near)):
            return False
        self._learnt += 1
        for above in self.log.before(_LOOK_BACK):
            stretch.take(above)
        self._open.append(stretch)
        return stretch.take(line)

    def _record(self, stretch: _Stretch) -> None:
        lines, stretch.lines, stretch.size = stretch.lines, [], 0
        if not lines:
            return
        behind = self.read_apart(dedent("\n".join(line.text for line in lines)))
        for test, outcome in behind.results.items():
            if outcome in _KEPT:
                self.found.result(test, outcome)
        self.found.enclosing |= behind.enclosing
        suspect = (None, Outcome.UNFINISHED, *_KEPT)
        for error in behind.errors:
            tests = [test for test in error.tests if behind.results.get(test) in suspect]
            if tests or not error.tests:
                number = lines[min(max(error.line, 1), len(lines)) - 1].number
                self.found.error(replace(error, tests=tests, line=number))
        self.found.cut_short = True  # its totals were not counted
