"""Catches up with one repository and does all that is due, by the tasks that a server would run."""

import asyncio
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from pathlib import Path

from sqlalchemy import Connection

from bot.app import sweep
from bot.app.catch_up import LONGEST_LOOK_BACK, note_rules
from bot.app.handlers import handle
from bot.app.serverless import news
from bot.app.serverless.news import Seen
from bot.app.serverless.schedule import Schedule
from bot.app.serverless.workflow_run import Event
from bot.ci.actions.workflows import read_workflow
from bot.context import repositories
from bot.context import rules as stored_rules
from bot.context.repo import RepoContext, open_repo
from bot.context.services import Services
from bot.db import cache
from bot.errors import MissingPermission, RetryLater
from bot.github import TokenGitHub
from bot.history.model.landing import LONG_AGO
from bot.history.sync.commits import PAGE
from bot.history.sync.listing import last_walk
from bot.logs import describe
from bot.model import RepoRef, Repository
from bot.queue import store as stored_tasks
from bot.queue import tasks
from bot.queue.engine import wall_clock
from bot.queue.local_engine import LocalEngine
from bot.queue.queue import DurableQueue
from bot.queue.runner import Runner
from bot.queue.store import QueuedTask, TaskState
from bot.queue.tasks import Task

ROUNDS = 2  # the second takes in the pass's own writes, and what happened meanwhile
GRACE = 60  # seconds for the task that is under way when time is up


class Shortage(StrEnum):
    QUOTA = "quota"
    TIME = "time"


@dataclass(slots=True)
class Outcome:
    account: str | None = None
    writes: list[tuple[int | None, str]] = field(default_factory=list)  # by issue
    errors: dict[str, str] = field(default_factory=dict)  # by what was being done
    missing: set[str] = field(default_factory=set)  # permissions
    rules_problems: tuple[str, ...] = ()
    dry_run: bool = False
    short_of: Shortage | None = None
    skimmed: bool = False  # some green builds are yet to be read


@dataclass(frozen=True, slots=True)
class Terms:
    seconds: float
    event: Event = field(default_factory=Event)
    workflow: str | None = None  # the path of the one that it runs in
    upload: Path | None = None  # the folder for the state, if that travels as an artifact
    say: Callable[[str], None] = lambda line: None
    stop: asyncio.Event = field(default_factory=asyncio.Event)
    on_task: Callable[[str], None] = lambda doing: None
    run_id: int = 0  # of its workflow's run


