"""Tells which of a failed step's lines the job also printed when it passed."""

import re
from collections.abc import Iterable

from bot.parsing.cleaning import clean
from bot.parsing.decoding import blocks

# "0 errors" is another line than "3 errors". Other numbers, hashes and times differ in every run.
_ZERO = re.compile(rb"0(?<![\w.:/-]0)(?![\w.:/%-])")
_VOLATILE = b"0123456789abcdef .,:\t"


def shape(text: bytes) -> bytes:
    return _ZERO.sub(b"O", text).translate(None, _VOLATILE)


def shared_shapes(green: Iterable[bytes], shapes: set[bytes]) -> set[bytes]:
    """Only the failed log's lines are held, so the green one may be of any size."""
    shared: set[bytes] = set()
    for block in blocks(green):
        shared |= shapes.intersection(shape(clean(block)).split(b"\n"))
    return shared
