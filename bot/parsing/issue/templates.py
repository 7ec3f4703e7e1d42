"""What the bots that file issues write, each in its fixed form."""

import re
from dataclasses import dataclass, field
from itertools import islice

from bot.model import TestId
from bot.parsing.issue.document import IssueBody
from bot.parsing.issue.test_lists import MAX_MENTIONS
from bot.parsing.issue.test_words import read_word
from bot.parsing.languages import make_test

_STRING = r'(?:[^"\\\n]|\\.){1,1000}+(?!" ?:)'  # a JSON value, and no key
# Mocha runs suites and title together. The title's start shows only in these words.
_MOCHA = r'(?:.{0,500}? (?=should |"(?:before|after) \w+" hook))?(?P<name>.{1,500})$'

# The sign of a template, its runner, and patterns on the title and body, which is the next line.
# Groups: `file`, `scope`, `name` and `case`, or `test` for a name in any shape; `job`; `message`.
_TEMPLATES: tuple[tuple[str, str | None, *tuple[str, ...]], ...] = (
    (  # .NET's known issues
        r'^\s{0,9}"Error(?:Message|Pattern)" ?:|^Build error leg or test failing:',
        "dotnet",
        r"test failing: (?P<scope>[\w.+]{1,300})\.(?!WorkItemExecution|Tests?\b)(?P<name>\w+)"
        r"(?:\(.*)? *$",
        r"test failing: (?P<job>[\w-]+ .{1,120})",
        rf'"ErrorMessage" ?: ?\[?\s{{0,9}}"(?P<message>{_STRING}(?:",\s{{0,9}}"{_STRING}){{0,9}})"',
    ),
    (r"^#!watchflakes", "go", r'\btest == "(?P<test>[^"\n]{1,300})"'),
    (  # Google's flaky-bot
        r"^This test failed!|\[the (?:Flaky|Build Cop) Bot documentation\]",
        None,
        r"\A.{1,300}?: (?!many tests )(?P<test>.{1,300}) failed$",
    ),
    (  # cockroach-teamcity
        r" \[failed\]\(http",
        "go",
        r"^[\w/-]{1,200}\.(?P<test>\S{1,300}) \[failed\]\(http",
    ),
    (  # kibanamachine
        r"\A(?:Failing test|\[test-failed\]): .{1,500} - ",
        "js",
        rf"\A.{{1,200}}?\.(?P<file>[\w/.-]{{1,300}}·[jt]sx?) - {_MOCHA}",
        rf"\A.{{1,40}}Jest [\w ]{{0,20}}Tests\.[\w/.-]{{1,300}} - {_MOCHA}",
    ),
    (  # elasticsearchmachine
        r"\A\[CI\] [A-Z]\w+(?:Tests?|IT) \w+.{0,500} failing$",
        "jvm",
        r"\A\[CI\] (?P<scope>\w+) (?!class )(?P<name>\w+)(?: \{(?P<case>.{1,500})\})? failing$",
    ),
    (  # PyTorch's disabled tests and jobs
        r"\A(?:DISABLED|UNSTABLE) ",
        "unittest",
        r"\ADISABLED (?P<name>\w+) \((?:\w+\.)*(?P<scope>\w+)\)",
        r"\A\w+ [\w.-]+ / (?P<job>.{1,120})",
    ),
    (r"\A.{1,200} is [\d.]+% flaky$", None, r"\A(?P<job>.{1,120}) is [\d.]+% flaky$"),  # Flutter
    (r"\AIntermittent ", None, r"\A[\w ]{1,50} in /(?P<file>[\w./-]+\.x?ht\w*)"),  # Servo's WPT
    (r"\A\[AUTOCUT\] ", "jvm", r"`(?P<scope>[\w.]+\.[A-Z]\w+)\.(?!classMethod)(?P<name>[a-z]\w+)"),
    (  # ducktape
        r"^(?:Method|test_id): +\S",
        "unittest",
        r"^Class: +(?P<scope>\w+)\s{1,9}Method: +(?P<name>\w+)",
        r"^test_id: +(?:\w+\.)*?(?P<scope>[A-Z]\w+)\.(?P<name>\w++).*+\s{1,9}status: +FAIL",
    ),
    (
        r"^DataCaseName-|\ACI test ",
        None,
        r"(?:^DataCaseName-|\ACI test )(?P<test>\S+?)(?:-END| is )",
    ),
    (  # Gutenberg's reporter of flaky tests
        r"^## Test title$",
        "js",
        r"^## Test title\s{1,9}(?P<name>.{1,300})\s{1,9}## Test path\s{1,9}`(?P<file>[^`\s]+)`",
    ),
)


@dataclass(frozen=True, slots=True)
class Filed:
    tests: list[TestId] = field(default_factory=list)
    jobs: list[str] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)


def read_template(title: str, document: IssueBody) -> Filed:
    text, filed = f"{title}\n{document.visible}", Filed()
    for sign, runner, *patterns in _TEMPLATES:
        for pattern in patterns if re.search(sign, text, re.MULTILINE) else ():
            for found in islice(re.finditer(pattern, text, re.MULTILINE), MAX_MENTIONS):
                _add(filed, found.groupdict(), runner)
    return filed


def _add(filed: Filed, parts: dict[str, str], runner: str | None) -> None:
    if job := parts.get("job"):
        filed.jobs.append(job)
    elif message := parts.get("message"):  # a JSON string, or the strings of a list
        lines = re.sub(r'(?<!\\)",\s*"|(?:\\r)?\\n', "\n", message)
        filed.messages.append(re.sub(r'\\([\\"/])', r"\1", lines))
    elif (read := read_word(parts.get("test", ""))) and read[0].name:
        filed.tests.append(read[0])
    else:
        file = parts.get("file", "").replace("·", ".") or None
        name = (parts.get("name") or parts.get("test", "")).strip() or None
        filed.tests.append(make_test(runner, file, parts.get("scope"), name, parts.get("case")))
