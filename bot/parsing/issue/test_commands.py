"""Reads which tests a shell command runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.model import TestId
from bot.parsing.issue.test_names import find_tests
from bot.parsing.issue.test_words import make_test

_RUNNER = re.compile(
    r"(?<![\w./-])(?:[\w./-]{0,100}/)?(?P<runner>pytest|py\.test|go test|cargo test|cargo nextest run"
    r"|mvnw?|gradlew?|bazel test|jest|vitest|mocha|playwright test|unittest|ctest) (?=\S)"
)
# A file followed by options is a command whose first word was left out.
_BARE_COMMAND = re.compile(r"(?:^|(?<=`))(?=[\w./-]{1,300}\.py(?:::\S{1,300})? --?[a-z])")
_END = re.compile(r"&&|\|\|?|; |`|$")
_ARGUMENT = re.compile(r"""(?:[^\s"'\[]++|"[^"]*+"|'[^']*+'|\[[^\]]*+\]|\S)++""")
_SELECTORS = ("-k", "-run", "--tests", "-Dtest", "-Dit.test", "--gtest_filter")
_SWITCHES = re.compile(
    r"-[svxqlfd]+|-r[A-Za-z]+|-[nm]\d+|-race|--(?:verbose|quiet|exitfirst|forked|lf|ff|pdb|sw|lib"
    r"|no-[\w-]+|disable-[\w-]+|strict[\w-]*|showlocals|full-trace|release|optional|pyargs)?"
)
_EXCLUDES = ("--ignore", "--ignore-glob", "--deselect", "--exclude", "--skip", "-skip", "-c", "-p")


@dataclass(frozen=True, slots=True)
class Command:
    tests: tuple[TestId, ...]
    start: int
    end: int


def find_commands(text: str) -> Iterator[Command]:
    position = 0
    while True:
        runner = _RUNNER.search(text, position)
        opening = runner or _BARE_COMMAND.search(text, position)
        if not opening:
            return
        stop = _END.search(text, opening.end())
        position = stop.start() if stop else len(text)
        arguments = _ARGUMENT.findall(text[opening.end() : position])
        # "pytest fails in test_x" is a sentence.
        if arguments and re.search(r"^-|[/.:_]", arguments[0] + " ".join(arguments[1:2])[:1]):
            name = runner["runner"] if runner else "pytest"
            yield Command(_selected(name, arguments), opening.start(), position)
        elif arguments and runner and runner["runner"].startswith(("mvn", "gradle", "cargo")):
            yield Command(_selected(runner["runner"], arguments), opening.start(), position)
        else:
            position = max(opening.end(), opening.start() + 1)


def _selected(runner: str, arguments: list[str]) -> tuple[TestId, ...]:
    targets: list[TestId] = []
    names: list[TestId] = []
    for option, value in _options(arguments):
        if option in _SELECTORS:
            names += _named_by(value)
        elif option is None:
            targets += _target(runner, value)
    if len(targets) == 1 and targets[0].name is None and names:
        file = targets[0].file
        return tuple(make_test(targets[0].runner, file, n.scope, n.name, n.case) for n in names)
    return tuple(names if names and not any(test.name for test in targets) else targets)


def _options(arguments: list[str]) -> Iterator[tuple[str | None, str]]:
    """Pair each option with its value. A target has no option."""
    waiting: str | None = None
    for argument in arguments:
        value = argument.strip("\"'")
        if argument.startswith("-"):
            option, equals, given = argument.partition("=")
            waiting = None if equals or _SWITCHES.fullmatch(option) else option
            if equals:
                yield option, given.strip("\"'")
            continue
        # An unknown option may be a plugin's switch, and what follows it a target after all.
        is_target = ".py" in value and waiting not in (*_EXCLUDES, *_SELECTORS)
        yield None if is_target else waiting, value
        waiting = None


def _named_by(expression: str) -> list[TestId]:
    """The whole test names in a filter such as `test_a or test_b`, but not after `not`."""
    wanted = re.sub(r"\bnot\b ?(?:\([^)]*\)?|\S*)|[$^]|^\*\.?", " ", expression)
    return [
        mention.test for mention in find_tests(wanted) if mention.test.name or mention.test.scope
    ]


def _target(runner: str, value: str) -> list[TestId]:
    found = [mention.test for mention in find_tests(value)]
    if found or runner not in ("pytest", "py.test"):
        return [test for test in found if runner != "go test" or test.name]
    if re.fullmatch(r"[\w./-]+\.py", value):
        return [make_test("pytest", value.removeprefix("./"))]
    is_folder = re.fullmatch(r"[a-z]\w*(?:/[\w.-]+)*/?", value) and value.strip("/") != "tests"
    return [make_test("pytest", value.rstrip("/") + "/")] if is_folder and "_" in value else []
