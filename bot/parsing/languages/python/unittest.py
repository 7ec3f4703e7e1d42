"""unittest's text runner, which Django, nose and CPython's own suite use too."""

import re
from collections import Counter

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_RESULTS, LoggedError, worse
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.languages.python.ids import unittest_id
from bot.parsing.prefixes import LogLine

_NAME = r"([\w.]{1,200}) \(([A-Za-z_]\w*(?:\.[\w<>]+){1,30}|[a-z_]\w*)\)"
_TEST = re.compile(rf"{_NAME}(?: [\[(].*?[\])])?(?:$| \.\.\.(?: (.*))?$)")
_FAILED = r"(?:FAIL|ERROR|UNEXPECTED SUCCESS)(?: \[[\d.]+s\])?: "
_BLOCK = re.compile(rf"{_FAILED}{_NAME}")
# A generated test's name may hold anything, its arguments included.
_GENERATED = re.compile(rf"{_FAILED}(test.*) \(((?:\w+\.)+[A-Z]\w*)(?:\.\1)?\)$")
_VERDICT = re.compile(
    r"(ok|FAIL|ERROR|expected failure|unexpected success|skipped|SKIP)"
    r"(?:(?<=skipped) ['\"].*|(?<=SKIP): .*| \([\d.]+s\))?"
)
_RAN = re.compile(r"Ran (\d{1,9}) tests? in [\d.]+s")
_END = re.compile(r"(?:OK|FAILED|NO TESTS RAN)(?: \(([\w =,]*)\))?")
_COUNT = re.compile(r"([a-z][a-z ]*)=(\d{1,9})")
_OUTCOMES = {
    "ok": Outcome.PASSED,
    "FAIL": Outcome.FAILED,
    "ERROR": Outcome.FAILED,
    "unexpected success": Outcome.FAILED,
    "expected failure": Outcome.XFAILED,
    "skipped": Outcome.SKIPPED,
    "SKIP": Outcome.SKIPPED,
}


