"""Tell shards from matrix legs, which Actions names alike.

Legs taken for shards would let a pass on one platform stand for another, so names are merged only
when they say "shard", or when they count from first to last of a total that each of them states.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.ci.names import SHARD_WORDS, without_span

_NUMBER = r"(?<![\d.])(?P<number>\d{1,3})"
_TOTAL = r"(?P<total>\d{1,3})(?![\w.])"
_WORDED = re.compile(
    rf"(?<![a-z])(?:{SHARD_WORDS})[ _:=#-]{{0,2}}{_NUMBER}"
    rf"(?:(?:\s?/\s?|[ _-]of[ _-]){_TOTAL})?(?![\w.])",
    re.IGNORECASE,
)
# In a lookahead, so that both pairs of "(3, 1, 4)" are tried.
_COUNTED = re.compile(rf"(?<![a-zA-Z])(?={_NUMBER}(?:/| of |, ){_TOTAL})")


@dataclass(frozen=True, slots=True)
class Shard:
    name: str
    index: int = 0
    total: int = 1
    written: int | None = None  # the number in the job's name, which may count from 0 or 1


@dataclass(frozen=True, slots=True)
class _Reading:
    full_name: str
    number: int
    total: int | None


def find_shards(names: Iterable[str]) -> dict[str, Shard]:
    """What each of one run's job names stands for."""
    found = {name: Shard(name) for name in sorted(names)}
    for base, group in _groups(found, _COUNTED):
        if _is_whole_count(group):
            found |= _as_shards(base, group)
    for base, group in _groups(found, _WORDED):
        if all(found[each.full_name].written is None for each in group) and _agree(group):
            found |= _as_shards(base, group)
    return found


def _groups(names: Iterable[str], pattern: re.Pattern[str]) -> Iterator[tuple[str, list[_Reading]]]:
    groups: dict[tuple[str, str], list[_Reading]] = defaultdict(list)
    for name in names:
        for match in pattern.finditer(name):
            end = match.end("total" if match["total"] else "number")
            total = int(match["total"]) if match["total"] else None
            around = name[: match.start("number")], name[end:]
            groups[around].append(_Reading(name, int(match["number"]), total))
    for (before, after), group in groups.items():
        yield without_span(before + after, len(before), len(before)), group


def _agree(group: list[_Reading]) -> bool:
    total = group[0].total
    return all(each.total == total and (total is None or each.number <= total) for each in group)


def _is_whole_count(group: list[_Reading]) -> bool:
    total = group[0].total or 0
    numbers = sorted(each.number for each in group)
    counts = (list(range(1, total + 1)), list(range(total)))
    return total > 1 and _agree(group) and numbers in counts


def _as_shards(base: str, group: list[_Reading]) -> dict[str, Shard]:
    first = min(1, *(each.number for each in group))
    total = max(group[0].total or 0, *(each.number - first + 1 for each in group))
    return {each.full_name: Shard(base, each.number - first, total, each.number) for each in group}
