"""Python's ways of naming a test."""

from bot.model import TestId


def pytest_id(node: str) -> TestId:
    """Read `dir/test_x.py::Class::test_y[case]`, or any start of it."""
    file, _, rest = node.partition("::")
    file = file.replace("\\", "/").removeprefix("./")
    if not rest:
        return TestId(file, file, runner="pytest")
    path, bracket, case = rest.partition("[")
    scope, _, name = path.replace("::()", "").rpartition("::")
    parameters = case.removesuffix("]") if bracket else None
    return TestId(f"{file}::{rest}", file or None, name, scope or None, parameters, "pytest")


def unittest_id(name: str, dotted: str) -> TestId:
    """Read `test_y (pkg.test_x.Class)`. Since 3.11 the second part ends in the first."""
    if "unittest.loader." in dotted:  # a stand-in for a module that could not be imported
        return TestId(name, scope=name, runner="unittest")
    if name in ("setUpClass", "tearDownClass", "setUpModule", "tearDownModule"):
        return TestId(dotted, scope=dotted, runner="unittest")
    scope = dotted.removesuffix(f".{name}")
    return TestId(f"{scope}.{name}", name=name, scope=scope, runner="unittest")
