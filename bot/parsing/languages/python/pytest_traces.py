"""pytest's own traceback styles: long, short and line."""

import re
from collections import deque

from bot.model import Frame, TestId
from bot.parsing.findings import MAX_EXCERPT_LINES, MAX_FRAMES, Certainty, LoggedError, chained
from bot.parsing.formats.base import Format, Log
from bot.parsing.languages.python import exceptions
from bot.parsing.languages.python.trace import PythonTrace
from bot.parsing.prefixes import LogLine, split_prefixes

_LOCATION = re.compile(r"(\S{1,500}\.py[xi]?|<[^>]{1,80}>):(\d{1,9}):(?: (.*))?")
_DEFINITION = re.compile(r"(?:async )?def (\w+)\(")
_MARGIN = 4
_MAX_MESSAGE_LINES = 12
_MAX_ERROR_LINES = 2_000  # room for a subprocess's whole traceback inside a message
_MAX_CUT = 5  # lines of source and "..." between a frame and a retyped exception
_MAX_GAP = 500  # the longest function that pytest is expected to list


class PytestTraces(Format):
    triggers = (
        r"^\s*E(?:  +\S| assert | [\w.]+(?:Error|Exception))",
        r"\.py[xi]?:\d+:(?: in \S+| [A-Z]\w+)?$",
        r"\.py:\d+: (?:assert |[\w.]+(?:Error|Exception): )",
        r"^\s*>   ",
        r"^ +(?:async )?def \w+\(",
        r"^[\w.]+(?:Error|Exception): ",
        *exceptions.CHAIN_TRIGGERS,
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._frames: deque[Frame] = deque(maxlen=MAX_FRAMES)
        self._excerpt: deque[str] = deque(maxlen=MAX_EXCERPT_LINES)
        self._function: str | None = None
        self._lines: list[str] = []  # the `E` lines being read
        self._done: LoggedError | None = None  # the long style prints its last frame after it
        self._located = False
        self._source_line = 0  # where the failing statement starts or goes on
        self._statement_indent = _MARGIN
        self._link: str | None = None
        self._owner: tuple[TestId | None, bool] = (None, False)
        self._last_line = 0

    def feed(self, line: LogLine) -> bool:
        words = line.text.lstrip()
        owner = (self.log.running, self.log.explaining)
        if owner != self._owner or line.number - self._last_line > _MAX_GAP:
            self.finish()
            self._owner = owner
        gap, self._last_line = line.number - self._last_line, line.number
        if self._frames and gap <= _MAX_CUT and exceptions.typical_exception(line.text):
            words = f"E {words}"  # the reporter cut the trace short, and left out the margin
        if words == "E" or words.startswith("E "):
            if len(self._lines) < _MAX_ERROR_LINES:
                self._lines.append(words[1:])
            return True
        if not words:
            return bool(self._lines)
        self._close()
        if location := _LOCATION.fullmatch(words):
            self._locate(location)
            if (location[3] or "").startswith("in "):
                self._source_line, self._statement_indent = line.number + 1, _MARGIN
                return True
        elif link := exceptions.chain_link(words):
            self._link = link
        elif words.startswith(">   "):
            self._statement_indent = len(line.text) - len(words[1:].lstrip())
            return self._add_source(line, words[1:].lstrip())
        elif line.number == self._source_line and line.text.startswith("    "):
            return self._add_source(line, words)
        elif definition := _DEFINITION.match(words):
            self._function = self._function or definition[1]
        return False

    def finish(self) -> None:
        self._close()
        self._emit()
        self._forget_frames()
        self._link = None

    def _add_source(self, line: LogLine, words: str) -> bool:
        """A statement may have several lines, with carets between them."""
        if words.strip("^~ "):
            indent = max(0, len(line.text) - len(words) - self._statement_indent)
            self._excerpt.append(" " * (_MARGIN + indent) + words)
        self._source_line = line.number + 1
        return True

    def _locate(self, location: re.Match[str]) -> None:
        file, number, rest = location[1], int(location[2]), location[3] or ""
        if not rest or rest.startswith("in "):
            self._frames.append(Frame(file, number, rest[3:] or self._function))
            self._excerpt.append(location[0])
            self._located = True
        elif self._done and not self._located:
            self._done.frames.append(Frame(file, number, self._function))
            self._done.excerpt.append(location[0])
            self._done.type = self._done.type or (rest if rest.isidentifier() else None)
            self._located = True
        elif named := read_reason(rest, exceptions.typical_exception):  # --tb=line before pytest 9
            self._emit()
            self._done = self._error(*named, [Frame(file, number)], [location[0]])
        self._function = None

    def _close(self) -> None:
        lines, self._lines = [line for line in self._lines if line], []
        if not lines:
            return
        traced = _embedded(lines)
        excerpt = [*self._excerpt, *(f"E{line}" for line in lines)]
        error = self._error(*_read_message(lines), list(self._frames), excerpt)
        if traced and lines[0].lstrip().startswith('File "'):  # a SyntaxError's own location
            error.type, error.message = traced.type, traced.message
            error.frames += traced.frames
        elif traced and traced.frames:
            error.cause = traced
        if self._link is None:
            self._emit()
        self._done = error if error.cause else chained(error, self._link, self._done)
        self._link, self._located = None, False
        function = self._function
        self._forget_frames()
        self._function = function

    def _error(
        self, kind: str | None, text: str, frames: list[Frame], shown: list[str]
    ) -> LoggedError:
        test, explaining = self._owner
        certainty = Certainty.PRINTED if test and not explaining else Certainty.VERDICT
        return LoggedError(
            kind, text, frames, [test] if test else [], shown, certainty, self._last_line
        )

    def _emit(self) -> None:
        error, self._done = self._done, None
        # An `E` in the margin of some other tool's output has neither a type nor a place.
        if error and (error.type or error.frames or self._owner[1]):
            self.found.error(error)

    def _forget_frames(self) -> None:
        self._frames.clear()
        self._excerpt.clear()
        self._function = None


def read_reason(
    text: str, read: exceptions.Reader = exceptions.any_exception
) -> tuple[str, str] | None:
    """Read an exception as pytest prints it, which leaves out the type of a plain `assert`."""
    return ("AssertionError", text) if text.startswith("assert ") else read(text)


def _read_message(lines: list[str]) -> tuple[str | None, str]:
    words = [line.strip() for line in lines]
    kind, first = read_reason(words[0]) or (None, words[0])
    if first.startswith("assert "):
        return kind, first  # the rest is pytest's comparison of the values, which the excerpt keeps
    message = [first]
    for line in words[1:_MAX_MESSAGE_LINES]:
        if line.endswith(exceptions.HEADER):
            break
        if not line.startswith(("+  where", "+    ", "+  and", "Use -v", "Use '-vv'")):
            message.append(line)
    return kind, "\n".join(message)


def _embedded(lines: list[str]) -> LoggedError | None:
    """The first traceback inside a message: a subprocess's, or a remote worker's."""
    if not any('File "' in line for line in lines):
        return None
    errors: list[LoggedError] = []
    trace = PythonTrace(lambda _: LoggedError(None, ""), errors.append)
    for number, text in enumerate(lines):
        trace.feed(
            split_prefixes(text.lstrip(), number) if "pid=" in text else LogLine(text, number)
        )
    trace.finish()
    return next((error for error in errors if error.frames), None)
