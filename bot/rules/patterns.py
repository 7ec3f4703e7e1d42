"""Patterns from rules files run on RE2, which takes linear time whoever wrote them."""

from functools import lru_cache
from typing import Annotated, Any

import re2
from pydantic import AfterValidator


@lru_cache(maxsize=2048)
def _compile(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    return re2.compile(pattern.encode(), options)


def search(pattern: str, text: str) -> bool:
    return _compile(pattern).search(text.encode(errors="replace")) is not None


def _check(pattern: str) -> str:
    try:
        _compile(pattern)
    except re2.error as error:
        raise ValueError(f"not an RE2 pattern: {error.args[0].decode(errors='replace')}") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_check)]
