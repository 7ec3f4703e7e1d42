"""Hands each format the lines that it wants, and skips the rest."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Protocol, runtime_checkable

from bot.parsing.background import has_spare_core, in_background
from bot.parsing.cleaning import clean
from bot.parsing.decoding import blocks
from bot.parsing.findings import Findings
from bot.parsing.formats import FORMATS
from bot.parsing.formats.base import Format, Log
from bot.parsing.prefixes import Line, split_prefixes
from bot.parsing.triggers import Triggers

# Formats use backtracking patterns; a bound on the line is what keeps them linear in the log.
MAX_LINE = 4_000
_LINE_TAIL = 500  # a verdict may follow a test's long output on the same line
_BLOCKS_BEFORE_FORK = 4  # a smaller log is read before a second process would pay
# Denser lines are mostly passes, which are cheaper to skim than to find one by one.
_MAX_SCANNED = 1_000


@runtime_checkable
class Skimmer(Protocol):
    """A format whose tool prints thousands of like lines in a row, as for passing tests."""

    def skim(self, block: bytes, start: int) -> int:
        """Take such lines in bulk, as `feed` would have. Return where they end."""


def read(chunks: Iterable[bytes], *, may_fork: bool = False) -> Findings:
    """Run every format over UTF-8 text."""
    reader = _Reader(FORMATS)
    cleaned = map(clean, blocks(chunks))
    for count, block in enumerate(cleaned):
        reader.read(block)
        if count == _BLOCKS_BEFORE_FORK and may_fork and has_spare_core():
            for later, found in in_background(map(reader.scanned, cleaned)):
                reader.read(later, found)
            break
    return reader.finish()


def read_text(text: str) -> Findings:
    return read([text.encode(errors="replace")])


@cache
def _triggers_of(formats: tuple[type[Format], ...]) -> Triggers:
    return Triggers([kind.triggers for kind in formats])


class _Reader:
    def __init__(self, formats: tuple[type[Format], ...]) -> None:
        self._triggers = _triggers_of(formats)
        self._log = Log(Findings(), self._before)
        self._formats = [kind(self._log) for kind in formats]
        self._feeds = [each.feed for each in self._formats]
        self._skimmers = [each if isinstance(each, Skimmer) else None for each in self._formats]
        self._listening: tuple[int, ...] = ()
        self._block = self._previous_block = b""
        self._start = 0  # of the line being read
        self._number = 0

    def scanned(self, block: bytes) -> tuple[bytes, list[int]]:
        """The block, and where the first of its wanted lines start."""
        found: list[int] = []
        position = 0
        while position < len(block) and len(found) < _MAX_SCANNED:
            found.append(self._triggers.next_line(block, position))
            position = block.find(b"\n", found[-1]) + 1 or len(block)
        return block, found

    def read(self, block: bytes, found: Sequence[int] = ()) -> None:
        """`block` ends in a newline, and `found` is what `scanned` said of it."""
        self._previous_block, self._block = self._block, block
        position, trigger, size = 0, -1, len(block)
        while position < size:
            if trigger < position:
                if found and position <= found[-1]:
                    trigger = found[bisect_left(found, position)]
                else:
                    trigger = self._triggers.next_line(block, position)
            if trigger > position and not self._listening:
                self._number += block.count(b"\n", position, trigger)
                position = trigger
            if position < size:
                position = self._read_line(position, triggered=position == trigger)

    def finish(self) -> Findings:
        self._start = len(self._block)
        for reader in self._formats:
            reader.finish()
        return self._log.found

    def _read_line(self, start: int, triggered: bool) -> int:
        """Return where the next unread line starts."""
        block, wanted = self._block, self._listening
        end = block.find(b"\n", start)
        self._start = start
        self._number += 1
        line = _line(block[start:end], self._number)
        if triggered:
            wanted = self._triggers.wanted(line.text, wanted)
        listening: tuple[int, ...] = ()
        for index in wanted:
            if self._feeds[index](line):
                listening += (index,)
        self._listening = listening
        end += 1
        for index in () if listening else wanted:
            if (skimmer := self._skimmers[index]) and (after := skimmer.skim(block, end)) > end:
                self._number += block.count(b"\n", end, after)
                return after
        return end

    def _before(self, count: int) -> list[Line]:
        raw: list[bytes] = []
        for block, end in ((self._block, self._start), (self._previous_block, None)):
            end = len(block) if end is None else end
            while end > 0 and len(raw) < count:
                start = block.rfind(b"\n", 0, end - 1) + 1
                raw.append(block[start : end - 1])
                end = start
        return [_line(text, self._number - back) for back, text in enumerate(raw, 1)][::-1]


def _line(raw: bytes, number: int) -> Line:
    if len(raw) > MAX_LINE:
        raw = raw[: MAX_LINE - _LINE_TAIL] + b" ... " + raw[-_LINE_TAIL:]
    return split_prefixes(raw.decode(errors="replace"), number)
