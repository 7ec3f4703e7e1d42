"""A test's page: its results on main, and how much of them the bot has read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from bot.features.issues.card import Headline, headline, since_of
from bot.features.issues.store import cards
from bot.history.model.attempts import by_attempt, is_rated
from bot.history.model.flakiness import failure_rate
from bot.history.model.observations import Mark, Observation
from bot.history.model.series import Series, by_job
from bot.history.model.summary import FailingJob, failed_once
from bot.history.model.unreported import Failure, unreported
from bot.history.model.visibility import quotable, visible_mark
from bot.history.store import by_test, summaries
from bot.history.store.chain import MainCommit
from bot.model import Cause, JobKey, TestId
from bot.web.pages.flakes import FlakeView, flake_view
from bot.web.pages.grid import RANKED, JobRow, cause_of, folded_rows, job_rows, result_of
from bot.web.pages.matrices import name_failing
from bot.web.pages.new_issue import new_issue_url
from bot.web.pages.still_failing import series_by_job, still_failing
from bot.web.pages.views import (
    IssueView,
    SinceView,
    Site,
    TestView,
    cause_view,
    issue_view,
    line,
    since_view,
    web_address,
)

MAX_ISSUES, MAX_CASES, MAX_UNFILED = 20, 50, 10


@dataclass(frozen=True, slots=True)
class CommitView:
    sha: str
    title: str
    committed_at: datetime
    url: str | None
    not_run_before: int = 0  # commits since the one before, on which none of the jobs ran


@dataclass(frozen=True, slots=True)
class Unfiled:
    """A failure that the board lists as having no issue."""

    cause: Headline | None
    new_issue_url: str | None


@dataclass(frozen=True, slots=True)
class FirstFailure:
    commit: CommitView
    url: str | None


@dataclass(frozen=True, slots=True)
class SeenCause:
    cause: Headline
    count: int
    url: str | None  # of the latest log that shows it


@dataclass(frozen=True, slots=True)
class TestPage:
    repository: str
    test: TestView
    cases: list[TestView]
    case_count: int
    sampled: bool  # it stands for more cases than were counted
    commits: list[CommitView]  # oldest first
    not_run_after: int
    jobs: list[JobRow]
    folded: list[JobRow]  # one for all legs of a matrix
    counts: dict[str, int]  # of each result
    failures: int
    unconfirmed: int
    runs: int  # failures, passes and unconfirmed
    failure_rate: float | None
    flaky: bool  # by its results, or by what an open issue knows
    flakes: list[FlakeView]  # as the board lists them
    lately: FlakeView | None  # their sum, if the page stands for one test
    failing_since: str | None  # a commit
    since: SinceView | None
    failing_in: list[str]  # the jobs that may be named, with the legs of a matrix as one
    first_failure: FirstFailure | None
    causes: list[SeenCause]
    issues: list[IssueView]
    unfiled: list[Unfiled]
    new_issue_url: str | None  # the first of those; else the latest failure's, if no issue has it
    newest: bool  # False on a page of earlier commits
    older: str | None  # the page of earlier commits


def load_test_page(
    connection: Connection, site: Site, test: TestId, before: int | None
) -> TestPage:
    issues = cards.tracking(connection, site.repository.id, test)
    tracked = dict.fromkeys(each for issue in issues for each in issue.summary.tests)
    found = by_test.load(connection, site.repository.id, test, tracked, before)
    spelt = next((t for t in (*found.cases, *tracked) if _parts(t) == _parts(test)), test)
    shown, known = site.test(spelt), found.history.causes
    every, runs = series_by_job(test, found.history.runs), by_job(found.history.runs)
    attempts = {key: by_attempt(test, series, runs[key]) for key, series in every.items()}
    results = sorted((seen for its in attempts.values() for seen in its), key=lambda s: s.order)
    counted = [s for s in results if is_rated(s) and visible_mark(s) is not Mark.WITHHELD]
    counts, rate = Counter(map(result_of, results)), failure_rate(counted)
    failures = [seen for seen in results if seen.own and quotable([seen.run])]
    newest = every if before is None else {}
    failing = still_failing(connection, site.repository.id, test, found, newest)
    since = since_of(failing.values())
    # A failure's form names every job that shows it, so all are read if the test may be in one.
    main = summaries.load(connection, site.repository.id, found.failed_in)
    unfiled = []
    if main.failing:
        everywhere = summaries.load(connection, site.repository.id).failing
        unfiled = _unfiled(connection, site, test, everywhere)
    form = _new_issue(site, spelt, failures[-1], known) if failures and not issues else None
    own = [each for each in main.flaky if test.covers(each.test)]
    flakes, rows = [flake_view(site, [each]) for each in own], job_rows(attempts, found)
    alone = (
        i.summary for i in issues if not i.closed_at and all(map(test.covers, i.summary.tests))
    )
    flaky = bool(flakes) or any(summary.flaky for summary in alone)
    issues = sorted(issues, key=lambda issue: issue.closed_at is not None)[:MAX_ISSUES]
    details = cards.details(connection, site.repository.id, issues)
    cases = [case for case in found.cases if _parts(case) != _parts(test)]
    first, places = found.first_failure, found.commits
    commits = [
        _commit(site, place, max(0, place.position - previous.position - 1))
        for previous, place in zip((*places[:1], *places), places, strict=False)
    ]
    return TestPage(
        repository=site.repository.full_name,
        test=shown,
        cases=[site.test(case) for case in cases[:MAX_CASES]],
        case_count=len(cases),
        sampled=found.sampled,
        commits=commits,
        not_run_after=found.end - places[-1].position if places else 0,
        jobs=rows,
        folded=folded_rows(rows),
        counts={result: counts[result] for result in RANKED},
        failures=rate.failures,
        unconfirmed=sum(seen.unconfirmed for seen in counted),
        runs=rate.runs,
        failure_rate=rate.value,
        flaky=flaky,
        flakes=flakes,
        lately=flake_view(site, own) if len({each.test for each in own}) == 1 else None,
        failing_since=since.sha if since else None,
        since=since_view(site, since) if since else None,
        failing_in=_failing_in(connection, site, failing),
        first_failure=first and _first_failure(site, *first, commits),
        causes=_causes(failures, known),
        issues=[issue_view(site, issue, details, tracks=1) for issue in issues],
        unfiled=unfiled,
        new_issue_url=unfiled[0].new_issue_url if unfiled else form,
        newest=before is None,
        older=f"{shown.page}&before={places[0].position}" if found.has_older else None,
    )


def _parts(test: TestId) -> tuple[str | None, ...]:
    return test.file, test.scope, test.name, test.case


def _commit(site: Site, place: MainCommit, not_run_before: int = 0) -> CommitView:
    url = site.github("commit", place.sha)
    return CommitView(place.sha, line(place.title), place.committed_at, url, not_run_before)


def _first_failure(
    site: Site, place: MainCommit, url: str, shown: Iterable[CommitView]
) -> FirstFailure:
    commit = next((each for each in shown if each.sha == place.sha), _commit(site, place))
    return FirstFailure(commit, web_address(url))


def _new_issue(
    site: Site, test: TestId, seen: Observation, known: Mapping[str, Cause]
) -> str | None:
    job = failed_once(seen.run, test, cause_of(seen, known))
    return new_issue_url(site, Failure([(job, job.findings[0])]))


def _unfiled(
    connection: Connection, site: Site, test: TestId, failing: Sequence[FailingJob]
) -> list[Unfiled]:
    coverage = cards.coverage(cards.still_open(connection, site.repository.id))
    its = [each for each in unreported(failing, coverage) if any(map(test.overlaps, each.tests))]
    return [
        Unfiled(
            cause_view(headline(failure.cause)) if failure.cause else None,
            new_issue_url(site, failure),
        )
        for failure in its[:MAX_UNFILED]
    ]


def _failing_in(connection: Connection, site: Site, failing: Mapping[JobKey, Series]) -> list[str]:
    newest = quotable(series.failures[-1].run for series in failing.values())
    logs = [(run.job.key, run.job.url) for run in newest]
    return list(map(line, name_failing(connection, site.repository.id, logs)))


def _causes(failures: Iterable[Observation], known: Mapping[str, Cause]) -> list[SeenCause]:
    logs = defaultdict(list)
    for seen in failures:
        if cause := cause_of(seen, known):
            logs[cause].append(seen.run.job.url)
    return [
        SeenCause(cause_view(headline(cause)), len(urls), web_address(urls[-1]))
        for cause, urls in sorted(logs.items(), key=lambda item: -len(item[1]))
    ]
