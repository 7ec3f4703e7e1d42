"""The failures of gocheck's suites, which all run inside one Go test."""

import re
from itertools import pairwise

from bot.model import Frame, TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.text import Block, excerpt_of, message_of

TRIGGER = r"(?:FAIL|PANIC): \S+\.go:\d+: \w+\.\w+"
HEADING = re.compile(r"(?:FAIL|PANIC): (\S+\.go):\d+: (\w+)\.(Test\w*)")
_PLACE = re.compile(r"(\S+\.go):(\d{1,9}):")
_ADDRESS = re.compile(r" \(PC=0x\w+\)$")
_ENDS = ("----------", "OOPS: ", "--- FAIL", "PASS: ", "FAIL: ", "PANIC: ", "START: ", "##[")


class CheckReport(Block):
    def take(self, text: str) -> bool:
        return not text.strip().startswith(_ENDS) and self.add(text)

    def read(self) -> tuple[TestId | None, LoggedError]:
        heading, *lines = (text.strip() for text in self.lines)
        named = HEADING.match(heading)
        assert named is not None
        file, suite, name = named.groups()
        checks = [below for above, below in pairwise(lines) if _PLACE.fullmatch(above)]
        values = [_ADDRESS.sub("", words[4:]) for words in lines if words.startswith("... ")]
        said = [*checks[-1:], *values]
        frames = [Frame(place[1], int(place[2])) for place in map(_PLACE.fullmatch, lines) if place]
        error = LoggedError(None, message_of(said), frames, [], excerpt_of(self.lines))
        error.line = self.line
        return TestId(f"{suite}.{name}", file, name, suite, runner="gocheck"), error
