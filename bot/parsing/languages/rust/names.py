"""A Rust test's name, outside its runner's log."""

import re

from bot.model import TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages import shapes
from bot.parsing.languages.language import Reading
from bot.parsing.languages.rust.panics import rust_id

_PATH = re.compile(r"[\w-]+(?:::\w+)+")
_PANICKED = re.compile(r"' (?:\(\d+\) )?panicked")


def command(test: TestId, file: str) -> list[str]:
    return ["cargo", "test", test.name] if test.name else []


def in_prose(word: str) -> Reading | None:
    if not (found := shapes.scoped(word)):
        return None
    scopes, name, sure = found
    return TestId(word, None, name, "::".join(scopes), runner="rust"), not sure


def read_on(test: TestId, text: str, end: int) -> tuple[TestId, int] | None:
    """A test's thread is named after the test, so the name of one that panicked is no guess."""
    return (test, end) if test.name and _PANICKED.match(text, end) else None


def in_junit(case: JUnitCase) -> TestId | None:
    name, owner = case.name, case.classname
    if case.suites:
        ours = case.tool.startswith("nextest") or (
            "uuid" in case.suites[0] and "disabled" in case.suite
        )
    else:
        ours = bool(_PATH.fullmatch(name) or (_PATH.fullmatch(owner) and name.isidentifier()))
    return rust_id("nextest", owner, name) if ours else None
