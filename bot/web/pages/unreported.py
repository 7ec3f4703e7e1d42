"""Failures on main that no open issue speaks for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from bot.model import Cause, TestId
from bot.store.board.failing import FailingJob
from bot.store.board.results import cause_for
from bot.triage.card import Headline, headline
from bot.triage.signature import signature
from bot.web.pages.coverage import Coverage
from bot.web.pages.filters import Filter
from bot.web.pages.new_issue import new_issue_url
from bot.web.pages.shown import ShownTest, Site, line, shown_cause, web_address

LISTED = 5  # tests, and jobs, of one failure


@dataclass(slots=True)
class Failure:
    """Of a private pipeline it has no cause and no tests, and one job whose name is not shown."""

    cause: Cause | None
    jobs: list[FailingJob] = field(default_factory=list)
    tests: dict[TestId, None] = field(default_factory=dict)

    @property
    def job_names(self) -> list[str]:
        return list(dict.fromkeys(job.key.name for job in self.jobs if job.build.disclosable))

    def is_kept(self, wanted: Filter) -> bool:
        cause, texts = self.cause, [test.id for test in self.tests]
        if cause:
            texts.append(f"{cause.type or ''}: {cause.message}")
        return wanted.keeps(texts, self.job_names, cause.category if cause else None, ["failing"])


@dataclass(frozen=True, slots=True)
class ShownJob:
    name: str | None  # None: of a private pipeline
    url: str | None


@dataclass(frozen=True, slots=True)
class ShownFailure:
    cause: Headline | None
    log: str  # a LogState, or "private"
    soft: bool  # the pipeline allows it to fail
    sha: str
    created_at: datetime
    tests: list[ShownTest]
    test_count: int
    more_tests: bool  # than were counted
    jobs: list[ShownJob]
    job_count: int
    new_issue_url: str | None


def unreported(failing: Iterable[FailingJob], coverage: Coverage) -> list[Failure]:
    """One for each cause. A cause that unrelated bugs share does not join different jobs."""
    found: dict[object, Failure] = {}
    for job in failing:
        for cause, test in _uncovered(job, coverage):
            if not job.build.disclosable:
                found[job.url] = Failure(None, [job])
                break
            shared = cause and not (cause.generic or cause.wrapper)
            key = (cause and signature(cause), None if shared else job.key)
            failure = found.setdefault(key, Failure(cause))
            if not failure.jobs or failure.jobs[-1] is not job:
                failure.jobs.append(job)
            if test:
                failure.tests[test] = None
    return sorted(found.values(), key=_is_soft)


def shown_failure(site: Site, failure: Failure) -> ShownFailure:
    newest, tests = failure.jobs[0], list(failure.tests)
    public = newest.build.disclosable
    jobs = [
        ShownJob(line(job.key.name) if public else None, web_address(job.url))
        for job in failure.jobs
    ]
    logs = [job.url for job in jobs if job.url]
    return ShownFailure(
        shown_cause(headline(failure.cause)) if failure.cause else None,
        newest.log.value if public else "private",
        _is_soft(failure),
        newest.build.sha,
        newest.build.created_at,
        [site.test(test) for test in tests[:LISTED]],
        len(tests),
        public and any(job.more_tests for job in failure.jobs),
        jobs[:LISTED],
        len(jobs),
        new_issue_url(site, tests, failure.job_names, failure.cause, logs),
    )


def _is_soft(failure: Failure) -> bool:
    return all(job.soft and job.build.disclosable for job in failure.jobs)


def _uncovered(job: FailingJob, covered: Coverage) -> Iterator[tuple[Cause | None, TestId | None]]:
    if covered.has_job(job.key):
        return
    if not job.tests:
        cause = next(iter(job.causes), None)
        if not (cause and covered.has_cause(cause)):
            yield cause, None
    for test in job.tests:
        if covered.issue_of(test) is None:
            cause = cause_for(test, job.causes)
            if not (cause and covered.has_cause(cause)):
                yield cause, test
