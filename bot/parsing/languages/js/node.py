"""Node's own test runner, with its `spec` and `tap` reporters. Neither names a test's file."""

import re
from dataclasses import replace

from bot.model import Counts, Outcome, TestId
from bot.parsing.findings import MAX_FAILURES
from bot.parsing.formats.base import Format, Landmark, Log
from bot.parsing.formats.text import Block, indent_of
from bot.parsing.languages.js import stacks
from bot.parsing.languages.js.stacks import js_id
from bot.parsing.prefixes import LogLine

_OPENS = re.compile(r"(?:▶|# Subtest:) (.+)")
_SPEC = re.compile(r"(?P<mark>[✔✖﹣▶⚠]) (?P<name>.+) \(\d+\.\d+ms\)(?P<note> # .*)?")
_TAP = re.compile(r"(?P<mark>ok|not ok) \d+ - (?P<name>.+?)(?P<note> # (?:SKIP|TODO).*)?")
_TOTAL = re.compile(r"[ℹ#] (pass|fail|cancelled|skipped|todo) (\d{1,9})")
_FIELD = re.compile(r"(\w+):(?: \|-?| ['\"`]?(.*?)['\"`]?)?")
_MAX_DEPTH = 50


class NodeTest(Format):
    triggers = (
        r"^\s*(?:▶ |# Subtest: |(?:not )?ok \d+ - )",
        r"(?:✔|✖|﹣|⚠) .* \(\d+\.\d+ms\)",
        r"^(?:ℹ|#) (?:pass|fail|cancelled|skipped|todo) \d+$",
    )
    landmarks = (Landmark(r"✖ .* \(\d+\.\d+ms\)"), Landmark(r"not ok \d+ - "))

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._open: list[tuple[int, str]] = []
        self._last_indent = -1  # of the last verdict: a suite's follows those of its tests
        self._block: Block | None = None
        self._failed: dict[str, TestId] = {}
        self._totals: dict[str, int] = {}
        self._passes = 0
        self._started = False

    def feed(self, line: LogLine) -> bool:
        if self.log.inside_another():
            return False
        words, indent = line.text.strip(), indent_of(line.text)
        if self._block and (not words or indent > self._last_indent) and self._block.add(line.text):
            self.log.taken = line.number
            return True
        self._close()
        if verdict := _SPEC.fullmatch(words) or _TAP.fullmatch(words):
            self._verdict(verdict, indent, line.number)
        elif opens := _OPENS.fullmatch(words):
            above = [suite for suite in self._open if suite[0] < indent][:_MAX_DEPTH]
            self._open, self._last_indent = [*above, (indent, opens[1])], -1
        elif total := _TOTAL.fullmatch(words):
            self._total(total[1], int(total[2]))
        return self._block is not None

    def finish(self) -> None:
        self._close()
        self.found.cut_short |= self._started

    def _verdict(self, found: re.Match[str], indent: int, number: int) -> None:
        name, failed = found["name"], found["mark"] in ("✖", "not ok")
        was_opened = (indent, name) in self._open
        is_suite, self._last_indent = was_opened and self._last_indent > indent, indent
        self._open = [suite for suite in self._open if suite[0] < indent]
        if is_suite or (found.re is _TAP and not was_opened):  # other tools speak TAP too
            return
        test = js_id("node", None, [*(title for _, title in self._open), name])
        if failed and not indent and not self._started and name in self._failed:
            test = self._failed[name]  # the closing list leaves the suites out
        else:
            self._started = True
        if found["note"] or found["mark"] in "﹣▶⚠":
            self.found.result(test, Outcome.SKIPPED)
        elif failed:
            self.found.result(test, Outcome.FAILED)
            self._block = Block(number, [test])
            if len(self._failed) < MAX_FAILURES:
                self._failed[name] = test
        else:
            self.found.result(test, Outcome.PASSED)
            self._passes += 1

    def _total(self, word: str, count: int) -> None:
        seen = self._totals
        seen[word] = count
        if word == "todo" and len(seen) == 5:
            counts = Counts(seen["pass"], seen["fail"] + seen["cancelled"], seen["skipped"] + count)
            self.found.totals(counts, names_passes=self._passes >= counts.passed)
            self._totals, self._passes, self._started = {}, 0, False

    def _close(self) -> None:
        block, self._block = self._block, None
        if block and block.lines and block.lines[0].strip() == "---":
            block = replace(block, lines=_from_yaml(block.lines))
        stacks.report(block, self.found)


def _from_yaml(lines: list[str]) -> list[str]:
    """Put TAP's fields back together as the error was thrown."""
    fields: dict[str, list[str]] = {}
    current: list[str] = []
    for text in lines[1:]:
        field = _FIELD.fullmatch(text.strip()) if indent_of(text) == indent_of(lines[0]) else None
        if field:
            current = fields[field[1]] = [field[2]] if field[2] else []
        elif text.strip() != "...":
            current.append(text.strip())
    kind = "".join(fields.get("name", ())) or "Error"
    first, *rest = fields.get("error") or [""]
    return [f"{kind}: {first}", *rest, *(f"    at {frame}" for frame in fields.get("stack", ()))]
