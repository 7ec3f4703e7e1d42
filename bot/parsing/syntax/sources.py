"""The questions that a repository's files answer about a test."""

import re
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from bot.model import Choice, Definition, TestId


class Sources:
    """A language overrides what it can answer. Unknown counts as no."""

    # The names of the files that configure its runners, in a test's folder or one above it.
    configuration = "(?!)"

    def defines(self, source: str, test: TestId) -> bool:
        return test.name is None

    def describe(self, path: str, source: str, test: TestId) -> Definition:
        return Definition()

    def search(self, test: TestId, paths: Collection[str]) -> list[str] | None:
        """The files to look through, for a name that leads to no one file."""
        return None

    def endings(self, scope: list[str]) -> Iterator[str]:
        """How the path may end of the file that holds a module or class of this dotted name."""
        return iter(())

    def guesses(self, test: TestId, endings: list[str]) -> list[str] | None:
        """Paths worth trying when the repository's files cannot be listed."""
        return None

    def configuration_files(
        self, test: TestId, path: str | None, paths: Collection[str]
    ) -> list[str]:
        return named_in(paths, folders_above(path), self.configuration)

    def selecting_code(self, name: str, text: str) -> list[str] | None:
        """The parts of a configuration file that bear on tests, if it is this language's code."""
        return None

    def choice(self, name: str, text: str) -> Choice:
        """What that code picks anew in each run."""
        return Choice.NOTHING

    def retries(self, name: str, text: str) -> int:
        """Those that a configuration file allows, and the runner's log would not mark."""
        return 0


def folders_above(path: str | None) -> list[str]:
    """The root, which is "", last."""
    return ["/".join(folder.parts) for folder in PurePosixPath(path or "x").parents]


def named_in(paths: Collection[str], folders: Collection[str], names: str) -> list[str]:
    return sorted(
        each
        for each in paths
        if each.rpartition("/")[0] in folders and re.fullmatch(names, each.rpartition("/")[2])
    )


def quote(name: str) -> str:
    """A name as a pattern. Only its first wildcard counts, so that matching stays linear."""
    first, star, rest = name.partition("*")
    return re.escape(first) + (r"\w*" if star else "") + ("" if "*" in rest else re.escape(rest))
