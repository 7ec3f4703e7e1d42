"""Merges the several spellings of one test, and drops whatever only surrounds a listed test."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model import Frame, Source, TestId
from bot.model.test_id import same_path
from bot.parsing.languages import language_of, make_test

# Merging compares mentions with one another, so their number is bounded.
MAX_MENTIONS = 400
_BY_PACKAGE = ("go", "jvm", "rust", "native", "dotnet")  # whose runners place no test by its file


def merge(tests: Sequence[TestId]) -> tuple[TestId, ...]:
    unique = list(dict.fromkeys(tests))
    by_name: dict[str | None, list[TestId]] = {}
    for test in unique:
        by_name.setdefault(test.name, []).append(test)

    def rivals(test: TestId) -> list[TestId]:
        return (by_name[test.name] if test.name and "*" not in test.name else unique)[:MAX_MENTIONS]

    if any(test.name and test.runner != "bazel" for test in unique):  # a target only runs it
        unique = [test for test in unique if test.runner != "bazel" or test.source > Source.FIELD]
    return tuple(test for test in unique if not _is_redundant(test, rivals(test)))


def restates(test: TestId, known: list[TestId], others: list[TestId], frames: list[Frame]) -> bool:
    """Whether it is a known test again or cut short, or only a class, file stem or folder."""
    if any(k.name and "*" not in k.name and (k.overlaps(test) or k.id == test.id) for k in known):
        return True
    name = (test.name or "").rstrip("*")
    if any(k.name and name.startswith(f"{k.name} ") and k.source > test.source for k in known):
        return True  # a title runs on into the sentence that it stands in
    if not name or test.file or name in (frame.function for frame in frames):
        return False
    if any(name in (k.scope or "") or (name in (k.name or "") and name != k.name) for k in known):
        return True
    traced = {language_of(frame.file).name for frame in frames} - {""}
    if test.runner == "go" and traced and "go" not in traced:
        return True  # elsewhere `TestCart` is a class
    paths = [*(frame.file for frame in frames), *(t.file or "" for t in (*known, *others))]
    around = {part.removesuffix(".py") for path in paths for part in path.split("/")}
    return not test.scope and (name in around or any(name == t.scope for t in others))


def with_its_file(
    test: TestId, others: list[TestId], frames: list[Frame], shown: Sequence[TestId] = ()
) -> TestId:
    """From a frame in its function, a fuller mention, or the one file that is named or `shown`."""
    by_package = language_of(runner=test.runner).name in _BY_PACKAGE
    is_whole = by_package and test.source >= Source.OUTPUT and " " not in (test.name or "")
    if test.file or not test.name or is_whole:
        return test
    # An inherited test of unittest's runs under another module's name.
    module = (test.scope or "").split(".")[-2:-1] if test.runner == "unittest" else []
    is_script = "-" in test.name  # as Node's `test-fs-watch`
    places = (
        (x.file for x in frames if test.name == (_stem(x.file) if is_script else x.function)),
        (t.file for t in others if t.name == test.name and test.overlaps(replace(t, case=None))),
        (t.file for t in others if not t.name and test.runner != "jvm"),
        (t.file for t in shown if not by_package),
    )
    for files in places:
        fitting = [x for x in files if x and "*" not in x and _is_for(test, x)]
        if fitting and all(same_path(x, fitting[0]) for x in fitting):
            if module not in ([], ["__main__"], [_stem(fitting[0])]):
                return test
            if test.runner not in (None, "pytest"):
                return replace(test, file=fitting[0])
            runner = language_of(fitting[0]).name
            placed = make_test(runner, fitting[0], test.scope, test.name, test.case)
            return replace(placed, source=test.source)
    return test


def _is_for(test: TestId, file: str) -> bool:
    language = language_of(file)
    return bool(language.name) and (not test.runner or language is language_of(runner=test.runner))


def _stem(path: str | None) -> str:
    return (path or "").rpartition("/")[2].split(".")[0]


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
        return _stem(test.file) in (other.scope or "") or test.runner == other.runner
    return test.covers(other)
