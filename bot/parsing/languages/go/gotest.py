"""The lines of `go test`, the events of `go test -json`, and gotestsum's rewording of both."""

import json
import re
from dataclasses import replace

from bot.model import Counts, Frame, Outcome
from bot.parsing.findings import MAX_ERRORS, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import indent_of, tally
from bot.parsing.languages.go import ginkgo, gocheck
from bot.parsing.languages.go.package import OUTCOMES, Package, go_id
from bot.parsing.prefixes import LogLine

_NAME = r"(?:Test|Fuzz|Example|Benchmark)\S*"
_TURN = re.compile(rf"=== (RUN|PAUSE|CONT|NAME) +({_NAME})$")
_VERDICT = re.compile(rf"--- (PASS|FAIL|SKIP): ({_NAME})(?: \(-?[\d.hm]+ ?s\w*\).*)?$")
_CROSSED = re.compile(rf"(?:##\[group\]|::group::)?❌ ({_NAME}) \([\d.hm]+s\)")  # gotestfmt
_END = re.compile(
    r"(ok(?=  |\t| \t| \S+[./])|FAIL)\s+([\w.~/@+-]+)\s+"
    r"(?:[\d.]+s\b|(?=\(cached\))|\[(build|setup) failed\])(.*)"
)
# The problem matcher of setup-go marks a test's messages, in the log and on its page.
_ANNOTATION = re.compile(r"^(?:##\[error\]|Error: )(?= +[\w./-]+\.go:\d+: )")
_COMPILER = re.compile(r"(\S+\.go):(\d{1,9}):\d+: (.+)")
_SUM_TEST = re.compile(
    rf"(?:=== |##\[group\]|::group::)?(PASS|FAIL|SKIP):? (?:(\S*?)[. ])??({_NAME})"
    r"( \(re-run \d+\))? \((?:[\d.]+s|unknown)\)"
)
_SUM_CACHED = re.compile(r"(?:✓|PASS) +(\S+) +\(cached\).*")
_SUM_DONE = re.compile(r"DONE (?:\d+ runs, )?\d+ tests?\b.* in [\d.]+s")
_EVERY = tuple(Outcome)
# An "ok" overrules what a test printed. A pass of an unknown package may be a namesake's.
_IF_OK = (Outcome.PASSED, Outcome.SKIPPED)
_IF_CUT_OFF = (Outcome.FAILED, Outcome.UNFINISHED)


