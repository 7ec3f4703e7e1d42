"""How people write a Python test's name."""

import re

from bot.model import TestId
from bot.parsing.languages import shapes
from bot.parsing.languages.language import Reading


def read(word: str) -> Reading | None:
    return _in_class(word) or _method(word) or _in_module(word)


def _in_class(word: str) -> Reading | None:
    found = shapes.scoped(word)
    if not found or not found[0][-1][0].isupper():
        return None
    scopes, name, sure = found
    return TestId(word, None, name, "::".join(scopes), runner="pytest"), not sure


def _method(word: str) -> Reading | None:
    found = shapes.member(word)
    if (
        not found
        or not found["name"].startswith("test_")
        or re.match(r"(?:org|com|io|net)\.", word)
    ):
        return None
    owner, name = found["scope"].rpartition(".")[2], found["name"]
    return TestId(f"{owner}.{name}", None, name, owner, runner="unittest"), False


def _in_module(word: str) -> Reading | None:
    """`tests.test_cart.test_total`: a function can only be in a module of tests."""
    *modules, name = word.split(".")
    if not (modules and shapes.is_function(name) and all(map(shapes.NAME.fullmatch, modules))):
        return None
    # In the standard library's package `test`, every test is in a class.
    if modules[0] == "test" or not re.search(r"^test_|_test$", modules[-1]):
        return None
    return TestId(word, "/".join(modules) + ".py", name, runner="pytest"), True
