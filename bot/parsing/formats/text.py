"""Small tools for the formats that collect a failure's lines and then read them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from textwrap import dedent

from bot.model import TestId
from bot.parsing.findings import MAX_EXCERPT_LINES, MAX_EXCERPT_WIDTH
from bot.redaction import head

END_OF_OUTPUT = "##[endgroup]"  # GitHub's mark; the issue reader puts it after a code block
MAX_BLOCK_LINES = 2_000
CACHED_IDS = 4_096  # a job often runs one suite several times, with other flags
ERROR_CLASS = re.compile(r"(?:[\w$]+\.)*(?:\w+\$)?((?:[A-Z]\w*)?(?:Error|Exception|Failure)\w*)")
TYPED = re.compile(rf"{ERROR_CLASS.pattern}: ?(.*)", re.DOTALL)
_MAX_MESSAGE_LINES = 8
_TALLY = re.compile(r"(?<![\d.])(\d{1,9}) ([a-z]+)")


@dataclass(slots=True)
class Block:
    """The lines that tell why something failed."""

    line: int
    tests: list[TestId] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)

    def add(self, text: str) -> bool:
        """Return False when the block is full, or the output that it is in has ended."""
        if len(self.lines) >= MAX_BLOCK_LINES or text == END_OF_OUTPUT:
            return False
        self.lines.append(text)
        return True


def indent_of(text: str) -> int:
    width = len(text) - len(text.lstrip())
    return width + 3 * text.count("\t", 0, width)


def message_of(lines: Iterable[str]) -> str:
    return "\n".join([words for text in lines if (words := text.strip())][:_MAX_MESSAGE_LINES])


def excerpt_of(lines: Iterable[str]) -> list[str]:
    shown = (head(text, MAX_EXCERPT_WIDTH) for text in islice(lines, MAX_EXCERPT_LINES))
    return dedent("\n".join(shown)).strip("\n").split("\n")


def tally(summary: str) -> Counter[str]:
    """Read "3 passed, 1 failed" by the word after each number."""
    counts: Counter[str] = Counter()
    for number, word in _TALLY.findall(summary):
        counts[word] += int(number)
    return counts
