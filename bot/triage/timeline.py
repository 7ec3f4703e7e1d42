"""What an issue's events say about who closed and reopened it."""

from collections.abc import Sequence
from datetime import datetime

from bot.triage.labels import Event


def state_changes(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if event.event in ("closed", "reopened")]


def reopened_by_person(
    events: Sequence[Event], bot_login: str | None, seen_closed_at: datetime | None, guess: datetime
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
