"""What is failing in a job and since when, and which of its tests are flaky."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile

from bot.history.model.findings import Explained
from bot.history.model.flakiness import (
    RATE_WINDOW,
    count_flakes,
    decisive,
    failure_rate,
    passes_against_luck,
)
from bot.history.model.observations import Mark, Observation, by_shard, final_attempt, is_failure
from bot.history.model.pull_flakes import PullFlake
from bot.history.model.series import Series, by_build, series_of_job, series_of_test
from bot.history.model.signature import signature
from bot.history.model.streaks import Streak, last_own_failure, recurrence_of, streak_of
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
from bot.parsing.causes import MAX_CAUSES

MAX_LISTED = 200  # failed tests of one cause in one run
FOLLOWED = 5  # of them, whose series tell how long it has lasted


@dataclass(frozen=True, slots=True)
class Finding:
    """One cause in one job."""

    cause: Cause | None
    streak: Streak
    tests: tuple[TestId, ...] = ()
    more_tests: int = 0

    @property
    def error(self) -> str | None:
        return signature(self.cause) if self.cause else None


@dataclass(frozen=True, slots=True)
class FailingJob:
    """The newest result of one shard of a job, or the last run in which a test of it flaked."""

    key: JobKey
    url: str
    sha: str
    created_at: datetime
    log: LogState
    soft: bool  # the pipeline allows it to fail
    findings: tuple[Finding, ...] = ()  # the root cause first
    crowded: bool = False  # its log has more causes than are kept
    private: bool = False
    command: str = ""  # of the step that failed, if the log shows it


@dataclass(frozen=True, slots=True)
class FlakyTest:
    test: TestId
    job: JobKey
    flakes: int  # times that it started to fail with a recurring cause, or needed a retry
    retries: int
    failures: int
    builds: int
    category: str | None = None  # of its last cause


@dataclass(frozen=True, slots=True)
class JobSummary:
    """Stored as JSON, so that a page need not judge each job's history anew."""

    last_run_at: datetime | None = None
    triggers: frozenset[Trigger] = frozenset()
    failing: tuple[FailingJob, ...] = ()
    flaky: tuple[FlakyTest, ...] = ()
    flaked: tuple[FailingJob, ...] = ()  # each test, or the job, with its flakes of one cause
    last_failed_at: datetime | None = None  # when that build was created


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


def summarize(
    job: JobKey,
    runs: Sequence[Run],
    tests: Iterable[TestId],
    explain: Callable[[Run], list[Explained]],
    causes: Mapping[str, Cause],
) -> JobSummary:
    """`runs` have the results of these `tests`, which have failed at some time."""
    last_run_at = max(run.build.created_at for run in runs)
    series = {test: series_of_test(test, job, its) for test, its in _by_test(runs, tests)}
    whole = series_of_job(job, runs)
    red = still_failing(runs, whole, series)
    flaky = [f for test in series if (f := _flaky(test, job, series[test], last_run_at, causes))]
    again = [_flaked(series[f.test], last_run_at, causes) for f in flaky]
    again.append(_job_flaked(whole, last_run_at, explain))
    return JobSummary(
        last_run_at,
        frozenset(run.build.trigger for run in runs),
        tuple(_failing(run, explain(run), whole, series, runs) for run in red),
        tuple(flaky),
        tuple(filter(None, again)),
        max((r.build.created_at for r in runs if r.job.state is JobState.FAILED), default=None),
    )


def with_pull_flakes(
    flaky: Iterable[FlakyTest], flakes: Iterable[PullFlake], jobs: Collection[JobKey]
) -> list[FlakyTest]:
    """A retry in a pull request counts as a flake, but not towards main's rate."""
    found = {(each.test, each.job): each for each in flaky}
    for flake in (flake for flake in flakes if flake.job in jobs):
        key, category = (flake.test, flake.job), next((c.category for c in flake.causes), None)
        known = found.get(key) or FlakyTest(*key, 0, 0, 0, 0, category)
        found[key] = replace(known, flakes=known.flakes + 1, retries=known.retries + 1)
    return list(found.values())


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


