"""Sorts an error into the kinds that the rules describe."""

from dataclasses import replace
from functools import lru_cache

import re2

from bot.model import Cause
from bot.rules import Category, Errors, Rules, first_match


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
    patterns, owners = _patterns(errors.categories)
    found = first_match(patterns, text)
    return None if found is None else owners[found]


def category_with_phrase(line: str, errors: Errors) -> Category | None:
    lower = line.lower()
    for category in errors.categories:
        for phrase in category.phrases:
            if phrase.lower() in lower:
                return category
    return None


def is_wrapper(text: str, errors: Errors) -> bool:
    return _matches(errors.wrappers, text)


def bare_cause(kind: str | None, message: str, rules: Rules) -> Cause:
    """Make a cause of an error that was quoted without a trace."""
    return classify(Cause(kind, message.strip()), rules)


def rank(cause: Cause) -> tuple[bool, bool]:
    """A key for a stable sort that puts the most specific cause first."""
    return cause.wrapper, not cause.message


def as_pattern(phrase: str) -> str:
    return f"(?i:{re2.escape(phrase)})"


@lru_cache(maxsize=16)
def _patterns(categories: tuple[Category, ...]) -> tuple[tuple[str, ...], list[Category]]:
    owned = [(p, c) for c in categories for p in (*c.patterns, *map(as_pattern, c.phrases))]
    return tuple(pattern for pattern, _ in owned), [category for _, category in owned]


def _matches(patterns: tuple[str, ...], text: str) -> bool:
    return first_match(patterns, text) is not None
