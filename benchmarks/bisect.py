"""Simulates bisects with the bot's own search, and plain bisection on the same ranges.

    python -m benchmarks.bisect [--ranges N] [--seed N] [--budget N]

Each range has 2 to 100 commits, between an old pass and one failure. A fifth of the failures are
flakes, a fifth come from outside the repository, and the rest have a culprit. Any run that should
pass fails in the same way by chance, at a rate drawn for each range from 0 to 20%.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from random import Random
from statistics import mean
from typing import NamedTuple

from bot.features.bisect.opening import weights_of
from bot.features.bisect.search import Ending, Search, Step
from bot.features.suspects.blame import Blame, Suspect, WindowCommit
from bot.features.suspects.trials import Finding, Subject
from bot.model import JobKey
from bot.rules import default_rules

SUBJECT = Subject("", JobKey("ci", "tests"), None, began=datetime(2026, 1, 1, tzinfo=UTC))
RANKED_FIRST = 0.5  # how often the top suspect is the culprit, if there is one
LEAST_RIGHT, MOST_INNOCENT, MOST_RUNS = 0.98, 0.005, 10


@dataclass(frozen=True)
class Range:
    size: int
    breaks_at: int  # 0: the world changed. Past the size: a flake
    flake_rate: float
    top_suspect: int
    share: float  # of the blame, as the ranking gives it to that one

    @classmethod
    def draw(cls, dice: Random, ranked_first: float = RANKED_FIRST) -> "Range":
        size = dice.randint(2, 100)
        culprit, other = dice.randint(1, size), dice.randint(1, size)
        breaks_at = dice.choices((0, size + 1, culprit), (1, 1, 3))[0]
        top = culprit if dice.random() < ranked_first else other
        return cls(size, breaks_at, dice.uniform(0, 0.2), top, dice.uniform(0.1, 0.9))

    def fails(self, place: int, dice: Random) -> bool:
        return place >= self.breaks_at or dice.random() < self.flake_rate


class Outcome(NamedTuple):
    answer: int | None  # as `Range.breaks_at`; None: it ran out of runs
    runs: int


Method = Callable[[Range, Random], Outcome]


def flake_aware(budget: int) -> Method:
    def method(case: Range, dice: Random) -> Outcome:
        commits = tuple(WindowCommit(str(place), None, "") for place in range(case.size + 1))
        top = Suspect(str(case.top_suspect), None, "", share=case.share)
        weights = weights_of(Blame(candidates=commits[1:], suspects=(top,)))
        known = Step("0", Finding.GOOD), Step(str(case.size), Finding.BAD, fresh=True)
        search, runs = Search("", SUBJECT, commits, weights, known), 0
        while not search.ending and runs < budget:
            sha, runs = str(search.next_commit()), runs + 1
            finding = Finding.BAD if case.fails(int(sha), dice) else Finding.GOOD
            # As on Actions, where a probe must also show that it can fail.
            search = search.after(Step(sha, finding, fresh=True, apart=True, probe=str(runs)))
        if search.culprit:
            return Outcome(int(search.culprit.sha), runs)
        answers = {Ending.WORLD: 0, Ending.FLAKE: case.size + 1}
        return Outcome(answers.get(search.ending or Ending.BUDGET), runs)

    return method


def plain(case: Range, dice: Random) -> Outcome:
    """As `git bisect` does: it trusts both ends, and each result."""
    good, bad, runs = 0, case.size, 0
    while bad - good > 1:
        middle, runs = (good + bad) // 2, runs + 1
        good, bad = (good, middle) if case.fails(middle, dice) else (middle, bad)
    return Outcome(bad, runs)


def plain_with_ends(case: Range, dice: Random) -> Outcome:
    """The same, after it has run both ends again."""
    if not case.fails(case.size, dice):
        return Outcome(case.size + 1, 1)
    if case.fails(0, dice):
        return Outcome(0, 2)
    answer, runs = plain(case, dice)
    return Outcome(answer, runs + 2)


class Figures(NamedTuple):
    right: float
    innocent: float  # a change is confirmed, and is not the culprit
    undecided: float
    runs: float


def measure(method: Method, cases: Sequence[Range], seed: int) -> Figures:
    dice = Random(seed)
    played = [(case, *method(case, dice)) for case in cases]
    return Figures(
        mean(answer == case.breaks_at for case, answer, _ in played),
        mean(answer not in (None, 0, case.size + 1, case.breaks_at) for case, answer, _ in played),
        mean(answer is None for _, answer, _ in played),
        mean(runs for *_, runs in played),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ranges", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--budget", type=int, default=default_rules().bisect.runs_per_issue)
    options = parser.parse_args()
    ranked, unranked = (
        [Range.draw(dice, first) for dice in [Random(options.seed)] for _ in range(options.ranges)]
        for first in (RANKED_FIRST, 0)
    )
    rows = {
        f"ci-sheriff, at most {options.budget} runs": (flake_aware(options.budget), ranked),
        "  with a ranking that is noise": (flake_aware(options.budget), unranked),
        "plain bisection": (plain, ranked),
        "  after running both ends again": (plain_with_ends, ranked),
    }
    print(f"{'':34}{'right':>8}{'innocent':>10}{'undecided':>11}{'mean runs':>11}")
    found = []
    for label, (method, cases) in rows.items():
        found.append(it := measure(method, cases, options.seed + 1))
        print(f"{label:34}{it.right:8.1%}{it.innocent:10.2%}{it.undecided:11.1%}{it.runs:11.1f}")
    own = found[0]
    return int(own.right < LEAST_RIGHT or own.innocent > MOST_INNOCENT or own.runs > MOST_RUNS)


if __name__ == "__main__":
    sys.exit(main())
