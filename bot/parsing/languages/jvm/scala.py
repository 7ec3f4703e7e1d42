"""ScalaTest, specs2, ScalaCheck, and the lines that sbt prints for JUnit and MUnit."""

from bot.model import Frame, TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.patterns import Groups, compiled, groups_of
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.languages.jvm.traces import read_trace

_SENTENCE = named("sbt", " ")
_CLASS = r"(?P<scope>(?:[a-z_]\w*+\.)*+[A-Z][\w$]*+)"
_TIME = r"(?: \(\d[^()]*\))?"
_LOCATED = r"(?s)(?P<message>.*?) \((?P<file>\w+\.scala):(?P<line>\d{1,9})\)(?:\n.*)?"


def _test(groups: Groups) -> TestId:
    return (
        jvm_id("sbt", groups["scope"], groups["method"])
        if "method" in groups
        else _SENTENCE(groups)
    )


def _read_error(lines: list[str]) -> LoggedError | None:
    """A failed assertion has no trace, and ends in its place."""
    error = read_trace(lines)
    if error and not error.type and (found := groups_of((_LOCATED,), error.message)):
        error.message = found.get("message", "")
        error.frames = error.frames or [Frame(found["file"], int(found["line"]))]
    return error


def _read_logged_error(lines: list[str]) -> LoggedError | None:
    return _read_error([compiled(r"^\s*\[error\]").sub("", text).strip() for text in lines])


SBT = Output(
    _test,
    triggers=(
        r" \*\*\* (?:FAILED|ABORTED) \*\*\*",
        r"\[error\] Test \S+ failed: ",
        r"^==> X ",
        r"Tests: succeeded \d",
        r"(?:Passed|Failed|Error): Total \d",
    ),
    error=_read_error,
    landmarks=(Landmark(r" \*\*\* FAILED \*\*\*", lead=r"(?:\[info\] +|Error: +)?- .*"),),
    margin=r"\[(?:info|error)\] ?|Error: {1,2}",
    failed=(
        rf"- (?P<name>.+) \*\*\* FAILED \*\*\*{_TIME}",
        rf"(?P<name>(?:Scenario:|should|must|can) .+) \*\*\* FAILED \*\*\*{_TIME}",
        rf"{_CLASS} \*\*\* ABORTED \*\*\*{_TIME}",
        rf"Test {_CLASS}\.(?P<method>\S+) failed: (?P<message>.*?)(?:, took [\d.]+ sec)?",
        rf"==> X {_CLASS}\.(?P<name>.+?) ++[\d.]+s (?P<message>.*)",
    ),
    ends=r"- .*|\+ .*s|Run completed in .*|Test (?:run )?\S+ (?:started|finished).*"
    r"|\w+(?:Spec|Suite|Test):",
    indented=True,
    context=(r"(?=\w++:$)(?=\w+(?:Spec|Suite|Test|IT))(?P<scope>[A-Z]\w*+):",),
    totals=(
        r"Tests: (?P<counts>succeeded \d.*)",
        r"(?:Passed|Failed|Error): (?P<counts>Total \d+, Failed .*)",
    ),
    restates=True,
    epilogue=(r"\*\*\* \d+ .* \*\*\*|All tests passed\.|No tests were executed\.",),
)

# Its marks are too common to read without sbt's level before them.
SPECS2 = Output(
    named("specs2", " "),
    triggers=(r"^\s*\[(?:error|info)\] +[x!] ",),
    error=_read_logged_error,
    opens=r"\[(?:error|info)\] ++[x!] .*",
    failed=(
        rf"\[\w+\] ++[x!] (?P<name>.+?)(?<! should)(?<! can){_TIME}\n\[error\]  ++(?P<message>.+)",
    ),
    ends=r"(?!\[error\]  ).*",
    context=(r"\[info\] (?=\w+(?:Spec|Specification|Test)$)(?P<scope>[A-Z]\w*+)",),
)

SCALACHECK = Output(
    named("scalacheck"),
    triggers=(r": (?:Falsified after|Gave up after|Exception raised on property) ",),
    error=_read_error,
    margin=r"\[(?:info|error)\] ?",
    failed=(
        r"! (?P<scope>[^.]++)\.(?P<name>.+): "
        r"(?P<message>(?:Falsified after|Gave up after|Exception raised on property) .*)",
    ),
    ends=r".*",  # the arguments below are random
)


def command(test: TestId, file: str) -> list[str]:
    """sbt reads the argument as a command line of its own."""
    is_plain = groups_of((_CLASS,), test.scope or "")
    return ["sbt", f"testOnly *{test.scope}"] if is_plain else []
