"""How the failing tests fare in a pull request. It is shown, and counts for nothing. No I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.history.model.observations import Mark, observe_test
from bot.history.model.pull_jobs import PullJob
from bot.history.model.unstored import with_report
from bot.model import Definition, JobKey, JobState, Report, Run, TestId


class Trial(StrEnum):
    """The more telling first."""

    DELETES = "deletes"
    SKIPS = "skips"
    FAILS = "fails"
    ABSENT = "absent"  # from a log that names what ran
    RUNNING = "running"
    NOT_RUN = "not-run"
    GREEN = "green"  # the job is, and its log does not show the test
    PASSES = "passes"


_OF_MARKS = {
    Mark.PASSED: Trial.PASSES,
    Mark.FAILED: Trial.FAILS,
    Mark.SKIPPED: Trial.SKIPS,
    Mark.ABSENT: Trial.ABSENT,
}

Place = tuple[TestId | None, JobKey]


@dataclass(frozen=True, slots=True)
class Fix:
    """Stored as JSON."""

    pull: int
    merged: bool
    trial: Trial = Trial.NOT_RUN
    url: str | None = None  # of the job that shows it


def jobs_like(key: JobKey, jobs: Sequence[PullJob]) -> list[PullJob]:
    """Pull requests may have a pipeline of their own, with the same jobs."""
    named = [each for each in jobs if each.job.key.name == key.name]
    return [each for each in named if each.job.key == key] or named


def try_places(
    places: Sequence[Place], jobs: Sequence[PullJob], logs: Mapping[str, Report]
) -> tuple[Trial, str | None]:
    """`logs` are by their jobs' addresses."""
    found = [_try(test, jobs_like(key, jobs), logs) for test, key in places]
    return min(found, key=lambda each: list(Trial).index(each[0]), default=(Trial.NOT_RUN, None))


def by_source(before: Definition, after: Definition) -> Trial | None:
    """What the pull request does to a test's definition, if that keeps it from running."""
    if not before.found:
        return None
    if not after.found:
        return Trial.DELETES
    more = after.conditional > before.conditional or after.inversions > before.inversions
    return Trial.SKIPS if more else None


def _try(
    test: TestId | None, shards: Sequence[PullJob], logs: Mapping[str, Report]
) -> tuple[Trial, str | None]:
    ended = [each for each in shards if each.job.state in (JobState.PASSED, JobState.FAILED)]
    failed = next((each.job.url for each in ended if each.failed), None)
    if any(each.running for each in shards) or not ended:
        return Trial.RUNNING if any(each.running for each in shards) else Trial.NOT_RUN, None
    if test is None:
        return (Trial.FAILS, failed) if failed else (Trial.PASSES, ended[0].job.url)
    seen = observe_test(test, (), [_run(test, each, logs) for each in ended])[0]
    trial, private = _OF_MARKS.get(seen.mark), not seen.run.build.disclosable
    if trial is None or (private and trial not in (Trial.PASSES, Trial.FAILS)):
        return (Trial.NOT_RUN, failed) if failed or private else (Trial.GREEN, ended[0].job.url)
    return trial, seen.run.job.url


def _run(test: TestId, pull_job: PullJob, logs: Mapping[str, Report]) -> Run:
    run = Run(pull_job.build, pull_job.job, 0, pull_job.build.created_at)
    if (report := logs.get(pull_job.job.url)) is None:
        return run
    return with_report(run, report, {each: each for each in report.results if test.overlaps(each)})
