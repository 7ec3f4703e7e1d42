"""Tells a program's own words from the reporter's, where no error class marks them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from bot.model import Cause, Frame
from bot.parsing.classify import bare_cause
from bot.parsing.issue.document import BodyLine, code_spans
from bot.parsing.issue.links import URL
from bot.parsing.issue.test_commands import is_command
from bot.parsing.issue.test_names import find_tests
from bot.rules import Rules

MAX_LINES = 2_000  # each is tried against every pattern of the rules

# How programs complain, whatever the error. Particular errors are in the rules.
_COMPLAINS = re.compile(
    r"(?i)\b(?:error|fatal|fail(?:ed|ure)|cannot|can't|unable|no such|invalid|(?:un)?expected"
    r"|(?:are|is|was|were|do|does|did|could) not|not found|denied|mismatch|missing|unsupported"
    r"|differs?|too \w+|is (?:below|above))\b"
)
# `file:line: message`, as compilers, shells and test frameworks write it.
_LOCATED = re.compile(r"([\w./-]{1,200}\.\w{1,5})(?::|: line )(\d{1,9})(?::\d+)?: +(?!in )(\S+ .*)")
_MARGIN = re.compile(r"^(?:\[(?:info|error|ERROR|FAIL(?:ED)?)\]|FAIL:|E(?= {3})|>(?= \w)) +")
_NO_MESSAGE = re.compile(
    r"[-=_#>$/*@}]|\[ +[A-Z]+ +\]|\S+ :?= |\S+::\S+|\d+ ?[|)]|.*[{;]$|</?test|</?failure|<error"
    r"|(?:FAILED|FAIL|INFO|DEBUG|WARN\w*|Traceback|File|at|def|raise|except|import|if|return)\b"
    r"|(?i:expected|actual|received|left|right|got|want|severity|code) *:"  # an assertion's values
    # Verdicts and totals say that a test failed, and not why.
    r"|.*(?:\bFAILED:?$|\bFAILED in \d|\*\*\* ?F|<<< |\[FAIL\w*\]|\(Failed\)$|: Failure$|\[E\]$)"
    r"|.*(?i:\b\d+ (?:\w+ )?(?:failed|passed|failing|failures?|errors?)\b|tests run: |: failure \(\d)"
    r"|not ok \d|[✕✖✗✘×●] |Errors while running CTest|\S+ +[\w.$]+:\d+$"
)
_VERDICT = re.compile(r"\b(?:FAILED|FAILURE)\W{0,5}$|(?i:\b(?:tests?|build|job) (?:has )?fail\w+)")
_OWN_WORDS = re.compile(
    r"(?i)\b(?:i|we|it|this|seems|keeps|because|probably|maybe|looks|flak\w+)\b"
)
_CALLED_A_TEST = re.compile(r"(?i)\b(?:test|test case|spec|job) `[^`]*`")
_CIRCUMSTANCE = re.compile(r" (?:on|in|when|while|during) ")


def as_message(text: str, rules: Rules) -> Cause | None:
    """The line as an error, unless it is code, a command, a banner, a verdict or a wrapper."""
    words, frames = _MARGIN.sub("", text), tuple[Frame, ...]()
    if located := _LOCATED.fullmatch(words):
        words, frames = located[3], (Frame(located[1], int(located[2]), None, in_project=True),)
    is_banner = words.endswith(":") and len(words.split()) < 8
    if " " not in words or is_banner or _NO_MESSAGE.match(words) or is_command(words):
        return None
    if text.startswith("FAIL") and any(find_tests(words)):
        return None
    cause = replace(bare_cause(None, words, rules), frames=frames, excerpt=text)
    return None if cause.wrapper else cause


def printed_messages(lines: list[BodyLine], rules: Rules) -> Iterator[Cause]:
    """The errors among pasted lines, the surest first."""
    found = []
    for above, line in islice(pairwise([BodyLine(""), *lines]), MAX_LINES):
        if cause := as_message(line.text, rules):
            announced = above.text.endswith(":") and _COMPLAINS.search(above.text)
            is_marked = _complains(cause) or line.text.startswith("FAIL: ")
            if is_marked or cause.frames or (announced and not any(find_tests(line.text))):
                found.append((not is_marked, cause))
    # Of a test's plain messages, the last is likeliest to have failed it.
    yield from (cause for is_plain, cause in found if not is_plain)
    yield from (cause for is_plain, cause in reversed(found) if is_plain)


def quoted_messages(prose: list[BodyLine], rules: Rules) -> Iterator[Cause]:
    """Errors in code spans and block quotes, then those that the rules know by their words."""
    lines = prose[-MAX_LINES:]
    spans = (span for line in lines for span in code_spans(_CALLED_A_TEST.sub("", line.text)))
    quotes = (line.text for line in lines if line.quoted and not is_own_words(line.text))
    for text in (*islice(spans, MAX_LINES), *quotes):
        cause = as_message(text, rules)
        if cause and _complains(cause) and (cause.category != "other" or text.count(" ") > 1):
            yield replace(cause, excerpt="")
    parts = (part for line in lines for part in _tails(line.text.partition("`")[0]))
    yield from filter(None, (_literal(part, rules) for part in islice(parts, MAX_LINES)))


def is_own_words(text: str) -> bool:
    return bool(_OWN_WORDS.search(text[:60]))


def _complains(cause: Cause) -> bool:
    words = _VERDICT.sub("", URL.sub("", cause.message))
    return cause.category != "other" or bool(_COMPLAINS.search(words))


def _tails(text: str) -> list[str]:
    """The line, and what follows each of its first labels."""
    return [text, *(text[mark.end() :] for mark in islice(re.finditer(r": | - |\] ", text), 3))]


def _literal(text: str, rules: Rules) -> Cause | None:
    """Text that opens with a known error, and goes on as no sentence does."""
    opening = " ".join(text.split()[:5])
    if is_own_words(text) or any(find_tests(opening.partition(" ")[0])):
        return None
    category = bare_cause(None, opening, rules).category
    if (
        category == "other"
        or bare_cause(None, opening.partition(" ")[2], rules).category == category != "oom"
    ):
        return None
    cuts = (text[: word.start()] for word in islice(_CIRCUMSTANCE.finditer(text), 3))
    causes = (bare_cause(None, cut, rules) for cut in (*cuts, text))
    cause = next((cause for cause in causes if cause.category == category), None)
    least = 2 if category == "crash" else 4  # "timed out" is anyone's phrase
    is_copied = text[:1].isupper() or ": " in opening
    return cause if cause and is_copied and len(cause.message.split()) >= least else None
