"""What a test printed. `t.Log` and `t.Error` look alike, so the wording has to decide."""

import re
from collections.abc import Iterable
from enum import IntEnum
from itertools import takewhile

from bot.model import Frame
from bot.parsing.findings import LoggedError
from bot.parsing.formats.text import Block, excerpt_of, indent_of, message_of

START = re.compile(
    r"(?P<file>[\w./-]{1,200}\.go):(?P<line>\d{1,9}):"
    r"(?: (?P=file):(?P=line):)?(?: (?P<text>.*))?$"
    r"|\[(?:FAILED|PANICKED|TIMEDOUT)\] (?!\[|in \[)(?P<ginkgo>.+)|Error Trace:"
    r"|(?P<gomega>(?:Une|E)xpected error:$)"
)
_FIELD = re.compile(r"(Error Trace|Error|Test|Messages|Diff|expected|actual) *:\s*(.*)")
_PLACE = re.compile(r"(?:^|\s)(\S{1,300}\.go):(\d{1,9})")
_COMPARES = re.compile(r"(?i)\b(?:want(?:ed)?|(?:un)?expected|mismatch|assertion failed)\b")
_COMPLAINS = re.compile(r"(?i)fail|err|time(?:d )?out|\b(?:not|never|should|cannot|unable|got)\b")
_CHATTER = re.compile(r"\.go:\d+: (?:\[?(?:INFO|DEBUG|TRACE)\b|\(dbg\) )(?!.*(?:[Ff]ail|Non-zero))")
_DUMPED = re.compile(r"<[^<>]+ \| 0x[0-9a-f]+>: ?(\{)?")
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

    @property
    def is_chatter(self) -> bool:
        """It says that it is mere logging, so it is no reason even when it is all there is."""
        return bool(_CHATTER.search(self.lines[0]))

    @property
    def test(self) -> str | None:
        """testify names it, which tells more than the order of parallel tests' lines."""
        fields = _fields(self.lines) if len(self.lines) > 2 else {}
        return fields["Test"][0] if "Error Trace" in fields and "Test" in fields else None

    def read(self) -> tuple[Weight, LoggedError]:
        start = START.match(self.lines[0].strip())
        assert start is not None
        frames = [Frame(start["file"], int(start["line"]))] if start["file"] else []
        said = [start["text"] or start["ginkgo"] or "", *self.lines[1:]]
        if start["ginkgo"]:
            frames = _places(text for text in said if "] at: " in text)
            weight = Weight.ASSERTION if frames else Weight.COMPLAINT
            said = [gomega_message(text for text in said if "] at: " not in text)]
        elif start["gomega"]:
            is_dumped = any(_DUMPED.fullmatch(text.strip()) for text in self.lines[1:2])
            weight, said = (
                Weight.ASSERTION if is_dumped else Weight.LOG,
                [gomega_message(self.lines)],
            )
        elif "Error" in (fields := _fields(self.lines)) and "Error Trace" in fields:
            weight, frames = Weight.ASSERTION, _places(fields["Error Trace"]) or frames
            said = fields["Error"] + fields.get("Messages", [])
        else:
            weight = _weigh(start["file"] or "", " ".join(said[:3]))
        excerpt = excerpt_of(self.lines)
        return weight, LoggedError(None, message_of(said), frames, [], excerpt, line=self.line)


def gomega_message(lines: Iterable[str]) -> str:
    """Gomega announces an error, and dumps it with its address, before it says what it was."""
    said = [words for text in lines if (words := text.strip())]
    at = next((i for i, words in enumerate(said) if _DUMPED.fullmatch(words)), None)
    if at and said[at - 1].endswith("error:"):
        below = said[at + 1 :]
        if said[at].endswith("{"):  # older versions give the dump first
            ends = [i for i, words in enumerate(below) if words == "}"]
            below = below[ends[-1] + 1 :] if ends else []
        if text := list(
            takewhile(lambda words: not words.endswith("occurred") and words[0] != "{", below)
        ):
            said = [*said[:at], *text]
    return message_of(said)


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
