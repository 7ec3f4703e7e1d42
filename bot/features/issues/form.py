"""The lines in which the bot reports a failure itself, and how it reads them back.

A test's name loses its parts in writing, and a trace its setting. The linked logs still have both.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.markdown import escape
from bot.model import Cause, LinkedLog, Report, TestId
from bot.model.source import Source

TESTS, ERROR = "Failing tests", "Error"
MAX_TEST = 400  # characters

_HEADING = re.compile(r"^### (.*)$", re.MULTILINE)


def section(heading: str, text: str) -> str:
    return f"### {heading}\n\n{text}" if text else ""


def test_line(test: TestId) -> str:
    return f"- {escape.code(test.id, MAX_TEST)}"


def error_block(cause: Cause, room: int) -> str:
    """Half of a trace would mislead, so without room for all of it only the error is given."""
    said = ": ".join(filter(None, (cause.type, cause.message)))
    return escape.fence(cause.excerpt if 0 < len(cause.excerpt) <= room else said, limit=room)


def as_logged(report: Report, body: str, linked: Sequence[LinkedLog]) -> Report:
    """With the logs' own tests and error, where the body has them just as the bot writes them."""
    body = body.replace("\r\n", "\n")
    _, *parts = _HEADING.split(body)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    logs = (
        [log.report for log in linked if log.report]
        if ERROR in sections or TESTS in sections
        else []
    )
    lines = set(sections.get(TESTS, "").splitlines()) - {""}
    listed = {
        test: line for log in logs for test in log.tests if (line := test_line(test)) in lines
    }
    cause = next((c for log in logs for c in log.causes if _is_shown(c, body, listed)), None)
    if not (listed or cause):
        return report
    others = (
        t for t in report.tests if t.source > Source.PROSE and not any(map(t.overlaps, listed))
    )
    tests = (*listed, *(others if lines - set(listed.values()) else ()))
    causes = [cause] if cause else report.causes
    return replace(report, tests=tests, causes=tuple(replace(c, tests=tests) for c in causes))


def _is_shown(cause: Cause, body: str, tests: Collection[TestId]) -> bool:
    said = ": ".join(filter(None, (cause.type, cause.message)))
    its = not (tests and cause.tests) or any(test in tests for test in cause.tests)
    return its and any(section(ERROR, escape.fence(text)) in body for text in (cause.excerpt, said))
