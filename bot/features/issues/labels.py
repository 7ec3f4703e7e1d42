"""Which labels to add and remove. People outrank the bot."""

from collections.abc import Iterable, Sequence

from bot.github.threads import IssueEvent, Thread, added_by_bot, label_events, last_by_person
from bot.rules import Rules, search
from bot.rules.schema import Labels
from bot.writes.markers import WAITING, read_issue_marker
from bot.writes.plan import LabelChange


def plan_labels(
    wanted: Iterable[str | None],
    present: Sequence[str],
    events: Sequence[IssueEvent],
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
    present: Sequence[str], events: Sequence[IssueEvent], bot_login: str | None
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


def triggered_by_title(title: str, events: Sequence[IssueEvent], rules: Rules) -> bool:
    """Whether the bot should put the trigger label on an open issue that lacks it."""
    trigger = rules.labels.trigger
    if not trigger or not title_matches(title, rules):
        return False
    # Once it has been there it was taken off, be it by a workflow or in an event not yet listed.
    return not label_events(trigger, events)


def _taken_off(name: str, events: Sequence[IssueEvent], bot_login: str | None) -> bool:
    """Of a label that is absent. GitHub may not list the event of its removal yet."""
    if any(event.event == "labeled" for event in label_events(name, events)[-1:]):
        return True
    last = last_by_person(name, events, bot_login)
    return last is not None and last.event == "unlabeled"


def is_wanted(thread: Thread, rules: Rules) -> bool:
    issue = thread.issue
    if issue.is_pull or issue.has_label(rules.labels.ignore):
        return False
    if issue.author_is_bot and read_issue_marker(issue)[0] == WAITING:
        return False  # a list of many failures, which filing keeps up to date
    by_title = issue.is_open and triggered_by_title(issue.title, thread.events, rules)
    return by_title or issue.has_label(rules.labels.trigger)
