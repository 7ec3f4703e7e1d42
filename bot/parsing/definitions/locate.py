"""Where a test's source is, and whether that file still defines it. Unknown counts as no."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from bot.model import TestId, same_path
from bot.parsing.languages import LANGUAGES, language_of
from bot.parsing.languages.go.sources import is_go
from bot.parsing.syntax.sources import Sources

# CI often runs inside one of these folders, and its test names then lack it.
USUAL_ROOTS = ("", "tests/", "test/", "src/")


def defines(path: str, source: str, test: TestId) -> bool:
    """Whether `source`, the text of the file at `path`, defines the test."""
    return language_of(path).sources.defines(source, test)


def in_folders(test: TestId, commands: Iterable[str]) -> list[TestId]:
    """Its path as seen from the repository's root, if a command changed folder first."""
    folders = (
        found for each in commands for found in re.findall(r"\bcd (?:\./)?(\w[\w./-]*)", each)
    )
    paths = (f"{folder.rstrip('/')}/{test.file}" for folder in folders if test.file)
    return [replace(test, file=path) for path in paths]


def may_be_in_several(test: TestId) -> bool:
    """Whether its name leads to no one file, so that each candidate has to be searched."""
    return is_go(test) or _sources(test).search(test, ()) is not None


def has_source(test: TestId) -> bool:
    """Whether its name leads to one file or Go package, and not to a folder or glob."""
    if test.file:
        return not test.file.endswith("/") and "*" not in test.file
    return bool(test.scope) or test.runner == "cargo"


def source_files(test: TestId, paths: Collection[str]) -> list[str]:
    """Those of a repository's files that may define the test. Empty when its name is ambiguous."""
    if (several := _sources(test).search(test, paths)) is not None:
        return several
    for ending in _endings(test):
        if ending in paths:
            return [ending]
        if found := [path for path in paths if same_path(path, ending)]:
            usual = [root + ending for root in USUAL_ROOTS if root + ending in found]
            return found if len(found) == 1 else usual[:1]
    return []


def likely_files(test: TestId) -> list[str]:
    """Paths worth trying when the repository's files cannot be listed, the likeliest first."""
    endings = list(_endings(test))
    own = language_of(test.file, test.runner or "jvm").sources.guesses(test, endings)
    usual = [root + ending for ending in endings[:2] for root in USUAL_ROOTS]
    return usual if own is None else own


def _sources(test: TestId) -> Sources:
    return language_of(test.file, test.runner).sources


def _endings(test: TestId) -> Iterator[str]:
    """How the path of the test's file ends: as given, or as its module or class implies."""
    if test.file:
        if not test.file.endswith("/") and "*" not in test.file:
            yield test.file.removeprefix("./")
    elif test.scope:
        scope = test.scope.partition("$")[0].replace("::", ".").split(".")
        yield from (ending for each in LANGUAGES for ending in each.sources.endings(scope))
