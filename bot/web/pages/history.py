"""A test's page: its results on main, and how much of them the bot has read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from bot.features.issues.card import Headline, headline
from bot.features.issues.store import cards
from bot.history.model.flakiness import decisive, failure_rate
from bot.history.model.observations import Mark, Observation
from bot.history.model.series import Series, by_job, series_of_test
from bot.history.model.signature import signature
from bot.history.model.streaks import streak_of
from bot.history.model.summary import failed_once
from bot.history.model.unreported import Failure
from bot.history.model.visibility import private_jobs, quotable, visible_mark
from bot.history.store import by_test, summaries
from bot.history.store.by_test import TestRuns
from bot.history.store.chain import MainCommit
from bot.model import Cause, TestId
from bot.web.pages.new_issue import new_issue_url
from bot.web.pages.views import (
    FlakeView,
    IssueView,
    Site,
    TestView,
    cause_view,
    flake_view,
    issue_view,
    line,
    result_name,
    web_address,
)

MAX_ISSUES, MAX_CASES = 20, 50

FAILURES = ("failed", "crashed", "flaky")
# Of the runs on one commit, the first of these stands for all.
_RANKED = (
    *FAILURES,
    "passed",
    "skipped",
    "running",
    "unread",
    "unknown",
    "job-passed",
    "unnamed",
    "absent",
)


@dataclass(frozen=True, slots=True)
class CommitView:
    sha: str
    title: str
    committed_at: datetime
    url: str | None
    not_run_before: int = 0  # commits since the one before, on which none of the jobs ran


@dataclass(frozen=True, slots=True)
class Cell:
    result: str
    url: str | None
    signature: str | None = None


@dataclass(frozen=True, slots=True)
class JobRow:
    job: str | None  # None: of a private pipeline
    results: list[Cell | None]  # one for each commit; None where the job did not run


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
    counts: dict[str, int]  # of each result
    failures: int
    unconfirmed: int
    runs: int  # failures, passes and unconfirmed
    failure_rate: float | None
    flaky: bool  # by its results, or by what an open issue knows
    flakes: list[FlakeView]  # as the board lists them
    failing_since: str | None  # a commit
    first_failure: FirstFailure | None
    causes: list[SeenCause]
    issues: list[IssueView]
    new_issue_url: str | None  # for the latest failure, when no issue tracks the test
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
    every = [series_of_test(test, key, runs) for key, runs in by_job(found.history.runs).items()]
    results = sorted((seen for each in every for seen in each.by_build), key=lambda s: s.order)
    counted = [
        seen for each in every for seen in decisive(each) if visible_mark(seen) is not Mark.WITHHELD
    ]
    counts, rate = Counter(map(_result, results)), failure_rate(counted)
    failures = [seen for seen in results if seen.own and quotable([seen.run])]
    main = summaries.load(connection, site.repository.id, {s.job for s in every if s.job})
    # A summary goes back further than the page, and a series looks past skips.
    starts = [
        finding.streak.first
        for job in main.failing
        for finding in job.findings
        if any(map(test.overlaps, finding.tests)) and not job.private
    ]
    starts += [
        streak_of(each, seen).first for each in every if (seen := each.failing_since) and not before
    ]
    flakes = [flake_view(site, each) for each in main.flaky if test.covers(each.test)]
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
        jobs=_rows(every, found),
        counts={result: counts[result] for result in _RANKED},
        failures=rate.failures,
        unconfirmed=sum(seen.unconfirmed for seen in counted),
        runs=rate.runs,
        failure_rate=rate.value,
        flaky=flaky,
        flakes=flakes,
        failing_since=min(starts).sha if starts else None,
        first_failure=first and _first_failure(site, *first, commits),
        causes=_causes(failures, known),
        issues=[issue_view(site, issue, details, tracks=1) for issue in issues],
        new_issue_url=_new_issue(site, spelt, failures[-1], known)
        if failures and not issues
        else None,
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
    job = failed_once(seen.run, test, _cause(seen, known))
    return new_issue_url(site, Failure([(job, job.findings[0])]))


def _rows(every: Sequence[Series], found: TestRuns) -> list[JobRow]:
    private, rows = private_jobs(found.history.runs), []
    names = Counter(series.job_name for series in every if series.job not in private)
    for series in every:
        on_commit, job, label = defaultdict(list), series.job, None
        for seen in series.by_build:
            on_commit[seen.position].append(seen)
        if job and job not in private:
            label = line(job.name if names[job.name] == 1 else f"{job.name} ({job.pipeline})")
        cells = [_cell(on_commit[each.position], found.history.causes) for each in found.commits]
        rows.append(JobRow(label, cells))
    return sorted(rows, key=lambda row: (row.job is None, row.job or ""))


def _cell(results: Sequence[Observation], known: Mapping[str, Cause]) -> Cell | None:
    """One job on one commit, whose runs are oldest first."""
    if not results:
        return None
    seen = min(reversed(results), key=lambda seen: _RANKED.index(_result(seen)))
    healed = seen.own and _result(results[-1]) == "passed"
    cause = _cause(seen, known)
    result = "flaky" if healed else _result(seen)
    return Cell(result, web_address(seen.run.job.url), signature(cause) if cause else None)


def _result(seen: Observation) -> str:
    if seen.passed_on_retry:
        return "flaky"
    if seen.mark is Mark.UNKNOWN and seen.unconfirmed:
        return "job-passed"
    return result_name(visible_mark(seen))


def _cause(seen: Observation, known: Mapping[str, Cause]) -> Cause | None:
    its = (cause for name, cause in known.items() if name in seen.signatures)
    return min(its, key=lambda c: c.wrapper, default=None) if quotable([seen.run]) else None


def _causes(failures: Iterable[Observation], known: Mapping[str, Cause]) -> list[SeenCause]:
    logs = defaultdict(list)
    for seen in failures:
        if cause := _cause(seen, known):
            logs[cause].append(seen.run.job.url)
    return [
        SeenCause(cause_view(headline(cause)), len(urls), web_address(urls[-1]))
        for cause, urls in sorted(logs.items(), key=lambda item: -len(item[1]))
    ]
