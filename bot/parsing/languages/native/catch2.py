"""Catch2's console reporter. It names only the tests that fail."""

import re

from bot.model import Frame, Outcome, TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import Block, excerpt_of, message_of
from bot.parsing.prefixes import LogLine

_FAILURE = re.compile(r"(\S+\.\w{1,4})[:(](\d{1,9})\)?: FAILED:")
_PLACE = re.compile(r"\S+\.\w{1,4}[:(]\d+\)?")
_RULE, _DOTS = "-" * 79, "." * 79
_MAX_HEADER_LINES = 30
_MAX_MESSAGE_LINES = 30
# The reason follows these. What stands above them is only the last check that was reached.
_THROWN = ("due to unexpected exception with message", "due to a fatal error condition")


class Catch2(Format):
    triggers = (r"\d\)?: FAILED:$", rf"^{re.escape(_DOTS)}$")
    landmarks = (Landmark(r"\d\)?: FAILED:$", lead=r"[\w./\\-]+[:(]\d*"),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._test: TestId | None = None
        self._explained = False
        self._block: Block | None = None

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another("ctest"):
            return False
        words = line.text.strip()
        if words == _DOTS:
            self.finish()
            self._test, self._explained = self._heading(), False
        elif _FAILURE.fullmatch(words):
            self.finish()
            self._block = Block(line.number, [self._test] if self._test else [], [words])
        elif self._block and _goes_on(self._block, words) and self._block.add(line.text):
            self.log.taken = line.number
        else:
            self.finish()
        return self._block is not None

    def finish(self) -> None:
        block, self._block = self._block, None
        if block is None or self._explained:  # later checks mostly fail because the first did
            return
        self._explained = bool(block.tests)
        for test in block.tests:
            self.found.result(test, Outcome.FAILED)
        self.found.error(_read(block))

    def _heading(self) -> TestId | None:
        """Between two rules stand the test's name and then, indented, its sections."""
        above = [line.text for line in self.log.before(_MAX_HEADER_LINES)]
        rules = [i for i, text in enumerate(above) if text.strip() == _RULE]
        if len(rules) < 2 or not _PLACE.fullmatch(above[-1].strip()):
            return None
        name, *sections = [text.strip() for text in above[rules[-2] + 1 : rules[-1]]] or [""]
        case = "/".join(sections) or None
        shown = "/".join((name, *sections))
        return TestId(shown, None, name, None, case, "catch2") if name else None


def _goes_on(block: Block, words: str) -> bool:
    is_rule = words.startswith((_RULE, "=" * 79))
    return bool(words) and not is_rule and len(block.lines) < _MAX_MESSAGE_LINES


def _read(block: Block) -> LoggedError:
    place, said = _FAILURE.fullmatch(block.lines[0]), block.lines[1:]
    assert place is not None
    reasons = (i + 1 for i, text in enumerate(said) if text.strip().startswith(_THROWN))
    message, frame = message_of(said[next(reasons, 0) :]), Frame(place[1], int(place[2]))
    return LoggedError(
        None, message, [frame], block.tests, excerpt_of(block.lines), line=block.line
    )
