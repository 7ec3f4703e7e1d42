"""How likely each answer is, and which run would tell the most.

As in Google's flake-aware culprit finding, a pass clears a commit and all before it, while any
failure may be a flake. Commits go by their place: 0 is the one before the range, and n its last.
Answer k is "it fails from commit k on". So 0 blames the world, and n + 1 a flake.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import log2

# How often a test fails by chance in the very way that is looked for, and how common that is.
FLAKE_RATES = {0.02: 0.45, 0.1: 0.35, 0.2: 0.17, 0.5: 0.03}
USUAL_RATE = sum(rate * share for rate, share in FLAKE_RATES.items())
SURE = 0.99


@dataclass(frozen=True, slots=True)
class Odds:
    answers: Sequence[float]
    flake_rate: float

    @classmethod
    def given(
        cls, prior: Sequence[float], failures: Sequence[int], passes: Sequence[int], fresh: bool
    ) -> "Odds":
        """`failures` and `passes` are counted by commit. `fresh`: one passed since it broke."""
        cleared = max((place for place, count in enumerate(passes) if count), default=0)
        possible = [0 if fresh else prior[0], *[0] * cleared, *prior[cleared + 1 :]]
        flakes, passed = [0, *accumulate(failures)], sum(passes)
        least = min(count for count, weight in zip(flakes, possible, strict=True) if weight)
        by_rate = {
            rate: [
                weight and weight * share * (1 - rate) ** passed * rate ** (count - least)
                for weight, count in zip(possible, flakes, strict=True)
            ]
            for rate, share in FLAKE_RATES.items()
        }
        total = sum(map(sum, by_rate.values()))
        return cls(
            [sum(column) / total for column in zip(*by_rate.values(), strict=True)],
            sum(rate * sum(weights) for rate, weights in by_rate.items()) / total,
        )

    @property
    def sure(self) -> int | None:
        return next((place for place, odds in enumerate(self.answers) if odds >= SURE), None)

    def most_telling(self, chances: Mapping[int, float]) -> int | None:
        """The commit whose result is expected to give the most information.

        `chances` are those of getting a result at all. None when all that is still in doubt lies
        between two commits that can be tested.
        """
        broken = list(accumulate(self.answers))
        cuts = [0, *(broken[place] for place in sorted(chances)), 1]
        if any(after - before >= SURE for before, after in pairwise(cuts)):
            return None
        return max(sorted(chances), key=lambda at: chances[at] * self._information(broken[at]))

    def _information(self, broken: float) -> float:
        sound = 1 - broken
        return _entropy(broken + sound * self.flake_rate) - sound * _entropy(self.flake_rate)


def _entropy(chance: float) -> float:
    return -sum(each * log2(each) for each in (chance, 1 - chance) if each > 0)
