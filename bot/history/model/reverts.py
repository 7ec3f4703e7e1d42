"""Which commits undo which, going by their titles."""

import re
from collections.abc import Iterable

from bot.model import Revert

_UNDOES = re.compile(r"(?i)\b(revert|reapply|re-?land)\w*:? *(.*)")
_NUMBER = re.compile(r"#(\d{1,9})\b")
_BRANCH = re.compile(r"/revert-(\d{1,9})-")  # as GitHub's button names it
_SQUASHED = re.compile(r" \(#(\d{1,9})\)$")
_MERGED = re.compile(r"Merge pull request #(\d{1,9})")


def find_reverts(titles: Iterable[tuple[int, str]]) -> tuple[Revert, ...]:
    """`titles` are by position, oldest first. To land a change again undoes its revert."""
    found = []
    known: dict[str, int] = {}  # by title and by pull request
    undone_at: dict[int, int] = {}
    for position, title in titles:
        own = _SQUASHED.search(title) or _MERGED.match(title)
        bare = _SQUASHED.sub("", title)
        if undoes := _UNDOES.search(bare):
            quoted = re.search(r'"(.*)"', undoes[2])
            names = (
                _plain(quoted[1] if quoted else undoes[2]),
                *_BRANCH.findall(bare),
                *_NUMBER.findall(undoes[2]),
            )
            target = next((known[name] for name in names if name in known), None)
            if target is not None and undoes[1].lower() != "revert":
                target = undone_at.get(target)
            if target is not None:
                found.append(Revert(position, target))
                undone_at[target] = position
        known |= dict.fromkeys(filter(None, (_plain(bare), own and own[1])), position)
    return tuple(found)


def _plain(title: str) -> str:
    return _SQUASHED.sub("", title.strip(' "')).strip(' "').casefold()
