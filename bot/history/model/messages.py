"""What an assertion's message says beyond the words that its library prints for every failure."""

import re
from dataclasses import dataclass
from itertools import takewhile

from bot.history.model.signature import digest, first_line, mask
from bot.model import Cause

_MAX_LINES, _MAX_READ = 6, 2000
# With fewer, the message is little more than a value or the name of a variable.
_OWN_WORDS = 2

_STOCK = frozenset(
    re.findall(
        r"\w+",
        """
        a actual an and are array assert asserting assertion assertionerror at be been but by call
        called calls check comparison condition contain contains deep deeply did diff differ
        different does empty eq equal equality equals err error errors exception expect expectation
        expected expecting fail failed failure false falsy following for found given got greater had
        has have identical in instead is it its left len length less list lists match matches
        message messages mismatch must never nil no non none not null object occur occurred of ok on
        or path raise raised received require result right same satisfied should size strict
        strictly string strings than that the these throw thrown time times to trace true truthy
        two undefined unexpected value values want wanted was were where which with within zero
        """,
    )
)
_MATCHER = re.compile(r"to[A-Z]\w+|(?:assert|expect|should|is)[A-Z_]\w+|\w+(?:Error|Exception)")
_TOKEN = re.compile(r"-?\d+(?:\.\d+)?(?!\w)|\w+")
_TRACE = re.compile(r"^\s*(?:at |File \"|>? *\d+ ?\||[-=_]{4}|$)|\.[a-z]{1,6}[:( ]\d")
_ADDRESS = re.compile(r"\b0x[0-9a-fA-F]{6,}")
# Chai's "expected 3 to equal 4" starts with the value that it found.
_EXPECTED = re.compile(
    r"(?i)(?:\bexpected|\bwant|^assert \S+ ==)[ :<\[(]+(-?\d{1,20}+(?:\.\d{1,20}+)?+)(?!\w| to )"
)
_COMMON_VALUES = frozenset({"0", "1", "-1", "0.0", "1.0"})


@dataclass(frozen=True, slots=True)
class Message:
    """Each digest is empty where the message has nothing of the kind."""

    worded: bool = False  # its first line has words that the test's author chose
    values: str = ""  # what was compared, unless it is as common as `False` or 0
    expected: str = ""  # the number that it wanted, likewise
    details: str = ""  # the words below the first line, such as pytest's "where"


def message_of(cause: Cause) -> Message:
    lines = [_ADDRESS.sub("", line) for line in _lines(cause)[:_MAX_LINES]]
    values = _values(_ADDRESS.sub("", first_line(cause))) or _values(" ".join(lines))
    expected = _EXPECTED.search("\n".join(lines))
    details = sorted({word for line in lines[1:] for word in _words(mask(line))})
    return Message(
        worded=len(set(_words(mask(cause.message)))) >= _OWN_WORDS,
        values=digest(*values) if values else "",
        expected=digest(expected[1]) if expected and expected[1] not in _COMMON_VALUES else "",
        details=digest(*details) if details else "",
    )


def _lines(cause: Cause) -> list[str]:
    """Some readers keep one line as the message. The excerpt has those that explain it."""
    lines = [line.strip() for line in cause.message[:_MAX_READ].splitlines() if line.strip()]
    if len(lines) != 1:
        return lines
    printed = cause.excerpt.splitlines()
    starts = (index for index, line in enumerate(printed) if line.rstrip().endswith(lines[0]))
    below = printed[next(starts, len(printed)) + 1 :][:_MAX_LINES]
    explaining = takewhile(lambda line: not _TRACE.search(line[:_MAX_READ]), below)
    return [*lines, *(line[:_MAX_READ].removeprefix("E ") for line in explaining)]


def _own(text: str) -> list[str]:
    tokens = _TOKEN.findall(text)
    return [each for each in tokens if each.lower() not in _STOCK and not _MATCHER.fullmatch(each)]


def _words(text: str) -> list[str]:
    return [each for each in _own(text) if len(each) > 1 and each[0].isalpha()]


def _values(text: str) -> list[str]:
    own = _own(text)
    return [] if _COMMON_VALUES.issuperset(own) else own
