"""Stack traces of the JVM, with their `Caused by` chains."""

import re
from dataclasses import replace

from bot.model import Frame, Outcome, TestId
from bot.parsing.findings import (
    MAX_ERRORS,
    MAX_FRAMES,
    Certainty,
    Findings,
    LoggedError,
    chained,
    links,
)
from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.noise import record_unless_survived
from bot.parsing.formats.text import END_OF_OUTPUT, TYPED, Block, excerpt_of, indent_of, message_of
from bot.parsing.prefixes import LogLine

_THROWN = re.compile(
    r'(?:Exception in thread ".*?" |Caused by: )?(?:[a-z_][\w$]*\.){1,20}(?P<type>[A-Z][\w$]*)'
    r"(?::(?: (?P<message>.*))?| at (?P<file>[\w$]+\.\w+):(?P<line>\d{1,9}))?"
)
FRAME = re.compile(
    r"at (?:[\w.@+-]*/){0,2}(?P<owner>[\w$.*]+)(?:/0x\w+|/\d+)?\.(?P<method>[^.(]+)"
    r"\((?:(?P<file>[\w$-]+\.[a-z]+)(?::(?P<line>\d{1,9}))?|Native Method|Unknown Source)\)"
)
_ELIDED = re.compile(r"\.\.\. ?(?:\d+ |$)|at \S+\(")
_LAMBDA = re.compile(r"lambda\$(\w+?)\$\d+")
_JVM_PACKAGE = re.compile(r"(?:Caused by: )?(?:javax?|jdk|org|com|io|net|kotlinx?|scala|junit)\.")
_LEVEL = re.compile(r"^(?:\[ERROR\]|Error: |##\[error\])")
# Lucene's runner, which Elasticsearch uses too, quotes a whole trace.
_THROWABLE = re.compile(r"\s*> Throwable #\d+: ")
_QUOTE = re.compile(r"^\s*>(?: Throwable #\d+:)? ?")
_WARNING = re.compile(r"\b(?:WARN|INFO|DEBUG) +\[?[\w.$]")  # not Maven's own `[INFO]`
_MAX_FRAMES_SHOWN = 12


class JvmTrace(Block):
    """Takes lines for as long as they belong to one trace."""

    patience = 300  # lines of message; a failed comparison may print whole documents
    _waited = 0
    _frames = 0

    def take(self, text: str) -> bool:
        words = text.strip()
        if words.startswith(("Caused by:", "Suppressed:")):
            self._waited = self._frames = 0
        is_frame = words.startswith(("at ", "...")) and (_ELIDED.match(words) or FRAME.match(words))
        if is_frame or ((thrown := _THROWN.fullmatch(words)) and thrown["file"]):
            self._frames += 1
        elif words:
            self._waited += 1
            if self._frames or self._waited > self.patience or words == END_OF_OUTPUT:
                return False
        if self._frames <= MAX_FRAMES:
            self.add(text)
        return True

    @property
    def is_thrown(self) -> bool:
        """Whether it starts as only a JVM's trace does."""
        return bool(_THROWN.fullmatch(next(filter(None, self.lines), "").strip()))

    def report(self, found: Findings) -> None:
        """Record it as the reason why its tests failed."""
        if error := read_trace(self.lines):
            found.error(replace(error, tests=self.tests, line=self.line))


def failure_of(name: str | None) -> Outcome:
    """A class that fails as a whole has run none of its tests."""
    return Outcome.FAILED if name else Outcome.UNCOLLECTED


def read_trace(lines: list[str]) -> LoggedError | None:
    parts: list[list[str]] = [[]]
    suppressed: int | None = None  # the indentation of a trace that is no part of the chain
    for text in lines:
        words = text.strip()
        if words.startswith("Caused by:") and indent_of(text) < (suppressed or len(text)):
            parts.append([])
            suppressed = None
        elif words.startswith("Suppressed:") and suppressed is None:
            suppressed = indent_of(text)
        if words and words != "Caused by:" and suppressed is None:
            parts[-1].append(text)
    error = None
    for part in reversed(parts):
        if part and (outer := _read_one(part)):
            error = chained(outer, "cause", error)
    return error


