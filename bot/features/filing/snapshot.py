"""Everything that filing rests on. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from bot.history.model.fingerprint import Fingerprint
from bot.history.model.unreported import Failure
from bot.model import JobKey, Repository
from bot.rules import Rules


class TurnedOn(NamedTuple):
    at: datetime
    position: int | None  # of main's newest build then


@dataclass(frozen=True, slots=True)
class Filed:
    """GitHub's lists lag, and lack an issue that was deleted."""

    keys: tuple[str, ...]
    at: datetime
    number: int | None = None  # None: it was asked for, and no answer came
    refused: bool = False


@dataclass(frozen=True, slots=True)
class FilingState:
    """Stored as JSON: fields may be added, not changed."""

    turned_on: TurnedOn | None = None
    filed: tuple[Filed, ...] = ()
    has_list: bool = False  # the list of those that wait is open
    # Nothing was left to do about the failures with this digest, until then:
    settled: str = ""
    settled_until: datetime | None = None


@dataclass(frozen=True, slots=True)
class Existing:
    """An issue that may be about a failure."""

    number: int
    created_at: datetime
    fingerprint: Fingerprint = field(default_factory=Fingerprint)
    text: str = ""  # its title and body
    closed_at: datetime | None = None
    closed_as: str | None = None
    kind: str | None = None  # of its marker, if the bot filed it
    keys: frozenset[str] = frozenset()  # in that marker
    wanted: bool = True  # it has the trigger label, and is not muted
    triaged: bool = False  # open, and what it covers is known
    outage: bool = False  # its cause is the infrastructure's
    jobs: frozenset[JobKey] = frozenset()  # that must pass as a whole before it closes
    labelled: bool = True  # with the trigger label


@dataclass(frozen=True, slots=True)
class Snapshot:
    now: datetime
    repository: Repository
    rules: Rules
    failures: tuple[Failure, ...]  # that are due, and that no triaged issue covers
    state: FilingState = field(default_factory=FilingState)
    issues: tuple[Existing, ...] = ()
    consulted: frozenset[tuple[int, str]] = frozenset()  # issues, each with a failure's newest run
    triaged: tuple[int, ...] = ()  # the open issues whose coverage is known
    jobs: tuple[str, ...] = ()  # all of main's
    paths: Mapping[str, str] = field(default_factory=dict)  # as printed: as in the repository
