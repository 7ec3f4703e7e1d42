"""Which definitions each line of code lies in. Indentation tells, so part of a file will do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.suspects.headers import Header, Kind, header

MAX_DEPTH = 20

# At a definition's own depth, these continue it: its signature's end, its brace, a label.
_GOES_ON = re.compile(r"[)\]{]|where\b|(?:public|private|protected):|rescue\b|ensure\b")
_CLOSES = re.compile(r"\}|end\b")
_ANNOTATION = ("@", "#[")


@dataclass(frozen=True, slots=True)
class Block:
    header: Header
    start: int  # the index of its header among the lines; -1 if it starts above them
    depth: int


Nest = tuple[Block, ...]  # outermost first


def outline(lines: Sequence[str], suffix: str, above: str = "") -> list[Nest]:
    """`above` is the last line at the margin before these, with which git heads a hunk."""
    outer = header(above, suffix)
    nest: Nest = (Block(outer, -1, 0),) if outer else ()
    nests: list[Nest] = []
    annotated: tuple[int, int] | None = None  # the first annotation's index and depth
    for index, line in enumerate(lines):
        bare = line.lstrip()
        depth = len(line) - len(bare)
        if not bare or _GOES_ON.match(bare) or (bare[0] == "#" and bare[:2] != "#["):
            nests.append(nest)
        elif _CLOSES.match(bare):
            nests.append(nest := _within(nest, depth + 1))
            nest = nest if bare.endswith(("{", "(")) else _within(nest, depth)
        else:
            nest = _opened(_within(nest, depth), header(line, suffix), index, depth)
            if bare.startswith(_ANNOTATION):
                annotated = annotated or (index, depth)
            elif annotated and depth <= annotated[1]:
                nests[annotated[0] :] = [nest] * (index - annotated[0])
                annotated = None
            nests.append(nest)
    return nests


def _within(nest: Nest, depth: int) -> Nest:
    while nest and nest[-1].depth >= depth:
        nest = nest[:-1]
    return nest


def _opened(nest: Nest, found: Header | None, index: int, depth: int) -> Nest:
    """What a function defines is part of it. In C++ that may also be just `Lock held(mutex,`."""
    if not found or len(nest) >= MAX_DEPTH or (nest and nest[-1].header.kind is Kind.FUNCTION):
        return nest
    return (*nest, Block(found, index, depth))
