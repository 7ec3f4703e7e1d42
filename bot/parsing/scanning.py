"""The part of reading a block that needs no state, so that a second process can do it ahead."""

from bot.parsing.prefixes import Line, split_prefixes
from bot.parsing.triggers import Triggers

# Formats use backtracking patterns; a bound on the line is what keeps them linear in the log.
MAX_LINE = 4_000
_LINE_TAIL = 500  # a verdict may follow a test's long output on the same line
# So many wanted lines in a row are mostly passes, which are cheaper to skim than to find.
_DENSE = 12
_STRIDE = 4_096

# A line that may be wanted: its start, its end, the fields of its `Line`, and the formats whose
# triggers it matches. A plain tuple crosses a pipe several times faster than a class.
Spot = tuple[int, int, str, str, bool, tuple[int, ...]]


def line_of(raw: bytes, number: int = 0) -> Line:
    if len(raw) > MAX_LINE:
        raw = raw[: MAX_LINE - _LINE_TAIL] + b" ... " + raw[-_LINE_TAIL:]
    return split_prefixes(raw.decode("utf-8", "replace"), number)


def next_spot(triggers: Triggers, block: bytes, position: int) -> Spot:
    """With no such line left, the spot is empty and at the block's end."""
    start = triggers.next_line(block, position)
    if start == len(block):
        return start, start, "", "", False, ()
    end = block.find(b"\n", start)
    line = line_of(block[start:end])
    return start, end + 1, line.text, line.stream, line.logged, triggers.owners(line.text)


def scan(triggers: Triggers, block: bytes) -> dict[int, Spot]:
    """What `next_spot` says of the positions at which a reader is likely to ask."""
    spots: dict[int, Spot] = {}
    position = in_a_row = 0
    while position < len(block):
        spot = spots[position] = next_spot(triggers, block, position)
        in_a_row = in_a_row + 1 if spot[0] == position else 0
        position = spot[1]
        if in_a_row >= _DENSE:
            position = block.find(b"\n", position + _STRIDE) + 1 or len(block)
    return spots
