"""The last step of every parser: nothing that it returns holds a credential."""

from collections.abc import Mapping
from dataclasses import replace

from bot.model import Cause, Execution, Frame, Outcome, Report, TestId
from bot.parsing.findings import MAX_EXECUTIONS, worse
from bot.redaction import redact, redact_error, redact_name, redact_test


def without_secrets(report: Report) -> Report:
    hidden = {old: new for old in report.results if (new := redact_test(old)) is not old}
    return replace(
        report,
        title=redact(report.title),
        tests=_tests(report.tests),
        jobs=tuple(dict.fromkeys(map(redact_name, report.jobs))),
        causes=tuple(dict.fromkeys(map(_cause, report.causes))),
        links=tuple(replace(link, url=redact(link.url)) for link in report.links),
        results=_results(report, hidden),
        executions=_executions(report, hidden),
        description=redact(report.description),
    )


def _tests(tests: tuple[TestId, ...]) -> tuple[TestId, ...]:
    return tuple(dict.fromkeys(map(redact_test, tests)))


def _executions(
    report: Report, hidden: Mapping[TestId, TestId]
) -> Mapping[TestId, tuple[Execution, ...]]:
    groups = (test for test in report.executions if test.name is None)
    names = {old: new for old in groups if (new := redact_test(old)) is not old} | dict(hidden)
    if not names:
        return report.executions
    executions: dict[TestId, tuple[Execution, ...]] = {}
    for old, its in report.executions.items():
        test = names.get(old, old)
        executions[test] = (executions.get(test, ()) + its)[:MAX_EXECUTIONS]
    return executions


def _results(report: Report, hidden: Mapping[TestId, TestId]) -> dict[TestId, Outcome]:
    """Where cases end up with one name, it passes only if all of them do."""
    if not hidden:
        return dict(report.results)
    results: dict[TestId, Outcome] = {}
    for old, outcome in report.results.items():
        test = hidden.get(old, old)
        both = {outcome, results.get(test, outcome)}
        results[test] = worse(results.get(test), outcome)
        if results[test] is Outcome.PASSED and len(both) > 1:
            [results[test]] = both - {Outcome.PASSED}
    return results


def _cause(cause: Cause) -> Cause:
    message, excerpt = redact_error(cause.message, cause.excerpt)
    return replace(
        cause,
        type=cause.type and redact(cause.type),
        message=message,
        frames=tuple(map(_frame, cause.frames)),
        tests=_tests(cause.tests),
        excerpt=excerpt,
        path=redact(cause.path),
        step=cause.step and redact(cause.step),
    )


def _frame(frame: Frame) -> Frame:
    """A script that a browser or Deno loaded has an address for a file."""
    return replace(frame, file=redact(frame.file))
