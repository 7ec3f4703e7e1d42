"""Who owns a file, by GitHub's CODEOWNERS. Of gitignore's patterns it has no `!` and no `[]`."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

FILES = (".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS")  # the first that exists counts

_WORD = re.compile(r"(?:\\.|[^\s\\])+")
_HANDLE = re.compile(r"@[\w-]{1,100}(?:/[\w.-]{1,100})?", re.ASCII)


def owners_of(path: str, text: str) -> list[str]:
    """The last line that fits decides. An owner that is given by e-mail has no login to use."""
    for line in reversed(text.removeprefix("\ufeff").splitlines()):
        pattern, *owners = _WORD.findall(re.split(r"(?:^|\s)#", line)[0]) or [""]
        if pattern and _fits(re.sub(r"\\(.)", r"\1", pattern), path.split("/")):
            return [owner for owner in owners if _HANDLE.fullmatch(owner)]
    return []


def _fits(pattern: str, path: Sequence[str]) -> bool:
    anchored = "/" in pattern.rstrip("/")
    parts = ["**"] * (not anchored) + [part for part in pattern.split("/") if part]
    reached = {0}  # how many of the path's parts the pattern so far can stand for
    for part in parts:
        if part == "**":
            reached = set(range(min(reached, default=len(path) + 1), len(path) + 1))
        else:
            glob = part.replace("[", "[[]")
            reached = {n + 1 for n in reached if n < len(path) and fnmatchcase(path[n], glob)}
    if pattern.endswith("/*"):  # only the folder's own files
        return len(path) in reached
    return bool(reached - {len(path)} if pattern.endswith(("/", "/**")) else reached)
