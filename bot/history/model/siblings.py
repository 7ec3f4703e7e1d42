"""The jobs that ran beside a failure. A green job's log is rarely read, so it has no series."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.history.model.observations import results_for
from bot.history.model.series import Series, by_job
from bot.model import FAILING_STATES, BuildRef, History, JobState, Outcome, Run


@dataclass(frozen=True, slots=True)
class Siblings:
    jobs: frozenset[str] = frozenset()  # without those that are known not to run the test
    passed: frozenset[str] = frozenset()


def builds_to_list(runs: Iterable[Run]) -> set[BuildRef]:
    """Of each job's latest failure, or else of its latest run."""
    return {
        max(its, key=lambda run: (run.job.state in FAILING_STATES, run.position)).build.ref
        for its in by_job(runs).values()
        if its
    }


def siblings_of(history: History, all_series: Sequence[Series]) -> Siblings:
    """In the build where these series, of one test and pipeline, last failed."""
    listed = (
        seen
        for series in all_series
        for seen in series.observations
        if seen.run.build.ref in history.lineups
    )
    last = max(listed, key=lambda seen: (seen.failed, seen.order), default=None)
    if last is None:
        return Siblings()
    build, test = last.run.build.ref, all_series[0].test
    states: dict[str, set[JobState]] = defaultdict(set)
    for name, state in history.lineups[build]:
        if state is not JobState.NOT_RUN:
            states[name].add(state)
    outcomes: dict[str, set[Outcome]] = defaultdict(set)
    for run in history.runs:
        if test and run.build.ref == build:
            outcomes[run.job.key.name] |= {result.outcome for result in results_for(test, run)}
    jobs = frozenset(name for name in states if outcomes[name] != {Outcome.SKIPPED})
    passed = (n for n in jobs if states[n] == {JobState.PASSED} or outcomes[n] == {Outcome.PASSED})
    return Siblings(jobs, frozenset(passed))
