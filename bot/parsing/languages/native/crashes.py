"""Sanitizer reports, failed `assert`s and uncaught C++ exceptions."""

import re

from bot.model import Frame, Outcome
from bot.parsing.findings import MAX_FRAMES, Certainty, LoggedError
from bot.parsing.formats.base import Format, Log
from bot.parsing.prefixes import LogLine

_SANITIZER = re.compile(r"(?:ERROR|WARNING|SUMMARY): (\w+Sanitizer: .+)")
_DETAILS = re.compile(r" (?:on (?:unknown )?address|\(pid=|at pc|/|\(/|0x|[^\s:]++:\d).*")
_UNDEFINED = re.compile(
    r"(?<!\S)(?P<file>\S+):(?P<line>\d{1,9}):\d+: (?P<message>runtime error: .+)"
)
_ASSERT = re.compile(
    r"(?<![^\s:])(?P<file>[^\s:]++):(?P<line>\d{1,9}): (?>.{0,500}?(?=Assertion ))"
    r"(?P<message>Assertion [`'].*['`] failed)"
)
_CHECK = re.compile(r"Check failed: .+")
_TERMINATE = re.compile(r"terminate called (?:after throwing an instance of '(?:.*::)?(\w+).*'|.*)")
_FRAME = re.compile(r"#\d+ (?:0x[0-9a-f]+ (?:in )?)?(.+?) (\S+?):(\d{1,9})(?::\d+)?(?: \(.*\))?")
_ARGUMENTS = re.compile(r"<[^<>]*>|\(anonymous namespace\)::")
_MAX_LINES_TO_STACK = 12


class NativeCrashes(Format):
    triggers = (
        r"(?:ERROR|WARNING|SUMMARY): \w+Sanitizer: |\d: runtime error: ",
        r"Assertion [`'].* failed|Check failed: |terminate called ",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._error: LoggedError | None = None
        self._stream = ""
        self._stack: list[Frame] = []
        self._patience = 0
        self._reported = False  # the SUMMARY line would repeat it

    def feed(self, line: LogLine) -> bool:
        words = line.text.strip()
        if self.log.taken != line.number and (error := self._begin(words)):
            self.finish()
            error.excerpt, error.line = [words], line.number
            self._error, self._stream, self._patience = error, line.stream, _MAX_LINES_TO_STACK
        elif self._error and line.stream == self._stream:
            self._continue(self._error, line.text, words)
        elif self._error and line.number - self._error.line > 20 * _MAX_LINES_TO_STACK:
            self.finish()
        return self._error is not None

    def finish(self) -> None:
        error, self._error = self._error, None
        if error:
            error.frames, self._stack = self._stack[::-1] or error.frames, []
            self.found.error(error)

    def _begin(self, words: str) -> LoggedError | None:
        deadly = True
        if report := _SANITIZER.search(words):
            is_summary = report[0].startswith("SUMMARY")
            repeats, self._reported = is_summary and self._reported, not is_summary
            if repeats:
                return None
            error, deadly = (
                LoggedError(None, _DETAILS.sub("", report[1])),
                "Thread" not in report[1],
            )
        elif found := _UNDEFINED.search(words) or _ASSERT.search(words):
            error = LoggedError(None, found["message"], [Frame(found["file"], int(found["line"]))])
            deadly = found.re is _ASSERT
            self._reported = not deadly
        elif thrown := _TERMINATE.search(words):
            error = LoggedError(thrown[1], "" if thrown[1] else thrown[0])
        elif (check := _CHECK.search(words)) and "Error: " not in words:
            error = LoggedError(None, check[0])
        else:
            return None
        return self._attribute(error, deadly=deadly)

    def _attribute(self, error: LoggedError, *, deadly: bool) -> LoggedError:
        test = self.log.running
        error.tests = [test] if test else []
        if test and test.runner in ("gtest", "ctest") and deadly:
            self.found.result(test, Outcome.FAILED)
            return error
        # A library that aborts is often answering a Python error, which tells more.
        is_traced = "Sanitizer" in error.message or not deadly
        error.certainty = Certainty.PRINTED if is_traced else Certainty.FALLBACK
        error.fatal = deadly
        return error

    def _continue(self, error: LoggedError, text: str, words: str) -> None:
        if words.startswith("what():"):
            error.message = words.removeprefix("what():").strip()
            error.excerpt.append(text)
            self.finish()
        elif words.startswith("#") and len(error.excerpt) < MAX_FRAMES:
            error.excerpt.append(text)
            if frame := _FRAME.fullmatch(words):
                self._stack.append(Frame(frame[2], int(frame[3]), _function(frame[1])))
            self._patience = 0
        elif self._patience:
            self._patience -= 1
        else:
            self.finish()


def _function(signature: str) -> str:
    """`void shop::Cart<int>::add(int) const` is `shop::Cart::add`."""
    for _ in range(8):
        signature = _ARGUMENTS.sub("", signature)
    return signature.partition("(")[0].rpartition(" ")[2]
