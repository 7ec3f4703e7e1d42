"""Works out what people have asked for on an issue. Writes nothing to GitHub."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from bot.github import Comment, Issue, IssueEvent
from bot.store import commands as store
from bot.store import issue_links
from bot.triage.commands import Overrides, Said, Verb
from bot.triage.commands.answers import ALLOWANCE_PERIOD, Answer
from bot.triage.commands.switches import Switch
from bot.triage.labels import LabelChange
from bot.work.commands.checking import Checked, Checker
from bot.work.commands.recording import Recorder
from bot.work.scope import Scope


@dataclass(frozen=True, slots=True)
class BisectRequest:
    comment_id: int  # the same request comes again until it is answered
    by: str
    cancel: bool


@dataclass(frozen=True, slots=True)
class CommandBatch:
    overrides: Overrides
    close_as_duplicate: issue_links.DuplicateMark | None = None  # for as long as it is open
    # What `answer_commands` has to do:
    owed: tuple[Answer, ...] = ()
    labels: LabelChange = field(default_factory=LabelChange)
    to_wake: tuple[int, ...] = ()
    replied_to: frozenset[int] = frozenset()

    @property
    def retriage(self) -> bool:
        return self.asks(Verb.RETRIAGE)

    @property
    def bisect(self) -> tuple[BisectRequest, ...]:
        return tuple(
            BisectRequest(answer.comment_id, answer.author, cancel=verb is Verb.BISECT_CANCEL)
            for answer in self.owed
            for verb in answer.accepted
            if verb in (Verb.BISECT, Verb.BISECT_CANCEL)
        )

    def asks(self, *verbs: Verb) -> bool:
        return any(verb in answer.accepted for answer in self.owed for verb in verbs)


@dataclass(frozen=True, slots=True)
class _Stored:
    state: store.CommandState
    mark: issue_links.DuplicateMark | None
    owed: tuple[Answer, ...]
    seen: set[int]


def reply_marker(comment_id: int) -> str:
    return f"<!-- ci-sheriff:reply {comment_id} -->"


async def read_commands(
    scope: Scope,
    issue: Issue,
    comments: Sequence[Comment],
    events: Sequence[IssueEvent],
    bot_login: str | None,
) -> CommandBatch:
    """Apply the commands in new comments. `events` must have been read after `issue`."""
    stored = await scope.db.read(_load, scope.ref.id, issue.number)
    since = scope.installed_at.replace(microsecond=0)  # GitHub's times have whole seconds
    checker = Checker(scope, issue)
    new = [
        await checker.check(comment)
        for comment in sorted(comments, key=lambda comment: comment.id)
        if comment.id not in stored.seen
        and not comment.author_is_bot
        and comment.created_at >= since
    ]
    if new or (stored.mark and stored.mark.given.reopened_since(events)):
        stored = await scope.db.run(_record, scope, issue.number, new, events)
    ours = [comment.body for comment in comments if bot_login and comment.author == bot_login]
    batch = CommandBatch(
        stored.state.overrides,
        stored.mark if issue.is_open else None,
        stored.owed,
        to_wake=stored.state.to_wake,
        replied_to=frozenset(
            answer.comment_id
            for answer in stored.owed
            if any(body.startswith(reply_marker(answer.comment_id)) for body in ours)
        ),
    )
    return _with_labels(batch, stored.state, scope, issue, events, bot_login)


def _load(connection: Connection, repo_id: int, number: int) -> _Stored:
    state = store.load_state(connection, repo_id, number)
    mark = next(iter(issue_links.chain(connection, repo_id, number)), None)
    overrides = replace(
        state.overrides,
        duplicate_of=Said(mark.original, mark.by) if mark else None,
        not_duplicates=issue_links.kept_apart(connection, repo_id, number),
        inherited=issue_links.inherited(connection, repo_id, number),
    )
    return _Stored(
        replace(state, overrides=overrides),
        mark,
        store.owed_answers(connection, repo_id, number),
        store.seen_comments(connection, repo_id, number),
    )


def _record(
    connection: Connection,
    scope: Scope,
    number: int,
    new: Sequence[Checked],
    events: Sequence[IssueEvent],
) -> _Stored:
    repo_id = scope.ref.id
    with connection.begin_nested() as changes:
        recorder = Recorder(connection, repo_id, number, max((e.id for e in events), default=0))
        recent = store.given_since(connection, repo_id, scope.now() - ALLOWANCE_PERIOD)
        for checked in new:
            recorder.record(checked, recent)
        for mark in issue_links.chain(connection, repo_id, number)[:1]:
            if mark.given.reopened_since(events):
                recorder.unmark(number, mark.original)
        recorder.save()
        stored = _load(connection, repo_id, number)
        if scope.dry_run:
            changes.rollback()
    return stored


def _with_labels(
    batch: CommandBatch,
    state: store.CommandState,
    scope: Scope,
    issue: Issue,
    events: Sequence[IssueEvent],
    bot_login: str | None,
) -> CommandBatch:
    """Let labels overrule older commands, and new commands move the labels."""
    names, said = scope.rules.labels, state.overrides
    hold = Switch(names.keep_open, issue.has_label(names.keep_open), said.hold, state.hold_given)
    flaky = Switch(names.flaky, issue.has_label(names.flaky), said.flaky, state.flaky_given)
    asked = ((hold, (Verb.HOLD, Verb.UNHOLD)), (flaky, (Verb.FLAKY, Verb.NOT_FLAKY)))
    moved = {
        switch.label: switch.command.value
        for switch, verbs in asked
        if switch.label and switch.command and switch.command.value != switch.present
        if batch.asks(*verbs) and switch.command_stands(events, bot_login)
    }
    held = hold.position(events, bot_login)
    if hold.present and hold.label not in moved and not (held and held.value):
        held = Said(True, None)  # however the label got there, it is a promise not to close
    return replace(
        batch,
        overrides=replace(said, hold=held, flaky=flaky.position(events, bot_login)),
        labels=LabelChange(
            add=tuple(label for label, on in moved.items() if on),
            remove=tuple(label for label, on in moved.items() if not on),
        ),
    )
