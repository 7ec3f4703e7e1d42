"""The JVM's ways of naming a test."""

import re

from bot.model import TestId

CLASS = r"(?:(?:[a-z_]\w*|\*{3}|\[secure\])\.)*[A-Z][\w$]*"  # CI may mask a package as a secret
_METHOD = re.compile(
    r"(?P<name>[\w$]+|[^\[({]++(?<! )(?=\())"
    r"(?:\([^)]*\)|\{[^}]*\})? ?(?P<case>\[.*)?"
)
_PARAMETERS = re.compile(r"([\w$]+) \{(.*)\}")  # as the randomizedtesting runner adds them
_INDEX = re.compile(r"\[(\d+)(?:\]|: )")
_INVOCATION = re.compile(r"\]\((\d+)\)$")  # TestNG counts after the arguments
# What the runners call a failure of the class itself.
_STAND_INS = ("", "initializationError", "classMethod", "executionError")


def jvm_id(runner: str | None, scope: str | None, method: str, case: str | None = None) -> TestId:
    """`method` may carry its parameter types and its case, as in `odd(int)[2]`."""
    if scope and method in (*_STAND_INS, scope):
        return TestId(scope, scope=scope, runner=runner)
    if parameters := _PARAMETERS.fullmatch(method):
        method, case = parameters[1], parameters[2]
    elif found := _METHOD.fullmatch(method):
        method, case = found["name"], found["case"] or case
    if case and (index := _INDEX.match(case) or _INVOCATION.search(case)):
        case = index[1]  # the arguments that follow often hold addresses
    elif case and case.startswith("["):
        case = case[1:].removesuffix("]")
    shown = ".".join(filter(None, (scope, method))) + (f"[{case}]" if case else "")
    return TestId(shown, None, method, scope, case or None, runner)
