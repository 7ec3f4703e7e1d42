"""Which stretch of main may hold the change that broke a test, going by its results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from itertools import islice, takewhile

from bot.features.suspects.blame import NoSuspect, WindowKind
from bot.features.suspects.trials import (
    Finding,
    is_proof,
    root_signatures,
    spared_triggers,
    subject_of,
    trials,
)
from bot.history.model.coverage import Coverage, coverage
from bot.history.model.flakiness import passes_against_luck
from bot.history.model.observations import (
    PASSES,
    Mark,
    Observation,
    finish_time,
    is_failure,
    results_for,
)
from bot.history.model.series import LOOKBACK, Results, Series
from bot.history.model.signature import error_type
from bot.model import History, JobState, Outcome, Report, Run

DEPTH = 40  # commits, when no pass says where to start
SOON_AFTER = timedelta(hours=6)
MAX_STREAKS = 20  # that are searched for proof, of an issue's many tests and jobs
FLAKY_DEPTH = 100  # the furthest that doubt about passes stretches a window


@dataclass(frozen=True, slots=True)
class Span:
    """A window by positions in main: after `start`, up to and including `end`."""

    kind: WindowKind
    start: int
    end: int
    uncertain: bool = False
    no_suspect: NoSuspect | None = None
    bounded: bool = False  # main's own runs show the test pass on `start` and fail on `end`
    repeated: bool = False  # it has failed more than once
    proven: bool = False  # bounded and repeated, and `start` has passed since the failure began
    passed_before: bool = False  # some log shows the test itself pass, before it failed
    job_began: Run | None = None  # the earliest run known of a job in which it never passed
    failed_at: int | None = None  # where it last failed
    passed_at: int | None = None  # where it first passed again
    green: Run | None = None  # the last pass and the first failure, whose logs can be compared
    red: Run | None = None


@dataclass(frozen=True)
class _Streak:
    series: Series
    failures: Sequence[Observation]
    as_reported: bool  # its signature is the report's

    @property
    def first(self) -> Observation:
        return self.failures[0]

    @cached_property
    def before(self) -> list[Observation]:
        return list(takewhile(lambda seen: seen is not self.first, self.series.observations))

    def greens(self) -> Iterator[tuple[Observation, Coverage]]:
        """Those before it that may have run the test, newest first."""
        spared = spared_triggers(self.series, self.first)
        for seen in reversed(self.before):
            comparable = seen.clears and seen.run.build.trigger not in spared
            if comparable and (ran := coverage(self.series.test, seen, self.first)):
                yield seen, ran

    @cached_property
    def last_pass(self) -> tuple[Observation, Coverage] | None:
        """The newest of those that best show the test to have run.

        Fewer tests than in a run before mean that some were left out, not that they came later.
        """
        doubtful: dict[tuple[Coverage, int], tuple[Observation, Coverage]] = {}
        for seen, ran in self.greens():
            if ran is Coverage.FULL:
                return seen, ran
            passed = sum(run.counts.passed for run in seen.shards if run.counts)
            doubtful.setdefault((ran, passed), (seen, ran))
        return doubtful[max(doubtful)] if doubtful else None

    @property
    def start(self) -> int:
        assert self.last_pass
        return self.last_pass[0].position


def span_of_results(
    report: Report,
    history: History,
    results: Results,
    signatures: frozenset[str],
    reported_at: datetime,
) -> Span | None:
    """None when main has not been seen to fail in this way."""
    flaky = results.intermittent
    streaks = [
        _streak(series, last, history, signatures, flaky)
        for series in results.series
        if (last := _last_failure(series, report, history, signatures, reported_at))
    ]
    streaks = [each for each in streaks if each.as_reported] or streaks
    if not streaks:
        return None
    earliest = min(streaks, key=lambda each: each.first.position)
    # A job that still passed when another had failed does not tell when the fault came in.
    informative = [
        each
        for each in streaks
        if each.last_pass and (each is earliest or each.start < earliest.first.position)
    ]
    if not informative:
        return (not flaky and _on_one_commit(earliest, history)) or _without_a_pass(
            earliest, history, flaky
        )
    if flaky:
        return _reaching_back(min(informative, key=lambda each: each.first.position))
    informative.sort(key=lambda each: each.first.position - each.start)
    spans = (_from_pass(each, history, signatures) for each in informative[:MAX_STREAKS])
    return min(spans, key=lambda span: (span.end - span.start, not span.proven))


def _from_pass(streak: _Streak, history: History, signatures: frozenset[str]) -> Span:
    assert streak.last_pass
    (good, ran), bad, last = streak.last_pass, streak.first, streak.failures[-1]
    span = Span(WindowKind.RESULTS, good.position, bad.position, green=good.run, red=bad.run)
    if infrastructure := _infrastructure(bad):
        return replace(span, no_suspect=infrastructure)
    if both := _on_one_commit(streak, history):
        return both
    subject = subject_of(streak.series, bad, history, signatures)
    own = (run for run in history.runs if run.position >= good.position and not run.bisecting)
    found = trials(subject, bad, own)
    failed = [each.run.position for each in found if each.finding is Finding.BAD]
    here, since = failed.count(bad.position), sum(place > bad.position for place in failed)
    # A pass long after the last failure may only show that an outage is over.
    latest = max((finish_time(e.run) for e in found if e.finding is Finding.BAD), default=bad.at)
    retests = [
        each.run
        for each in found
        if (each.finding, each.run.position) == (Finding.GOOD, good.position)
        if each.fresh and finish_time(each.run) - latest <= SOON_AFTER
    ]
    bounded = ran >= Coverage.FEWER and bad.run.build.automatic
    return replace(
        span,
        bounded=bounded,
        repeated=here + since > 1,
        proven=bounded and is_proof(here, since, bool(retests)),
        green=max(retests, key=finish_time, default=good.run),
        passed_before=bool(_named_passes(streak, history)),
        failed_at=last.position,
        passed_at=next((seen.position for seen in _passes_after(streak.series, last)), None),
    )


def _on_one_commit(streak: _Streak, history: History) -> Span | None:
    """A pass and a failure. A series does not show the pass once a re-run has failed."""
    bad, last = streak.first.run, streak.failures[-1]
    same = bad.build.ref, bad.job.key, bad.job.shard
    attempts = (run for run in history.runs if (run.build.ref, run.job.key, run.job.shard) == same)
    pairs = [
        *((seen.run, bad) for seen, _ in islice(streak.greens(), 1)),
        *((run, bad) for run in attempts if _is_green(run)),
        *((seen.run, last.run) for seen in _passes_after(streak.series, last)),
    ]
    for green, red in pairs:
        if green.position == red.position and not _infrastructure(streak.first):
            place, why = red.position, NoSuspect.SAME_COMMIT
            return Span(WindowKind.RESULTS, place, place, no_suspect=why, green=green, red=red)
    return None


def _is_green(run: Run) -> bool:
    """With `continue-on-error`, a job passes though its test fails."""
    return run.job.state is JobState.PASSED and not any(is_failure(r, run) for r in run.results)


def _passes_after(series: Series, failure: Observation) -> list[Observation]:
    return [seen for seen in series.observations if seen.clears and seen.order > failure.order]


def span_up_to(end: int, kind: WindowKind, results: Results) -> Span | None:
    """For a failure known only from the report. None when the test passes on `end` itself."""
    if results.intermittent:
        return Span(kind, end - FLAKY_DEPTH, end, uncertain=True)
    last_passes = [
        max(
            (s.position for s in series.observations if _ran_it(s) and s.position <= end),
            default=end - DEPTH,
        )
        for series in results.series
    ]
    start = max(min(last_passes, default=end - DEPTH), end - DEPTH)
    passed = any(s.mark in PASSES for series in results.series for s in series.observations)
    return Span(kind, start, end, passed_before=passed) if start < end else None


def _ran_it(seen: Observation) -> bool:
    """With no failure to compare it with, a terse log must at least show some tests."""
    return seen.clears and (seen.mark in PASSES or any(run.layout.places for run in seen.shards))


def _last_failure(
    series: Series,
    report: Report,
    history: History,
    signatures: frozenset[str],
    reported_at: datetime,
) -> Observation | None:
    """The newest failure that the report may be about."""
    healed = max((seen.order for seen in series.observations if seen.clears), default=None)
    failures = [
        seen
        for seen in series.failures
        if seen.at >= reported_at - LOOKBACK or healed is None or seen.order > healed
    ]
    if same := [seen for seen in failures if seen.signatures & signatures]:
        return same[-1]
    # A log may word the error otherwise than the report does, but not give it another type.
    types = {error_type(cause) for cause in report.causes if not cause.wrapper}
    if types:
        # What was worded otherwise, and passed again before the report, is another story.
        over = [s.order for s in series.observations if s.clears and s.at < reported_at]
        failures = [s for s in failures if not (s.signatures and over and s.order < max(over))]
    alike = [seen for seen in failures if not types or _may_show(seen, types, history)]
    return max(alike, key=lambda seen: (not seen.infrastructure, seen.order), default=None)


def _may_show(seen: Observation, types: set[str], history: History) -> bool:
    causes = [history.causes[key] for key in seen.signatures if key in history.causes]
    shown = {error_type(cause) for cause in causes if not cause.wrapper}
    return not shown or not shown.isdisjoint(types)


def _streak(
    series: Series, last: Observation, history: History, signatures: frozenset[str], flaky: bool
) -> _Streak:
    reported = last.signatures & signatures
    failures = series.streak(last, root_signatures(reported, history), flaky=flaky)
    return _Streak(series, failures, bool(reported))


def _reaching_back(streak: _Streak) -> Span:
    """As far as it takes for so many passes in a row to be more than luck."""
    end, passes = streak.first.position, [seen for seen, _ in streak.greens()][::-1]
    needed = passes_against_luck(streak.series)
    enough = len(passes) >= needed
    start = passes[-needed].position if enough else min(passes[0].position - 1, end - DEPTH)
    start = min(max(start, end - FLAKY_DEPTH), passes[-1].position, end - 1)
    why = _infrastructure(streak.first)
    return Span(WindowKind.RESULTS, start, end, True, why, passed_before=True)


def _named_passes(streak: _Streak, history: History) -> list[Run]:
    """Of the test, in any job, before it failed in this one."""
    test, end = streak.series.test, streak.first.position
    return [
        run
        for run in history.runs
        if test and run.position < end and run.build.automatic
        if any(result.outcome is Outcome.PASSED for result in results_for(test, run))
    ]


def _without_a_pass(streak: _Streak, history: History, flaky: bool) -> Span:
    end, elsewhere = streak.first.position, _named_passes(streak, history)
    going_on = {run.job.key for run in history.runs if run.position >= end}
    # A job that has ended may be this one under its old name. One that goes on is another.
    if not flaky and (former := [r.position for r in elsewhere if r.job.key not in going_on]):
        why = _infrastructure(streak.first)
        return Span(WindowKind.RESULTS, max(former), end, no_suspect=why, passed_before=True)
    start = end - (FLAKY_DEPTH if flaky else DEPTH)
    if not flaky and (idle := _last_without_the_test(streak.before, end)) is not None:
        start = idle
    healed = _passes_after(streak.series, streak.failures[-1])
    own = (run for run in history.runs if run.job.key == streak.first.run.job.key)
    never = None if flaky or healed else NoSuspect.NEVER_PASSED
    return Span(
        WindowKind.FIRST_FAILURE,
        start,
        end,
        flaky,
        _infrastructure(streak.first) or never,
        passed_before=flaky or bool(elsewhere),
        job_began=min(own, key=lambda run: run.position),
        failed_at=streak.failures[-1].position,
        passed_at=healed[0].position if healed else None,
    )


def _last_without_the_test(results: Sequence[Observation], end: int) -> int | None:
    idle = (s.position for s in results if s.clears or s.mark in (Mark.ABSENT, Mark.SKIPPED))
    return max((position for position in idle if position < end), default=None)


def _infrastructure(failure: Observation) -> NoSuspect | None:
    return NoSuspect.INFRASTRUCTURE if failure.infrastructure and failure.signatures else None
