"""What a pull request's retries show to be flaky. No I/O."""

from collections.abc import Iterator

from bot.features.pulls.decide import failed_tests
from bot.features.pulls.ownership import changes_it
from bot.features.pulls.snapshot import Snapshot
from bot.github.threads import Pull
from bot.history.model.findings import causes_of_test, only_infrastructure
from bot.history.model.flakiness import TOO_MANY_TO_BE_FLAKES
from bot.history.model.pull_flakes import PullFlake
from bot.history.model.pull_jobs import PullJob
from bot.model import JobState, Outcome, Report, Repository, TestId


def is_telling_retry(job: PullJob, pull: Pull, repository: Repository) -> bool:
    """A fork's log can say anything, and a private one may not be quoted."""
    healed = job.job.state is JobState.PASSED and bool(job.failed_before)
    return healed and pull.source_id == repository.id and job.build.disclosable


def flakes_in(snapshot: Snapshot) -> Iterator[PullFlake]:
    for job in snapshot.jobs:
        if not is_telling_retry(job, snapshot.pull, snapshot.repository):
            continue
        red = job.failed_before[-1]
        before, after = snapshot.logs.get(red.url), snapshot.logs.get(job.job.url)
        if not (isinstance(before, Report) and isinstance(after, Report)):
            continue
        tests = failed_tests(before)
        for test in tests if len(tests) <= TOO_MANY_TO_BE_FLAKES else ():
            causes = causes_of_test(test, before.causes)
            is_its_own = snapshot.paths is None or changes_it(snapshot.paths, test, causes)
            tells = causes and not (is_its_own or only_infrastructure(causes))
            if tells and _has_passed(test, before, after):
                at = red.finished_at or job.build.created_at
                yield PullFlake(snapshot.pull.number, red.key, red.url, at, test, tuple(causes))


def _has_passed(test: TestId, before: Report, after: Report) -> bool:
    """Where a log names no passes, its totals must have room for every test that had failed."""
    if after.names_passes or test in after.results or not (before.counts and after.counts):
        return after.results.get(test) is Outcome.PASSED
    then, now = before.counts, after.counts
    none_dropped = now.skipped + now.xfailed <= then.skipped + then.xfailed
    return none_dropped and now.passed >= then.passed + len(failed_tests(before))
