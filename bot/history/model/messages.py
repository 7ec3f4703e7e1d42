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
        a actual all almost an and any are array arrays assert asserting assertion assertionerror at
        attribute be been between but by call called calls check class close code collection
        compared comparison condition contain contains dataframe deep deeply did diff differ
        difference different does element elements empty eq equal equality equals err error errors
        evaluated exactly exception expect expectation expected expecting expression fail failed
        failure false falsy fn following for found fulfilled given got greater had has have
        identical in instead invoked is it item items its jest lambda left len length lengths less
        likes list lists locator match matches max message messages mismatch mock must never nil no
        non none not null number object objects occur occurred of ok on once or order out path
        pattern raise raised received regex rejects require resolves result right same satisfied
        scalars sequences series shape shapes should size snapshot spy strict strictly string
        strings tensor than that the these this throw throwable thrown time timed times to tolerance
        trace true truthy two type undefined unexpected using value values waiting want wanted was
        were where which with within zero
        """,
    )
)
_MATCHER = re.compile(r"to[A-Z]\w+|(?:assert|expect|should|is)[A-Z_]\w+|\w+(?:Error|Exception)")
_TOKEN = re.compile(r"-?\d+(?:\.\d+)?(?!\w)|\w+")
_TRACE = re.compile(r"^\s*(?:at |File \"|>? *\d+ ?\||[-=_]{4}|$)|\.[a-z]{1,6}[:( ]\d")
# Addresses vary, and tolerances and time limits are the same for all of a test's assertions.
_NO_VALUE = re.compile(
    r"\b0x[0-9a-fA-F]{6,}|\b[ar]tol=\S+|\b\d{1,9} ?(?:decimals|places|ms|(?:milli)?seconds)\b"
)
# Chai's "expected 3 to equal 4" starts with the value that it found.
_EXPECTED = re.compile(
    r"(?i)(?:\bexpected|\bwant|^assert \S+ ==)[ :<\[(]+(-?\d{1,20}+(?:\.\d{1,20}+)?+)(?!\w| to )"
)
_COMMON_VALUES = frozenset({"0", "1", "-1", "0.0", "1.0"})


@dataclass(frozen=True, slots=True)
class Message:
    """Words are kept only as digests. A field is empty where the message has nothing for it."""

    worded: bool = False  # its first line has words that the test's author chose
    values: str = ""  # what was compared, unless it is as common as `False` or 0
    expected: str = ""  # the number that it wanted
    details: str = ""  # the words below the first line, such as pytest's "where"

    @property
    def expects_a_rare_value(self) -> bool:
        return bool(self.expected) and self.expected not in _COMMON_VALUES


def message_of(cause: Cause) -> Message:
    lines = [_NO_VALUE.sub("", line) for line in _lines(cause)[:_MAX_LINES]]
    values = _values(_NO_VALUE.sub("", first_line(cause))) or _values(" ".join(lines))
    expected = _EXPECTED.search("\n".join(lines))
    details = sorted({word for line in lines[1:] for word in _words(mask(line))})
    return Message(
        worded=len(set(_words(mask(_NO_VALUE.sub("", first_line(cause)))))) >= _OWN_WORDS,
        values=digest(*values) if values else "",
        expected=expected[1] if expected else "",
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
