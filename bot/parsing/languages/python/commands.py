"""The commands that run one Python test."""

from bot.model import TestId


def pytest(test: TestId, file: str) -> list[str]:
    name = test.name or ""
    if "*" in file or not (file or name):
        return []
    if not file or "*" in name:
        return ["pytest", *filter(None, [file]), "-k", max(name.split("*"), key=len)]
    node = "::".join(filter(None, (file, test.scope, name)))
    exact = test.case is not None and "*" not in test.case
    return ["pytest", f"{node}[{test.case}]" if exact else node]


def unittest(test: TestId, file: str) -> list[str]:
    return ["python", "-m", "unittest", ".".join(filter(None, (test.scope, test.name))) or file]
