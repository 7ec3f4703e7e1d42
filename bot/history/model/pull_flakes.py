"""Flakes that pull requests have shown. They are never a pass, and never a failure, of main."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.github.threads import Pull
from bot.history.model.findings import causes_of_test, only_infrastructure
from bot.history.model.flakiness import TOO_MANY_TO_BE_FLAKES
from bot.history.model.own_changes import changes_it
from bot.history.model.pull_jobs import PullJob, failed_tests
from bot.history.model.sameness import is_same_failure
from bot.model import Cause, JobKey, LogState, Outcome, Report, Repository, TestId


@dataclass(frozen=True, slots=True)
class PullFlake:
    """It failed, and passed on a retry of the same commit. Stored as JSON."""

    pull: int
    job: JobKey
    url: str
    at: datetime
    test: TestId
    causes: tuple[Cause, ...]


def is_telling_retry(job: PullJob, pull: Pull, repository: Repository) -> bool:
    """A fork's log can say anything, and a private one may not be quoted."""
    return job.healed and pull.source_id == repository.id and job.build.disclosable


def flakes_of(
    job: PullJob, pull: int, logs: Mapping[str, Report | LogState], paths: Sequence[str] | None
) -> Iterator[PullFlake]:
    """Of a telling retry. `paths` are those that the pull request changes; None: too many."""
    red = job.failed_before[-1]
    before, after = logs.get(red.url), logs.get(job.job.url)
    if not (isinstance(before, Report) and isinstance(after, Report)):
        return
    tests = failed_tests(before)
    for test in tests if len(tests) <= TOO_MANY_TO_BE_FLAKES else ():
        causes = causes_of_test(test, before.causes)
        is_its_own = paths is None or changes_it(paths, test, causes)
        tells = causes and not (is_its_own or only_infrastructure(causes))
        if tells and _has_passed(test, before, after):
            at = red.finished_at or job.build.created_at
            yield PullFlake(pull, red.key, red.url, at, test, tuple(causes))


def flakes_like(
    test: TestId, causes: Sequence[Cause], flakes: Iterable[PullFlake]
) -> list[PullFlake]:
    own = (flake for flake in flakes if test.overlaps(flake.test))
    return [flake for flake in own if is_same_failure(test, causes, flake.causes)]


def _has_passed(test: TestId, before: Report, after: Report) -> bool:
    """Where a log names no passes, its totals must have room for every test that had failed."""
    if after.names_passes or test in after.results or not (before.counts and after.counts):
        return after.results.get(test) is Outcome.PASSED
    then, now = before.counts, after.counts
    none_dropped = now.skipped + now.xfailed <= then.skipped + then.xfailed
    return none_dropped and now.passed >= then.passed + len(failed_tests(before))