class GoTest(Format):
    triggers = (
        r"=== (?:RUN|PAUSE|CONT|NAME) ",
        r"--- (?:PASS|FAIL|SKIP): ",
        r"^(?:ok|FAIL)\s+\S+\s+(?:[\d.]+s|\(cached\)|\[\w+ failed\])",
        r"^(?:PASS|FAIL)$",
        r"^\s*[\w./-]+\.go:\d+:(?:\d+:)?(?: |$)",
        r"Error Trace:|\[(?:FAILED|PANICKED|TIMEDOUT)\] |WARNING: DATA RACE",
        r"^(?:##\[error\]|Error: ) +[\w./-]+\.go:\d+: ",
        r"^\s*(?:Une|E)xpected error:$",
        r"^(?:panic|fatal error|SIG[A-Z]+): ",
        r'"Action":"',
        r"^\s*(?:=== |##\[group\]|::group::)?(?:PASS|FAIL|SKIP):? \S* ?(?:Test|Fuzz|Example).*\)$",
        r"^DONE \d+ ",
        r"(?:✓|PASS) +\S+ +\(cached\)",
        r"❌ Test\S* \(",
        gocheck.TRIGGER,
        *ginkgo.TRIGGERS,
    )
    plain = re.compile(
        rb"(?:=== (?:RUN|PAUSE|CONT|NAME) {1,9}Test[!-~]{0,1000}+\n"
        rb"| {0,100}+--- PASS: Test[!-~]{0,1000}+ \([\d.]{1,20}s\)\n"
        rb"|ok  \t[\w./-]{1,1000}+\t[\d.]{1,20}s\n)++"
    )
    landmarks = (
        Landmark(r"(?:---|===) FAIL: "),
        Landmark(r"panic: test timed out"),
        Landmark(r"Error Trace:"),
        Landmark(ginkgo.TRIGGERS[0]),
        Landmark(r"Summarizing \d+ Failure"),
        Landmark(r"FAIL\s+\S+ \[\w+ failed\]"),
        Landmark(r'"Output":" *--- FAIL: |"Action":"build-fail"', lead=r'\{".*'),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._package = Package()
        self._name: str | None = None  # gotestsum gives it first
        self._complete = False  # a test binary run by itself ends in a bare PASS or FAIL
        self._streams: dict[str, Package] = {}
        self._ended: dict[str, None] = {}
        self._compile_errors: dict[str, LoggedError] = {}  # the first of each package
        self._named_passes = 0
        self._counted = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        text, package = line.text, self._package
        if text.startswith(("##[e", "Error: ")):
            text = _ANNOTATION.sub("", text)
        words = text.lstrip()
        verdict = _VERDICT.search(words)
        if words.startswith('{"') and '"Action":"' in words:
            self._event(words, line.number)
        elif verdict and ("/" in verdict[2] or not package.quotes(text)):
            package.verdict(OUTCOMES[verdict[1]], verdict[2], indent_of(text))
        elif package.quotes(text) or not self._frame(words, line.number):
            package.output(text, line.number)
        if self._package.is_explaining:
            self.log.taken = line.number
        return self._package.listening

    def feed_plain(self, lines: list[str]) -> None:
        if self.log.inside_another():
            return
        for text in lines:
            words = text.split()
            if words[0] == "===":
                self._turn(words[1], words[2])
            elif words[0] == "ok":
                self._end(self._take_package(), words[1], True, unbuilt=False, note="")
            else:
                self._package.verdict(Outcome.PASSED, words[2], text.index("-"))

    def finish(self) -> None:
        self._flush()
        for name, package in self._streams.items():
            package.record(self.found, name, _EVERY)
        self.found.cut_short |= bool(self._streams)

    def _frame(self, words: str, number: int) -> bool:
        """Read a line of the runner's own."""
        if turn := _TURN.search(words):
            self._turn(turn[1], turn[2])
        elif end := _END.match(words):
            self._end(
                self._take_package(), end[2], end[1] == "ok", unbuilt=bool(end[3]), note=end[4]
            )
        elif words in ("PASS", "FAIL"):
            self._package.close()
            self._complete = True
        elif test := _SUM_TEST.fullmatch(words):
            self._summarised(test)
        elif crossed := _CROSSED.fullmatch(words):
            self._package.verdict(Outcome.FAILED, crossed[1])
        elif cached := _SUM_CACHED.fullmatch(words):
            self.found.replayed(go_id(cached[1], ""))
        elif _SUM_DONE.fullmatch(words):
            self._done(words)
        else:
            return self._compiler(words, number, None)
        return True

    def _turn(self, word: str, name: str) -> None:
        if self._complete or self._name:
            self._flush()
        self._package.turn(word, name)

    def _take_package(self) -> Package:
        package, self._package, self._complete = self._package, Package(), False
        return package

    def _compiler(self, words: str, number: int, heading: str | None) -> bool:
        found = _COMPILER.fullmatch(words)
        if found and len(self._compile_errors) < MAX_ERRORS:
            above = heading or "".join(line.text for line in self.log.before(1))
            package = above.removeprefix("# ").partition(" ")[0].removesuffix("_test")
            error = LoggedError(None, found[3], [Frame(found[1], int(found[2]))], [], [words])
            self._compile_errors.setdefault(package, replace(error, line=number))
        return bool(found)

    def _end(self, package: Package, name: str, ok: bool, *, unbuilt: bool, note: str) -> None:
        package.record(self.found, name, _IF_OK if ok else _EVERY)
        if len(self._ended) < MAX_ERRORS:
            self._ended[name] = None
        whole, counts = go_id(name, ""), package.counts()
        if unbuilt:
            self.found.result(whole, Outcome.UNCOLLECTED)
            errors = self._compile_errors  # without one of its own, a dependency is broken
            if error := errors.get(name) or next(iter(errors.values()), None):
                self.found.error(replace(error, tests=[whole]))
        elif not ok and (package.crashed or package.running):
            self.found.cut_short = True
        if not (ok or unbuilt or counts.failed):  # it died in `init` or `TestMain`, or was killed
            self.found.result(whole, Outcome.UNFINISHED)
        named = bool(counts.passed or counts.skipped)
        if ok and "no tests to run" in note:
            counts, named = Counts(), True
        elif not named:  # without -v, packages are all that can be counted
            counts = Counts(passed=int(ok), failed=int(not ok))
            if ok:
                self.found.result(whole, Outcome.PASSED)
        if cached := package.cached or note.startswith("(cached)"):
            self.found.replayed(whole)
        if ok and counts.failed:
            counts = replace(counts, failed=0)
        named &= not package.hides_passes
        self.found.totals(counts, names_passes=named, retries=package.retries, replayed=cached)
        self._counted = True

    def _flush(self) -> None:
        package, self._package = self._package, Package()
        package.close()
        is_whole = self._complete or self._name is not None
        package.record(self.found, self._name or None, _EVERY if is_whole else _IF_CUT_OFF)
        if self._complete and package.counts().passed:
            named = not package.hides_passes
            self.found.totals(package.counts(), names_passes=named, retries=package.retries)
        self.found.cut_short |= package.crashed or bool(package.outcomes and not is_whole)
        self.found.cut_short |= bool(package.running)
        self._name, self._complete = None, False

    def _summarised(self, found: re.Match[str]) -> None:
        """gotestsum's line comes after a test's output, or before it as a heading."""
        outcome, short, name = OUTCOMES[found[1]], (found[2] or "").strip("."), found[3]
        full = [known for known in self._ended if known.endswith(f"/{short}")]
        package = full[0] if len(full) == 1 else short
        if not found[0].startswith(found[1]) and outcome is not Outcome.PASSED:
            self._flush()
            self._name = package
            if self.found.results.get(go_id(package or None, name)) is not Outcome.FLAKY:
                self._package.verdict(outcome, name)
            return
        if self._name is not None:
            self._flush()
        self._name = package
        self._package.running[name] = True
        self._package.verdict(outcome, name)
        self._flush()
        self._named_passes += outcome is Outcome.PASSED
        if found[4] and outcome is Outcome.PASSED:
            self.found.passed_on_retry(go_id(package or None, name))

    def _done(self, words: str) -> None:
        self._flush()
        seen = tally(words)
        failed = seen["failure"] + seen["failures"]
        passed = max(0, seen["test"] + seen["tests"] - failed - seen["skipped"])
        if not self._counted and not seen["runs"]:  # each run has had its own line
            counts = Counts(passed, failed, seen["skipped"])
            self.found.totals(counts, names_passes=self._named_passes >= passed)
        self._named_passes, self._counted = 0, False

    def _event(self, words: str, number: int) -> None:
        try:
            event = json.loads(words)
        except (ValueError, RecursionError):
            return
        action, name, test, output = (
            str(event.get(key, "")) for key in ("Action", "Package", "Test", "Output")
        )
        if action == "build-output":
            self._compiler(output.strip(), number, str(event.get("ImportPath")))
        elif output and not name:  # test2json on a test binary
            self.feed(LogLine(output.rstrip().lstrip("{"), number))
        if not name or (name not in self._streams and len(self._streams) >= MAX_ERRORS):
            return
        package = self._streams.get(name) or self._streams.setdefault(name, Package())
        if action == "output":
            if end := _END.match(output):
                package.cached = end[4].startswith("(cached)")
            elif not (_TURN.match(output) or _VERDICT.search(output)):
                package.owner = test or package.owner
                package.output(output.rstrip(), number)
        elif test and action in ("run", "pause", "cont"):
            package.turn(action.upper(), test)
        elif test and action.upper() in OUTCOMES:
            package.verdict(OUTCOMES[action.upper()], test)
        elif action.upper() in OUTCOMES:
            del self._streams[name]
            ok, note = action != "fail", "" if package.outcomes else "no tests to run"
            self._end(package, name, ok, unbuilt="FailedBuild" in event, note=note)
