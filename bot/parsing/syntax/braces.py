"""What selects a test, in the languages that nest with braces."""

import re
from abc import ABC, abstractmethod
from dataclasses import dataclass

from bot.model import Definition, TestId
from bot.parsing.syntax.digests import digest
from bot.parsing.syntax.sources import Sources
from bot.parsing.syntax.tree import Statement, read_statements, without_comments

_NEVER = r"(?!)"


@dataclass(frozen=True, slots=True)
class Outline:
    """A file's statements, as they stand to one test."""

    every: list[Statement]
    own: list[Statement]
    around: list[Statement]
    near: list[Statement]  # all that are not another test's
    skips: list[Statement]


class BraceSources(Sources, ABC):
    """The patterns are searched for in a statement's head."""

    test = _NEVER
    group = _NEVER  # what a test may be nested in, and still always be defined
    loop = _NEVER  # the same, though it is no group
    skip = _NEVER
    only = _NEVER  # leaves out the file's other tests
    inversion = _NEVER
    multiplies = _NEVER  # more tests run than the file has definitions
    listed_elsewhere = _NEVER  # its cases
    lifetimes = False  # a lone apostrophe starts no string

    @abstractmethod
    def named(self, name: str) -> str:
        """The pattern of the definition of a test with this name."""

    def templates(self, every: list[Statement], name: str) -> list[Statement]:
        """The tests whose name, with its blanks filled in, may be this one."""
        return []

    def guards(self, path: str, source: str, outline: Outline) -> list[str]:
        heads = (each.head for each in (*outline.around, *outline.own))
        conditions = (outer.head for each in outline.skips for outer in (*each.ancestors, each))
        return [*map(self.plain_head, heads), *conditions]

    def plain_head(self, head: str) -> str:
        """A fix often adds these, and none selects the test."""
        return re.sub(r"\basync\b|\bthrows\b[\w\s,.]*$", "", head)

    def retries_of(self, source: str, outline: Outline | None) -> int:
        return 0

    def refine(self, found: Definition, test: TestId, outline: Outline) -> Definition:
        return found

    def defines(self, source: str, test: TestId) -> bool:
        text, _ = without_comments(source, rust=self.lifetimes)
        return test.name is None or bool(re.search(self.named(test.name), text, re.MULTILINE))

    def describe(self, path: str, source: str, test: TestId) -> Definition:
        every = read_statements(source, rust=self.lifetimes) or []
        tests = {each for each in every if re.search(self.test, each.code)}
        if test.name:
            named = re.compile(self.named(test.name))
            own = [each for each in every if named.search(each.head)]
        else:
            own = sorted(tests, key=lambda each: each.start)
        templates = [] if own else self.templates(every, test.name or "")
        if not (own := own or templates):
            # Its name is built at run time, or the file is beyond this rough reading.
            text, _ = without_comments(source, rust=self.lifetimes)
            inversions = len(re.findall(self.inversion, text))
            return Definition(inversions=inversions, retries=self.retries_of(text, None))
        outline = self._outline(every, tests, own)
        mine = {*own, *outline.around}
        heads = [each.head for each in (*outline.around, *own)]
        groups = [outer for each in tests for outer in each.ancestors]
        counted = (
            tests.issuperset(own)
            and not any(re.search(self.multiplies, each.code) for each in every)
            and all(re.search(self.group, each.code) for each in groups)
        )
        found = Definition(
            found=True,
            guards=digest(self.guards(path, source, outline)),
            parameters=frozenset([digest(heads)] if templates else ()),
            conditional=bool(outline.skips),
            opaque=not all(re.search(f"{self.group}|{self.loop}", x.code) for x in outline.around)
            or any(re.search(self.listed_elsewhere, each.code) for each in mine),
            inversions=sum(bool(re.search(self.inversion, each.code)) for each in outline.near),
            retries=self.retries_of(source, outline),
            cases=len(tests) if counted else None,
            others_plain=len(tests - mine),
            others_skipping=sum(
                any(re.search(self.skip, each.code) for each in (*other.ancestors, *other.walk()))
                for other in tests - mine
            ),
        )
        return self.refine(found, test, outline)

    def _outline(
        self, every: list[Statement], tests: set[Statement], own: list[Statement]
    ) -> Outline:
        around = list(dict.fromkeys(outer for each in own for outer in each.ancestors))
        others = {each for each in every if each in tests or re.search(self.group, each.code)}
        others -= {*own, *around}
        near = [each for each in every if others.isdisjoint((each, *each.ancestors))]
        skips = [each for each in near if re.search(self.skip, each.code)]
        skips += [each for each in every if re.search(self.only, each.code)]
        return Outline(every, own, around, near, skips)
