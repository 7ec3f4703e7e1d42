"""Which real tests a name may stand for, as a person wrote it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from bot.model import TestId, same_path
from bot.parsing.languages import make_test
from bot.parsing.languages.go.sources import is_go

_LEAST_PREFIX = 8  # `test_to` starts too many names


class Fit(IntEnum):
    """The earlier, the better."""

    EXACT = 0  # the name lacks at most its file, class or suites
    CONTAINER = 1  # it looked like a function or a folder, and is a class or a file
    PART = 2  # the start of a name, or the end of a title


@dataclass(frozen=True, slots=True)
class Known:
    """A test that main's results name."""

    test: TestId
    disclosable: bool = True
    failed_early: bool = False  # by the commit at which the name was checked


@dataclass(frozen=True, slots=True)
class InTree:
    """What the repository's files say about a name."""

    listed: bool = False
    tests: tuple[TestId, ...] = ()  # those that it may stand for
    searched: bool = False  # every file that may hold it was read
    mentioned: bool = False  # some file has the name, though not as a test that can be recognised
    missing: tuple[str, ...] = ()  # of the files that main's results name


@dataclass(frozen=True, slots=True)
class Knowledge:
    main: tuple[Known, ...] = ()
    tree: InTree = InTree()
    synced: bool = False  # main's logs have been searched for the name
    main_names_all: bool = False  # and each names its passing tests


@dataclass(frozen=True, slots=True)
class Resolution:
    written: TestId
    fits: tuple[TestId, ...] = ()  # only such as may be shown
    unknown: bool = False  # neither main nor the tree has it

    @property
    def test(self) -> TestId | None:
        """What to track. With nothing to go by, that is the name as written."""
        if self.unknown or self.ambiguous:
            return None
        return self.fits[0] if self.fits else self.written

    @property
    def ambiguous(self) -> bool:
        return len(self.fits) > 1


def resolve(written: TestId, knowledge: Knowledge) -> Resolution:
    """Missing data refutes nothing, and completes nothing that a better fit could overrule."""
    tree = knowledge.tree
    hidden = [each.test for each in knowledge.main if not each.disclosable]
    # Only the very name counts there, or the comment would tell how private names start.
    private = fitting(written, hidden, Fit.EXACT)
    absent = knowledge.synced and tree.listed and not (tree.mentioned or private)
    absent &= tree.searched or knowledge.main_names_all
    trusted = {Fit.EXACT: True, Fit.CONTAINER: knowledge.synced and not private, Fit.PART: absent}
    for fit in Fit:
        fits = _agreed(_on_main(written, knowledge, fit), fitting(written, tree.tests, fit))
        if not fits or (fit is Fit.PART and _is_a_sibling(written, fits, knowledge)):
            continue
        only_public = len(fits) > 1 or all(map(fits[0].overlaps, private))
        return Resolution(written, fits if trusted[fit] and only_public else ())
    return Resolution(written, unknown=absent)


def fitting(written: TestId, tests: Iterable[TestId], fit: Fit) -> tuple[TestId, ...]:
    """The different functions, classes or files that fit so well, each at its fullest."""
    ways = {Fit.EXACT: _exactly, Fit.CONTAINER: _as_container, Fit.PART: _in_part}
    found = dict.fromkeys(filter(None, (ways[fit](written, test) for test in tests)))
    fullest: list[TestId] = []
    for test in sorted(found, key=lambda t: (-len(t.file or ""), -len(t.scope or ""), t.id)):
        if not any(_are_one(test, each) for each in fullest):
            fullest.append(test)
    return tuple(sorted(fullest, key=lambda test: test.id))


def is_pattern(test: TestId) -> bool:
    """A folder or a glob is meant to stand for many."""
    return (test.file or "").endswith("/") or "*" in f"{test.file}{test.name}"


def short_name(written: TestId) -> str:
    """Its most specific part, without the dots that show a cut."""
    path = (written.file or "").rstrip("/").rpartition("/")[2]
    return (written.name or _last_part(written.scope) or path).rstrip(".… ")


