"""Stack dumps of a Python process that crashed or hung: faulthandler's and pytest-timeout's."""

import re
from dataclasses import dataclass, field

from bot.model import Frame, Outcome, TestId, same_path
from bot.parsing.findings import FAILING, MAX_ERRORS, MAX_FRAMES, Certainty, LoggedError
from bot.parsing.formats.base import Format, Log
from bot.parsing.languages.python.ids import pytest_id
from bot.parsing.languages.python.trace import frame_of
from bot.parsing.paths import shorten
from bot.parsing.prefixes import LogLine

_FATAL = re.compile(r"(?:Fatal Python error|Windows fatal exception): (.+)|(Timeout \([\d:.]+\)!)$")
_BANNER = re.compile(r"\+{3} Timeout \+{3}")
_THREAD = re.compile(r"(Current thread|Thread|Stack) .*most recent call first\):|~+ Stack of ")
_RUNNERS = ("/_pytest/", "/unittest/case.py")
_MAX_STRAY_LINES = 12
_MAX_STACK = 5 * MAX_FRAMES


@dataclass(slots=True)
class _Dump:
    error: LoggedError
    stream: str
    deadly: bool  # a faulthandler timeout only reports
    innermost_first: bool = True
    stack: list[Frame] = field(default_factory=list)
    current: bool = False
    best: tuple[bool, bool] = (False, False)  # of the stack in `error`: crashed, runs a test
    strays: int = 0

    def end_stack(self) -> None:
        frames, self.stack = self.stack[::-1] if self.innermost_first else self.stack, []
        merit = (self.current, _test_frame(frames) is not None)
        if frames and (merit > self.best or not self.error.frames):
            self.error.frames, self.best = frames, merit


class Crashes(Format):
    triggers = (
        "Fatal Python error: |Windows fatal exception: ",
        r"Timeout \([\d:.]+\)!$",
        r"\+{3} Timeout \+{3}",
    )

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._dump: _Dump | None = None
        self._unnamed: list[tuple[LoggedError, TestId]] = []

    def feed(self, line: LogLine) -> bool:
        words, dump = line.text.lstrip(), self._dump
        if fatal := _FATAL.search(words):
            self._begin(line, fatal[1] or fatal[2], deadly=bool(fatal[1]))
        elif _BANNER.search(words):
            if dump and not dump.innermost_first:
                self._end()
            else:
                self._begin(line, "Timeout from pytest-timeout", deadly=True)
                assert self._dump is not None
                self._dump.innermost_first = False
        elif dump and words:
            self._read(dump, line, words)
        return self._dump is not None

    def finish(self) -> None:
        """Name each crashed test as its runner did, if it lived to do so."""
        self._end()
        failing: dict[str | None, list[TestId]] = {}
        for test, outcome in self.found.results.items():
            if outcome in (*FAILING, Outcome.UNFINISHED):
                failing.setdefault(test.name, []).append(test)
        for error, guess in self._unnamed:
            named = (t for t in failing.get(guess.name, ()) if _same_file(t, guess))
            error.tests = [next(named, guess)]
            self.found.result(error.tests[0], Outcome.FAILED)
            self.found.error(error)

    def _begin(self, line: LogLine, message: str, *, deadly: bool) -> None:
        self._end()
        tests = [self.log.running] if self.log.running else []
        error = LoggedError(None, message, [], tests, [line.text], Certainty.PRINTED, line.number)
        error.fatal = deadly
        self._dump = _Dump(error, line.stream, deadly)

    def _read(self, dump: _Dump, line: LogLine, words: str) -> None:
        if line.stream == dump.stream and (frame := frame_of(words)):
            dump.strays = 0
            if len(dump.stack) < _MAX_STACK:
                dump.stack.append(frame)
        elif thread := _THREAD.match(words):
            dump.end_stack()
            dump.current, dump.strays = thread[1] == "Current thread", 0
        else:
            # pytest-timeout prints the test's captured output before the stacks.
            dump.strays += 1
            limit = _MAX_STRAY_LINES if dump.innermost_first else 2_000
            if dump.strays > limit or words.startswith(("Extension modules:", "=====")):
                self._end()

    def _end(self) -> None:
        dump, self._dump = self._dump, None
        if dump is None:
            return
        dump.end_stack()
        error = dump.error
        frame = _test_frame(error.frames)
        if frame is None and not dump.innermost_first:
            return  # only the other threads: pytest itself reports this timeout
        if frame:
            error.frames = error.frames[error.frames.index(frame) :]
        error.excerpt += [f'  File "{f.file}", line {f.line} in {f.function}' for f in error.frames]
        running = error.tests[0] if error.tests else None
        if frame is None or not dump.deadly or (running and running.name != frame.function):
            self.found.error(error)
        elif len(self._unnamed) < MAX_ERRORS:
            error.certainty = Certainty.VERDICT
            error.frames = error.frames[-MAX_FRAMES:]
            guess = running or pytest_id(f"{shorten(frame.file)}::{frame.function}")
            self._unnamed.append((error, guess))


def _test_frame(frames: list[Frame]) -> Frame | None:
    """The outermost function of a stack that looks like a test."""
    for frame in frames:
        file = frame.file.replace("\\", "/")
        is_runner = any(runner in file for runner in _RUNNERS)
        if (frame.function or "").startswith("test") and "test" in file and not is_runner:
            return frame
    return None


def _same_file(test: TestId, guess: TestId) -> bool:
    if guess.case is not None or guess.scope:
        return test == guess
    return test.file is None or guess.file is None or same_path(test.file, guess.file)
