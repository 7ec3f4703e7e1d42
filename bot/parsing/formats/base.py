"""The interface that every output format implements. See docs/adding-a-format.md."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from bot.model import TestId
from bot.parsing.findings import Findings
from bot.parsing.prefixes import LogLine
from bot.rules import Errors


@dataclass(slots=True)
class Log:
    """What the formats that read one log share."""

    found: Findings
    before: Callable[[int], list[LogLine]]  # up to that many lines above this one, oldest first
    below: Callable[[], LogLine]  # the next line; empty if it has not been read yet
    output: Callable[[], tuple[int, bytes]]  # this line's number, and the log's text up to its end
    errors: Errors
    behind_margin: bool = False  # these are the lines of one margin, without it
    running: TestId | None = None  # the test whose output this is, when a runner has said so
    explaining: bool = False  # the runner is saying why `running` failed
    taken: int = 0  # the last line that a runner took as part of a test's failure

    def inside_another(self, *runners: str) -> bool:
        """Whether a test of some other runner is printing. Its output proves no result."""
        return self.running is not None and self.running.runner not in runners


@dataclass(frozen=True, slots=True)
class Landmark:
    """A line that only a failure prints. What stands before it is a margin: see margins.py."""

    text: str  # a pattern for both RE2 and `re`, without `^`
    lead: str = ""  # the rest of the line's start, if that is too common to search for


class Format(ABC):
    """Reads one tool's output. One instance reads one log.

    `triggers` are RE2 patterns, each matched anywhere in a cleaned line. `^` may stand only at
    the start of a pattern. Lines that match no trigger are skipped at almost no cost.
    """

    triggers: ClassVar[tuple[str, ...]]
    # A run of whole ASCII lines that come by the thousand, as for passing tests. They have no
    # prefix, trailing space or free text, and `feed` needs neither their number nor a neighbour.
    # Add the tool's lines to tests/parsing/test_skimming.py.
    plain: ClassVar[re.Pattern[bytes] | None] = None
    landmarks: ClassVar[tuple[Landmark, ...]] = ()

    @classmethod
    def triggers_for(cls, errors: Errors) -> tuple[str, ...]:
        return cls.triggers

    def __init__(self, log: Log) -> None:
        self.log = log
        self.found = log.found

    @abstractmethod
    def feed(self, line: LogLine) -> bool:
        """Read a line. Return True to get the next line too, trigger or not."""

    def skim(self, block: bytes, start: int) -> int:
        """Feed the plain lines from `start` on, unseen by other formats. Return where they end."""
        if not (self.plain and (run := self.plain.match(block, start))):
            return start
        self.feed_plain(run[0].decode().splitlines())
        return run.end()

    def feed_plain(self, lines: list[str]) -> None:
        """Read a run that `plain` matched. Its shape is known, so there may be a shorter way."""
        for text in lines:
            self.feed(LogLine(text))

    def finish(self) -> None:  # noqa: B027 (a format without state has nothing to do)
        """The log has ended: record what is open, and set `found.cut_short` if no totals came."""
