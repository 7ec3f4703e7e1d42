"""Which of main's failures are the one that a report shows."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from bot.history.model.fingerprint import composed, error_of
from bot.history.model.match import Match
from bot.history.model.observations import finish_time
from bot.history.model.same_error import compare_errors
from bot.history.model.signature import first_line, signature
from bot.model import Cause, History, Run, TestId, same_path
from bot.parsing.assertions import is_assertion


def signatures_on_main(
    causes: Iterable[Cause],
    history: History,
    reported_at: datetime,
    may_be_meant: Callable[[Run], bool] = lambda _: True,
) -> frozenset[str]:
    """Their own, and those that the same failures have in main's logs.

    A report may show too little to tell. It then means the likeliest failure that it fits.
    """
    main, found = _Main(history), set[str]()
    for cause in (cause for cause in causes if not cause.wrapper):
        matches = main.matches(cause, cause.tests)
        fitting = [key for key, match in matches.items() if match.same]
        if is_assertion(cause):
            meant = {key for key, runs in main.runs.items() if any(map(may_be_meant, runs))}
            undecided = [key for key, match in matches.items() if match.undecided]
            # An edit may have moved another assertion onto the line that the report names.
            best_first = (
                meant.intersection(fitting),
                meant.intersection(undecided),
                fitting,
                meant.intersection(main.withheld(cause.tests)),
            )
            best = next(filter(None, best_first), ())
            fitting = main.likeliest(cause, sorted(best), reported_at)
        found |= {signature(cause), *fitting}
    return frozenset(found)


def unified(history: History) -> History:
    """Gives each failure its newest signature. Renaming its file changes it, as an upgrade may."""
    newer = _Main(history).newer_signatures()

    def renamed(signatures: frozenset[str]) -> frozenset[str]:
        return frozenset(newer.get(key, key) for key in signatures)

    def renewed(run: Run) -> Run:
        results = (replace(r, signatures=renamed(r.signatures)) for r in run.results)
        return replace(run, signatures=renamed(run.signatures), results=tuple(results))

    runs = (run if run.signatures.isdisjoint(newer) else renewed(run) for run in history.runs)
    return replace(history, runs=tuple(runs)) if newer else history


def is_recognisable(cause: Cause) -> bool:
    """Whether a failure with the same signature is the same failure."""
    match = compare_errors(error := error_of(cause), error, same_test=True)
    return not error.assertion or bool(match and match.same)


def overlap(ours: Sequence[TestId], theirs: Sequence[TestId]) -> bool:
    """A side that names no test is about whichever the other names."""
    if not (ours and theirs):
        return True
    others = list(map(composed, theirs))
    return any(a.overlaps(b) for a in map(composed, ours) for b in others)


class _Main:
    def __init__(self, history: History) -> None:
        self._history = history
        self.runs: dict[str, list[Run]] = {}
        self._tracked: dict[str, dict[TestId, None]] = {}  # under the names that the issue uses
        for run in history.runs:
            for key in run.signatures - run.wrappers:
                self.runs.setdefault(key, []).append(run)
            for result in run.results:
                for key in result.signatures - run.wrappers:
                    self._tracked.setdefault(key, {})[result.test] = None
        causes = history.causes.items()
        self._errors = {key: error_of(cause) for key, cause in causes if key in self.runs}

    def matches(
        self, cause: Cause, tests: Sequence[TestId], among: Collection[str] | None = None
    ) -> dict[str, Match]:
        found: dict[str, Match] = {}
        for own in map(error_of, (*self._moved(cause), cause)):
            for key in self._errors if among is None else among:
                error = self._errors[key]
                if key in found and found[key].same:
                    continue
                # Names are compared last, as there may be thousands.
                if compare_errors(own, error, same_test=True):
                    same_test = overlap(tests, self._tests(key))
                    if match := compare_errors(own, error, same_test=same_test):
                        found[key] = match
        return found

    def withheld(self, tests: Sequence[TestId]) -> list[str]:
        """Of these tests' failures in private logs, of which only the signature is known."""
        hidden = (key for key in self._tracked if key not in self._errors)
        return [key for key in hidden if overlap(tests, self._tests(key))]

    def newer_signatures(self) -> dict[str, str]:
        newest = {key: max(run.position for run in self.runs[key]) for key in self._errors}
        kept: dict[object, list[str]] = {}
        newer = {}
        for key in sorted(newest, key=lambda key: (-newest[key], key)):
            cause, error = self._history.causes[key], self._errors[key]
            alike = kept.setdefault((error.type, error.text, error.function), [])
            matches = self.matches(cause, self._tests(key), alike) if cause.site else {}
            same = [other for other, match in matches.items() if match.same]
            if same:
                newer[key] = self.likeliest(cause, same, finish_time(self.runs[key][0]))[0]
            else:
                alike.append(key)
        return newer

    def likeliest(self, cause: Cause, keys: list[str], reported_at: datetime) -> list[str]:
        """By the line, the values and the job that it names, and then by when it was written."""
        known, line = self._history.causes, cause.site.line if cause.site else None
        signs: tuple[Callable[[str], object], ...] = (
            lambda key: key in known and (site := known[key].site) and site.line == line,
            lambda key: key in known and first_line(known[key]) == first_line(cause),
            lambda key: any(run.job.key in self._history.home_jobs for run in self.runs[key]),
        )
        for sign in signs:
            keys = [key for key in keys if sign(key)] or keys
        ends = {key: map(finish_time, self.runs[key]) for key in keys}
        times = {
            key: min((at > reported_at, abs(at - reported_at)) for at in ends[key]) for key in keys
        }
        return [key for key in keys if times[key] == min(times.values())]

    def _tests(self, key: str) -> tuple[TestId, ...]:
        logged = self._history.causes[key].tests if key in self._history.causes else ()
        return (*self._tracked.get(key, ()), *logged)

    def _moved(self, cause: Cause) -> list[Cause]:
        """As it would be printed now, if it is in a test's file that has moved."""
        site = cause.site
        return [
            replace(cause, path=path, ambiguous=False)
            for test, path in self._history.renamed.items()
            if site and _is_file_of(test, site.file, path)
        ]


def _is_file_of(test: TestId, file: str, new_path: str) -> bool:
    if test.file:
        return same_path(test.file, file)
    return file.rpartition("/")[2] == new_path.rpartition("/")[2]
