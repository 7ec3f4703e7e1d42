"""Reads an error from a declaration of how its language prints one."""

from dataclasses import dataclass

from bot.model import Frame
from bot.parsing.findings import MAX_ERRORS, MAX_FRAMES, Certainty, LoggedError, chained
from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.noise import record_unless_survived
from bot.parsing.formats.patterns import NEVER, compiled, fits, groups_of
from bot.parsing.formats.text import Block, excerpt_of, message_of
from bot.parsing.prefixes import LogLine

_MAX_SHOWN = 30
_MAX_PREAMBLE = 5  # lines
_PATIENCE = 12  # lines of message before a stray error's first frame


@dataclass(frozen=True, slots=True)
class TraceStyle:
    """Each pattern matches a whole line without its indentation."""

    frames: tuple[str, ...]  # `file`, `line`, `function`; innermost first; with no file, skipped
    thrown: tuple[str, ...] = ()  # `type` and `message`, and perhaps a frame's groups
    noise: str = NEVER  # no part of the message
    cause: str = NEVER  # how the line starts that begins the error underneath

    def read(self, lines: list[str]) -> LoggedError | None:
        parts: list[list[str]] = [[]]
        for words in map(str.strip, lines):
            if begins := compiled(self.cause).match(words):
                parts.append([words[begins.end() :].strip()])
            else:
                parts[-1].append(words)
        error = None
        for part in reversed(parts):
            if outer := self._read_one(part):
                error = chained(outer, "cause", error)
        if error:
            error.excerpt = excerpt_of(lines[:_MAX_SHOWN])
        return error

    def is_frame(self, words: str) -> bool:
        return groups_of(self.frames, words) is not None

    def _read_one(self, lines: list[str]) -> LoggedError | None:
        kind: str | None = None
        said: list[str] = []
        frames: list[Frame] = []
        is_over = False
        for words in lines:
            if not words or fits(self.noise, words):
                continue
            found = None if kind or said else groups_of(self.thrown, words)
            if found is not None:
                kind, said = found.get("type"), [found.get("message", "")]
            elif (found := groups_of(self.frames, words)) is not None:
                is_over = bool(said)
            elif not is_over:
                said.append(words)
            if found and "file" in found and len(frames) < MAX_FRAMES:
                line = int(found["line"]) if "line" in found else None
                frames.append(Frame(found["file"], line, found.get("function")))
        message = message_of(said)
        return LoggedError(kind, message, frames[::-1]) if kind or message else None


def stray_traces(
    style: TraceStyle, triggers: tuple[str, ...], begins: str, *, fatal: str = NEVER
) -> type[Format]:
    """The format of the errors that no runner gave as a test's failure."""
    members = {"triggers": triggers, "style": style, "begins": begins, "fatal": fatal}
    return type("StrayTraces", (_StrayTraces,), members)


class _StrayTraces(Format):
    style: TraceStyle
    begins: str
    fatal: str

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._block: Block | None = None
        self._has_frames = False
        self._errors: list[LoggedError] = []

    def feed(self, line: LogLine) -> bool:
        words = line.text.strip().removeprefix("##[error]")
        is_free = self.log.taken != line.number
        begins = is_free and fits(self.begins, words)
        if self._block and is_free and not begins and self._take(self._block, words):
            return True
        self._close()
        if begins:
            running = [self.log.running] if self.log.running else []
            self._block, self._has_frames = Block(line.number, running, [words]), False
        return self._block is not None

    def finish(self) -> None:
        self._close()
        record_unless_survived(self._errors, self.found)

    def _take(self, block: Block, words: str) -> bool:
        style = self.style
        if style.is_frame(words):
            self._has_frames = True
        elif compiled(style.cause).match(words):
            self._has_frames = False
        elif not fits(style.noise, words) and (self._has_frames or len(block.lines) > _PATIENCE):
            return False
        return block.add(words)

    def _close(self) -> None:
        block, self._block = self._block, None
        if block is None or len(self._errors) >= MAX_ERRORS:
            return
        # With no frame below, nothing shows where the message ends, so one line of it is read.
        sizes = [len(block.lines)] if self._has_frames else range(1, _MAX_PREAMBLE)
        if error := next(filter(None, (self.style.read(block.lines[:n]) for n in sizes)), None):
            error.tests, error.line = block.tests, block.line
            error.fatal = fits(self.fatal, block.lines[0])
            is_sure = self._has_frames or error.fatal
            error.certainty = Certainty.PRINTED if is_sure else Certainty.FALLBACK
            self._errors.append(error)
