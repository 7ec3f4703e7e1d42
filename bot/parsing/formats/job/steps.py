"""Notes which steps failed, and the compilers' errors and fatal lines in them. It names no test."""

import re
from collections import deque
from dataclasses import replace

from bot.parsing.classify import as_pattern, category_with_phrase, is_wrapper
from bot.parsing.findings import FAILING, Certainty, Ending, FailedStep, LoggedError
from bot.parsing.formats.base import Format, Log
from bot.parsing.formats.job import diagnostics
from bot.parsing.formats.job.complaints import EXITS, is_exit, is_harmless, without_marker
from bot.parsing.prefixes import LogLine
from bot.parsing.scripts import step_name
from bot.rules import Errors

_STEP = ("##[group]Run ", "Post job cleanup.")
_SHELL = re.compile(
    r".*: line \d+: +\d+ ([A-Z][a-z]+(?: [a-z]+)?)(?:: \d+)?(?: +|$)(\(core dumped\))?.*"
)
_RUNNING = re.compile(r"^[\w./-]+\.py::\S+ +")  # `pytest -s` leaves its line open
_BUILDKITE_ENDS = re.compile(
    rb"\n~~~ (?:Running .* (?:pre-exit|post-command) hook|Uploading artifacts)"
)
_MAX_DIAGNOSTICS = 5
_MAX_FATAL = 20
_MAX_FAILED_STEPS = 3
_MAX_CONTINUED = 6
_NEAR = 60  # lines between two that tell of one fault
_FAR = 400  # a step survived what it printed this long before its end
_LAST = 12  # what a service prints after it has ended a job


