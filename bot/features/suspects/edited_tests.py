"""Evidence from edits of the failing test, and from the code that was edited along with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import sqrt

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
from bot.features.suspects.failing import FailingFile, own_header
from bot.features.suspects.footprint import Edit, Footprint
from bot.features.suspects.headers import Header, Kind
from bot.features.suspects.hunks import Hunk
from bot.features.suspects.paths import holds, is_test
from bot.model import TestId, same_path


def failing_test(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """Whoever edits a test has mostly seen it pass, so later work on that code takes the blame."""
    later: set[str] = set()
    for change in changes:
        score = _score(clues, change)
        is_last = later.isdisjoint(change.product)
        yield score if is_last else replace(score, strength=OVERTAKEN * score.strength)
        later |= change.product


def guarded_code(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """That later work: the files that changed along with a test are those that it checks."""
    rarity = Rarity([change.product for change in changes])
    guarded: dict[str, float] = {}
    scores = []
    for change in reversed(changes):
        found = rarity.best(change.product & guarded.keys())
        wording = "touches {}, which an earlier change edited along with the failing test"
        scores.append(Score(min(1, sum(guarded[p] for p in found)), listing(wording, found[:1])))
        if strength := _score(clues, change).strength:
            for path in change.product:
                worth = strength * rarity(path) / sqrt(len(change.product))
                guarded[path] = max(guarded.get(path, 0), worth)
    return reversed(scores)


def _score(clues: Clues, change: Footprint) -> Score:
    return strongest(score for edit in change.edits for score in _in_file(clues, edit))


def _in_file(clues: Clues, edit: Edit) -> Iterator[Score]:
    """The test itself, and what it uses in its file. The rest of that file is no evidence."""
    path, file = edit.path, clues.files.get(edit.path)
    tests = _tests_in(clues, path)
    if clues.is_own(path) and edit.file.status == "added" and _is_one_file(clues, path):
        yield Score(1, Reason("adds the failing test's file, {}", (path,)), Tie.DIRECT)
    if not (file and file.own) and any(_is_all_of(path, test) for test in tests):
        yield Score(IN_FILE, Reason("edits the failing tests' file, {}", (path,)), Tie.CONVINCING)
    for hunk in edit.hunks if tests else ():
        yield from _added(hunk, tests)
        yield from _edited(hunk, tests, path, file)


def _tests_in(clues: Clues, path: str) -> list[TestId]:
    """Those that the file may hold. Where no file was found, a test is known by its name alone."""
    if clues.is_own(path):
        return [test for test in clues.tests if not test.file or holds(path, test)]
    may_hold = is_test(path) or path.endswith(".rs")
    if may_hold and not any(file.own for file in clues.files.values()):
        return [test for test in clues.tests if not test.file]
    return []


def _is_one_file(clues: Clues, path: str) -> bool:
    """A report that names a folder or a glob does not say which of its files fails."""
    return any(same_path(path, t.file) if t.file else holds(path, t) for t in clues.tests)


def _is_all_of(path: str, test: TestId) -> bool:
    return not test.name and test.file is not None and same_path(path, test.file)


def _added(hunk: Hunk, tests: Sequence[TestId]) -> Iterator[Score]:
    headers = [line for line in hunk.changed if line.defines]
    before = {line.inside[-1].name for line in headers if not line.added}
    for line in headers:
        new = line.inside[-1]
        if new.name not in before and any(own_header(t, line.inside) == new for t in tests):
            yield Score(1, Reason("adds the failing test, {}", (new.name,)), Tie.DIRECT)


def _edited(
    hunk: Hunk, tests: Sequence[TestId], path: str, file: FailingFile | None
) -> Iterator[Score]:
    nests = file.nests_of(hunk) if file and file.own else None
    if file is None or nests is None:
        for inside in dict.fromkeys(line.inside for line in hunk.changed):
            yield from map(_edits, _own_headers(tests, inside))
        return
    for nest in dict.fromkeys(nests):
        headers = [block.header for block in nest]
        if nest in file.own:
            yield from map(_edits, _own_headers(tests, headers) or headers[-1:])
        elif nest in file.helpers:
            names = (headers[-1].name, path)
            reason = Reason("changes {} in {}, which the failing test uses", names)
            yield Score(IN_FILE, reason, Tie.CONVINCING)


def _own_headers(tests: Sequence[TestId], nest: Sequence[Header]) -> list[Header]:
    return [header for test in tests if (header := own_header(test, nest))]


def _edits(test: Header) -> Score:
    if test.kind is Kind.TYPE:
        return Score(IN_FILE, Reason("edits the failing tests in {}", (test.name,)), Tie.CONVINCING)
    return Score(1, Reason("edits the failing test, {}", (test.name,)), Tie.DIRECT)
