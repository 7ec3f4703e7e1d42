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
from bot.model import JobState, Outcome, Report, Repository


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
            unnamed = not after.names_passes and test not in after.results and after.counts
            passed = after.results.get(test) is Outcome.PASSED or unnamed
            says_nothing = only_infrastructure(causes) or changes_it(snapshot.paths, test, causes)
            if passed and causes and not says_nothing:
                at = red.finished_at or job.build.created_at
                yield PullFlake(snapshot.pull.number, red.key, red.url, at, test, tuple(causes))
