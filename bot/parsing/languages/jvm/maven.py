"""Maven's Surefire and Failsafe. They name failing tests, and passing classes."""

import re

from bot.model import Counts, Frame, Outcome, Tally, TestId
from bot.parsing.findings import MAX_FAILURES, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import Block, indent_of, message_of
from bot.parsing.languages.jvm.ids import CLASS, jvm_id
from bot.parsing.languages.jvm.traces import JvmTrace, failure_of
from bot.parsing.prefixes import LogLine

# GitHub's page shows "[ERROR]" as "Error: ".
_LEVEL = re.compile(
    r"\s*(?:##\[error\]|\[(?:INFO|WARN(?:ING)?|ERROR)\]|(?:Error|Warning):(?=  |$))"
)
_OWN_MARGIN = r"(?:(?:\[(?:INFO|WARNING|ERROR)\]|Error:) ++)?"
_TOTALS = re.compile(
    r"Tests run: (\d{1,9}), Failures: (\d{1,9}), Errors: (\d{1,9}), Skipped: (\d{1,9})"
    r"(?:, Flakes: (\d{1,9}))?(?P<timed>, Time elapsed.*?(?: in (?P<class>.+))?)?"
)
_FAILURE = re.compile(r"(.+?)(?: --)? +Time elapsed:? [\d.,]+ s\w* +<<< (?:FAILURE|ERROR)!")
_OLD_NAME = re.compile(
    rf"(?:[\w.$]+\.)?(?!\[\w+\] )(?P<method>[^.(]+?(?:\[.*\](?:\(\d+\))?)?)"
    rf"\((?P<class>{CLASS})\)"
)
_NAME = re.compile(rf"(?P<class>{CLASS})(?:[.#](?P<method>[\w$].*))?")
_ON_INSTANCE = re.compile(r"\w+ on (?:instance |\w+\()")
_SECTION = re.compile(
    r"(Failures|Errors|Flakes|Failed tests|Flaked tests|Tests in error|Crashed tests):"
)
_ENTRY = re.compile(
    rf"(?P<run>Run \d+: )?(?P<class>{CLASS})(?:>[\w$]+)?"
    r"(?:[.#](?P<method>[\w$]+(?:\([^)]*\)|\{[^}]*\})?(?:\[[^\]]*\])?|[\w ,'-]+(?=:\d)))?"
    r"(?::(?P<line>\d{1,9})(?:->\S+)?|(?= »))(?: » (?P<type>\w+))?(?: (?P<message>.*))?"
)
_OLD_ENTRY = re.compile(r"(?P<name>(?:[a-z_]\w*\.)+[A-Z][\w$]*|.+?\)): (?P<message>.+)")
# Away from its list, only the name of a test class tells an entry from "Node.js » Guide".
_LONE_ENTRY = r"(?:Test[A-Z]\w*|[A-Z]\w*(?:Tests?|TestCase|IT|ITCase|Spec))\.\w+(?::\d+)? » [A-Z]"
# Without a line, only the lack of a package tells an entry from a heading with spaces in it.
_UNPLACED = re.compile(
    r"(?P<run>Run \d+: )?(?P<class>[A-Z][\w$]*|[\w.$]+(?=#))[.#](?P<method>[\w$]+)"
    r"(?P<line>)(?P<type>) (?P<message>.+)"
)
# The lists drop the ending of an exception's name. These are the ones that end in "Error".
_SHORT_ERRORS = frozenset(
    """
    Assertion AssertionFailed NoClassDefFound NoSuchMethod NoSuchField OutOfMemory StackOverflow
    ExceptionInInitializer UnsatisfiedLink UnsupportedClassVersion AbstractMethod Verify
    """.split()  # noqa: SIM905
)
_THROWABLE = re.compile(r"(?:Exception|Error|Failure)$")
_MAX_UNLISTED_LINES = 200
_LIST_INDENT = 2


