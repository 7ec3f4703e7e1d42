"""Small pieces of Markdown."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.markdown import escape
from bot.model import Cause

MAX_NAME = 200


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def listing(items: Sequence[str], limit: int) -> str:
    rest = len(items) - limit
    return ", ".join(items[:limit]) + (f" and {rest} more" if rest > 0 else "")


def bullets(lines: Sequence[str], limit: int) -> str:
    rest = [f"… and {len(lines) - limit} more"] if len(lines) > limit else []
    return "\n".join(f"- {line}" for line in (*lines[:limit], *rest))


def moment(at: datetime) -> str:
    """Never relative, which would force edits."""
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def error(cause: Cause, limit: int) -> str:
    """A step's message goes on with the lines near it, which make no sentence."""
    first = cause.message.partition("\n")[0]
    message = cause.message if cause.step is None or first.endswith(":") else first
    return escape.code(": ".join(filter(None, (cause.type, message))), limit)
