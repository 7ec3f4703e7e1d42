"""Where a test's source is, and whether that file still defines it. Unknown counts as no."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from bot.model import TestId, same_path
from bot.parsing.definitions import braces, python
from bot.parsing.definitions.braces import JVM, SCRIPT, quote

# CI often runs inside one of these folders, and its test names then lack it.
USUAL_ROOTS = ("", "tests/", "test/", "src/")


def defines(path: str, source: str, test: TestId) -> bool:
    """Whether `source`, the text of the file at `path`, defines the test."""
    if not path.endswith(".py"):
        return test.name is None or braces.defines(path, source, test.name)
    if test.name is None:
        owner = re.split(r"::|\.", test.scope or "")[-1]
        return not owner[:1].isupper() or _has(rf"\bclass\s+{quote(owner)}\b", source)
    if module := python.parse(source):
        return python.defines(module, test)
    return _has(rf"^[ \t]*(?:async\s+)?def\s+{quote(test.name)}\s*[(\[]", source)


def in_folders(test: TestId, commands: Iterable[str]) -> list[TestId]:
    """Its path as seen from the repository's root, if a command changed folder first."""
    folders = (
        found for each in commands for found in re.findall(r"\bcd (?:\./)?(\w[\w./-]*)", each)
    )
    paths = (f"{folder.rstrip('/')}/{test.file}" for folder in folders if test.file)
    return [replace(test, file=path) for path in paths]


def may_be_in_several(test: TestId) -> bool:
    """Whether its name leads to no one file, so that each candidate has to be searched."""
    return is_go(test) or (test.file is None and test.runner in ("cargo", "nextest", "mocha"))


def has_source(test: TestId) -> bool:
    """Whether its name leads to one file or Go package, and not to a folder or glob."""
    if test.file:
        return not test.file.endswith("/") and "*" not in test.file
    return bool(test.scope) or test.runner == "cargo"


def source_files(test: TestId, paths: Collection[str]) -> list[str]:
    """Those of a repository's files that may define the test. Empty when its name is ambiguous."""
    if is_go(test) and test.scope:
        return _go_files(test, paths)
    if may_be_in_several(test) and test.runner == "mocha":
        tests = (path for path in paths if re.search(r"\b(?:tests?|spec)\b", path))
        return sorted(path for path in tests if path.endswith(SCRIPT))
    if may_be_in_several(test) and not is_go(test):
        return _rust_files(test, paths)
    for ending in _endings(test):
        if ending in paths:
            return [ending]
        if found := [path for path in paths if same_path(path, ending)]:
            usual = [root + ending for root in USUAL_ROOTS if root + ending in found]
            return found if len(found) == 1 else usual[:1]
    return []


def likely_files(test: TestId) -> list[str]:
    """Paths worth trying when the repository's files cannot be listed, the likeliest first."""
    if is_go(test) and test.scope:
        return [folder + PurePosixPath(test.file).name for folder in go_folders(test) if test.file]
    if test.file is None and test.runner in ("cargo", "nextest"):
        binary, *modules = (test.scope or "").split("::")
        return list(_rust_endings(binary, modules))
    endings = list(_endings(test))
    if test.file or test.runner in ("pytest", "unittest"):
        return [root + ending for ending in endings[:2] for root in USUAL_ROOTS]
    return [
        f"src/test/{'java' if ending.endswith('.java') else 'kotlin'}/{ending}"
        for ending in endings
        if ending.endswith((".java", ".kt"))
    ]


def is_go(test: TestId) -> bool:
    return test.runner == "go" or (test.file or "").endswith("_test.go")


def go_folders(test: TestId) -> list[str]:
    """Where a package may be: every tail of its import path, the longest first, then the root."""
    parts = (test.scope or "").split("/")
    return ["/".join(parts[start:]) + "/" for start in range(len(parts))] + [""]


def _go_files(test: TestId, paths: Collection[str]) -> list[str]:
    sources = [path for path in paths if path.endswith("_test.go")]
    for folder in go_folders(test):
        inside = [path for path in sources if path.rpartition("/")[0] == folder.rstrip("/")]
        if inside:
            return sorted(inside, key=lambda path: not same_path(path, test.file or "?"))
    return []


def _endings(test: TestId) -> Iterator[str]:
    """How the path of the test's file ends: as given, or as its module or class implies."""
    if test.file:
        if not test.file.endswith("/") and "*" not in test.file:
            yield test.file.removeprefix("./")
    elif test.scope:
        parts = test.scope.partition("$")[0].replace("::", ".").split(".")
        for length in (len(parts) - 1, len(parts)):
            if length:
                yield "/".join(parts[:length]) + ".py"
        yield from ("/".join(parts) + suffix for suffix in JVM)


def _rust_files(test: TestId, paths: Collection[str]) -> list[str]:
    """Its scope is a binary, unless cargo was quiet, and then modules. The last may be inline."""
    binary, *modules = (test.scope or "").split("::")
    sources = {path: f"/{path}".replace("-", "_") for path in sorted(paths) if path.endswith(".rs")}
    found: list[str] = []
    for ending in (*_rust_endings(binary, modules), *_rust_endings("", [binary, *modules])):
        fits = [path for path, plain in sources.items() if plain.endswith(f"/{ending}")]
        found += [path for path in fits if f"/{binary}/" in sources[path]] or fits
    if not any(f"/{binary}" in sources[path] for path in found if binary):
        found += [path for path, plain in sources.items() if re.search(r"/tests/[^/]+$", plain)]
    return list(dict.fromkeys(found))


def _rust_endings(binary: str, modules: list[str]) -> Iterator[str]:
    for length in range(len(modules), 0, -1):
        module = "/".join(modules[:length])
        for root in ("src", f"tests/{binary}", "tests"):
            yield from (f"{root}/{module}.rs", f"{root}/{module}/mod.rs")
    yield from (f"tests/{binary}.rs", f"tests/{binary}/main.rs", f"src/bin/{binary}.rs")
    yield from ("src/lib.rs", "src/main.rs")


def _has(pattern: str, text: str) -> bool:
    return re.search(pattern, text, re.MULTILINE) is not None
