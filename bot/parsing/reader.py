"""Hands each format the lines that it wants, and skips the rest."""

from collections.abc import Iterable
from functools import cache

from bot.parsing.background import has_spare_core, in_background
from bot.parsing.cleaning import clean
from bot.parsing.decoding import blocks
from bot.parsing.findings import Findings
from bot.parsing.formats import FORMATS
from bot.parsing.formats.base import Format, Log, Skimmer
from bot.parsing.prefixes import Line
from bot.parsing.scanning import Scanner, Spot, line_of

_BLOCKS_BEFORE_FORK = 4  # a smaller log is read before a second process would pay

_scanner_of = cache(Scanner)


def read(chunks: Iterable[bytes], *, may_fork: bool = False) -> Findings:
    """Run every format over UTF-8 text."""
    scanner = _scanner_of(FORMATS)
    reader = _Reader(FORMATS, scanner)
    cleaned = map(clean, blocks(chunks))
    for count, block in enumerate(cleaned):
        reader.read(block, scanner.spots(block))
        if count == _BLOCKS_BEFORE_FORK and may_fork and has_spare_core():
            for later in in_background(cleaned, scanner.spots):
                reader.read(*later)
            break
    return reader.finish()


def read_text(text: str) -> Findings:
    return read([text.encode(errors="replace")])


class _Reader:
    def __init__(self, formats: tuple[type[Format], ...], scanner: Scanner) -> None:
        self._scanner = scanner
        self._log = Log(Findings(), self._before)
        self._formats = [kind(self._log) for kind in formats]
        self._feeds = [each.feed for each in self._formats]
        self._skimmers = {i: f for i, f in enumerate(self._formats) if isinstance(f, Skimmer)}
        self._listening: tuple[int, ...] = ()
        self._block = self._previous_block = b""
        self._start = 0  # of the line being read
        self._number = 0

    def read(self, block: bytes, spots: list[Spot]) -> None:
        """`block` ends in a newline."""
        self._previous_block, self._block = self._block, block
        self._read_between(0, len(block), spots)

    def finish(self) -> Findings:
        self._start = len(self._block)
        for reader in self._formats:
            reader.finish()
        return self._log.found

    def _read_between(self, position: int, limit: int, spots: list[Spot]) -> None:
        for start, end, text, stream, logged, owners, run in spots:
            if position < start:
                self._read_unwanted(position, start)
            wanted, listening = owners, self._listening
            if listening and listening != owners:
                wanted = tuple(sorted({*owners, *listening}))
            self._feed(Line(text, self._number + 1, stream, logged), start, wanted)
            position = end
            if run:
                skimmer, position = run
                self._read_run(skimmer, end, position)
        self._read_unwanted(position, limit)

    def _read_unwanted(self, position: int, limit: int) -> None:
        """These lines match no trigger, so only a format that is listening gets them."""
        block = self._block
        while self._listening and position < limit:
            end = block.find(b"\n", position)
            self._feed(line_of(block[position:end], self._number + 1), position, self._listening)
            position = end + 1
        self._number += block.count(b"\n", position, limit)

    def _read_run(self, skimmer: int, start: int, end: int) -> None:
        if self._skim(skimmer, start, end):
            return
        # The first line often ends whatever stood in the way, such as a test's output.
        second = self._block.find(b"\n", start) + 1
        self._read_line_by_line(start, second)
        is_run = self._skimmers[skimmer].run.fullmatch(self._block, second, end)
        if not (is_run and self._skim(skimmer, second, end)):
            self._read_line_by_line(second, end)

    def _skim(self, skimmer: int, start: int, end: int) -> bool:
        lines = self._block[start:end].decode("utf-8", "replace")
        taken = self._listening in ((), (skimmer,)) and self._skimmers[skimmer].skim(lines)
        self._number += lines.count("\n") if taken else 0
        return taken

    def _read_line_by_line(self, start: int, end: int) -> None:
        self._read_between(start, end, self._scanner.spots(self._block, start, end, runs=False))

    def _feed(self, line: Line, start: int, wanted: tuple[int, ...]) -> None:
        self._start, self._number = start, line.number
        listening: tuple[int, ...] = ()
        for index in wanted:
            if self._feeds[index](line):
                listening += (index,)
        self._listening = listening

    def _before(self, count: int) -> list[Line]:
        raw: list[bytes] = []
        for block, end in ((self._block, self._start), (self._previous_block, None)):
            end = len(block) if end is None else end
            while end > 0 and len(raw) < count:
                start = block.rfind(b"\n", 0, end - 1) + 1
                raw.append(block[start : end - 1])
                end = start
        return [line_of(text, self._number - back) for back, text in enumerate(raw, 1)][::-1]
