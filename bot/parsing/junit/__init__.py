"""JUnit XML, in the dialects of the common test runners."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.model import Counts, Outcome
from bot.parsing.findings import Certainty, Findings
from bot.parsing.formats.junit_case import JUnitCase, outcome_of
from bot.parsing.junit.document import is_xml, read_cases
from bot.parsing.junit.names import is_blurred, name_of
from bot.parsing.junit.reasons import printed_errors, reason_of
from bot.rules import Errors

__all__ = ["add_cases", "is_xml", "read_junit"]

_MAX_EXPLAINED = 2_000  # failures whose text is read; every failure is still listed


def read_junit(chunks: Iterable[bytes], errors: Errors) -> Findings:
    """Read a document that is UTF-8 by now, whatever it declares."""
    recorder = _Recorder(Findings(), errors)
    recorder.total(read_cases(chunks, recorder.take, recorder.take_output))
    return recorder.found


def add_cases(found: Findings, cases: Iterable[JUnitCase], errors: Errors, below: int) -> None:
    """Add pasted cases to what a log of `below` lines gave. A paste proves no totals."""
    recorder = _Recorder(found, errors, below)
    for case in cases:
        recorder.take(case)


class _Recorder:
    def __init__(self, found: Findings, errors: Errors, below: int = 0) -> None:
        self.found, self._errors, self._below = found, errors, below
        self._seen: Counter[Outcome] = Counter()
        self._blurred = False

    @property
    def _failures(self) -> int:
        return self._seen[Outcome.FAILED] + self._seen[Outcome.UNCOLLECTED]

    def take(self, case: JUnitCase) -> None:
        test = name_of(case)
        self._blurred |= is_blurred(case, test)
        outcome = outcome_of(case, test)
        if test in self.found.results:  # one file may hold several runs
            self.found.end_command()
        self.found.result(test, outcome)
        self._seen[outcome] += 1
        if outcome is Outcome.FAILED and test.runner == "go" and test.case:
            self.found.enclosing.add(name_of(replace(case, name=test.name or "")))
        if outcome in (Outcome.FAILED, Outcome.UNCOLLECTED) and self._failures <= _MAX_EXPLAINED:
            for error in reason_of(case, test, self._errors):
                error.tests, error.line = [test], self._below + self._failures
                self.found.error(error)

    def take_output(self, text: str) -> None:
        for error in printed_errors(text, self._errors) if self._failures else ():
            error.line, error.certainty = self._failures, min(error.certainty, Certainty.PRINTED)
            self.found.error(error)

    def total(self, declared: Counts) -> None:
        seen = self._seen
        failed = self._failures + seen[Outcome.FLAKY]
        listed = Counts(seen[Outcome.PASSED], failed, seen[Outcome.SKIPPED], seen[Outcome.XFAILED])
        names_passes = bool(seen) and not self._blurred
        self.found.totals(listed if seen else declared, names_passes=names_passes)
        self.found.cut_short = bool(seen[Outcome.UNFINISHED])
