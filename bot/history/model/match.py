"""How two failures stand to one another, and why."""

from dataclasses import dataclass
from enum import StrEnum


class Relation(StrEnum):
    DUPLICATE = "duplicate"
    RELATED = "related"


@dataclass(frozen=True, slots=True)
class Match:
    relation: Relation
    reason: str  # our own words only, so it is safe in any output
    undecided: bool = False  # nothing tells them apart, but too little is shown

    @property
    def same(self) -> bool:
        return self.relation is Relation.DUPLICATE


def related(reason: str) -> Match:
    return Match(Relation.RELATED, reason)


def undecided(reason: str) -> Match:
    return Match(Relation.RELATED, reason, undecided=True)
