"""Finds the step that failed the job, and adds what its output says to the findings."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.parsing.findings import FAILING, Certainty, Ending, FailedStep, Findings, LoggedError
from bot.parsing.formats.text import END_OF_OUTPUT
from bot.parsing.prefixes import text_of
from bot.parsing.scripts import step_name
from bot.parsing.step_output.baseline import Baseline
from bot.parsing.step_output.choice import choose
from bot.parsing.step_output.roles import REACH, Line, Strictness
from bot.rules import Errors

_MAX_COMPARED = 5_000  # lines
_STEP, _HEADER_END = b"##[group]Run ", END_OF_OUTPUT.encode()
_CANCELLED = re.compile(r"##\[error\].{0,20} was cancell?ed")
_QUOTES_A_CHILD = re.compile(r"stderr: |['\"](?:fatal|error): ")  # in Node's error for a command
_ABOUT_TESTS = re.compile(r"(?i)test|spec|junit|report|result|outcome|fail.{0,10} if|exit 1$")


@dataclass(frozen=True, slots=True)
class Hints:
    """What is known of a log besides its text."""

    green: Iterable[bytes] | None = None  # a log of the same job that passed, so this one did not
    went_on: bool = False  # after every step that failed but the last
    pasted: bool = False
    prose: frozenset[str] = frozenset()  # the lines of a paste that a person wrote


def explain_step(found: Findings, errors: Errors, hints: Hints) -> None:
    if not (chosen := _failed_step(found.failed_steps, hints)):
        return
    step, lines, baseline = chosen
    if not hints.pasted:
        old = {line.number for line in lines if line.new is False}
        found.discard(lambda error: _was_survived(error, step, old))
    reader = _Reader(found, errors, hints, step)
    if error := reader.reason(lines, baseline):
        # A format may know better how to word the same line.
        twin = next((each for each in reader.known if each.line == error.line), error)
        found.error(replace(error, message=twin.message, step=step_name(step.script)))


def _failed_step(
    steps: list[FailedStep], hints: Hints
) -> tuple[FailedStep, list[Line], Baseline | None] | None:
    """The first that failed, as later ones clean up, unless the job is known to have gone on."""
    steps = sorted(steps[::-1] if hints.went_on else steps, key=lambda step: -step.ending)
    if not steps or (hints.green is None and steps[0].ending is Ending.PASSED):
        return None
    if hints.green is not None:
        outputs = {step: _lines(step, _MAX_COMPARED, hints) for step in steps}
        baseline = Baseline(hints.green, (line for lines in outputs.values() for line in lines))
        for step in steps:
            lines = baseline.compare(outputs[step])
            # With `continue-on-error`, a step may fail in just the same way in a green job.
            if any(line.new for line in _own(lines, step)):
                return step, lines, baseline
    return steps[0], _lines(steps[0], 2 * REACH, hints), None


class _Reader:
    def __init__(self, found: Findings, errors: Errors, hints: Hints, step: FailedStep) -> None:
        self._found, self._errors, self._hints, self._step = found, errors, hints, step
        self.known = found.errors
        traces = (error for error in self.known if error.certainty >= Certainty.PRINTED)
        texts = {text.strip() for error in traces for text in error.excerpt}
        self._read = hints.prose | {text for text in texts if not _QUOTES_A_CHILD.match(text)}

    def reason(self, lines: list[Line], baseline: Baseline | None) -> LoggedError | None:
        found, own = self._found, _own(lines, self._step)
        if any(outcome in FAILING for outcome in found.results.values()):
            return self._beside_tests(own)
        if own and _CANCELLED.match(own[-1].raw):  # whatever it printed last, it was not done
            return self._choose(own, Strictness.PASTED)
        if self._step.ending < Ending.ANNOTATED and self._hints.green is None:
            is_doubtful = self._hints.pasted or (found.counts is not None and not found.cut_short)
            return self._choose(own, Strictness.PASTED if is_doubtful else Strictness.UNMARKED)
        error = self._choose(own, Strictness.FAILED)
        if baseline is None or _is_reason(error):
            return error
        # It failed on what an earlier step left undone, or on a number, as at a coverage floor.
        earlier = self._choose(lines, Strictness.PASTED)
        changed = self._choose(baseline.changed(own), Strictness.FAILED)
        return next(filter(_is_reason, (changed, earlier)), error)

    def _beside_tests(self, own: list[Line]) -> LoggedError | None:
        """It comes first if the job went on after the failing tests, to fail for its own reason."""
        step = self._step
        tests = [max(error.line, error.last_line) for error in self.known if error.tests]
        is_later = (
            step.ending is Ending.FAILED and max(tests, default=step.last_line) < step.first_line
        )
        if self._hints.pasted or not is_later or _ABOUT_TESTS.search(step_name(step.script)):
            return self._choose(own, Strictness.PASTED)
        error = self._choose(own, Strictness.FAILED)
        is_own = error and error.fatal and not _ABOUT_TESTS.search(error.message)
        return replace(error, certainty=Certainty.VERDICT) if error and is_own else None

    def _choose(self, lines: list[Line], strictness: Strictness) -> LoggedError | None:
        return choose(lines, self._errors, self._read, strictness)


def _is_reason(error: LoggedError | None) -> bool:
    return error is not None and error.certainty is not Certainty.LAST_WORDS


def _own(lines: list[Line], step: FailedStep) -> list[Line]:
    return [line for line in lines if line.number > step.first_line]


def _lines(step: FailedStep, count: int, hints: Hints) -> list[Line]:
    """Without the echo of any step's script, whose messages were not printed."""
    raws = step.output.removesuffix(b"\n").rsplit(b"\n", count)[-count:]
    lines: list[Line] = []
    header: int | None = None
    for number, raw in enumerate(raws, step.last_line - len(raws) + 1):
        if raw.startswith(_STEP):
            header = len(lines)
        elif raw == _HEADER_END and header is not None:
            lines[header:], header = [], None
        elif raw == _HEADER_END and hints.pasted and step.ending is not Ending.UNMARKED:
            lines.clear()  # another code block
        elif raw.strip():
            lines.append(Line(number, text_of(raw)))
    return lines


def _was_survived(error: LoggedError, step: FailedStep, old: set[int]) -> bool:
    """An earlier step printed it and went on, or the job prints it when it is green."""
    line = max(error.line, error.last_line)
    if error.tests:
        return False
    span = range(line, line + max(1, len(error.excerpt)))
    return (line < step.first_line and step.ending is Ending.FAILED) or old.issuperset(span)
