"""The board's list of failures without an issue."""

from dataclasses import dataclass
from datetime import datetime

from bot.features.issues.card import Headline, Release, Since, headline
from bot.features.issues.unreported import Lead
from bot.history.model.unreported import Failure
from bot.web.pages import wording
from bot.web.pages.filters import Filter
from bot.web.pages.new_issue import new_issue_url
from bot.web.pages.search import Searchable, cause_texts, lead_texts
from bot.web.pages.views import (
    SinceView,
    Site,
    SuspectView,
    TestView,
    cause_view,
    line,
    release_view,
    since_view,
    suspect_view,
    web_address,
)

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
    first_failure: SinceView | None
    job_names: list[str]  # with the legs of a matrix folded
    suspect: SuspectView | None
    releases: list[Release]


def is_kept(failure: Failure, lead: Lead, wanted: Filter) -> bool:
    cause, suspect = failure.cause, lead.suspect
    if not wanted.admits(failure.job_names, cause.category if cause else None, ["failing"]):
        return False
    texts = [
        *(test.id for test in failure.tests),
        *failure.job_names,
        "failing",
        *(cause_texts(headline(cause)) if cause else [wording.LOGS[_log(failure)]]),
        *lead_texts(suspect, lead.releases),
        wording.since(not failure.streak.after_pass),
        wording.RAN_ON,
        "allowed to fail" if failure.soft else None,
    ]
    commits = [failure.jobs[0].sha, failure.streak.first.sha, suspect.sha if suspect else None]
    numbers = [suspect.pull] if suspect else []
    return not wanted.q or Searchable(texts, commits, numbers).has(wanted.q)


def _log(failure: Failure) -> str:
    newest = failure.jobs[0]
    return "private" if newest.private else "crowded" if failure.crowded else newest.log.value


def failure_view(site: Site, failure: Failure, lead: Lead, names: list[str]) -> FailureView:
    newest, tests, first = failure.jobs[0], failure.tests, failure.streak.first
    since = Since(
        first.position, first.sha, first.finished_at, first.url, not failure.streak.after_pass
    )
    jobs = [
        JobView(None if job.private else line(job.key.name), web_address(job.url))
        for job in failure.jobs
    ]
    return FailureView(
        cause_view(headline(failure.cause)) if failure.cause else None,
        _log(failure),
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
        None if newest.private else since_view(site, since),
        names,
        suspect_view(site, lead.suspect) if lead.suspect else None,
        list(map(release_view, lead.releases)),
    )
