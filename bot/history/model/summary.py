"""What is failing in a job and since when, and which of its tests are flaky."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from typing import Protocol, TypeVar

from bot.history.model.flakiness import (
    RATE_WINDOW,
    count_flakes,
    decisive,
    failure_rate,
    passes_against_luck,
)
from bot.history.model.observations import Mark, by_shard, final_attempt, is_failure
from bot.history.model.series import Series, by_build, series_of_job, series_of_test
from bot.model import (
    COMPLETED_STATES,
    FAILING_STATES,
    STOPPED_STATES,
    BuildRef,
    Cause,
    JobKey,
    JobState,
    LogState,
    Outcome,
    Result,
    Run,
    TestId,
    Trigger,
)

MAX_LISTED = 50  # failed tests of one run


class _Cause(Protocol):
    @property
    def tests(self) -> tuple[TestId, ...]: ...
    @property
    def wrapper(self) -> bool: ...
    @property
    def infrastructure(self) -> bool: ...


C = TypeVar("C", bound=_Cause)


@dataclass(frozen=True, slots=True, order=True)
class Since:
    """The first failure of a streak."""

    position: int
    sha: str
    url: str

    @classmethod
    def of(cls, run: Run) -> "Since":
        return cls(run.position, run.build.sha, run.job.url)


@dataclass(frozen=True, slots=True)
class FailingJob:
    """The newest result of one shard of a job."""

    key: JobKey
    url: str
    sha: str
    created_at: datetime
    log: LogState
    soft: bool  # the pipeline allows it to fail
    since: Since
    tests: tuple[tuple[TestId, Since], ...] = ()
    more_tests: int = 0
    causes: tuple[Cause, ...] = ()  # the root cause first
    private: bool = False


@dataclass(frozen=True, slots=True)
class FlakyTest:
    test: TestId
    job: JobKey
    flakes: int  # times that it started to fail with a recurring cause, or needed a retry
    retries: int
    failures: int
    builds: int
    category: str | None = None


@dataclass(frozen=True, slots=True)
class JobSummary:
    """Stored as JSON, so that a page need not judge each job's history anew."""

    last_run_at: datetime | None = None
    triggers: frozenset[Trigger] = frozenset()
    failing: tuple[FailingJob, ...] = ()
    flaky: tuple[FlakyTest, ...] = ()


def causes_of_test(test: TestId, causes: Sequence[C]) -> list[C]:
    """The root cause first. A crash in another process is printed apart from its victims."""
    own = [cause for cause in causes if any(map(test.overlaps, cause.tests))]
    if all(cause.wrapper for cause in own):
        own += [cause for cause in causes if not cause.tests]
    return sorted(own, key=lambda cause: cause.wrapper)


def only_infrastructure(causes: Sequence[_Cause]) -> bool:
    informative = [cause for cause in causes if cause.infrastructure or not cause.wrapper]
    return bool(informative) and all(cause.infrastructure for cause in informative)


def still_failing(runs: Iterable[Run], whole: Series, series: Mapping[TestId, Series]) -> list[Run]:
    """Of one job. A shard fails until it passes where it failed, or the job is split anew."""
    builds = by_build(run for run in runs if run.job.state in COMPLETED_STATES or _is_red(run))
    builds.sort(key=lambda its: (its[0].position, its[0].build.created_at), reverse=True)
    newest: dict[int, Run] = {}
    green: dict[int, set[BuildRef]] = defaultdict(set)  # since then
    for attempts in takewhile(lambda its: its[-1].job.shards == builds[0][-1].job.shards, builds):
        for run in map(final_attempt, by_shard(attempts)):
            if _is_red(run):
                newest.setdefault(run.job.shard, run)
            elif run.build.automatic and run.job.shard not in newest:
                green[run.job.shard].add(run.build.ref)

    def stands(run: Run) -> bool:
        own = [series[test] for test in _failed_tests(run) if test in series] or [whole]
        return any(green[run.job.shard] <= _elsewhere(each) for each in own)

    return list(filter(stands, newest.values()))


def _elsewhere(series: Series) -> set[BuildRef]:
    return {seen.run.build.ref for seen in series.observations if seen.mark is Mark.ELSEWHERE}


def _is_red(run: Run) -> bool:
    cancelled = run.job.state in STOPPED_STATES
    return run.job.state in FAILING_STATES or (cancelled and bool(_failed_tests(run)))


def _failed_tests(run: Run) -> list[TestId]:
    return [r.test for r in run.results if is_failure(r, run) and r.outcome is not Outcome.FLAKY]


def summarize(job: JobKey, runs: Sequence[Run], tests: Iterable[TestId]) -> JobSummary:
    """`runs` have the results of these `tests`, which have failed at some time."""
    last_run_at = max(run.build.created_at for run in runs)
    series = {test: series_of_test(test, job, its) for test, its in _by_test(runs, tests)}
    whole = series_of_job(job, runs)
    return JobSummary(
        last_run_at,
        frozenset(run.build.trigger for run in runs),
        tuple(_failing(run, whole, series) for run in still_failing(runs, whole, series)),
        tuple(flaky for test in series if (flaky := _flaky(test, job, series[test], last_run_at))),
    )


def _by_test(
    runs: Sequence[Run], tests: Iterable[TestId]
) -> Iterator[tuple[TestId, Sequence[Run]]]:
    """So that the cost grows with the number of tests, and not with its square."""
    by_name: list[dict[str | None, list[Result]]] = [defaultdict(list) for _ in runs]
    for run, its in zip(runs, by_name, strict=True):
        for result in run.results:
            its[result.test.name].append(result)
    for test in tests:
        results = ((*its[test.name], *its[None]) for its in by_name)
        yield test, [replace(run, results=next(results)) for run in runs] if test.name else runs


def _failing(run: Run, whole: Series, series: Mapping[TestId, Series]) -> FailingJob:
    listed = [test for test in _failed_tests(run) if test in series][:MAX_LISTED]
    tests = tuple((test, _since(series[test], run)) for test in listed)
    job, build, soft = run.job, run.build, run.job.state is JobState.SOFT_FAILED
    since = _since(whole, run)
    return FailingJob(job.key, job.url, build.sha, build.created_at, run.log, soft, since, tests)


def _since(series: Series, run: Run) -> Since:
    last = next((seen for seen in series.failures if seen.run.build.ref == run.build.ref), None)
    return Since.of(series.streak(last)[0].run if last else run)


def _flaky(test: TestId, job: JobKey, series: Series, as_of: datetime) -> FlakyTest | None:
    """It is listed at least until it has passed often enough to close an issue."""
    flakes = count_flakes(series, as_of)
    rate = failure_rate(decisive(series)[-max(RATE_WINDOW, passes_against_luck(series)) :])
    listed = any(flakes) and rate.failures
    return FlakyTest(test, job, max(flakes), flakes.retries, *rate) if listed else None
