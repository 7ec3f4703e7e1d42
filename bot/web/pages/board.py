"""The board: what is broken on main now."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.features.issues.card import Detail, Headline
from bot.features.issues.store import cards
from bot.features.issues.store.cards import IssueCard
from bot.history.model.unreported import unreported
from bot.history.store import summaries
from bot.web.pages.filters import STATES, Filter
from bot.web.pages.unreported import FailureView, failure_view, is_kept
from bot.web.pages.views import (
    FlakeView,
    IssueView,
    Site,
    cause_view,
    flake_view,
    issue_view,
    line,
    state_of,
)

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
    flaky: list[FlakeView]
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
    matching = list(filter(wanted.keeps_issue, still_open)) if wanted else still_open
    groups = _grouped(matching, {issue.number: issue for issue in still_open})
    pages = max(1, math.ceil(len(groups) / GROUPS_A_PAGE))
    page = min(max(page, 1), pages)
    groups = groups[(page - 1) * GROUPS_A_PAGE : page * GROUPS_A_PAGE]
    kept_closed = list(filter(wanted.keeps_issue, closed))
    closed = kept_closed[:MAX_CLOSED]
    rows = [issue for group in groups for issue in group[:ROWS_A_GROUP]]
    details = cards.details(connection, repo_id, [*rows, *closed])
    kept_failures = [failure for failure in failures if is_kept(failure, wanted)]
    kept_flakes = [f for f in flakes if wanted.keeps([f.test.id], [f.job.name], None, ["flaky"])]

    jobs = {job for issue in still_open for job in issue.summary.jobs}
    jobs.update(*(failure.job_names for failure in failures), (flake.job.name for flake in flakes))
    causes = [*(issue.summary.cause for issue in still_open), *(f.cause for f in failures)]
    return Board(
        repository=site.repository.full_name,
        branch=site.repository.default_branch,
        newest_build=NewestBuild(newest.sha, newest.created_at, newest.finished)
        if newest
        else None,
        failing_jobs=len({job.key for job in failing if not job.soft}),
        filter=wanted,
        jobs=sorted(set(map(line, jobs)), key=str.casefold),
        categories=sorted({cause.category for cause in causes if cause}),
        states=_count_states(still_open),
        open_issues=len(still_open),
        matching_issues=len(matching),
        page=page,
        pages=pages,
        groups=[_group(site, group, details) for group in groups],
        unreported_count=len(kept_failures),
        unreported=[failure_view(site, failure) for failure in kept_failures[:MAX_FAILURES]],
        flaky_count=len(kept_flakes),
        flaky=[flake_view(site, f, coverage.issue_of(f.test)) for f in kept_flakes[:MAX_FLAKY]],
        closed_count=len(kept_closed),
        closed=[issue_view(site, issue, details, tracks=1) for issue in closed],
    )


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


def _group(site: Site, group: Sequence[IssueCard], details: Mapping[int, Detail]) -> Group:
    cause = next((issue.summary.cause for issue in group if issue.summary.cause), None)
    return Group(
        cause and cause_view(cause),
        [issue.number for issue in group],
        [issue_view(site, issue, details, tracks=1) for issue in group[:ROWS_A_GROUP]],
    )
