"""A test's name, and when two names mean the same test."""

from dataclasses import dataclass, field

from bot.model.source import Source


@dataclass(frozen=True, slots=True)
class TestId:
    """One test case, or a function, class, file, folder or glob that stands for several.

    `id` is the text to show. `name` has no class, module, subtest or parameters. `scope` is the
    class, module, package or suite, and `case` the parameters (without brackets) or the subtest.
    A folder's `file` ends in a slash.
    """

    id: str
    file: str | None = None
    name: str | None = None
    scope: str | None = None
    case: str | None = None
    runner: str | None = field(default=None, compare=False)  # "pytest", "go", "jest", ...
    source: Source = field(default=Source.OUTPUT, compare=False)  # of a report's failing test

    def __hash__(self) -> int:
        return hash(self.id)  # a string keeps its hash, and a log names tests by the thousand

    def covers(self, other: "TestId") -> bool:
        """Whether `other` is this test, or one of those that it stands for."""
        if self.name is None:
            return self._covers_container(other)
        if self._is_spec_of(other) or other._is_spec_of(self):
            return True
        if other.name is None or not (_fits(self.name, other.name) or self._is_title_of(other)):
            return False
        if self.file and other.file and not _covers_path(self.file, other.file):
            return False
        if self.scope and other.scope and not _same_scope(self.scope, other.scope):
            return False
        return self.case is None or (other.case is not None and _fits(self.case, other.case))

    def overlaps(self, other: "TestId") -> bool:
        return self.covers(other) or other.covers(self)

    @property
    def possible_names(self) -> list[str]:
        """Mocha runs suites and test together, so such a title may hold the name at any word."""
        words = (self.name or "").split(" ")
        own = [" ".join(words[start:]) for start in range(1 if self.scope else len(words))]
        spec = self.without_suite()
        return own if spec is self else [*own, spec.name or ""]

    def without_suite(self) -> "TestId":
        """Ginkgo's spec is a case of a Go test, where that is shown. No subtest has a space."""
        is_spec = self.case and " " in self.case and self.id in ("", self.case)
        if is_spec and (self.name or "").startswith("Test") and not self.file:
            return TestId(self.id, None, self.case, self.scope, runner="ginkgo")
        return self

    def _is_spec_of(self, other: "TestId") -> bool:
        if self.name != other.case or (spec := other.without_suite()) is other:
            return False
        return self.covers(spec)

    def _is_title_of(self, other: "TestId") -> bool:
        if self.scope or not other.scope or " " not in (self.name or ""):
            return False
        return self.name == f"{other.scope.replace(' › ', ' ')} {other.name}"

    def _covers_container(self, other: "TestId") -> bool:
        if self.scope and not (other.scope and _same_scope(self.scope, other.scope)):
            return False
        if self.file and other.file:
            return _covers_path(self.file, other.file)
        return bool(self.scope)


def same_path(a: str, b: str) -> bool:
    """CI and people start paths in different folders, so one may be the other's tail."""
    a, b = f"/{a}", f"/{b}"
    return a.endswith(b) or b.endswith(a)


def _same_scope(a: str, b: str) -> bool:
    return same_path(*(scope.replace("::", "/").replace(".", "/") for scope in (a, b)))


def _covers_path(pattern: str, path: str) -> bool:
    if not pattern.endswith("/") and "*" not in pattern:
        return same_path(pattern, path)
    parts = pattern.replace("**/", "*").rstrip("/").split("/")
    inside = "/*" if pattern.endswith("/") else ""
    # The path may lack the pattern's first folder, as when CI runs inside `tests/`.
    shorter = len(parts) > 1 and "*" not in parts[1] and _fits("/".join(parts[1:]) + inside, path)
    return shorter or _fits("*/" + "/".join(parts) + inside, f"/{path}")


def _fits(pattern: str, text: str) -> bool:
    """Match with `*` as the only wildcard: brackets and `?` are common in real names."""
    if "*" not in pattern:
        return pattern == text
    first, *middle, last = pattern.split("*")
    if not text.startswith(first):
        return False
    position = len(first)
    for piece in middle:
        position = text.find(piece, position)
        if position < 0:
            return False
        position += len(piece)
    return text.endswith(last, position)
