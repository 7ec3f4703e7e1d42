"""Which tasks an event calls for. Most call for none, and cost no write to find that out."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from cachetools import TTLCache
from sqlalchemy import Connection

from bot.ci.buildkite.webhooks import BuildHook
from bot.context import repositories
from bot.context.issue_filter import IssueFilter
from bot.context.services import CACHED_REPOSITORIES, Services
from bot.errors import RetryLater, ServiceError
from bot.features.fixes import store as fixes
from bot.features.fixes.claims import may_claim
from bot.features.issues.store import issues
from bot.features.pulls import store as pulls
from bot.github.webhooks import (
    AccountHook,
    CommentHook,
    Hook,
    InstallationHook,
    IssueHook,
    PullHook,
    PushHook,
    RepositoriesHook,
    RepositoryHook,
    RunHook,
)
from bot.model import BuildRef, RepoRef
from bot.queue import tasks
from bot.queue.tasks import Task
from bot.rules.loading import REPOSITORY_FILE

T = TypeVar("T")

IDLE_ACTIONS = frozenset(
    {
        "assigned",
        "unassigned",
        "milestoned",
        "demilestoned",
        "pinned",
        "unpinned",
        "typed",
        "untyped",
    }
)
# After these an issue that we follow may no longer carry the trigger label.
PARTING_ACTIONS = frozenset({"unlabeled", "closed", "reopened", "deleted", "transferred"})
CLAIMING_ACTIONS = frozenset({"opened", "edited", "synchronize", "closed", "reopened"})
_MAY_ASK = re.compile(r"(?i)[/@!.][\w./-]{1,40}\s+status")
STRANGER_SECONDS = 600  # between requests to read the rules of a repository that we do not know
READ_SECONDS = 3.5  # with the next, still within the five in which a webhook is answered
LOGIN_SECONDS = 1  # a webhook waits no longer than this for GitHub to tell us our own name


class Router:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._default = IssueFilter.of(services.rules, dry_run=False)
        self._strangers: TTLCache[int, bool] = TTLCache(CACHED_REPOSITORIES, STRANGER_SECONDS)

    async def tasks_for(self, hook: Hook | None) -> list[Task]:
        match hook:
            case CommentHook() if hook.issue.is_pull:
                return await self._for_pull_comment(hook)
            case IssueHook() | CommentHook():
                return await self._for_issue(hook)
            case RunHook() if hook.action == "completed" and (number := hook.run.probed_issue):
                return [tasks.reconcile_issue(hook.repo, number)]
            case RunHook() if hook.action == "completed" and hook.on_main:
                build = BuildRef("actions", hook.run.workflow, hook.run.id)
                return [tasks.ingest_build(hook.repo, build)]
            case RunHook() if hook.action == "completed" and hook.of_a_pull:
                build = BuildRef("actions", hook.run.workflow, hook.run.id)
                wanted = await self._follows(hook.repo.id, hook.run.head_branch)
                return [tasks.place_pull_build(hook.repo, build)] * wanted
            case PullHook() if hook.action in CLAIMING_ACTIONS:
                return await self._for_pull(hook)
            case PushHook() if hook.on_main:
                rules = [tasks.reload_rules(hook.repo)] if hook.may_change(REPOSITORY_FILE) else []
                return [*rules, tasks.poll_builds(hook.repo)]
            case RepositoryHook():
                return _for_repository(hook)
            case InstallationHook() | RepositoriesHook() | AccountHook():
                self._services.app.forget(hook.installation_id)  # its token has the old rights
                return _for_installation(hook)
        return []

    async def tasks_for_buildkite(self, hook: BuildHook) -> list[Task]:
        """Its webhook names no repository, so a pull request's is kept if any may want it."""
        if not hook.is_pull:
            return [tasks.route_buildkite_build(hook.ref)]
        wanted = hook.event != "job.finished" and await self._read(_wants_builds_of, hook.pull)
        return [tasks.route_buildkite_build(hook.ref, of_a_pull=True)] * wanted

    async def _for_pull(self, hook: PullHook) -> list[Task]:
        """A new title, body or base may take an excuse back."""
        repo, number = hook.repo, hook.number
        is_fix = may_claim(hook.body) or await self._read(fixes.any_followed, repo.id, None, number)
        state = await self._read(pulls.get, repo.id, number) if hook.action == "edited" else None
        looks = [tasks.look_at_pull(repo, number)] if state and state.failed_jobs else []
        return [tasks.read_claims(repo, number)] * is_fix + looks

    async def _for_pull_comment(self, hook: CommentHook) -> list[Task]:
        """The rules' prefix is not known here, but every command starts with a sign."""
        if hook.action == "deleted" or not _MAY_ASK.search(hook.comment.body):
            return []
        watch, first_heard = await self._watch(hook.repo.id)
        wanted = (watch.notes or first_heard) and not await self._is_our_own(hook)
        return [tasks.look_at_pull(hook.repo, hook.issue.number)] * wanted

    async def _follows(self, repo_id: int, branch: str) -> bool:
        watch, first_heard = await self._watch(repo_id)
        return watch.notes or first_heard or await self._read(fixes.any_followed, repo_id, branch)

    async def _for_issue(self, hook: IssueHook | CommentHook) -> list[Task]:
        if hook.issue.is_pull or hook.action in IDLE_ACTIONS:
            return []
        watch, first_heard = await self._watch(hook.repository.id)
        if watch.wants(hook.issue) or await self._is_parting(hook, watch):
            return [] if await self._is_our_own(hook) else [await self._look_at(hook)]
        # Its own rules may want this issue. Reading them also finds such issues.
        return [tasks.catch_up(hook.repo)] if first_heard else []

    async def _look_at(self, hook: IssueHook | CommentHook) -> Task:
        comment = hook.comment if isinstance(hook, CommentHook) else None
        if comment and hook.action == "created" and (written_at := comment.created_at):
            stored = await self._read(repositories.get, hook.repo.id)
            if stored is None or written_at < stored.installed_at:
                return tasks.early_comment(hook.repo, hook.issue.number, written_at)
        return tasks.reconcile_issue(hook.repo, hook.issue.number)

    async def _watch(self, repo_id: int) -> tuple[IssueFilter, bool]:
        """The repository's rules as last read, and whether it is time to ask for them."""
        if watch := self._services.filters.get(repo_id):
            return watch, False
        stored = await self._read(repositories.get, repo_id)
        text = stored.watch if stored else None
        watch = self._services.filters[repo_id] = (
            IssueFilter.from_json(text) if text else self._default
        )
        if text or repo_id in self._strangers:
            return watch, False
        self._strangers[repo_id] = True
        return watch, True

    async def _is_parting(self, hook: IssueHook | CommentHook, watch: IssueFilter) -> bool:
        if hook.action not in PARTING_ACTIONS or not isinstance(hook, IssueHook):
            return False
        if hook.label and watch.label:  # the issue may be in the middle of its first triage
            return hook.label.casefold() == watch.label.casefold()
        return bool(await self._read(issues.known_numbers, hook.repo.id, [hook.issue.number]))

    async def _read(self, query: Callable[..., T], *args: object) -> T:
        async with asyncio.timeout(READ_SECONDS):
            return await self._services.db.read(query, *args)

    async def _is_our_own(self, hook: IssueHook | CommentHook) -> bool:
        """Other bots count like people. If GitHub cannot say who we are, look again to be safe."""
        if hook.sender_is_bot:
            with suppress(TimeoutError, ServiceError, RetryLater):
                async with asyncio.timeout(LOGIN_SECONDS):
                    return hook.sender == await self._services.github.login()
        return False


def _wants_builds_of(connection: Connection, pull: int | None) -> bool:
    followed = pull is not None and fixes.any_followed(connection, None, None, pull)
    return followed or repositories.any_has_notes(connection)


def _for_repository(hook: RepositoryHook) -> list[Task]:
    if hook.action == "deleted":
        return [tasks.sync_installation(hook.installation_id)] if hook.installation_id else []
    found = [tasks.catch_up(hook.repo)]
    if hook.action == "edited":  # another default branch may have other rules
        found.append(tasks.reload_rules(hook.repo))
    return found


def _for_installation(hook: InstallationHook | RepositoriesHook | AccountHook) -> list[Task]:
    added: tuple[RepoRef, ...] = ()
    if isinstance(hook, RepositoriesHook):
        added = hook.added
    elif isinstance(hook, InstallationHook) and hook.action == "created":
        added = hook.repos
    elif hook.action == "deleted":
        return [tasks.uninstall(hook.installation_id)]
    return [*map(tasks.welcome, added), tasks.sync_installation(hook.installation_id)]
