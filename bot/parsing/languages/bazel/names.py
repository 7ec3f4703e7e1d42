"""How people write a target."""

import re

from bot.model import TestId
from bot.parsing.languages.language import Reading

_TARGET = re.compile(r"(?:[\w@-]+:?)?//(?P<package>[\w./-]+):(?P<name>[\w./-]+)")


def target_id(label: str) -> TestId:
    return TestId(label, name=label.rpartition(":")[2].rpartition("/")[2], runner="bazel")


def in_prose(word: str) -> Reading | None:
    if not (target := _TARGET.fullmatch(word)):
        return None
    shown = f"//{target['package']}:{target['name']}"
    return target_id(shown), "test" not in shown.lower()
