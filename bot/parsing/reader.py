"""Hands each format the lines that it wants, and skips the rest."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Protocol, runtime_checkable

import re2

from bot.parsing.cleaning import clean
from bot.parsing.decoding import blocks
from bot.parsing.findings import Findings
from bot.parsing.formats import FORMATS
from bot.parsing.formats.base import Format, Log
from bot.parsing.prefixes import Line, split_prefixes

# Formats use backtracking patterns; a bound on the line is what keeps them linear in the log.
MAX_LINE = 4_000
_LINE_TAIL = 500  # a verdict may follow a test's long output on the same line
_MAX_REMEMBERED = 10_000


@runtime_checkable
class Skimmer(Protocol):
    """A format whose tool prints thousands of like lines in a row, as for passing tests."""

    def skim(self, block: bytes, start: int) -> int:
        """Take such lines in bulk, as `feed` would have. Return where they end."""


def read(chunks: Iterable[bytes]) -> Findings:
    """Run every format over UTF-8 text."""
    reader = _Reader(FORMATS)
    for block in blocks(chunks):
        reader.read(clean(block))
    return reader.finish()


def read_text(text: str) -> Findings:
    return read([text.encode(errors="replace")])


class _Triggers:
    """Every format's triggers, as one automaton for a block and one for a line."""

    def __init__(self, formats: tuple[type[Format], ...]) -> None:
        options = re2.Options()
        options.max_mem = 32 << 20
        owned = [(i, pattern) for i, kind in enumerate(formats) for pattern in kind.triggers]
        self.owners = [owner for owner, _ in owned]
        self.in_line: Any = re2.Set.SearchSet(options)
        for _, pattern in owned:
            self.in_line.Add(pattern.encode())
        self.in_line.Compile()
        # In a block the prefixes are still there, so a line's text may start after one.
        loose = (rf"(?:^|[ :\]]){p[1:]}" if p.startswith("^") else p for _, p in owned)
        either = "|".join(f"(?:{pattern})" for pattern in loose).replace("$)", r"[ \t]*$)")
        options.never_nl = options.never_capture = True
        options.encoding = re2.Options.Encoding.LATIN1  # so that `.` matches invalid UTF-8 too
        # Anchored, with `\C*?` to skip ahead, RE2 need not run backwards to find the match's start.
        self.in_block: Any = re2.compile(rf"(?m)\C*?(?:{either}).*".encode(), options)
        self._wanted: dict[tuple[int, ...], tuple[int, ...]] = {}

    def wanted(self, text: str, listening: tuple[int, ...]) -> tuple[int, ...]:
        """The formats that get a line, in their order."""
        hits = self.in_line.Match(text.encode())
        if not hits:
            return listening
        key = (*hits, -1, *listening)
        if (wanted := self._wanted.get(key)) is None:
            wanted = tuple(sorted({*listening, *(self.owners[hit] for hit in hits)}))
            if len(self._wanted) < _MAX_REMEMBERED:
                self._wanted[key] = wanted
        return wanted


_triggers_of = cache(_Triggers)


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

    def read(self, block: bytes) -> None:
        """`block` ends in a newline."""
        self._previous_block, self._block = self._block, block
        position, trigger, size = 0, -1, len(block)
        while position < size:
            if trigger < position:
                match = self._triggers.in_block.match(block, position)
                trigger = block.rfind(b"\n", 0, match.end()) + 1 if match else size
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
