"""A repository's name, from what someone typed or pasted."""

import re

OWNER, NAME = r"[A-Za-z0-9_][A-Za-z0-9_.-]*", r"[A-Za-z0-9_.-]+"

_COMMAND = re.compile(r"^(?:git|gh repo) clone ")
_HOST = re.compile(
    r"""
    [a-z][a-z+]*://api\.github\.com/repos/
    | [a-z][a-z+]*://[^/]+/
    | [^/:\ ]+:(?:\d+/)?  # as in git@host:owner/name
    | (?:www\.)?github\.com/
    | [^/.\ ]+\.[^/\ ]+/(?=[^/]+/[^/])  # an owner's name may have a dot too
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PATH = re.compile(rf"/?({OWNER}) ?/ ?({NAME}?)(?:\.git)?(?:[/?#].*)?")


def typed_repository(typed: str) -> str | None:
    """As `owner/name`. The host is dropped: only this bot's pages are opened."""
    address = _COMMAND.sub("", " ".join(typed.split())).strip("<>\"'` ")
    host = _HOST.match(address)
    path = _PATH.fullmatch(address, host.end() if host else 0)
    return f"{path[1]}/{path[2]}" if path and path[2].strip(".") else None
