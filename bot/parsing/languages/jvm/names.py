"""A JVM test's name, outside its runner's log."""

import re

from bot.model import TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages import shapes
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.languages.language import Reading

_CLASS = re.compile(r"(?:[a-z_]\w*\.)*[A-Z][\w$]*")


def maven(test: TestId, file: str) -> list[str]:
    return ["mvn", "test", f"-Dtest={'#'.join(filter(None, (test.scope, test.name)))}"]


def gradle(test: TestId, file: str) -> list[str]:
    return ["./gradlew", "test", "--tests", "*" + ".".join(filter(None, (test.scope, test.name)))]


def in_prose(word: str) -> Reading | None:
    if re.fullmatch(r"[\w.$]+::[^\W_]+", word):  # a method reference
        word = word.replace("::", "#")
    if (found := shapes.member(word)) and shapes.is_sure(found):
        scope, name = found.group("scope", "name")
        return TestId(f"{scope}.{name}", None, name, scope, runner="jvm"), False
    is_class = shapes.CLASS.fullmatch(word.rpartition(".")[2]) and re.fullmatch(r"[\w.$]+", word)
    return (TestId(word, scope=word, runner="jvm"), True) if is_class else None


def in_junit(case: JUnitCase) -> TestId | None:
    owner = case.classname or case.suite.get("name", "")
    if not (case.suites and _CLASS.fullmatch(owner)):
        return None
    is_maven = any("surefire" in value for value in case.suite.values())
    runner = "maven" if is_maven else "gradle" if case.name.endswith(")") else None
    return jvm_id(runner, owner, case.name)
