"""How the failing tests fare in a pull request. It is shown, and counts for nothing. No I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.history.model.observations import Mark, observe_test
from bot.history.model.pull_jobs import PullJob
from bot.history.model.unstored import with_report
from bot.model import COMPLETED_STATES, FAILING_STATES, Definition, JobKey, Report, Run, TestId


class Trial(StrEnum):
    """The more telling first."""

    DELETES = "deletes"
    SKIPS = "skips"
    FAILS = "fails"
    ABSENT = "absent"  # from a log that names what ran
    RETRIED = "retried"  # it failed, and then passed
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
    position: int | None = None  # in main, once it is known to be there


def jobs_like(key: JobKey, jobs: Sequence[PullJob]) -> list[PullJob]:
    """Pull requests may have a pipeline of their own, with the same jobs."""
    own = [each for each in jobs if each.job.key.pipeline == key.pipeline]
    return [each for each in own or jobs if each.job.key.name == key.name]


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
    if any(each.running for each in shards):
        return Trial.RUNNING, None
    ended = [each for each in shards if each.job.state in COMPLETED_STATES]
    if not ended:
        return Trial.NOT_RUN, None
    failed = next((each.job.url for each in ended if each.job.state in FAILING_STATES), None)
    green = not failed and len(ended) == len(shards)
    if test is None:
        if not green:
            return Trial.FAILS if failed else Trial.NOT_RUN, failed
        trial, url = Trial.PASSES, ended[0].job.url
    else:
        seen = observe_test(test, (), [_run(test, each, logs) for each in ended])[0]
        trial, url = _OF_MARKS.get(seen.mark, Trial.GREEN), seen.run.job.url
        withheld = not seen.run.build.disclosable and trial not in (Trial.PASSES, Trial.FAILS)
        if withheld or (not green and trial in (Trial.GREEN, Trial.ABSENT)):
            return Trial.NOT_RUN, failed
    if trial in (Trial.PASSES, Trial.GREEN):
        for earlier in (job for each in ended for job in each.failed_before):
            if test is None or _has_failed(test, logs.get(earlier.url)):
                return Trial.RETRIED, earlier.url
    return trial, url


def _has_failed(test: TestId, report: Report | None) -> bool:
    return report is not None and any(map(test.overlaps, report.tests))


def _run(test: TestId, pull_job: PullJob, logs: Mapping[str, Report]) -> Run:
    run = Run(pull_job.build, pull_job.job, 0, pull_job.build.created_at)
    if (report := logs.get(pull_job.job.url)) is None:
        return run
    return with_report(run, report, {each: each for each in report.results if test.overlaps(each)})
