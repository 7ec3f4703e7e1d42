"""Finds errors that no log parser sees: in mid-sentence, in the title, or as a lone line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.model import Cause, Project
from bot.parsing.classify import bare_cause, rank
from bot.parsing.formats.python.exceptions import MODULES
from bot.parsing.issue.document import Document, Line, code_spans
from bot.parsing.issue.form import Field
from bot.parsing.issue.links import URL
from bot.parsing.issue.test_commands import find_commands
from bot.parsing.logs import parse_text
from bot.rules import Rules

_MAX_QUOTED = 20

_TYPE = r"[A-Z]\w{0,60}(?:Error|Exception|Failure|Expired|Interrupt)"
TYPED_ERROR = re.compile(rf"(?<![\w.])(?:[a-z_]\w{{0,60}}\.){{0,10}}(?P<type>{_TYPE})\b")
_IN_ERROR_MODULE = "|".join(rf"(?<=\.{module}\.)" for module in MODULES)
_QUOTED_ERROR = re.compile(
    rf"(?<![\w.])(?:[a-z_]\w{{0,60}}\.){{0,10}}"
    rf"(?P<type>{_TYPE}|(?<=[`\"])(?:Failed|Exception)|(?:{_IN_ERROR_MODULE})[A-Z]\w{{1,60}})"
    r"(?:(?: \[\w+\])?: +(?P<rest>\S.*)| ?\((?P<inside>[^()]{4,300})\))"
)
_BARE_ASSERT = re.compile(r"(?:^|[`\"]|(?:[-:]|\bwith|\bon) )(assert [^`]{1,300}?)(?:`|\"?$)")
# Where the reporter's sentence goes on after the error.
_SENTENCE_RESUMES = re.compile(
    r"\. (?:I|We|It|This|These|See|Any|Could|Looks|Seems|Started|Fails|Failing|Probably|Likely)\b"
    r"| https?://| \| "
)
_SOUNDS_WRONG = re.compile(
    r"(?i)\b(?:error|fatal|fail(?:ed|ure)|cannot|can't|could not|unable|not found|no such|invalid"
    r"|unexpected(?:ly)?|denied|refused|timed out|mismatch|missing|exception|abort\w*|killed"
    r"|illegal|exceeded|out of memory|segmentation fault|expected"
    r"|(?:are|is|was|were|do|does|did) not"
    r"|too (?:low|high|many|few|large|small|long|slow)|differs?|unsupported|undefined|crashed)\b"
    r"|[A-Z]_(?:ERROR|EXCEPTION)_"
)
_SOURCE = re.compile(r"\b(?:raise|raises|except|throw|new|catch)\b|Warning: ")
_NO_MESSAGE = re.compile(
    r"[-=_#>$/]|\[ +[A-Z]+ +\]"
    r"|(?:FAILED|FAIL|ERROR|INFO|DEBUG|WARN\w*|Traceback|File|def|raise|except|import|if)\b"
    r"|\S+ = |.*\b\d+ (?:failed|passed)\b|\S+::\S+"
)


def find_causes(
    title: str, document: Document, logged: tuple[Cause, ...], rules: Rules, project: Project
) -> tuple[Cause, ...]:
    """What the log parsers found comes first; the reporter's own quotes fill its gaps."""
    lines = [*(x for x in document.prose() if x.field is not Field.ENVIRONMENT), Line(title)]
    quoted = [bare_cause(kind, text, rules) for kind, text in islice(_quoted(lines), _MAX_QUOTED)]
    causes = [_completed(cause, quoted) for cause in logged if not _is_paraphrase(cause, document)]
    if any(not cause.wrapper and (cause.type or not quoted) for cause in causes):
        return tuple(causes)
    found = _distinct(quoted) or _untyped(title, document, rules, project)
    if not any(cause.type and not cause.wrapper for cause in found) and not _is_settled(causes):
        found = [*_in_output(document, rules), *found]
    if real := [cause for cause in found if not cause.wrapper]:
        hidden_by = next((cause.type for cause in causes if cause.wrapper), None)
        return tuple(replace(cause, reported_as=hidden_by) for cause in sorted(real, key=rank))
    return tuple(causes or found or _last_resort(lines, document, rules))


def _is_settled(causes: list[Cause]) -> bool:
    return any(not cause.wrapper for cause in causes)


