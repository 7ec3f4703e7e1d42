"""Hands each format the lines that it wants, and skips the rest."""

from collections.abc import Iterable
from functools import lru_cache

from bot.parsing.cleaning import clean
from bot.parsing.decoding import BLOCK, blocks
from bot.parsing.findings import Findings
from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.job.folders import Folders
from bot.parsing.formats.job.places import Places
from bot.parsing.formats.job.steps import Steps
from bot.parsing.languages import LANGUAGES, RUNNERS
from bot.parsing.margins import Margins
from bot.parsing.prefixes import LogLine, line_of
from bot.parsing.triggers import Owners, Triggers, united
from bot.rules import Errors


class _Margins(Margins):
    def read_apart(self, text: str) -> Findings:
        reader = _Reader(FORMATS, self.log.errors, behind_margin=True)
        reader.read(clean(text.encode(errors="replace")))
        return reader.finish()


# Each line goes to them in this order.
FORMATS: tuple[type[Format], ...] = (
    _Margins,
    *(runner.output for runner in RUNNERS.values() if runner.output),
    *(kind for language in LANGUAGES for kind in language.traces),
    Steps,
    Places,
    Folders,
)


def read(chunks: Iterable[bytes], errors: Errors) -> Findings:
    """Run every format over UTF-8 text."""
    reader = _Reader(FORMATS, errors)
    for block in blocks(chunks):
        reader.read(clean(block))
    return reader.finish()


def read_text(text: str, errors: Errors) -> Findings:
    return read([text.encode(errors="replace")], errors)


@lru_cache(maxsize=8)
def _triggers_of(formats: tuple[type[Format], ...], errors: Errors) -> Triggers:
    return Triggers([kind.triggers_for(errors) for kind in formats])


class _Reader:
    def __init__(
        self, formats: tuple[type[Format], ...], errors: Errors, *, behind_margin: bool = False
    ) -> None:
        self._triggers = _triggers_of(formats, errors)
        self._log = Log(Findings(), self._before, self._below, self._output, errors, behind_margin)
        self._formats = [kind(self._log) for kind in formats]
        self._feeds = [each.feed for each in self._formats]
        self._listening: Owners = ()  # the formats that asked for the next line
        self._block = self._previous_block = b""
        self._start = 0  # of the line being read
        self._number = 0

    def read(self, block: bytes) -> None:
        """`block` ends in a newline."""
        self._previous_block, self._block = self._block, block
        feeds, owners_of = self._feeds, self._triggers.owners
        start, size, listening = 0, len(block), self._listening
        while start < size:
            self._start, end = start, block.find(b"\n", start)
            self._number += 1
            line = line_of(block[start:end], self._number)
            if line.stream:
                self._log.found.hear(line.stream)
            wanted = owners_of(line.text)
            if listening and listening != wanted:
                wanted = united(wanted, listening) if wanted else listening
            listening = ()
            for index in wanted:
                if feeds[index](line):
                    listening += (index,)
            start = end + 1
            if not wanted:  # wanted lines come in runs, so searching pays only after one has ended
                start = self._triggers.next_line(block, start)
            elif len(wanted) == 1 and not listening:
                start = self._formats[wanted[0]].skim(block, start)
            if start > end + 1:
                self._number += block.count(b"\n", end + 1, start)
        self._listening = listening

    def finish(self) -> Findings:
        self._start = len(self._block)
        found = self._log.found
        found.end_command()
        found.layout.return_to_failure()
        for reader in self._formats:
            reader.finish()
        found.end_command()
        return found

    def _output(self) -> tuple[int, bytes]:
        end = self._block.find(b"\n", self._start) + 1 or len(self._block)
        own = self._block[max(0, end - BLOCK) : end]
        return self._number, self._previous_block[len(own) - BLOCK :] + own if end < BLOCK else own

    def _below(self) -> LogLine:
        start = self._block.find(b"\n", self._start) + 1
        return line_of(self._block[start : self._block.find(b"\n", start)])

    def _before(self, count: int) -> list[LogLine]:
        raw: list[bytes] = []
        for block, end in ((self._block, self._start), (self._previous_block, None)):
            end = len(block) if end is None else end
            while end > 0 and len(raw) < count:
                start = block.rfind(b"\n", 0, end - 1) + 1
                raw.append(block[start : end - 1])
                end = start
        return [line_of(text, self._number - back) for back, text in enumerate(raw, 1)][::-1]
