"""What to do with a comment that the ledger lacks. It is new, unless the database has lost it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from bot.features.commands.definitions import Access, Verb
from bot.features.commands.parser import Command, Mistake

# Without these an issue might close or be linked too soon, so they are applied in doubt.
KEEPING_OPEN = {Verb.TRACK, Verb.TRACK_JOB, Verb.HOLD, Verb.FLAKY, Verb.NOT_DUPLICATE}
_CAUTIOUS = {*KEEPING_OPEN, Verb.FIXED_BY}
# These leave nothing behind but an answer or a CI job.
_ONE_OFF = {Verb.HELP, Verb.STATUS, Verb.RETRIAGE, Verb.RERUN, Verb.RERUN_TIMES, Verb.BISECT}
# These may have been mistakes then, though they would pass now.
_FALLIBLE = {Verb.UNTRACK, Verb.UNTRACK_JOB, Verb.SUSPECT}


class Treatment(Enum):
    RUN = auto()  # and answer
    REPLAY = auto()  # set the state, and write nothing
    DOUBT = auto()  # likewise, but its text may not be what the bot read
    SKIP = auto()  # for good
    WAIT = auto()  # older than the installation, unless its own webhook shows otherwise


@dataclass(frozen=True, slots=True)
class CommentTrace:
    """What GitHub shows of one comment, and of the bot's answer to it."""

    written_at: datetime
    edited: bool = False  # since the bot's answer, if there is one
    reactions: frozenset[str] = frozenset()
    replied: bool = False

    @property
    def answered(self) -> bool:
        return self.replied or bool(self.reactions)


@dataclass(frozen=True, slots=True)
class Presence:
    """When the bot is known to have been on a thread."""

    installed_at: datetime
    first: datetime | None = None  # its first comment
    last: datetime | None = None  # it had read what was written before this
    listed_at: datetime | None = None  # it listed all overrides then
    forgotten: bool = False  # the database lacks some of that


def treatment(trace: CommentTrace, bot: Presence) -> Treatment:
    at = trace.written_at
    if trace.answered:
        if "+1" not in trace.reactions:
            return Treatment.SKIP
        if not trace.edited:
            return Treatment.REPLAY
        return Treatment.SKIP if bot.listed_at and at <= bot.listed_at else Treatment.DOUBT
    if not bot.forgotten:
        since = min(bot.installed_at, bot.first or bot.installed_at)
        return Treatment.RUN if at >= since else Treatment.WAIT
    if bot.first and at < bot.first:
        return Treatment.SKIP
    if bot.last and at < bot.last:  # it was over the limit for answers, or had no command yet
        return Treatment.SKIP if trace.edited else Treatment.REPLAY
    return Treatment.DOUBT if trace.edited else Treatment.RUN


def replayable(
    steps: Sequence[Command | Mistake], trace: CommentTrace, how: Treatment
) -> list[Command]:
    """The commands that are sure to have run. The bot's list of overrides supplies the others."""
    ceiling = min(step.access for step in steps) if "-1" in trace.reactions else Access.WRITE
    return [
        step
        for step in steps
        if isinstance(step, Command)
        and step.access <= ceiling
        and step.verb not in _ONE_OFF
        and not (trace.replied and step.verb in _FALLIBLE)
        and (how is Treatment.REPLAY or step.verb in _CAUTIOUS)
    ]
