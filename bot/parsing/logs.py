"""Reads a CI log, or a pasted piece of one."""

from collections.abc import Iterable
from typing import IO

from bot.model import Outcome, Project, Report
from bot.parsing.causes import select_causes
from bot.parsing.decoding import peek, to_utf8, unpack
from bot.parsing.findings import FAILING, Findings
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.junit import add_cases, is_xml, read_junit
from bot.parsing.reader import read, read_text
from bot.parsing.secrets import without_secrets
from bot.rules import Rules


def parse_log(file: IO[bytes], rules: Rules, project: Project) -> Report:
    """Read a raw log or JUnit XML, gzipped or not, in bounded memory."""
    return parse_utf8(to_utf8(unpack(file)), rules, project)


def parse_utf8(chunks: Iterable[bytes], rules: Rules, project: Project) -> Report:
    head, stream = peek(chunks)
    found = read_junit(stream) if is_xml(head) else read(stream)
    return without_secrets(_build_report(found, rules, project))


def parse_text(
    text: str, rules: Rules, project: Project, cases: Iterable[JUnitCase] = ()
) -> Report:
    """Read pasted output, and the cases of any JUnit XML that was pasted with it.

    The result still holds secrets, so that it can be compared with the text around the output.
    """
    found = read_text(text)
    add_cases(found, cases, below=text.count("\n") + 1)
    return _build_report(found, rules, project, pasted=True)


def _build_report(
    found: Findings, rules: Rules, project: Project, *, pasted: bool = False
) -> Report:
    wanted: tuple[Outcome, ...] = FAILING
    if pasted and not any(outcome in FAILING for outcome in found.results.values()):
        wanted = (Outcome.FLAKY,)  # the pass on retry is what the reporter came to show
    failing = [test for test, outcome in found.results.items() if outcome in wanted]
    return Report(
        tests=tuple(test for test in failing if test not in found.enclosing),
        causes=select_causes(found, wanted, rules, project, pasted=pasted),
        results=found.results,
        counts=found.counts,
        names_passes=found.names_passes,
        cut_short=found.cut_short,
        layout=found.layout.finish(),
        executions=found.executions,
    )
