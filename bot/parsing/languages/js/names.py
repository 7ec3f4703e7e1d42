"""A JavaScript test's name in a command or a sentence."""

import re
from collections.abc import Callable

from bot.model import TestId
from bot.parsing.languages.js.stacks import SEPARATOR
from bot.parsing.languages.language import Reading
from bot.parsing.languages.shapes import literal

_NODE_SCRIPT = re.compile(r"(?:(?:[\w-]+[/.])+|(?=test-\w+-\w))(?P<name>test-[\w-]+)")
_TITLES = re.compile(
    r"`? [›>] (?![\"“])([^`|]{1,500})"
    r"|: ((?:should|it|can|does|renders)\b[^`|]{1,500}|[^`|]{1,500}(?=`))"
    r"|`?(?::| [-–—›>])? [\"“]([^\"”]{1,500})[\"”]"
    r"|` \(`([^`]{1,500} [^`]{1,500})`\)"
)
_TITLE_END = re.compile(r" (?:\(\d[\d.]* ?m?s\)|─|is flaky|is failing|fails$|failed$|flakes)")
_SCRIPT_OF_ITS_FOLDER = re.compile(r"[^:#$]*\w/(?:test|spec)\.[cm]?[jt]sx?(?=$|[:#])")


def node(test: TestId, file: str) -> list[str]:
    only = ["--test-name-pattern", literal(test.name)] if test.name else []
    return ["node", "--test", *only, *filter(None, [file])]


def npx(*tool: str, by_name: str) -> Callable[[TestId, str], list[str]]:
    def command(test: TestId, file: str) -> list[str]:
        only = [by_name, literal(test.name)] if test.name else []
        return ["npx", *tool, *filter(None, [file]), *only]

    return command


def in_prose(word: str) -> Reading | None:
    if script := _SCRIPT_OF_ITS_FOLDER.match(word):
        return TestId(script[0], script[0], runner="js"), True
    found = _NODE_SCRIPT.fullmatch(word)
    return (TestId(word, name=found["name"], runner="js"), True) if found else None


def read_on(test: TestId, text: str, end: int) -> tuple[TestId, int] | None:
    """The suites and the title that follow a file."""
    after = _TITLES.match(text, end) if test.runner == "js" and not test.name else None
    if not after or not test.file:
        return None
    *suites, name = re.split(r" [›>] ", _TITLE_END.split(after[after.lastindex or 0])[0].strip())
    shown, scope = SEPARATOR.join((test.file, *suites, name)), SEPARATOR.join(suites) or None
    return TestId(shown, test.file, name, scope, runner="js"), after.end()
