"""The board's list of failures without an issue."""

from dataclasses import dataclass
from datetime import datetime

from bot.features.issues.card import Headline, headline
from bot.history.model.unreported import Failure
from bot.web.pages.filters import Filter
from bot.web.pages.new_issue import new_issue_url
from bot.web.pages.search import cause_texts
from bot.web.pages.views import Site, TestView, cause_view, line, web_address

LISTED = 5  # tests, and jobs, of one failure


@dataclass(frozen=True, slots=True)
class JobView:
    name: str | None  # None: of a private pipeline
    url: str | None


@dataclass(frozen=True, slots=True)
class FailureView:
    cause: Headline | None
    log: str  # a LogState, "private", or "crowded": it has more causes than are kept
    soft: bool  # the pipeline allows it to fail
    sha: str
    created_at: datetime
    since: str  # the commit on which it began to fail
    tests: list[TestView]
    test_count: int
    more_tests: bool  # than were counted
    jobs: list[JobView]
    job_count: int
    new_issue_url: str | None


def is_kept(failure: Failure, wanted: Filter) -> bool:
    cause, texts = failure.cause, [test.id for test in failure.tests]
    if cause:
        texts += filter(None, cause_texts(headline(cause)))
    texts += ["allowed to fail"] * failure.soft
    category, commits = (
        cause.category if cause else None,
        [failure.jobs[0].sha, failure.streak.first.sha],
    )
    return wanted.keeps(texts, failure.job_names, category, ["failing"], commits)


def failure_view(site: Site, failure: Failure) -> FailureView:
    newest, tests = failure.jobs[0], list(failure.tests)
    jobs = [
        JobView(None if job.private else line(job.key.name), web_address(job.url))
        for job in failure.jobs
    ]
    return FailureView(
        cause_view(headline(failure.cause)) if failure.cause else None,
        "private" if newest.private else "crowded" if failure.crowded else newest.log.value,
        failure.soft,
        newest.sha,
        newest.created_at,
        failure.streak.first.sha,
        [site.test(test) for test in tests[:LISTED]],
        len(tests),
        failure.more_tests,
        jobs[:LISTED],
        len(jobs),
        new_issue_url(site, failure),
    )
