"""A JVM test's name, outside its runner's log."""

import re

from bot.model import Frame, TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.languages import shapes
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.languages.language import Reading

_CLASS = re.compile(r"(?:[a-z_]\w*\.)*[A-Z][\w$]*")
_METHOD_APART = re.compile(r"`?(?: > |[.:]? `?(?=[a-z]{2,}+[A-Z_]\w))(\w++)(?:\(\))?")
_FIXTURE = re.compile(r"(?i)set_?up|tear_?down|before|after|init|clean|start|stop|run$|call$")


def maven(test: TestId, file: str) -> list[str]:
    return ["mvn", "test", f"-Dtest={'#'.join(filter(None, (test.scope, test.name)))}"]


def gradle(test: TestId, file: str) -> list[str]:
    return ["./gradlew", "test", "--tests", "*" + ".".join(filter(None, (test.scope, test.name)))]


def in_prose(word: str) -> Reading | None:
    if re.fullmatch(r"[\w.$]+::[^\W_]+", word):  # a method reference
        word = word.replace("::", "#")
    word = re.sub(r"(?<=Tests)/(?=test\w+$)|(?<=Test)/(?=test\w+$)", "#", word)
    if (found := shapes.member(word)) and shapes.is_sure(found):
        scope, name = found.group("scope", "name")
        if not re.fullmatch(r"[A-Z]\w*(?:Tests?|IT|Spec|Suite)", name):
            test = jvm_id("jvm", scope, name)
            return test, not test.name
    is_class = shapes.CLASS.fullmatch(word.rpartition(".")[2]) and re.fullmatch(r"[\w.$]+", word)
    return (TestId(word, scope=word, runner="jvm"), True) if is_class else None


def read_on(test: TestId, text: str, end: int) -> tuple[TestId, int] | None:
    """`CartTest > adds()`, or with only a space between the two."""
    after = _METHOD_APART.match(text, end) if test.runner == "jvm" and not test.name else None
    return (jvm_id("jvm", test.scope, after[1]), after.end()) if after and test.scope else None


def in_frame(frame: Frame) -> TestId | None:
    name = frame.function or ""
    if not name.isidentifier() or _FIXTURE.match(name):
        return None
    if re.search(r"(?:^|/)Test\w+(?<!Test)\.\w+$", frame.file) and not re.match(
        "test|should", name
    ):
        return None  # `TestKit` and `TestUtils` only help tests
    return jvm_id("jvm", frame.file.rpartition(".")[0].replace("/", "."), name)


def in_junit(case: JUnitCase) -> TestId | None:
    owner = case.classname or case.suite.get("name", "")
    if not (case.suites and _CLASS.fullmatch(owner)):
        return None
    is_maven = any("surefire" in value for value in case.suite.values())
    runner = "maven" if is_maven else "gradle" if case.name.endswith(")") else None
    return jvm_id(runner, owner, case.name)
