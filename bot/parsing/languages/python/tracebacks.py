"""Tracebacks as the interpreter prints them, from any number of interleaved processes."""

import re

from bot.parsing.findings import Certainty, LoggedError
from bot.parsing.formats.base import Format, Log
from bot.parsing.languages.python import exceptions
from bot.parsing.languages.python.trace import PythonTrace
from bot.parsing.prefixes import LogLine

_MAX_STREAMS = 256
_MAX_SILENCE = 200  # lines from other processes after which a trace counts as cut off
_SURVIVED = ("Exception ignored", "UnraisableExceptionWarning", "Error in atexit")
_NOT_PYTHON = re.compile(r"\s*(?:javax?|jdk|org|com|io|net|kotlinx?|scala|junit)\.|E {3}")
_PREFIXED_FRAME = re.compile(
    r'(?!E )(.{0,200}?[^\s|](?: {1,20}\|)?) +File "[^"]{1,500}", line \d+, in \S+'
)
_LOGGED_ERROR = re.compile(r"(?:ERROR|CRITICAL|FATAL)\b(?! \S+\.py)")
_DIGITS = str.maketrans("123456789", "0" * 9)


class Tracebacks(Format):
    triggers = (
        r"Traceback \(most recent call last\)(?::$| ─)",
        r'File "[^"]+", line \d+(?:, in |$)',
        rf"[A-Za-z]{exceptions.TYPICAL}(?:\(\w+\))?: ",
        r"^Exception: ",
        rf"\.(?:{'|'.join(exceptions.MODULES)})\.[A-Z]\w+: ",
        *exceptions.CHAIN_TRIGGERS,
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._traces: dict[str, PythonTrace] = {}
        self._open: set[str] = set()
        self._last_progress = 0
        self._prefix = ""  # one that no pattern knows, learnt from a frame; its digits are zeros

    def feed(self, line: LogLine) -> bool:
        if self._prefix or 'File "' in line.text:
            line = self._without_own_prefix(line)
        trace = self._traces.get(line.stream) or self._new_trace(line.stream)
        if line.stream in self._open or not _NOT_PYTHON.match(line.text):
            trace.feed(line)
        if trace.listening:
            self._open.add(line.stream)
        else:
            self._open.discard(line.stream)
        if trace.last_line == line.number:
            self._last_progress = line.number
        else:
            self._mention(line)
            if line.number - self._last_progress > _MAX_SILENCE:
                self.finish()
        return bool(self._open)

    def finish(self) -> None:
        for trace in self._traces.values():
            trace.finish()
        self._traces.clear()
        self._open.clear()

    def _without_own_prefix(self, line: LogLine) -> LogLine:
        text, length = line.text, len(self._prefix)
        if not length or text[:length].translate(_DIGITS) != self._prefix:
            is_candidate = 'File "' in text and not text.lstrip().startswith(('File "', "E "))
            if not (frame := is_candidate and _PREFIXED_FRAME.fullmatch(text)):
                return line
            self._prefix, length = frame[1].translate(_DIGITS), len(frame[1])
        return LogLine(text[length + 1 :], line.number, line.stream, line.logged)

    def _mention(self, line: LogLine) -> None:
        """An error in the middle of a logged sentence, as in "ERROR: failed due to OSError: x"."""
        if _LOGGED_ERROR.match(line.text) and (named := exceptions.mentioned(line.text)):
            tests = [self.log.running] if self.log.running else []
            self.found.error(
                LoggedError(*named, [], tests, [line.text], Certainty.FALLBACK, line.number)
            )

    def _new_trace(self, stream: str) -> PythonTrace:
        if len(self._traces) >= _MAX_STREAMS:
            self.finish()
        trace = self._traces[stream] = PythonTrace(self._start, self._emit)
        return trace

    def _start(self, line: LogLine) -> LoggedError:
        # In a failure report, indented text is quoted source, such as a docstring's example.
        quoted = line.text.startswith("    ") and not line.text.lstrip().startswith("|")
        verdict = self.log.explaining and not quoted
        error = LoggedError(None, "", line=line.number)
        error.certainty = Certainty.VERDICT if verdict else Certainty.PRINTED
        error.tests = [self.log.running] if self.log.running else []
        if line.text.endswith(exceptions.HEADER) and not verdict:
            above = self.log.before(1)
            if above and any(words in above[0].text for words in _SURVIVED):
                error.certainty = Certainty.LAST_WORDS
        return error

    def _emit(self, error: LoggedError) -> None:
        if _is_logging_error(error):
            if underneath := error.cause or error.context:
                error = underneath
            else:
                error.certainty = Certainty.LAST_WORDS
        elif not error.frames and error.certainty is Certainty.PRINTED:
            error.certainty = Certainty.FALLBACK
        self.found.error(error)


def _is_logging_error(error: LoggedError) -> bool:
    """`logging` prints what goes wrong in a handler, and carries on."""
    if not error.frames:
        return False
    first = error.frames[0]
    return first.function == "emit" and "/logging/" in first.file.replace("\\", "/")
