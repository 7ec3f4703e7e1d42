"""What one build of one job says about one test, or about the job itself."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from itertools import takewhile

from bot.model import (
    COMPLETED_STATES,
    FAILING_STATES,
    JobState,
    LogState,
    Outcome,
    Result,
    Run,
    TestId,
)

FAILING_OUTCOMES = (Outcome.FAILED, Outcome.FLAKY)


class Mark(StrEnum):
    PASSED = "passed"
    INFERRED = "inferred"  # a pass, though the log names none
    FAILED = "failed"
    CRASHED = "crashed"  # or could not collect the test
    UNREAD = "unread"  # the job failed, and its log is yet to be read
    LOST = "lost"  # the job failed, and its log cannot be read
    DOUBTFUL = "doubtful"  # the job may have failed
    SKIPPED = "skipped"  # or xfailed
    ABSENT = "absent"  # from a log that names its passes, or the files that ran
    ELSEWHERE = "elsewhere"  # it did not run in the step, environment or kind of run that failed
    REPLAYED = "replayed"  # a pass from a cache
    INVERTED = "inverted"  # a tick, since it has been marked as expected to fail
    RETRIED = "retried"  # it passed, but perhaps not at its first try
    UNNAMED = "unnamed"  # the job is green, and its log names no passes
    UNKNOWN = "unknown"  # the job ended with no verdict on the test
    RUNNING = "running"
    WITHHELD = "withheld"  # only shown: neither a pass nor a failure, in a private pipeline


PASSES = (Mark.PASSED, Mark.INFERRED)
# No earlier pass counts.
BARRIERS = (
    Mark.FAILED,
    Mark.CRASHED,
    Mark.UNREAD,
    Mark.LOST,
    Mark.DOUBTFUL,
    Mark.INVERTED,
    Mark.RETRIED,
)


class Unproven(StrEnum):
    """Why a green log that names no passes does not show this one."""

    LIMIT = "limit"
    NO_FAILURE = "no-failure"
    NOT_FOUND = "not-found"
    SOURCE = "source"
    DEFINITION = "definition"
    COMMAND = "command"
    CONFIGURATION = "configuration"
    CHOICE = "choice"
    TOTALS = "totals"


@dataclass(frozen=True, slots=True)
class Observation:
    mark: Mark
    run: Run  # the attempt that shows it
    shards: tuple[Run, ...] = ()  # the attempts of the same build that were weighed with it
    signatures: frozenset[str] = frozenset()
    infrastructure: bool = False
    passed_on_retry: bool = False
    own: bool = False  # a failure of the test or job itself, not a crash that may hide one
    left_out: bool = False  # the log names no passes, and its totals suggest that it did not run
    unproven: Unproven | None = None
    repeat: bool = False  # of other attempts than those that stand for the build

    @property
    def position(self) -> int:
        return self.run.position

    @property
    def at(self) -> datetime:
        return finish_time(self.run)

    @property
    def order(self) -> tuple[int, datetime, bool, int, int]:
        """By place in main. Time only orders one commit's runs, and a tie goes to the failure."""
        stands = self.mark in BARRIERS and not self.passed_on_retry
        passed = self.mark in PASSES
        return (self.position, self.at, stands, self.run.build.ref.number, passed)

    @property
    def failed(self) -> bool:
        return self.mark in (Mark.FAILED, Mark.CRASHED)

    @property
    def unconfirmed(self) -> bool:
        """The job is green, and its log is terse, unread or gone."""
        silent = self.mark in (Mark.UNNAMED, Mark.UNKNOWN)
        return silent and not self.left_out and all_green(self.shards)

    @property
    def clears(self) -> bool:
        """Whether it ends a streak of failures. A close needs more: see `PASSES`."""
        return (self.mark in PASSES or self.unconfirmed) and self.run.build.automatic

    @property
    def root_causes(self) -> frozenset[str]:
        return self.signatures - self.run.wrappers


def finish_time(run: Run) -> datetime:
    return run.job.finished_at or run.build.created_at


