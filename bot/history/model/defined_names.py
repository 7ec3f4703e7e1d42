"""What a repository's paths and source say about a name, as a person wrote it."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from bot.history.model.names import Fit, fitting, is_pattern, short_name
from bot.model import TestId
from bot.parsing.definitions.locate import defines, source_files
from bot.parsing.languages import LANGUAGES, language_of, make_test

_MAX_LONGER_NAMES = 5  # in one file; two already make a name ambiguous

_TEST_FILE = re.compile("|".join(f"(?:{each.test_file})" for each in LANGUAGES))
_TEST_FOLDER = re.compile(r"(?i)(?:^|/)_*(?:tests?|specs?|e2e)_*/")
_SUFFIXES = tuple(suffix for each in LANGUAGES for suffix in each.suffixes)


def possible_test_files(paths: Iterable[str]) -> Iterator[str]:
    """Rust keeps its tests beside the code."""
    return (
        path
        for path in paths
        if path.endswith(_SUFFIXES)
        if path.endswith(".rs")
        or _TEST_FOLDER.search(path)
        or _TEST_FILE.fullmatch(path.rpartition("/")[2])
    )


def files_named(written: TestId, paths: Collection[str]) -> list[TestId]:
    """The files that it stands for as a whole, or one of them for a folder or a glob."""
    if written.file and written.name:
        return []
    if written.file and not written.scope:
        found = [_as_test(path) for path in paths if written.covers(TestId(path, path))]
        if found:
            return found[:1] if is_pattern(written) else found
    part = short_name(written)
    stems = map(_as_test, possible_test_files(path for path in paths if part in path))
    return [each for each in stems if fitting(written, [each], Fit.CONTAINER)]


def files_to_search(written: TestId, paths: Collection[str]) -> Iterable[str]:
    if not (written.name or written.scope):
        return []
    if written.file:
        file = TestId("", written.file)
        return (path for path in paths if file.covers(TestId(path, path)))
    return source_files(written, paths) or possible_test_files(paths)


def search_source(written: TestId, path: str, source: str) -> tuple[list[TestId], bool]:
    """The tests in one file that it may stand for, and whether the file has the name at all."""
    part, owner = short_name(written), short_name(TestId("", scope=written.scope))
    part = max(part.split("*"), key=len) if is_pattern(written) else part
    in_scope = not owner or owner in source or owner in path
    edge = "" if is_pattern(written) else r"(?!\w)"
    mentioned = part in source and bool(re.search(re.escape(part) + edge, source))
    mentioned |= any(" " in title and title in source for title in written.possible_names[1:])
    # A class may inherit the test from another file.
    mentioned |= bool(owner and re.search(rf"\b{re.escape(owner)}\b", source))
    if not (written.name and in_scope) or is_pattern(written):
        return [], mentioned
    longer = (m[0] for m in re.finditer(rf"\b{re.escape(part)}\w+", source))
    names = [written.name, *islice(dict.fromkeys(longer), _MAX_LONGER_NAMES)]
    tests = (_as_test(path, written.scope, name) for name in names)
    found = [test for test in tests if defines(path, source, test)]
    if not written.scope and re.search(rf"\bclass {re.escape(part)}\b", source):
        return [_as_test(path, part)], mentioned
    return found, mentioned


def _as_test(path: str, scope: str | None = None, name: str | None = None) -> TestId:
    return make_test(language_of(path).name or None, path, scope, name)