class Maven(Format):
    triggers = (
        r"Tests run: \d+, Failures: ",
        r"<<< (?:FAILURE|ERROR)!",
        r"(?:\]|Error:|Warning:) +(?:Failures|Errors|Flakes|Crashed tests):$",
        r"^\s*(?:(?:\[\w+\]|Error:) +)?(?:Failed tests|Flaked tests|Tests in error):",
        r"(?:\[ERROR\]|Error:) +(?:Run \d+: )?[A-Z][\w$>]*\.\w+(?::\d+| » )",
        rf"^\s*{_LONE_ENTRY}",
        r" T E S T S$",
    )
    plain = re.compile(
        rb"(?:\[INFO\] (?:Running|Tests run: \d{1,9}, Failures: 0, Errors: 0, Skipped: \d{1,9},"
        rb" Time elapsed: [\d.]{1,20} s --? in) [\w.$]{1,1000}Tests?\n)++"
    )
    landmarks = (
        Landmark(r"Tests run: \d+, Failures: .*<<< FAILURE!", lead=_OWN_MARGIN),
        Landmark(
            r"Tests run: \d+, Failures: (?:[1-9].*|0, Errors: [1-9].*)Skipped: \d+$",
            lead=_OWN_MARGIN,
        ),
        Landmark(
            r"Time elapsed.*<<< (?:FAILURE|ERROR)!",
            lead=rf"{_OWN_MARGIN}[\w.$]++[^\s:]*+ ++(?:-- )?",
        ),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._trace: JvmTrace | None = None
        self._failed: dict[tuple[str, str | None], list[TestId]] = {}
        self._class: str | None = None  # some versions name only the method of a failure
        self._classes: set[str] = set()  # whose failures were printed in full
        self._section = ""
        self._heading: TestId | None = None  # of the "Run 1", "Run 2" lines that follow
        self._entry: tuple[LoggedError, Block] | None = None
        self._unlisted = 0
        self._started = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        level = _LEVEL.match(line.text)
        words = line.text[level.end() if level else 0 :].strip()
        indented = indent_of(line.text) == _LIST_INDENT
        if not self._read(words, line.number, levelled=bool(level), indented=indented):
            if self._trace and not level and self._trace.take(line.text):
                self.log.taken = line.number
            else:
                self._close()
        return bool(self._trace or self._section or self._entry)

    def finish(self) -> None:
        self._close()
        self.found.cut_short |= self._started

    def _read(self, words: str, number: int, *, levelled: bool, indented: bool) -> bool:
        if totals := _TOTALS.fullmatch(words):
            self._close()
            self._totals(totals)
        elif (failure := _FAILURE.fullmatch(words)) and not words.startswith("Tests run"):
            self._close()
            test = _test(failure[1]) or _after_other_output(failure[1])
            test = test or jvm_id("maven", self._class, failure[1])
            self._fail(test)
            if len(self._classes) < MAX_FAILURES:
                self._classes.add(_key(test)[0])
            self._trace, self._section = JvmTrace(number, [test]), ""
        elif words == "T E S T S":
            self.found.cut_short |= self._started
            self._started = True
        elif (section := _SECTION.match(words)) and (levelled or " " in section[1]):
            self._close()
            self._section, self._heading, self._unlisted = section[1], None, 0
            self.found.cut_short |= section[1] == "Crashed tests"
            self._list(words[section.end() :].strip(), number, levelled=True, indented=True)
        elif self._section or self._entry or (levelled and _ENTRY.fullmatch(words)):
            self._list(words, number, levelled=levelled, indented=indented)
        elif " » " in words and re.match(_LONE_ENTRY, words) and (entry := _ENTRY.fullmatch(words)):
            self._close()
            self._brief(entry, number)
            self._close()
        else:
            return False
        return True

    def _totals(self, totals: re.Match[str]) -> None:
        run, failures, errors, skipped, flakes = (int(n or 0) for n in totals.groups()[:5])
        self._section, self._class = "", totals["class"]
        passed = max(0, run - failures - errors - skipped - flakes)
        if not totals["timed"]:
            self.found.totals(
                Counts(passed, failures + errors + flakes, skipped), names_passes=False
            )
            self._started = False
            self._failed.clear()
            self._classes.clear()
        elif totals["class"] and run:
            whole = jvm_id("maven", totals["class"], "")
            # With any test skipped, the class's pass does not show that the one in question ran.
            if not failures + errors and skipped in (0, run):
                self.found.result(whole, Outcome.SKIPPED if skipped else Outcome.PASSED)
            self.found.tally(whole, Tally(passed, failures + errors, skipped, flakes))

    def _list(self, words: str, number: int, *, levelled: bool, indented: bool) -> None:
        """Read a line of the closing lists, which shorten the names and the errors."""
        old_style = " " in self._section and self._section != "Crashed tests"
        is_listed = (levelled and self._section) or (old_style and (indented or "#" in words))
        unplaced = _UNPLACED.fullmatch(words) if is_listed else None
        old = _OLD_ENTRY.fullmatch(words)
        name, message = (old["name"], old["message"]) if old else (words, "")
        if entry := _ENTRY.fullmatch(words) or unplaced:
            self._close()
            self._brief(entry, number)
        elif (levelled or old_style) and (test := self._listed(name)):
            self._close()
            self._heading = test
            tests = self._judge(test)
            if message := message.removesuffix("(..)").removeprefix("null "):
                self.found.error(
                    LoggedError(None, message, [], tests, [words], line=number, brief=True)
                )
        elif self._entry and not levelled and self._entry[1].add(words):
            self.log.taken = number
        else:
            self._close()
            self._unlisted += 1
            ended = words.startswith(("---", "BUILD ")) or self._section == "Crashed tests"
            if (words and ended) or self._unlisted > _MAX_UNLISTED_LINES:
                self._section = ""

    def _listed(self, words: str) -> TestId | None:
        test = _test(words) if self._section and ("." in words or "(" in words) else None
        # A message may go on with a line of a trace.
        return None if test is None or _THROWABLE.search(test.scope or "") else test

    def _brief(self, entry: re.Match[str], number: int) -> None:
        test = jvm_id("maven", entry["class"], entry["method"] or "")
        simple = entry["class"].rpartition(".")[2]
        if entry["run"] and self._heading:
            tests = self._judge(self._heading)
        else:
            # The entry names the method that threw, which may be a set-up method.
            is_test = simple not in self._classes or _key(test) in self._failed
            tests = self._judge(test) if is_test or not self._started else []
        if tests:
            line = int(entry["line"] or 0)
            frames = [Frame(f"{simple.partition('$')[0]}.java", line, test.name)] if line else []
            kind, message = entry["type"] or None, entry["message"] or ""
            if not kind and "rror" in self._section and message[:1].isupper():
                kind, _, message = message.partition(" ")  # thrown by the test's own code
            if kind and not kind.endswith(("Error", "Exception", "Failure")):
                kind += "Error" if kind in _SHORT_ERRORS else "Exception"
            error = LoggedError(kind, "", frames, tests, [entry[0]], line=number, brief=True)
            self._entry, self._unlisted = (error, Block(number, lines=[message])), 0

    def _judge(self, listed: TestId) -> list[TestId]:
        known = self._failed.get(_key(listed), [])
        tests = [test for test in known if listed.case in (None, test.case)] or [listed]
        for test in tests:
            if self._section.startswith("Flake"):
                self.found.passed_on_retry(test)
            else:
                self._fail(test)
        return tests

    def _fail(self, test: TestId) -> None:
        self.found.result(test, failure_of(test.name))
        if len(self._failed) < MAX_FAILURES:
            known = self._failed.setdefault(_key(test), [])
            if len(known) < 100 and test not in known:
                known.append(test)

    def _close(self) -> None:
        if self._trace:
            self._trace.report(self.found)
        if self._entry:
            error, block = self._entry
            error.message = message_of(text for text in block.lines if text != "null")
            self.found.error(error)
        self._trace = self._entry = None


def _test(name: str) -> TestId | None:
    if _ON_INSTANCE.match(name):  # TestNG running a JUnit 3 class
        name = f"{name.partition(' ')[0]}({name.rpartition('(')[2]}"
    old, new = _OLD_NAME.fullmatch(name), _NAME.fullmatch(name)
    # `a.B.odd(String)` has a parameter where `odd(a.B)` has its class.
    is_old = old and not (new and new["method"] and not new["class"].endswith(old["class"]))
    found = old if is_old else new
    return jvm_id("maven", found["class"], found["method"] or "") if found else None


def _after_other_output(words: str) -> TestId | None:
    last = words.rpartition(" ")[2]
    return _test(last) if re.search(r"[a-z]\.[A-Z]", last) else None


def _key(test: TestId) -> tuple[str, str | None]:
    return (test.scope or "").rpartition(".")[2], test.name
