"""Which statements an assertion failed in, as far as its trace shows them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile

from bot.model import Cause, Frame, Statement, same_path
from bot.parsing.syntax.statements import Code

# Python's own tracebacks and pytest's short style print the code below its place.
_ABOVE_CODE = re.compile(r'\s*File "([^"]+)", line (\d{1,9})\b.*|(\S+):(\d{1,9}): in \S+')
_BELOW_CODE = re.compile(r"(\S+):(\d{1,9}):(?: \w+)?")  # pytest's long style
_NUMBERED = re.compile(r"\s*>? *(\d{1,9}) ?\|(.*)")  # Jest's, Vitest's and Playwright's code frames
_RUST_CONDITION = re.compile(r"assertion failed: ([^`].*)", re.DOTALL)
_THRESHOLD = re.compile(r"assert -?[\d.]+(?:e-?\d+)? ([<>]=? (?![01](?:\.0)?$)-?[\d.]+(?:e-?\d+)?)")


def is_assertion(cause: Cause) -> bool:
    """One with its own sentence, in the code under test, is as specific as any other error."""
    kind = (cause.type or "").rpartition(".")[2]
    return not cause.distinctive and (cause.category == "assertion" or "Assertion" in kind)


def threshold_of(cause: Cause) -> str:
    """The ">= 66" of `assert 52 >= 66`. A test seldom has one limit twice, unless it is 0 or 1."""
    found = _THRESHOLD.fullmatch(cause.message.partition("\n")[0].strip())
    return found[1] if found else ""


def checking_frames(cause: Cause) -> list[Frame]:
    """The crash site, and the test's own line if the site is in a helper."""
    own = [frame for frame in cause.frames if frame.in_project]
    if not own:
        return []
    site = own[-1]
    names = {test.name for test in cause.tests if test.name}
    files = [test.file for test in cause.tests if test.file]
    named = [frame for frame in own if frame.function in names]
    in_file = [frame for frame in own if any(same_path(frame.file, file) for file in files)]
    test = (named or in_file or own)[0]
    return [site] if (test.file, test.line) == (site.file, site.line) else [site, test]


def statements_of(cause: Cause) -> tuple[Statement, ...]:
    """One for each of the checking frames."""
    return cause.statements or _printed(cause)


def as_printed(cause: Cause) -> Cause:
    """Settle for what the trace shows, as the repository adds nothing."""
    return replace(cause, statements=statements_of(cause)) if is_assertion(cause) else cause


@lru_cache(maxsize=512)
def _printed(cause: Cause) -> tuple[Statement, ...]:
    return tuple(_in_trace(cause, frame) for frame in checking_frames(cause))


def _in_trace(cause: Cause, frame: Frame) -> Statement:
    lines, line = cause.excerpt.split("\n"), frame.line
    if line is None:
        return Statement(None)
    if frame.file.endswith(".py"):
        shown = [code for place, code in _python(lines) if _is_at(frame, *place)]
        return Code(frame.file, shown[-1] if shown else [], line).statement(line)
    if frame.file.endswith(".rs") and (condition := _RUST_CONDITION.fullmatch(cause.message)):
        whole = Code(frame.file, f"assert!({condition[1]})".split("\n")).statement(1).whole
        return Statement(line, whole=whole if frame == cause.site else "")
    numbered = {int(found[1]): found[2] for found in map(_NUMBERED.fullmatch, lines) if found}
    first = min(numbered, default=0)
    if frame != cause.site or list(numbered) != list(range(first, first + len(numbered))):
        return Statement(line)
    return Code(frame.file, list(numbered.values()), first).statement(line)


def _python(lines: list[str]) -> Iterator[tuple[tuple[str, int], list[str]]]:
    """Each place, with the lines from its statement on."""
    code: list[str] = []
    for index, text in enumerate(lines):
        if above := _ABOVE_CODE.fullmatch(text):
            own = list(takewhile(_is_code, lines[index + 1 :]))
            yield (above[1] or above[3], int(above[2] or above[4])), own
            # What follows its statement is that of a frame in the long style.
            code = own[(Code(".py", own, 0).end(0) or len(own)) :] if own else []
        elif below := _BELOW_CODE.fullmatch(text):
            yield (below[1], int(below[2])), code
            code = []
        elif _is_code(text) and (index == 0 or _BELOW_CODE.fullmatch(lines[index - 1])):
            code = list(takewhile(_is_code, lines[index:]))


def _is_code(text: str) -> bool:
    """Python leaves out the middle of a long statement."""
    return text.startswith("    ") and not text.lstrip().startswith(('File "', "...<"))


def _is_at(frame: Frame, file: str, line: int) -> bool:
    return line == frame.line and same_path(frame.file, file.replace("\\", "/"))
