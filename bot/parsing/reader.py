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
        self.in_block: Any = re2.compile(f"(?m)(?:{either}).*".encode(), options)


_triggers_of = cache(_Triggers)


class _Reader:
    def __init__(self, formats: tuple[type[Format], ...]) -> None:
        self._triggers = _triggers_of(formats)
        self._log = Log(Findings(), self._before)
        self._formats = [kind(self._log) for kind in formats]
        self._skimmers = {i: f for i, f in enumerate(self._formats) if isinstance(f, Skimmer)}
        self._listening: list[int] = []
        self._block = self._previous_block = b""
        self._start = 0  # of the line being read
        self._number = 0

    def read(self, block: bytes) -> None:
        self._previous_block, self._block = self._block, block
        position = 0
        while match := self._triggers.in_block.search(block, position):
            start = block.rfind(b"\n", 0, match.start()) + 1
            if start > position:
                self._read_between(position, start)
            position = self._read_line(start, triggered=True)
        self._read_between(position, len(block))

    def finish(self) -> Findings:
        self._start = len(self._block)
        for reader in self._formats:
            reader.finish()
        return self._log.found

    def _read_between(self, position: int, end: int) -> None:
        while self._listening and position < end:
            position = self._read_line(position, triggered=False)
        self._number += self._block.count(b"\n", position, end)

    def _read_line(self, start: int, triggered: bool) -> int:
        end = self._block.find(b"\n", start)
        if end < 0:
            return len(self._block)
        self._start = start
        self._number += 1
        line = _line(self._block[start:end], self._number)
        wanted = self._listening
        if triggered and (hits := self._triggers.in_line.Match(line.text.encode())):
            owners = self._triggers.owners
            wanted = sorted({*wanted, *[owners[hit] for hit in hits]})
        formats = self._formats
        self._listening = [index for index in wanted if formats[index].feed(line)]
        if not self._listening and wanted and (skimmer := self._skimmers.get(wanted[0])):
            position = skimmer.skim(self._block, end + 1)
            self._number += self._block.count(b"\n", end + 1, position)
            return position
        return end + 1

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
