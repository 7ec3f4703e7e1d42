"""Finds a test's definition by a pattern, for languages whose source is read no further."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from bot.model import Definition, TestId
from bot.parsing.options import number_in
from bot.parsing.syntax.sources import Sources, quote


@dataclass(frozen=True)
class NamedSources(Sources):
    """It tells too little of a test for a pass to be inferred."""

    function: str = "(?!)"  # a definition, with `{}` for the name
    title: str = "(?!)"  # what stands before a quoted title, which ends the test's name
    suffixes: tuple[str, ...] = ()  # of a file that is named after its class
    retries: str = "(?!)"  # allows some that the runner would not mark, and captures how many

    def describe(self, path: str, source: str, test: TestId) -> Definition:
        return Definition(retries=max(map(number_in, re.findall(self.retries, source)), default=0))

    def defines(self, source: str, test: TestId) -> bool:
        if test.name is None or re.search(self.function.replace("{}", quote(test.name)), source):
            return True
        # Rails makes a method's name from the title.
        name = test.name.replace("_", " ")
        titles = re.findall(rf"""{self.title}[( ]\s*(["'])((?:(?!\1).){{1,500}})\1""", source)
        return any(name.endswith(title.replace("_", " ")) for _, title in titles)

    def search(self, test: TestId, paths: Collection[str]) -> list[str] | None:
        if test.file or not (test.scope and self.suffixes):
            return None
        owner = re.split(r"[.\\]", test.scope)[-1].partition("+")[0]
        names = {owner + suffix for suffix in self.suffixes}
        return sorted(path for path in paths if path.rpartition("/")[2] in names)
