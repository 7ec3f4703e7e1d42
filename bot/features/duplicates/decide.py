"""Which matching issues a comment shows, and which of them must hear of a change."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from bot.features.suspects.blame import WindowCommit
from bot.history.model.fingerprint import Fingerprint
from bot.history.model.match import Relation
from bot.history.model.sameness import compare, may_share_an_error

# Up to this many duplicates all list one another. Later ones list only these, and only the oldest
# lists them back, so the two hundredth report costs no more writes than the fifth.
SMALL_GROUP = 4
MAX_SEEN_BEFORE = 3


@dataclass(frozen=True, slots=True)
class IndexedIssue:
    number: int
    fingerprint: Fingerprint
    closed_at: datetime | None = None
    closed_as: str | None = None  # GitHub's reason
    closed_by_bot: bool = False
    culprit: WindowCommit | None = None  # as confirmed on it

    @property
    def is_duplicate(self) -> bool:
        return self.closed_as == "duplicate"


@dataclass(frozen=True, slots=True)
class Relative:
    issue: IndexedIssue
    relation: Relation
    reason: str

    @property
    def number(self) -> int:
        return self.issue.number


@dataclass(frozen=True, slots=True)
class Relatives:
    """Each list is oldest first."""

    number: int
    duplicates: tuple[Relative, ...] = ()  # open
    related: tuple[Relative, ...] = ()  # open
    seen_before: tuple[Relative, ...] = ()  # closed
    # By people. Such an issue may be closed, or not be the bot's at all:
    called_similar: tuple[int, ...] = ()  # in this issue
    called_similar_by: tuple[int, ...] = ()  # in those
    own: tuple[int, ...] = ()  # closed in favour of this one

    @property
    def has_older_duplicate(self) -> bool:
        return any(other.number < self.number for other in self.duplicates)

    @property
    def open_numbers(self) -> set[int]:
        """With those that people have called similar."""
        found = (other.number for other in (*self.duplicates, *self.related))
        return {*found, *self.called_similar, *self.called_similar_by}

    @property
    def in_large_group(self) -> bool:
        return sum(other.number < self.number for other in self.duplicates) >= SMALL_GROUP

    @property
    def listed_duplicates(self) -> tuple[Relative, ...]:
        return self.duplicates[: SMALL_GROUP - 1] if self.has_older_duplicate else self.duplicates

    @property
    def listed_seen_before(self) -> list[Relative]:
        """A duplicate is no occasion of its own. It shows only if its original may be unknown."""
        others = [other for other in self.seen_before if other.number not in self.own]
        originals = [other for other in others if not other.issue.is_duplicate]
        if originals or self.has_older_duplicate:
            return originals
        return [other for other in others if other.number < self.number]

    @property
    def listed_related(self) -> list[Relative]:
        """A large group is stood for by its oldest members."""
        shown: Counter[tuple[str, ...]] = Counter()
        listed = []
        for other in self.related:
            group = other.issue.fingerprint.signatures
            shown[group] += 1
            if not group or shown[group] <= SMALL_GROUP:
                listed.append(other)
        return listed

    def without_a_crowd(self) -> "Relatives":
        """Among many related issues, one more or less is no news."""
        return replace(self, related=()) if len(self.related) > SMALL_GROUP else self

    def audience(self, limit: int) -> set[int]:
        """The issues whose comments are rewritten when this one appears, closes or reopens."""
        if self.in_large_group:
            return {self.duplicates[0].number, *self.called_similar}
        crowd = len(self.duplicates) >= SMALL_GROUP
        duplicates = self.duplicates[: 1 if crowd else SMALL_GROUP - 1]
        found = (*duplicates, *self.listed_related[:limit])
        return {*(other.number for other in found), *self.called_similar}

    def all_who_may_list_it(self) -> set[int]:
        others = self.duplicates[:1] if self.in_large_group else (*self.duplicates, *self.related)
        return {*(other.number for other in others), *self.called_similar}


def find_relatives(
    number: int, own: Fingerprint, candidates: Iterable[IndexedIssue], apart: Collection[int] = ()
) -> Relatives:
    """`apart` holds the issues that a person said are not this one."""
    excluded = {number, *apart}
    others = sorted((c for c in candidates if c.number not in excluded), key=lambda c: c.number)
    matches = [
        Relative(other, match.relation, match.reason)
        for other in others
        if (match := compare(own, other.fingerprint))
    ]
    still_open = [match for match in matches if match.issue.closed_at is None]
    closed = _only(Relation.DUPLICATE, [match for match in matches if match.issue.closed_at])
    # Its duplicates must not crowd out an original.
    kept = sorted(closed, key=lambda match: not match.issue.is_duplicate)[-MAX_SEEN_BEFORE:]
    return Relatives(
        number,
        _only(Relation.DUPLICATE, still_open),
        _only(Relation.RELATED, still_open),
        tuple(sorted(kept, key=lambda match: match.number)),
        tuple(sorted(set(own.called_similar) - excluded)),
        tuple(other.number for other in others if number in other.fingerprint.called_similar),
    )


def has_successor(
    number: int, failure: Fingerprint, at: datetime, candidates: Iterable[IndexedIssue]
) -> bool:
    """Whether another issue that may be about this failure is open, or was closed after it."""
    return any(
        may_share_an_error(failure, other.fingerprint)
        or not _shown_without_tests(failure).isdisjoint(other.fingerprint.signatures)
        for other in candidates
        if other.number != number and (other.closed_at or at) >= at
    )


def flaky_twins(
    relatives: Relatives, candidates: Iterable[IndexedIssue], handed_over: Collection[int]
) -> list[IndexedIssue]:
    """Its flaky duplicates: those that the bot found, and those that people closed as such."""
    found = {each.number for each in (*relatives.duplicates, *relatives.seen_before)}
    twins = (each for each in candidates if each.number in found or each.number in handed_over)
    return sorted((each for each in twins if each.fingerprint.flaky), key=lambda each: each.number)


def _shown_without_tests(failure: Fingerprint) -> set[str]:
    """A job's own errors, such as a linter's, have no test or crash site to be compared by."""
    return {error.signature for error in failure.errors if not error.tests}


def _only(relation: Relation, matches: Sequence[Relative]) -> tuple[Relative, ...]:
    return tuple(match for match in matches if match.relation is relation)
