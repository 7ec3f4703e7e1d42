"""JavaScript's errors and stacks, as the runners and Node itself print them."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from bot.model import Frame, TestId
from bot.parsing.findings import MAX_ERRORS, MAX_FRAMES, Certainty, Findings, LoggedError, chained
from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.noise import record_unless_survived
from bot.parsing.formats.text import CACHED_IDS, Block, excerpt_of, message_of
from bot.parsing.prefixes import LogLine

FILE = r"\S+\.(?:[cm]?[jt]sx?|vue|svelte|coffee)"
SEPARATOR = " › "
THROWN = re.compile(
    r"(?:Uncaught |Caused by: |\[?cause\]?: )?\[?(?P<type>(?:[A-Z]\w*)?(?:Error|Exception))"
    r"(?: \[\w+\])?(?::(?: (?P<message>.*))?| ?\{)?"
)
FRAME = re.compile(
    r"(?:at (?:async )?(?:(?P<function>[^(]*?) \()?|❯ (?:(?P<short>\S+) )?)"
    r"(?P<file>[^()\s]+?):(?P<line>\d{1,9}):\d+\)?(?: \{|\],?)?"
)
_CAUSE = re.compile(r"Caused by: |\[cause\]: |cause: \w*Error\b|Cause:$")
_SOURCE = re.compile(r">? *\d* ?\|(?: |$)|at \S|\^+$|\+ expected - actual$")
_TEST_FILE = re.compile(r"[.-](?:test|spec|cy)\.\w+$|__tests__/")
_SERVED = re.compile(r"^(?:file://|webpack://[^.]*?/\./|https?://\S*/__cypress/tests\?p=)")
_NAMELESS = ("<anonymous>", "")
_MAX_SHOWN = 40


def js_id(
    runner: str | None, file: str | None, titles: list[str], case: str | None = None
) -> TestId:
    """`titles` are the suites and then the test. With none, the id is the file's."""
    file = file and file.replace("\\", "/").removeprefix("./")
    shown = SEPARATOR.join(filter(None, (case and f"[{case}]", file, *titles)))
    scope, name = SEPARATOR.join(titles[:-1]) or None, titles[-1] if titles else None
    return TestId(shown, file, name, scope, case, runner)


@lru_cache(maxsize=CACHED_IDS)
def file_id(runner: str, file: str) -> TestId:
    return js_id(runner, file, [])


def read_error(lines: list[str]) -> LoggedError | None:
    parts: list[list[str]] = [[]]
    for text in lines:
        if _CAUSE.match(text.strip()):
            parts.append([])
        if text.strip() != "Cause:":
            parts[-1].append(text)
    error = None
    for part in reversed(parts):
        if any(map(str.strip, part)):
            error = chained(_read_one(part), "cause", error)
    return error


def report(block: Block | None, found: Findings) -> None:
    """Record a block as the reason why its tests failed."""
    if block and (error := read_error(block.lines)):
        found.error(replace(error, tests=block.tests, line=block.line))


def spec_file(error: LoggedError | None) -> str | None:
    """The test's file, for a runner or a paste that does not name it."""
    files = (frame.file for frame in (error.frames if error else ()))
    return next((f for f in files if _TEST_FILE.search(f) and "node_modules" not in f), None)


def _read_one(lines: list[str]) -> LoggedError:
    stripped = [words for text in lines if (words := text.strip())]
    found = list(filter(None, map(FRAME.fullmatch, stripped)))[:MAX_FRAMES]
    # Mocha's XML gives the message and its diff, and then the error with that message.
    typed = (i for i, x in enumerate(stripped) if THROWN.fullmatch(x) and stripped[0] in x)
    below = stripped[next(typed, 0) :]
    said = list(takewhile(lambda x: not _SOURCE.match(x) and not FRAME.fullmatch(x), below))
    thrown = THROWN.fullmatch(said[0]) if said else None
    if thrown:
        said[0] = thrown["message"] or ""
    frames = [_frame(frame) for frame in reversed(found)]
    kind = thrown["type"] if thrown else None
    return LoggedError(kind, message_of(said), frames, [], excerpt_of(lines[:_MAX_SHOWN]))


def _frame(found: re.Match[str]) -> Frame:
    """Runners differ in what they put before a function's name: `Object.first`, `first`."""
    function = (found["function"] or found["short"] or "").partition(" [as ")[0].rpartition(".")[2]
    file = _SERVED.sub("", found["file"]).partition("?")[0]
    return Frame(file, int(found["line"]), None if function in _NAMELESS else function)


class NodeErrors(Format):
    """An error with a stack that no runner gave as a test's failure."""

    triggers = (r"^\s*at .*(?:\.[cm]?[jt]sx?|node:[\w/]+):\d+:\d+\)?(?: \{)?$",)

    _MAX_MESSAGE = 20
    _MAX_PROPERTIES = 30

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._block: Block | None = None
        self._uncaught = False
        self._patience = 0
        self._last = 0
        self._errors: list[LoggedError] = []

    def feed(self, line: LogLine) -> bool:
        words, is_free = line.text.strip(), self.log.taken != line.number
        is_frame = words.startswith("at ")
        if self._block and is_free and (is_frame or self._patience) and self._block.add(line.text):
            # Properties follow in braces, and one of them may be the cause.
            more = self._MAX_PROPERTIES if words.endswith("{") else max(0, self._patience - 1)
            self._patience = 0 if words == "}" else more
            return True
        self._close()
        follows, self._last = line.number == self._last + 1, line.number
        if is_frame and is_free and not follows:
            self._begin(line)
        return self._block is not None

    def finish(self) -> None:
        self._close()
        record_unless_survived(self._errors, self.found)

    def _close(self) -> None:
        block, self._block = self._block, None
        if block and len(self._errors) < MAX_ERRORS and (error := read_error(block.lines)):
            error.tests, error.line, error.fatal = block.tests, block.line, self._uncaught
            error.certainty = Certainty.PRINTED
            self._errors.append(error)

    def _begin(self, line: LogLine) -> None:
        above = [x.text.removeprefix("##[error]") for x in self.log.before(self._MAX_MESSAGE)]
        for start in reversed(range(len(above))):
            words = above[start].strip()
            if words.startswith(("at ", "console.")):
                return
            if THROWN.fullmatch(words):
                running = [self.log.running] if self.log.running else []
                number = line.number - len(above) + start
                self._block = Block(number, running, [*above[start:], line.text])
                # Node points at the line that threw, and then exits.
                self._uncaught = any(x.strip()[:1] == "^" for x in above[max(0, start - 2) : start])
                self._patience = self._MAX_PROPERTIES if line.text.endswith("{") else 0
                return
