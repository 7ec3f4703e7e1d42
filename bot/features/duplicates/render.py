"""The comment's section on other issues."""

from collections.abc import Sequence

from bot.features.duplicates.decide import Relative, Relatives
from bot.markdown import words

MAX_TWINS = 3
CLOSED_AS = {"not_planned": "closed as not planned", "duplicate": "closed as a duplicate"}


def relatives_section(relatives: Relatives, limit: int) -> str:
    duplicates = relatives.listed_duplicates
    has_error = any(other.issue.fingerprint.errors for other in duplicates)
    same = "Same signature" if has_error else "Same text"
    groups = {
        same: [f"#{other.number}" for other in duplicates],
        "Related": [f"#{number} ({reason})" for number, reason in _related(relatives).items()],
        "Seen before": [
            f"#{other.number} ({_ending(other)})" for other in relatives.listed_seen_before
        ],
    }
    if relatives.in_large_group:
        groups[same][0] += " (which lists the rest)"
    return " ".join(
        f"**{name}:** {words.listing(items, limit)}." for name, items in groups.items() if items
    )


def flaky_twins_section(numbers: Sequence[int]) -> str:
    names = words.listing([f"#{number}" for number in numbers], MAX_TWINS)
    return f"The same failure is flaky in {names}." if numbers else ""


def _related(relatives: Relatives) -> dict[int, str]:
    """People's links come first, so that no crowd hides them."""
    reasons = dict.fromkeys(relatives.called_similar, "called similar here")
    for number in relatives.called_similar_by:
        reasons.setdefault(number, "called similar there")
    for other in relatives.listed_related:
        said = reasons.get(other.number)
        reasons[other.number] = f"{said}; {other.reason}" if said else other.reason
    shown = {other.number for other in (*relatives.listed_duplicates, *relatives.seen_before)}
    return {number: reason for number, reason in reasons.items() if number not in shown}


def _ending(other: Relative) -> str:
    issue = other.issue
    usual = "closed after passing on main" if issue.closed_by_bot else "closed as completed"
    when = f", {issue.closed_at:%Y-%m-%d}" if issue.closed_at else ""
    return CLOSED_AS.get(issue.closed_as or "", usual) + when
