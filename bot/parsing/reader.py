"""Hands each format the lines that it wants, and skips the rest."""

from collections.abc import Iterable
from functools import cache
from typing import Protocol, runtime_checkable

from bot.parsing.background import has_spare_core, in_background
from bot.parsing.cleaning import clean
from bot.parsing.decoding import blocks
from bot.parsing.findings import Findings
from bot.parsing.formats import FORMATS
from bot.parsing.formats.base import Format, Log
from bot.parsing.prefixes import Line
from bot.parsing.scanning import Spot, line_of, next_spot, scan
from bot.parsing.triggers import Triggers

_BLOCKS_BEFORE_FORK = 4  # a smaller log is read before a second process would pay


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
        reader.read(block, {})
        if count == _BLOCKS_BEFORE_FORK and may_fork and has_spare_core():
            scanned = ((later, scan(_triggers_of(FORMATS), later)) for later in cleaned)
            for later, spots in in_background(scanned):
                reader.read(later, spots)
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

    def read(self, block: bytes, spots: dict[int, Spot]) -> None:
        """`block` ends in a newline, and `spots` is whatever `scan` has already found in it."""
        self._previous_block, self._block = self._block, block
        position, size = 0, len(block)
        while position < size:
            spot = spots.get(position) or next_spot(self._triggers, block, position)
            start, end, text, stream, logged, wanted = spot
            while position < start and self._listening:
                after = block.find(b"\n", position)
                line = line_of(block[position:after], self._number + 1)
                position = self._feed(line, position, after + 1, self._listening)
            if position > start:
                continue  # it was skimmed
            if position < start:
                self._number += block.count(b"\n", position, start)
            if start == size:
                break
            if self._listening and self._listening != wanted:
                wanted = tuple(sorted({*wanted, *self._listening}))
            position = self._feed(Line(text, self._number + 1, stream, logged), start, end, wanted)

    def finish(self) -> Findings:
        self._start = len(self._block)
        for reader in self._formats:
            reader.finish()
        return self._log.found

    def _feed(self, line: Line, start: int, end: int, wanted: tuple[int, ...]) -> int:
        """Return where the next unread line starts."""
        self._start, self._number = start, line.number
        listening: tuple[int, ...] = ()
        for index in wanted:
            if self._feeds[index](line):
                listening += (index,)
        self._listening = listening
        for index in () if listening else wanted:
            skimmer = self._skimmers[index]
            if skimmer and (after := skimmer.skim(self._block, end)) > end:
                self._number += self._block.count(b"\n", end, after)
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
        return [line_of(text, self._number - back) for back, text in enumerate(raw, 1)][::-1]
