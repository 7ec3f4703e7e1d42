"""Picks the lines of a step's output that best say why it failed."""

import re
from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from math import log2
from textwrap import dedent

from bot.parsing.classify import category_of, is_wrapper
from bot.parsing.findings import Certainty, LoggedError
from bot.parsing.prefixes import split_prefixes
from bot.parsing.step_output import lines as sounds
from bot.parsing.step_output.lines import COMPLAINT, ERROR
from bot.rules import Errors

REACH = 400  # lines, not counting those that the green log has too
_MAX_WIDTH = 500  # of a line, as far as it is judged
_GAP = 8  # lines between two that are still one complaint
_MAX_MESSAGE, _MAX_EXCERPT, _ABOVE = 6, 12, 4
# Gradle, Cargo and uv nest their reasons, the deepest last.
_DEEPER = re.compile(r"\s*(?:> (?!Task |Run |Get )|[├╰]─▶ |Caused by: ?)(.*)")
_UNMISTAKABLE = ("network", "install", "infrastructure")


class Strictness(Enum):
    FAILED = auto()  # the step failed, so some line will say why
    UNMARKED = auto()  # it may have passed: only a complaint at its very end counts, or an error
    PASTED = auto()  # the lines may be anything: only one that calls itself an error counts


@dataclass(slots=True)
class Line:
    number: int
    raw: str
    shape: bytes
    new: bool | None = None  # not in the green log; None without one


@dataclass(slots=True, eq=False)
class _Judged:
    position: int
    distance: int  # from the step's end
    text: str
    new: bool
    alarm: float = 0
    aside: bool = False
    wrapper: bool = False

    @property
    def score(self) -> float:
        """A step stops soon after what fails it."""
        return self.alarm - 0.6 * log2(1 + self.distance / 6)


def choose(
    output: Sequence[Line], errors: Errors, read: Container[str], strictness: Strictness
) -> LoggedError | None:
    """`read` has the lines that belong to an error which a format has read."""
    output = [line for line in output if line.new is not False][-REACH:]
    lines = _judge(output, errors, read, strictness)
    alarming = [line for line in lines if line.alarm and not line.wrapper]
    best = max(alarming, key=lambda line: (not line.aside, line.score), default=None)
    if strictness is not Strictness.FAILED:
        best = best if best and best.alarm >= COMPLAINT else None
    elif best is None or best.score < (0 if best.alarm >= COMPLAINT else 0.9):
        best = best if best and best.alarm >= 1 else None
        # A count of errors at the end speaks of what stands above, however long that was.
        is_counted = best and not best.aside and any(x.aside and x.alarm for x in lines[-_GAP:])
        best = best if is_counted else _last_words(lines) or best
    if best is None:
        last = next((line for line in reversed(lines) if line.wrapper and line.alarm), None)
        return _error(last, [last], lines, output) if last else None
    group = _around(best, alarming) if best.alarm else [best]
    first = next(line for line in group if line.alarm >= best.alarm)
    return _error(first, group, lines, output)


def _judge(
    output: Sequence[Line], errors: Errors, read: Container[str], strictness: Strictness
) -> list[_Judged]:
    lines, announced = [], False
    for position, each in enumerate(output):
        text = split_prefixes(each.raw).text
        line = _Judged(position, len(output) - 1 - position, text, bool(each.new))
        lines.append(line)
        words = text.strip()[:_MAX_WIDTH]
        line.aside = text.strip() in read or sounds.is_aside(words)
        if line.aside:
            continue
        plain = sounds.without_marker(words)
        category = category_of(plain, errors)
        line.wrapper = sounds.is_exit(words) or is_wrapper(plain, errors)
        line.alarm = max(sounds.alarm(words, known=category is not None), ERROR * announced)
        if each.raw.strip() != text.strip() and sounds.is_marked(each.raw[:_MAX_WIDTH]):
            line.alarm = max(line.alarm, COMPLAINT + 0.5)  # the logger's prefix had the level
        is_far = strictness is Strictness.UNMARKED and line.distance > _GAP
        if is_far or strictness is Strictness.PASTED:
            known = category is not None and category.name in _UNMISTAKABLE
            line.alarm *= announced or known or sounds.is_plainly_an_error(words)
        line.aside = not line.wrapper and sounds.is_bare_verdict(words)
        announced = line.aside and line.alarm >= ERROR and words.endswith(":")
        line.alarm = min(line.alarm, 1) if line.aside else line.alarm
    return lines


def _last_words(lines: Sequence[_Judged]) -> _Judged | None:
    """A script's own message may be in any words. It is no line that the step kept printing."""
    times = Counter(re.sub(r"\d+", "", line.text) for line in lines)
    for line in reversed(lines[-_GAP:]):
        if line.aside or line.wrapper:
            continue
        is_routine = times[re.sub(r"\d+", "", line.text)] > 2 or sounds.is_progress(line.text)
        if line.alarm or not is_routine:
            return line
        if not line.new:
            break
    return None


def _around(best: _Judged, alarming: list[_Judged]) -> list[_Judged]:
    """Of several errors in a row, the first is the likeliest to have caused the others."""
    groups = [[alarming[0]]]
    for above, line in pairwise(alarming):
        if line.position - above.position > _GAP:
            groups.append([])
        groups[-1].append(line)
    return next(group for group in groups if best in group)


def _error(
    line: _Judged, group: list[_Judged], lines: list[_Judged], output: Sequence[Line]
) -> LoggedError:
    below = lines[line.position + 1 : line.position + _MAX_EXCERPT]
    said = [_deepest(line.text, [each.text for each in below])]
    if said[0].endswith(":"):
        said += [each.text for each in below[:2] if not each.wrapper]
    peers = [
        each
        for each in group
        if abs(each.position - line.position) <= _GAP and each.alarm >= line.alarm - 1.5
    ]
    others = (each.text for each in peers if not (each.aside or each is line))
    said += (text for text in others if not _DEEPER.match(text))
    message = dict.fromkeys(filter(None, (sounds.without_marker(text.strip()) for text in said)))
    first = max(0, line.position - _ABOVE, min(line.position - 2, peers[0].position))
    near = (
        each for each in lines[first : first + _MAX_EXCERPT] if each is line or not each.wrapper
    )
    shown = (output[each.position].raw.removeprefix("##[error]") for each in near)
    return LoggedError(
        None,
        "\n".join(list(message)[:_MAX_MESSAGE]),
        excerpt=dedent("\n".join(text for text in shown if not text.startswith("##["))).split("\n"),
        certainty=Certainty.LAST_WORDS if line.wrapper else Certainty.FALLBACK,
        line=output[line.position].number,
        fatal=line.alarm >= COMPLAINT and not line.wrapper,
        guessed=line.aside or (line.alarm < 1 and not line.new),
    )


def _deepest(text: str, below: list[str]) -> str:
    for each, after in pairwise([*below, ""]):
        if not (deeper := _DEEPER.fullmatch(each)):
            break
        text = deeper[1] or after or text
    return text.strip()
