"""What the bot remembers of an issue: its report, close and reopening, placed in main's history."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import Any

from bot.features.issues.recalled import Recalled
from bot.features.suspects.blame import WindowCommit
from bot.github.threads import IssueEvent, Thread, state_changes
from bot.history.model.fingerprint import Fingerprint
from bot.history.model.names import short_name
from bot.history.model.signature import digest
from bot.model import Report

CLOCK_SLACK = timedelta(minutes=1)  # between GitHub's time for a change and ours


@dataclass(frozen=True, slots=True)
class Sighting:
    """A change of the issue's state, and main's head when the bot learnt of it."""

    at: datetime
    head: str | None = None


@dataclass(frozen=True, slots=True)
class Lifecycle:
    """What GitHub cannot tell the bot later. Stored as JSON: fields may be added, not changed."""

    reported: Sighting | None = None
    text: str = ""  # a digest of what people had written by the last look
    closed: Sighting | None = None
    reopened: Sighting | None = None  # by a person
    saw_it_close: bool = False  # else an earlier release did, or the database has been lost since
    closing_commit: str | None = None  # of the bot's own latest close
    bot_reopened: bool = False
    relapsed: bool = False  # it failed again after the bot had closed it
    flaked: bool = False  # a bisect ran the commit that had failed, and it passed
    culprit: WindowCommit | None = None  # as confirmed on this very issue
    recalled: Recalled = field(default_factory=Recalled)
    notes: int = 0  # closes and reopenings carried out
    incomplete_since: datetime | None = None  # something could not be read ever since
    fired: tuple[str, ...] = ()  # workflows
    # What other issues were last told of this one:
    announced: dict[str, Any] = field(default_factory=dict)
    announced_open: bool = False


@dataclass(frozen=True, slots=True)
class StoredIssue:
    number: int
    title: str
    created_at: datetime
    fingerprint: Fingerprint
    lifecycle: Lifecycle
    active: bool = True
    closed_at: datetime | None = None
    closed_as: str | None = None
    closed_by_bot: bool = False


def observe(
    thread: Thread, stored: StoredIssue | None, report: Report, now: datetime, head: str | None
) -> Lifecycle:
    """Note a report, close or reopening that is new to the bot, with main's `head`."""
    issue, lifecycle = thread.issue, stored.lifecycle if stored else Lifecycle()
    texts = _texts(thread)
    lifecycle = replace(lifecycle, text=digest(*texts))
    if stored and issue.is_open and _is_rewritten(stored, report, texts):
        lifecycle = replace(lifecycle, reported=Sighting(now, head), recalled=Recalled())
        lifecycle = replace(lifecycle, flaked=False)
    elif lifecycle.reported is None:
        lifecycle = replace(lifecycle, reported=Sighting(issue.created_at, head))
    was_open = stored is None or stored.closed_at is None
    if not issue.is_open:
        at = issue.closed_at or now
        if was_open or not _is_about(lifecycle.closed, at):
            lifecycle = replace(lifecycle, closed=Sighting(at, head))
        saw_it_close = lifecycle.saw_it_close or (was_open and stored is not None)
        return replace(lifecycle, reopened=None, saw_it_close=saw_it_close)
    known = lifecycle.reopened if was_open else None
    closed_at = lifecycle.closed.at - CLOCK_SLACK if lifecycle.closed else None
    if closed_at is None and issue.state_reason == "reopened":
        closed_at = issue.created_at  # the bot missed the close, and its event may not be listed
    guess = known.at if known else now
    reopened_at = reopened_by_person(thread.events, thread.login, closed_at, guess)
    if reopened_at is None:
        return replace(lifecycle, reopened=None)
    if known and known.at >= reopened_at:
        return lifecycle
    return replace(lifecycle, reopened=Sighting(reopened_at, head))


def reopened_by_person(
    events: Sequence[IssueEvent],
    bot_login: str | None,
    seen_closed_at: datetime | None,
    guess: datetime,
) -> datetime | None:
    """When a person reopened an issue that is open now. Other bots count as people.

    GitHub lists events with a delay. An issue that was closed, and whose reopening is not listed
    yet, is taken as reopened by a person at `guess`: closing it again at once would be worse.
    """
    last = next(reversed(state_changes(events)), None)
    if last is None:
        return guess if seen_closed_at else None
    if last.event == "closed" or (seen_closed_at and seen_closed_at > last.created_at):
        return guess
    return None if bot_login and last.actor == bot_login else last.created_at


def _is_rewritten(stored: StoredIssue, report: Report, texts: Sequence[str]) -> bool:
    """People reuse an issue for a new failure, of which earlier passes say nothing.

    Its tests also change when the same text is read better, or a name in it is completed.
    """
    before = stored.fingerprint.tests
    if not (before and report.tests) or any(a.overlaps(b) for a in before for b in report.tests):
        return False
    if stored.lifecycle.text:
        return stored.lifecycle.text != digest(*texts)
    return not all(any(short_name(test) in text for text in texts) for test in before)


def _texts(thread: Thread) -> list[str]:
    said = (each.body for each in thread.comments if not thread.is_ours(each.author))
    return [thread.issue.title, thread.issue.body, *said]


def _is_about(sighting: Sighting | None, at: datetime) -> bool:
    return sighting is not None and abs(sighting.at - at) < CLOCK_SLACK
