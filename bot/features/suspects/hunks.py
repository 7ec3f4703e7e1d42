"""A patch, as the lines of code that it changes and the definitions around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.features.suspects.headers import Header, suffix_of
from bot.features.suspects.outline import outline
from bot.features.suspects.remarks import without_remarks
from bot.model import FileChange

_HEADING = re.compile(r"(?m)^@@ -\S+ \+(\d{1,9})\S* @@ ?(.*)\n?")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    added: bool  # or else removed
    index: int  # in the hunk's `after`; for a removed line, that of the next
    inside: tuple[Header, ...]  # outermost first, as far as the hunk shows
    defines: bool  # it is the header of the innermost


@dataclass(frozen=True, slots=True)
class Hunk:
    start: int  # the number of its first line, afterwards
    after: tuple[str, ...]  # its lines afterwards, with the context
    changed: tuple[Line, ...]  # without remarks and blank lines


def read_hunks(file: FileChange) -> Iterator[Hunk]:
    """Those that change more than remarks."""
    suffix, parts = suffix_of(file.path), _HEADING.split(file.patch or "")
    for start, above, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        lines = [line for line in body.split("\n") if line[:1] in (" ", "+", "-")]
        sides = [[line[1:] for line in lines if line[0] != other] for other in "+-"]
        old, new = (without_remarks(side, suffix) for side in sides)
        if list(filter(None, old)) != list(filter(None, new)):
            removed = _changed(lines, "-", old, suffix, above)
            added = _changed(lines, "+", new, suffix, above)
            yield Hunk(int(start), tuple(sides[1]), (*removed, *added))


def is_whole(file: FileChange) -> bool:
    """Its patch was not cut short."""
    patch = f"\n{file.patch or ''}"
    return patch.count("\n+") + patch.count("\n-") == file.additions + file.deletions > 0


def _changed(
    lines: list[str], sign: str, side: list[str], suffix: str, above: str
) -> Iterator[Line]:
    nests, own, after = outline(side, suffix, above), 0, 0
    for line in lines:
        if line[0] == sign and side[own].strip():
            nest = nests[own]
            defines = bool(nest) and nest[-1].start == own
            yield Line(side[own], sign == "+", after, tuple(b.header for b in nest), defines)
        own += line[0] in (" ", sign)
        after += line[0] != "-"
