"""Mocha's default reporter, which Cypress uses too."""

import re
from dataclasses import replace

from bot.model import Counts, Outcome, TestId
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import Block, indent_of
from bot.parsing.languages.js import stacks
from bot.parsing.paths import shorten
from bot.parsing.prefixes import LogLine

_TOTAL = re.compile(r"(\d{1,9}) (?:(passing) \(\d+\w{1,2}\)|(pending|failing))")
_FAILURE = re.compile(r"(\d{1,9})\)(?: (.*))?")
_LEAF = re.compile(r"(?:([✓✔√])|(-)|(\d{1,9})\)) (.*?)(?: \(\d+ms\))?")
_HOOK = re.compile(r'"(?:before|after) (?:each|all)" hook(?:.* for "(.*)"|.*)')
# Mocha calls a test with its context as `this`.
_IN_TEST = re.compile(r"\s*at (?:async )?Context\.\S+ \((?!.*node_modules)(\S+):\d+:\d+\)")
_OTHER_OUTPUT = ("Tests:", "Test Files ", "##[", "ℹ ")
_DIFF_KEY = "+ expected - actual"
_TIMEOUT = re.compile(r"[Tt]imeout of \d+ms exceeded")
_MAX_TITLE_LINES = 20
_NEAR = 50
_MAX_TREE_LINES = 50_000


def mocha_id(file: str | None, titles: list[str]) -> TestId:
    """A failed hook is reported in place of the test that it was run for."""
    *suites, name = titles
    if hook := _HOOK.search(name):  # before version 4, its suites stood on the same line
        suites, name = [*suites, *name[: hook.start()].split()], hook[1] or ""
    scope = " ".join(suites) or None
    shown = " ".join(filter(None, (scope, name))) or titles[-1]
    return TestId(shown, file, name or None, scope, runner="mocha")


def _own_file(lines: list[str]) -> str | None:
    files = [found[1] for text in lines if (found := _IN_TEST.fullmatch(text))]
    return files[-1] if files and "://" not in files[-1] else None


class Mocha(Format):
    triggers = (r"^\s*\d+ (?:passing \(\d+\w+\)|failing)$", r"^\s*\d+\)(?: |$)")
    landmarks = (Landmark(r"\d failing$", lead=r"\d*"),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._totals: dict[str, int] = {}
        self._tree: list[LogLine] = []
        self._numbered: dict[int, list[str]] = {}
        self._last_summary = 0
        self._expected = 0  # failures that the summary has announced
        self._block: Block | None = None
        self._number = 0
        self._titles: list[str] = []
        self._has_frames = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.strip()
        if total := _TOTAL.fullmatch(words):
            self._close()
            if total[2]:
                self._end_summary()
                self._tree = self._look_back(line.number, int(total[1]))
            self._totals[total[2] or total[3]] = int(total[1])
            return True
        self._end_summary()
        failure = _FAILURE.fullmatch(words)
        if failure and self._begins(failure):
            self._close()
            self._block, self._number = Block(line.number), int(failure[1])
            self._titles, self._has_frames = [failure[2] or ""], False
        elif self._block and not self._take(self._block, line, words):
            self._close()
        return self._block is not None

    def finish(self) -> None:
        self._end_summary()
        self._close()

    def _begins(self, failure: re.Match[str]) -> bool:
        in_message = self._block and self._block.lines and not self._has_frames
        is_next = int(failure[1]) == self._number + 1
        return stacks.SEPARATOR not in failure[0] and (is_next or not in_message)

    def _take(self, block: Block, line: LogLine, words: str) -> bool:
        if not self._titles[-1].endswith(":"):
            self._titles += [words] if words else []
            return len(self._titles) < _MAX_TITLE_LINES and not _LEAF.fullmatch(words)
        is_frame = words.startswith("at ")
        if words and not is_frame and (self._has_frames and indent_of(line.text) < 4):
            return False
        # Without the summary, only an error tells this from any numbered list.
        is_first = words and not any(block.lines)
        if is_first and words == _DIFF_KEY:
            return True
        if is_first and not self._expected and not stacks.THROWN.fullmatch(words):
            return False
        self._has_frames |= is_frame
        self.log.taken = line.number
        return not words.startswith(("##[", "npm ")) and block.add(line.text)

    def _close(self) -> None:
        block, self._block = self._block, None
        error = stacks.read_error(block.lines) if block else None
        if block is None or error is None:
            return
        titles = [title for title in (*self._titles[:-1], self._titles[-1][:-1]) if title]
        if len(titles) == 1:  # before version 4 the path was one line
            titles = self._numbered.get(self._number, titles)
        is_aligned = next(filter(None, block.lines)).startswith("     ")
        is_mocha = self._expected or error.frames or is_aligned or _TIMEOUT.match(error.message)
        if titles and (is_mocha or len(titles) > 1):
            file = stacks.spec_file(error) or _own_file(block.lines)
            test = mocha_id(file and shorten(file), titles)
            self.found.result(test, Outcome.FAILED if test.name else Outcome.UNCOLLECTED)
            self.found.error(replace(error, tests=[test], line=block.line))
        self._expected = max(0, self._expected - 1)

    def _look_back(self, number: int, passes: int) -> list[LogLine]:
        """Ticks are everyone's. Only the summary shows that those above it were Mocha's."""
        count = min(number - self._last_summary - 1, _MAX_TREE_LINES, 200 + 20 * passes)
        self._last_summary = number
        lines = self.log.before(min(count, _NEAR))
        if not any(_LEAF.fullmatch(line.text.strip()) for line in lines):
            return []  # another reporter
        lines = self.log.before(count)
        ends = [i for i, line in enumerate(lines) if line.text.lstrip().startswith(_OTHER_OUTPUT)]
        return lines[ends[-1] + 1 :] if ends else lines

    def _end_summary(self) -> None:
        if not self._totals:
            return
        totals, self._totals = self._totals, {}
        self._expected = totals.get("failing", 0)
        passes, skips = self._read_tree()
        if "passing" in totals:
            counts = Counts(totals["passing"], self._expected, totals.get("pending", 0))
            # More ticks than passes: some were only a test's output.
            if len(passes) <= counts.passed:
                for test in passes:
                    self.found.result(test, Outcome.PASSED)
            for test in skips[::-1][: counts.skipped]:
                self.found.result(test, Outcome.SKIPPED)
            self.found.totals(counts, names_passes=len(passes) == counts.passed)

    def _read_tree(self) -> tuple[list[TestId], list[TestId]]:
        passes: list[TestId] = []
        skips: list[TestId] = []
        suites: dict[int, str] = {}
        lines, self._tree, self._numbered = self._tree, [], {}
        for line in lines:
            indent, words = indent_of(line.text), line.text.strip()
            if indent < 2 or indent % 2 or indent > 2 * _MAX_TITLE_LINES:
                continue
            leaf = _LEAF.fullmatch(words)
            if leaf is None:
                suites[indent] = words
                continue
            titles = [*(suites.get(level, "") for level in range(2, indent, 2)), leaf[4]]
            if leaf[3]:
                self._numbered[int(leaf[3])] = titles
            elif all(titles):
                (passes if leaf[1] else skips).append(mocha_id(None, titles))
        return passes, skips
