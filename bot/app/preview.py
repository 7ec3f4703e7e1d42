"""A dry run with a person's token and a throwaway database."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from tempfile import TemporaryDirectory
from typing import TypeVar

from bot.context import repositories
from bot.context.repo import RepoContext, open_repo
from bot.context.services import Services, open_services
from bot.errors import InputError, RetryLater, ServiceError, may_pass
from bot.features.commands.overrides import Overrides
from bot.features.issues.decide import IssuePlan, decide
from bot.features.issues.gather import gather
from bot.features.issues.labels import is_wanted
from bot.features.issues.lifecycle import Lifecycle, StoredIssue
from bot.features.issues.reconcile import look
from bot.features.issues.reports import parse_texts, read_report
from bot.features.issues.store import issues
from bot.features.issues.store.saving import save
from bot.features.issues.threads import read_thread
from bot.features.issues.triage import Triage
from bot.github import TokenGitHub
from bot.github.threads import Issue, Thread
from bot.history.model.fingerprint import fingerprint
from bot.history.model.landing import LONG_AGO
from bot.history.sync.ingest import poll_builds
from bot.model import BuildkiteLink, RepoRef
from bot.queue import tasks
from bot.queue.queue import open_queue
from bot.queue.runner import Runner
from bot.queue.tasks import Task
from bot.redaction import redact
from bot.settings import Settings
from bot.writes.executor import Action, Executor, Outdated
from bot.writes.markers import MARKER
from bot.writes.plan import Transition

T = TypeVar("T")
LONGEST_WAIT = 90  # seconds; Buildkite's limit lifts within a minute, GitHub's may take an hour
ROUNDS = 3  # of reading the logs that the installed bot would get to in the background
MAX_LINKED = 20  # open issues that are indexed by their linked logs, which are slow to read


@dataclass(frozen=True, slots=True)
class Preview:
    issue: Issue
    triage: Triage  # for a closed issue, as it would be if it were open
    actions: Sequence[Action]
    transition: Transition | None
    hindrance: str | None  # why the bot would leave the issue alone


@asynccontextmanager
async def open_preview(
    settings: Settings, where: str | BuildkiteLink
) -> AsyncIterator[RepoContext]:
    """Of the repository with that name, or the one that the link's pipeline builds."""
    settings = settings.model_copy(update={"dry_run": True, "public_url": None})
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="ci-sheriff-"))
        queue = await stack.enter_async_context(
            open_queue(f"sqlite:///{folder}/preview.db", alone=True)
        )
        services = await stack.enter_async_context(
            open_services(settings, queue.db, queue, as_app=False)
        )
        assert isinstance(services.github, TokenGitHub)
        full_name = where if isinstance(where, str) else await _built_by(services, where)
        repository = await services.github.find_repository(full_name)
        if repository is None:
            raise InputError(f"{full_name} does not exist, or GITHUB_TOKEN cannot read it")
        # People give commands only where the bot is installed, so all of them count.
        await queue.db.run(repositories.save, 0, repository, LONG_AGO)
        repo = await open_repo(services, RepoRef(0, repository.id, repository.full_name))

        async def sync(task: Task) -> None:
            if task.kind != "poll":  # issues are looked at when they are asked for
                return
            try:
                await poll_builds(repo)
            except ServiceError as error:
                if may_pass(error):  # else the answer tells of it, and no operator has to
                    raise

        await stack.enter_async_context(queue.engine.running(Runner(queue, sync)))
        yield repo


async def _built_by(services: Services, link: BuildkiteLink) -> str:
    if services.buildkite is None:
        raise InputError(
            "BUILDKITE_API_TOKEN is not set. It needs the scopes read_pipelines, read_builds, "
            "read_build_logs and read_artifacts."
        )
    name, server = f"{link.organization}/{link.pipeline}", services.settings.github_server_url
    pipeline = await services.buildkite.pipeline(name)
    if pipeline is None:
        raise InputError(
            f"The pipeline {name} does not exist, or BUILDKITE_API_TOKEN cannot read it"
        )
    if (full_name := pipeline.repository_name(server)) is None:
        raise InputError(f"The pipeline {name} builds no repository of {server}")
    return full_name


