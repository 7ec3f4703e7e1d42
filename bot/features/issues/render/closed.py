"""A closed issue's comment is not written anew, but must not state what may no longer hold."""

import re
from itertools import pairwise

from bot.features.commands.render import BLOCKS
from bot.features.fixes.render import without_open_fixes

# The lines of `results.py`, `status.py` and `advice.py` that speak of the present.
_SINCE = re.compile(r"^\*\*Failing since(?: at least)?\*\*")
_AS_OF = re.compile(r"^(Results are as of [^.]+)\. This comment is updated .*")
_WAITING = ("**Closes after ", "**Stays open.**", "**Blocked on main:**", "For a quicker streak, ")
_PASSING, _PASSED = "**Passing on main:**", "**Passed on main:**"
_STREAK = re.compile(r"It ((?:counts|comes) [\w ,]+), so it needs a long streak\.")
_NEEDED = re.compile(r"(?:Closes after|Passing on main:\*\*|Passes on main: \d+ of) (\d{1,3})\b")
_PAST_STREAK = re.compile(r"It ((?:counts|comes) [\w ,]+), so it needed (?:(\d{1,3}) passes|a lo)")


def in_the_past(comment: str) -> str:
    """Only whole paragraphs change, so a trace that imitates one stays inside its fence."""
    lines = re.split(r"\r\n?|\n", comment)
    tokens = BLOCKS.parse(comment)
    blocks = [(t.type, t.map[0], t.map[1]) for t in tokens if t.level == 0 and t.map]
    for (kind, start, end), after in reversed(list(pairwise([*blocks, ("", 0, 0)]))):
        text = "\n".join(lines[start:end])
        if kind != "paragraph_open" or (past := _past(text)) == text:
            continue
        if after[:2] == ("bullet_list_open", end):  # what kept it open
            end = after[2]
        while end < len(lines) and not lines[end]:
            end += 1
        lines[start:end] = [past, ""] if past else []
    return "\n".join(lines).rstrip("\n")


def streak_in(paragraph: str) -> tuple[str, int] | None:
    """Why a status line asks or asked for a streak, and how long. 0: it does not say."""
    if found := _STREAK.search(paragraph):
        return found[1], max(map(int, _NEEDED.findall(paragraph)), default=0)
    found = _PAST_STREAK.search(paragraph)
    return (found[1], int(found[2] or 0)) if found else None


def _past(text: str) -> str:
    if not text.startswith((*_WAITING, _PASSING)):
        text = _SINCE.sub("**First seen failing**", without_open_fixes(text))
        return _AS_OF.sub(r"\1, before this issue was closed.", text)
    said = [_STREAK.sub("", text).replace(_PASSING, _PASSED).strip()] * text.startswith(_PASSING)
    if streak := streak_in(text):
        because, needed = streak
        said.append(
            f"It {because}, so it needed {f'{needed} passes' if needed else 'a long streak'}."
        )
    return " ".join(said)
