"""JavaScript's tests in JUnit XML."""

import re

from bot.model import TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages.js import stacks
from bot.parsing.languages.js.mocha import mocha_id
from bot.parsing.languages.js.stacks import FILE, js_id
from bot.parsing.paths import shorten

_SCRIPT = re.compile(FILE)
_TITLES = re.compile(" [›>] ")


def name_of(case: JUnitCase) -> TestId | None:
    if (test := _as_written_by(case.tool, case)) or case.suites:
        return test
    # A `<testcase>` on its own does not say which runner wrote it, but its names may.
    if _SCRIPT.fullmatch(case.file):
        return _as_written_by("mocha", case)
    is_title = case.name == case.classname and " " in case.name
    return _as_written_by("jest", case) if is_title else None


def error_of(lines: list[str], test: TestId) -> LoggedError | None:
    if test.runner == "playwright":  # the text starts with the test's title and ends in retries
        ends = (i for i, line in enumerate(lines) if line.strip().startswith("Retry #"))
        start = next((i for i, line in enumerate(lines) if stacks.SEPARATOR in line), -1) + 1
        return stacks.read_error(lines[start : next(ends, None)])
    if test.runner in ("pytest", "go") or not any(stacks.FRAME.fullmatch(x.strip()) for x in lines):
        return None
    error = stacks.read_error(lines)
    if error and test.runner == "jest" and error.type == "Error":  # its log leaves this out
        error.type = None
    return error


def _as_written_by(tool: str, case: JUnitCase) -> TestId | None:
    name, owner, file, suite = case.name, case.classname, case.file, case.suite
    if tool.startswith("mocha"):
        if name != owner and name.endswith(f" {owner}"):  # mocha-junit-reporter swaps the two
            name, owner = owner, name.removesuffix(f" {owner}")
        return mocha_id(shorten(file) if file else None, [*filter(None, [owner]), name])
    if owner == "test" and ("disabled" in suite or not any(case.suites)):  # Node's own runner
        return js_id("node", None, [*(s["name"] for s in case.suites if "name" in s), name])
    if _SCRIPT.fullmatch(owner) and not tool.startswith("jest"):
        is_playwright = "id" in case.suites[0] if case.suites else " › " in name
        project = (suite.get("hostname") or None) if is_playwright else None
        titles = _TITLES.split(name.removeprefix(f"[{project}] ")) if name != owner else []
        return js_id("playwright" if is_playwright else "vitest", owner, titles, project)
    if not tool.startswith("jest"):
        return None
    title = suite.get("name", "")
    file = file or next((text for text in (title, owner) if _SCRIPT.fullmatch(text)), "")
    if owner == "Test suite failed to run":
        return js_id("jest", name, [])
    titles = [name] if owner in ("", file) else [*_TITLES.split(owner), name]
    if owner == name:  # jest-junit's default joins the suites and the test with spaces
        titles = [title, name[len(title) + 1 :]] if name.startswith(f"{title} ") else [name]
    return js_id("jest", file or None, titles)
