"""Patterns from rules files run on RE2, which takes linear time whoever wrote them."""

import re
from functools import lru_cache
from typing import Annotated, Any

import re2
from pydantic import AfterValidator

_ESCAPE_IT = "Put a backslash before a character that stands for itself."
_FIXES = (
    (r": \(\?(?:[=!]|<[=!]|<$)", "RE2 cannot look ahead or behind."),
    (r": \\[1-9]", "RE2 has no back-references."),
    (r"repetition operator: \*", "For any text, write .* and not *."),
    (r"too large|repetition size", "Make it simpler."),
)


@lru_cache(maxsize=2048)
def _compile(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern.encode(), options)


def search(pattern: str, text: str) -> bool:
    return _compile(pattern).search(text.encode(errors="replace")) is not None


def _check(pattern: str) -> str:
    if not pattern:
        raise ValueError("an empty pattern would match everything. Remove it, or write '.*'.")
    try:
        _compile(pattern)
    except re2.error as error:
        said = error.args[0].decode(errors="replace")[:120]
        fix = next((fix for sign, fix in _FIXES if re.search(sign, said)), _ESCAPE_IT)
        raise ValueError(f"not an RE2 pattern: {said}. {fix}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_check)]
