"""A test's page: its results on main, and how much of them the bot has read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection

from bot.model import JobKey, JobState, LogState, Outcome, TestId
from bot.store.board import cards, results
from bot.store.board.results import Place, Results, TestRun
from bot.triage.card import Headline, headline
from bot.triage.signature import signature
from bot.web.pages.new_issue import new_issue_url
from bot.web.pages.shown import (
    ShownIssue,
    ShownTest,
    Site,
    line,
    shown_cause,
    shown_issue,
    web_address,
)

MAX_ISSUES, MAX_CASES = 20, 50

FAILURES = ("failed", "crashed", "flaky")
# The job passed, so the test did not fail, but nothing shows that it ran.
UNCONFIRMED = ("job-passed", "unnamed")
# Of the shards on one commit, the first of these stands for all.
_TELLING = (*FAILURES, "passed", "skipped", "running", "unread", "unknown", *UNCONFIRMED, "absent")
_OF_OUTCOME = {
    Outcome.FAILED: "failed",
    Outcome.UNCOLLECTED: "crashed",
    Outcome.UNFINISHED: "crashed",
    Outcome.FLAKY: "flaky",
    Outcome.PASSED: "passed",
    Outcome.SKIPPED: "skipped",
    Outcome.XFAILED: "skipped",
}


@dataclass(frozen=True, slots=True)
class ShownCommit:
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
    commit: ShownCommit
    url: str | None


@dataclass(frozen=True, slots=True)
class SeenCause:
    cause: Headline
    count: int
    url: str | None  # of the latest log that shows it


@dataclass(frozen=True, slots=True)
class HistoryPage:
    repository: str
    test: ShownTest
    cases: list[ShownTest]
    case_count: int
    sampled: bool  # it stands for more cases than were counted
    commits: list[ShownCommit]  # oldest first
    not_run_after: int
    jobs: list[JobRow]
    counts: dict[str, int]  # of each result
    failures: int
    unconfirmed: int
    runs: int  # failures, passes and unconfirmed
    failure_rate: float | None
    first_failure: FirstFailure | None
    causes: list[SeenCause]
    issues: list[ShownIssue]
    new_issue_url: str | None  # for the latest failure, when no issue tracks the test
    newest: bool  # False on a page of earlier commits
    older: str | None  # the page of earlier commits


def load_history(
    connection: Connection, site: Site, test: TestId, before: int | None
) -> HistoryPage:
    issues = cards.tracking(connection, site.repository.id, test)
    tracked = dict.fromkeys(each for issue in issues for each in issue.summary.tests)
    found = results.load(connection, site.repository.id, test, tracked, before)
    spelt = next((t for t in (*found.cases, *tracked) if _parts(t) == _parts(test)), test)
    shown, rows = site.test(spelt), _rows(found)
    cells = [cell for row in rows for cell in row.results if cell]
    counts = Counter(cell.result for cell in cells)
    failures = sum(counts[result] for result in FAILURES)
    # Every failed job's log is read and few others are, so passes alone would inflate the rate.
    unconfirmed = sum(counts[result] for result in UNCONFIRMED)
    runs = failures + counts["passed"] + unconfirmed
    issues = sorted(issues, key=lambda issue: issue.closed_at is not None)[:MAX_ISSUES]
    details = cards.details(connection, site.repository.id, issues)
    cases = [case for case in found.cases if _parts(case) != _parts(test)]
    first, places = found.first_failure, found.commits
    commits = [
        _commit(site, place, max(0, place.position - previous.position - 1))
        for previous, place in zip((*places[:1], *places), places, strict=False)
    ]
    return HistoryPage(
        repository=site.repository.full_name,
        test=shown,
        cases=[site.test(case) for case in cases[:MAX_CASES]],
        case_count=len(cases),
        sampled=found.sampled,
        commits=commits,
        not_run_after=found.end - places[-1].position if places else 0,
        jobs=rows,
        counts={result: counts[result] for result in _TELLING},
        failures=failures,
        unconfirmed=unconfirmed,
        runs=runs,
        failure_rate=failures / runs if runs else None,
        first_failure=first and _first_failure(site, *first, commits),
        causes=_causes(found.runs, cells),
        issues=[shown_issue(site, issue, details, tracks=1) for issue in issues],
        new_issue_url=None if issues else _new_issue(site, spelt, found.runs),
        newest=before is None,
        older=f"{shown.page}&before={places[0].position}" if found.has_older else None,
    )


def _parts(test: TestId) -> tuple[str | None, ...]:
    return test.file, test.scope, test.name, test.case


def _new_issue(site: Site, test: TestId, runs: Sequence[TestRun]) -> str | None:
    failed = (run for run in reversed(runs) if run.disclosable and _result(run) in FAILURES)
    run = next(failed, None)
    return new_issue_url(site, [test], [run.job.name], run.cause, [run.url]) if run else None


def _commit(site: Site, place: Place, not_run_before: int = 0) -> ShownCommit:
    url = site.github("commit", place.sha)
    return ShownCommit(place.sha, line(place.title), place.at, url, not_run_before)


def _first_failure(
    site: Site, place: Place, url: str, shown: Iterable[ShownCommit]
) -> FirstFailure:
    commit = next((each for each in shown if each.sha == place.sha), _commit(site, place))
    return FirstFailure(commit, web_address(url))


def _rows(found: Results) -> list[JobRow]:
    jobs: dict[JobKey, dict[int, list[TestRun]]] = defaultdict(lambda: defaultdict(list))
    for run in found.runs:
        jobs[run.job][run.position].append(run)
    private = {run.job for run in found.runs if not run.disclosable}
    names = Counter(key.name for key in jobs if key not in private)

    def label(key: JobKey) -> str | None:
        if key in private:
            return None
        return line(key.name if names[key.name] == 1 else f"{key.name} ({key.pipeline})")

    rows = [
        JobRow(label(key), [_cell(runs[place.position]) for place in found.commits])
        for key, runs in jobs.items()
    ]
    return sorted(rows, key=lambda row: (row.job is None, row.job or ""))


def _cell(runs: Sequence[TestRun]) -> Cell | None:
    """One job on one commit, whose runs are oldest first."""
    if not runs:
        return None
    told = [(_result(run), run) for run in runs]
    result, run = min(reversed(told), key=lambda pair: _TELLING.index(pair[0]))
    if result in FAILURES:
        last = {r.shard: said for said, r in told if said in (*FAILURES, "passed")}
        if set(last.values()) == {"passed"}:
            result = "flaky"
    return Cell(result, web_address(run.url), signature(run.cause) if run.cause else None)


def _result(run: TestRun) -> str:
    said = {_OF_OUTCOME[outcome] for outcome in run.outcomes}
    if run.state is JobState.CANCELLED:
        said.discard("crashed")  # it was stopped, and did not break
    result = min(said, key=_TELLING.index, default=None) or _without_verdict(run)
    if run.disclosable or result == "passed":
        return result
    return "failed" if result in FAILURES else "unknown"


def _without_verdict(run: TestRun) -> str:
    if run.state is JobState.RUNNING:
        return "running"
    if run.log is not LogState.READ:
        return "job-passed" if run.state is JobState.PASSED else "unread"
    if run.state is not JobState.PASSED:
        return "unknown"
    return "absent" if run.names_passes else "unnamed"


def _causes(runs: Iterable[TestRun], cells: Iterable[Cell]) -> list[SeenCause]:
    latest = {signature(run.cause): (run.cause, run.url) for run in runs if run.cause}
    counts = Counter(cell.signature for cell in cells if cell.signature)
    return [
        SeenCause(shown_cause(headline(latest[name][0])), count, web_address(latest[name][1]))
        for name, count in counts.most_common()
    ]
