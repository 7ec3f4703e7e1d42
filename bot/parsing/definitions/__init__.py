"""Reads from a commit's files whether, and how, a test runs."""

from collections.abc import Mapping
from dataclasses import replace

from bot.model import Definition, TestId
from bot.parsing.definitions import braces, python
from bot.parsing.definitions.configuration import with_configuration


def describe(test: TestId, path: str | None, texts: Mapping[str, str]) -> Definition:
    """`texts` has the test's file, if one was found, and those that `configuration` asks for."""
    own = Definition()
    if path and path.endswith(".py"):
        own = python.describe(texts[path], test)
    elif path:
        own = braces.describe(path, texts[path], test)
    others = {name: text for name, text in texts.items() if name != path}
    return with_configuration(replace(own, path=path or ""), test, others)
