"""Gradle's test events. It names passing tests only when a build asks it to."""

import re

from bot.model import Counts, Outcome, TestId
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import tally
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.languages.jvm.traces import JvmTrace, failure_of
from bot.parsing.prefixes import LogLine

_EVENT = re.compile(r"(?!> )(?=.*? > )(\S.+) (PASSED|FAILED|SKIPPED)(?: \([\d.]+m?s\))?")
_SURE = re.compile(r"(?:\w+\.)*[A-Z][\w$]*[a-z][\w$]* > |Gradle |[^:]*\(\) ")
_TOTALS = re.compile(r"\d+ tests? completed, \d+ failed(?:, \d+ skipped)?")
_WORKER = re.compile(r"Gradle (?:suite|test|Test Run.*|Test Executor \d+)")
_CLASS_AND_METHOD = re.compile(r"((?:[a-z_]\w*\.)+[A-Z][\w$]*)\.([\w$]+(?:[(\[].*)?)")
_BUILD_LINE = ("> Task ", "FAILURE: ", "BUILD ", "##[")


class Gradle(Format):
    triggers = (
        r" > .* (?:PASSED|FAILED|SKIPPED)(?: \([\d.]+m?s\))?$",
        r"\d tests? completed, \d+ failed",
        r"^> Task :\S*[tT]est$",
        r"^BUILD (?:SUCCESSFUL|FAILED)(?: in |$)",
    )
    landmarks = (Landmark(r" > .* FAILED$", lead=r"Gradle [^>]*?|[A-Za-z][\w.$]*+"),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._trace: JvmTrace | None = None
        self._indented = False
        self._in_task = False
        self._passed = self._skipped = 0  # named since the last totals

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.strip()
        if (event := _EVENT.fullmatch(words)) and (self._in_task or _SURE.match(words)):
            self._close()
            self._event(_test(event[1]), event[2], line.number)
        elif _TOTALS.fullmatch(words):
            self._close()
            seen = tally(words)
            passed = max(0, seen["test"] + seen["tests"] - seen["failed"] - seen["skipped"])
            self._totals(Counts(passed, seen["failed"], seen["skipped"]))
        elif words.startswith(("BUILD SUCCESSFUL", "BUILD FAILED")):
            self._close()
            self._in_task = False
            if self._passed:  # a task that passes prints no totals
                self._totals(Counts(self._passed, 0, self._skipped))
        elif self._trace and self._belongs(line.text) and self._trace.take(line.text):
            self.log.taken = line.number
        else:
            self._close()
            self._in_task |= words.startswith("> Task :")
        return self._trace is not None

    def finish(self) -> None:
        self._close()
        self.found.cut_short |= self._in_task

    def _belongs(self, text: str) -> bool:
        """The trace is indented, unless pasting lost that."""
        if self._trace and not any(self._trace.lines):
            self._indented = text[:1].isspace()
        return not text.startswith(_BUILD_LINE) and not (self._indented and text[:1].strip())

    def _event(self, test: TestId, word: str, number: int) -> None:
        if word == "FAILED":
            self.found.result(test, failure_of(test.name))
            self._trace = JvmTrace(number, [test])
        elif word == "SKIPPED":
            self._skipped += 1
            self.found.result(test, Outcome.SKIPPED)
        else:
            # A pass after a failure may be a retry or another task's run, so the failure stays.
            self._passed += 1
            self.found.result(test, Outcome.PASSED)

    def _totals(self, counts: Counts) -> None:
        self.found.totals(counts, names_passes=self._passed >= max(1, counts.passed))
        self._passed = self._skipped = 0

    def _close(self) -> None:
        if self._trace:
            self._trace.report(self.found)
        self._trace = None


def _test(path: str) -> TestId:
    """Read `Class > Nested > method(int) > [2] 2`."""
    parts = [part for part in path.split(" > ") if not _WORKER.fullmatch(part)] or [path]
    if both := _CLASS_AND_METHOD.fullmatch(parts[-1]):
        return jvm_id("gradle", both[1], both[2])
    cases = (i for i, part in enumerate(parts) if i > 1 and part.startswith("["))
    calls = (i + 1 for i, part in enumerate(parts) if i and part.endswith(")"))
    end = min(next(cases, len(parts)), next(calls, len(parts)))
    # JUnit 4 and Spock show a method, and then its case under the method's name again.
    if end > 2 and parts[end - 1].startswith((f"{parts[end - 2]}[", f"{parts[end - 2]} [")):
        del parts[end - 2]
        end -= 1
    scope = "$".join(parts[: end - 1]) or None
    return jvm_id("gradle", scope, parts[end - 1], " > ".join(parts[end:]))
