"""What a test printed. `t.Log` and `t.Error` look alike, so the wording has to decide."""

import re
from collections.abc import Iterable
from enum import IntEnum

from bot.model import Frame
from bot.parsing.findings import LoggedError
from bot.parsing.formats.text import Block, excerpt_of, indent_of, message_of

START = re.compile(
    r"(?P<file>[\w./-]{1,200}\.go):(?P<line>\d{1,9}):(?: (?P<text>.*))?$"
    r"|\[(?:FAILED|PANICKED|TIMEDOUT)\] (?!\[|in \[)(?P<ginkgo>.+)|Error Trace:"
)
_FIELD = re.compile(r"(Error Trace|Error|Test|Messages|Diff|expected|actual) *:\s*(.*)")
_PLACE = re.compile(r"(?:^|\s)(\S{1,300}\.go):(\d{1,9})")
_COMPARES = re.compile(r"(?i)\b(?:want(?:ed)?|(?:un)?expected|mismatch|assertion failed)\b")
_COMPLAINS = re.compile(r"(?i)fail|err|time(?:d )?out|\b(?:not|never|should|cannot|unable|got)\b")
_MAX_LINES = 100
_MAX_GINKGO_LINES = 40


class Weight(IntEnum):
    LOG = 0
    LOG_IN_TEST = 1
    COMPLAINT = 2
    COMPARISON = 3
    ASSERTION = 4
    CRASH = 5

    def beats(self, earlier: "Weight") -> bool:
        """The last plain line is likeliest to be `t.Fatal`. Of failed checks, the first tells."""
        return self > earlier or (self == earlier and self < Weight.COMPARISON)


class Message(Block):
    def take(self, text: str) -> bool:
        """Take a continuation line. A paste may have lost the indentation that marks one."""
        words, first = text.strip(), self.lines[0]
        if words and indent_of(text) <= indent_of(first):
            is_ginkgo = first.lstrip().startswith("[") and not words.startswith(("---", "•", "##["))
            goes_on = len(self.lines) < _MAX_GINKGO_LINES and "In [" not in self.lines[-1]
            if not (_FIELD.match(words) or (is_ginkgo and goes_on)):
                return False
        return len(self.lines) >= _MAX_LINES or self.add(text)

    def read(self) -> tuple[Weight, LoggedError]:
        start = START.match(self.lines[0].strip())
        assert start is not None
        frames = [Frame(start["file"], int(start["line"]))] if start["file"] else []
        said = [start["text"] or start["ginkgo"] or "", *self.lines[1:]]
        if start["ginkgo"]:
            frames = _places(text for text in said if "] at: " in text)
            weight = Weight.ASSERTION if frames else Weight.COMPLAINT
            said = [text for text in said if "] at: " not in text]
        elif "Error" in (fields := _fields(self.lines)) and "Error Trace" in fields:
            weight, frames = Weight.ASSERTION, _places(fields["Error Trace"]) or frames
            said = fields["Error"] + fields.get("Messages", [])
        else:
            weight = _weigh(start["file"] or "", " ".join(said[:3]))
        excerpt = excerpt_of(self.lines)
        return weight, LoggedError(None, message_of(said), frames, [], excerpt, line=self.line)


def _fields(lines: list[str]) -> dict[str, list[str]]:
    """testify's table."""
    fields: dict[str, list[str]] = {}
    current: list[str] = []
    for text in lines:
        found = _FIELD.match(text.strip())
        if found and found[1][0].isupper() and found[1] not in fields:
            current = fields[found[1]] = [found[2]]
        else:
            current.append(text)
    return fields


def _places(lines: Iterable[str]) -> list[Frame]:
    found = filter(None, map(_PLACE.search, lines))
    return [Frame(place[1], int(place[2])) for place in found][::-1]


def _weigh(file: str, text: str) -> Weight:
    in_test = file.endswith("_test.go")
    if _COMPARES.search(text):
        return Weight.COMPARISON if in_test else Weight.COMPLAINT
    if _COMPLAINS.search(text):
        return Weight.COMPLAINT if in_test else Weight.LOG_IN_TEST
    return Weight.LOG_IN_TEST if in_test else Weight.LOG
