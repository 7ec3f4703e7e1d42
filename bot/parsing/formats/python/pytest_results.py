"""Writes a finished pytest command into the findings."""

import re
from collections import defaultdict
from functools import lru_cache

from bot.model import Outcome, TestId, same_path
from bot.parsing.findings import FAILING, MAX_FAILURES, Findings
from bot.parsing.formats.python.ids import pytest_id
from bot.parsing.formats.python.pytest_session import Phase, Section, Session

_SUBTEST = re.compile(r" [\[(].*")
_TITLE = re.compile(r"(?:([A-Z_][\w.]*)\.)?(test\w*)(?:\[(.*)\])?")

test_of = lru_cache(maxsize=16_384)(pytest_id)


class Results:
    def __init__(self, found: Findings) -> None:
        self._found = found
        self._unmatched: list[Section] = []

    def add(self, session: Session) -> None:
        found, nested = self._found, session.ran_to_its_end()
        failing: dict[TestId, None] = {}
        for node, outcome in session.outcomes().items():
            found.result(test := test_of(node), outcome)
            if outcome in FAILING:
                failing[test] = None
        for node, reason in session.reasons:
            reason.tests = [test_of(node)]
            found.error(reason)
        self._name_sections(session, list(failing))
        if (counts := session.counts()) and not session.hearsay:
            found.totals(counts, names_passes=session.names_passes())
        if session.interrupted or (counts is None and (session.announced or session.undecided)):
            found.cut_short = True
        for inner in session.inner:
            if nested:
                found.disown(inner.first_line, inner.last_line, inner.host)
            else:
                found.cut_short = True
                self.add(inner)

    def finish(self) -> None:
        """A pasted report may have a failure's section and its summary line in any order."""
        failing = _by_title([t for t, outcome in self._found.results.items() if outcome in FAILING])
        for section in self._unmatched:
            test = _match(section, failing) or _named_by(section)
            self._found.rename(section.stand_in, test)
            if test:
                self._found.result(test, Outcome.FAILED if test.name else Outcome.UNCOLLECTED)
            else:
                self._found.rename(section.stand_in, None, keep=section.phase is Phase.FAILURES)

    def _name_sections(self, session: Session, failing: list[TestId]) -> None:
        by_title, counts = _by_title(failing), session.counts()
        all_named = counts is not None and session.announced and counts.failed <= len(failing)
        for section in session.sections:
            test = _match(section, by_title) if section.phase is not Phase.PASSES else None
            if test or all_named or section.phase is Phase.PASSES:
                self._found.rename(section.stand_in, test)
            elif len(self._unmatched) < MAX_FAILURES:
                self._unmatched.append(section)


def _by_title(tests: list[TestId]) -> dict[str, list[TestId]]:
    titled = defaultdict(list)
    for test in tests:
        path, bracket, case = test.id.partition("::")[2].partition("[")
        titled[path.replace("::", ".") + bracket + case or test.id].append(test)
    return titled


def _match(section: Section, by_title: dict[str, list[TestId]]) -> TestId | None:
    title = section.title.removeprefix("[doctest] ")
    tests = by_title.get(title) or by_title.get(_SUBTEST.sub("", title))
    if not tests:
        return None
    if len(tests) == 1:
        return tests[0]
    # Several files have a test of this name. Sections come in the order of the summary.
    if section.file:
        for test in tests[:100]:
            if test.file and same_path(test.file, section.file):
                return test
    return tests.pop(0)


def _named_by(section: Section) -> TestId | None:
    """The test of a section that no other line names."""
    if section.phase is Phase.RERUNS:
        return None
    if section.title.endswith(".py") and " " not in section.title:
        return pytest_id(section.title)
    match = _TITLE.fullmatch(section.title) or _TITLE.fullmatch(_SUBTEST.sub("", section.title))
    if match is None:
        return None
    scope = match[1] and match[1].replace(".", "::")
    path = f"{scope}::{match[2]}" if scope else match[2]
    path += f"[{match[3]}]" if match[3] is not None else ""
    if section.file:
        return pytest_id(f"{section.file}::{path}")
    return TestId(path, None, match[2], scope, match[3], "pytest")
