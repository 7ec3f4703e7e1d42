"""Which changes to an issue were the bot's own, when others use its login too. No I/O.

In doubt a change is someone else's, since people outrank the bot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from bot.features.issues.recalled import read_waiting
from bot.github.threads import SELF, IssueEvent, Thread, is_login
from bot.rules import Rules
from bot.writes.markers import MARKER, note_marker
from bot.writes.plan import Transition

_NOTED = {"closed": Transition.CLOSE, "reopened": Transition.REOPEN}


def attributed(thread: Thread, account: str, rules: Rules) -> Thread:
    by_account = {event for event in thread.events if is_login(event.actor, account)}
    own = {*_noted(thread), *_labelled(thread, by_account, rules)} & by_account
    events = (e.model_copy(update={"actor": SELF}) if e in own else e for e in thread.events)
    return replace(thread, events=tuple(events))


def _noted(thread: Thread) -> Iterator[IssueEvent]:
    """A note comes before each close and reopening, except that of a duplicate."""
    since, count = thread.issue.created_at, 0
    for event in (each for each in thread.events if each.event in _NOTED):
        notes = (note_marker(_NOTED[event.event], n) for n in range(count + 1))
        times: list[datetime] = [c.created_at for note in notes for c in thread.marked(note)]
        if event.state_reason == "duplicate" or any(since <= t <= event.created_at for t in times):
            yield event
        since, count = event.created_at, count + 1


def _labelled(thread: Thread, by_account: set[IssueEvent], rules: Rules) -> Iterator[IssueEvent]:
    """The bot takes off only what it put on, and `keep_open` only on a person's word."""
    put_on: set[str] = set()
    names, keep_open = _own_names(thread, rules), (rules.labels.keep_open or "").casefold()
    for event in thread.events:
        name = (event.label or "").casefold()
        is_own = name in put_on and name != keep_open
        put_on.discard(name)
        if event.event == "labeled":
            is_own = event in by_account and (name in names or _is_category(name, rules))
            put_on.update([name] * is_own)
        if is_own:
            yield event


def _own_names(thread: Thread, rules: Rules) -> set[str]:
    labels, shown = rules.labels, [read_waiting(each.body) for each in thread.marked(MARKER)[:1]]
    names: Sequence[str | None] = (
        labels.keep_open,  # it holds the issue whoever added it
        labels.possible_duplicate,
        labels.verifying,
        labels.not_running,
        labels.needs_log,
        labels.flaky if any(each.flaky or each.relapsed for each in shown) else None,
        *(name for workflow in rules.workflows for name in workflow.then.add_labels),
    )
    return {name.casefold() for name in names if name}


def _is_category(name: str, rules: Rules) -> bool:
    template = rules.labels.category or ""
    return any(
        name == template.replace("{category}", each.name).casefold()
        for each in rules.errors.categories
    )
