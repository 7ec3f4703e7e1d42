"""Shows what `analyze` found, as JSON or for a terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click

from bot.history.model.match import Match, Relation
from bot.history.model.signature import signature
from bot.model import Cause, Outcome, Report, TestId

# A screenful for each file; the JSON has everything.
_MAX_ROWS = 10
_MAX_CAUSES = 5
_MAX_QUOTED = 7
_MAX_WIDTH = 300
_LABEL_WIDTH = 10


@dataclass(frozen=True, slots=True)
class Analysis:
    reports: tuple[tuple[str, Report], ...]
    matches: tuple[tuple[str, str, Match], ...]


def as_json(analysis: Analysis) -> dict[str, Any]:
    return {
        "reports": [_report_json(source, report) for source, report in analysis.reports],
        "matches": [
            {"a": a, "b": b, "relation": match.relation.value, "reason": match.reason}
            for a, b, match in analysis.matches
        ],
    }


def as_text(analysis: Analysis) -> str:
    parts = ["\n".join(_report_lines(source, report)) for source, report in analysis.reports]
    if len(analysis.reports) > 1:
        parts.append("\n".join(_match_lines(analysis.matches)))
    return "\n\n".join(parts)


def printable(text: str) -> str:
    """Spell out whatever a terminal would obey, or would show in another order."""
    return "".join(
        c if c.isprintable() or c == "\n" else c.encode("unicode_escape").decode() for c in text
    )


def _report_json(source: str, report: Report) -> dict[str, Any]:
    return {
        "source": source,
        "title": report.title,
        "tests": [_test_json(test) for test in report.tests],
        "jobs": list(report.jobs),
        "causes": [_cause_json(cause) for cause in report.causes],
        "links": [link.url for link in report.links],
        "flaky": report.flaky,
        "blamed_pulls": list(report.blamed_pulls),
        "blamed_commits": list(report.blamed_commits),
        "related": list(report.related),
        "outcomes": _outcomes(report),
    }


def _test_json(test: TestId) -> dict[str, str | None]:
    # A folder is shown as it was written; only inside the bot must it end in a slash.
    file = test.id if test.file == f"{test.id}/" else test.file
    return {"id": test.id, "file": file, "name": test.name, "source": test.source.name.lower()}


def _cause_json(cause: Cause) -> dict[str, Any]:
    return {
        "type": cause.type,
        "message": cause.message,
        "category": cause.category,
        "signature": signature(cause),
        "frames": [
            {"file": frame.file, "line": frame.line, "function": frame.function}
            for frame in cause.frames
        ],
        "tests": [test.id for test in cause.tests],
        "source": cause.source.name.lower(),
        "step": cause.step or None,
        "excerpt": cause.excerpt,
    }


def _outcomes(report: Report) -> dict[str, int]:
    """The runners' own totals, or else the verdicts that the text shows."""
    seen = Counter(report.results.values())
    if counts := report.counts:
        named = sum(report.results.get(test) is Outcome.FAILED for test in report.tests)
        failed = max(counts.failed, named)  # plain `go test` counts packages
        return {"passed": counts.passed, "failed": failed, "skipped": counts.skipped}
    return {
        "passed": seen[Outcome.PASSED] + seen[Outcome.FLAKY],
        "failed": seen[Outcome.FAILED] + seen[Outcome.UNCOLLECTED],
        "skipped": seen[Outcome.SKIPPED],
    }


def _report_lines(source: str, report: Report) -> Iterator[str]:
    yield click.style(_safe(source), bold=True)
    yield from _rows("Title", [report.title] if report.title else [])
    for position, cause in enumerate(report.causes[:_MAX_CAUSES]):
        first, *rest = _rows("Also" if position else "Cause", _cause_rows(cause, report))
        yield from (click.style(first, fg="red"), *rest)
    if len(report.causes) > _MAX_CAUSES:
        yield from _rows("", [f"and {len(report.causes) - _MAX_CAUSES} more causes"])
    yield from _rows("Tests", _test_rows(report.tests))
    yield from _rows("Jobs", report.jobs)
    blamed = [*(f"#{pull}" for pull in report.blamed_pulls), *report.blamed_commits]
    yield from _rows("Blamed", [", ".join(blamed)] if blamed else [])
    yield from _rows("Similar", [f"#{number}" for number in report.related])
    yield from _rows("Flaky", ["says the reporter"] if report.flaky else [])
    yield from _rows("Links", [link.url for link in report.links])
    outcomes = _outcomes(report)
    if report.counts or outcomes["passed"]:
        yield from _rows("Outcomes", [", ".join(f"{n} {kind}" for kind, n in outcomes.items())])
    if not (report.causes or report.tests or report.jobs):
        yield "  No failing test, job or error found."


def _cause_rows(cause: Cause, report: Report) -> list[str]:
    message = cause.message.partition("\n")[0]
    rows = [": ".join(filter(None, (cause.type, message)))]
    if site := cause.site:
        place = f"{site.file}:{site.line}" if site.line else site.file
        rows.append(f"in {site.function}, {place}" if site.function else f"in {place}")
    if cause.step:
        rows.append(f"in the step: {cause.step}")
    if cause.step is not None and not cause.wrapper:
        rows += (f"| {line}" for line in cause.excerpt.split("\n")[:_MAX_QUOTED])
    if cause.reported_as:
        rows.append(f"reported as {cause.reported_as}")
    if cause.wrapper and cause.step:
        rows.append("the step printed nothing that says why it failed")
    elif cause.wrapper:
        rows.append("only a wrapper: the error underneath is not in this text")
    if len(report.causes) > 1 and cause.tests:
        more = f" and {len(cause.tests) - 1} more" if len(cause.tests) > 1 else ""
        rows.append(f"fails {cause.tests[0].id}{more}")
    return [*rows, f"{cause.category}, signature {signature(cause)}"]


def _test_rows(tests: Sequence[TestId]) -> list[str]:
    functions: dict[object, list[TestId]] = {}
    for test in tests:
        functions.setdefault((test.file, test.scope, test.name), []).append(test)
    return [
        cases[0].id if len(cases) == 1 else f"{_without_case(cases[0])} ({len(cases)} cases)"
        for cases in functions.values()
    ]


def _without_case(test: TestId) -> str:
    return test.id.removesuffix(f"[{test.case}]").removesuffix(f"/{test.case}")


def _match_lines(matches: Sequence[tuple[str, str, Match]]) -> Iterator[str]:
    yield click.style("Matches", bold=True)
    for a, b, match in sorted(matches, key=lambda pair: pair[2].relation is Relation.RELATED):
        yield from _rows(match.relation.value, [f"{a} and {b}", match.reason])
    if not matches:
        yield "  None."


def _rows(label: str, values: Sequence[str]) -> Iterator[str]:
    shown = list(values[:_MAX_ROWS])
    if len(values) > _MAX_ROWS:
        shown.append(f"and {len(values) - _MAX_ROWS} more")
    for position, value in enumerate(shown):
        yield f"  {'' if position else label:<{_LABEL_WIDTH}} {_safe(value)}"


def _safe(text: str) -> str:
    line = printable(" ".join(text.split()))
    return line if len(line) <= _MAX_WIDTH else line[: _MAX_WIDTH - 3] + "..."
