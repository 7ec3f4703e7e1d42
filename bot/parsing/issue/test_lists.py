"""Merges the several spellings of one test, and drops whatever only surrounds a listed test."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.model import Cause, TestId
from bot.parsing.languages import make_test

# Merging compares mentions with one another, so their number is bounded.
MAX_MENTIONS = 400
_MAX_CAUSES = 10


def merge(tests: Sequence[TestId], others: Sequence[TestId] = ()) -> tuple[TestId, ...]:
    """`others` are not listed, but may tell where a test that has only a name lives."""
    unique = list(dict.fromkeys(tests))
    homes = _distinct_files(t for t in (*unique, *others) if not t.name)
    by_name = _by_name([*unique, *others])
    placed = list(dict.fromkeys(_with_file(t, by_name[t.name], homes) for t in unique))
    by_name = _by_name(placed)
    kept = []
    for test in placed:
        is_wide = test.name is None or "*" in test.name
        rivals = placed if is_wide else by_name[test.name]
        if not _is_redundant(test, rivals[:MAX_MENTIONS]):
            kept.append(test)
    return tuple(kept)


def with_file_from_trace(test: TestId, causes: Sequence[Cause]) -> TestId:
    """A frame in the test's own function, or in a script of its name, shows where it lives."""
    if test.file or not test.name or test.runner not in (None, "pytest", "unittest", "js"):
        return test
    for frame in (frame for cause in causes[:_MAX_CAUSES] for frame in cause.frames):
        if frame.function == test.name and frame.file.endswith(".py"):
            if test.runner == "unittest":  # an inherited test runs under another module's name
                module = frame.file.rsplit("/", 1)[-1].removesuffix(".py")
                *modules, _ = (test.scope or "").split(".")
                is_home = modules[-1:] in ([], [module], ["__main__"])
                return replace(test, file=frame.file) if is_home else test
            return _in_file(test, frame.file, test.scope)
        if frame.file.endswith(f"/{test.name}.js"):
            return replace(test, file=frame.file)
    return test


def stem(test: TestId) -> str:
    return (test.file or "").rsplit("/", 1)[-1].split(".")[0]


def _by_name(tests: Iterable[TestId]) -> dict[str | None, list[TestId]]:
    groups: dict[str | None, list[TestId]] = {}
    for test in tests:
        groups.setdefault(test.name, []).append(test)
    return groups


def _distinct_files(tests: Iterable[TestId]) -> list[TestId]:
    """Up to two: all that matters is whether there is exactly one."""
    files: list[TestId] = []
    for test in tests:
        if test.file and not test.file.endswith("/") and "*" not in test.file:
            file = TestId(test.file, test.file, runner=test.runner)
            if not any(map(file.overlaps, files)):
                files.append(file)
        if len(files) > 1:
            break
    return files


def _with_file(test: TestId, namesakes: list[TestId], homes: list[TestId]) -> TestId:
    if test.file or not test.name:
        return test
    twins = [
        other for other in namesakes[:MAX_MENTIONS] if other.file and test.overlaps(_whole(other))
    ]
    files = _distinct_files(twins) or [h for h in homes if test.name.startswith("test")]
    if len(files) != 1 or files[0].runner != "pytest" or test.runner not in (None, "pytest"):
        return test
    return _in_file(test, files[0].file, test.scope or (twins[0].scope if twins else None))


def _in_file(test: TestId, file: str | None, scope: str | None) -> TestId:
    return replace(make_test("pytest", file, scope, test.name, test.case), source=test.source)


def _whole(test: TestId) -> TestId:
    return TestId(test.id, test.file, test.name, test.scope)


def _is_redundant(test: TestId, rivals: list[TestId]) -> bool:
    """It covers a narrower test, or is a later spelling of the same one."""
    earlier = True
    for other in rivals:
        if other is test:
            earlier = False
        elif _holds(test, other) and (earlier or not other.covers(test)):
            return True
    return False


def _holds(test: TestId, other: TestId) -> bool:
    if not test.name and other.name and test.file and not other.file:
        # A JVM or Go test has no path, but its class or language ties it to the file.
        return stem(test) in (other.scope or "") or test.runner == other.runner
    return test.covers(other)
