"""What a feature means to do. Plain data."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from bot.ci.provider import BuildJobs
from bot.github.threads import Reaction
from bot.model import Build, BuildRef, Job, Probe

Record = object  # whatever a feature's own store can save


class Transition(StrEnum):
    CLOSE = "close"
    CLOSE_AS_DUPLICATE = "close-as-duplicate"
    REOPEN = "reopen"

    @property
    def reason(self) -> str:
        """In GitHub's words."""
        return {"close": "completed", "reopen": "reopened"}.get(self, "duplicate")


@dataclass(frozen=True, slots=True)
class LabelChange:
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    record: Record = field(default=None, compare=False)  # saved once it is done


@dataclass(frozen=True, slots=True)
class PutComment:
    """Post the bot's one comment on the issue or pull request, or edit it if it differs."""

    text: str
    record: Record = None
    routine: bool = False  # it tells a reader nothing new


@dataclass(frozen=True, slots=True)
class PostNote:
    """A comment of its own, unless one with that marker is there."""

    marker: str
    text: str


@dataclass(frozen=True, slots=True)
class MendComment:
    comment_id: int
    body: str
    what: str  # as a dry run says it


@dataclass(frozen=True, slots=True)
class Assign:
    logins: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RequireUnchanged:
    """Read the issue once more, and go no further if a person has touched it."""


@dataclass(frozen=True, slots=True)
class SetState:
    transition: Transition
    ordinal: int  # counts the bot's earlier closes and reopenings of the issue
    note: str = ""
    original_id: int | None = None  # of the issue that it is a duplicate of


@dataclass(frozen=True, slots=True)
class WithdrawNote:
    """If there is one: something came between the note and the change that it announced."""

    transition: Transition
    ordinal: int


@dataclass(frozen=True, slots=True)
class CommandReply:
    comment_id: int
    text: str  # may be empty
    reactions: tuple[Reaction, ...]
    record: Record


@dataclass(frozen=True, slots=True)
class StartJob:
    """A plan ends with these, and is made again once their results are known."""

    build: Build
    job: Job

    @property
    def id(self) -> str:
        return self.job.id


@dataclass(frozen=True, slots=True)
class StartProbe:
    """Like `StartJob`."""

    provider: str
    probe: Probe
    whole: BuildJobs | None

    @property
    def id(self) -> str:
        return self.probe.id


Start = StartJob | StartProbe


# The address to watch; None if nothing would start it; or what went wrong.
StartResult = str | Exception | None


@dataclass(frozen=True, slots=True)
class Save:
    """Into our own database. The store may answer that the plan is out of date."""

    record: Record
    observed: bool = False  # it is true whether or not the plan's other writes are made


@dataclass(frozen=True, slots=True)
class Wake:
    numbers: tuple[int, ...]  # of other issues


@dataclass(frozen=True, slots=True)
class Ingest:
    build: BuildRef


Write = (
    LabelChange
    | PutComment
    | PostNote
    | MendComment
    | Assign
    | RequireUnchanged
    | SetState
    | WithdrawNote
    | CommandReply
    | Start
    | Save
    | Wake
    | Ingest
)


@dataclass(frozen=True, slots=True)
class FileIssue:
    title: str
    body: str
    label: str
    intent: Record  # saved first, so that nobody files it again while the request is under way
    record: Callable[[int | None], Record] = field(compare=False)  # takes its number, if it got one


@dataclass(frozen=True, slots=True)
class FinishIssue:
    """What follows once an issue is filed."""

    number: int
    missing_label: str | None
    record: Record


@dataclass(frozen=True, slots=True)
class EditIssue:
    """Of an issue that the bot has filed."""

    number: int
    body: str
    transition: Transition | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    writes: tuple[Write, ...] = ()  # in order
    wake_at: datetime | None = None  # when to look again, if nothing else happens
    urgent: bool = False  # its edits and labels do not wait in line


@dataclass(frozen=True, slots=True)
class WakeAt:
    """The executor's own record, which every store must take."""

    at: datetime | None


def earliest(*times: datetime | None) -> datetime | None:
    return min(filter(None, times), default=None)