def _failing(
    run: Run,
    explained: Sequence[Explained],
    whole: Series,
    series: Mapping[TestId, Series],
    runs: Sequence[Run],
) -> FailingJob:
    findings = []
    for cause, tests in explained:
        own = [series[test] for test in tests if test in series][:FOLLOWED]
        its = frozenset([signature(cause)] if cause and not tests else ())
        streaks = [
            streak_of(each, last, its) for each in own or [whole] if (last := _in(each, run))
        ]
        longest = min(streaks, key=lambda each: each.first.position, default=_once(run))
        longest = _with_retries(longest, cause, (r for r in runs if r.job.shard == run.job.shard))
        listed = _spread(tests)
        cause = cause and replace(cause, tests=listed[:1])
        findings.append(Finding(cause, longest, listed, len(tests) - len(listed)))
    return _job(run, tuple(findings))


def _with_retries(streak: Streak, cause: Cause | None, runs: Iterable[Run]) -> Streak:
    """A series has one result for each build, however many of its attempts failed."""
    error = signature(cause) if cause else None
    failed = Counter(r.build.ref.number for r in runs if _is_red(r) and error in r.signatures)
    latest = (run._replace(retries=max(0, failed[run.build] - 1)) for run in streak.latest)
    return replace(streak, latest=tuple(latest))


def _spread(tests: Sequence[TestId]) -> tuple[TestId, ...]:
    """Of too many, one of each file and then of each function, so that none goes unnoticed."""
    files = {(test.file, test.scope): test for test in reversed(tests)}
    functions = {(test.file, test.scope, test.name): test for test in reversed(tests)}
    best_first = (*reversed(files.values()), *reversed(functions.values()), *tests)
    kept = set(list(dict.fromkeys(best_first))[:MAX_LISTED])
    return tuple(test for test in tests if test in kept)


def _job(run: Run, findings: tuple[Finding, ...]) -> FailingJob:
    job, build = run.job, run.build
    soft, crowded = job.state is JobState.SOFT_FAILED, len(run.signatures) >= MAX_CAUSES
    command = next((step.command for step in reversed(run.layout.steps) if step.failed), "")
    when = build.sha, build.created_at
    return FailingJob(job.key, job.url, *when, run.log, soft, findings, crowded, command=command)


def failed_once(run: Run, test: TestId, cause: Cause | None) -> FailingJob:
    return _job(run, (Finding(cause, _once(run), (test,)),))


def _in(series: Series, run: Run) -> Observation | None:
    return next((seen for seen in series.failures if seen.run.build.ref == run.build.ref), None)


def _once(run: Run) -> Streak:
    seen = Observation(Mark.FAILED, run)
    return streak_of(Series(None, None, None, (seen,)), seen)


def _flaky(
    test: TestId, job: JobKey, series: Series, as_of: datetime, causes: Mapping[str, Cause]
) -> FlakyTest | None:
    """It is listed at least until it has passed often enough to close an issue."""
    flakes = count_flakes(series, as_of)
    rate = failure_rate(decisive(series)[-max(RATE_WINDOW, passes_against_luck(series)) :])
    if not (any(flakes) and rate.failures):
        return None
    cause = _last_cause(series, causes)
    return FlakyTest(
        test, job, max(flakes), flakes.retries, *rate, cause.category if cause else None
    )


def _flaked(series: Series, as_of: datetime, causes: Mapping[str, Cause]) -> FailingJob | None:
    streak, last = recurrence_of(series, as_of), last_own_failure(series)
    if not (streak and last and series.test):
        return None
    cause = _last_cause(series, causes)
    cause = cause and replace(cause, tests=(series.test,))
    return _job(last.run, (Finding(cause, streak, (series.test,)),))


def _job_flaked(
    whole: Series, as_of: datetime, explain: Callable[[Run], list[Explained]]
) -> FailingJob | None:
    """With no failing test to speak for it, as when a compiler crashes now and then."""
    streak, last = recurrence_of(whole, as_of), last_own_failure(whole)
    if not (streak and last and any(count_flakes(whole, as_of))):
        return None
    cause, tests = explain(last.run)[0]
    return None if tests else _job(last.run, (Finding(cause, streak),))


def _last_cause(series: Series, causes: Mapping[str, Cause]) -> Cause | None:
    last = last_own_failure(series)
    own = (cause for key, cause in causes.items() if last and key in last.signatures)
    return min(own, key=lambda cause: cause.wrapper, default=None)
