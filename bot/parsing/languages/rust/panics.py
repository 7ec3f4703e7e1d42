"""Rust's panics and its ways of naming a test."""

import re
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile
from operator import not_

from bot.model import Frame, TestId
from bot.parsing.findings import MAX_FRAMES, LoggedError
from bot.parsing.formats.text import CACHED_IDS, Block, excerpt_of, message_of
from bot.parsing.languages.rust.returned import reasons_in

START = re.compile(
    r"thread '(?P<thread>[^']{1,300})'(?: \(\d+\))? "
    r"(?:panicked at (?P<rest>.*)|has overflowed its stack)"
)
_PLACE = r"(?P<file>\S+\.rs):(?P<line>\d{1,9})(?::\d+)?"
_NEW_STYLE = re.compile(rf"{_PLACE}:?(?: (?P<message>.*))?")
_OLD_STYLE_END = re.compile(rf"', {_PLACE}$")
_CALL = re.compile(r"\d+: +(?:0x[0-9a-f]+ - )?(.+?)(?:::h[0-9a-f]{16})?")
_AT = re.compile(rf"at {_PLACE}")
_DOC_TEST = re.compile(r"(\S+\.(?:rs|md)) - (?:(.+) )?\(line \d+\).*")
_MAX_MESSAGE_LINES = 40


@lru_cache(maxsize=CACHED_IDS)
def rust_id(runner: str, binary: str | None, path: str) -> TestId:
    """The binary is part of the scope: every crate has its own `tests::it_works`."""
    # A documentation test is named without its line, which moves with every edit.
    if " " in path and (doc := _DOC_TEST.fullmatch(path)):
        scope, _, name = (doc[2] or "(crate)").rpartition("::")
        return TestId(f"{doc[1]} - {doc[2] or name}", doc[1], name, scope or None, runner=runner)
    if path.startswith("["):  # compiletest: a mode, and then a file with its revision
        file = path.rpartition(" ")[2].partition("#")[0].replace("\\", "/")
        return TestId(file, file, runner=runner)
    whole = f"{binary.replace('-', '_')}::{path}" if binary else path
    scope, _, name = whole.rpartition("::")
    return TestId(whole, None, name, scope or None, runner=runner)


class Panic(Block):
    """Takes lines for as long as they belong to one panic."""

    _in_backtrace = False

    def take(self, text: str) -> bool:
        words = text.strip()
        if words == "stack backtrace:":
            self._in_backtrace = True
        elif self._in_backtrace:
            if words and not (_CALL.fullmatch(words) or words.startswith("at ")):
                return False
        elif words.startswith("note: ") or len(self.lines) > _MAX_MESSAGE_LINES:
            return False
        return self.add(text)

    def read(self) -> LoggedError:
        start = START.search(self.lines[0])
        assert start is not None
        lines = [text.strip() for text in self.lines]
        end = lines.index("stack backtrace:") if "stack backtrace:" in lines else len(lines)
        said, place = _message(start["rest"], lines[1:end])
        frames = _backtrace(lines[end:])
        if place and not any(frame.line == place.line for frame in frames):
            frames.append(place)
        excerpt = excerpt_of(self.lines[:30])
        error = LoggedError(None, message_of(said), frames, self.tests, excerpt, line=self.line)
        error.cause = reasons_in([_OLD_STYLE_END.sub("", text) for text in self.lines[:end]])
        return error


def _message(rest: str | None, below: list[str]) -> tuple[list[str], Frame | None]:
    if rest is None:
        return ["stack overflow"], None
    if new := _NEW_STYLE.fullmatch(rest):
        said = list(dropwhile(not_, [new["message"] or "", *below]))
        # A blank line ends the message, unless it is inside a comparison.
        is_comparison = said and said[0].startswith("assertion")
        return said if is_comparison else list(takewhile(bool, said)), _frame(new)
    said = [rest.removeprefix("'"), *below]
    for i, words in enumerate(said):
        if old := _OLD_STYLE_END.search(words):
            return [*said[:i], words[: old.start()]], _frame(old)
    return said[:1], None


def _backtrace(lines: list[str]) -> list[Frame]:
    frames = []
    for call, place in pairwise(filter(None, lines)):
        if (function := _CALL.fullmatch(call)) and (found := _AT.match(place)):
            names = [name for name in function[1].split("::") if not name.startswith("{")]
            frames.append(_frame(found, names[-1] if names else None))
    return frames[:MAX_FRAMES][::-1]


def _frame(found: re.Match[str], function: str | None = None) -> Frame:
    return Frame(found["file"], int(found["line"]), function)
