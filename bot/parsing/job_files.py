"""Reads what one CI job left behind, its log and its JUnit files, into one report."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from bot.errors import InputError
from bot.model import UNPLACED, Counts, Execution, Outcome, Project, Report, TestId
from bot.parsing.archives import check_unpacked_size, ending, is_zip, zip_entries
from bot.parsing.decoding import to_utf8, unpack
from bot.parsing.findings import MAX_EXECUTIONS
from bot.parsing.logs import parse_log
from bot.parsing.step_output.explain import Hints
from bot.rules import Rules

MAX_ATTACHED_BYTES = 256 << 20  # unpacked
ATTACHED_LOGS = (".txt", ".log", ".out", ".xml")
# Where two sources disagree about a test, the later in this list stands.
SEVERITY = (
    Outcome.UNFINISHED,
    Outcome.SKIPPED,
    Outcome.PASSED,
    Outcome.XFAILED,
    Outcome.FLAKY,
    Outcome.FAILED,
    Outcome.UNCOLLECTED,
)


def parse_download(path: Path, rules: Rules, project: Project) -> Report:
    """Raises InputError when the file is not a readable log."""
    with path.open("rb") as file:
        return parse_log(file, rules, project)


def parse_failed(
    path: Path, green: Path | None, went_on: bool, rules: Rules, project: Project
) -> Report:
    """With what else is known of the job: see `Hints`."""
    with path.open("rb") as file, green.open("rb") if green else nullcontext() as passed:
        baseline = to_utf8(unpack(passed)) if passed else None
        return parse_log(file, rules, project, Hints(baseline, went_on))


def parse_attachment(path: Path, rules: Rules, project: Project) -> Report:
    """Of a zip, such as a run's logs from Actions, the file that tells most about a failure."""
    if not is_zip(path):
        with path.open("rb") as file:
            check_unpacked_size([file], MAX_ATTACHED_BYTES)
        return parse_download(path, rules, project)
    with zip_entries(path, ending(*ATTACHED_LOGS), MAX_ATTACHED_BYTES) as entries:
        check_unpacked_size(entries, MAX_ATTACHED_BYTES)  # an entry may itself be gzipped
    reports: list[Report] = []
    with zip_entries(path, ending(*ATTACHED_LOGS), MAX_ATTACHED_BYTES) as entries:
        for entry in entries:
            with suppress(InputError):
                reports = [max([*reports, parse_log(entry, rules, project)], key=_failure_detail)]
    if not reports:
        raise InputError("the archive holds no log")
    return reports[0]


def add_junit(
    log: Report | None,
    paths: Sequence[Path],
    rules: Rules,
    project: Project,
    *,
    green: bool,
    whole: bool,
) -> Report | None:
    """Unless the job is green, a file that is missing or damaged may hold any test's failure."""
    files = []
    for path in paths:
        try:
            files.append(parse_download(path, rules, project))
        except InputError:
            whole = False
    whole = whole and not any(report.cut_short for report in files)
    files = [report for report in files if report.results]
    if not (whole or green):
        files = [failures for report in files if (failures := _only_failures(report)).results]
    if not files:
        return log
    merged = merge(log or Report(), files)
    if whole:
        return merged
    # Totals, and the absence of a test, prove something only when all the files were read.
    log = log or Report()
    return replace(merged, counts=log.counts, names_passes=log.names_passes)


def _failure_detail(report: Report) -> tuple[bool, bool, int]:
    return bool(report.tests), any(not c.wrapper for c in report.causes), len(report.tests)


def _only_failures(report: Report) -> Report:
    results = {test: was for test, was in report.results.items() if was is not Outcome.PASSED}
    return replace(report, results=results)


def merge(log: Report, files: Sequence[Report]) -> Report:
    """The log's names are kept, so that a test has one name whether or not JUnit lists it."""
    names = _Names(log.results)
    results, executions = dict(log.results), dict(log.executions)
    for report in files:
        for listed, outcome in report.results.items():
            test = names.of(listed)
            results[test] = max(outcome, results.get(test, outcome), key=SEVERITY.index)
            new = _unplaced(report.executions.get(listed, ()))
            executions[test] = (executions.get(test, ()) + new)[:MAX_EXECUTIONS]
    explained = {test for cause in log.causes for test in cause.tests}
    added = [
        replace(cause, tests=tuple(map(names.of, cause.tests)))
        for report in files
        for cause in report.causes
        if not cause.tests or not explained.issuperset(map(names.of, cause.tests))
    ]
    failing = (*log.tests, *(names.of(test) for report in files for test in report.tests))
    listed_counts = sum((report.counts for report in files if report.counts), Counts())
    covers_log = log.counts is None or listed_counts.passed >= log.counts.passed
    return replace(
        log,
        tests=tuple(dict.fromkeys(failing)),
        causes=tuple(sorted((*log.causes, *added), key=lambda c: (c.wrapper, not c.tests)))
        if added
        else log.causes,
        results=results,
        executions=executions,
        layout=replace(
            log.layout,
            listed=listed_counts.passed,
            limit=max(each.layout.limit for each in (log, *files)),
        ),
        counts=log.counts or listed_counts,
        names_passes=log.names_passes or (covers_log and all(f.names_passes for f in files)),
        cut_short=log.cut_short or any(report.cut_short for report in files),
    )


class _Names:
    def __init__(self, tests: Iterable[TestId]) -> None:
        self._tests: dict[tuple[str | None, str | None], list[TestId]] = defaultdict(list)
        for test in tests:
            self._tests[test.name, test.case].append(test)

    def of(self, listed: TestId) -> TestId:
        same = [
            test
            for test in self._tests.get((listed.name, listed.case), ())
            if test.covers(listed) and listed.covers(test)
        ]
        return same[0] if len(same) == 1 else listed


@lru_cache
def _unplaced(executions: tuple[Execution, ...]) -> tuple[Execution, ...]:
    return tuple(each._replace(place=UNPLACED) for each in executions)
