"""A TAP stream. Node's own test runner has a format of its own."""

from dataclasses import replace

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_RESULTS, LoggedError
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.patterns import Groups, fits, groups_of
from bot.parsing.formats.text import END_OF_OUTPUT, Block, indent_of
from bot.parsing.languages.tap.diagnostics import read_error, script_of
from bot.parsing.prefixes import LogLine

_VERDICT = (
    r"(?P<failed>not )?ok (?P<number>\d{1,9})(?P<dash> -)? ?(?P<name>.*?)(?: in \d+m?s(?:ec)?)?"
    r"(?:(?:^| |(?<= ))# (?P<note>(?i:skip|todo|time|in \d).*))?",
)
_PLAN = (r"1\.\.(?P<size>\d{1,9})",)
_NODE_CORE = (r"(?:[\w-]+/)*(?P<name>test-[\w.-]+?)(?:\.m?js)?",)
# Below these, another format names the failures.
_OTHER_RUNNER = r"# Subtest: .*|\S+\.t \.{2,}"
_MAX_TITLE_DISTANCE = 500


class Tap(Format):
    """Passes are read only as bats prints them: a plan, and then every number in turn."""

    triggers = (r"^\s*not ok \d", r"^1\.\.\d+$", r"^ok \d+ [^-]", r"^TAP version ")
    landmarks = (Landmark(r"not ok \d+ [^-]"),)

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._block: Block | None = None
        self._verdict: Groups = {}
        self._title: tuple[int, str | None] = 0, None
        self._is_another = False
        self._planned = 0
        self._seen: list[tuple[TestId, Outcome]] = []

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words = line.text.strip()
        if self._block and self._continues(self._block, line.text) and self._block.add(line.text):
            self.log.taken = line.number
            return True
        self._close()
        if plan := groups_of(_PLAN, line.text):
            self._end_plan()
            above = "".join(each.text for each in self.log.before(1))
            is_first = not fits(rf"TAP version \d+|(?:not )?ok .*|{_OTHER_RUNNER}", above)
            self._planned = int(plan["size"]) if is_first else 0
        elif words.startswith("TAP version "):  # bats prints none
            self._end_plan()
        elif verdict := groups_of(_VERDICT, words):
            self._read_verdict(verdict, line)
        is_complete = self._planned and len(self._seen) >= self._planned
        return self._block is not None or bool(is_complete and self._await_the_end(words))

    def finish(self) -> None:
        self._close()
        self._end_plan()

    def _await_the_end(self, words: str) -> bool:
        """A verdict beyond the plan would show that one before it was a test's output."""
        if groups_of(_VERDICT, words) or words.startswith("# "):
            return True
        self._end_plan()
        return False

    def _continues(self, block: Block, text: str) -> bool:
        words = text.strip()
        if words == END_OF_OUTPUT or (block.lines and block.lines[-1].strip() == "..."):
            return False
        if block.lines and block.lines[0].strip() == "---":
            is_indented = indent_of(block.lines[0]) > 0
            return (
                not words or indent_of(text) > 0 or not (is_indented or groups_of(_VERDICT, words))
            )
        return words.startswith("#") or (words in ("---", "") and not block.lines)

    def _read_verdict(self, verdict: Groups, line: LogLine) -> None:
        name, note = verdict.get("name", ""), verdict.get("note", "").lower()
        is_known = note.startswith("todo") and "flaky" not in note  # Node core marks these so
        outcome = Outcome.FAILED if "failed" in verdict else Outcome.PASSED
        if is_known or note.startswith("skip"):
            outcome = Outcome.SKIPPED
        if self._planned and int(verdict["number"]) == len(self._seen) + 1 <= MAX_RESULTS:
            self._seen.append((TestId(name, name=name, runner="tap"), outcome))
        else:
            self._planned, self._seen = 0, []
        if outcome is Outcome.FAILED and name:
            self._look_back(line.number)
            if not (self._is_another and "dash" in verdict):
                self._block, self._verdict = Block(line.number), verdict

    def _look_back(self, number: int) -> None:
        last, title = self._title
        above = [x.text.strip() for x in self.log.before(min(number - last, _MAX_TITLE_DISTANCE))]
        self._is_another |= any(fits(_OTHER_RUNNER, words) for words in above)
        titles = (words[2:] for words in reversed(above) if words.startswith("# "))
        self._title = number, next(titles, title if number - last <= _MAX_TITLE_DISTANCE else None)

    def _close(self) -> None:
        block, self._block = self._block, None
        if block is None or any(text.startswith("#   Failed test") for text in block.lines):
            return  # Test::More's report names it, with its file
        shown = name = self._verdict["name"]
        error = read_error(block.lines)
        if any(text.strip().startswith("operator: ") for text in block.lines):
            # tape numbers its assertions, under a comment that names the test.
            error = error or LoggedError(None, name)
            shown = name = self._title[1] or ""
        elif script := groups_of(_NODE_CORE, name):
            name = script["name"]
        tests = [TestId(shown, script_of(block.lines), name, runner="tap")] if name else []
        for test in tests:
            self.found.result(test, Outcome.FAILED)
        if error:
            self.found.error(replace(error, tests=tests, line=block.line))

    def _end_plan(self) -> None:
        planned, seen, self._planned, self._seen = self._planned, self._seen, 0, []
        if not seen or len(seen) != planned:
            self.found.cut_short |= 0 < len(seen) < planned
            return
        failed = {test for test, outcome in seen if outcome is Outcome.FAILED}
        for test, outcome in seen:
            if test.name and test not in failed:
                self.found.result(test, outcome)
        outcomes = [outcome for _, outcome in seen]
        kinds = (Outcome.PASSED, Outcome.FAILED, Outcome.SKIPPED)
        self.found.totals(Counts(*map(outcomes.count, kinds)), names_passes=True)
