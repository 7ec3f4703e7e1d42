"""Jest. It names passing tests with `--verbose`, or when it runs one file."""

import re
from dataclasses import replace
from itertools import takewhile

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_FAILURES
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import Block, indent_of, tally
from bot.parsing.languages.js import stacks
from bot.parsing.languages.js.stacks import FILE, SEPARATOR, file_id, js_id
from bot.parsing.paths import shorten
from bot.parsing.prefixes import LogLine

_FILE = re.compile(rf"(PASS|FAIL) ++(?:[^\s>|\[]++ ++){{0,4}}?({FILE})(?: \([^)]*\))?")
_LEAF = re.compile(r"(?:([✓√])|([✕×])|○ skipped|✎ todo) (?:(.*) \([\d.]+ ?m?s\)|(.*))")
_TOTALS = re.compile(r"Tests: +(?:\d+ [a-z]+, )*\d+ total")
_RETRIED = re.compile(r"LOGGING RETRY ERRORS +(.+)")
_NOTICES = re.compile(
    r" |Console$|Cannot log after|process\.exit called"
    r"|(?:Validation|Deprecation) |Invalid |Unrecognized"
)
_OWN_ERRORS = ("expect(", "thrown: ", "Timeout - Async callback")
_WHOLE_FILE = "Test suite failed to run"
_ENDS = ("Test Suites:", "Summary of all failing", "Snapshot Summary", "------")
_MAX_DEPTH = 50


