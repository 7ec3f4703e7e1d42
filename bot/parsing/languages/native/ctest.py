"""CTest. Each of its tests is a command, which may be a whole GoogleTest binary."""

import re
from collections import Counter
from itertools import islice

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import FAILING, MAX_RESULTS, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.languages.native.gtest import gtest_id
from bot.parsing.prefixes import LogLine

_RESULT = re.compile(
    r"(?:\d+/\d+ )?Test +#(\d+): (.{1,500}?) \.*+(?:   |\*\*\*)(\S.{0,100}?) ++[\d.]+ sec"
)
_LISTED = re.compile(r"(\d+) - (.+?) \(([A-Z][\w ]+)\)(?: .*)?")
_TOTALS = re.compile(r"\d+% tests passed(?:, (\d{1,9}) tests? failed)? out of (\d{1,9})")
_SKIPS = ("Skipped", "Not Run (Disabled)")


class CTest(Format):
    triggers = (r"Test +#\d+: ", r"% tests passed", "The following tests FAILED:")
    landmarks = (
        Landmark(r"Test +#\d+: .*\*\*\*", lead=r"(?:\d+/\d+ +)?"),
        Landmark("The following tests FAILED:"),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._outcomes: dict[TestId, Outcome] = {}
        self._failed: TestId | None = None  # whose output follows
        self._known = 0
        self._listing = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another("gtest", "ctest"):
            return False
        words = line.text.strip()
        if result := _RESULT.fullmatch(words):
            self._leave()
            self._result(result[2], result[3], line)
            self._failed = self.log.running
        elif totals := _TOTALS.fullmatch(words):
            self._totals(int(totals[1] or 0), int(totals[2]))
        elif self._listing and (listed := _LISTED.fullmatch(words)):
            if (test := _test(listed[2])) not in self.found.results:
                self._explain(test, listed[3], line)
            self.found.result(test, Outcome.FAILED)
        else:
            self._listing = words == "The following tests FAILED:"
        return self._listing

    def finish(self) -> None:
        self.found.cut_short |= bool(self._outcomes)
        self._record()

    def _result(self, name: str, word: str, line: LogLine) -> None:
        test = _test(name)
        outcome = Outcome.SKIPPED if word in _SKIPS else Outcome.FAILED
        if word == "Passed":  # --repeat until-pass lists each attempt
            again = self._outcomes.get(test) is Outcome.FAILED
            outcome = Outcome.FLAKY if again else Outcome.PASSED
        if len(self._outcomes) < MAX_RESULTS:
            self._outcomes[test] = outcome
        if outcome is Outcome.FAILED:
            self._explain(test, word, line)
            self.log.running, self._known = test, len(self.found.results)

    def _explain(self, test: TestId, word: str, line: LogLine) -> None:
        if word != "Failed":
            message, excerpt = word.removeprefix("Exception: "), [line.text.strip()]
            self.found.error(
                LoggedError(None, message, [], [test], excerpt, line=line.number, brief=True)
            )

    def _leave(self) -> None:
        if self._failed:
            results = self.found.results
            inner = islice(reversed(results.items()), max(0, len(results) - self._known))
            if any(outcome in FAILING and test != self._failed for test, outcome in inner):
                self.found.enclosing.add(self._failed)
        self._failed = self.log.running = None

    def _totals(self, failed: int, total: int) -> None:
        seen = Counter(self._outcomes.values())
        counts = Counts(seen[Outcome.PASSED], failed + seen[Outcome.FLAKY], seen[Outcome.SKIPPED])
        if not self._outcomes:
            counts = Counts(max(0, total - failed), failed)
        # A binary's pass says nothing of the tests inside it, unless CTest lists them singly.
        singly = bool(self._outcomes) and all(test.scope for test in self._outcomes)
        self.found.totals(counts, names_passes=singly)
        self._record()

    def _record(self) -> None:
        if self._failed:
            self._leave()
        for test, outcome in self._outcomes.items():
            if outcome is Outcome.FLAKY:
                self.found.passed_on_retry(test)
            elif self.found.results.get(test) is not Outcome.SKIPPED:  # GoogleTest knows better
                self.found.result(test, outcome)
        self._outcomes = {}


def _test(name: str) -> TestId:
    return gtest_id(name.partition("  # ")[0].strip(), "ctest")
