"""Reads the error in a `<failure>` with the format of the language that printed it."""

import re
from dataclasses import replace

from bot.model import TestId
from bot.parsing.cleaning import clean_text
from bot.parsing.findings import Certainty, LoggedError
from bot.parsing.formats.junit_case import FAILURES, JUnitCase, Part
from bot.parsing.formats.text import ERROR_CLASS, MAX_BLOCK_LINES, TYPED, excerpt_of, message_of
from bot.parsing.languages import LANGUAGES
from bot.parsing.prefixes import MAX_LINE
from bot.parsing.reader import read_text
from bot.parsing.step_output.explain import explain_step
from bot.rules import Errors

_HEADING = re.compile(r"\A(?:● .*|[\w\\]+::\w+(?: with data set .*)?)\n\s*")  # Jest's, PHPUnit's
_UNINDENTED = re.compile(r"\A(?=def |async def |@)")  # pytest strips the first line of source
_SAYS_NOTHING = ("", "failed", "error", "failure", "test failure", "collection failure")


def reason_of(case: JUnitCase, test: TestId, known: Errors) -> list[LoggedError]:
    """The failure's own error, and those in the test's output that may stand behind it."""
    part = case.first(*FAILURES, "rerunfailure", "rerunerror") or Part("", "", "")
    error = _traced(part, test, known) or _stated(part)
    output = "\n".join(p.text for p in case.parts if p.tag.startswith("system-"))
    printed = printed_errors(output, known) if output.strip() else []
    certainty = Certainty.PRINTED if error else Certainty.VERDICT
    behind = [replace(other, certainty=min(other.certainty, certainty)) for other in printed]
    return [replace(error, certainty=Certainty.VERDICT), *behind] if error else behind


def printed_errors(text: str, known: Errors) -> list[LoggedError]:
    found = read_text(text, known)
    explain_step(found, known, pasted=True)
    errors = found.errors
    return [replace(error, tests=[]) for error in errors if error.certainty > Certainty.LAST_WORDS]


def _traced(part: Part, test: TestId, known: Errors) -> LoggedError | None:
    text = clean_text(part.text if part.text.strip() else part.message).strip("\n")
    lines = [line[:MAX_LINE].rstrip() for line in text.split("\n", MAX_BLOCK_LINES)]
    errors = (language.junit_error(lines, test) for language in LANGUAGES)
    return next(filter(None, errors), None) or _from_any_format(part, text, test, known)


def _from_any_format(part: Part, text: str, test: TestId, known: Errors) -> LoggedError | None:
    if test.runner == "pytest":  # its traces are read as they would stand in its log
        text = _UNINDENTED.sub("    ", text)
        text = f"{' FAILURES ':=^80}\n{'_' * 10} {test.name or 'module'} {'_' * 10}\n{text}"
    errors = [
        error for error in printed_errors(text, known) if error.frames or error.type or error.cause
    ]
    if any(error.type and not error.message for error in errors) and TYPED.match(part.message):
        message = message_of(part.message.partition(":")[2].split("\n"))
        errors = [replace(error, message=error.message or message) for error in errors]
    if not any(error.frames for error in errors) and "\n" in part.message:
        errors = [error for error in printed_errors(part.message, known) if error.frames] or errors
    return max(errors, key=lambda error: (error.certainty, bool(error.frames)), default=None)


def _stated(part: Part) -> LoggedError | None:
    """With no trace to read, the attributes are all there is."""
    vague = part.message.strip().lower() in _SAYS_NOTHING
    said = clean_text(part.text if vague and part.text.strip() else part.message).strip()
    said = _HEADING.sub("", said)
    named = ERROR_CLASS.fullmatch(part.type[:200])
    kind = named[1] if named else None
    if typed := TYPED.match(said[:MAX_LINE]):
        kind, said = typed[1], typed[2]
    elif said.startswith("assert "):
        kind = "AssertionError"
    if not kind and (said.lower() in _SAYS_NOTHING or said.startswith("=== RUN")):
        return None
    excerpt = excerpt_of((part.text.strip("\n") or part.message).split("\n"))
    return LoggedError(kind, message_of(said.split("\n")), [], [], excerpt)
