"""Hides credentials in text from outside. Call it where the text comes in, before it is kept.

Hiding what is hidden already changes nothing, and the time is linear in the text.
"""

import re
from collections.abc import Callable, Collection
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any

import re2

from bot.model import TestId
from bot.redaction import echoes, named, random_words, shapes

REDACTED = "[redacted]"
MARK = re.compile(r"\[redacted(?::[0-9a-f]{2}|:[0-9a-f]{6})?\]")

_FINDERS = (*shapes.FINDERS, *named.FINDERS, *random_words.FINDERS)
_GUESSABLE = 16  # a shorter secret gets a digest of one byte, too little to confirm a guess
_AROUND_A_CUT = 200  # characters, enough to know a secret by


def redact(text: str) -> str:
    """Replace tokens, keys and passwords, and keep the words that say what stood there."""
    return _replace(text, lambda _: REDACTED)


def redact_error(message: str, excerpt: str) -> tuple[str, str]:
    """Together, as the message may show a secret that only the excerpt names."""
    known = {excerpt[start:end] for start, end in _secrets(excerpt)}
    return _replace(message, lambda _: REDACTED, known), redact(excerpt)


def redact_name(name: str) -> str:
    """For a test or a job. Names that differ only in a secret stay apart, by a short digest."""
    return _replace(name, _tagged)


def redact_markdown(markdown: str) -> str:
    """For what the bot has written already. Every code span and fence still ends where it did."""
    return "`".join(map(redact, markdown.split("`")))


def redact_test(test: TestId) -> TestId:
    """Each part goes by itself, as runners and people put the same parts together differently."""
    parts = test.file, test.name, test.scope, test.case
    if any(parts) and not any(map(_holds_secret, parts)):
        return test
    shown = test.id
    file, name, scope, case = hidden = [part and redact_name(part) for part in parts]
    for old, new in zip(reversed(parts), reversed(hidden), strict=True):
        shown = shown.replace(old or "", new or "")
    return TestId(redact_name(shown), file, name, scope, case, test.runner, test.source)


def head(text: str, length: int) -> str:
    """The start of a text that is yet to be redacted, with no secret cut beyond recognition."""
    if len(text) <= length:
        return text
    offset = max(0, length - _AROUND_A_CUT)
    for start, end in _secrets(text[offset : length + _AROUND_A_CUT]):
        if offset + start < length <= offset + end:
            return (text[: offset + start] + REDACTED)[:length]
    return text[:length]


def tail(text: str, length: int) -> str:
    """Likewise its end, with no secret cut off from its name."""
    cut = max(0, len(text) - length)
    offset = max(0, cut - _AROUND_A_CUT)
    near = _secrets(text[offset : cut + _AROUND_A_CUT]) if cut else []
    ends = [offset + end for _, end in near if offset + end > cut]
    if not ends:
        return text[cut:]
    return REDACTED + text[ends[-1] :]


@lru_cache(maxsize=2048)  # a log's many tests have the same few files, functions and cases
def _holds_secret(part: str | None) -> bool:
    return bool(part and _finders_for(part) and _secrets(part))


def _tagged(secret: str) -> str:
    size = 1 if len(secret) < _GUESSABLE else 3
    return f"[redacted:{blake2b(secret.encode(errors='replace'), digest_size=size).hexdigest()}]"


def _replace(text: str, mark: Callable[[str], str], known: Collection[str] = ()) -> str:
    pieces: list[str] = []
    position = 0
    for start, end in _secrets(text, known):
        pieces += (text[position:start], mark(text[start:end]))
        position = end
    return "".join(pieces) + text[position:]


def _secrets(text: str, known: Collection[str] = ()) -> list[tuple[int, int]]:
    """In order, and none touches another."""
    spans = [span for i in _finders_for(text) for span in _FINDERS[i][1](text)]
    if spans or known:
        spans += echoes.find(text, {*known, *(text[start:end] for start, end in spans)})
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return [span for span in merged if not MARK.match(text, span[0])]


def _finders_for(text: str) -> list[int]:
    """One fast pass tells which finders could find anything. For most text, none."""
    return _hints().Match(text.encode("ascii", "replace")) or []


@cache
def _hints() -> Any:
    hints = re2.Set.SearchSet()
    for hint, _ in _FINDERS:
        hints.Add(hint.encode())
    hints.Compile()
    return hints
