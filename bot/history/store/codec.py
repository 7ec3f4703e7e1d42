"""Model objects as portable JSON."""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from typing import Any

from pydantic import TypeAdapter

from bot.model import QUIET_OUTCOMES, Cause, Execution, Layout, Outcome, Report, TestId

MAX_KEPT_FAILURES = 1000  # in one stored report; every outcome is kept in its own table

_CAUSE = TypeAdapter(Cause)
_EXECUTIONS = TypeAdapter(tuple[Execution, ...])
_LAYOUT = TypeAdapter(Layout)
_REPORT = TypeAdapter(Report)
_TESTS = TypeAdapter(tuple[TestId, ...])


def digest(*parts: object) -> int:
    """A signed 64-bit hash, for indexing text of any length."""
    data = blake2b(json.dumps(parts).encode(), digest_size=8).digest()
    return int.from_bytes(data, signed=True)


def dump_tests(tests: Iterable[TestId]) -> Any:
    return _TESTS.dump_python(tuple(tests), exclude_defaults=True)


def load_tests(data: Any) -> tuple[TestId, ...]:
    return _TESTS.validate_python(data)


def dump_cause(cause: Cause) -> Any:
    return _CAUSE.dump_python(cause, exclude_defaults=True)


def load_cause(data: Any) -> Cause:
    return _CAUSE.validate_python(data)


@lru_cache(maxsize=1024)
def dump_executions(executions: tuple[Execution, ...], outcome: Outcome | None) -> str | None:
    """Nearly every test ran once, and then the number of its place says it all."""
    if len(executions) == 1 and executions[0][1:] == (outcome, None):
        return str(executions[0].place)
    return _EXECUTIONS.dump_json(executions).decode() if executions else None


@lru_cache(maxsize=1024)
def load_executions(text: str | None, outcome: Outcome | None) -> tuple[Execution, ...]:
    if text and outcome and not text.startswith("["):
        return (Execution(int(text), outcome),)
    return _EXECUTIONS.validate_json(text or "[]")


def dump_layout(layout: Layout) -> Any:
    return _LAYOUT.dump_python(layout, exclude_defaults=True)


def load_layout(data: Any) -> Layout:
    return _LAYOUT.validate_python(data or {})


def dump_report(report: Report) -> Any:
    """A log's report without its passing tests. Links in a log are never followed."""
    failures = [item for item in report.results.items() if item[1] not in QUIET_OUTCOMES]
    failures = failures[:MAX_KEPT_FAILURES]
    rest = replace(report, tests=report.tests[:MAX_KEPT_FAILURES], results={}, links=())
    rest = replace(rest, layout=Layout(), executions={})
    return {
        "report": _REPORT.dump_python(rest, exclude_defaults=True),
        "tests": dump_tests(test for test, _ in failures),
        "outcomes": [outcome.value for _, outcome in failures],
    }


def load_report(data: Any) -> Report:
    results = zip(load_tests(data["tests"]), map(Outcome, data["outcomes"]), strict=True)
    return replace(_REPORT.validate_python(data["report"]), results=dict(results))