class SinglePass:
    def __init__(
        self, services: Services, queue: DurableQueue, repository: Repository, terms: Terms
    ) -> None:
        assert isinstance(services.github, TokenGitHub)
        self.services, self._queue, self._github = services, queue, services.github
        self.repository, self._terms = repository, terms
        self._ref = RepoRef(0, repository.id, repository.full_name)
        self._deadline = time.monotonic() + terms.seconds
        self._schedule, self._outcome = Schedule(repository.id), Outcome()
        self._unsettled = self._cold = False
        self._announced: list[tuple[int | None, str]] = []
        services.serverless = True
        services.on_write = lambda number, what: self._announced.append((number, what))

    async def run(self) -> Outcome:
        outcome = self._outcome
        try:
            async with asyncio.timeout(self._terms.seconds + GRACE):
                await self._catch_up()
        except TimeoutError:
            outcome.short_of = Shortage.TIME
        except RetryLater:
            outcome.short_of = Shortage.QUOTA
        outcome.missing |= self._github.refused
        explained = outcome.short_of or outcome.errors or self._schedule.notes_refused
        if not explained and await self._has_work_left():
            outcome.short_of = Shortage.QUOTA
        return outcome

    async def _catch_up(self) -> None:
        services, db, outcome = self.services, self.services.db, self._outcome
        seen = await db.read(news.load, self._ref.id)
        identity = await self._github.identify(seen.account)
        self._github.act_as(identity, partial(services.pacer.wait, 0))
        outcome.account = identity.account
        # People give commands only where the bot is set up, so all of them count.
        await db.run(repositories.save, 0, self.repository, LONG_AGO)
        if seen.account not in (None, identity.account):
            await db.run(repositories.set_watch, self._ref.id, None)
        await self._queue.run_now(self._held_up)
        await db.run(news.save, self._ref.id, Seen(identity.account), services.now())
        seen, moved = await self._follow_main(replace(seen, account=identity.account))
        for number in range(ROUNDS):
            seen = await self._round(seen, first=number == 0, moved=moved and number == 0)
            if not self._unsettled or outcome.short_of or await self._has_work_left():
                break
        await sweep.prune(services)
        if not (outcome.short_of or self._github.limits.was_short or await self._has_work_left()):
            await db.run(news.save, self._ref.id, seen, services.now())

    async def _follow_main(self, seen: Seen) -> tuple[Seen, bool]:
        """While main stands still, nothing that was read from its files is read again."""
        services, api = self.services, self._github.repo(self._ref)
        try:
            commits = await api.commits(self.repository.default_branch, limit=PAGE)
        except MissingPermission:
            commits = []
        head = cache.key("", self.repository, [commit.sha for commit in commits])
        if head == seen.head and commits:
            await services.db.run(stored_rules.confirm, self._ref.id, services.now())
            services.packages[self._ref.id], services.own_workflows = (
                seen.packages,
                seen.own_workflows,
            )
            return seen, False
        await services.db.run(stored_rules.expire, self._ref.id)
        if commits and (path := self._terms.workflow) and path not in services.own_workflows:
            file = read_workflow(await api.file(path) or b"")
            if file and len(file.jobs) == 1:  # else it is CI too
                services.own_workflows |= {path}
        return replace(seen, head=head, own_workflows=services.own_workflows), True

    async def _round(self, seen: Seen, *, first: bool, moved: bool) -> Seen:
        services, started = self.services, self.services.now()
        self._terms.on_task("looking for news")
        services.pulls.clear()
        repo = await open_repo(services, self._ref)
        self._outcome.rules_problems, self._outcome.dry_run = repo.rules_problems, repo.dry_run
        packages = services.packages[self._ref.id]
        await note_rules(repo)
        found = await news.look_for_news(repo := await open_repo(services, self._ref), seen)
        self._cold = repo.stored.swept_at is None
        services.skims |= self._cold and first
        if moved or found.of_builds:  # so whatever needs main's results asks for them first
            await services.db.run(cache.drop, self._ref.id, "caught-up")
        if moved or found.of_builds or found.of_issues:
            await self._queue.put(tasks.catch_up(self._ref))
        elif (
            (swept := repo.stored).watch
            and swept.swept_at
            and started - swept.swept_at > LONGEST_LOOK_BACK
        ):
            await services.db.run(repositories.mark_swept, self._ref.id, swept.watch, started)
        await tasks.wake(self._queue, self._ref, found.probed)
        if first:
            await self._queue_what_is_due(repo, found.marks)
        self._unsettled = self._cold
        assert isinstance(self._queue.engine, LocalEngine)
        await self._queue.engine.one_by_one(Runner(self._queue, self._handle), self._pick)
        self._outcome.skimmed = (await last_walk(repo)).skimmed
        marks = frozenset(found.marks)
        return replace(seen, packages=packages, marks=marks, newest_run=found.newest_run)

    async def _queue_what_is_due(self, repo: RepoContext, listed: Collection[str]) -> None:
        event = self._terms.event
        for task in await event.tasks(repo, listed):
            await self._queue.put(task, delivery=event.id)
        if event.name == "workflow_dispatch" and repo.stored.swept_at is None:  # a first try
            await self._queue.put(tasks.welcome(self._ref))
        await sweep.wake_due_issues(self.services)
        await self._queue.put(tasks.review_failures(self._ref))

    def _pick(self, waiting: Sequence[QueuedTask]) -> QueuedTask | None:
        now = wall_clock()
        entry = self._schedule.pick(waiting, now, patient=not self._github.limits.was_short)
        wait = max(0, (entry.due_at - now).total_seconds()) if entry else 0
        if entry and (self._terms.stop.is_set() or time.monotonic() + wait >= self._deadline):
            self._outcome.short_of = Shortage.TIME
            return None
        return entry

    async def _handle(self, task: Task) -> None:
        outcome, doing, refused = self._outcome, _doing(task), self._github.refused
        self._terms.on_task(doing)
        outcome.errors.pop(doing, None)
        self.services.rebuilding = (
            self._cold and task.kind == "reconcile" and "unchanged" not in task.args
        )
        try:
            await handle(self.services, task)
        except Exception as error:
            self._schedule.note(task, error)
            is_note = task.kind == "pull" and isinstance(error, MissingPermission)
            if not (is_note or isinstance(error, RetryLater)):
                outcome.errors[doing] = describe(error).partition(": ")[2] or describe(error)
            del self._announced[-1:]  # it may be the one that failed
            raise
        finally:
            if task.kind == "pull" and "issues: write" in refused:  # a note is an issue's comment
                refused ^= {"issues: write", "pull_requests: write"}
                self._announced.clear()
            outcome.missing |= refused
            again = set(outcome.writes if outcome.dry_run else ())  # each look plans them anew
            outcome.writes += (new := [each for each in self._announced if each not in again])
            self._unsettled |= bool(new) and task.kind != "pull"  # nothing follows from a note
            refused.clear()
            self._announced.clear()

    def _held_up(self, connection: Connection) -> list[QueuedTask]:
        """What stopped them was another pass's trouble."""
        held = stored_tasks.in_states(connection, TaskState.RETRY, TaskState.PARKED)
        return [replace(entry, failures=0) for entry in held if self._schedule.is_own(entry)]

    async def _has_work_left(self) -> bool:
        """Other than what waits for its time."""
        states = (state for state in TaskState if state is not TaskState.LATER)
        left = await self.services.db.read(stored_tasks.in_states, *states)
        return any(map(self._schedule.is_own, left))


def _doing(task: Task) -> str:
    if number := task.args.get("number") or task.args.get("pull"):
        return f"looking at #{number}"
    return {
        "rules": "reading the rules",
        "welcome": "creating the labels",
        "catch_up": "listing the issues",
        "failures": "reviewing main's failures",
    }.get(task.kind, "reading builds")
