"""Small pieces of Markdown."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from bot.markdown import escape
from bot.model import Cause

MAX_NAME = 200
SHORT_HEADLINE, MAX_HEADLINE, MIN_SENTENCE = 100, 200, 20
# Quotes and brackets are matched only to step over them.
_SENTENCE_END = re.compile(
    r"""(?<!\w)'[^'\n]*'|"[^"\n]*"|\([^()\n]*\)|\[[^\[\]\n]*\]|\b(?:e\.g|i\.e|vs|etc)\."""
    r"|(?P<end>(?<![.\s])[.!?](?=\s+[A-Z])|(?<![:,\s])(?=[ \t]*\n))"
)


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Sequence[str], limit: int) -> str:
    rest = len(items) - limit
    return ", ".join(items[:limit]) + (f" and {rest} more" if rest > 0 else "")


def bullets(lines: Sequence[str], limit: int) -> str:
    rest = [f"… and {len(lines) - limit} more"] if len(lines) > limit else []
    return "\n".join(f"- {line}" for line in (*lines[:limit], *rest))


def table(columns: Mapping[str, Sequence[str]]) -> str:
    """Cells by heading. An empty column is left out."""
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    lines = [list(columns), ["---"] * len(columns), *zip(*columns.values(), strict=True)]
    return "\n".join(f"| {' | '.join(map(escape.cell, line))} |" for line in lines if line)


def moment(at: datetime) -> str:
    """Never relative, which would force edits."""
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def error(cause: Cause, limit: int) -> str:
    return escape.code(error_text(cause), limit)


def headline(cause: Cause) -> str:
    """Plain text: the error, or the first sentence of a long one."""
    return first_sentence(error_text(cause), len(cause.type or ""))


def first_sentence(text: str, lead: int = 0) -> str:
    """Of a long text, whose first `lead` characters are no part of the sentence."""
    if len(text) <= SHORT_HEADLINE:
        return text
    ends = (m.end() for m in _SENTENCE_END.finditer(text[:MAX_HEADLINE]) if m["end"] is not None)
    if end := next((at for at in ends if at >= lead + MIN_SENTENCE), None):
        return text[:end]
    return text if len(text) <= MAX_HEADLINE else f"{text[: MAX_HEADLINE - 1].rstrip()}…"


def error_text(cause: Cause) -> str:
    """A step's message goes on with the lines near it, which make no sentence."""
    first = cause.message.partition("\n")[0]
    message = cause.message if cause.step is None or first.endswith(":") else first
    return ": ".join(filter(None, (cause.type, message)))
