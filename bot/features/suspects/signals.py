"""Evidence from what a change edits: the trace, and what the test depends on."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from math import log1p, sqrt

from bot.features.suspects.blame import Reason
from bot.features.suspects.clues import Clues
from bot.features.suspects.evidence import (
    IN_FILE,
    OVERTAKEN,
    Rarity,
    Score,
    Tie,
    listing,
    strongest,
)
from bot.features.suspects.footprint import Edit, Footprint
from bot.features.suspects.headers import Kind
from bot.features.suspects.paths import is_dependency, is_test, subject
from bot.features.suspects.words import pieces
from bot.model import Frame, same_path

NEAR = 4  # lines between an edit and a frame
SAME_FUNCTION = 150  # lines; further from the frame, a function of its name is another class's
LARGE_FILES, LARGE_LINES = 8, 200  # beyond these, a change is simply large

_DECORATION = re.compile(r"\(\*\w+\)|\(.*|<[^<>]*>|\{\{closure\}\}|\.func[\d.]+$")


def trace(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """Files of the trace: the nearer the crash the more, and most for its lines and functions."""
    touching = Counter(path for change in changes for path in change.paths)
    later: set[str] = set()
    for change in changes:
        scores = []
        for edit in change.edits:
            # Whoever adds a file writes all of its functions, so later edits of it say more.
            is_overtaken = edit.file.status == "added" and edit.path in later
            worth = (OVERTAKEN if is_overtaken else 1) / sqrt(touching[edit.path])
            scores += [replace(s, strength=worth * s.strength) for s in _in_traces(clues, edit)]
        yield strongest(scores)
        later |= change.paths


def _in_traces(clues: Clues, edit: Edit) -> Iterator[Score]:
    path = edit.path
    # Rust keeps tests in the file that they test.
    holds_tests = is_test(path) and clues.is_own(path)
    if not holds_tests and any(same_path(path, each) for each in clues.mentioned):
        reason = Reason("touches {}, which the report mentions", (path,))
        yield Score(IN_FILE, reason, Tie.CONVINCING)
    for frames in clues.traces:
        if not (own := [frame for frame in frames if same_path(path, frame.file)]):
            continue
        distance = list(dict.fromkeys(frame.file for frame in frames)).index(own[0].file)
        nearness = 2 / (2 + distance)
        if holds_tests:
            yield from _in_helpers(clues, edit, own, sqrt(nearness))
            continue
        yield from _in_frames(edit, own, sqrt(nearness))
        if distance:
            yield Score(IN_FILE * nearness, Reason("touches {}, which is in the trace", (path,)))
        else:
            reason = Reason("touches {}, where the error is raised", (path,))
            yield Score(IN_FILE, reason, Tie.CONVINCING)


def _in_helpers(
    clues: Clues, edit: Edit, frames: Sequence[Frame], strength: float
) -> Iterator[Score]:
    """The test's own frame is another signal's."""
    helpers = edit.definitions - {test.name for test in clues.tests}
    return _in_frames(edit, [frame for frame in frames if _function(frame) in helpers], strength)


def _in_frames(edit: Edit, frames: Sequence[Frame], strength: float) -> Iterator[Score]:
    for frame in frames:
        if reason := _in_frame(edit, frame):
            yield Score(strength, reason, Tie.DIRECT if frame.in_project else Tie.CONVINCING)


def _in_frame(edit: Edit, frame: Frame) -> Reason | None:
    name, around = _function(frame), None
    for hunk in edit.hunks:
        for line in hunk.changed:
            distance = abs(hunk.start + line.index - frame.line) if frame.line else None
            if name in (each.name for each in line.inside) and (distance or 0) <= SAME_FUNCTION:
                verb = "adds" if edit.file.status == "added" else "changes"
                return Reason(verb + " {} in {}, which is in the trace", (name, edit.path))
            in_another = name and line.inside and line.inside[-1].kind is Kind.FUNCTION
            if distance is not None and distance <= NEAR and not in_another:
                place = f"{edit.path}:{frame.line}"
                around = Reason("changes lines around {}, which is in the trace", (place,))
    return around


def _function(frame: Frame) -> str:
    """Its plain name, without module, class, arguments, or the marks of a closure."""
    parts: list[str] = re.findall(r"[A-Za-z_]\w*", _DECORATION.sub("", frame.function or ""))
    return parts[-1] if parts else ""


def tested_file(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """The file that the test's file is named after."""
    subjects = {subject(path) for path in (*clues.files, *(t.file for t in clues.tests if t.file))}
    rarity = Rarity([change.paths for change in changes])
    for change in changes:
        named = (path for path in change.product if subject(path) in subjects)
        found = rarity.best(path for path in named if not clues.is_own(path))
        reason = listing("touches {}, which the test's file is named after", found[:1])
        yield Score(max(map(rarity, found), default=0), reason)


def imports(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """Files that the test's file loads. Most tests load much, so this is never a reason."""
    rarity = Rarity([change.paths for change in changes])
    for change in changes:
        imported = filter(clues.is_imported, change.paths)
        yield Score(rarity.strength(imported, len(change.paths)) / 2)


def definitions(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """Functions, classes and constants that the test names."""
    rarity = Rarity([change.definitions for change in changes])
    for change in changes:
        used = {name for edit in change.edits for name in _used(clues, edit)} & change.definitions
        reason = listing("changes {}, which the test uses", rarity.best(used)[:2])
        tie = Tie.CONVINCING if reason else Tie.LOOSE
        yield Score(rarity.strength(used, len(change.definitions)), reason, tie)


def _used(clues: Clues, edit: Edit) -> Iterator[str]:
    """The shorter a name, the more it takes to believe that the test means this one."""
    found = [
        (n, h) for nest in edit.nests for n, h in enumerate(nest) if h.name in clues.test_names
    ]
    is_loaded = bool(found) and clues.is_imported(edit.path)
    for depth, header in found:
        is_member = depth > 0 or bool(header.owner)
        if is_loaded:
            enough = 2 if is_member else 1
        else:
            enough = 2 if header.kind is Kind.TYPE or not is_member else 3
        if pieces(header.name) >= enough:
            yield header.name


def error_names(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    rarity = Rarity([change.names & clues.error_names for change in changes])
    for change in changes:
        found = rarity.best(change.names & clues.error_names)
        reason = listing("adds or removes code with {}, which the report names", found[:2])
        tie = Tie.CONVINCING if reason else Tie.LOOSE
        yield Score(log1p(sum(1 / rarity.counts[name] for name in found)), reason, tie)


def dependencies(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    for change in changes:
        found = sorted(filter(is_dependency, change.paths)) if clues.outside_error else []
        wording = "touches {}, and errors of this kind often come from dependencies or the build"
        yield Score(1, listing(wording, found[:1]), Tie.CONVINCING) if found else Score()


def path_hints(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    patterns = [hint.strip("/") + tail for hint in clues.hints for tail in ("", "/*")]
    for change in changes:
        found = sorted(p for p in change.paths if any(fnmatchcase(p, hint) for hint in patterns))
        wording = "touches {}, which the rules tie to this job"
        yield Score(1, listing(wording, found[:1]), Tie.CONVINCING) if found else Score()


def size(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """Existing code that is rewritten. New files break little."""
    for change in changes:
        files = min(len(change.code), LARGE_FILES)
        lines = min(sum(file.deletions for file in change.code), LARGE_LINES)
        yield Score((log1p(files) / log1p(LARGE_FILES) + log1p(lines) / log1p(LARGE_LINES)) / 4)
