"""Reads the statement at a line of code, from a whole file or from the few lines of a trace."""

import re
from collections.abc import Sequence
from functools import cache
from hashlib import blake2b
from unicodedata import normalize

from bot.model import Statement

MAX_LINES = 60  # of one statement
_MAX_WIDTH = 1_000
_MAX_TEST_LINES = 1_000

_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_PYTHON_TOKEN = re.compile(rf"(?P<long>\"\"\"|''')|(?P<string>{_STRING})|#.*")
_OTHER_TOKEN = re.compile(rf"(?P<long>`|\"\"\")|(?P<string>{_STRING})|//.*|/\*.*?\*/")
_GOES_ON = ("\\", ".", "&&", "||", "+", "=")
_CONTINUES = (".", "?.", "&&", "||")
_TRAILING_COMMA = re.compile(r",(?=[)\]}])")
_CHECK = re.compile(
    r"(?i)assert|expect|require|should|verif|check|fail|panic|\b(?:raise|throw)|\.(?:error|fatal)"
)
_GO_COMPLAINT = re.compile(r"\w+\.(?:Error|Fatal)f?\(")
_TEST_START = re.compile(
    r"\s*(?:(?:async |pub )*(?:def|func|fn|fun) |(?:it|test)(?:\.\w+)*[(`]|(?:\w+ )?void )"
)


class Code:
    """Consecutive lines of one file."""

    def __init__(self, file: str, lines: Sequence[str], first_line: int = 1) -> None:
        self._lines, self._first_line = lines, first_line
        self._token = _PYTHON_TOKEN if file.endswith((".py", ".pyi", ".pyx")) else _OTHER_TOKEN
        self._read = cache(self._without_comments)

    def statement(self, line: int) -> Statement:
        index = line - self._first_line
        if not 0 <= index < len(self._lines):
            return Statement(line)
        span = self._span(index)
        whole = self._digest(*span) if span else ""
        return Statement(line, self._digest(index, index + 1), whole)

    def end(self, line: int) -> int | None:
        """The line after the statement."""
        span = self._span(line - self._first_line)
        return span[1] + self._first_line if span else None

    def is_check(self, line: int) -> bool:
        """A line number from another version of the file may point at anything."""
        index = line - self._first_line
        span = self._span(index) if 0 <= index < len(self._lines) else None
        if span is None or not self._read(index)[0]:
            return False
        return any(_CHECK.search(self._read(each)[1]) for each in range(*span))

    def repeats(self, line: int) -> int:
        """How often the test has the same statement above this one."""
        index, own = line - self._first_line, self.statement(line)
        text, count = self._read(index)[0], 0
        for above in range(index, max(-1, index - _MAX_TEST_LINES), -1):
            if above < index and self._read(above)[0] == text:
                count += self.statement(above + self._first_line).whole == own.whole
            if _TEST_START.match(self._lines[above][:_MAX_WIDTH]):
                break
        return count

    def _span(self, index: int) -> tuple[int, int] | None:
        """None when the statement goes on beyond the lines that there are."""
        start, end = index, index + 1
        while end - start <= MAX_LINES:
            opened, closed = self._unmatched(start, end)
            if closed or self._is_joined(start):
                start -= 1
            elif opened or self._is_joined(end):
                end += 1
            else:
                return self._with_condition(start), end
            if start < 0 or end > len(self._lines):
                break
        return None

    def _is_joined(self, index: int) -> bool:
        """Whether a line belongs with the one above it."""
        above = self._read(index - 1)[1] if index > 0 else ""
        own = self._read(index)[1] if index < len(self._lines) else ""
        return own.startswith(_CONTINUES) or above.endswith((*_GOES_ON, "(", "[", ",", "…"))

    def _with_condition(self, start: int) -> int:
        """In Go, the check is the `if` around `t.Error`."""
        guarded = start > 0 and re.match(r"\s*if .*\{\s*$", self._lines[start - 1][:_MAX_WIDTH])
        return start - 1 if guarded and _GO_COMPLAINT.match(self._read(start)[1]) else start

    def _unmatched(self, start: int, end: int) -> tuple[bool, bool]:
        """Whether something is left open, and whether something was opened further up."""
        bare = "".join(self._read(index)[1] for index in range(start, end))
        *outside, last = bare.split("\0")[::2]
        depth = lowest = 0
        for bracket in re.findall(r"[(\[{}\])]", "".join((*outside, last))):
            depth += 1 if bracket in "([{" else -1
            lowest = min(lowest, depth)
        return depth > 0 or bare.count("\0") % 2 == 1, lowest < 0

    def _without_comments(self, index: int) -> tuple[str, str]:
        """A line with no spaces either: as it is, and with its strings emptied."""
        line = self._lines[index][:_MAX_WIDTH]
        text = self._token.sub(lambda token: token["long"] or token["string"] or "", line)
        bare = self._token.sub(lambda t: "\0" if t["long"] else '""' if t["string"] else "", line)
        return "".join(text.split()), "".join(bare.split())

    def _digest(self, start: int, end: int) -> str:
        """A formatter changes none of it."""
        text = "".join(self._read(index)[0].removesuffix("\\") for index in range(start, end))
        text = _TRAILING_COMMA.sub("", text).replace("'", '"').rstrip(";")
        data = normalize("NFC", text).encode(errors="replace")
        return blake2b(data, digest_size=8).hexdigest() if text else ""
