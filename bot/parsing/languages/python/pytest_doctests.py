"""A doctest's wrong output, as pytest shows it."""

import re

from bot.model import Frame
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Format
from bot.parsing.formats.text import excerpt_of, message_of
from bot.parsing.prefixes import LogLine

_PLACE = re.compile(r"(\S+):(\d{1,9}): DocTestFailure")
_COMPARISON = re.compile(r"Expected:|Expected nothing|Differences \(.*\):")
_MAX_LINES = 100


class PytestDoctests(Format):
    triggers = (r": DocTestFailure$",)

    def feed(self, line: LogLine) -> bool:
        above = [each.text for each in self.log.before(_MAX_LINES)]
        starts = [at for at, text in enumerate(above) if _COMPARISON.fullmatch(text)]
        if (place := _PLACE.fullmatch(line.text)) and starts:
            frames = [Frame(place[1], int(place[2]))]
            tests = [self.log.running] if self.log.running else []
            excerpt = excerpt_of([*above[max(0, starts[-1] - 1) :], line.text])
            message = message_of(above[starts[-1] :])
            self.found.error(
                LoggedError("DocTestFailure", message, frames, tests, excerpt, line=line.number)
            )
        return False
