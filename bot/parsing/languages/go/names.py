"""A Go test's name, outside its runner's log."""

import re

from bot.model import Frame, TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages.go import ginkgo
from bot.parsing.languages.go.package import go_id
from bot.parsing.languages.language import Reading
from bot.parsing.languages.shapes import NOT_TESTS

_TEST = re.compile(r"(?:Test|Fuzz|Example|Benchmark)[^\s/]*(?:/\S*)?")
_WORD = re.compile(
    r"(?:[a-z][\w./-]*[.:/])?(?P<name>(?:Test|Fuzz)[A-Z0-9_][\w*]*|Test(?=/[A-Z]\w*[a-z][A-Z_]))"
    r"(?:/(?P<case>.+)|-\d+|(?:\.func\d+)+)?"  # `-4` is GOMAXPROCS, and `.func1` a closure
)


def command(test: TestId, file: str) -> list[str]:
    only = ["-run", f"^{test.name}$"] if test.name else []
    package = test.scope or "..."
    # gotestsum names a package from the module's root, and an import path starts with a host.
    is_relative = package == "..." or "." not in package.partition("/")[0]
    return ["go", "test", *only, f"./{package}" if is_relative else package]


def in_prose(word: str) -> Reading | None:
    found = _WORD.fullmatch(word)
    if not found or NOT_TESTS.fullmatch(found["name"]):
        return None
    # The package is left out: people shorten it in ways that would no longer match the log's.
    name, case = found.group("name", "case")
    return TestId(f"{name}/{case}" if case else name, None, name, None, case, "go"), False


def in_frame(frame: Frame) -> TestId | None:
    read = in_prose(frame.function or "")
    return read[0] if read else None


def in_junit(case: JUnitCase) -> TestId | None:
    if case.name.startswith("[It] "):
        return ginkgo.spec_id(case.name)
    owner = case.classname
    if not (
        _TEST.fullmatch(case.name) and ("/" in owner or (owner.islower() and "." not in owner))
    ):
        return None
    # go-junit-report shortens the class to the package's last part.
    package = case.suite.get("name", "")
    return go_id(package if package.endswith(f"/{owner}") else owner, case.name)