def _in_output(document: Document, rules: Rules) -> list[Cause]:
    """A pasted line may hold an error behind a prefix that the log parsers do not know."""
    shown = [x for x in document.lines if x.output and x.field is not Field.ENVIRONMENT]
    lines = [line for line in shown if not _SOURCE.search(line.text)]
    causes = (bare_cause(kind, text, rules) for kind, text in islice(_quoted(lines), _MAX_QUOTED))
    return sorted((cause for cause in causes if not cause.wrapper), key=rank)[:1]


def _quoted(lines: list[Line]) -> Iterator[tuple[str, str]]:
    for line in lines:
        text = line.text
        if error := _QUOTED_ERROR.search(text):
            message = error["inside"] or _message(text[: error.start()], error["rest"])
            key = error["type"] == "KeyError" and re.match(r"'[^']*'", message)
            yield error["type"], key[0] if key else message
        elif line.output and (named := TYPED_ERROR.fullmatch(text)):
            yield named["type"], ""
        elif (bare := _BARE_ASSERT.search(text)) and re.search(r"[=<>]| in | is |False", bare[1]):
            yield "AssertionError", bare[1].partition(". ")[0]


def _message(before: str, rest: str) -> str:
    """The message ends with the code span, quotes or brackets that the error is in."""
    if before.count("`") % 2:
        return rest.split("`")[0]
    for opening, closing in ('""', "“”", "()"):
        if before.endswith(opening) and closing in rest:
            return rest[: rest.rindex(closing)]
    return _SENTENCE_RESUMES.split(rest)[0]


def _completed(cause: Cause, quoted: list[Cause]) -> Cause:
    """A pasted trace may be cut off where the prose gives the whole message."""
    start = cause.message.removesuffix("...").strip()
    if cause.message and start == cause.message:
        return cause
    for whole in quoted:
        if whole.type == cause.type and whole.message.startswith(start):
            return replace(whole, frames=cause.frames, tests=cause.tests, excerpt=cause.excerpt)
    return cause


def _is_paraphrase(cause: Cause, document: Document) -> bool:
    """A log parser may take "it ran out of memory" for a program's own words."""
    if cause.type or cause.frames or cause.tests:
        return False
    start = cause.message.partition("\n")[0][:60]
    if any(start in line.text for line in document.lines if line.output):
        return False
    said = (line.text for line in document.prose() if start in line.text)
    return any(_is_own_words(text) and start not in " ".join(code_spans(text)) for text in said)


def _is_own_words(text: str) -> bool:
    return bool(
        re.search(r"(?i)\b(?:i|we|it|this|seems|keeps|because|probably|maybe|looks)\b", text[:60])
    )


def _distinct(causes: list[Cause]) -> list[Cause]:
    """People quote one error several times, and shorten it for the title."""
    kept: list[Cause] = []
    for cause in causes:
        if not any(cause.type == other.type for other in kept):
            kept.append(cause)
    return kept


def _untyped(title: str, document: Document, rules: Rules, project: Project) -> list[Cause]:
    """Errors without a class, such as a segfault, in a code span, in quotes or in the title."""
    texts = [
        *(line.text for line in document.prose() if line.field is not Field.ENVIRONMENT),
        title,
    ]
    pieces = [
        p for t in texts for p in (*code_spans(t), *re.findall(r"[\"“]([^\"“”]{8,300})[\"”]", t))
    ]
    if panic := re.search(r"thread '.*|panic: .*", title):
        pieces.append(panic[0])
    return list(parse_text("\n\n".join(pieces), rules, project).causes[:1]) if pieces else []


def _last_resort(lines: list[Line], document: Document, rules: Rules) -> list[Cause]:
    """A pasted line that sounds like an error, or else the name of an error's class."""
    for line in document.lines:
        if line.output and line.field is not Field.ENVIRONMENT and _is_message(line.text):
            return [replace(bare_cause(None, line.text, rules), excerpt=line.text)]
    for line in lines:
        for span in code_spans(line.text):
            cause, words = bare_cause(None, span, rules), len(span.split())
            if words >= (3 if cause.category == "other" else 2) and _is_message(span):
                return [cause]
    for line in lines:
        if named := TYPED_ERROR.search(text := URL.sub("", line.text)):
            # What follows a dash may be the message, or the reporter's words for it.
            rest = text[named.end() :]
            message = rest.removeprefix(" - ") if rest.startswith(" - ") else ""
            return [replace(bare_cause(named["type"], message, rules), generic=True)]
    return []


def _is_message(text: str) -> bool:
    if _NO_MESSAGE.match(text) or any(find_commands(text)):
        return False
    return " " in text and bool(_SOUNDS_WRONG.search(URL.sub("", text)))
