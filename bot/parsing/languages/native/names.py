"""A GoogleTest or CTest name, outside its runner's log."""

import re

from bot.model import TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages import shapes
from bot.parsing.languages.language import Reading
from bot.parsing.languages.native.gtest import gtest_id

_SUITE = re.compile(r"(?!\w*(?:Error|Exception)$)[A-Z]\w*[a-z]\w*")


def command(test: TestId, file: str) -> list[str]:
    return ["ctest", "--output-on-failure", "-R", shapes.literal(test.id)]


def in_prose(word: str) -> Reading | None:
    found = shapes.member(word)
    if not (found and found["name"][0].isupper() and _SUITE.fullmatch(found["scope"])):
        return None
    scope, name, case = found.group("scope", "name", "case")
    shown = f"{scope}.{name}" + (f"/{case}" if case else "")
    return TestId(shown, None, name, scope, case, "gtest"), not shapes.is_sure(found)


def in_junit(case: JUnitCase) -> TestId | None:
    if case.tool == "alltests" or "result" in case.attributes:
        return gtest_id(f"{case.classname}.{case.name}")
    is_ctest = (
        case.name == (case.classname or case.suite.get("name")) and "status" in case.attributes
    )
    return gtest_id(case.name, "ctest") if is_ctest else None
