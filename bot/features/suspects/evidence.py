"""What a signal says about a change."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import log, log1p

from bot.features.suspects.blame import Reason
from bot.features.suspects.clues import Clues
from bot.features.suspects.footprint import Footprint

IN_FILE = 0.5  # what the file of a frame or a test is worth, beside its own code
OVERTAKEN = 0.25  # what writing a test or a file is worth, if a later change edits the same code


class Tie(IntEnum):
    """How closely a reason ties a change to the failure."""

    LOOSE = 0  # worth adding to a better reason
    CONVINCING = 1  # enough to name the change
    DIRECT = 2  # it edits the trace's own code, or the failing test itself


@dataclass(frozen=True, slots=True)
class Score:
    strength: float = 0.0  # about 0 to 1
    reason: Reason | None = None
    tie: Tie = Tie.LOOSE


# It gets the window's changes newest first, and gives each a score.
Signal = Callable[[Clues, Sequence[Footprint]], Iterator[Score]]


class Rarity:
    """1 for what a single change of the window has, and near 0 for what all have."""

    def __init__(self, bags: Collection[Iterable[str]]) -> None:
        self.counts = Counter(item for bag in bags for item in bag)
        self._size = len(bags) + 1

    def __call__(self, item: str) -> float:
        return log(self._size / (self.counts[item] + 0.5)) / log(self._size / 1.5)

    def best(self, items: Iterable[str]) -> list[str]:
        return sorted(items, key=lambda item: (self.counts[item], -len(item), item))

    def strength(self, found: Iterable[str], among: int) -> float:
        """A change that touches much is bound to hit something."""
        return 3 * log1p(sum(map(self, sorted(found)))) / (1 + log1p(among))


def strongest(scores: Iterable[Score]) -> Score:
    """The greatest strength, with the reason that ties the change most closely."""
    found = list(scores) or [Score()]
    closest = max(found, key=lambda score: (score.tie, score.strength))
    return Score(max(score.strength for score in found), closest.reason, closest.tie)


def listing(wording: str, names: Sequence[str]) -> Reason | None:
    slots = ", ".join(["{}"] * len(names))
    return Reason(wording.format(slots), tuple(names)) if names else None
