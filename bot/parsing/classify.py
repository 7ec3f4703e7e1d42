"""Sorts an error into the kinds that the rules describe."""

from dataclasses import replace

from bot.model import Cause
from bot.rules import Category, Errors, Rules, search


def classify(cause: Cause, rules: Rules) -> Cause:
    """Fill in `category`, `generic`, `wrapper` and `infrastructure`."""
    text = f"{cause.type}: {cause.message}" if cause.type else cause.message
    errors = rules.errors
    category = category_of(text, errors)
    return replace(
        cause,
        category=category.name if category else "other",
        generic=bool(category and category.generic) or _matches(errors.generic, text),
        wrapper=is_wrapper(text, errors),
        infrastructure=bool(category and category.infrastructure),
    )


def category_of(text: str, errors: Errors) -> Category | None:
    lower = text.lower()
    fitting = (c for c in errors.categories if _has_phrase(c, lower) or _matches(c.patterns, text))
    return next(fitting, None)


def category_with_phrase(line: str, errors: Errors) -> Category | None:
    lower = line.lower()
    return next((category for category in errors.categories if _has_phrase(category, lower)), None)


def is_wrapper(text: str, errors: Errors) -> bool:
    return _matches(errors.wrappers, text)


def bare_cause(kind: str | None, message: str, rules: Rules) -> Cause:
    """Make a cause of an error that was quoted without a trace."""
    return classify(Cause(kind, message.strip()), rules)


def rank(cause: Cause) -> tuple[bool, bool]:
    """A key for a stable sort that puts the most specific cause first."""
    return cause.wrapper, not cause.message


def _has_phrase(category: Category, lower: str) -> bool:
    return any(phrase.lower() in lower for phrase in category.phrases)


def _matches(patterns: tuple[str, ...], text: str) -> bool:
    return any(search(pattern, text) for pattern in patterns)
