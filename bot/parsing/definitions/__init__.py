"""Reads from a commit's files whether, and how, a test runs."""

from collections.abc import Mapping
from dataclasses import replace

from bot.model import Definition, TestId
from bot.parsing.definitions.configuration import with_configuration
from bot.parsing.languages import language_of


def describe(test: TestId, path: str | None, texts: Mapping[str, str]) -> Definition:
    """`texts` has the test's file, if one was found, and those that `configuration` asks for."""
    own = language_of(path).sources.describe(path, texts[path], test) if path else Definition()
    others = {name: text for name, text in texts.items() if name != path}
    return with_configuration(replace(own, path=path or ""), test, others)
