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
    r"(?:\d+/\d+ )?Test +#(\d+): (.{1,500}?) \.*+"
    r"(?:   |\*\*\*|(?=\w+ \w+\*\*\*))(\S.{0,100}?) ++[\d.]+ sec"
)
_LISTED = re.compile(r"(\d+) - (.+?) \(([A-Z][\w ]+)\)(?: .*)?")
# Away from its heading, only CTest's own words tell an entry of the list.
_LONE = r"\d - \S.* \((?:Failed|SEGFAULT|Timeout|ILLEGAL|(?:Subprocess|Child) aborted)\)"
_TOTALS = re.compile(r"\d+% tests passed(?:, (\d{1,9}) tests? failed)? out of (\d{1,9})")
_STARTS = re.compile(r"Start +\d+: ")
_COMPLAINT = re.compile(
    r"(?i)(?<![\w/.-])(?<!\b0 )(?<!\bno )"
    r"(?:fail(?:ed|ure)?|error|fatal|assert(?:ion)?)\b(?![=/-]|\.\w)"
)
# Other formats read these, and know more about them than one line tells.
_TRACE = re.compile(r"Traceback \(most|Sanitizer|terminate called|Assertion .* failed|CMake Error")
_MAX_OUTPUT_LINES = 2_000
_SKIPS = ("Skipped", "Not Run (Disabled)")


class CTest(Format):
    triggers = (r"Test +#\d+: ", r"% tests passed", "The following tests FAILED:", _LONE)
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
        self._unread = 0  # how many more lines of that output to search
        self._complaint: LoggedError | None = None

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
        elif (listed := _LISTED.fullmatch(words)) and (self._listing or re.search(_LONE, words)):
            if (test := _test(listed[2])) not in self.found.results:
                self._explain(test, listed[3], line)
            self.found.result(test, Outcome.FAILED)
        else:
            self._listing = words == "The following tests FAILED:"
            self._output(words, line.number)
        return self._listing or self._unread > 0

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
            self._unread = _MAX_OUTPUT_LINES if word.startswith("Failed") else 0

    def _output(self, words: str, number: int) -> None:
        """CTest says only that a command failed. Its first complaint may say why."""
        if not (self._unread and self._failed):
            return
        self._unread -= 1
        if _STARTS.match(words) or self._listing or words.startswith("##["):
            self._unread = 0
        elif self.log.taken >= number - 1 or _TRACE.search(words):
            self._unread, self._complaint = 0, None
        elif self._complaint is None and _COMPLAINT.search(words):
            said = words.removeprefix("FAIL: ")
            self._complaint = LoggedError(None, said, [], [self._failed], [words], line=number)

    def _explain(self, test: TestId, word: str, line: LogLine) -> None:
        if word != "Failed":
            word = word.partition("***")[0]
            message, excerpt = (
                word.removeprefix("Exception: ").removeprefix("Failed  "),
                [line.text.strip()],
            )
            self.found.error(
                LoggedError(None, message, [], [test], excerpt, line=line.number, brief=True)
            )

    def _leave(self) -> None:
        if self._failed:
            results = self.found.results
            inner = islice(reversed(results.items()), max(0, len(results) - self._known))
            if any(outcome in FAILING and test != self._failed for test, outcome in inner):
                self.found.enclosing.add(self._failed)
            elif self._complaint:
                self.found.error(self._complaint)
        self._failed = self.log.running = self._complaint = None
        self._unread = 0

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
