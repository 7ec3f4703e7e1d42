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

_MAX_LINES = 1_000  # each is tried against every pattern of the rules

# How programs complain, whatever the error. Particular errors are in the rules.
_COMPLAINS = re.compile(
    r"(?i)\b(?:error|fatal|fail(?:ed|ure)|cannot|can't|unable|no such|invalid|(?:un)?expected"
    r"|(?:are|is|was|were|do|does|did|could) not|not (?:found|enough)|denied|mismatch|missing"
    r"|unsupported|differs?|exceeded|too \w+|is (?:below|above))\b"
)
# `file:line: message`, as compilers, shells and test frameworks write it.
_LOCATED = re.compile(r"([\w./-]{1,200}\.\w{1,5})(?::|: line )(\d{1,9})(?::\d+)?: +(?!in )(\S+ .*)")
_MARGIN = re.compile(r"^(?:\[(?i:info|error|fail(?:ed)?)\]|FAIL:|Error:(?=  )|E(?= {3})) +")
# Source, frames in any language, and an assertion's values.
_NO_MESSAGE = re.compile(
    r"[-+=_#>$/*@}]|\S+ :?= |\w+=|\S+:\d+:$|\S+::\S+|\d+ ?[|)]|.*[{;]$|</?(?:test|failure|error)"
    r"|(?:FAILED|FAIL|INFO|DEBUG|WARN\w*|Traceback|File|at|def|raise|except|import|if|return)\b"
    r"|(?i:actual|received|left|right|got|want|severity|code) *:|\w\w? [A-Z]\w+\.[\w.<>]+\("
    # Verdicts and totals say that a test failed, and not why.
    r"|.*(?:\bFAILED:?$|\bFAILED in \d|\*\*\* ?F|<<< |\[FAIL\w*\]|\(Failed\)$|: Failure$|\[E\]$)"
    r"|.*(?i:\b\d+ (?:\w+ )?(?:failed|passed|failing|failures?)\b|tests run: |total: +\d+, err)"
    r"|.*(?i:: failure \(\d)|ERROR: \w+ \([\w.]+\)|.*\[It\] |(?i:test failed at) \S+$"
    r"|.*(?i:failed \d+ times)|\[ +[A-Z]+ +\]|not ok \d|[✕✖✗✘×●•] |Errors while running"
    r"|Test Suite '|Executed \d+ tests?"
    r"|\S+ +[\w.$]+:\d+$|.*PASS \[expected|(?i:[\w ]*(?:outcome|status|result)\W+fail\w*$)"
)
_VERDICT = re.compile(r"\b(?:FAILED|FAILURE)\W{0,5}$|(?i:\b(?:tests?|build|job) (?:has )?fail\w+)")
_OWN_WORDS = re.compile(r"(?i)\b(?:i|we|it|this|seems|keeps|because|probably|maybe|looks|e\.g)\b")
_CALLED_A_TEST = re.compile(r"(?i)\b(?:test|test case|spec|job) `[^`]*`")
_NEVER_PARAPHRASED = ("crash", "gpu", "oom", "infrastructure")  # unlike "Timed out again"
_HAS_VALUES = re.compile(r"\dms\b|^Expected .*[\d'<]|^Assertion failed:? ['`]")
_CIRCUMSTANCE = re.compile(r" (?:on|in|when|while|during) ")


def as_message(text: str, rules: Rules) -> Cause | None:
    """The line as an error, unless it is code, a command, a verdict or a wrapper."""
    words, frames = _MARGIN.sub("", text), tuple[Frame, ...]()
    if located := _LOCATED.fullmatch(words):
        words, frames = located[3], (Frame(located[1], int(located[2]), None, in_project=True),)
    if " " not in words or _NO_MESSAGE.match(words) or is_command(words):
        return None
    if text.startswith(("FAIL", "ERROR: test")) and any(find_tests(words)):
        return None
    cause = replace(bare_cause(None, words, rules), frames=frames, excerpt=text)
    return None if cause.wrapper else cause


def printed_messages(lines: list[BodyLine], rules: Rules, title: str = "") -> list[Cause]:
    """The errors among pasted lines, the surest first. What the title quotes is surest."""
    quoted = [span for span in code_spans(title) if span.count(" ") > 2]
    ranked: list[tuple[int, int, Cause]] = []
    for above, line in islice(pairwise([BodyLine(""), *lines]), _MAX_LINES):
        if cause := as_message(line.text, rules):
            announced = above.text.endswith(":") and _COMPLAINS.search(above.text)
            is_reason = line.text.startswith("FAIL: ") or (
                announced and not any(find_tests(line.text))
            )
            is_quoted = cause.message in title or any(span in line.text for span in quoted)
            if is_quoted and (_complains(cause) or _COMPLAINS.search(above.text)):
                ranked.append((-1, len(ranked), cause))
            elif is_reason or _complains(cause):
                ranked.append((2 if line.text.endswith(":") else 0, len(ranked), cause))  # a banner
            elif cause.frames:  # of a test's plain messages, the last likeliest failed it
                ranked.append((1, -len(ranked), cause))
    return [cause for *_, cause in sorted(ranked)]


def quoted_messages(prose: list[BodyLine], rules: Rules) -> Iterator[Cause]:
    """Errors in code spans and block quotes, then those that the rules know by their words."""
    lines = prose[-_MAX_LINES:]
    spans = (span for line in lines for span in code_spans(_CALLED_A_TEST.sub("", line.text)))
    quotes = (line.text for line in lines if line.quoted and not is_own_words(line.text))
    for text in (*islice(spans, _MAX_LINES), *quotes):
        cause = as_message(text, rules)
        if cause and _complains(cause) and (cause.category != "other" or text.count(" ") > 1):
            yield replace(cause, excerpt="")
    for text in (line.text.partition("`")[0] for line in lines):
        starts = [0, *(label.end() for label in islice(re.finditer(r": | - |\] ", text), 3))]
        yield from filter(None, (_literal(text[start:], rules) for start in starts))


def is_own_words(text: str) -> bool:
    return bool(_OWN_WORDS.search(text[:60]))


def _complains(cause: Cause) -> bool:
    words = _VERDICT.sub("", URL.sub("", cause.message))
    return cause.category != "other" or bool(_COMPLAINS.search(words))


def _literal(text: str, rules: Rules) -> Cause | None:
    """Text that opens with an error that the rules know, in words that nobody would choose."""
    if not re.match(r"[A-Z]|[a-z ]+: ", text) or is_own_words(text):
        return None
    first, *rest = re.sub(r"^[A-Z]+ (?=out )", "", text).split()[:5]
    category = bare_cause(None, " ".join([first, *rest]), rules).category
    if category == "other" or category == bare_cause(None, " ".join(["…", *rest]), rules).category:
        return None
    cuts = (text[: word.start()] for word in islice(_CIRCUMSTANCE.finditer(text), 3))
    causes = (bare_cause(None, cut, rules) for cut in (*cuts, text))
    cause = next((cause for cause in causes if cause.category == category), None)
    is_copied = category in _NEVER_PARAPHRASED or _HAS_VALUES.search(text)
    return cause if cause and is_copied and " " in cause.message else None
