"""How people write a Python test's name."""

import re
import sys

from bot.model import Frame, TestId
from bot.parsing.languages import shapes
from bot.parsing.languages.language import Reading
from bot.parsing.languages.python.ids import pytest_id

# Signs of an issue about CPython's own suite. The last is a title's `test_module: test_function`.
CPYTHON = re.compile(r"(?i)\bbuildbot|bugs\.python\.org|cpython[ /]|Lib/test/|^test_\w++: \S*test_")
_SPACED_NAME = re.compile(
    r"`?(?: ?:: ?| - |: | > | +)`?((?:Test\w*(?:::|\.| ))?test_?[\w*]++)(?![./-]\w)"
)
_UNITTEST_CLASS = re.compile(r" \(((?:\w++\.)++\w++)\)")
_MISSPELLED_NODE = re.compile(r"([\w./-]*/test_\w+)(?:\.py/|::)(test_\w+)")
_WITHOUT_ENDING = re.compile(r"(?:[\w-]+/)+test_\w+")


def read(word: str) -> Reading | None:
    if node := _MISSPELLED_NODE.fullmatch(word):
        return pytest_id(f"{node[1]}.py::{node[2]}"), False
    if _WITHOUT_ENDING.fullmatch(word):
        return pytest_id(f"{word}.py"), True
    return _in_class(word) or _method(word) or _in_module(word)


def read_on(test: TestId, text: str, end: int) -> tuple[TestId, int] | None:
    """`test_x.py test_y`, and unittest's `test_y (module.Class)`."""
    is_file = test.runner == "pytest" and test.file and not test.name
    if is_file and (after := _SPACED_NAME.match(text, end)):
        return pytest_id(f"{test.id}::{re.sub(r'[. ]', '::', after[1])}"), after.end()
    if test.name and not test.file and (after := _UNITTEST_CLASS.match(text, end)):
        owner = after[1].removesuffix(f".{test.name}").rpartition(".")[2]
        if owner[0].isupper():
            named = TestId(f"{owner}.{test.name}", None, test.name, owner, runner="unittest")
            return named, after.end()
    return None


def is_module(test: TestId) -> bool:
    """CPython names a module of tests after the one that it tests, and leaves out `.py`."""
    found = re.fullmatch(r"test_([a-z\d]+)(?:_[a-z]+)?", test.id)
    return bool(found and found[1] in sys.stdlib_module_names)


def in_frame(frame: Frame) -> TestId | None:
    is_test = (frame.function or "").startswith("test")
    return pytest_id(f"{frame.file}::{frame.function}") if is_test else None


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
