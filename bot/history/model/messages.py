"""What an assertion's message says beyond the words that its library prints for every failure."""

import re

from bot.history.model.signature import digest, first_line, mask
from bot.model import Cause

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
# Addresses vary, and tolerances and time limits are the same for all of a test's assertions.
_NO_VALUE = re.compile(
    r"\b0x[0-9a-fA-F]{6,}|\b[ar]tol=\S+|\b\d{1,9} ?(?:decimals|places|ms|(?:milli)?seconds)\b"
)
# Chai's "expected 3 to equal 4" starts with the value that it found.
_EXPECTED = re.compile(
    r"(?i)(?:\bexpected|\bwant|^assert \S+ ==)[ :<\[(]+(-?\d{1,20}+(?:\.\d{1,20}+)?+)(?!\w| to )"
)


def wording_of(cause: Cause) -> str:
    """A digest of its author's words and the number that it wanted. Empty without such words."""
    line = _NO_VALUE.sub("", first_line(cause))
    words = [
        word
        for word in re.findall(r"[^\W\d]\w+", mask(line))
        if word.lower() not in _STOCK and not _MATCHER.fullmatch(word)
    ]
    if len(set(words)) < _OWN_WORDS or line.startswith("assert "):  # pytest shows values so
        return ""
    return digest(*words, *_EXPECTED.findall(line))
