"""Commits as the ranking sees them: one change for each pull request or direct push."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.features.suspects.blame import WindowCommit
from bot.model import Commit, FileChange
from bot.redaction import head, redact

MAX_FILES = 300  # of one commit, which is what one request to GitHub gives
MAX_FILE_PATCH, MAX_COMMIT_PATCH = 20_000, 200_000  # characters
MAX_TITLE = 300

_SQUASHED = re.compile(r"\(#([1-9]\d{0,8})\)$")
_MERGED = re.compile(r"Merge pull request #([1-9]\d{0,8})\b")
_REVERT = re.compile(r"(?i)\b(?:revert|undo|back(?:s|ed|ing)? ?out|roll(?:s|ed|ing)? ?back|reappl)")


@dataclass(frozen=True, slots=True)
class Change:
    """What one commit, or all of a rebased pull request's, did to main."""

    candidate: WindowCommit  # the last commit
    files: tuple[FileChange, ...]
    reverts: bool = False  # its message says that it undoes something
    is_root: bool = False
    whole: bool = True  # False: it may have more files than these


def pull_in_title(title: str) -> int | None:
    """GitHub writes the number into a squashed or merge commit. So can anyone, into any."""
    found = _MERGED.match(title) or _SQUASHED.search(title)
    return int(found[1]) if found else None


def short_title(title: str) -> str:
    return redact(head(title, MAX_TITLE))


def change_of(commit: Commit, files: Sequence[FileChange]) -> Change:
    """Cut to a size that is cheap to store, in the same way from GitHub and from a clone."""
    title, body = commit.title, commit.message.partition("\n")[2].strip()
    if _MERGED.match(title) and body:
        title = body.partition("\n")[0].strip()
    kept, room = [], MAX_COMMIT_PATCH
    for file in files[:MAX_FILES]:
        patch = redact(head(file.patch or "", max(0, min(room, MAX_FILE_PATCH))))
        room -= len(patch)
        kept.append(replace(file, patch=patch or None))
    is_merge = len(commit.parents) > 1
    author = None if is_merge else commit.author  # a merge's is whoever merged it
    pull = pull_in_title(commit.title)
    candidate = WindowCommit(commit.sha, pull, short_title(title), author, is_merge)
    reverts = bool(_REVERT.search(commit.message))
    return Change(candidate, tuple(kept), reverts, not commit.parents, len(files) < MAX_FILES)


def by_pull(changes: Iterable[Change]) -> list[Change]:
    """Oldest first, with the commits of each pull request made into one change."""
    joined: dict[int | str, Change] = {}
    for change in changes:
        key = change.candidate.pull or change.candidate.sha
        if earlier := joined.pop(key, None):
            files, reverts = earlier.files + change.files, earlier.reverts or change.reverts
            change = Change(change.candidate, files, reverts, whole=earlier.whole and change.whole)
        joined[key] = change
    return list(joined.values())


def undone(changes: Sequence[Change]) -> dict[str, Change]:
    """Each reverted change and each revert, by sha, with its other half.

    A partial revert cancels nothing. Of a change that was put back, what put it back stands.
    """
    pairs: dict[str, Change] = {}
    for index, revert in enumerate(changes):
        if not revert.reverts:
            continue
        for change in reversed(changes[:index]):
            if change.candidate.sha not in pairs and _mirrors(revert, change):
                pairs |= {change.candidate.sha: revert, revert.candidate.sha: change}
                break
    return pairs


def changed_lines(file: FileChange, sign: str) -> list[str]:
    return [line[1:] for line in (file.patch or "").split("\n") if line.startswith(sign)]


def _mirrors(revert: Change, change: Change) -> bool:
    before = {(f.previous_path or f.path, f.path) for f in change.files}
    if not before or before != {(f.path, f.previous_path or f.path) for f in revert.files}:
        return False
    files = (*change.files, *revert.files)
    if sum(file.additions - file.deletions for file in files):
        return False
    added, removed = (sorted(x for f in files for x in changed_lines(f, s)) for s in "+-")
    # Patches that were cut short can be compared only by their counts.
    cut = len(added) + len(removed) < sum(file.additions + file.deletions for file in files)
    return cut or added == removed
