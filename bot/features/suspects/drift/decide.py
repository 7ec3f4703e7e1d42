"""Compares two environments, and says what the failure and the commits have to do with it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.features.suspects.changes import Change
from bot.features.suspects.differences import Difference, Drift
from bot.features.suspects.drift.commits import Range
from bot.features.suspects.drift.pointing import Pointers
from bot.features.suspects.drift.versions import Step, identity, step
from bot.model import Cause, FileChange, same_path
from bot.model.environment import Component, Environment, Kind

MAX_DIFFERENCES, MAX_CAUSES = 12, 5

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
    return not any(_is_at_failure(file, cause) for change in changes or () for file in change.files)


def _is_at_failure(file: FileChange, cause: Cause) -> bool:
    if cause.site is None:
        return file.path in cause.message  # as a compiler's error starts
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
