"""Finds the error underneath, in a chain of errors or inside a message."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from bot.model import Cause, Frame
from bot.parsing.classify import classify
from bot.parsing.findings import Certainty, LoggedError, links
from bot.parsing.frames import place_frames
from bot.parsing.paths import in_repository
from bot.rules import Rules, search

Classifier = Callable[[str | None, str], Cause]

_PACKAGE = r"(?:[a-z_]\w{0,60}+\.)"
_OUTER = r"(?:[A-Z]\w{0,60}+\$){0,3}"
_NAME = r"(?P<type>[A-Z]\w{0,60}(?:Error|Exception))"
_CLASS = rf"{_PACKAGE}{{0,10}}{_OUTER}{_NAME}"
_LEADING_ERROR = re.compile(rf"(?:[^\n]{{0,200}}:\n)?{_CLASS}: +(?=\S)")
_QUOTED_ERROR = re.compile(rf"\b{_CLASS}: +(?=\S)")
# The JVM gives a wrapper its cause's class and message as its own message.
_JVM_ERROR = re.compile(
    rf"(?:Caused by: |.*?; nested exception is:?\s+)?{_PACKAGE}{{2,10}}{_OUTER}"
    r"(?P<type>(?:[A-Z]\w{0,60})?(?:Error|Exception|Failure))(?::\s+|:?$|\n)"
)
_PASSED_ON = re.compile(rf".*?: {_CLASS}: +(?=\S)")
_REPR = re.compile(rf"{_CLASS}\((?:(?P<quote>['\"])(?P<text>.*)(?P=quote),?|(?P<values>.*))\)")
_RAISED = re.compile(rf"<Future at \w+ state=finished raised {_NAME}>")  # tenacity's RetryError
_NONDESCRIPT = ("Error", "Exception", "RuntimeException")
_ABOUT_A_CLASS = ("ClassNotFoundException", "NoClassDefFoundError", "ClassCastException")
# A first line that only says that the real message follows.
_BANNER = re.compile(
    r"(?:Received unexpected error:|(?:Une|E)xpected error:|Expected success, but got an error:"
    r"|(?:Multiple Failures \(\d+ failures?\)|The following (?:\d+ )?assertions? failed:"
    r"|The following asserts failed:)(?:\n-- failure 1 --)?|[-=*_#~]{3,})\n(?:1\) )?(?=.)"
)
_CHECKING_CODE = re.compile(r"(?i)test|assert|expect|check|verif|compar|bench|eval|spec\b")
_OWN_WORDS = re.compile(r"(?!assert\b|Expected\b)(?:[\w.'-]+[:,]? ){3}")
# Python code asks by trying. One of these, caught on the spot, is an answer and not a fault.
_LOOKUPS = frozenset(
    ("KeyError", "IndexError", "AttributeError", "ImportError", "ModuleNotFoundError")
)
_SIGNALS = frozenset(
    ("StopIteration", "StopAsyncIteration", "CancelledError", "Empty", "WouldBlock")
)


def classifier(rules: Rules) -> Classifier:
    """Each error is tried against every rule, and a log repeats its errors: so remember them."""
    return cache(lambda kind, message: _unwrap(classify(Cause(kind, message), rules), rules))


def root_of(
    error: LoggedError, classified: Classifier, rules: Rules, packages: frozenset[str], folder: str
) -> Cause:
    chain = _until_a_lookup(list(links(error)))
    causes = [classified(link.type, link.message) for link in chain]
    depth = max(range(len(chain)), key=lambda i: (_tells(causes[i]), i))
    root, cause = chain[depth], causes[depth]
    printed, frames = root.frames, place_frames(root.frames, packages)
    # The error underneath may have been raised and caught inside a library.
    for outer in reversed(chain[:depth]):
        if not any(frame.in_project for frame in frames):
            printed, frames = outer.frames + printed, place_frames(outer.frames, packages) + frames
    own = [raw.file for raw, frame in zip(printed, frames, strict=True) if frame.in_project]
    is_exit = error.step is not None and error.certainty is Certainty.LAST_WORDS
    hidden_by = error.type if error.type != cause.type else None
    return replace(
        cause,
        frames=frames,
        generic=error.guessed or (cause.generic and not _is_broken_invariant(cause, frames, rules)),
        wrapper=cause.wrapper or is_exit,
        step=error.step,
        reported_as=hidden_by,
        excerpt="\n".join(root.excerpt),
        path=in_repository(own[-1], folder) if own else "",
    )


def _is_broken_invariant(cause: Cause, frames: tuple[Frame, ...], rules: Rules) -> bool:
    """An assertion with its own sentence, in the code under test, is as specific as any error."""
    if (cause.type, cause.category) != ("AssertionError", "assertion") or not frames:
        return False
    site = frames[-1]
    if not site.in_project or "/" not in site.file or not site.function:
        return False
    if _CHECKING_CODE.search(f"{site.file} {site.function}") or not _OWN_WORDS.match(cause.message):
        return False
    return not any(search(p, f"{cause.type}: {cause.message}") for p in rules.errors.generic)


def _until_a_lookup(chain: list[LoggedError]) -> list[LoggedError]:
    """Stop above a failed look-up whose handler went another way, and failed there."""
    for depth, outer in enumerate(chain):
        inner = outer.context
        if inner and inner.type in _LOOKUPS and len(inner.frames) == 1 and outer.frames:
            handler, raiser = inner.frames[0], outer.frames[-1]
            called = [(f.file, f.function) for f in outer.frames[:-1]]
            if (handler.file, handler.function) in called and "log" not in raiser.file:
                return chain[: depth + 1]
    return chain


def _tells(cause: Cause) -> int:
    if cause.type in _SIGNALS:
        return 0
    if cause.wrapper:
        return 1
    return 3 if cause.message or cause.category != "timeout" else 2


def _unwrap(cause: Cause, rules: Rules) -> Cause:
    """`CompilerError: NameError: x` is a NameError."""
    for _ in range(4):
        if banner := _BANNER.match(cause.message):
            # It keeps its category: the banner may be all that shows an assertion.
            cause = replace(cause, message=cause.message[banner.end() :])
        if (inner := _inside(cause)) is None:
            break
        cause = classify(inner, rules)
    return cause


def _inside(cause: Cause) -> Cause | None:
    kind, message = cause.type, cause.message
    found = None if kind in _ABOUT_A_CLASS else _JVM_ERROR.match(message)
    if kind and kind != "AssertionError" and not found:
        if shown := _REPR.fullmatch(message):
            return Cause(shown["type"], shown["text"] or shown["values"] or "")
        if raised := _RAISED.search(message):
            return Cause(raised["type"], "")
        found = _LEADING_ERROR.match(message)
        found = found or (_PASSED_ON.match(message) if kind in _NONDESCRIPT else None)
    if kind and cause.wrapper and not found:
        found = _QUOTED_ERROR.search(message)
    return Cause(found["type"], message[found.end() :]) if found else None
