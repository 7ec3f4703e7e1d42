"""Which labels to add and remove. People outrank the bot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bot.rules import Rules, search
from bot.rules.schema import Labels


class Event(Protocol):
    """An entry in an issue's history. Lists of them are oldest first."""

    @property
    def id(self) -> int: ...
    @property
    def event(self) -> str: ...
    @property
    def created_at(self) -> datetime: ...
    @property
    def actor(self) -> str | None: ...
    @property
    def label(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class LabelChange:
    add: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()


def plan_labels(
    wanted: Iterable[str | None],
    present: Sequence[str],
    events: Sequence[Event],
    bot_login: str | None,
    names: Labels,
) -> LabelChange:
    """`wanted` is every label that the bot stands behind now; None is one that is turned off."""
    want = {name.casefold(): name for name in wanted if name}
    have = {name.casefold() for name in present}
    # Once the bot has added one of these for someone, only they take it off.
    lasting = {name.casefold() for name in (names.trigger, names.keep_open, names.ignore) if name}
    return LabelChange(
        add=tuple(
            name
            for key, name in want.items()
            if key not in have and not _taken_off(name, events, bot_login)
        ),
        remove=tuple(
            name
            for name in present
            if name.casefold() not in want.keys() | lasting
            and added_by_bot(name, events, bot_login)
        ),
    )


def kept_off(
    present: Sequence[str], events: Sequence[Event], bot_login: str | None
) -> frozenset[str]:
    """The labels that the bot will not put back, case-folded."""
    absent = {e.label.casefold() for e in events if e.label} - set(map(str.casefold, present))
    return frozenset(name for name in absent if _taken_off(name, events, bot_login))


def category_label(names: Labels, category: str | None) -> str | None:
    """None for "other", which would tell nobody anything."""
    if not names.category or category in (None, "other"):
        return None
    return names.category.replace("{category}", category)


def title_matches(title: str, rules: Rules) -> bool:
    """Cheap enough to decide whether a webhook for an unlabelled issue is relevant."""
    return bool(rules.labels.trigger) and any(search(p, title) for p in rules.title_patterns)


def triggered_by_title(title: str, events: Sequence[Event], rules: Rules) -> bool:
    """Whether the bot should put the trigger label on an open issue that lacks it."""
    trigger = rules.labels.trigger
    if not trigger or not title_matches(title, rules):
        return False
    # Once it has been there it was taken off, be it by a workflow or in an event not yet listed.
    return not label_events(trigger, events)


def label_events(name: str, events: Sequence[Event]) -> list[Event]:
    return [
        event
        for event in events
        if event.event in ("labeled", "unlabeled")
        and (event.label or "").casefold() == name.casefold()
    ]


def last_by_person(name: str, events: Sequence[Event], bot_login: str | None) -> Event | None:
    """Other bots act for people, so they count as people here."""
    history = reversed(label_events(name, events))
    return next((event for event in history if not _is_ours(event, bot_login)), None)


def added_by_bot(name: str, events: Sequence[Event], bot_login: str | None) -> bool:
    last = label_events(name, events)[-1:]
    return any(event.event == "labeled" and _is_ours(event, bot_login) for event in last)


def _taken_off(name: str, events: Sequence[Event], bot_login: str | None) -> bool:
    """Of a label that is absent. GitHub may not list the event of its removal yet."""
    if any(event.event == "labeled" for event in label_events(name, events)[-1:]):
        return True
    last = last_by_person(name, events, bot_login)
    return last is not None and last.event == "unlabeled"


def _is_ours(event: Event, bot_login: str | None) -> bool:
    return bot_login is not None and (event.actor or "").casefold() == bot_login.casefold()
