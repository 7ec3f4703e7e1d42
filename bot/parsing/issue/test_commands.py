"""Reads which tests a shell command runs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.model import TestId
from bot.parsing.issue.test_names import find_tests
from bot.parsing.issue.test_words import make_folder
from bot.parsing.languages import make_test

_RUNNER = re.compile(
    r"(?<![\w.-])(?P<runner>pytest|py\.test|go test|cargo test|cargo nextest run|mvnw?|gradlew?"
    r"|bazel test|jest|vitest|mocha|playwright test|unittest|ctest|rspec|phpunit"
    r"|(?:mix|dart|flutter|rails) test) (?=\S)"
)
_SHELL = re.compile(
    r"(?:bash|sh|python\d?|cd|export|make|np[mx]|pnpm|yarn|docker|git|pip|uv|cargo|go|bazel|bundle"
    r"|kubectl|helm|dotnet) |\./|\$ |\w+=|(?!.*[Aa]ssert).*(?:&&| --[a-z])"
)
# A command ends at the shell's operators, at its code span's edge, or where the sentence goes on.
_ARGUMENTS = re.compile(
    r"""(?:"[^"`]*+"|'[^'`]*+'|\[[^\[\]`]*+\]|(?!&&|; """
    r"| (?:and|or|on|in|is|to|with|for|now|also|fails|failed|hangs|passes)(?![\w/-]))[^|`])*+"
)
_ARGUMENT = re.compile(r"""(?:[^\s"'\[]++|"[^"]*+"|'[^']*+'|\[[^\[\]]*+\]|\S)++""")
_SELECTORS = ("-k", "-run", "--tests", "-Dtest", "-Dit.test", "--gtest_filter")
_SWITCHES = re.compile(
    r"-[svxqlfd]+|-r(?!un$)[A-Za-z]+|-[nm]\d+|-race|--(?:verbose|quiet|exitfirst|forked|lf|ff|pdb|sw|lib"
    r"|no-[\w-]+|disable-[\w-]+|strict[\w-]*|showlocals|full-trace|release|optional|pyargs)?"
)
_LOOKS_LIKE_ARGUMENT = re.compile(r"-|(?!v?\d+\.\d)[\w-]{0,100}+(?:[/:_]|\.[\w/]| -)")
_TAKE_WORDS = ("mvn", "mvnw", "gradlew", "cargo test", "cargo nextest run")
_EXCLUDES = ("--ignore", "--ignore-glob", "--deselect", "--exclude", "--skip", "-skip", "-c", "-p")


@dataclass(frozen=True, slots=True)
class TestCommand:
    tests: tuple[TestId, ...]
    start: int
    end: int


def is_command(text: str) -> bool:
    return bool(_SHELL.match(text)) or any(find_commands(text))


def find_commands(text: str) -> Iterator[TestCommand]:
    position = 0
    for opening in _RUNNER.finditer(text):
        runner = opening["runner"]
        # "pytest fails in test_x" and "pytest 8.1 is out" are sentences.
        is_run = _LOOKS_LIKE_ARGUMENT.match(text, opening.end()) or runner in _TAKE_WORDS
        if (
            is_run
            and opening.start() >= position
            and (rest := _ARGUMENTS.match(text, opening.end()))
        ):
            position = rest.end()
            yield TestCommand(
                _selected(runner, _ARGUMENT.findall(rest[0])), opening.start(), position
            )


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
    return [each.test for each in find_tests(wanted) if each.test.name or each.test.scope]


def _target(runner: str, value: str) -> list[TestId]:
    found = [mention.test for mention in find_tests(value)]
    if found or runner not in ("pytest", "py.test"):
        return [test for test in found if runner != "go test" or test.name]
    if re.fullmatch(r"[\w./-]+\.py", value):
        return [make_test("pytest", value.removeprefix("./"))]
    is_folder = re.fullmatch(r"[a-z]\w*(?:/[\w.-]+)*/?", value) and value.strip("/") != "tests"
    return [make_folder(value, "pytest")] if is_folder else []
