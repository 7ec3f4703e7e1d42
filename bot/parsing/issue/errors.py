"""Finds errors that no log parser sees: in mid-sentence, in the title, or as a lone line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, pairwise

from bot.model import Cause, Project
from bot.parsing.classify import bare_cause, rank
from bot.parsing.issue.document import BodyLine, IssueBody, code_spans
from bot.parsing.issue.form import Field
from bot.parsing.issue.links import URL
from bot.parsing.issue.messages import is_own_words, untyped_message
from bot.parsing.languages.python.exceptions import MODULES
from bot.parsing.logs import parse_text
from bot.rules import Rules

_MAX_QUOTED = 20

_TYPE = r"[A-Z]\w{0,60}(?:Error|Exception|Failure|Expired|Interrupt)"
TYPED_ERROR = re.compile(rf"(?<![\w.])(?:[a-z_]\w{{0,60}}\.){{0,10}}(?P<type>{_TYPE})\b")
_IN_ERROR_MODULE = "|".join(rf"(?<=\.{module}\.)" for module in MODULES)
# These are also words, so they need quotes, or a sentence that leads up to them.
_PLAIN_TYPE = (
    r"(?<=[`\"])(?:Failed|Exception|[A-Z]\w{1,60}Warning)|Failed(?=: (?:Timeout [>(]|DID NOT))"
    r"|(?:(?<= with )|(?<= in )|(?<= get )|(?<= throws ))(?:Error|Exception)(?=: )"
)
_QUOTED_ERROR = re.compile(
    rf"(?<![\w.])(?:[a-z_]\w{{0,60}}\.){{0,10}}"
    rf"(?P<type>{_TYPE}|{_PLAIN_TYPE}|(?:{_IN_ERROR_MODULE})[A-Z]\w{{1,60}})"
    r"(?:(?: \[\w+\])?: +(?P<rest>\S.*)| ?\((?P<inside>[^()]{4,300})\))"
)
_SET_APART = re.compile(
    rf"`?\b({_TYPE})(?:(?:`:|`? [-–—]|`)? (?:`([^`]{{1,300}} [^`]{{1,300}})`"
    rf"|\"([^\"]{{8,300}})\"(?=\W|$))"
    r"|`: ([^`]{1,300})$)"
)
_BARE_ASSERT = re.compile(r"(?:^|[`\"]|(?:[-:]|\bwith|\bon) )(assert [^`]{1,300}?)(?:`|\"?$)")
# Where the reporter's sentence goes on after the error.
_SENTENCE_RESUMES = re.compile(
    r"\. (?:I|We|It|This|These|See|Any|Could|Looks|Seems|Started|Fails|Failing|Probably|Likely)\b"
    r"| https?://"
)
_SOURCE = re.compile(r"\b(?:raise|raises|except|throw|new|catch)\b|Warning: ")
_COUNTS_ERRORS = re.compile(r"\d+ validation errors? for \S+")  # the next line says which
_ABSENT = re.compile(
    r"(?i)\b(?:no|not|without|expects?|expecting|(?:should|must) (?:raise|throw|catch))"
    r"(?: an?| any| the)? `?$"
)
_EARLIER = re.compile(r"(?i)\b(?:previously|originally|used to|no longer)\b[^.]{0,60}$")
_LOGGED = re.compile(r"\b(?:WARN(?:ING)?|INFO|DEBUG) +\[?[\w.$]")


def find_causes(
    title: str, document: IssueBody, logged: tuple[Cause, ...], rules: Rules, project: Project
) -> tuple[Cause, ...]:
    """What the log parsers found comes first; the reporter's own quotes fill its gaps."""
    lines = [*(x for x in document.prose() if x.field is not Field.ENVIRONMENT), BodyLine(title)]
    said = chain(_quoted(lines[:-1]), _quoted(lines[-1:]))  # the title continues no line
    quoted = [bare_cause(kind, text, rules) for kind, text in islice(said, _MAX_QUOTED)]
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


