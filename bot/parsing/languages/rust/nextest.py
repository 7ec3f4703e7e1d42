"""cargo-nextest's status lines. The panics under them are read in cargo.py."""

import re

from bot.model import Counts, Outcome
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import tally
from bot.parsing.languages.rust.panics import rust_id
from bot.parsing.prefixes import LogLine

_STATUS = re.compile(
    r"(?:TRY (?P<try>\d+) )?(?P<word>[A-Z][A-Z0-9 +-]*?)(?: \d+/\d+)? \[[ >\d.s]*\] +"
    r"(?:\[[\d/]+\] )?(?:\([^)]*\) +)?(?P<binary>\S+) +(?P<path>\S+)"
)
_OUTPUT = re.compile(r"[-─]{3,4} (?:TRY \d+ )?(?:STDOUT|STDERR|OUTPUT): +(\S+) +(\S+)(?: ---)?")
_SUMMARY = re.compile(r"Summary \[[ \d.s]*\] (\d+/)?\d+ tests? run: (.*)")
_START = re.compile(r"Starting \d+ tests? across ")
_PASSES = ("PASS", "LEAK")
_NO_VERDICT = ("SLOW", "START", "RETRY", "DELAY", "TERMINATING", "TRMNTG", "SETUP")
_TIMEOUTS = ("TIMEOUT", "TMT")
_SIGNAL = re.compile(r"(?:SIG)?(ABRT|SEGV|BUS|ILL|FPE|KILL|TRAP|ABORT)")


class Nextest(Format):
    triggers = (
        r"[A-Z\d] \[(?:[ >]|\d{4})[ \d.]*s?\] ",
        r"(?:STDOUT|STDERR|OUTPUT): +\S+ +\S",
        r"Summary \[|Starting \d+ tests? across |error: test run failed",
    )
    plain = re.compile(
        rb"(?: ++PASS \[[ \d.]++s\] (?:\([ \d/]++\) )?+ *+[\w:/-]{1,500}+ ++[\w:/#-]{1,1000}+\n)++"
    )
    landmarks = (Landmark(r"(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] ", lead=r"(?:TRY \d+ )?"),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._started = False
        self._passes = 0

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another("nextest"):
            return False
        words = line.text.strip()
        if status := _STATUS.fullmatch(words):
            self._status(status, line.number)
        elif output := _OUTPUT.fullmatch(words):
            self.log.running = rust_id("nextest", output[1], output[2])
        elif summary := _SUMMARY.fullmatch(words):
            self._summary(summary)
        elif _START.match(words):
            self.finish()
            self._started, self._passes = True, 0
        elif words.startswith("error: test run failed"):
            self.log.running = None
        return False

    def feed_plain(self, lines: list[str]) -> None:
        if not self.log.inside_another("nextest"):
            names = [text.rsplit(maxsplit=2) for text in lines]
            self.found.passes([rust_id("nextest", binary, path) for _, binary, path in names])
            self._passes += len(lines)
            self.log.running = None

    def finish(self) -> None:
        self.found.cut_short |= self._started

    def _status(self, status: re.Match[str], number: int) -> None:
        word = status["word"]
        test = rust_id("nextest", status["binary"], status["path"])
        self.log.running = test if word == "START" else None
        if word == "FLAKY" or (word in _PASSES and status["try"] not in (None, "1")):
            self.found.passed_on_retry(test)
            self._passes += word != "FLAKY"
        elif word in _PASSES:
            self.found.result(test, Outcome.PASSED)
            self._passes += 1
        elif word in ("SKIP", "TIMEOUT-PASS", "TMPASS"):
            self.found.result(test, Outcome.SKIPPED)
        elif word.endswith(("TERM", "INT")):  # the run was cancelled under it
            self.found.result(test, Outcome.UNFINISHED)
        elif not word.startswith(_NO_VERDICT):
            self.found.result(test, Outcome.FAILED)
            self.log.running = test
            signal = _SIGNAL.fullmatch(word)
            if signal or word in _TIMEOUTS:
                message = f"SIG{signal[1].replace('ABORT', 'ABRT')}" if signal else "timed out"
                error = LoggedError(None, message, [], [test], [status[0]], line=number, brief=True)
                self.found.error(error)

    def _summary(self, summary: re.Match[str]) -> None:
        seen = tally(summary[2])
        failed = seen["failed"] + seen["timed"] + seen["exec"] + seen["flaky"]
        counts = Counts(max(0, seen["passed"] - seen["flaky"]), failed, seen["skipped"])
        self.found.totals(counts, names_passes=self._passes >= seen["passed"])
        self.found.cut_short |= bool(summary[1])  # "7/9 tests run"
        self._started, self._passes, self.log.running = False, 0, None