class Unittest(Format):
    triggers = (
        r"^\s*[\w.]+ \([\w.]+\).* \.\.\.",
        r"^test\w* \(\w+\.[\w.]+\)$",
        r"^\s*(?:FAIL|ERROR|UNEXPECTED SUCCESS)(?: \[[\d.]+s\])?: [\w.]+ \([\w.]+\)",
        r"^\s*(?:FAIL|ERROR): test.*\)$",
        r"Ran \d+ tests? in ",
    )
    landmarks = (Landmark(r"(?:FAIL|ERROR): (?:\w+|test.*) \(\w+\.[\w.]+\)"),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._outcomes: dict[TestId, Outcome] = {}
        self._waiting: TestId | None = None  # its verdict follows a docstring, or its output
        self._late: Outcome | None = None
        self._owned: TestId | None = None
        self._ran: int | None = None
        self._blocks = 0

    def feed(self, line: LogLine) -> bool:
        text = line.text.lstrip()
        if not text:
            return self._listening
        if self.log.running not in (None, self._owned):
            return False  # another runner's test is printing this
        if block := _BLOCK.match(text) or _GENERATED.match(text):
            self._begin_block(unittest_id(block[1], block[2]), text, line.number)
        elif ran := _RAN.fullmatch(text):
            self._settle(finished=True)
            self._ran = int(ran[1])
        elif self._ran is not None:
            end = _END.fullmatch(text)
            self._end(
                Counter({k: int(n) for k, n in _COUNT.findall(end[1] or "")}) if end else None
            )
        elif not self.log.explaining and (test := _TEST.match(text)) and _is_test(test):
            self._begin_test(unittest_id(test[1], test[2]), test[3] or "")
        elif self._waiting and (word := _VERDICT.fullmatch(text.rpartition(" ... ")[2])):
            self._read_late(_OUTCOMES[word[1]], is_named=" ... " in text)
        return self._listening

    def finish(self) -> None:
        self._settle(finished=False)
        self._end(None)

    @property
    def _listening(self) -> bool:
        return self._waiting is not None or self._ran is not None

    def _begin_test(self, test: TestId, rest: str) -> None:
        self._settle(finished=True)
        if word := _VERDICT.fullmatch(rest):
            self._record(test, _OUTCOMES[word[1]])
            if word[1] != "ok":
                return
            self._late = Outcome.PASSED
        self._waiting = test
        self._own(test if self._late is None else None)

    def _read_late(self, outcome: Outcome, *, is_named: bool) -> None:
        if is_named and self._late and outcome is Outcome.FAILED:
            self._settle(finished=True)  # the next test, in nose's style or by its docstring
        else:
            self._late = outcome  # the last one counts: a test may print "ok"

    def _begin_block(self, test: TestId, text: str, number: int) -> None:
        self._blocks += 1
        self._settle(finished=True)
        self._record(test, Outcome.FAILED)
        self._own(test)
        self.log.explaining = True
        if text.startswith("UNEXPECTED"):
            self.found.error(
                LoggedError(None, "unexpected success", [], [test], [text], line=number)
            )

    def _settle(self, *, finished: bool) -> None:
        """Record the waiting test's verdict, now that its output is over."""
        test, outcome = self._waiting, self._late
        self._waiting = self._late = None
        if test and not finished and test not in self._outcomes:
            self.found.cut_short = True
            self._record(test, outcome if outcome is Outcome.FAILED else Outcome.UNFINISHED)
        elif test and outcome:
            if self._outcomes.get(test) is Outcome.PASSED:
                del self._outcomes[test]
            self._record(test, outcome)
        self._own(None)

    def _record(self, test: TestId, outcome: Outcome) -> None:
        if outcome is Outcome.FAILED and test.name is None:
            outcome = Outcome.UNCOLLECTED
        if len(self._outcomes) < MAX_RESULTS:
            self._outcomes[test] = worse(self._outcomes.get(test), outcome)
            return
        self.found.overflow()
        if outcome is not Outcome.PASSED:
            self.found.result(test, outcome)

    def _end(self, totals: Counter[str] | None) -> None:
        outcomes, ran, blocks = self._outcomes, self._ran, self._blocks
        self._outcomes, self._ran, self._blocks = {}, None, 0
        named = Counter(outcomes.values())
        believed = ran is None or named[Outcome.PASSED] <= ran
        counts = None
        if ran is not None and totals is not None:
            counts = _counts(ran, totals, outcomes, blocks)
            believed = named[Outcome.PASSED] <= ran - min(counts.failed, _failed_tests(outcomes))
        elif named[Outcome.PASSED]:
            self.found.cut_short = True
        for test, outcome in outcomes.items():
            if believed or outcome is not Outcome.PASSED:
                self.found.result(test, outcome)
        if counts:
            names_passes = believed and named[Outcome.PASSED] >= counts.passed
            self.found.totals(counts, names_passes=names_passes)

    def _own(self, test: TestId | None) -> None:
        if self.log.running in (None, self._owned):
            self.log.running, self.log.explaining = test, False
        self._owned = test


def _is_test(match: re.Match[str]) -> bool:
    return "." in match[2] or match[1].endswith("Module")


def _failed_tests(outcomes: dict[TestId, Outcome]) -> int:
    return sum(outcome is Outcome.FAILED for outcome in outcomes.values())


def _counts(ran: int, totals: Counter[str], outcomes: dict[TestId, Outcome], blocks: int) -> Counts:
    """The totals count each failing subtest and fixture, though "Ran" counts neither."""
    failed = totals["failures"] + totals["errors"] + totals["unexpected successes"]
    skipped, xfailed = totals["skipped"], totals["expected failures"]
    # A module that cannot be imported runs as one test; a class whose set-up fails, as none.
    modules = sum(t.name is None and t.id.rpartition(".")[2].islower() for t in outcomes)
    unnamed = max(0, failed - blocks)  # such as nose's functions
    failed_tests = min(failed, _failed_tests(outcomes) + modules + unnamed or failed)
    passed = max(0, ran - failed_tests - skipped - xfailed)
    # Each failing subtest is named as a test, so only "Ran" tells how many there were.
    repeated = min(failed, max(0, passed + failed + skipped + xfailed - ran))
    return Counts(passed, failed, skipped, xfailed, repeated=repeated)