def _read_one(lines: list[str]) -> LoggedError | None:
    first = lines[0].strip()
    thrown = _THROWN.fullmatch(first)
    said, frames = [(thrown["message"] or "") if thrown else first.removeprefix("Caused by: ")], []
    for text in lines[1:]:
        if frame := FRAME.match(text.strip()):
            frames += [_frame(frame)] if frame["file"] else []
        elif not frames and not _ELIDED.match(text.strip()):
            said.append(text)
    if thrown and thrown["file"]:
        frames = [Frame(thrown["file"], int(thrown["line"]))]
    if FRAME.match(first):
        return None
    kind = thrown["type"].rpartition("$")[2] if thrown else None
    excerpt = excerpt_of(lines[: len(said) + _MAX_FRAMES_SHOWN])
    message = message_of(said)
    return LoggedError(kind, "" if message == "null" else message, frames[::-1], [], excerpt)


def _frame(found: re.Match[str]) -> Frame:
    """The package gives the folders, which is as much of the path as a trace shows."""
    path = "/".join((*found["owner"].split(".")[:-1], found["file"]))
    method = inside[1] if (inside := _LAMBDA.match(found["method"])) else found["method"]
    return Frame(path, int(found["line"]) if found["line"] else None, method)


class JvmTraces(Format):
    """A trace that no runner gave as a test's failure."""

    triggers = (
        r'Exception in thread "',
        r"[a-z]\.[A-Z][\w$]*(?:Exception|Error|Failure)(?:: |:?$)",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._trace: JvmTrace | None = None
        self._errors: list[LoggedError] = []
        self._quoted = False
        self._warned = False  # the open trace belongs to a logger's warning
        self._warnings: set[int] = set()

    def feed(self, line: LogLine) -> bool:
        is_free = self.log.taken != line.number
        text = _LEVEL.sub("", line.text, count=1)
        if begins_quote := _THROWABLE.match(text):
            self._close()
        self._quoted = bool(begins_quote) or (self._quoted and self._trace is not None)
        text = _QUOTE.sub("", text) if self._quoted else text
        if self._trace and is_free and self._trace.take(text):
            return True
        self._close()
        if is_free and _THROWN.fullmatch(text.strip()):
            running = [self.log.running] if self.log.running else []
            self._trace = JvmTrace(line.number, running, [text])
            self._trace.patience = 8
            self._warned = any(_WARNING.search(above.text) for above in self.log.before(1))
        return self._trace is not None

    def finish(self) -> None:
        self._close()
        record_unless_survived(self._errors, self.found, warnings=self._warnings)

    def _close(self) -> None:
        trace, self._trace = self._trace, None
        if trace is None or len(self._errors) >= MAX_ERRORS:
            return
        if (error := read_trace(trace.lines)) is None:
            return
        first = trace.lines[0].strip()
        error.tests, error.line = trace.tests, trace.line
        if self._warned and len(self._warnings) < MAX_ERRORS:
            self._warnings.add(trace.line)
        error.fatal = first.startswith('Exception in thread "main"')
        if any(link.frames for link in links(error)):
            self._errors.append(replace(error, certainty=Certainty.PRINTED))
        elif error.fatal or _JVM_PACKAGE.match(first):
            headline = error.message.partition("\n")[0]
            self._errors.append(replace(error, message=headline, certainty=Certainty.FALLBACK))


def junit_error(lines: list[str], test: TestId) -> LoggedError | None:
    if not any(FRAME.match(line.strip()) for line in lines):
        return None
    error = read_trace(lines)
    if error and error.type is None and (typed := TYPED.match(error.message)):
        error.type, error.message = typed[1], typed[2]
    return error