def _in_output(document: IssueBody, rules: Rules) -> list[Cause]:
    """A pasted line may hold an error behind a prefix that the log parsers do not know."""
    lines = [line for line in _shown(document) if not _SOURCE.search(line.text)]
    causes = (bare_cause(kind, text, rules) for kind, text in islice(_quoted(lines), _MAX_QUOTED))
    return sorted((cause for cause in causes if not cause.wrapper), key=rank)[:1]


def _shown(document: IssueBody) -> list[BodyLine]:
    """The pasted lines, without the JVM traces that a program logged and survived."""
    shown = [x for x in document.lines if x.output and x.field is not Field.ENVIRONMENT]
    texts = ["", *(line.text for line in shown), ""]
    logged = {
        position + offset
        for position in range(len(shown))
        if _LOGGED.search(texts[position]) and texts[position + 2].startswith("at ")
        for offset in (-1, 0)
    }
    return [line for position, line in enumerate(shown) if position not in logged]


def _as_printed(text: str) -> str:
    """People set the class and the message apart, each in its own quotes."""
    return _SET_APART.sub(
        lambda m: f"`{m[1]}: {m[2] or m[3] or m[4]}`", text.replace("\uff1a", ": ")
    )


def _current_error(text: str) -> re.Match[str] | None:
    """In "it used to give A, and now gives B", it is B."""
    first = _QUOTED_ERROR.search(text)
    if first and _EARLIER.search(text[: first.start()][-100:]):
        return _QUOTED_ERROR.search(text, first.end("type")) or first
    return first


def _quoted(lines: list[BodyLine]) -> Iterator[tuple[str, str]]:
    for line, below in pairwise([*lines, BodyLine("")]):
        text = _as_printed(line.text)
        if error := _current_error(text):
            message = error["inside"] or _message(text[: error.start()], error["rest"])
            if _COUNTS_ERRORS.fullmatch(message) and text.endswith(message) and below.text:
                message += f"\n{below.text}"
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
    cell = rest.partition(" | ")[0] if "|" in before or rest.endswith("|") else rest
    return _SENTENCE_RESUMES.split(cell.removesuffix(" |"))[0]


def _completed(cause: Cause, quoted: list[Cause]) -> Cause:
    """A pasted trace may be cut off where the prose gives the whole message."""
    start = cause.message.removesuffix("...").strip()
    if cause.message and start == cause.message:
        return cause
    for whole in quoted:
        if whole.type == cause.type and whole.message.startswith(start):
            whole = replace(whole, frames=cause.frames, path=cause.path)
            return replace(whole, tests=cause.tests, excerpt=cause.excerpt)
    return cause


def _is_paraphrase(cause: Cause, document: IssueBody) -> bool:
    """A log parser may take "it ran out of memory" for a program's own words."""
    if cause.type or cause.frames or cause.tests:
        return False
    start = cause.message.partition("\n")[0][:60]
    if any(start in line.text for line in document.lines if line.output):
        return False
    said = (line.text for line in document.prose() if start in line.text)
    return any(is_own_words(text) and start not in " ".join(code_spans(text)) for text in said)


def _distinct(causes: list[Cause]) -> list[Cause]:
    """People quote one error several times, and shorten it for the title."""
    kept: list[Cause] = []
    for cause in causes:
        if not any(cause.type == other.type for other in kept):
            kept.append(cause)
    return kept


def _untyped(title: str, document: IssueBody, rules: Rules, project: Project) -> list[Cause]:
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


def _last_resort(lines: list[BodyLine], document: IssueBody, rules: Rules) -> list[Cause]:
    """A line that sounds like an error, or else the name of an error's class."""
    if cause := untyped_message(_shown(document), lines, rules):
        return [cause]
    for line in lines:
        named = TYPED_ERROR.search(text := URL.sub("", line.text))
        if named and not _ABSENT.search(text[: named.start()][-40:]):
            # What follows a dash may be the message, or the reporter's words for it.
            rest = text[named.end() :]
            message = rest.removeprefix(" - ") if rest.startswith(" - ") else ""
            return [replace(bare_cause(named["type"], message, rules), generic=True)]
    return []