def by_shard(runs: Iterable[Run]) -> list[list[Run]]:
    """Each shard's attempts that started, oldest first."""
    shards: dict[int, list[Run]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: (run.job.shard, run.job.attempt, run.job.id)):
        if run.job.state is not JobState.NOT_RUN:
            shards[run.job.shard].append(run)
    return list(shards.values())


def final_attempt(attempts: Sequence[Run]) -> Run:
    """A re-run that is cancelled, still going or green again takes nothing from the one before."""
    ended = [run for run in attempts if run.job.state in COMPLETED_STATES]
    green = list(takewhile(lambda run: run.job.state is JobState.PASSED, reversed(ended)))
    read = [run for run in green if run.log is LogState.READ]
    return (read or green or ended or attempts)[-1]


def other_attempts(runs: Iterable[Run], matters: Callable[[list[Run]], bool]) -> list[list[Run]]:
    """Each further time that a build ran all the shards that matter. No two share such a run."""
    shards = by_shard({run.job.id: run for run in runs}.values())
    finals = [final_attempt(attempts) for attempts in shards]
    wanted = [place for place, its in enumerate(shards) if matters(its)] or range(len(shards))
    others = (
        [r for r in shards[place] if r is not finals[place] and r.job.state in COMPLETED_STATES]
        for place in wanted
    )
    rest = [run for place, run in enumerate(finals) if place not in wanted]
    return [[*again, *rest] for again in zip(*others, strict=False)]


def all_green(finals: Sequence[Run]) -> bool:
    complete = len(finals) >= max(run.job.shards for run in finals)
    return complete and all(run.job.state is JobState.PASSED for run in finals)


def latest(runs: Iterable[Run]) -> Run:
    return max(runs, key=lambda run: (finish_time(run), run.job.attempt, run.job.id))


def results_for(test: TestId, run: Run) -> list[Result]:
    """The results that speak for `test`: its own, or else those of what contains it."""
    own = [result for result in run.results if test.covers(result.test)]
    return own or [
        result for result in run.results if result.test.covers(test) and _speaks_for_parts(result)
    ]


def _speaks_for_parts(result: Result) -> bool:
    # unittest names only the subtests that fail; elsewhere a parent's pass proves nothing.
    if result.outcome is Outcome.PASSED:
        return result.test.runner == "unittest" and result.test.name is not None
    return True


def is_failure(result: Result, run: Run) -> bool:
    if result.outcome is Outcome.UNFINISHED:
        return run.job.state is JobState.FAILED and not run.infrastructure
    return result.outcome in (*FAILING_OUTCOMES, Outcome.UNCOLLECTED)


def observe_job(runs: Sequence[Run]) -> list[Observation]:
    """One build's attempts at a job that must pass as a whole."""
    shards = by_shard(runs)
    if not shards:
        return []
    finals = tuple(final_attempt(attempts) for attempts in shards)
    green = all_green(finals)
    failed = [run for attempts in shards for run in attempts if run.job.state in FAILING_STATES]
    found = []
    if failed:
        failure = Observation(
            Mark.FAILED,
            latest(failed),
            finals,
            frozenset().union(*(run.signatures for run in failed)),
            # Until its log is read, a failure may yet prove to be the machine's.
            infrastructure=all(run.infrastructure or run.log is LogState.UNREAD for run in failed),
            passed_on_retry=green,
            own=True,
        )
        found.append(failure)
    if green:
        found.append(Observation(Mark.PASSED, latest(finals), finals))
    running = any(run.job.state is JobState.RUNNING for run in runs)
    return found or [Observation(Mark.RUNNING if running else Mark.UNKNOWN, latest(finals), finals)]


