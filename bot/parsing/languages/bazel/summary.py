"""The list of targets that ends `bazel test`."""

from itertools import islice

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import FAILING, MAX_FAILURES, MAX_RESULTS, Certainty, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.patterns import Groups, groups_of
from bot.parsing.languages.bazel.names import target_id
from bot.parsing.prefixes import LogLine

_LABEL = r"(?P<label>(?:@[\w@.~+-]*)?//[\w./+-]*:\S+?)"
_OUTPUT = (rf"={{20}} Test output for {_LABEL}(?: \(.*\))?:",)
_STATUS = (
    rf"{_LABEL} +(?P<cached>\((?:\d+/\d+ )?cached\) )?(?P<status>PASSED|FAILED|TIMEOUT|FLAKY)"
    r"(?:, failed)? in \d.*",
)
_TOTALS = (
    r"Executed \d+ out of (?P<total>\d{1,9}) tests?: (?:(?P<passed>\d{1,9}) tests? pass)?.*",
)


class Bazel(Format):
    triggers = (
        r"//\S+ +(?:\([\d/ ]*cached\) )?(?:PASSED|FAILED|TIMEOUT|FLAKY)",
        r"={20} Test output for ",
        r"^Executed \d+ out of \d+ tests?: ",
    )
    landmarks = (Landmark(r"//\S+ +(?:FAILED|TIMEOUT) in \d"),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._printing: tuple[str, int] | None = None  # a target, and the results before its own
        self._explained: set[str] = set()  # another runner has named the tests that failed in these
        self._passes: list[tuple[TestId, bool]] = []
        self._failed = self._flaky = 0

    def feed(self, line: LogLine) -> bool:
        words = line.text.strip()
        if output := groups_of(_OUTPUT, words):
            self._end_output()
            self._printing = output["label"], len(self.found.results)
        elif status := groups_of(_STATUS, words):
            self._end_output()
            self._read_status(status, line)
        elif totals := groups_of(_TOTALS, words):
            self._end(int(totals["total"]), int(totals.get("passed", 0)))
        return False

    def finish(self) -> None:
        self.found.cut_short |= bool(self._passes)

    def _end_output(self) -> None:
        if self._printing and len(self._explained) < MAX_FAILURES:
            label, before = self._printing
            results = self.found.results
            own = islice(reversed(results.values()), max(0, len(results) - before))
            if any(outcome in FAILING for outcome in own):
                self._explained.add(label)
        self._printing = None

    def _read_status(self, found: Groups, line: LogLine) -> None:
        test, status = target_id(found["label"]), found["status"]
        if status == "PASSED":
            if len(self._passes) < MAX_RESULTS:
                self._passes.append((test, "cached" in found))
        elif status == "FLAKY":
            self._flaky += 1
            self.found.result(test, Outcome.FLAKY)
        else:
            self._failed += 1
            self.found.result(test, Outcome.FAILED)
            if test.id in self._explained:
                self.found.enclosing.add(test)
        if status == "TIMEOUT":  # whatever the target printed says more
            error = LoggedError(None, status, [], [test], [line.text], Certainty.FALLBACK)
            error.line = line.number
            self.found.error(error)

    def _end(self, total: int, passed: int) -> None:
        believed = len(self._passes) + self._flaky == passed
        for test, is_cached in self._passes if believed else ():
            self.found.result(test, Outcome.PASSED)
            if is_cached:
                self.found.replayed(test)
        counts = Counts(passed, self._failed, max(0, total - passed - self._failed))
        replayed = passed == total and all(is_cached for _, is_cached in self._passes)
        self.found.totals(counts, names_passes=believed, replayed=believed and replayed)
        self._passes, self._failed, self._flaky = [], 0, 0


def command(test: TestId, file: str) -> list[str]:
    return ["bazel", "test", test.id]