class Jest(Format):
    triggers = (
        r"^\s*(?:PASS|FAIL) .*\.(?:[cm]?[jt]sx?|vue|svelte|coffee)(?: \(.*\))?$",
        r"^##\[group\]FAIL ",
        r"^\s*● ",
        r"  (?:✓|√|×|○|✎) |✕ ",
        r"^\s*Tests: .*\d total",
        "LOGGING RETRY ERRORS",
    )
    plain = re.compile(rb"(?: ?PASS  ?[\w./@-]{1,1000}\.[cm]?[jt]sx?(?: \([\d.]+ ?s\))?\n)++")
    landmarks = (
        Landmark(r"FAIL .*\.[cm]?[jt]sx?(?: \(.*\))?$"),
        Landmark("● (?:.* › |Test suite failed)"),
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._file: str | None = None
        self._failed = False
        self._named = False  # some test of this file was named
        self._suites: list[tuple[int, str]] | None = None  # while the file's tree is being read
        self._may_have_tree = False
        self._block: Block | None = None
        self._title: str | None = None  # of the block
        self._retried: set[str] = set()
        self._crossed: list[str] = []  # pasted without their file
        self._passes = 0
        self._started = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.removeprefix("##[group]").strip()
        if header := _FILE.fullmatch(words):
            self._begin_file(header[2], failed=header[1] == "FAIL")
            if self._failed:  # other reporters print the error without a title
                self._block, self._title = Block(line.number), None
        elif words.startswith("● "):
            self._close()
            self._may_have_tree = False
            if (self._failed or not self._file) and not _NOTICES.match(words[2:]):
                self._block, self._title = Block(line.number), words[2:]
        elif _TOTALS.fullmatch(words):
            self._totals(words)
        elif (retried := _RETRIED.fullmatch(words)) and len(self._retried) < MAX_FAILURES:
            self._retried.add(retried[1])
        elif not (self._file or self._block) and words.startswith("✕ "):
            if (leaf := _LEAF.fullmatch(words)) and leaf[3] and len(self._crossed) < MAX_FAILURES:
                self._crossed.append(leaf[3])
        elif not self._read_tree(line.text, words) and self._block:
            if (
                words.startswith(_ENDS)
                or line.text.startswith("##[")
                or not self._block.add(line.text)
            ):
                self._close()
            self.log.taken = line.number
        return self._block is not None or self._suites is not None

    def feed_plain(self, lines: list[str]) -> None:
        """Only the last file can have a tree of tests below it."""
        if not self.log.inside_another():
            *whole, last = [text.split()[1] for text in lines]
            self._begin_file(last, failed=False)
            self.found.passes([file_id("jest", file) for file in whole])

    def finish(self) -> None:
        self._end_file(complete=False)
        self.found.cut_short |= self._started
        named = {test.name for test in self.found.results} if self._crossed else ()
        for name in self._crossed:
            if name not in named:
                self.found.result(js_id("jest", None, [name]), Outcome.FAILED)

    def _begin_file(self, file: str, *, failed: bool) -> None:
        self._end_file()
        self._file, self._failed = file, failed
        self._started = self._may_have_tree = True

    def _begin_tree(self) -> None:
        """Only suites stand between a file's line and its first test."""
        self._may_have_tree = False
        above = self.log.before(4)
        if all(line.text.startswith("  ") for line in above):
            above = self.log.before(_MAX_DEPTH)
        suites = list(takewhile(lambda line: line.text.startswith("  "), reversed(above)))
        if len(suites) < len(above) and _FILE.fullmatch(above[-len(suites) - 1].text.strip()):
            self._suites = [(indent_of(line.text), line.text.strip()) for line in reversed(suites)]

    def _read_tree(self, text: str, words: str) -> bool:
        if self._may_have_tree and _LEAF.fullmatch(words):
            self._begin_tree()
        indent, suites = indent_of(text), self._suites
        if suites is None or not words or indent < 2 or len(suites) > _MAX_DEPTH:
            self._suites = None
            return False
        while suites and suites[-1][0] >= indent:
            suites.pop()
        leaf = _LEAF.fullmatch(words)
        if leaf is None:
            suites.append((indent, words))
            return False
        titles = [*(title for _, title in suites), leaf[3] or leaf[4] or ""]
        outcome = Outcome.PASSED if leaf[1] else Outcome.FAILED if leaf[2] else Outcome.SKIPPED
        if leaf[1] and self._retried and " ".join(titles) in self._retried:
            outcome = Outcome.FLAKY
        self.found.result(js_id("jest", self._file, titles), outcome)
        self._passes += bool(leaf[1])
        self._named |= not self._failed or bool(leaf[2])
        self._block = None
        return True

    def _close(self) -> None:
        block, title = self._block, self._title
        self._block = self._title = self._suites = None
        if block is None or title is None:
            return
        error = stacks.read_error(block.lines)
        is_jest = error and (error.frames or error.type or error.message.startswith(_OWN_ERRORS))
        if not (self._file or is_jest or SEPARATOR in title):
            return  # some other tool's bullet
        file = self._file or (shorten(found) if (found := stacks.spec_file(error)) else None)
        titles = [] if title == _WHOLE_FILE else title.split(SEPARATOR)
        if file or titles:
            self._fail(js_id("jest", file, titles), block)
        else:
            stacks.report(block, self.found)

    def _fail(self, test: TestId, block: Block) -> None:
        self.found.result(test, Outcome.FAILED if test.name else Outcome.UNCOLLECTED)
        stacks.report(replace(block, tests=[test]), self.found)
        self._named = True

    def _end_file(self, *, complete: bool = True) -> None:
        untitled = self._block if self._title is None else None
        self._close()
        if self._file and not self._named and (self._failed or complete):
            whole = file_id("jest", self._file)
            self.found.result(whole, Outcome.FAILED if self._failed else Outcome.PASSED)
            if untitled:
                lines = untitled.lines
                typed = (i for i, x in enumerate(lines) if stacks.THROWN.fullmatch(x.strip()))
                stacks.report(Block(untitled.line, [whole], lines[next(typed, 0) :]), self.found)
        self._file, self._failed, self._named, self._may_have_tree = None, False, False, False

    def _totals(self, words: str) -> None:
        self._end_file()
        seen = tally(words)
        counts = Counts(seen["passed"], seen["failed"], seen["skipped"] + seen["todo"])
        named = self._passes >= counts.passed
        self.found.totals(counts, names_passes=named, retries=0 if named else len(self._retried))
        self._passes, self._started = 0, False
        self._retried.clear()
