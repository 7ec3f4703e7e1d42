"""The ledger of comments that were read for commands, and what the commands left behind."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import Connection, select, update

from bot.context.repositories import lock_issues
from bot.db.schema import batches, insert_new, upsert
from bot.db.tables import command_states, issues, ledger
from bot.features.commands import issue_links
from bot.features.commands.answers import Answer, Given
from bot.features.commands.batch import CommandTime
from bot.features.commands.decide import Answered, CommandRecord, Idle, Woken
from bot.features.commands.definitions import Access
from bot.features.commands.overrides import Overrides
from bot.features.commands.rerun_series import RerunState
from bot.github.threads import Thread
from bot.model import Targets
from bot.writes.markers import written_at


@dataclass(frozen=True, slots=True)
class CommandState:
    overrides: Overrides = field(default_factory=Overrides)
    hold_given: CommandTime | None = None
    flaky_given: CommandTime | None = None
    to_wake: tuple[int, ...] = ()  # other issues that have yet to hear of a change
    comments_read: int | None = None  # how many the thread had when it was last read
    listed_at: datetime | None = None  # of the newest version of the bot's comment that is known
    reruns: RerunState = field(default_factory=RerunState)


_ANSWER = TypeAdapter(Answer)
_STATE = TypeAdapter(CommandState)


def load_state(connection: Connection, repo_id: int, number: int) -> CommandState:
    query = select(command_states.c.state).filter_by(repo_id=repo_id, number=number)
    return _STATE.validate_python(connection.scalar(query) or {})


def save_state(connection: Connection, repo_id: int, number: int, state: CommandState) -> None:
    data = _STATE.dump_python(state, mode="json")
    upsert(connection, command_states, {"repo_id": repo_id, "number": number, "state": data})


def lock_state(connection: Connection, repo_id: int, number: int) -> CommandState:
    """Load it in order to change it. Another issue's task may be reading this thread too."""
    lock_issues(connection, repo_id)
    return load_state(connection, repo_id, number)


def mark_read(connection: Connection, repo_id: int, thread: Thread) -> None:
    number, comments, listed_at = thread.issue.number, len(thread.comments), written_at(thread)

    def marked(state: CommandState) -> CommandState:
        latest = max(listed_at, state.listed_at or listed_at)
        return replace(state, comments_read=comments, listed_at=latest)

    if marked(state := load_state(connection, repo_id, number)) != state:
        save_state(connection, repo_id, number, marked(lock_state(connection, repo_id, number)))


def unread(connection: Connection, repo_id: int, counts: Mapping[int, int | None]) -> list[int]:
    """The issues whose number of comments is unknown, or not what it was."""
    query = select(command_states.c.number, command_states.c.state).filter_by(repo_id=repo_id)
    read = {
        number: _STATE.validate_python(state).comments_read
        for batch in batches(counts)
        for number, state in connection.execute(query.where(command_states.c.number.in_(batch)))
    }
    return [number for number, count in counts.items() if count != (read.get(number) or 0)]


def seen_comments(connection: Connection, repo_id: int, number: int) -> set[int]:
    query = select(ledger.c.comment_id).filter_by(repo_id=repo_id, number=number)
    return set(connection.scalars(query))


def claim(connection: Connection, repo_id: int, number: int, comment_id: int) -> bool:
    """Enter a comment in the ledger; False if it is there already."""
    key = {"repo_id": repo_id, "number": number, "comment_id": comment_id}
    return insert_new(connection, ledger, key)


def owe(connection: Connection, repo_id: int, number: int, answer: Answer) -> None:
    owed = _ANSWER.dump_python(answer, mode="json")
    row = update(ledger).filter_by(repo_id=repo_id, number=number, comment_id=answer.comment_id)
    connection.execute(row.values(owed=owed, author=answer.author, access=int(answer.access)))


def owed_answers(connection: Connection, repo_id: int, number: int) -> tuple[Answer, ...]:
    query = select(ledger.c.owed).filter_by(repo_id=repo_id, number=number)
    query = query.where(ledger.c.owed.is_not(None)).order_by(ledger.c.comment_id)
    return tuple(map(_ANSWER.validate_python, connection.scalars(query)))


def settle(connection: Connection, repo_id: int, number: int, done: Answered) -> None:
    row = update(ledger).filter_by(repo_id=repo_id, number=number, comment_id=done.comment_id)
    connection.execute(row.values(owed=None, answered_at=done.at, replied=done.replied))


def save(connection: Connection, repo_id: int, number: int, record: CommandRecord) -> None:
    match record:
        case Answer():
            owe(connection, repo_id, number, record)
        case Answered():
            settle(connection, repo_id, number, record)
        case Idle():
            state = lock_state(connection, repo_id, number)
            state = replace(state, overrides=record.withdrawn_from(state.overrides))
            save_state(connection, repo_id, number, state)
        case RerunState():
            state = lock_state(connection, repo_id, number)
            save_state(connection, repo_id, number, replace(state, reruns=record))
        case Targets():
            hand_over(connection, repo_id, number, record)
        case Woken():
            state = lock_state(connection, repo_id, number)
            left = tuple(each for each in state.to_wake if each not in record.numbers)
            save_state(connection, repo_id, number, replace(state, to_wake=left))


def hand_over(
    connection: Connection, repo_id: int, number: int, targets: Targets
) -> tuple[int, ...]:
    """Give a duplicate's tests to its original. Returns the issues that are to be woken."""
    state = lock_state(connection, repo_id, number)
    if issue_links.hand_over(connection, repo_id, number, targets):
        heirs = (mark.original for mark in issue_links.chain(connection, repo_id, number))
        state = replace(state, to_wake=tuple(sorted({*state.to_wake, *heirs})))
        save_state(connection, repo_id, number, state)
    return state.to_wake


def given_since(connection: Connection, repo_id: int, since: datetime) -> list[Given]:
    query = select(ledger).filter_by(repo_id=repo_id).where(ledger.c.answered_at > since)
    rows = connection.execute(query)
    return [Given(row.number, row.author, Access(row.access), row.replied) for row in rows]


def fired_workflows(connection: Connection, repo_id: int, number: int) -> tuple[str, ...]:
    query = select(issues.c.memory).filter_by(repo_id=repo_id, number=number)
    return tuple((connection.scalar(query) or {}).get("fired", ()))