async def index_issues(repo: RepoContext) -> list[Issue]:
    """Index the open and lately closed issues. Returns the open, oldest first."""
    label, days = repo.rules.labels.trigger, repo.rules.duplicates.seen_before_days
    if label is None:
        return []
    since = repo.now() - timedelta(days=days)
    found = [issue async for issue in repo.api.issues(label=label)]
    found += [issue async for issue in repo.api.issues(label=label, state="closed", since=since)]
    wanted = [issue for issue in found if not issue.has_label(repo.rules.labels.ignore)]
    linked = 0
    for issue in wanted:
        (report,) = await parse_texts(repo, [(issue.title, issue.body)])
        if issue.is_open and report.links and not report.causes and linked < MAX_LINKED:
            linked += 1
            with suppress(ServiceError, RetryLater):  # its own preview tells of the trouble
                reading = await read_report(repo, Thread(issue), Overrides(), refresh=False)
                report = reading.evidence.report
        stored = StoredIssue(
            issue.number, redact(issue.title), issue.created_at, fingerprint(report), Lifecycle()
        )
        if not issue.is_open:
            stored = replace(stored, closed_at=issue.closed_at, closed_as=issue.state_reason)
        await repo.db.run(issues.save, repo.ref.id, stored)
    return sorted((issue for issue in wanted if issue.is_open), key=lambda issue: issue.number)


async def preview(repo: RepoContext, issue: Issue) -> Preview:
    thread = await patiently(lambda: read_thread(repo, issue.number, even_unwanted=True))
    if thread is None:
        raise ServiceError(f"#{issue.number} is gone", 404)
    # With a person's token, the bot's own comment is all that tells its login.
    own = (c.author for c in thread.comments if c.author_is_bot and c.has_marker(MARKER))
    thread = replace(thread, login=next(own, None))
    plan, actions = await _look(repo, thread)
    triage = plan.triage
    if not triage.is_open:
        await repo.db.run(issues.remove, repo.ref.id, issue.number)
        as_if_open = replace(thread.changed(state="open"), events=())
        triage = decide(await gather(repo, as_if_open)).triage
    if hindrance := _hindrance(repo, thread):
        return Preview(issue, triage, (), None, hindrance)
    return Preview(issue, triage, actions, plan.triage.transition, None)


async def _look(repo: RepoContext, thread: Thread) -> tuple[IssuePlan, list[Action]]:
    for rounds_left in reversed(range(ROUNDS + 1)):
        executor = Executor(repo, save, thread)
        try:
            plan = await patiently(partial(look, repo, executor))
        except Outdated:
            raise ServiceError("the issue changed while it was read; try again", 409) from None
        history = plan.triage.history
        if (history.complete and plan.triage.blame.complete) or history.retry_after > LONGEST_WAIT:
            break
        if rounds_left:
            await repo.queue.put(tasks.poll_builds(repo.ref), delay=history.retry_after)
            await repo.queue.idle(within=history.retry_after)
    return plan, executor.actions


def duplicate_groups(previews: Iterable[Preview]) -> list[list[int]]:
    groups: dict[int, set[int]] = {}
    for each in previews:
        numbers = {each.issue.number, *(other.number for other in each.triage.relatives.duplicates)}
        merged = numbers.union(*(groups.get(number, ()) for number in numbers))
        groups |= dict.fromkeys(merged, merged)
    return sorted(map(sorted, {frozenset(group) for group in groups.values() if len(group) > 1}))


def _hindrance(repo: RepoContext, thread: Thread) -> str | None:
    names = repo.rules.labels
    if thread.issue.has_label(names.ignore):
        return f"it has the label {names.ignore}"
    if not is_wanted(thread, repo.rules):
        return f"it lacks the label {names.trigger}"
    if repo.repository.archived:
        return "the repository is archived"
    return "it is locked" if thread.issue.locked else None


async def patiently(step: Callable[[], Awaitable[T]], tries: int = 5) -> T:
    try:
        return await step()
    except RetryLater as wait:
        if wait.seconds > LONGEST_WAIT or tries == 1:
            raise
        await asyncio.sleep(wait.seconds)
    return await patiently(step, tries - 1)
