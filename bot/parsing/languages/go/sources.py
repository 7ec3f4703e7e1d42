"""Go's tests in a repository."""

import re
from collections.abc import Collection
from dataclasses import replace
from pathlib import PurePosixPath

from bot.model import Definition, TestId, same_path
from bot.parsing.syntax.braces import BraceSources, Outline
from bot.parsing.syntax.sources import folders_above, named_in, quote

_BUILD_TAGS = re.compile(r"^// ?(?:go:build|\+build) .*", re.MULTILINE)
_SYSTEMS = re.compile(  # a file's name is a build constraint too
    r"(?:_(?:linux|windows|darwin|\w*bsd|android|ios|js|wasm|wasip1|plan9|solaris|illumos|aix|amd64"
    r"|386|arm|arm64|riscv64|s390x|ppc64(?:le)?|mips\w*|loong64))+(?=_test\.go$)|/[_.][^/]*\.go$"
)
_HANDLE = re.compile(r"([\w.]+)\((?:[^()]*, )?t[,)]")
_ASSERTS = re.compile(r"(?:assert|require|is|qt|must|gomega|cmp)\.")


class GoSources(BraceSources):
    test = r"^func (?:Test(?!Main\b)|Fuzz|Example|Benchmark)"
    skip = r"(?i)skip\w*\(|\.Run\(\)|os\.Exit"
    multiplies = r"^package\b"  # its results are those of a package

    def named(self, name: str) -> str:
        return rf"^func\s+{quote(name)}\s*\("

    def guards(self, path: str, source: str, outline: Outline) -> list[str]:
        constraints = (*_BUILD_TAGS.findall(source), *_SYSTEMS.findall(path))
        return [*super().guards(path, source, outline), *constraints]

    def refine(self, found: Definition, test: TestId, outline: Outline) -> Definition:
        """Plain `go test` shows no skips. Only `-short` can be seen, in the command."""
        every, own, skips = outline.every, outline.own, outline.skips
        reasons = ([outer.code.strip() for outer in each.ancestors] for each in skips)
        hidden = any(
            "if testing.Short()" not in its and "TestMain" not in "".join(its[:1])
            for its in reasons
        )
        local = {name for each in every for name in re.findall(r"^func (\w+)", each.code)}
        helpers = [
            each for each in every if each.parent is None and not re.search(self.test, each.code)
        ]
        calls = (
            name
            for outer in (*own, *helpers)
            for each in outer.walk()
            for name in _HANDLE.findall(each.code)
        )
        borrowed = any(name not in local and not _ASSERTS.match(name) for name in calls)
        text = " ".join(each.head for each in every).replace(" ", "_")
        has_case = all(f'"{part}"' in text for part in test.case.split("/")) if test.case else True
        return replace(found, conditional=False, opaque=hidden or borrowed or not has_case)

    def search(self, test: TestId, paths: Collection[str]) -> list[str] | None:
        if not test.scope:
            return None
        sources = [path for path in paths if path.endswith("_test.go")]
        for folder in go_folders(test):
            inside = [path for path in sources if path.rpartition("/")[0] == folder.rstrip("/")]
            if inside:
                return sorted(inside, key=lambda path: not same_path(path, test.file or "?"))
        return []

    def guesses(self, test: TestId, endings: list[str]) -> list[str] | None:
        if not test.scope:
            return None
        return [folder + PurePosixPath(test.file).name for folder in go_folders(test) if test.file]

    def configuration_files(
        self, test: TestId, path: str | None, paths: Collection[str]
    ) -> list[str]:
        """Any file of the package may hold its `TestMain`."""
        return named_in(paths, folders_above(path)[:1], r".*_test\.go") if path else []

    def selecting_code(self, name: str, text: str) -> list[str] | None:
        if not name.endswith("_test.go"):
            return None
        main = re.search(r"^func TestMain\(.*?^}", text, re.MULTILINE | re.DOTALL)
        return [main[0] if main else ""]


def is_go(test: TestId) -> bool:
    return test.runner == "go" or (test.file or "").endswith("_test.go")


def go_folders(test: TestId) -> list[str]:
    """Where a package may be: every tail of its import path, the longest first, then the root."""
    parts = (test.scope or "").split("/")
    return ["/".join(parts[start:]) + "/" for start in range(len(parts))] + [""]
