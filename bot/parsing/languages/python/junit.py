"""Python's tests in JUnit XML."""

import re
from dataclasses import replace

from bot.model import TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages.python.ids import pytest_id

_PYTHON_TESTS = re.compile(r"(?:^|\.)test_\w+$|_test$")
_MODULE = re.compile(r"(?P<module>(?:[^.\s]+\.)*?[a-z_][\w-]*)(?P<classes>(?:\.[A-Z]\w*)*)")


def name_of(case: JUnitCase) -> TestId | None:
    name, owner, file = case.name, case.classname, case.file
    if case.suite.get("name") == "pytest" or case.tool.startswith("pytest") or file.endswith(".py"):
        return _python(name, owner, file)
    module = None if case.suites else _MODULE.fullmatch(owner or name)
    if module and _PYTHON_TESTS.search(module["module"]) and name.startswith("test" * bool(owner)):
        return _python(name, owner, file)
    return None


def _python(name: str, owner: str, file: str) -> TestId:
    if not owner and not file and (module := _MODULE.fullmatch(name)):  # it was not collected
        return pytest_id(module["module"].replace(".", "/") + ".py")
    dotted = _MODULE.fullmatch(owner)
    classes = (dotted["classes"] if dotted else owner).strip(".").split(".")
    if not owner and file and name == file.removesuffix(".py").replace("/", "."):
        return pytest_id(file)
    # `file` is where an inherited test was defined. The node id has the module that ran it.
    if dotted and (not file or "." in dotted["module"] or dotted["module"].startswith("test")):
        file = dotted["module"].replace(".", "/") + ".py"
    test = pytest_id("::".join(filter(None, (file or "?", *classes, name))))
    return test if file else replace(test, id=test.id.removeprefix("?::"), file=None)
