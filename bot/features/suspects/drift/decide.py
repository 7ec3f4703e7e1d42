"""Compares two environments, and says what the failure and the commits have to do with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.features.suspects.changes import Change, changed_lines
from bot.features.suspects.differences import Difference, Drift
from bot.features.suspects.drift.commits import Range
from bot.features.suspects.drift.pointing import Pointers
from bot.features.suspects.drift.versions import Step, identity, step
from bot.features.suspects.paths import is_dependency, is_documentation
from bot.features.suspects.words import names
from bot.model import Cause, FileChange, same_path
from bot.model.environment import Component, Environment, Kind

MAX_DIFFERENCES, MAX_CAUSES, MAX_MESSAGE = 12, 5, 2000

_QUOTED = re.compile(r"""(?m)(?:(?<=['"`:])|^)[A-Za-z_]\w{3,}+(?=['"`]|$)""")
# An error that says that part of a library's interface is no longer there.
_GONE = re.compile(
    r"(?i)ImportError|ModuleNotFound|No(?:SuchMethod|SuchField|ClassDefFound)|ClassNotFound"
    r"|has no attribute|unexpected keyword|is not a (?:function|constructor)|not exported"
    r"|cannot find|unresolved import|undefined(?::| method| symbol)|(?:was|been) removed|deprecat"
)
_INERT = re.compile(r"(?i)\.(?:pot?|s?css|png|jpe?g|gif|svg|ico|woff2?)$")
_NEW_LINES = re.compile(r"(?m)^@@ -\S+ \+(\d{1,9})(?:,(\d{1,9}))?")


def compare(
    environments: tuple[Environment, Environment] | None,
    causes: Sequence[Cause],
    changes: Sequence[Change] | None,
) -> Drift:
    """`changes` is empty when both runs are of one commit, and None when the range is unread."""
    if environments is None:
        return Drift()
    green, red = environments
    roots = [cause for cause in causes if not cause.wrapper][:MAX_CAUSES]
    pointers = [Pointers(cause) for cause in roots]
    found = [
        replace(each, named=any(p.name(each) or p.ran(each) for p in pointers))
        for each in _differences(green, red)
    ]
    if not found:
        return Drift()
    found.sort(key=_importance)
    commits = None if changes is None else Range(changes, red.pipeline)
    kept = []
    for each in found[:MAX_DIFFERENCES]:
        shas, known = commits.changing(each) if commits else ((), False)
        sure = each.named and not each.doubtful and _is_root(each, roots[0], pointers[0], changes)
        kept.append(replace(each, commits=shas, known=known, doubtful=each.named and not sure))
    kept.sort(key=lambda each: (not each.named, each.doubtful))
    return Drift(tuple(kept), len(found) - len(kept), green.url, red.url)


def _differences(green: Environment, red: Environment) -> Iterator[Difference]:
    """A log that lacks a package, or one of its versions, may simply not have printed it."""
    earlier = {(each.kind, each.name): each for each in green.components}
    for new in red.components:
        if old := earlier.get((new.kind, new.name)):
            # The red job may have died before the step that replaces a version.
            gone = _without(old, new.versions)
            come = _without(new, (*old.versions, *old.replaced))
            if gone and come:
                # If one of several copies stayed, the failure may be in that one.
                every = len(gone) == len(old.versions) == len(come) == len(new.versions)
                before, after = ", ".join(gone), ", ".join(come)
                yield Difference(new.kind, new.name, before, after, doubtful=not every)


def _without(component: Component, others: Sequence[str]) -> list[str]:
    same = set(map(identity, others))
    return [version for version in component.versions if identity(version) not in same]


def _importance(each: Difference) -> tuple[bool, bool, int, bool, str]:
    size = step(each.before, each.after)
    if each.kind in (Kind.RUNNER, Kind.CONTAINER):
        same = re.split("[ @]", each.before)[0] == re.split("[ @]", each.after)[0]
        size = Step.MINOR if same else Step.MAJOR
    elif each.kind is Kind.TOOLCHAIN:
        size = Step(max(size - 1, 0))  # Python 3.13 is no minor matter
    background = each.kind is Kind.SYSTEM or each.doubtful
    return not each.named, background, size, each.kind is not Kind.TOOLCHAIN, each.name


def _is_root(
    difference: Difference, cause: Cause, pointers: Pointers, changes: Sequence[Change] | None
) -> bool:
    """New code that misuses a library fails inside it too, whether or not it has a new release."""
    if not pointers.name(difference):
        return pointers.ran(difference) and not changes
    files = [file for change in changes or () for file in change.files if _may_matter(file.path)]
    if files and cause.site and not _may_break_users(difference, cause):
        return False
    own = difference.name.lower()
    words = {
        word for word in _QUOTED.findall(cause.message[:MAX_MESSAGE]) if word.lower() not in own
    }
    return not any(_is_at_failure(file, cause) or _is_quoted(file, cause, words) for file in files)


def _may_break_users(difference: Difference, cause: Cause) -> bool:
    """Small releases come out often enough to meet any other fault, such as bad input."""
    if difference.kind in (Kind.RUNNER, Kind.CONTAINER):
        return True
    size = step(difference.before, difference.after)
    gone = _GONE.search(f"{cause.type}: {cause.message[:MAX_MESSAGE]}")
    return size is Step.MAJOR or (size is Step.MINOR and bool(gone))


def _may_matter(path: str) -> bool:
    return not (is_documentation(path) or is_dependency(path) or _INERT.search(path))


def _is_quoted(file: FileChange, cause: Cause, words: set[str]) -> bool:
    """The error names the file, or a field or value that its patch adds or removes."""
    added, removed = (names("\n".join(changed_lines(file, sign))) for sign in "+-")
    return file.path in f"{cause.message}\n{cause.excerpt}" or not words.isdisjoint(added ^ removed)


def _is_at_failure(file: FileChange, cause: Cause) -> bool:
    frames = [each for each in cause.frames if each.in_project and same_path(each.file, file.path)]
    hunks = (
        [(int(at), int(size or 1)) for at, size in _NEW_LINES.findall(file.patch or "")]
        if frames
        else []
    )
    return any(
        not hunks or frame.line is None or any(0 <= frame.line - at <= size for at, size in hunks)
        for frame in frames
    )