def _on_main(written: TestId, knowledge: Knowledge, fit: Fit) -> tuple[TestId, ...]:
    """A file that had gone, or was yet to come, is no namesake. One that had failed is."""
    public = [each for each in knowledge.main if each.disclosable]
    present = (
        k.test for k in public if k.failed_early or k.test.file not in knowledge.tree.missing
    )
    return fitting(written, present, fit) or fitting(written, (k.test for k in public), fit)


def _is_a_sibling(written: TestId, fits: tuple[TestId, ...], knowledge: Knowledge) -> bool:
    """`test_round` may be a whole name, so only a failure ties `test_round_up` to the report."""
    (test, *others), part = fits, written.name or ""
    if others or not (test.name or "").startswith(part):
        return False
    rest = (test.name or "")[len(part) :]
    cut_in_a_word = part.endswith("_") or rest[:1].islower()
    failed = (each.test for each in knowledge.main if each.disclosable and each.failed_early)
    return not (cut_in_a_word or any(map(test.overlaps, failed)))


def _agreed(on_main: tuple[TestId, ...], in_tree: tuple[TestId, ...]) -> tuple[TestId, ...]:
    """As main spells them, where that tells them apart."""
    more = [test for test in in_tree if not any(map(test.overlaps, on_main))]
    fits = (*on_main, *more)
    if len(in_tree) > len(fits):
        return in_tree
    return tuple(map(_as_runners_name_it, fits)) if len(fits) == len(more) == 1 else fits


def _as_runners_name_it(test: TestId) -> TestId:
    """Where a runner's names have no file, one from the tree could keep them from fitting."""
    return test if test.file and test.file in test.id else replace(test, file=None)


def _are_one(a: TestId, b: TestId) -> bool:
    """A function beside a class is not that class's method of the same name."""
    in_class = a.runner == b.runner and a.file == b.file and bool(a.scope) != bool(b.scope)
    return a.overlaps(b) and not (in_class and a.file and a.runner == "pytest")


def _exactly(written: TestId, test: TestId) -> TestId | None:
    if not replace(written, case=None).covers(test):
        return None
    if is_pattern(written):
        return written
    if written.name:
        return _function(written, test)
    return _container(written, test, test.scope if written.scope else None)


def _as_container(written: TestId, test: TestId) -> TestId | None:
    if written.case or (written.file and written.name and not _in_file(written, test)):
        return None
    if written.name and not written.scope and written.name == _last_part(test.scope):
        return _container(written, test, test.scope)
    if written.file and (written.name or written.scope):
        return None
    dotted = ".".join(filter(None, (written.scope, written.name))).replace(".", "/")
    path = (written.file or dotted).rstrip("/")
    stem = (test.file or "").rpartition(".")[0]
    return _container(written, test, None) if stem and same_path(path, stem) else None


def _in_part(written: TestId, test: TestId) -> TestId | None:
    if not (written.name and test.name) or is_pattern(written):
        return None
    part = short_name(written)
    ends_title = " " in part and test.name.endswith(f" {part}")
    if len(part) < _LEAST_PREFIX or not (test.name.startswith(part) or ends_title):
        return None
    in_place = replace(written, name=test.name, case=None).covers(test)
    return _function(written, test) if in_place else None


def _function(written: TestId, test: TestId) -> TestId:
    """In Go the file is only where a message came from."""
    file = None if is_go(test) and test.scope else test.file
    file = max(file or "", written.file or "", key=len) or None
    scope = test.scope or written.scope
    if (file, scope, test.name) == (written.file, written.scope, written.name):
        return written
    if (file, scope, written.case) == (test.file, test.scope, test.case):
        return replace(test, source=written.source)
    full = make_test(test.runner, file, scope, test.name, written.case)
    return replace(full, source=written.source)


def _container(written: TestId, test: TestId, scope: str | None) -> TestId:
    file = test.file
    if written.file and not (written.name or is_pattern(written)):
        file = max(file or "", written.file, key=len)
    if (file, scope, None) == (written.file, written.scope, written.name):
        return written
    return replace(make_test(test.runner, file, scope), source=written.source)


def _in_file(written: TestId, test: TestId) -> bool:
    return TestId("", written.file).covers(test)


def _last_part(scope: str | None) -> str:
    return re.split(r"::|[./$]| › ", scope or "")[-1]
