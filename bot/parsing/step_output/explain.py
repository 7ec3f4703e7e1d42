"""Finds the step that failed the job, and adds what its output says to the findings."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.parsing.findings import FAILING, Certainty, Ending, FailedStep, Findings, LoggedError
from bot.parsing.formats.text import END_OF_OUTPUT
from bot.parsing.prefixes import text_of
from bot.parsing.scripts import step_name
from bot.parsing.step_output.baseline import shape, shared_shapes
from bot.parsing.step_output.choice import REACH, Line, Strictness, choose
from bot.rules import Errors

_MAX_LINES = 5_000  # that are compared with a green log
_STEP, _HEADER_END = b"##[group]Run ", END_OF_OUTPUT.encode()
_CANCELLED = re.compile(r"##\[error\].{0,20} was cancell?ed")
_ABOUT_TESTS = re.compile(r"(?i)test|spec|junit|report|result|outcome|fail.{0,10} if|exit 1$")


def explain_step(
    found: Findings, errors: Errors, green: Iterable[bytes] | None = None, *, pasted: bool = False
) -> None:
    """With a `green` log to compare with, the job is known to have failed."""
    steps = [s for s in found.failed_steps if s.ending is not Ending.PASSED or green is not None]
    if not steps:
        return
    if green is None:  # only a green log can speak for another than the first that failed
        steps = [max(steps, key=lambda step: step.ending)]
    count = 2 * REACH if green is None else _MAX_LINES
    outputs = {step: _lines(step, count, pasted) for step in steps}
    if green is not None:
        shapes = {line.shape for lines in outputs.values() for line in lines}
        usual = shared_shapes(green, shapes)
        for line in (line for lines in outputs.values() for line in lines):
            line.new = line.shape not in usual
    step = max(steps, key=lambda each: (not _is_tolerated(each, outputs[each]), each.ending))
    if not pasted:
        old = {line.number for line in outputs[step] if line.new is False}
        found.discard(lambda error: _was_survived(error, step, old))
    known = found.errors
    if error := _reason(found, known, step, outputs[step], errors, pasted):
        # A format may know better how to word the same line.
        twin = next((each for each in known if each.line == error.line), error)
        found.error(replace(error, message=twin.message, step=step_name(step.command)))


def _reason(
    found: Findings,
    known: list[LoggedError],
    step: FailedStep,
    lines: list[Line],
    errors: Errors,
    pasted: bool,
) -> LoggedError | None:
    read = {text.strip() for e in known if e.certainty >= Certainty.PRINTED for text in e.excerpt}
    own = [line for line in lines if line.number > step.first_line]
    compared = any(line.new is not None for line in lines)
    if any(outcome in FAILING for outcome in found.results.values()):
        if pasted or not _follows_tests(step, known):
            return choose(own, errors, read, Strictness.PASTED)
        error = choose(own, errors, read, Strictness.FAILED)
        is_own = error and error.fatal and not _ABOUT_TESTS.search(error.message)
        return replace(error, certainty=Certainty.VERDICT) if error and is_own else None
    if own and _CANCELLED.match(own[-1].raw):  # whatever it printed last, it was not done
        return choose(own, errors, read, Strictness.PASTED)
    if step.ending < Ending.ANNOTATED and not compared:
        is_green = found.counts is not None and not found.cut_short
        strictness = Strictness.PASTED if pasted or is_green else Strictness.UNMARKED
        return choose(own, errors, read, strictness)
    error = choose(own, errors, read, Strictness.FAILED)
    if compared and (error is None or error.certainty is Certainty.LAST_WORDS):
        # It failed in silence, perhaps on what an earlier step left undone.
        earlier = choose(lines, errors, read, Strictness.PASTED)
        return earlier if earlier and earlier.fatal else error
    return error


def _lines(step: FailedStep, count: int, pasted: bool) -> list[Line]:
    """Without the echo of any step's script, whose messages were not printed."""
    raws = step.output.removesuffix(b"\n").rsplit(b"\n", count)[-count:]
    lines: list[Line] = []
    header: int | None = None
    for number, raw in enumerate(raws, step.last_line - len(raws) + 1):
        if raw.startswith(_STEP):
            header = len(lines)
        elif raw == _HEADER_END and header is not None:
            lines[header:], header = [], None
        elif raw == _HEADER_END and pasted and step.ending is not Ending.UNMARKED:
            lines.clear()  # another code block
        elif raw.strip():
            lines.append(Line(number, text_of(raw), shape(raw)))
    return lines


def _is_tolerated(step: FailedStep, lines: list[Line]) -> bool:
    """With `continue-on-error`, a step fails in just the same way in a green job."""
    return all(line.new is False for line in lines if line.number > step.first_line)


def _follows_tests(step: FailedStep, known: list[LoggedError]) -> bool:
    """Whether the job went on after its failing tests, and this step is not about them."""
    lines = [max(error.line, error.last_line) for error in known if error.tests]
    is_later = step.ending is Ending.FAILED and bool(lines) and max(lines) < step.first_line
    return is_later and not _ABOUT_TESTS.search(step_name(step.command))


def _was_survived(error: LoggedError, step: FailedStep, old: set[int]) -> bool:
    """An earlier step printed it and passed, or the job prints it when it is green."""
    line = max(error.line, error.last_line)
    if error.tests:
        return False
    span = range(line, line + max(1, len(error.excerpt)))
    return (line < step.first_line and step.ending is Ending.FAILED) or old.issuperset(span)
