"""What each line of a step's output is, given the lines around it."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import log2

from bot.parsing.classify import category_of, is_wrapper
from bot.parsing.formats.job import complaints
from bot.parsing.formats.job.complaints import COMPLAINT, ERROR
from bot.parsing.prefixes import split_prefixes
from bot.rules import Errors

REACH = 400  # lines, not counting those that the green log has too
GAP = 8  # lines between two that are still one complaint
_MAX_WIDTH = 500  # of a line, as far as it is judged
_UNMISTAKABLE = ("network", "install", "infrastructure")
_UNDERLINE = re.compile(r"\| +~+")  # PowerShell's message follows it
_DIGITS = str.maketrans("", "", "0123456789")


class Strictness(Enum):
    FAILED = auto()  # the step failed, so some line will say why
    UNMARKED = auto()  # it may have passed: only a complaint at its very end counts, or an error
    PASTED = auto()  # the lines may be anything: only one that calls itself an error counts


class Role(Enum):
    TEXT = auto()
    SUMMARY = auto()  # it says how much failed, or which part, but not why
    WRAPPER = auto()
    ROUTINE = auto()  # progress, or what the step kept printing
    ASIDE = auto()


@dataclass(slots=True)
class Line:
    number: int
    raw: str
    new: bool | None = None  # not in the green log; None without one


@dataclass(slots=True, eq=False)
class Judged:
    source: Line
    position: int
    text: str  # without its prefixes
    role: Role = Role.ASIDE
    alarm: float = 0
    is_plain: bool = False  # it is an error wherever it stands
    distance: int = 0  # from the step's end, in lines of text

    @property
    def score(self) -> float:
        """A step stops soon after what fails it."""
        return self.alarm - 0.6 * log2(1 + self.distance / 6)


def judge(
    output: Sequence[Line], errors: Errors, read: Container[str], strictness: Strictness
) -> list[Judged]:
    lines = [Judged(line, at, split_prefixes(line.raw).text) for at, line in enumerate(output)]
    times = Counter(line.text.translate(_DIGITS) for line in lines)
    announced, in_diff = False, len(lines) >= REACH  # they may start in the middle of one
    for line in lines:
        words = line.text.strip()[:_MAX_WIDTH]
        if in_diff := in_diff and line.text.startswith(("+", "-", " ", "@@", "index ", "\\")):
            continue
        if line.text.strip() in read or complaints.is_aside(words):
            announced |= bool(_UNDERLINE.fullmatch(words))
            in_diff = complaints.opens_diff(words)
            continue
        _weigh(line, words, errors, announced)
        if not line.alarm and (
            times[line.text.translate(_DIGITS)] > 2 or complaints.is_progress(words)
        ):
            line.role = Role.ROUTINE
        announced = line.role is Role.SUMMARY and line.alarm >= ERROR and words.endswith(":")
        in_diff = complaints.opens_diff(words)
    distance = 0
    for line in reversed(lines):
        line.distance, distance = distance, distance + (line.role is Role.TEXT)
        is_last = len(lines) - line.position <= GAP and not line.text.startswith("  ")
        if not (
            line.is_plain
            or strictness is Strictness.FAILED
            or (strictness is Strictness.UNMARKED and is_last)
        ):
            line.alarm = 0
    return lines


def _weigh(line: Judged, words: str, errors: Errors, announced: bool) -> None:
    plain, raw = complaints.without_marker(words), line.source.raw.strip()[:_MAX_WIDTH]
    category = category_of(plain, errors)
    line.alarm = max(complaints.alarm(words, known=category is not None), (ERROR + 0.5) * announced)
    if raw != words and complaints.is_marked(raw):  # the logger's prefix had the level
        line.alarm = max(line.alarm, COMPLAINT + 0.5)
    elif complaints.is_information(raw) and not complaints.is_marked(words):
        line.alarm = min(line.alarm, 0.5)
    is_known = category is not None and category.name in _UNMISTAKABLE
    line.is_plain = announced or is_known or complaints.is_plainly_an_error(words)
    if complaints.is_exit(words) or is_wrapper(plain, errors):
        line.role, line.alarm = Role.WRAPPER, max(line.alarm, 1)
    elif complaints.is_bare_verdict(words) or (complaints.is_summary(words) and not category):
        line.role, line.alarm = Role.SUMMARY, max(line.alarm, "...Failed" in words)
    else:
        line.role = Role.TEXT
