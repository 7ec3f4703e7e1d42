"""A test's results in one job, or a job's own, in main's order."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from bot.history.model.doubts import with_doubt
from bot.history.model.job_steps import weigh_steps
from bot.history.model.merge_queue import once_per_commit
from bot.history.model.observations import (
    Observation,
    is_failure,
    observe_job,
    observe_test,
    other_attempts,
    results_for,
    same_home,
)
from bot.history.model.passes import weigh_passes
from bot.history.model.places import groups_of
from bot.model import BuildRef, JobKey, Outcome, Run, TestId, Trigger

# A failure that healed this long before a report is another story.
LOOKBACK = timedelta(days=14)


@dataclass(frozen=True, slots=True)
class Series:
    test: TestId | None  # None: the job as a whole
    job: JobKey | None  # None until it has been seen to run
    job_name: str | None
    observations: tuple[Observation, ...] = ()
    repeats: tuple[Observation, ...] = ()  # what the builds' other attempts showed

    @property
    def by_attempt(self) -> list[Observation]:
        return sorted((*self.observations, *self.repeats), key=lambda seen: seen.order)

    @property
    def failing_trigger(self) -> Trigger | None:
        """The kind of build in which it last failed by itself."""
        builds = (seen.run.build for seen in self.observations[::-1] if seen.own)
        return next((build.trigger for build in builds if build.automatic), None)

    @property
    def failures(self) -> list[Observation]:
        return [seen for seen in self.observations if seen.failed]

    @property
    def by_build(self) -> list[Observation]:
        """One result for each build. A failure stands for the retry that passed."""
        failed = {seen.run.build.ref for seen in self.observations if seen.own}
        return [seen for seen in self.observations if seen.own or seen.run.build.ref not in failed]

    @property
    def failing_since(self) -> Observation | None:
        """Only a pass ends a failure: a skip or a job that died early does not."""
        last = next((seen for seen in self.observations[::-1] if seen.own or seen.clears), None)
        return self.streak(last)[0] if last and last.own and not last.passed_on_retry else None

    def streak(
        self, last: Observation, causes: frozenset[str] = frozenset(), *, flaky: bool = False
    ) -> list[Observation]:
        """The failures like `last` since the pass before them; if `flaky`, through any passes.

        Failures with another cause may hide this one, so they neither start nor end a streak.
        """
        causes, found = causes or last.root_causes or last.signatures, [last]
        end = next(place for place, seen in enumerate(self.observations) if seen is last)
        for seen in reversed(self.observations[:end]):
            if seen.clears and not flaky:
                break
            same = seen.signatures & causes if causes else seen.mark is last.mark
            if seen.failed and same and seen.infrastructure == last.infrastructure:
                found.append(seen)
        return found[::-1]


class Results(NamedTuple):
    """Of all that an issue tracks."""

    series: tuple[Series, ...] = ()
    intermittent: bool = False  # a pass clears no commit


def by_job(runs: Iterable[Run]) -> defaultdict[JobKey, list[Run]]:
    """Without those of other branches and of bisects, which are not main's history."""
    jobs = defaultdict(list)
    for run in runs:
        if run.build.trigger is not Trigger.ELSEWHERE and not run.bisecting:
            jobs[run.job.key].append(run)
    return defaultdict(list, {key: once_per_commit(its) for key, its in jobs.items()})


def by_build(runs: Iterable[Run]) -> list[list[Run]]:
    builds: dict[BuildRef, list[Run]] = defaultdict(list)
    for run in runs:
        builds[run.build.ref].append(run)
    return list(builds.values())


def series_of_job(job: JobKey, runs: Iterable[Run]) -> Series:
    return _series(None, job, weigh_steps(_observe(observe_job, runs, bool)))


def series_of_test(
    test: TestId, job: JobKey, runs: Sequence[Run], failed: Sequence[TestId] | None = None
) -> Series:
    """A pass needs each of the cases that `failed`: unless given, all that did in these runs."""
    failed = failed_cases(test, runs) if failed is None else failed
    needed = failed or _once_ran(test, runs)
    observe = partial(observe_test, test, needed)
    seen = _observe(observe, _without_namesakes(failed, runs), partial(holds_test, test))
    return _series(test, job, weigh_passes(test, needed, seen))


def failed_cases(test: TestId, runs: Iterable[Run]) -> list[TestId]:
    """A file that was not collected stands for the test itself."""
    failed = {
        result.test if test.covers(result.test) else test
        for run in runs
        for result in results_for(test, run)
        if is_failure(result, run)
    }
    return sorted(failed, key=lambda failure: failure.id)


def _without_namesakes(failed: Sequence[TestId], runs: Sequence[Run]) -> Sequence[Run]:
    """A test that a log lists beside the one that failed is another, though the name fits it."""
    others: set[TestId] = set()
    for listed in {frozenset(result.test for result in run.results) for run in runs}:
        for case in (case for case in failed if case.name and case in listed):
            others |= {each for each in listed if not same_home(case, each) and case.covers(each)}
    if not (others := others.difference(failed)):
        return runs
    return [
        replace(run, results=tuple(result for result in run.results if result.test not in others))
        for run in runs
    ]


def _once_ran(test: TestId, runs: Sequence[Run]) -> list[TestId]:
    """When no failure is known, a case that used to run and is now skipped may be the one."""
    results = [result for run in runs for result in results_for(test, run)]
    ran = {result.test for result in results if result.outcome is Outcome.PASSED}
    dropped = (Outcome.SKIPPED, Outcome.XFAILED)
    return list(ran & {result.test for result in results if result.outcome in dropped})


def holds_test(test: TestId, attempts: Sequence[Run]) -> bool:
    """Whether their logs name the test, or its file."""
    return any(results_for(test, run) or groups_of(test, run) for run in attempts)


def _observe(
    observe: Callable[[Sequence[Run]], list[Observation]],
    runs: Iterable[Run],
    matters: Callable[[list[Run]], bool],
) -> list[Observation]:
    found = []
    for its in by_build(runs):
        found += with_doubt(its, observe(its))
        if any(run.job.attempt > 1 for run in its):
            again = (observe(shards)[0] for shards in other_attempts(its, matters))
            # The build's own result has the failures of every attempt.
            found += [replace(seen, repeat=True) for seen in again if not seen.own]
    return sorted(found, key=lambda seen: seen.order)


def _series(test: TestId | None, job: JobKey, weighed: Sequence[Observation]) -> Series:
    builds = tuple(seen for seen in weighed if not seen.repeat)
    return Series(test, job, job.name, builds, tuple(seen for seen in weighed if seen.repeat))