def observe_test(test: TestId, needed: Sequence[TestId], runs: Sequence[Run]) -> list[Observation]:
    """One build's attempts at a job that runs `test`, of which `needed` cases must pass."""
    shards = by_shard(runs)
    if not shards:
        return []
    finals = tuple(final_attempt(attempts) for attempts in shards)
    last = _observe_finals(test, needed, finals)
    failures = [
        (run, result)
        for attempts in shards
        for run in attempts
        for result in results_for(test, run)
        if is_failure(result, run)
    ]
    if not failures:
        return [last]
    outcomes = {result.outcome for _, result in failures}
    failure = Observation(
        Mark.FAILED if outcomes.intersection(FAILING_OUTCOMES) else Mark.CRASHED,
        latest(run for run, _ in failures),
        finals,
        frozenset().union(*(result.signatures for _, result in failures)),
        infrastructure=all(result.infrastructure for _, result in failures),
        passed_on_retry=last.mark is Mark.PASSED or outcomes == {Outcome.FLAKY},
        own=True,
    )
    return [failure, last] if last.mark is Mark.PASSED or last.unconfirmed else [failure]


def _observe_finals(test: TestId, needed: Sequence[TestId], finals: tuple[Run, ...]) -> Observation:
    results = [(run, result) for run in finals for result in results_for(test, run)]
    failed = [run for run, result in results if is_failure(result, run)]
    if failed:
        return Observation(Mark.FAILED, latest(failed), finals)
    passing = [run for run, result in results if result.outcome is Outcome.PASSED]
    passed = bool(passing) and all(_passed(case, finals) for case in needed)
    # The other cases of a function or file may be in the shard that went wrong.
    exact = all(result.test.covers(test) for _, result in results)
    trouble = _trouble(finals)
    if passed and (exact or (trouble is None and ran_to_the_end(finals))):
        return Observation(Mark.PASSED, latest(passing), finals)
    if trouble:
        return trouble
    return Observation(_no_verdict(needed or (test,), finals), latest(finals), finals)


def own_results(test: TestId, runs: Iterable[Run]) -> list[Result]:
    """A name without a class, or with a shorter path, also fits its namesakes."""
    results = [result for run in runs for result in results_for(test, run)]
    itself = [result for result in results if test.name and same_home(test, result.test)]
    return itself or results


def _outcomes(test: TestId, runs: Iterable[Run]) -> set[Outcome]:
    return {result.outcome for result in own_results(test, runs)}


def same_home(a: TestId, b: TestId) -> bool:
    """Mocha shows a test's file only when it fails."""
    return a.scope == b.scope and (
        a.file == b.file or (a.runner == "mocha" and not (a.file and b.file))
    )


def _passed(case: TestId, finals: Sequence[Run]) -> bool:
    return Outcome.PASSED in _outcomes(case, finals)


def ran_to_the_end(finals: Sequence[Run]) -> bool:
    ended = COMPLETED_STATES
    return len(finals) >= finals[0].job.shards and all(
        run.job.state in ended and not run.cut_short for run in finals
    )


def _trouble(finals: tuple[Run, ...]) -> Observation | None:
    """A failure of the job that may hide a failure of the test."""
    for run in finals:
        if run.job.state not in FAILING_STATES:
            continue
        if run.log is not LogState.READ:
            return Observation(
                Mark.UNREAD if run.log is LogState.UNREAD else Mark.LOST, run, finals
            )
        uncollected = any(result.outcome is Outcome.UNCOLLECTED for result in run.results)
        broke_off = run.cut_short or run.counts is None
        if uncollected or (
            broke_off and run.job.state is JobState.FAILED and not run.infrastructure
        ):
            return Observation(Mark.CRASHED, run, finals, run.signatures)
    return None


def _no_verdict(cases: Sequence[TestId], finals: Sequence[Run]) -> Mark:
    unpassed = [case for case in cases if not _passed(case, finals)]
    if any(_outcomes(case, finals) & {Outcome.SKIPPED, Outcome.XFAILED} for case in unpassed):
        return Mark.SKIPPED
    if any(run.job.state is JobState.RUNNING for run in finals):
        return Mark.RUNNING
    if not all_green(finals) or any(
        run.log is not LogState.READ or run.cut_short for run in finals
    ):
        return Mark.UNKNOWN
    return Mark.ABSENT if all(run.names_passes for run in finals) else Mark.UNNAMED
