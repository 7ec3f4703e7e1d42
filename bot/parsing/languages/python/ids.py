"""Python's ways of naming a test."""

import re

from bot.model import TestId

_GROUP = re.compile(r"(?<=[\w\]])@[^\s\[\]]+$")  # xdist's, with `--dist loadgroup`


def without_group(node: str) -> str:
    return _GROUP.sub("", node) if "@" in node else node


def pytest_id(node: str) -> TestId:
    """Read `dir/test_x.py::Class::test_y[case]`, or any start of it."""
    file, _, rest = node.partition("::")
    file = file.replace("\\", "/").removeprefix("./")
    if not rest:
        return TestId(file, file, runner="pytest")
    path, bracket, case = (without_group(rest) if file.endswith(".py") else rest).partition("[")
    path = path.replace("::()", "")  # before version 4, a class's instance was a node
    scope, _, name = path.rpartition("::")
    parameters = case.removesuffix("]") if bracket else None
    return TestId(
        f"{file}::{path}{bracket}{case}", file or None, name, scope or None, parameters, "pytest"
    )


def unittest_id(name: str, dotted: str) -> TestId:
    """Read `test_y (pkg.test_x.Class)`. Since 3.11 the second part ends in the first."""
    if "unittest.loader." in dotted:  # a stand-in for a module that could not be imported
        return TestId(name, scope=name, runner="unittest")
    if name in ("setUpClass", "tearDownClass", "setUpModule", "tearDownModule"):
        return TestId(dotted, scope=dotted, runner="unittest")
    scope = dotted.removesuffix(f".{name}")
    own, _, arguments = name.partition("(") if name.endswith(")") else (name, "", "")
    return TestId(f"{scope}.{name}", None, own, scope, arguments[:-1] or None, "unittest")
