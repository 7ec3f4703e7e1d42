"""Minitest, with the reporters of Rails and of minitest-reporters, and test-unit."""

from bot.model import TestId
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.formats.patterns import groups_of
from bot.parsing.languages.language import Reading
from bot.parsing.languages.ruby.traces import STYLE
from bot.parsing.languages.shapes import literal

_TEST = named("minitest", "#")
_NAME = r"(?P<scope>[^\s#](?:(?!#test_).)*+)#(?P<name>test_.*?)"
_OLD_NAME = r"(?P<name>test[_:][^(]*+)\((?P<scope>[A-Z][\w:]*)\)"
_PLACE = r" \[(?P<path>[^\s\]]+):(?P<line>\d{1,9})\]"
_KIND = r"(?:\d+\) )?(?:Failure|Error):"
_TIME = r" \(\d+\.\d+s\)"
_VERBOSE = rf"{_NAME} = \d+\.\d+ s = "
_HOME = r"_(?:test|spec)\.rb$|(?:^|/)(?:test_(?!helper)\w+|tests/\w+)\.rb$"

MINITEST = Output(
    _TEST,
    triggers=(
        r"#test_",
        r"(?:PASS|FAIL|ERROR|SKIP) \(\d+\.\d+s\)",
        r'(?:FAIL|ERROR)\["test_',
        r"^\s*(?:\d+\) )?(?:Failure|Error):$",
        r"^\s*\d+ (?:runs|tests), \d+ assertions, ",
    ),
    error=STYLE.read,
    landmarks=(
        Landmark(r" assertions, (?:[1-9]\d* failures|0 failures, [1-9])", lead=r"\d+ [a-z]+, \d+"),
    ),
    opens=rf'{_KIND}|.*(?:FAIL|ERROR)\["test_.*',
    failed=(
        rf"{_KIND}\s{_NAME}(?:{_PLACE}:?|:)(?: (?P<message>.*))?",
        rf"{_KIND}\s{_OLD_NAME}(?:{_PLACE})?:",
        rf"(?=[A-Z]\w*(?:::|#)){_NAME}(?:{_PLACE}:?|(?<=\w):)",
        rf"(?:FAIL|ERROR) {_NAME}{_TIME}",
        rf".*\n(?P<name>test_.*)#(?:Minitest::Result|(?P<scope>[A-Z][^#]*)){_TIME}",
        rf"(?P<name>test_.*?\S) *(?:FAIL|ERROR){_TIME}",
    ),
    not_below=r"(?:\d+\) )?Skipped:",
    details=(r"(?:bin/)?rails test (?P<file>\S+\.rb):\d+",),
    ends=r"(?:\d+\) )?Skipped:|Finished in .*|[.FES]+|.*SKIP\[.*|={5,}.*",
    home=_HOME,
    passed=(rf"{_VERBOSE}\.",),
    skipped=(rf"{_VERBOSE}S",),
    totals=(
        r"(?P<counts>\d+ (?:runs|tests), \d+ assertions, \d+ failures, \d+ errors, \d+ skips)",
    ),
)

TEST_UNIT = Output(
    named("test-unit", "#"),
    triggers=(r"^(?:Failure|Error): test[_:]", r"^\d+ tests, \d+ assertions, .* omissions"),
    error=STYLE.read,
    failed=(
        r"(?:Failure|Error): (?P<name>test[_:][^(\[]*+)(?:\[(?P<case>.*)\])?"
        r"\((?P<scope>[A-Z][^()]*)\)(?::(?: (?P<message>.*))?)?",
    ),
    ends=r"={20,}",
    home=_HOME,
    totals=(r"(?P<counts>\d+ tests, \d+ assertions, .* omissions), \d+ notifications",),
)


def command(test: TestId, file: str) -> list[str]:
    only = ["-n", f"/^{literal(test.name)}$/".replace(" ", r"\s")] if test.name else []
    return ["bundle", "exec", "ruby", "-Itest", file, *only] if file else []


def in_prose(word: str) -> Reading | None:
    groups = groups_of((r"(?P<scope>(?:[A-Z]\w*::)+[A-Z]\w*)#(?P<name>test_\w+[?!]?)",), word)
    return (_TEST(groups), False) if groups else None


def in_junit(case: JUnitCase) -> TestId | None:
    file = case.file or case.suite.get("filepath", "")
    if not file.endswith(".rb"):
        return None
    return _TEST({"scope": case.classname, "name": case.name, "file": file})
