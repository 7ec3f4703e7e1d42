"""A .NET test's name. Its file is left out, as JUnit XML and many stack traces lack it."""

from bot.model import Frame, TestId
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.formats.patterns import Groups, fits, groups_of
from bot.parsing.languages.language import Reading

_TITLE = r"(?:(?P<scope>[\w.+`]+)\.)?(?P<name>\w+)(?:<[^(]*>)?(?: ?\((?P<case>.*)\))?"
_IN_PROSE = r"(?:[A-Z]\w*\.){2,}(?<=Tests\.)\w+\.(?!WorkItemExecution)[A-Z][^\W_]*_\w+"


def dotnet_id(groups: Groups) -> TestId:
    """A display name may be any sentence."""
    title = groups["title"]
    parts = groups_of((_TITLE,), title) or {"name": title}
    return TestId(title, None, parts["name"], parts.get("scope"), parts.get("case"), "dotnet")


def command(test: TestId, file: str) -> list[str]:
    name = ".".join(filter(None, (test.scope, test.name)))
    return (
        ["dotnet", "test", "--filter", f"FullyQualifiedName~{name}"] if fits(r"\S+", name) else []
    )


def in_prose(word: str) -> Reading | None:
    """A method of a class in a namespace of tests, whatever the class is called."""
    return (dotnet_id({"title": word}), False) if fits(_IN_PROSE, word) else None


def in_frame(frame: Frame) -> TestId | None:
    is_test = frame.function and not fits(
        r"(?i)set_?up|tear_?down|(?:init|dispose).*", frame.function
    )
    return dotnet_id({"title": frame.function or ""}) if is_test else None


def in_junit(case: JUnitCase) -> TestId | None:
    if not case.suite.get("name", "").endswith(".dll"):
        return None
    is_whole = not case.classname or case.name.startswith(f"{case.classname}.")
    return dotnet_id({"title": case.name if is_whole else f"{case.classname}.{case.name}"})
