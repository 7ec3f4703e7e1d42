"""Ant's `junit` task, with its `plain` and `brief` formatters."""

from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output
from bot.parsing.formats.patterns import fits
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.languages.jvm.traces import read_trace

_VERDICT = r"(?:FAILED|Caused an ERROR)"
_THROWN = r"(?:[a-z_][\w$]*\.)+[A-Z][\w$]*(?::.*)?"


def _read_error(lines: list[str]) -> LoggedError | None:
    """The message is printed on its own, and then again in the trace."""
    return read_trace(lines[next((i for i, x in enumerate(lines) if fits(_THROWN, x)), 0) :])


ANT = Output(
    lambda groups: jvm_id("ant", groups.get("scope"), groups.get("name", "")),
    triggers=(r"\[junit\] Tests run: ", r"^\s*Testcase: ", r"\] Testcase: ", r"\.xml:\d+: Test "),
    error=_read_error,
    landmarks=(Landmark(r"\[junit\] Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])"),),
    margin=r"\s*\[junit(?:-timeout)?\] ?",
    opens=r"Testcase: .* took [\d.,]+ sec",
    failed=(
        rf"Testcase: (?P<name>.+)\((?P<scope>[\w.$]+)\):\s*{_VERDICT}",
        rf"Testcase: (?P<name>.+) took [\d.,]+ sec\n{_VERDICT}",
    ),
    ends=r"(?:Testcase:|Testsuite:|Running|Test|BUILD) .*|-{13} .*",
    listed=(r"\S+\.xml:\d+: Test (?P<scope>[\w.$]+) failed.*",),  # with no formatter, this is all
    context=(r"Testsuite: (?P<scope>[\w.$]+)",),
    totals=(r"Tests (?P<counts>run: \d+, Failures: .*), Time elapsed: .*",),
    restates=True,
)
