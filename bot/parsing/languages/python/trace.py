"""Follows the tracebacks that one process prints, a line at a time."""

import re
from collections import deque
from collections.abc import Callable
from functools import lru_cache

from bot.model import Frame
from bot.parsing.findings import MAX_EXCERPT_LINES, MAX_FRAMES, LoggedError, chained
from bot.parsing.formats.text import END_OF_OUTPUT
from bot.parsing.languages.python import exceptions
from bot.parsing.prefixes import LogLine

_FRAME = re.compile(r'File "([^"]{1,500})", line (\d{1,9})(?:,? in (\S{1,200}))?')
_RICH_FRAME = re.compile(r"│ (\S{1,500}\.py):(\d{1,9}) in (\S{1,200}) *│")
_GROUP_MARGIN = re.compile(r" *(?:\|(?: |$)|\+ (?=Exception Group))")
_CARETS = frozenset("^~ ")
_ENTRY_POINTS = ("<module>", "_bootstrap", "_bootstrap_inner", "_run_module_as_main")
_MAX_STRAY_LINES = 8  # other output may fall between two frames, but not this much
_MAX_MESSAGE_LINES = 5
_MAX_CHAIN_GAP = 100  # lines of a long message between an exception and "During handling..."


@lru_cache(maxsize=4096)
def frame_of(text: str) -> Frame | None:
    match = _FRAME.match(text)
    return Frame(match[1], int(match[2]), match[3]) if match else None


class PythonTrace:
    """`start` makes the error that a trace's first line begins; `emit` takes the finished chain."""

    def __init__(
        self, start: Callable[[LogLine], LoggedError], emit: Callable[[LoggedError], None]
    ) -> None:
        self._start, self._emit = start, emit
        self._open: LoggedError | None = None  # frames are being read
        self._done: LoggedError | None = None  # complete, but the next one may be chained to it
        self._link: str | None = None
        self._frames: deque[Frame] = deque(maxlen=MAX_FRAMES)
        self._excerpt: deque[str] = deque(maxlen=MAX_EXCERPT_LINES)
        self._source = ""
        self._frame_indent = 0
        self._logged = False
        self._headed = False  # frames without a header may be a plain stack, with no exception
        self._strays = 0
        self._message_lines = 0  # how many more belong to the message
        self.last_line = 0

    @property
    def listening(self) -> bool:
        return self._open is not None or self._message_lines > 0

    def feed(self, line: LogLine) -> None:
        text = line.text
        if margin := _GROUP_MARGIN.match(text):
            text = text[margin.end() :]
        words = text.lstrip()
        if not words:
            return
        if words.startswith('File "') and (frame := frame_of(words)):
            self._add_frame(line, frame, len(text) - len(words))
        elif words.startswith(("│", "╭", "╰")):
            self._boxed(line, words)
        elif self._open and 0 < self._frame_indent < len(text) - len(words):
            self._add_source(words)
        elif words.endswith(exceptions.HEADER):
            self._begin(line)
            self._headed = True
        elif link := exceptions.chain_link(words):
            near = line.number - self.last_line <= _MAX_CHAIN_GAP
            self._link, self._open, self._message_lines = link if near else None, None, 0
        elif self._open:
            self._look_for_exception(line, words, len(text) - len(words))
        elif not self._continue_message(line, words) and not self._bare_exception(line, words):
            return
        self.last_line = line.number

    def finish(self) -> None:
        if self._done:
            self._emit(self._done)
        self._open = self._done = self._link = None
        self._message_lines = 0

    def _begin(self, line: LogLine) -> LoggedError:
        if self._link is None:
            self.finish()
        self._open = self._start(line)
        self._frames.clear()
        self._excerpt.clear()
        self._source, self._logged, self._headed = "", line.logged, False
        self._frame_indent = self._strays = self._message_lines = 0
        return self._open

    def _add_frame(self, line: LogLine, frame: Frame, indent: int) -> None:
        error = self._open or self._begin(line)
        if not self._frames and frame.function in _ENTRY_POINTS and not line.logged:
            error.fatal = True
        self._frames.append(frame)
        self._excerpt.append(f"  {line.text.lstrip(' |')}")
        self._frame_indent, self._strays, self._source = indent, 0, ""

    def _boxed(self, line: LogLine, words: str) -> None:
        """Rich, and so Typer, draws the frames in a box and prints the exception below it."""
        if exceptions.RICH_HEADER in words:
            self._begin(line)
            self._headed = True
        elif self._open and (frame := _RICH_FRAME.match(words)):
            self._frames.append(Frame(frame[1], int(frame[2]), frame[3]))
            self._excerpt.append(words.strip("│ "))
            self._frame_indent = len(line.text)  # no line is its source, and any may follow it

    def _add_source(self, words: str) -> None:
        if not _CARETS.issuperset(words):
            self._source = self._source or words
            self._excerpt.append(f"    {words}")

    def _look_for_exception(self, line: LogLine, words: str, indent: int) -> None:
        in_place = indent < self._frame_indent and line.logged == self._logged and not self._strays
        read = (
            exceptions.any_exception if in_place and self._headed else exceptions.likely_exception
        )
        if named := read(words):
            self._close(words, *named)
            return
        if self._frames and not self._source and indent >= self._frame_indent:
            self._add_source(words)  # pasting lost the indentation
        self._strays += 1
        if self._strays > _MAX_STRAY_LINES:
            self._open = None

    def _bare_exception(self, line: LogLine, words: str) -> bool:
        named = exceptions.typical_exception(words)
        if named is None or not (named[1] or self._link):
            return False
        self._begin(line)
        self._close(words, *named)
        return True

    def _close(self, words: str, kind: str, message: str) -> None:
        error, self._open = self._open, None
        assert error is not None
        announced = exceptions.announces_more(message or words)
        if kind == "AssertionError" and not message and self._source.startswith("assert "):
            message = self._source
        error.type, error.message, error.frames = kind, message, list(self._frames)
        error.excerpt = [*self._excerpt, words]
        self._done = chained(error, self._link, self._done)
        self._link = None
        self._message_lines = _MAX_MESSAGE_LINES if announced else 0

    def _continue_message(self, line: LogLine, words: str) -> bool:
        if self._done is None or not self._message_lines:
            return False
        first = self._message_lines == _MAX_MESSAGE_LINES
        goes_on = (first and words != END_OF_OUTPUT) or line.text.startswith(" ")
        if line.logged != self._logged or not goes_on:
            self._message_lines = 0
            return False
        self._message_lines -= 1
        self._done.message += f"\n{words}"
        self._done.excerpt.append(line.text)
        return True
