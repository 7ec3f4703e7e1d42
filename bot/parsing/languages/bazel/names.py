"""How people write a target."""

import re

from bot.model import TestId
from bot.parsing.languages.language import Reading

_TARGET = re.compile(r"(?:[\w@-]+:?)?//(?P<package>[\w./-]+):(?P<name>[\w./-]+)")


def in_prose(word: str) -> Reading | None:
    if not (target := _TARGET.fullmatch(word)):
        return None
    name = target["name"].rsplit("/", 1)[-1]
    shown = f"//{target['package']}:{target['name']}"
    return TestId(shown, name=name, runner="bazel"), "test" not in shown.lower()
