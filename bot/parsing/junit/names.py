"""Spells a test case's name as its runner's log does, so that the two are one test."""

from dataclasses import replace

from bot.model import TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages import LANGUAGES
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.paths import shorten


def name_of(case: JUnitCase) -> TestId:
    if not case.name:
        return TestId(case.classname or "(unnamed)", scope=case.classname or None)
    for language in LANGUAGES:
        if test := language.junit_name(case):
            return test
    test = jvm_id(None, case.classname or case.suite.get("name") or None, case.name)
    return replace(test, file=shorten(case.file)) if "." in case.file.rpartition("/")[2] else test


def is_blurred(case: JUnitCase, test: TestId) -> bool:
    """Whether the file lost part of the name, so that it may not match the log's."""
    # jest-junit does not show where the suites end, and Gradle gives a case without its method.
    return (test.runner == "jest" and case.name == case.classname) or case.name.startswith("[")
