"""What a plan may ask the store to keep of an issue. Plain data."""

from dataclasses import dataclass
from datetime import datetime

from bot.features.issues.card import Card
from bot.features.issues.lifecycle import StoredIssue
from bot.history.model.fingerprint import Fingerprint


@dataclass(frozen=True, slots=True)
class Decision:
    topic: str
    markdown: str  # escaped as for a comment


@dataclass(frozen=True, slots=True)
class IndexIssue:
    """Out of date if the search has since gained an issue, as when two are filed together."""

    issue: StoredIssue
    known: frozenset[int] | None = None  # None: it need not be checked
    since: datetime | None = None  # closed issues count from then on


@dataclass(frozen=True, slots=True)
class Reopening:
    """One failure wakes every closed duplicate at once, and only one of them may reopen."""

    failure: Fingerprint
    at: datetime


@dataclass(frozen=True, slots=True)
class FollowUntil:
    """Until then, only what could reopen the closed issue wakes it. None: nothing does."""

    at: datetime | None


@dataclass(frozen=True, slots=True)
class Decided:
    at: datetime
    decisions: tuple[Decision, ...]
    card: Card | None = None


@dataclass(frozen=True, slots=True)
class Retired:
    gone: bool  # deleted or moved, so its data goes too
