"""What each run on a commit says about one failure, and when that amounts to proof."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.history.model.coverage import Coverage, coverage, coverage_alone, is_replay
from bot.history.model.observations import (
    Mark,
    Observation,
    finish_time,
    is_failure,
    observe_job,
    observe_test,
    results_for,
)
from bot.history.model.series import Series, by_build
from bot.model import (
    COMPLETED_STATES,
    FAILING_STATES,
    History,
    JobKey,
    JobState,
    LogState,
    Run,
    TestId,
    Trigger,
)


class Finding(StrEnum):
    """Stored. All but the first three leave the commit undecided."""

    GOOD = "good"
    BAD = "bad"
    FLAKY = "flaky"  # it failed, and passed when the same job tried again
    OTHER_CAUSE = "other-cause"
    INFRASTRUCTURE = "infrastructure"
    NO_VERDICT = "no-verdict"
    # Only of the runs that a bisect asks for:
    NO_BUILD = "no-build"
    NOT_STARTED = "not-started"
    LOST = "lost"  # it was asked for, and no such run has appeared
    UNFINISHED = "unfinished"
    OTHER_COMMIT = "other-commit"  # its log does not show this one checked out
    UNSAFE = "unsafe"  # starting the job might have started others


PASSING, FAILING = (Finding.GOOD, Finding.FLAKY), (Finding.BAD, Finding.FLAKY)


@dataclass(frozen=True, slots=True)
class Subject:
    """The failure that is looked for. Stored with a bisect."""

    provider: str
    job: JobKey
    test: TestId | None  # None: the job as a whole
    cases: tuple[TestId, ...] = ()  # those of `test` that failed
    signatures: frozenset[str] = frozenset()  # empty when the cause is unknown
    crashes: bool = False  # it takes the test runner down, or keeps the test from being collected
    began: datetime | None = None  # when its first run on main ended
    trigger: Trigger | None = None  # of that run
    spared: frozenset[Trigger] = frozenset()  # see `spared_triggers`

    def is_shown_by(self, seen: Observation) -> bool:
        if seen.infrastructure or not seen.failed:
            return False
        if self.signatures:
            return not self.signatures.isdisjoint(seen.signatures)
        return self.crashes == (seen.mark is Mark.CRASHED)


@dataclass(frozen=True, slots=True)
class Trial:
    run: Run
    finding: Finding
    fresh: bool  # it was made after the failure began


def root_signatures(signatures: frozenset[str], history: History) -> frozenset[str]:
    """A wrapper counts only when nothing else is known."""
    return history.root_causes(signatures) or signatures


def subject_of(
    series: Series, first: Observation, history: History, reported: frozenset[str]
) -> Subject:
    assert series.job
    test = series.test
    cases = [
        result.test
        for result in (results_for(test, first.run) if test else ())
        if test and test.covers(result.test) and is_failure(result, first.run)
    ]
    # A log may word the cause otherwise than the report does, and it is logs that are compared.
    seen = root_signatures(first.signatures, history)
    tries = (run for run in history.runs if _is_failed_try(run, first.run))
    return Subject(
        first.run.build.ref.provider,
        series.job,
        test,
        tuple(cases),
        (seen & reported) or seen,
        first.mark is Mark.CRASHED,
        min(map(finish_time, tries), default=first.at),
        first.run.build.trigger,
        spared_triggers(series, first),
    )


def spared_triggers(series: Series, first: Observation) -> frozenset[Trigger]:
    """The kinds of run that went on passing, as pushes may, and so never had the fault."""
    since = [seen for seen in series.observations if seen.order >= first.order]
    passing = {seen.run.build.trigger for seen in since if seen.mark is Mark.ELSEWHERE}
    return frozenset(passing - {seen.run.build.trigger for seen in since if seen.failed})


def trials(subject: Subject, failure: Observation | None, runs: Iterable[Run]) -> list[Trial]:
    """One for each attempt that has ended and been read. `failure` is one of main's own."""
    own = (run for run in runs if run.job.key == subject.job and _counts(run, subject))
    found = {
        seen.run.job.url: Trial(
            seen.run, _finding(subject, seen, failure), _is_fresh(subject, seen)
        )
        for attempts in by_build(own)
        for shards in _rounds(attempts)
        for seen in _observe(subject, shards)[:1]
    }
    return list(found.values())


def is_proof(failures: int, failures_since: int, parent_passes_now: bool) -> bool:
    """Of a change: `failures` are on its own commit, and `failures_since` on later ones.

    One failure may be a flake, and an old pass says nothing of what has changed outside since.
    """
    return failures > 0 and failures + failures_since > 1 and parent_passes_now


def is_pending(subject: Subject, run: Run) -> bool:
    """A job that is green has passed as a whole, whatever its log says."""
    needs_log = run.job.state in (COMPLETED_STATES if subject.test else FAILING_STATES)
    return run.job.state is JobState.RUNNING or (needs_log and run.log is LogState.UNREAD)


def _is_failed_try(run: Run, last: Run) -> bool:
    same = (run.build.ref, run.job.key) == (last.build.ref, last.job.key)
    return same and run.job.state is JobState.FAILED and not run.infrastructure


def _counts(run: Run, subject: Subject) -> bool:
    """A build that someone started by hand may have had other inputs."""
    comparable = run.build.automatic and run.build.trigger not in subject.spared
    return (comparable or run.bisecting) and run.job.state is not JobState.NOT_RUN


def _rounds(attempts: Sequence[Run]) -> Iterator[list[Run]]:
    """The job's shards as they stood after each attempt."""
    shards: dict[int, Run] = {}
    for number in sorted({run.job.attempt for run in attempts}):
        shards |= {run.job.shard: run for run in attempts if run.job.attempt == number}
        if not any(run.job.state is JobState.RUNNING for run in shards.values()):
            yield list(shards.values())


def _observe(subject: Subject, shards: Sequence[Run]) -> list[Observation]:
    if any(is_pending(subject, run) for run in shards):
        return []
    return (
        observe_test(subject.test, subject.cases, shards) if subject.test else observe_job(shards)
    )


def _finding(subject: Subject, seen: Observation, failure: Observation | None) -> Finding:
    if subject.is_shown_by(seen):
        return Finding.FLAKY if seen.passed_on_retry else Finding.BAD
    if seen.infrastructure or (seen.run.infrastructure and seen.mark is not Mark.PASSED):
        return Finding.INFRASTRUCTURE
    if seen.failed:
        return Finding.OTHER_CAUSE
    if seen.run.bisecting and is_replay(subject.test, seen):
        return Finding.NO_VERDICT
    if failure is None or seen.run.build.trigger is Trigger.ELSEWHERE:
        ran = coverage_alone(subject.test, seen, failure)
    else:
        ran = coverage(subject.test, seen, failure)
    return Finding.GOOD if ran >= Coverage.FEWER else Finding.NO_VERDICT


def _is_fresh(subject: Subject, seen: Observation) -> bool:
    """By when it started, as that is when it installed what it needs."""
    run, began = seen.run, subject.began
    if not seen.failed and is_replay(subject.test, seen):
        return False
    if began is None:
        return run.bisecting
    start = run.job.started_at or (finish_time(run) if run.bisecting else run.build.created_at)
    # The services give whole seconds.
    return start > began or (start == began and (run.bisecting or run.job.attempt > 1))