class Steps(Format):
    triggers = (
        r"##\[(?:group\]Run |error\])",
        r"^Post job cleanup\.",
        r": line \d+: +\d+ [A-Z]",
        *(f"^{pattern}" for pattern in EXITS[1:]),
        *diagnostics.TRIGGERS,
    )

    @classmethod
    def triggers_for(cls, errors: Errors) -> tuple[str, ...]:
        phrases = (phrase for category in errors.categories for phrase in category.phrases)
        return (*cls.triggers, *map(as_pattern, phrases))

    def __init__(self, log: Log) -> None:
        super().__init__(log)
        self._diagnostics: dict[str, LoggedError] = {}  # the first for each file
        self._fatal: deque[LoggedError] = deque(maxlen=_MAX_FATAL)
        self._open: LoggedError | None = None  # its message is on the lines below
        self._stoppers: list[LoggedError] = []  # what may have ended the first step that failed
        self._has_steps = False
        self._is_named = True  # the last script that was echoed is this step's
        self._start = 0
        self._step: FailedStep | None = None  # this one, up to its last error

    def feed(self, line: LogLine) -> bool:
        words = line.text.strip()
        if self._open and self._continue(self._open, words):
            return True
        if words.startswith(_STEP):
            self._has_steps, self._is_named = True, words.startswith(_STEP[0])
            if self._step and self._step.ending is Ending.ANNOTATED:
                self._step = None  # it ended with no exit code, so it passed
            self._end_step(line.number)
        elif is_exit(words):
            self._fail(line, exited=True)
            self._end_step(line.number)
            self._is_named = not self._has_steps
        else:
            if words.startswith("##[error]"):
                self._fail(line, exited=False)
            if self.log.taken != line.number and not self._diagnose(line, words):
                self._read_fatal(line, words)
        return self._open is not None

    def finish(self) -> None:
        last, output = self.log.output()
        if self._fatal and not self._has_steps and last - self._fatal[-1].line <= _LAST:
            self._end_job(self._fatal[-1])
        if not (self._step or self.found.failed_steps) and self._marks_failures(output):
            self._diagnostics.clear()
        self._end_step(last)
        if not self.found.failed_steps:
            ending = Ending.PASSED if self._marks_failures(output) else Ending.UNMARKED
            first = self.log.taken if last - self.log.taken <= _LAST else 0
            self.found.failed_steps.append(FailedStep("", first, last, output, ending))
        # Beside a failed test, these may be a probe that a build survived, or a test's output.
        alone = not any(outcome in FAILING for outcome in self.found.results.values())
        for error in self._stoppers:
            self.found.error(
                replace(error, certainty=Certainty.PRINTED, fatal=True) if alone else error
            )

    def _fail(self, line: LogLine, *, exited: bool) -> None:
        """A script's annotation need not fail its step. An action has no other way to fail."""
        layout, words = self.found.layout, without_marker(line.text.strip())
        is_script = self._has_steps and self._is_named and not layout.is_action
        errors = self.log.errors
        stops = exited or is_wrapper(words, errors) or category_with_phrase(words, errors)
        ending = Ending.ANNOTATED if is_script and not stops else Ending.FAILED
        ending = max(ending, self._step.ending) if self._step else ending
        script = "\n".join(layout.script) if self._is_named else ""
        self._step = FailedStep(script, self._start, line.number, self.log.output()[1], ending)

    def _marks_failures(self, end: bytes) -> bool:
        """Whether the log would have said so if a step had failed."""
        return self._has_steps or bool(_BUILDKITE_ENDS.search(end))

    def _diagnose(self, line: LogLine, words: str) -> bool:
        if len(self._diagnostics) >= _MAX_DIAGNOSTICS:
            return False
        error = diagnostics.read_diagnostic(words.removeprefix("##[error]"), self.log.before)
        if error is None:
            return False
        error.line, error.certainty = line.number, Certainty.PRINTED
        error.tests = [self.log.running] if self.log.running else []
        self._diagnostics.setdefault(error.frames[0].file if error.frames else "", error)
        self._open = None if error.message else error
        return True

    def _continue(self, error: LoggedError, words: str) -> bool:
        if (
            not words
            or words.startswith(("Call Stack", "-- "))
            or len(error.excerpt) > _MAX_CONTINUED
        ):
            self._open = None
            return False
        error.excerpt.append(words)
        error.message = f"{error.message} {words}".strip()
        return True

    def _read_fatal(self, line: LogLine, words: str) -> None:
        if shell := _SHELL.fullmatch(words):  # without the pid and the command
            message = " ".join(filter(None, shell.groups()))
        elif category_with_phrase(words, self.log.errors) and not is_harmless(words):
            message = _RUNNING.sub("", without_marker(words))
        else:
            return
        tests = [self.log.running] if self.log.running else []
        error = LoggedError(None, message, [], tests, [words], Certainty.FALLBACK, line.number)
        if not (words.startswith("##[error]") and self._end_job(error)):
            self._fatal.append(error)

    def _end_job(self, error: LoggedError) -> bool:
        """Record it, if it is the service's reason for stopping the job."""
        category = category_with_phrase(error.message, self.log.errors)
        if not (category and (category.infrastructure or category.name == "timeout")):
            return False
        certainty = Certainty.VERDICT if category.infrastructure else Certainty.PRINTED
        self.found.error(replace(error, tests=[], certainty=certainty, fatal=True))
        self.found.cut_short = True
        return True

    def _end_step(self, line: int) -> None:
        """Without steps, as in a paste, nothing tells that the lines were survived."""
        if self._step or not self._has_steps:
            self._report(self._step)
        if self._step:
            self.found.failed_steps[_MAX_FAILED_STEPS - 1 :] = [
                self._step
            ]  # the first and the last
        self._diagnostics, self._open, self._step, self._start = {}, None, None, line
        self._fatal.clear()

    def _ends_badly(self) -> bool:
        texts = (without_marker(line.text.strip()) for line in self.log.before(_LAST))
        return bool(self._diagnostics or self._fatal) and any(
            is_wrapper(text, self.log.errors) for text in texts
        )

    def _report(self, step: FailedStep | None) -> None:
        found = self.found
        is_first = not any(earlier.ending is Ending.FAILED for earlier in found.failed_steps)
        stopped = is_first and (step.ending is Ending.FAILED if step else self._ends_badly())
        for error in self._diagnostics.values():
            (self._stoppers.append if stopped else found.error)(error)
        if not (self._fatal and is_first):  # later steps only clean up
            return
        error = next(e for e in self._fatal if self._fatal[-1].line - e.line <= _NEAR)
        error.step = step_name(step.script) if step else ""
        category = category_with_phrase(error.message, self.log.errors)
        is_far = bool(step and step.last_line - error.line > _FAR)
        # A full disk or a lack of memory explains whatever fails next.
        if category and category.generic and stopped and not is_far:
            self._stoppers.append(error)
        elif error.tests or not is_far or (category and category.name != "crash"):
            found.error(error)
