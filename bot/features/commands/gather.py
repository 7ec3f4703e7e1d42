"""Brings the ledger up to date with a thread, and reads what is owed."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from bot.context.repo import RepoContext
from bot.features.commands import issue_links, store
from bot.features.commands.answers import ALLOWANCE_PERIOD, Answer
from bot.features.commands.batch import (
    CommandBatch,
    DuplicateMark,
    rerun_requests,
    with_labels,
    without_stale,
)
from bot.features.commands.checker import Checked, Checker
from bot.features.commands.decide import Answered
from bot.features.commands.definitions import Verb
from bot.features.commands.overrides import Override, Overrides
from bot.features.commands.parser import Command, Mistake, mentions, parse_commands
from bot.features.commands.recorder import Recorder
from bot.features.commands.render import (
    ListedOverride,
    ListedOverrides,
    override_lines,
    read_overrides,
)
from bot.features.commands.replay import (
    KEEPING_OPEN,
    CommentTrace,
    Presence,
    Treatment,
    replayable,
    treatment,
)
from bot.features.commands.resuming import resumed, starting
from bot.features.commands.store import CommandState
from bot.github.threads import Comment, Thread, is_login
from bot.writes.markers import MARKER, reply_marker, written_at

# A label, a reopening or another thread can change these, so the list may differ with nothing lost.
_NOT_ONLY_SAID = {
    Verb.HOLD,
    Verb.UNHOLD,
    Verb.FLAKY,
    Verb.NOT_FLAKY,
    Verb.DUPLICATE,
    Verb.NOT_DUPLICATE,
}


@dataclass(frozen=True, slots=True)
class _Stored:
    state: store.CommandState
    marks: tuple[DuplicateMark, ...]
    owed: tuple[Answer, ...]
    seen: set[int]


async def read_commands(
    repo: RepoContext, thread: Thread, *, take_new: bool = True
) -> CommandBatch:
    """Apply the commands that the ledger lacks."""
    repo_id, number, now = repo.ref.id, thread.issue.number, repo.now()
    stored, replayer = await repo.db.read(_load, repo_id, number), Replayer(repo, thread)
    found = await replayer.check(stored.seen, stored.state)
    found = [checked for checked in found if take_new or checked.replayed]
    # A backup may have been taken between a command and its answer.
    paid = await replayer.reacted_to([each.comment_id for each in stored.owed if not each.silent])
    undone = stored.marks and stored.marks[0].given.reopened_since(thread.events)
    if found or paid or undone or stored.state.comments_read != len(thread.comments):
        stored = await repo.db.run(_record, repo_id, thread, stored, found, paid, now)
    state, said, recent = stored.state, stored.state.overrides, []
    if stored.owed:
        recent = await repo.db.read(store.given_since, repo_id, now - ALLOWANCE_PERIOD)
    linked = {*(each.number for each in said.inherited), *(s.value for s in said.not_duplicates)}
    owed = [without_stale(each, thread, repo.rules.commands.prefix, now) for each in stored.owed]
    batch = CommandBatch(
        said,
        stored.marks,
        tuple(owed),
        tuple(recent),
        to_wake=state.to_wake,
        forgotten=replayer.listed.linked - linked,
        reruns=state.reruns,
        rerun_requests=rerun_requests(owed, thread, now),
    )
    return with_labels(batch, state.hold_given, state.flaky_given, thread, repo.rules.labels)


def _load(connection: Connection, repo_id: int, number: int) -> _Stored:
    state = store.load_state(connection, repo_id, number)
    marks = tuple(issue_links.chain(connection, repo_id, number))
    overrides = replace(
        state.overrides,
        duplicate_of=Override(marks[0].original, marks[0].by) if marks else None,
        not_duplicates=issue_links.kept_apart(connection, repo_id, number),
        inherited=issue_links.inherited(connection, repo_id, number),
    )
    return _Stored(
        replace(state, overrides=overrides),
        marks,
        store.owed_answers(connection, repo_id, number),
        store.seen_comments(connection, repo_id, number),
    )


def _record(
    connection: Connection,
    repo_id: int,
    thread: Thread,
    before: _Stored,
    found: Sequence[Checked],
    paid: Sequence[int],
    now: datetime,
) -> _Stored:
    number, events = thread.issue.number, thread.events
    recorder = Recorder(connection, repo_id, number, max((e.id for e in events), default=0))
    recent = store.given_since(connection, repo_id, now - ALLOWANCE_PERIOD)
    # If another task has just read the thread, the list is out of date.
    overtaken = store.seen_comments(connection, repo_id, number) != before.seen
    for checked in found:
        if not checked.replayed:
            recorder.record(checked, recent)
        elif not (checked.listed_as and overtaken):
            recorder.replay(checked, is_open=thread.issue.is_open)
    for comment_id in paid:
        store.settle(connection, repo_id, number, Answered(comment_id))
    for mark in issue_links.chain(connection, repo_id, number)[:1]:
        if mark.given.reopened_since(events):
            recorder.unmark(number, mark.original)
    recorder.save()
    store.mark_read(connection, repo_id, thread)
    return _load(connection, repo_id, number)


@dataclass(frozen=True, slots=True)
class _Unseen:
    comment: Comment
    steps: list[Command | Mistake]
    trace: CommentTrace


class Replayer:
    """For one look at one thread."""

    def __init__(self, repo: RepoContext, thread: Thread) -> None:
        issue, comments, events, bot_login = (
            thread.issue,
            thread.comments,
            thread.events,
            thread.login,
        )
        self._repo = repo
        self._checker = Checker(repo, issue)
        self._login, self._shared = bot_login, thread.shared
        self._comments = sorted(comments, key=lambda comment: comment.id)
        self._ours = [each for each in self._comments if bot_login and each.author == bot_login]
        self._markers = {each.body.partition("\n")[0].strip() for each in self._ours}
        self._own_events = [event for event in events if bot_login and event.actor == bot_login]
        self._triage = next((each for each in self._ours if each.has_marker(MARKER)), None)
        self.listed = read_overrides(self._triage.body) if self._triage else ListedOverrides()
        self._listed_at = written_at(thread)

    def _has_reply(self, comment_id: int) -> bool:
        return reply_marker(comment_id) in self._markers

    async def reacted_to(self, comment_ids: Collection[int]) -> list[int]:
        asked = [comment for comment in self._comments if comment.id in comment_ids]
        return [comment.id for comment in asked if (await self._trace(comment)).reactions]

    async def check(self, seen: Collection[int], state: CommandState) -> list[Checked]:
        """What is to be recorded, in order."""
        first_look = state.comments_read is None and not seen
        unseen = [
            await self._read(comment)
            for comment in self._comments
            if comment.id not in seen and not self._is_own(comment)
        ]
        bot = self._presence([each.trace for each in unseen], first_look)
        found = [
            await self._check(each, how)
            for each in unseen
            if (how := treatment(each.trace, bot)) is not Treatment.WAIT
        ]
        deeds = self.listed.deeds if bot.forgotten else self._lost(state)
        if self._shared:  # a list that might be forged can only keep the issue open
            deeds = [deed for deed in deeds if deed.verb in KEEPING_OPEN]
        if self._repo.services.serverless and self._triage:
            found = resumed(found, self._triage.body)
        if deeds and self._triage:
            at = self._listed_at
            later = (n for n, c in enumerate(found) if not c.replayed or c.comment.created_at > at)
            place = next(later, len(found))
            listing = self._triage.model_copy(update={"created_at": at})
            found[place:place] = await self._from_list(listing, deeds)
        return found

    def _lost(self, state: CommandState) -> Sequence[ListedOverride]:
        """What was listed after a backup, though the comments that said it are deleted."""
        # The first release noted no time, so its list may be the older of the two.
        unsure = state.listed_at is None and state.overrides != Overrides()
        if unsure or (state.listed_at and self._listed_at <= state.listed_at):
            return ()
        known = override_lines(state.overrides)
        return [
            d for d in self.listed.deeds if d.verb not in _NOT_ONLY_SAID and d.line not in known
        ]

    def _is_own(self, comment: Comment) -> bool:
        """With a person's token, only a marker tells."""
        marked = comment.author_is_bot and comment.has_marker("<!-- ci-sheriff:")
        return marked or is_login(comment.author, self._login)

    async def _read(self, comment: Comment) -> _Unseen:
        if comment.author_is_bot and not _is_listed(comment, self._repo.rules.commands.bots):
            # It enters the ledger, or listing the bot would run all that it has ever said.
            return _Unseen(comment, [], CommentTrace(comment.created_at))
        steps = await self._parse(comment.body)
        if steps or _is_edited(comment):
            return _Unseen(comment, steps, await self._trace(comment))
        return _Unseen(comment, steps, CommentTrace(comment.created_at))

    async def _parse(self, body: str) -> list[Command | Mistake]:
        repo, prefix = self._repo, self._repo.rules.commands.prefix
        if not mentions(body, prefix):
            return []
        context = prefix, repo.repository
        return await repo.services.pool.once(body, context, parse_commands, body, *context)

    async def _trace(self, comment: Comment) -> CommentTrace:
        asking = self._login and comment.reaction_count != 0
        given = await self._repo.api.reactions(comment.id) if asking else []
        ours = [each for each in given if each.author == self._login]
        read_at = min((each.created_at for each in ours), default=comment.created_at)
        return CommentTrace(
            comment.created_at,
            edited=(comment.updated_at or comment.created_at) > max(read_at, comment.created_at),
            reactions=frozenset(each.content for each in ours),
            replied=self._has_reply(comment.id),
        )

    def _presence(self, traces: Sequence[CommentTrace], first_look: bool) -> Presence:
        answered = [trace.written_at for trace in traces if trace.answered]
        written = [each.updated_at or each.created_at for each in self._ours]
        return Presence(
            self._repo.installed_at.replace(microsecond=0),  # GitHub's times have whole seconds
            first=min((each.created_at for each in self._ours), default=None),
            last=max((*answered, *written), default=None),
            listed_at=self._listed_at if self._triage and self.listed.whole else None,
            forgotten=bool(answered or (first_look and self._ours)),
        )

    async def _check(self, unseen: _Unseen, how: Treatment) -> Checked:
        if how is Treatment.RUN:
            return await self._checker.check(unseen.comment, unseen.steps)
        skip = how is Treatment.SKIP or not unseen.steps
        commands = [] if skip else replayable(unseen.steps, unseen.trace, how)
        checked = await self._checker.check(unseen.comment, commands, replayed=True)
        started = await self._checker.check(
            unseen.comment, starting(unseen.steps, unseen.trace, how)
        )
        return replace(
            checked, last_event=self._last_event(unseen.comment), started=tuple(started.steps)
        )

    async def _from_list(self, triage: Comment, deeds: Sequence[ListedOverride]) -> list[Checked]:
        """The bot checked their authors' rights before it listed them."""
        found = []
        for deed in deeds:
            steps = await self._parse(f"{self._repo.rules.commands.prefix} {deed.command}")
            said = triage.model_copy(update={"author": deed.by})
            checked = await self._checker.accept(said, steps)
            found.append(replace(checked, last_event=self._last_event(said), listed_as=deed.line))
        return found

    def _last_event(self, comment: Comment) -> int:
        """Within its second, a person's change came after a command unless the bot's own did."""
        names = self._repo.rules.labels
        switches = {name.casefold() for name in (names.keep_open, names.flaky) if name}
        effects = (
            event.id
            for event in self._own_events
            if event.created_at == comment.created_at
            and (event.event == "closed" or (event.label or "").casefold() in switches)
        )
        return max(effects, default=0)


def _is_listed(comment: Comment, bots: Sequence[str]) -> bool:
    def name(login: str) -> str:
        return login.casefold().removesuffix("[bot]")

    return name(comment.author or "") in map(name, bots)


def _is_edited(comment: Comment) -> bool:
    return (comment.updated_at or comment.created_at) > comment.created_at
