"""Patterns that are declared as text, and compiled when a log first needs them."""

import re
from functools import cache

NEVER = r"(?!)"
Groups = dict[str, str]


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def fits(pattern: str, text: str) -> bool:
    return compiled(pattern).fullmatch(text) is not None


def groups_of(patterns: tuple[str, ...], text: str) -> Groups | None:
    """What the first pattern that matches the whole text has captured."""
    for pattern in patterns:
        if found := compiled(pattern).fullmatch(text):
            return {key: value for key, value in found.groupdict().items() if value}
    return None
