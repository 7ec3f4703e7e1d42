"""Picks the lines of a step's output that best say why it failed."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise
from textwrap import dedent

from bot.parsing.findings import Certainty, LoggedError
from bot.parsing.formats.job.complaints import COMPLAINT, ERROR, is_bare_verdict, without_marker
from bot.parsing.step_output.roles import GAP, REACH, Judged, Line, Role, Strictness, judge
from bot.rules import Errors

_SUMMARISED = 40  # how far above a summary a mere warning may be what it counts
_MAX_MESSAGE, _MAX_EXCERPT, _ABOVE = 6, 12, 4
# Gradle, Cargo and uv nest their reasons, the deepest last.
_DEEPER = re.compile(r"\s*(?:> (?!Task |Run |Get )|[├╰]─▶ |Caused by: ?)(.*)")


def choose(
    output: Sequence[Line], errors: Errors, read: Container[str], strictness: Strictness
) -> LoggedError | None:
    """`read` has the lines that are known to be something else, such as part of a trace."""
    lines = judge(
        [line for line in output if line.new is not False][-REACH:], errors, read, strictness
    )
    alarming = [line for line in lines if line.alarm and line.role is Role.TEXT]
    best = max(alarming, key=lambda line: line.score, default=None)
    summary = _last(lines, Role.SUMMARY)
    if strictness is Strictness.FAILED:
        best = _likeliest(best, summary if summary and summary.distance <= GAP else None, lines)
    elif best is None or best.alarm < COMPLAINT:
        best = summary if summary and summary.alarm >= ERROR and not _is_bare(summary) else None
    if not (best := best or _last(lines, Role.WRAPPER)):
        return None
    group = _around(best, alarming)
    # Of several errors in a row, the first is the likeliest to have caused the others.
    least = min(best.alarm, ERROR)
    first = next(x for x in group if x is best or (x.role is best.role and x.alarm >= least))
    return _error(first, group, lines)


def _last(lines: list[Judged], role: Role) -> Judged | None:
    return next((line for line in reversed(lines) if line.role is role and line.alarm), None)


def _likeliest(best: Judged | None, summary: Judged | None, lines: list[Judged]) -> Judged | None:
    if best and best.score >= (0 if best.alarm >= COMPLAINT else 0.9):
        return best
    best = best if best and best.alarm >= 1 else None
    if summary and best and (best.alarm >= ERROR or best.distance <= _SUMMARISED):
        return best
    if summary and not _is_bare(summary):
        return summary
    return _last_words(lines) or best or summary


def _is_bare(line: Judged) -> bool:
    return is_bare_verdict(line.text.strip())


def _last_words(lines: list[Judged]) -> Judged | None:
    """A script's own message may be in any words, but a step that ends at its routine has none."""
    for line in reversed(lines):
        if line.role is Role.TEXT:
            return line
        if line.role is Role.ROUTINE and not line.source.new:
            break
    return None


def _around(best: Judged, alarming: list[Judged]) -> list[Judged]:
    ordered = sorted({*alarming, best}, key=lambda line: line.position)
    groups = [[ordered[0]]]
    for above, line in pairwise(ordered):
        if line.position - above.position > GAP:
            groups.append([])
        groups[-1].append(line)
    return next(group for group in groups if best in group)


def _error(line: Judged, group: list[Judged], lines: list[Judged]) -> LoggedError:
    below = lines[line.position + 1 : line.position + _MAX_EXCERPT]
    said = [_deepest(line.text, [each.text for each in below])]
    if said[0].endswith(":"):
        said += [each.text for each in below[:2] if each.role is not Role.WRAPPER]
    near = (each for each in group if abs(each.position - line.position) <= GAP)
    peers = [each for each in near if each.alarm >= line.alarm - 1.5]
    is_wrapper = line.role is Role.WRAPPER
    if not is_wrapper:
        said += (each.text for each in peers if each is not line and not _DEEPER.match(each.text))
    message = dict.fromkeys(filter(None, (without_marker(text.strip()) for text in said)))
    first = max(0, line.position - _ABOVE, min(line.position - 2, peers[0].position))
    quoted = (
        x for x in lines[first : first + _MAX_EXCERPT] if x is line or x.role is not Role.WRAPPER
    )
    shown = (each.source.raw.removeprefix("##[error]") for each in quoted)
    return LoggedError(
        None,
        "\n".join(list(message)[:_MAX_MESSAGE]),
        excerpt=dedent("\n".join(x for x in shown if not x.startswith(("##[", "^^^ ")))).split(
            "\n"
        ),
        certainty=Certainty.LAST_WORDS if is_wrapper else Certainty.FALLBACK,
        line=line.source.number,
        fatal=line.alarm >= COMPLAINT and not is_wrapper,
        guessed=_is_bare(line) or (line.alarm < 1 and not line.source.new),
    )


def _deepest(text: str, below: list[str]) -> str:
    for each, after in pairwise([*below, ""]):
        if not (deeper := _DEEPER.fullmatch(each)):
            break
        text = deeper[1] or after or text
    return text.strip()
