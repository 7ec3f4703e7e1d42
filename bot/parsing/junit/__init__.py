"""JUnit XML, in the dialects of the common test runners."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.model import Counts, Outcome
from bot.parsing.findings import Evidence, Findings
from bot.parsing.junit.cases import Case, outcome_of
from bot.parsing.junit.document import is_xml, read_cases
from bot.parsing.junit.names import is_blurred, name_of
from bot.parsing.junit.reasons import printed_errors, reason_of

__all__ = ["is_xml", "read_junit"]

_MAX_EXPLAINED = 2_000  # failures whose text is read; every failure is still listed


def read_junit(chunks: Iterable[bytes]) -> Findings:
    """Read a document whose bytes are UTF-8, or in the encoding that it declares."""
    found = Findings()
    seen: Counter[Outcome] = Counter()
    blurred = False

    def failures() -> int:
        return seen[Outcome.FAILED] + seen[Outcome.UNCOLLECTED]

    def take(case: Case) -> None:
        nonlocal blurred
        test = name_of(case)
        blurred |= is_blurred(case, test)
        outcome = outcome_of(case, test)
        found.result(test, outcome)
        seen[outcome] += 1
        if outcome is Outcome.FAILED and test.runner == "go" and test.case:
            found.enclosing.add(name_of(replace(case, name=test.name or "")))
        if outcome in (Outcome.FAILED, Outcome.UNCOLLECTED) and failures() <= _MAX_EXPLAINED:
            for error in reason_of(case, test):
                error.tests, error.line = [test], failures()
                found.error(error)

    def take_output(text: str) -> None:
        for error in printed_errors(text) if failures() else ():
            error.line, error.evidence = failures(), min(error.evidence, Evidence.PRINTED)
            found.error(error)

    declared = read_cases(chunks, take, take_output)
    failed = failures() + seen[Outcome.FLAKY]
    listed = Counts(seen[Outcome.PASSED], failed, seen[Outcome.SKIPPED], seen[Outcome.XFAILED])
    found.totals(listed if seen else declared, names_passes=bool(seen) and not blurred)
    found.cut_short = bool(seen[Outcome.UNFINISHED])
    return found
