"""Whether anything has happened since the last pass, in three requests.

ETags would not do, since they may not outlast a token, and a workflow's lasts for one run.
"""

from dataclasses import dataclass, field
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import Connection

from bot.app.catch_up import OVERLAP
from bot.app.pull_requests import LOOK_BACK
from bot.ci.actions import ActionsProvider
from bot.context.issue_filter import IssueFilter
from bot.context.repo import RepoContext
from bot.db import cache
from bot.db.cache import LASTING
from bot.errors import TROUBLE
from bot.features.fixes.claims import claimed_issues
from bot.features.issues.store import issues
from bot.features.issues.threads import changed_by_others
from bot.github import WorkflowRun
from bot.github.client import PAGE_SIZE
from bot.history.store import builds
from bot.history.sync.fetching import HUNG_AFTER
from bot.history.sync.listing import LATEST_BUILDS
from bot.history.sync.polling import is_caught_up
from bot.model import Trigger

_KEY = cache.key("seen")


@dataclass(frozen=True, slots=True)
class Seen:
    """By the last pass that left nothing undone. Stored as JSON."""

    account: str | None = None
    head: str | None = None
    # These two hold for as long as that is main's head.
    packages: frozenset[str] = frozenset()
    own_workflows: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()  # each of one build or issue, as it was then
    newest_run: datetime | None = None


_SEEN = TypeAdapter(Seen)


@dataclass(slots=True)
class News:
    of_builds: bool = False  # of main
    of_issues: bool = False  # or of pull requests, or their builds
    probed: set[int] = field(default_factory=set)  # issues whose bisect has a new result
    marks: set[str] = field(default_factory=set)
    newest_run: datetime | None = None

    def note_build(self, mark: str, seen: Seen, *, of_a_pull: bool) -> None:
        self.marks.add(mark)
        if mark not in seen.marks:
            self.of_issues |= of_a_pull
            self.of_builds |= not of_a_pull


def load(connection: Connection, repo_id: int) -> Seen:
    return _SEEN.validate_python(cache.last_known(connection, repo_id, _KEY) or {})


def save(connection: Connection, repo_id: int, seen: Seen, now: datetime) -> None:
    cache.put(connection, repo_id, _KEY, _SEEN.dump_python(seen, mode="json"), now + LASTING)


def mark_of(run: WorkflowRun) -> str:
    return cache.key("", run.id, run.run_attempt, run.conclusion)


async def look_for_news(repo: RepoContext, seen: Seen) -> News:
    """What cannot be read counts as news: the tasks that follow deal with the trouble."""
    news = News(of_builds=not await is_caught_up(repo), of_issues=repo.stored.swept_at is None)
    try:
        await _note_runs(repo, seen, news)
        await _note_buildkite(repo, seen, news)
    except TROUBLE:
        news.of_builds = True
    try:
        await _note_issues(repo, seen, news)
    except TROUBLE:
        news.of_issues = True
    return news


async def _note_runs(repo: RepoContext, seen: Seen, news: News) -> None:
    provider, page = repo.providers["actions"], list[WorkflowRun]()
    assert isinstance(provider, ActionsProvider)
    async for run in repo.api.runs():
        page.append(run)
        if len(page) == PAGE_SIZE:
            break
    for run in page:
        on_main = provider.lists.build(run).trigger is not Trigger.ELSEWHERE
        probed = run.conclusion and run.probed_issue
        if on_main or probed or (run.conclusion and provider.lists.pull_build(run)):
            news.note_build(mark := mark_of(run), seen, of_a_pull=not (on_main or probed))
            news.probed.update([probed] if probed and mark not in seen.marks else [])
    news.newest_run = page[0].created_at if page else None
    if len(page) == PAGE_SIZE:  # what has left the page may have news too
        oldest, listed = page[-1].created_at, {run.id for run in page}
        running = await repo.db.read(builds.unfinished, repo.ref.id, repo.now() - HUNG_AFTER)
        news.of_builds |= not (oldest and seen.newest_run and oldest < seen.newest_run)
        news.of_builds |= any(
            b.ref.provider == "actions" and b.ref.number not in listed for b in running
        )


async def _note_buildkite(repo: RepoContext, seen: Seen, news: News) -> None:
    if provider := repo.providers.get("buildkite"):
        of_main = (await provider.list_builds(since=None, limit=LATEST_BUILDS)).builds
        others = [each.build for each in await provider.pull_builds_since(repo.now() - LOOK_BACK)]
        for build in (*of_main, *others):
            mark = cache.key("", build.ref, build.revision, build.finished)
            news.note_build(mark, seen, of_a_pull=build not in of_main)


async def _note_issues(repo: RepoContext, seen: Seen, news: News) -> None:
    if (swept_at := repo.stored.swept_at) is None:
        return
    watch, changed = IssueFilter.of(repo.rules, dry_run=repo.dry_run), []
    followed = set(await repo.db.read(issues.open_numbers, repo.ref.id))
    async for each in repo.api.issues(state="all", since=swept_at - OVERLAP, pulls=True):
        if each.is_pull:
            told = each if watch.notes else (each.state, claimed_issues(each.body, repo.repository))
            news.marks.add(mark := cache.key("", each.number, told))
            news.of_issues |= mark not in seen.marks and bool(watch.notes or followed)
        elif watch.wants(each) or each.number in followed:
            news.marks.add(mark := cache.key("", each))
            changed += [each] * (mark not in seen.marks)
    news.of_issues |= bool(await changed_by_others(repo, changed))
