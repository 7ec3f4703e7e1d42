"""A test's result in each run. A series has one for each build, however often it was re-run."""

from collections.abc import Sequence
from dataclasses import replace

from bot.history.model.flakiness import failure_rate
from bot.history.model.observations import (
    PASSES,
    Observation,
    by_shard,
    observe_test,
    results_for,
)
from bot.history.model.series import Series, by_build
from bot.model import Run, TestId


def by_attempt(test: TestId, series: Series, runs: Sequence[Run]) -> list[Observation]:
    """`series` is that of these `runs`."""
    attempts = {its[0].build.ref: its for its in by_build(runs)}
    weighed = {seen.run.job.url: seen for seen in series.observations if not seen.own}
    found = []
    for whole in series.by_build:
        rounds = _rounds(test, attempts[whole.run.build.ref])
        if len(rounds) == 1:
            found.append(whole)
            continue
        for shards in rounds:
            seen = observe_test(test, (), shards)[0]
            if seen.own:
                found.append(replace(seen, passed_on_retry=whole.passed_on_retry))
            else:
                found.append(weighed.get(seen.run.job.url, seen))
    return found


def is_rated(seen: Observation) -> bool:
    """A failure counts in a build that someone started by hand, so a pass does too."""
    return seen.mark in PASSES or seen.clears or bool(failure_rate([seen]).failures)


def _rounds(test: TestId, runs: Sequence[Run]) -> list[list[Run]]:
    """The shards as they stood after each attempt that may have run the test."""
    shards = by_shard(runs)
    homes = [its for its in shards if any(results_for(test, run) for run in its)]
    count = max(map(len, homes)) if homes else min(map(len, shards))
    return [
        [its[min(number, len(its) - 1)] if its in homes or not homes else its[-1] for its in shards]
        for number in range(count)
    ]
