"""PHPUnit, and Pest, which runs on it."""

from dataclasses import replace

from bot.model import TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.formats.patterns import Groups, compiled, groups_of
from bot.parsing.languages.language import Reading
from bot.parsing.languages.php.traces import STYLE
from bot.parsing.languages.shapes import literal

_NAMED = named("phpunit", "::")
_CASE = r"""(?:(?: with data set )?#(?=\d)|(?: with data set |@)"?)(?P<case>.*?)"?(?: \(.*)?"""
_METHOD = rf"(?P<name>\w+)(?:{_CASE})?"
_NAME = rf"(?P<scope>[A-Za-z_][\w\\]*)::{_METHOD}"
_HOME = r"Test\.php$"
_PEST = named("pest", " > ")
_PEST_FILE = r"(?P<scope>(?:\w++\\)*?Tests\\[\w\\]++)"
_PEST_NAME = r"(?P<name>\S.*?)(?: with data ?set (?P<case>.*?))?"
_BOX = "[│├┊╵┐┴]"


def _test(groups: Groups) -> TestId:
    """With dots in its scope, a class is the same with and without its namespace."""
    test = _NAMED(groups)
    return replace(test, scope=groups["scope"].replace("\\", "."))


def _pest(groups: Groups) -> TestId:
    """Other tools use its cross too, but not below a test file's name."""
    return _PEST(groups if "scope" in groups else {})


def _boxed_error(lines: list[str]) -> LoggedError | None:
    return STYLE.read([compiled(rf"^\s*{_BOX}").sub("", text) for text in lines])


PHPUNIT = Output(
    _test,
    triggers=(
        r"^\s*\d+\)(?: |$)",
        r"^There (?:was|were) \d+ ",
        r"^\d+ tests? triggered \d",
        r"^OK \(\d+ tests?, ",
        r"^Tests: \d+, Assertions: ",
    ),
    error=STYLE.read,
    landmarks=(Landmark(r"There (?:was|were) \d+ (?:error|failure)s?:$"),),
    failed=(rf"\d+\) (?=[\w\\]*[A-Z]){_NAME}",),
    ends=r"--|FAILURES!|ERRORS!|OK, but .*",
    home=_HOME,
    mutes=r"There (?:was|were) \d+ (?:risky|skipped|incomplete|warning|PHPUnit (?!error)).*:"
    r"|\d+ tests? triggered .*:",
    unmutes=r"There (?:was|were) \d+ (?:PHPUnit )?(?:error|failure)s?:",
    totals=(r"OK \((?P<total>\d{1,9}) tests?, .*\)", r"(?P<counts>Tests: \d+, Assertions: .*)"),
)

# It rewords a method's name as a sentence, from which the name cannot be told.
TESTDOX = Output(
    named("testdox"),
    triggers=(r"^\s*✘ [A-Z]",),
    error=_boxed_error,
    opens=r"✘ [A-Z].*",
    failed=(rf"✘ (?P<name>.+?)(?: with data set #?\"?(?P<case>.*?)\"?)?\n{_BOX}",),
    ends=rf"(?!{_BOX}).*",
    home=_HOME,
)

PEST = Output(
    _pest,
    triggers=(r"^\s*(?:FAILED|•) +\w+\\", r"^\s*⨯ ", r"^\s*Tests: .*\(\d+ assertions\)$"),
    error=STYLE.read,
    landmarks=(Landmark(r"FAIL(?:ED)?  Tests\\"),),
    failed=(
        rf"(?:FAILED|•) +{_PEST_FILE} > {_PEST_NAME}(?:(?<! ) {{2,}}+\w+)?",
        r"FAILED +(?P<scope>\w++\\[\w\\]*+(?: >? ?)?…)(?: {2,}+\w+)?",
    ),
    ends=r"─{10,}",
    listed=(rf"⨯ {_PEST_NAME}(?:(?<! ) ++\d+\.\d+s)?",),
    lists_files=True,
    context=(rf"FAIL +{_PEST_FILE}",),
    home=_HOME,
    totals=(r"Tests: +(?P<counts>\d+ .*) \(\d+ assertions\)",),
)


def command(test: TestId, file: str) -> list[str]:
    only = ["--filter", literal(test.name)] if test.name else []
    return [f"vendor/bin/{test.runner}", *only, *filter(None, [file])]


def in_prose(word: str) -> Reading | None:
    """The word's backslashes have become slashes."""
    groups = groups_of((r"/?(?P<scope>(?:[A-Z]\w*/)+\w+Test)::(?P<name>\w+)",), word)
    return (
        (_test(groups | {"scope": groups["scope"].replace("/", "\\")}), False) if groups else None
    )


def in_junit(case: JUnitCase) -> TestId | None:
    groups = case.file.endswith(".php") and groups_of((_METHOD,), case.name)
    if not groups:
        return None
    scope = case.attributes.get("class") or case.classname.replace(".", "\\")
    return _test(groups | {"scope": scope, "file": case.file})


def junit_error(lines: list[str], test: TestId) -> LoggedError | None:
    if test.runner != "phpunit":
        return None
    return STYLE.read(lines[1:] if groups_of((_NAME,), lines[0]) else lines)
