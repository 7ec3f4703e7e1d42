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

_CLASS = r"(?:[a-z_]\w{0,60}\.){0,10}([A-Z]\w{0,60}(?:Error|Exception))"
_LEADING_ERROR = re.compile(rf"(?:[^\n]{{0,200}}:\n)?{_CLASS}: +(?=\S)")
_QUOTED_ERROR = re.compile(rf"\b{_CLASS}: +(?=\S)")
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
        inner = _LEADING_ERROR.match(cause.message) if cause.type != "AssertionError" else None
        if inner is None and cause.wrapper:
            inner = _QUOTED_ERROR.search(cause.message)
        if inner is None or cause.type is None:
            break
        cause = classify(Cause(inner[1], cause.message[inner.end() :]), rules)
    return cause
