"""Whether a test is flaky, how often it fails, and how many passes then rule out luck."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from bot.history.model.observations import Mark, Observation
from bot.history.model.series import Series
from bot.model import Trigger

FLAKES_LAST = timedelta(days=30)
TOO_MANY_TO_BE_FLAKES = 25  # failed tests in one job
RATE_WINDOW = 50  # runs
LUCK = 0.01
BREAKAGE = 3  # failed runs in a row, which a flake rarely has
FEWEST_PASSES = 10  # a short history overstates the rate
MOST_PASSES = 100  # beyond this the issue would never close


class Flakiness(StrEnum):
    DECLARED = "declared"
    RETRY = "retry"
    RECURRED = "recurred"
    # It comes and goes with the machines, or with many other tests. The test is not to blame, but
    # its passes prove as little as a flaky one's.
    ENVIRONMENT = "environment"


class Flakes(NamedTuple):
    retries: int  # builds in which it failed, and then passed
    recurrences: int  # streaks of failures that share their cause with another


class Rate(NamedTuple):
    failures: int
    runs: int

    @property
    def value(self) -> float | None:
        return self.failures / self.runs if self.runs else None


def is_flaky(flakiness: Flakiness | None) -> bool:
    return flakiness not in (None, Flakiness.ENVIRONMENT)


def find_flakiness(every: Sequence[Series], as_of: datetime) -> Flakiness | None:
    flakes = [count_flakes(series, as_of) for series in every]
    if any(each.retries for each in flakes):
        return Flakiness.RETRY
    if any(each.recurrences for each in flakes):
        return Flakiness.RECURRED
    shared = (_count(_recent(series, as_of)) for series in every)
    return Flakiness.ENVIRONMENT if any(map(any, shared)) else None


def is_intermittent(every: Sequence[Series], flakiness: Flakiness | None) -> bool:
    """Whether a pass may be luck. After lasting breakages alone, a relapse has its own culprit."""
    if flakiness is not Flakiness.RECURRED:
        return flakiness is not None
    earlier = [streak for series in every for streak in _streaks(_sample(series))[:-1]]
    return min((streak.length for streak in earlier), default=0) < BREAKAGE


def count_flakes(series: Series, as_of: datetime) -> Flakes:
    """From `FLAKES_LAST` before that time until now, and only those that are the test's own."""
    return _count([seen for seen in _recent(series, as_of) if not _is_shared(series, seen)])


def decisive(series: Series) -> list[Observation]:
    """The runs that a rate counts. Few green logs are read, so an unconfirmed pass is one."""
    return [seen for seen in series.by_build if _failed(seen) or seen.clears]


def failure_rate(results: Sequence[Observation]) -> Rate:
    return Rate(sum(map(_failed, results)), len(results))


def passes_against_luck(series: Series, stated_rate: float | None = None) -> int:
    """Of the rate that people state and the one that main shows, the rarer calls for more."""
    sample = _sample(series)
    triggers = {seen.run.build.trigger for seen in sample if _failed(seen)}
    if triggers == {Trigger.SCHEDULE}:
        sample = [seen for seen in sample if seen.run.build.trigger in triggers]
    rate = min(filter(None, (failure_rate(sample).value, stated_rate)), default=1)
    if rate >= 1:
        return FEWEST_PASSES
    passes = math.floor(math.log(LUCK) / math.log(1 - rate)) + 1
    return max(FEWEST_PASSES, min(MOST_PASSES, passes))


def last_relapse_is_a_revert(series: Series) -> bool:
    streaks = _streaks(_sample(series))
    return len(streaks) > 1 and streaks[-1].reverted


def _failed(seen: Observation) -> bool:
    return seen.own or (seen.mark is Mark.RETRIED and seen.passed_on_retry)


def _sample(series: Series) -> list[Observation]:
    """The results up to the last failure. Re-runs add to them, and push no build out."""
    repeats = (seen for seen in series.repeats if _failed(seen) or seen.clears)
    results = sorted((*decisive(series), *repeats), key=lambda seen: seen.order)
    while results and not _failed(results[-1]):
        results.pop()
    builds = [place for place, seen in enumerate(results) if not seen.repeat]
    return results[builds[-RATE_WINDOW] :] if len(builds) > RATE_WINDOW else results


def _recent(series: Series, as_of: datetime) -> list[Observation]:
    return [seen for seen in _sample(series) if seen.at >= as_of - FLAKES_LAST]


def _is_shared(series: Series, seen: Observation) -> bool:
    counts = seen.run.counts if series.test and seen.own else None
    return seen.infrastructure or bool(counts and counts.failed > TOO_MANY_TO_BE_FLAKES)


def _count(results: Sequence[Observation]) -> Flakes:
    streaks = [streak.causes for streak in _streaks(results) if not streak.reverted]
    counts = Counter(cause for streak in streaks for cause in streak)
    return Flakes(
        sum(seen.passed_on_retry and not seen.infrastructure for seen in results),
        sum(any(counts[cause] > 1 for cause in streak) for streak in streaks),
    )


@dataclass(slots=True)
class _Streak:
    causes: set[str]
    last: int  # the position of its last failure
    reverted: bool = False  # it began when the fix of the one before was taken back
    healed: int | None = None
    length: int = 0


def _streaks(results: Sequence[Observation]) -> list[_Streak]:
    streaks: list[_Streak] = []
    passed = 0
    for seen in results:
        current = streaks[-1] if streaks else None
        if seen.own:
            if current is None or current.healed is not None:
                reverted = current is not None and _undoes_fix(seen, current, passed)
                streaks.append(current := _Streak(set(), seen.position, reverted))
            current.causes |= seen.root_causes or {""}  # two unknown causes may well be one
            current.last, current.length = seen.position, current.length + 1
        if not seen.own or seen.passed_on_retry:
            passed = seen.position
            if current and current.healed is None:
                current.healed = passed
    return streaks


def _undoes_fix(failure: Observation, before: _Streak, passed: int) -> bool:
    return any(
        passed < revert.position <= failure.position
        and before.last < revert.undone <= (before.healed or 0)
        for revert in failure.run.reverts
    )
