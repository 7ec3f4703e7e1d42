"""Tells which of a failed step's lines the job also printed when it passed."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.parsing.cleaning import clean
from bot.parsing.decoding import blocks
from bot.parsing.step_output.roles import Line

# "0 errors" is another line than "3 errors". Other numbers, hashes and times differ in every run.
_ZERO = re.compile(rb"0(?<![\w.:/-]0)(?![\w.:/%-])")
_VOLATILE = b"0123456789abcdef .,:\t"


class Baseline:
    """Only the failed log's lines are held, so the green one may be of any size."""

    def __init__(self, green: Iterable[bytes], lines: Iterable[Line]) -> None:
        texts = {line.raw.encode() for line in lines}
        shapes = set(map(_shape, texts))
        self._texts: set[bytes] = set()
        self._shapes: set[bytes] = set()
        for block in map(clean, blocks(green)):
            self._texts |= texts.intersection(block.split(b"\n"))
            self._shapes |= shapes.intersection(_shape(block).split(b"\n"))

    def compare(self, lines: Iterable[Line]) -> list[Line]:
        return [replace(line, new=_shape(line.raw.encode()) not in self._shapes) for line in lines]

    def changed(self, lines: Iterable[Line]) -> list[Line]:
        """Those that differ at all, if only in a number."""
        return [replace(line, new=None) for line in lines if line.raw.encode() not in self._texts]


def _shape(text: bytes) -> bytes:
    return _ZERO.sub(b"O", text).translate(None, _VOLATILE)
