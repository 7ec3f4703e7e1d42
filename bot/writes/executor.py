"""Carries plans out. Nothing but this and `filer.py` writes to GitHub or starts a job.

Every write can be repeated after a crash: a comment is found again by its marker and its author.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

import structlog
from sqlalchemy import Connection

from bot import metrics
from bot.ci.provider import Provider, SafeJobs, WouldRelease
from bot.context.repo import RepoContext
from bot.errors import RetryLater, ServiceError
from bot.github.threads import Comment, Stamp, Thread
from bot.parsing.issue.flakiness import is_flaky_label
from bot.queue import tasks
from bot.queue.tasks import wake
from bot.writes import storm_guard
from bot.writes.labels import add_labels, unless_refused
from bot.writes.markers import MARKER, PULL_MARKER, note_marker, reply_marker, text_of
from bot.writes.plan import (
    Assign,
    CommandReply,
    Ingest,
    LabelChange,
    MendComment,
    Plan,
    PostNote,
    PutComment,
    Record,
    RequireUnchanged,
    Save,
    SetState,
    Start,
    StartJob,
    StartResult,
    Transition,
    Wake,
    WakeAt,
    WithdrawNote,
    Write,
    earliest,
)
from bot.writes.storm_guard import Slot, comment_slot, routine_slot, state_slots

# Takes the repository's id and the issue's number. False: the plan is out of date.
Store = Callable[[Connection, int, int, Record], bool]

WRITES_TO_CHANGE_STATE = 6  # the comment, labels, the note and the change itself
LONGEST_TIMER = timedelta(hours=1)  # a later look is left to the sweep
CHANGES = {
    Transition.CLOSE: "close it as completed",
    Transition.CLOSE_AS_DUPLICATE: "close it as a duplicate",
    Transition.REOPEN: "reopen it",
}

log = structlog.get_logger()


class Outdated(Exception):
    """What the plan rests on has changed. Its remaining writes were not made."""


class StaleThread(Outdated):
    """The issue must be read from GitHub again."""


class Action(NamedTuple):
    """A write that was made, or that a dry run would have made."""

    what: str
    text: str = ""


async def store_only(
    repo: RepoContext, number: int, store: Store, write: Save | Wake | Ingest
) -> None:
    """The writes that stay within the bot."""
    match write:
        case Save(record, observed) if observed or not repo.dry_run:
            if not await repo.db.run(store, repo.ref.id, number, record):
                raise Outdated
        case Wake(numbers):
            await wake(repo.queue, repo.ref, numbers)
        case Ingest(build) if not repo.dry_run:
            await repo.queue.put(tasks.ingest_build(repo.ref, build))


class Writer:
    """Knows about dry runs."""

    def __init__(self, repo: RepoContext, number: int | None = None) -> None:
        self.actions: list[Action] = []
        self._repo, self._log = repo, log.bind(issue=number) if number else log
        self._subject = number

    def _allows(self, *what: str, text: str = "") -> bool:
        """Every write to GitHub or CI is told here."""
        self.actions += [Action(each, text) for each in what]
        for each in what:
            self._repo.services.on_write(self._subject, each)
        if self._repo.dry_run:
            self._log.info("dry run: nothing is written", would=what, text=text or None)
        return not self._repo.dry_run


class Executor(Writer):
    """For one issue or pull request. `thread` follows the writes, as GitHub's answers may lag."""

    def __init__(
        self, repo: RepoContext, store: Store, thread: Thread, unverified: Stamp | None = None
    ):
        """`unverified` is the thread's stamp, if it was not read just now."""
        super().__init__(repo, thread.issue.number)
        self.thread, self._store, self._unverified = thread, store, unverified
        self._number = thread.issue.number
        self._guard = repo.rules.operator.storm_guard
        self._may_edit = False
        self._holds_back = repo.services.rebuilding and bool(thread.marked(MARKER))
        self._wake_at: datetime | None = None

    async def execute(self, plan: Plan) -> dict[str, StartResult]:
        """Returns how the jobs that it started went, by their ids."""
        self._may_edit, self._wake_at, results = plan.urgent, plan.wake_at, {}
        for write in plan.writes:
            await self._prepare(write)
        for write in plan.writes:
            if isinstance(write, Start):
                results[write.id] = await self._start(write)
            else:
                await self._write(write)
        if not results:
            await self._schedule()
        return results

    async def _prepare(self, write: Write) -> None:
        """What could stop it half way is settled before anything is written."""
        repo = self._repo
        if isinstance(write, Start):
            await self._verify()
        elif isinstance(write, SetState):
            await repo.services.pacer.require_room(repo.ref.installation_id, WRITES_TO_CHANGE_STATE)
            slots = state_slots(self._guard, self._number, write.transition, write.ordinal)
            if not await self._claim(*slots):
                raise Outdated

    async def _write(self, write: Write) -> None:
        api = self._repo.api
        match write:
            case PutComment():
                await self._put_comment(write)
            case PostNote(marker, text) if not self.thread.marked(marker):
                if await self._claim(comment_slot(self._guard, self._number, marker)):
                    await self._put("a note", marker, text)
            case MendComment(comment_id, body, what):
                await self._edit(what, comment_id, body)
            case LabelChange():
                await self._label(write)
            case Assign(logins) if await self._may(*(f"assign {login}" for login in logins)):
                with unless_refused():
                    await api.add_assignees(self._number, logins)
            case RequireUnchanged() if not await self._is_unchanged():
                raise StaleThread
            case SetState():
                await self._set_state(write)
            case WithdrawNote(transition, ordinal):
                await self._delete(self.thread.marked(note_marker(transition, ordinal)))
            case CommandReply():
                await self._reply(write)
            case Save() | Wake() | Ingest():
                await store_only(self._repo, self._number, self._store, write)

    async def _may(self, *what: str, text: str = "") -> bool:
        await self._verify()
        return self._allows(*what, text=text)

    async def _verify(self) -> None:
        """The webhook of a person's change may be late, or lost."""
        if stamp := self._unverified:
            issue, self._unverified = await self._repo.api.issue(self._number), None
            if issue is None or not stamp.fits(issue):
                raise StaleThread

    async def _is_unchanged(self) -> bool:
        api, old, names = self._repo.api, self.thread.issue, self._repo.rules.labels
        new, comments = await asyncio.gather(api.issue(old.number), api.comments(old.number))
        shown = ("title", "body", "state", "locked")
        if new is None or any(getattr(new, name) != getattr(old, name) for name in shown):
            return False
        if old.has_label(names.trigger) and not new.has_label(names.trigger):
            return False
        brakes = (names.ignore, names.keep_open, names.flaky, *filter(is_flaky_label, new.labels))
        if any(new.has_label(name) and not old.has_label(name) for name in brakes):
            return False
        known = {comment.id for comment in self.thread.comments}
        return all(each.id in known or self.thread.is_ours(each.author) for each in comments)

    async def _claim(self, *slots: Slot) -> bool:
        repo = self._repo
        until = await repo.db.run(storm_guard.claim, repo.ref.id, slots, repo.now())
        if until and slots[0].kind != "routine edit":
            log.warning("the storm guard put off a write", kind=slots[0].kind, issue=self._number)
        self._wake_at = earliest(self._wake_at, until)
        return until is None

    async def _is_next_in_line(self) -> bool:
        """Edits and labels leave room for first comments and closes."""
        repo = self._repo
        if self._holds_back and not (self._may_edit or repo.dry_run):
            self._wake_at = earliest(self._wake_at, repo.now())
            return False
        if self._may_edit or repo.dry_run:
            return True
        if delay := await repo.services.pacer.edit_delay(repo.ref, self._number):
            self._wake_at = earliest(self._wake_at, repo.now() + timedelta(seconds=delay))
        self._may_edit = not delay
        return self._may_edit

    async def _save(self, record: Record) -> None:
        if record is not None:
            await self._write(Save(record))

    async def _schedule(self) -> None:
        repo, at = self._repo, self._wake_at
        await self._write(Save(WakeAt(at), observed=True))
        if at and (delay := at - repo.now()) <= LONGEST_TIMER:
            seconds = max(delay.total_seconds(), 1)
            if self.thread.issue.is_pull:
                await repo.queue.put(tasks.look_at_pull(repo.ref, self._number), delay=seconds)
            else:
                await wake(repo.queue, repo.ref, [self._number], seconds)

    async def _put_comment(self, write: PutComment) -> None:
        name, marker = ("the triage comment", MARKER)
        if self.thread.issue.is_pull:
            name, marker = "the note", PULL_MARKER
        existing = self.thread.marked(marker)
        if not existing:
            if not await self._claim(comment_slot(self._guard, self._number, marker)):
                return
        elif text_of(existing[0]) != write.text.strip():
            waits = write.routine and not await self._claim(routine_slot(self._number))
            if waits or not await self._is_next_in_line():
                return
        await self._put(name, marker, write.text)
        await self._save(write.record)

    async def _put(self, name: str, marker: str, text: str) -> None:
        existing, body = self.thread.marked(marker), f"{marker}\n{text}"
        await self._delete(existing[1:])  # a worker that was taken for dead wrote one too
        if existing:
            if text_of(existing[0]) != text.strip():
                await self._edit(f"edit {name}", existing[0].id, body)
        elif await self._may(f"post {name}", text=text):
            posted = await self._repo.api.create_comment(self._number, body)
            self._set_comments([*self.thread.comments, posted])
            if marker == MARKER:
                metrics.comment_posted()

    async def _edit(self, what: str, comment_id: int, body: str) -> None:
        if await self._may(what, text=body.partition("\n")[2]):
            new = await self._repo.api.edit_comment(self._number, comment_id, body)
            self._set_comments([new if c.id == comment_id else c for c in self.thread.comments])

    async def _delete(self, comments: Sequence[Comment]) -> None:
        for comment in comments:
            if await self._may("delete a comment of its own"):
                await self._repo.api.delete_comment(comment.id)
                self._set_comments([each for each in self.thread.comments if each != comment])

    def _set_comments(self, comments: Sequence[Comment]) -> None:
        thread = replace(self.thread, comments=tuple(comments))
        self.thread = thread.changed(comment_count=len(comments))

    async def _label(self, change: LabelChange) -> None:
        if not ((change.add or change.remove) and await self._is_next_in_line()):
            return
        repo, labels = self._repo, self.thread.issue.labels
        for name in change.remove:
            if await self._may(f"remove the label {name}"):
                with unless_refused():
                    await repo.api.remove_label(self._number, name)
                    labels = tuple(each for each in labels if each.casefold() != name.casefold())
                    self.thread = self.thread.with_event("unlabeled", repo.now(), name)
        if change.add and await self._may(*(f"add the label {name}" for name in change.add)):
            for name in await add_labels(repo, self._number, change.add):
                labels = tuple(dict.fromkeys((*labels, name)))
                self.thread = self.thread.with_event("labeled", repo.now(), name)
        self.thread = self.thread.changed(labels=labels)
        await self._save(change.record)

    async def _set_state(self, write: SetState) -> None:
        api, transition = self._repo.api, write.transition
        if write.note:
            await self._put("a note", note_marker(transition, write.ordinal), write.note)
        if not await self._may(CHANGES[transition]):
            return
        await api.set_state(self._number, transition.reason, write.original_id)
        self.thread = self.thread.with_state(transition.reason, self._repo.now())
        log.info("changed an issue's state", issue=self._number, transition=transition)

    async def _reply(self, reply: CommandReply) -> None:
        marker, reactions = reply_marker(reply.comment_id), reply.reactions
        if reply.text and not self.thread.marked(marker):
            if not await self._claim(comment_slot(self._guard, self._number, marker)):
                return  # it stays owed
            if not await _unless_gone(self._put("a reply", marker, reply.text)):
                reactions = (*reactions, "confused")
        for reaction in reactions:
            if await self._may(f"react to a command with {reaction}"):
                await _unless_gone(self._repo.api.react(reply.comment_id, reaction))
        await self._save(reply.record)

    async def _start(self, write: Start) -> StartResult:
        """A dry run still asks the release guard."""
        dry_run, safe = self._repo.dry_run, SafeJobs(self._repo.rules.release_guard)
        url: str | None
        try:
            if isinstance(write, StartJob):
                provider, sha = self._provider(write.build.ref.provider), write.build.sha
                url = await provider.rerun(write.build, write.job, safe, dry_run=dry_run)
                job = write.job.url
            else:
                provider, sha = self._provider(write.provider), write.probe.sha
                url = await provider.start_probe(write.probe, write.whole, safe, dry_run=dry_run)
                job = url or ""
        except (WouldRelease, ServiceError, RetryLater) as error:
            return error
        if url:
            self._allows(f"start the job {job} on {sha[:7]}")
        return url

    def _provider(self, name: str) -> Provider:
        if name not in self._repo.providers:
            raise ServiceError("the bot is no longer connected to its CI service", 424)
        return self._repo.providers[name]


async def _unless_gone(write: Awaitable[object]) -> bool:
    """The comment may be deleted by now, or the issue locked. The command still counts."""
    try:
        await write
    except ServiceError as error:
        if error.status not in (403, 404, 410, 422):
            raise
        log.warning("cannot answer a command", error=str(error))
        return False
    return True
