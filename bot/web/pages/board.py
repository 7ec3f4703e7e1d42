"""The board: what is broken on main now."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.features.issues.card import Headline
from bot.features.issues.store import cards
from bot.features.issues.store.cards import IssueCard
from bot.features.issues.unreported import Lead, with_leads
from bot.history.model.summary import FailingJob, FlakyTest
from bot.history.model.unreported import Coverage, Failure, unreported
from bot.history.store import summaries
from bot.web.pages import search
from bot.web.pages.filters import STATES, Filter
from bot.web.pages.flakes import FlakeView, by_test, flake_view
from bot.web.pages.matrices import name_failing
from bot.web.pages.unreported import FailureView, failure_view, is_kept
from bot.web.pages.views import IssueView, Site, cause_view, issue_view, line, state_of
from bot.web.pages.wording import plural

GROUPS_A_PAGE = 40
ROWS_A_GROUP = 3  # the others are listed by number
MAX_FAILURES, MAX_FLAKY, MAX_CLOSED = 25, 10, 10
LATELY = timedelta(days=14)
SEARCHED_CLOSED = 200


@dataclass(frozen=True, slots=True)
class Group:
    cause: Headline | None
    numbers: list[int]
    issues: list[IssueView]  # the oldest few


@dataclass(frozen=True, slots=True)
class NewestBuild:
    sha: str
    created_at: datetime
    finished: bool


@dataclass(frozen=True, slots=True)
class Board:
    repository: str
    branch: str
    newest_build: NewestBuild | None
    failing_jobs: int  # whose newest result is a failure, with or without an issue
    failing: list[str]  # their names, with the legs of a matrix as one
    filter: Filter
    jobs: list[str]  # that the filter can choose from
    categories: list[str]
    states: dict[str, int]  # open issues, before the filter
    open_issues: int
    matching_issues: int
    page: int
    pages: int
    groups: list[Group]
    unreported_count: int
    unreported: list[FailureView]
    flaky_count: int
    flaky: list[FlakeView]  # one for each test and job
    flaky_test_count: int
    flaky_tests: list[FlakeView]  # one for each test
    closed_count: int
    closed: list[IssueView]


def load_board(
    connection: Connection, site: Site, wanted: Filter, page: int, now: datetime
) -> Board:
    repo_id = site.repository.id
    still_open = cards.still_open(connection, repo_id)
    closed = cards.closed_by_bot(connection, repo_id, now - LATELY, SEARCHED_CLOSED)
    newest, failing, flakes, *_ = summaries.load(connection, repo_id)
    coverage = cards.coverage(still_open)
    failures = unreported(failing, coverage)
    kept = _kept_issues(connection, site, [*still_open, *closed], wanted)
    matching = [issue for issue in kept if not issue.closed_at]
    groups = _grouped(matching, {issue.number: issue for issue in still_open})
    pages = max(1, math.ceil(len(groups) / GROUPS_A_PAGE))
    page = min(max(page, 1), pages)
    groups = groups[(page - 1) * GROUPS_A_PAGE : page * GROUPS_A_PAGE]
    kept_closed = [issue for issue in kept if issue.closed_at]
    closed = kept_closed[:MAX_CLOSED]
    rows = [issue for group in groups for issue in group[:ROWS_A_GROUP]]
    details = cards.details(connection, repo_id, [*rows, *closed])
    led = with_leads(connection, repo_id, failures, now)
    kept_failures = [each for each in led if is_kept(*each, wanted)]
    flaky_tests = _kept_flakes(site, flakes, coverage, wanted)
    kept_pairs = {(flake.test, flake.job) for its in flaky_tests for flake in its}
    kept_flakes = [flake for flake in flakes if (flake.test, flake.job) in kept_pairs]

    jobs = {job for issue in still_open for job in issue.summary.jobs}
    jobs.update(*(failure.job_names for failure in failures), (flake.job.name for flake in flakes))
    causes = [*(issue.summary.cause for issue in still_open), *(f.cause for f in failures)]
    categories = {cause.category for cause in causes if cause}
    categories.update(flake.category for flake in flakes if flake.category)
    red = [job for job in failing if not job.soft]

    def flaky(its: Sequence[FlakyTest]) -> FlakeView:
        return flake_view(site, its, coverage.issue_of(its[0].test))

    def unfiled(failure: Failure, lead: Lead) -> FailureView:
        names = _names(connection, repo_id, failure.jobs) if len(failure.jobs) > 1 else []
        return failure_view(site, _job_first(failure, wanted), lead, names)

    def row(issue: IssueCard) -> IssueView:
        return issue_view(site, issue, details, tracks=1, job=wanted.job)

    return Board(
        repository=site.repository.full_name,
        branch=site.repository.default_branch,
        newest_build=NewestBuild(newest.sha, newest.created_at, newest.finished)
        if newest
        else None,
        failing_jobs=len({job.key for job in red}),
        failing=_names(connection, repo_id, red),
        filter=wanted,
        jobs=sorted(set(map(line, jobs)), key=str.casefold),
        categories=sorted(categories),
        states=_count_states(still_open),
        open_issues=len(still_open),
        matching_issues=len(matching),
        page=page,
        pages=pages,
        groups=[_group(group, row) for group in groups],
        unreported_count=len(kept_failures),
        unreported=[unfiled(*each) for each in kept_failures[:MAX_FAILURES]],
        flaky_count=len(kept_flakes),
        flaky=[flaky([flake]) for flake in kept_flakes[:MAX_FLAKY]],
        flaky_test_count=len(flaky_tests),
        flaky_tests=[flaky(its) for its in flaky_tests[:MAX_FLAKY]],
        closed_count=len(kept_closed),
        closed=[row(issue) for issue in closed],
    )


def _names(connection: Connection, repo_id: int, red: Sequence[FailingJob]) -> list[str]:
    public = [(job.key, job.url) for job in red if not job.private]
    names = list(map(line, name_failing(connection, repo_id, public)))
    private = len({job.key for job in red if job.private})
    return [*names, plural(private, "private job")] if private else names


def _kept_issues(
    connection: Connection, site: Site, issues: Sequence[IssueCard], wanted: Filter
) -> list[IssueCard]:
    kept = list(filter(wanted.admits_issue, issues) if wanted else issues)
    if not (query := wanted.q):
        return kept
    details = cards.outlines(connection, site.repository.id, kept)

    def is_found(issue: IssueCard) -> bool:
        row = issue_view(site, issue, details, tracks=1, job=wanted.job)
        hidden = [*(test.id for test in issue.summary.tests), *issue.summary.jobs]
        return search.in_issue(row, hidden).has(query)

    return list(filter(is_found, kept))


def _kept_flakes(
    site: Site, flakes: Iterable[FlakyTest], coverage: Coverage, wanted: Filter
) -> list[list[FlakyTest]]:
    tests = by_test(f for f in flakes if wanted.admits([f.job.name], f.category, ["flaky"]))
    if not (query := wanted.q):
        return tests

    def is_found(its: Sequence[FlakyTest]) -> bool:
        row = flake_view(site, its, coverage.issue_of(its[0].test))
        return search.in_flake(row, (flake.job.name for flake in its)).has(query)

    return list(filter(is_found, tests))


def _job_first(failure: Failure, wanted: Filter) -> Failure:
    """A row has room for only a few logs and tests."""
    parts = sorted(failure.parts, key=lambda part: line(part[0].key.name) != wanted.job)
    return replace(failure, parts=parts)


def _grouped(
    issues: Iterable[IssueCard], everyone: Mapping[int, IssueCard]
) -> list[list[IssueCard]]:
    """As the comments group them: a shared signature that proves little does not join issues."""
    groups = defaultdict(list)
    for issue in issues:
        groups[_oldest_duplicate(issue, everyone)].append(issue)
    return sorted(groups.values(), key=_urgency)


def _oldest_duplicate(issue: IssueCard, everyone: Mapping[int, IssueCard]) -> int:
    """All that a card names may have closed since it was made. The oldest still names the group."""
    number = issue.number
    while (known := everyone.get(number)) and known.summary.duplicate_of:
        older = [each for each in known.summary.duplicate_of if each not in issue.summary.apart]
        if not older:
            break
        number = next((each for each in older if each in everyone), older[0])
    return number


def _urgency(group: Sequence[IssueCard]) -> tuple[int, int]:
    return min(STATES.index(state_of(issue.summary)) for issue in group), -group[-1].number


def _count_states(issues: Sequence[IssueCard]) -> dict[str, int]:
    counts = Counter(state_of(issue.summary) for issue in issues)
    counts["flaky"] = sum(issue.summary.flaky for issue in issues)
    return {state: counts[state] for state in STATES}


def _group(group: Sequence[IssueCard], row: Callable[[IssueCard], IssueView]) -> Group:
    cause = next((issue.summary.cause for issue in group if issue.summary.cause), None)
    return Group(
        cause and cause_view(cause),
        [issue.number for issue in group],
        [row(issue) for issue in group[:ROWS_A_GROUP]],
    )
