"""Gradle's test events. It names passing tests only when a build asks it to."""

import re

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_ERRORS
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import tally
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.languages.jvm.traces import JvmTrace, failure_of
from bot.parsing.prefixes import LogLine

_EVENT = re.compile(r"(?!> )(?=.*? > )(\S.+) (PASSED|FAILED|SKIPPED)(?: \([\d.]+m?s\))?")
# With another display granularity, or the test-logger plug-in, there is no path.
_FLAT_FAILURE = re.compile(
    r"(?:Test )?(?P<class>(?:[a-z_]\w*\.)+[A-Z][\w$]*)[. ](?P<method>[\w$][^>]*)"
    r" FAILED(?: \([\d.]+m?s\))?"
)
_LOGGED_FAILURE = re.compile(r"Test ([^>]+) FAILED(?: \([\d.]+m?s\))?")
_SURE = re.compile(r"(?:\w+\.)*[A-Z][\w$]*[a-z][\w$]* > |Gradle |[^:|\]]*\(\) ")
_TOTALS = re.compile(r"\d+ tests? completed, \d+ failed(?:, \d+ skipped)?")
_WORKER = re.compile(r"Gradle (?:suite|test|Test Run.*|Test Executor \d+)")
_CLASS_AND_METHOD = re.compile(r"((?:[a-z_]\w*\.)+[A-Z][\w$]*)\.([\w$]+(?:[(\[].*)?)")
_CLASS_LINE = re.compile(r"(?:[a-z_]\w*\.)+[A-Z][\w$]*(?<!Exception)(?<!Error)")
_MAX_CLASS_LINES = 200
_BUILD_LINE = ("> Task ", "FAILURE: ", "BUILD ", "##[")


class Gradle(Format):
    triggers = (
        r" > .* (?:PASSED|FAILED|SKIPPED)(?: \([\d.]+m?s\))?$",
        r"(?:[a-z]\.[A-Z]|Test ).* FAILED(?: \([\d.]+m?s\))?$",
        r"\d tests? completed, \d+ failed",
        r"^> Task :\S*[tT]est$",
        r"^BUILD (?:SUCCESSFUL|FAILED)(?: in |$)",
    )
    landmarks = (
        Landmark(r" > .* FAILED$", lead=r"Gradle [^>]*?|[A-Za-z][\w.$]*+"),
        Landmark(r"[a-z]\.[A-Z]\w*\.\w+ FAILED$", lead=r"[\w.]*"),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._trace: JvmTrace | None = None
        self._indented = False
        self._proven = True  # or else only a JVM's trace below the line makes it Gradle's
        self._held: list[JvmTrace] = []  # failures in other shapes than Gradle's usual one
        self._failed: set[str | None] = set()  # the names of the rest
        self._in_task = False
        self._passed = self._skipped = 0  # named since the last totals

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.strip()
        if (event := _EVENT.fullmatch(words)) and (self._in_task or _SURE.match(words)):
            self._close()
            self._event(_test(event[1]), event[2], line.number)
        elif flat := _FLAT_FAILURE.fullmatch(words):
            self._close()
            self._hold(JvmTrace(line.number, [jvm_id("gradle", flat["class"], flat["method"])]))
        elif doubtful := self._doubtful(words, event):
            self._close()
            self._hold(JvmTrace(line.number, [doubtful]))
            self._proven = False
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
            if self._proven or self._trace.is_thrown:
                self.log.taken = line.number
            elif words:
                self._close()
        else:
            self._close()
            self._in_task |= words.startswith("> Task :")
        return self._trace is not None

    def finish(self) -> None:
        self._close()
        self._release()
        self.found.cut_short |= self._in_task

    def _doubtful(self, words: str, event: re.Match[str] | None) -> TestId | None:
        if event:
            return _test(event[1]) if event[2] == "FAILED" else None
        if logged := _LOGGED_FAILURE.fullmatch(words):
            above = (line.text for line in reversed(self.log.before(_MAX_CLASS_LINES)))
            return jvm_id("gradle", next(filter(_CLASS_LINE.fullmatch, above), None), logged[1])
        return None

    def _belongs(self, text: str) -> bool:
        """The trace is indented, unless pasting lost that."""
        if self._trace and not any(self._trace.lines):
            self._indented = text[:1].isspace()
        return not text.startswith(_BUILD_LINE) and not (self._indented and text[:1].strip())

    def _event(self, test: TestId, word: str, number: int) -> None:
        if word == "FAILED":
            self.found.result(test, failure_of(test.name))
            self._trace = JvmTrace(number, [test])
            if len(self._failed) < MAX_ERRORS:
                self._failed.add(test.name)
        elif word == "SKIPPED":
            self._skipped += 1
            self.found.result(test, Outcome.SKIPPED)
        else:
            # A pass after a failure may be a retry or another task's run, so the failure stays.
            self._passed += 1
            self.found.result(test, Outcome.PASSED)

    def _totals(self, counts: Counts) -> None:
        self._release()
        self.found.totals(counts, names_passes=self._passed >= max(1, counts.passed))
        self._passed = self._skipped = 0

    def _close(self) -> None:
        if self._trace and not (self._held and self._trace is self._held[-1]):
            self._trace.report(self.found)
        elif self._trace and not (self._proven or self._trace.is_thrown):
            self._held.pop()
        self._trace, self._proven = None, True

    def _hold(self, trace: JvmTrace) -> None:
        if len(self._held) >= MAX_ERRORS:
            self._release()
        self._trace = trace
        self._held.append(trace)

    def _release(self) -> None:
        """A plug-in may only repeat what Gradle says, and spell the class in another way."""
        held, self._held = self._held, []
        for trace in held:
            if (test := trace.tests[0]).name not in self._failed:
                self.found.result(test, failure_of(test.name))
                trace.report(self.found)
        self._failed.clear()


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
