"""Reads a CI log, or a pasted piece of one."""

from collections.abc import Iterable, Set
from dataclasses import replace
from typing import IO

from bot.model import Outcome, Project, Report, Source, TestId
from bot.parsing.causes import select_causes
from bot.parsing.decoding import peek, to_utf8, unpack
from bot.parsing.findings import FAILING, Findings
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.junit import add_cases, is_xml, read_junit
from bot.parsing.reader import read, read_text
from bot.parsing.secrets import without_secrets
from bot.parsing.step_output.explain import Hints, explain_step
from bot.parsing.step_output.remarks import is_finding, remarks_of
from bot.rules import Rules

_NO_HINTS = Hints()


def parse_log(file: IO[bytes], rules: Rules, project: Project, hints: Hints = _NO_HINTS) -> Report:
    """Read a raw log or JUnit XML, gzipped or not, in bounded memory."""
    return parse_utf8(to_utf8(unpack(file)), rules, project, hints)


def parse_utf8(
    chunks: Iterable[bytes], rules: Rules, project: Project, hints: Hints = _NO_HINTS
) -> Report:
    head, stream = peek(chunks)
    if is_xml(head):
        return without_secrets(
            _from_junit(_build_report(read_junit(stream, rules.errors), rules, project))
        )
    found = read(stream, rules.errors)
    explain_step(found, rules.errors, hints)
    return without_secrets(_with_remarks(_build_report(found, rules, project), found))


def parse_text(
    text: str,
    rules: Rules,
    project: Project,
    cases: Iterable[JUnitCase] = (),
    prose: Iterable[str] = (),
) -> Report:
    """Read pasted output, and the cases of any JUnit XML that was pasted with it.

    The result still holds secrets, so that it can be compared with the text around the output.
    """
    found = read_text(text, rules.errors)
    explain_step(found, rules.errors, Hints(pasted=True, prose=frozenset(prose)))
    printed = set(found.results)
    add_cases(found, cases, rules.errors, below=text.count("\n") + 1)
    report = _build_report(found, rules, project, pasted=True)
    return _from_junit(report, but=printed) if len(found.results) > len(printed) else report


def _with_remarks(report: Report, found: Findings) -> Report:
    if not any(map(is_finding, report.causes)):
        return report
    remarks = remarks_of(found.failed_steps)
    causes = (replace(c, remarks=remarks) if is_finding(c) else c for c in report.causes)
    return replace(report, causes=tuple(causes))


def _from_junit(report: Report, but: Set[TestId] = frozenset()) -> Report:
    tests = (t if t in but else replace(t, source=Source.JUNIT) for t in report.tests)
    causes = (
        cause if but and but >= set(cause.tests) else replace(cause, source=Source.JUNIT)
        for cause in report.causes
    )
    return replace(report, tests=tuple(tests), causes=tuple(causes))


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
