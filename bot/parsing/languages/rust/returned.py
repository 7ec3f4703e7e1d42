"""The error that a Rust test or program returns, with the reasons that anyhow and eyre list."""

import re
from dataclasses import dataclass, field

from bot.model import Frame, TestId
from bot.parsing.findings import MAX_EXCERPT_LINES, LoggedError, chained
from bot.parsing.formats.text import END_OF_OUTPUT, excerpt_of, indent_of, message_of

CAUSED_BY = "Caused by:"
_NUMBERED = re.compile(r"(\d{1,4}):(?: +(.*))?")
_LOCATION = re.compile(r"(\S+\.rs):(\d{1,9})(?::\d+)?")
_MAX_LINES = 200
_MAX_OUTER_LINES = 40


@dataclass(slots=True)
class Returned:
    """Takes the lines below `Error: outer` for as long as they may belong to it."""

    line: int
    tests: list[TestId]
    outer: str
    lines: list[str]
    reasons: list[list[str]] = field(default_factory=list)  # outermost first
    _listing: bool = False
    _colon: int | None = None  # the column to which the reasons' numbers are aligned
    _paused: bool = False  # a blank line has ended the last reason's message
    _place: Frame | None = None
    _kept: int = 1  # of `lines`, those known to be part of the error

    def take(self, text: str) -> bool:
        if text == END_OF_OUTPUT or len(self.lines) >= _MAX_LINES or self._place:
            return False
        words, above = text.strip(), self.lines[-1].strip()
        self.lines.append(text)
        if words == "Location:":
            return True
        if above == "Location:":
            place = _LOCATION.fullmatch(words)
            if place and self.reasons:
                self._place, self._kept = Frame(place[1], int(place[2]), None), len(self.lines)
            return bool(self._place)
        if self._listing:
            return self._reason(words, indent_of(text))
        if words == CAUSED_BY:
            self._listing = True
            return True
        if not self.tests:  # many tools say "Error:", so the heading has to come next
            return not words and bool(above)
        # A lower-case "error:" is Cargo's, which has a "Caused by:" of its own.
        is_next = words.startswith(("Error:", "error:", "note: ", "Stack backtrace:"))
        return not is_next and len(self.lines) <= _MAX_OUTER_LINES

    def read(self) -> LoggedError:
        """The outer error, on top of its reasons."""
        messages = [*filter(None, (self.outer, *map(message_of, self.reasons)))] or [""]
        shown = self.lines[: self._kept]
        if len(shown) > MAX_EXCERPT_LINES:
            shown = [shown[0], "...", *shown[2 - MAX_EXCERPT_LINES :]]
        excerpt, frames = excerpt_of(shown), [self._place] if self._place else []
        error = LoggedError(None, messages.pop(), frames, [], excerpt)
        for message in reversed(messages):
            error = chained(LoggedError(None, message, [], [], excerpt), "cause", error)
        error.tests, error.line = self.tests, self.line
        return error

    def _reason(self, words: str, indent: int) -> bool:
        if not words:
            self._paused = bool(self.reasons)
            return True
        numbered = _NUMBERED.fullmatch(words)
        colon = indent + numbered.end(1) if numbered else None
        # A paste outside a code block has lost its indentation.
        aligned = not self.reasons or colon == self._colon or (not indent and not self._paused)
        if numbered and int(numbered[1]) == len(self.reasons) and aligned:
            self.reasons.append([numbered[2] or ""])
            self._colon, self._paused = colon, False
        elif not self.reasons:
            self.reasons.append([words])
        elif indent <= indent_of(self.lines[0]):
            return False
        elif self._paused:
            return self._colon is not None  # another number may yet follow
        else:
            self.reasons[-1].append(words)
        self._kept = len(self.lines)
        return True

    @property
    def is_certain(self) -> bool:
        """Whether the last line taken is known to be part of the error."""
        return self._kept == len(self.lines)


def reasons_in(lines: list[str]) -> LoggedError | None:
    """The reasons in the message of a panic, such as `unwrap` makes of these errors."""
    start = next((i for i, text in enumerate(lines) if text.strip() == CAUSED_BY), None)
    if start is None:
        return None
    returned = Returned(0, [], "", lines[:1])
    for text in lines[start:]:
        if not returned.take(text):
            break
    return returned.read() if returned.reasons else None
