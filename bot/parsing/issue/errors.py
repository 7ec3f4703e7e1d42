"""Chooses an issue's causes: what a program printed, then a form's field, then prose."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from bot.model import Cause, Source
from bot.parsing.classify import bare_cause, rank
from bot.parsing.issue.document import BodyLine, IssueBody
from bot.parsing.issue.form import Field
from bot.parsing.issue.links import URL
from bot.parsing.issue.messages import as_message, is_own_words, printed_messages, quoted_messages
from bot.parsing.issue.templates import Filed
from bot.parsing.issue.typed_errors import TYPED_ERROR, typed_errors
from bot.rules import Rules

_MAX_QUOTED = 20

_SOURCE = re.compile(r"\b(?:raise|raises|except|throw|new|catch)\b|Warning: ")
_ABSENT = re.compile(
    r"(?i)\b(?:no|not|without|expects?|expecting|(?:should|must) (?:raise|throw|catch))"
    r"(?: an?| any| the)? `?$"
)
_SET_APART = re.compile(r"`?(?: [-–—])? [`\"]([^`\"]+ [^`\"]+)[`\"]|`? - (.*)")
_LOGGED = re.compile(r"\b(?:WARN(?:ING)?|INFO|DEBUG) +\[?[\w.$]")
# By category: a module is missing because its install failed, and a peer gone because it died.
_FOLLOWS_FROM = {"import": ("install", "compile"), "connection": ("oom", "infrastructure")}


def find_causes(
    title: str, document: IssueBody, logged: tuple[Cause, ...], filed: Filed, rules: Rules
) -> tuple[Cause, ...]:
    """Those of the best source that shows more than a wrapper."""
    prose, shown = [*document.prose(), BodyLine(title)], _shown(document)
    # The title continues no line.
    quoted = _from(Source.PROSE, [*_typed(prose[:-1], rules), *_typed(prose[-1:], rules)])
    causes = [_completed(cause, quoted) for cause in _with_sources(logged, document)]
    printed = [cause for cause in causes if cause.source > Source.PROSE]
    if any(not cause.wrapper and cause.type for cause in printed):
        return _reason_first(causes, shown, rules)
    # People quote one error several times, and shorten it for the title.
    said = sorted((cause for cause in (*causes, *quoted) if cause.type), key=rank)
    first = {cause.type: cause for cause in reversed(said)}
    typed = [first[kind] for kind in dict.fromkeys(cause.type for cause in said)]

    def sources() -> Iterator[list[Cause]]:
        yield printed
        # A template's fenced block is no output, so its message goes before a search of the lines.
        yield _from(Source.FIELD, (c for text in filed.messages[:1] for c in _filed(text, rules)))
        yield sorted(_typed([x for x in shown if not _SOURCE.search(x.text)], rules), key=rank)[:1]
        yield typed
        yield causes
        if not typed:  # what only looks like an error is no better than a wrapper with a class
            yield printed_messages(shown, rules, title)[:1]
            is_a_bots = filed.tests or filed.jobs  # whose sentences are instructions
            answer = (x for x in document.answer(Field.ERROR) if x.output or not is_a_bots)
            found = (as_message(line.text.strip("`"), rules) for line in islice(answer, 1))
            yield _from(Source.FIELD, filter(None, found))
            guesses = chain(quoted_messages(prose, rules), _named_only(prose, rules))
            yield _from(Source.PROSE, islice(guesses, 1))

    hidden_by = next((cause.type for cause in causes if cause.wrapper), None)
    for found in sources():
        if real := [cause for cause in found if not cause.wrapper]:
            keep = found if found is printed else real
            return tuple(replace(c, reported_as=c.reported_as or hidden_by) for c in keep)
    # A shell's or a build tool's last words say no more than that the issue was filed.
    return tuple(c for c in causes or typed if c.type or c.tests or c.category != "other")


def _from(source: Source, causes: Iterable[Cause]) -> list[Cause]:
    return [replace(cause, source=source) for cause in causes]


def _typed(lines: list[BodyLine], rules: Rules) -> list[Cause]:
    return [bare_cause(*error, rules) for error in islice(typed_errors(lines), _MAX_QUOTED)]


def _filed(text: str, rules: Rules) -> list[Cause]:
    """A bot is given any text that finds the failure in a log, even the test's name."""
    is_name = " " not in text or "[FAIL]" in text
    untyped = [] if is_name else [replace(bare_cause(None, text, rules), wrapper=False)]
    return _typed([BodyLine(text.partition("\n")[0], output=True)], rules) or untyped


def _reason_first(causes: list[Cause], shown: list[BodyLine], rules: Rules) -> tuple[Cause, ...]:
    """Put first the error that the root cause merely follows from, if one was pasted."""
    if reasons := _FOLLOWS_FROM.get(causes[0].category):
        found = chain(causes, printed_messages(shown, rules))
        if reason := next((cause for cause in found if cause.category in reasons), None):
            return (reason, *(cause for cause in causes if cause is not reason))
    return tuple(causes)


def _shown(document: IssueBody) -> list[BodyLine]:
    """The pasted lines, without the JVM traces that a program logged and survived."""
    shown = list(document.output())
    lines = enumerate(zip(shown, shown[2:], strict=False))
    logged = {i for i, (a, b) in lines if _LOGGED.search(a.text) and b.text.startswith("at ")}
    return [line for i, line in enumerate(shown) if i not in logged and i - 1 not in logged]


def _completed(cause: Cause, quoted: list[Cause]) -> Cause:
    """A pasted trace may be cut off where the prose gives the whole message."""
    start = cause.message.removesuffix("...").strip()
    for whole in quoted if not start or start != cause.message else ():
        if whole.type == cause.type and whole.message.startswith(start):
            whole = replace(whole, frames=cause.frames, path=cause.path, source=cause.source)
            return replace(whole, tests=cause.tests, excerpt=cause.excerpt)
    return cause


def _with_sources(logged: tuple[Cause, ...], document: IssueBody) -> Iterator[Cause]:
    """The log parsers saw the sentences too, and may take "it ran out of memory" for output."""
    for cause in logged:
        start = cause.message.partition("\n")[0][:60]
        said = [line for line in document.lines if start in line.text]
        if cause.frames or cause.tests or not said or any(line.output for line in said):
            yield cause
        elif cause.type or not any(is_own_words(x.text) and "`" not in x.text for x in said):
            yield replace(cause, source=Source.PROSE)


def _named_only(prose: list[BodyLine], rules: Rules) -> Iterator[Cause]:
    for line in prose:
        named = TYPED_ERROR.search(text := URL.sub("", line.text))
        if named and not _ABSENT.search(text[: named.start()][-40:]):
            # What follows may be the message, or the reporter's words for it.
            rest = _SET_APART.match(text, named.end())
            message = rest[rest.lastindex or 0] if rest else ""
            yield replace(bare_cause(named["type"], message, rules), generic=True)
