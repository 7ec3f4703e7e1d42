"""Patterns from rules files run on RE2, which takes linear time whoever wrote them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any

import re2
from pydantic import AfterValidator, ValidationInfo

# A few characters, such as \pL{300}, can compile to a program that takes a second to build.
_MAX_MEMORY = 1 << 20  # bytes for one pattern
_MAX_INSTRUCTIONS = 200_000  # for all, which is many times what the packaged ones need

_STRAY_BAR = re.compile(r"^(?:\(\?i\))?\(?\||\|\||\|\)?$")
# Words in brackets, unlike the classes in "[Ff]ail", "initiali[sz]e" and "[abc]+".
_TAG = re.compile(r"(?<![\\\w])\[([A-Za-z][A-Za-z0-9 /_:-]{1,40})\](?![\w+*?{])")
_NAME = re.compile(r"[^*\\{]{1,200}")  # without counted repeats, so quick to compile

_ESCAPE_IT = "Put a backslash before a character that stands for itself."
_FIXES = (
    (r": \(\?(?:[=!]|<[=!]|<$)", "RE2 cannot look ahead or behind."),
    (r": \\[1-9]", "RE2 has no back-references."),
    (r"repetition operator: \*", "For any text, write .* and not *."),
    (r"too large|repetition size", "Make it simpler."),
)


@dataclass(slots=True)
class PatternBudget:
    """The context of one validation."""

    left: int = _MAX_INSTRUCTIONS


@lru_cache(maxsize=2048)
def _compile(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = _MAX_MEMORY
    return re2.compile(pattern.encode(), options)


def search(pattern: str, text: str) -> bool:
    return _compile(pattern).search(text.encode(errors="replace")) is not None


@lru_cache(maxsize=64)
def _compile_all(patterns: tuple[str, ...]) -> Any:
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 32 * _MAX_MEMORY
    every = re2.Set.SearchSet(options)
    for pattern in patterns:
        every.Add(pattern.encode())
    every.Compile()
    return every


def first_match(patterns: tuple[str, ...], text: str) -> int | None:
    """The position of the first pattern that is found, in one pass for them all."""
    found = _compile_all(patterns).Match(text.encode(errors="replace")) if patterns else None
    return min(found) if found else None


def fullmatch(pattern: str, text: str) -> bool:
    return _compile(pattern).fullmatch(text.encode(errors="replace")) is not None


def _check(pattern: str, info: ValidationInfo) -> str:
    budget: PatternBudget = info.context or PatternBudget()
    if budget.left < 0:
        return pattern  # the pattern that overdrew it has failed the file
    if not pattern:
        raise ValueError("an empty pattern would match everything. Remove it, or write '.*'.")
    try:
        budget.left -= _compile(pattern).programsize
    except re2.error as error:
        said = error.args[0].decode(errors="replace")[:120]
        if "too large" in said:
            budget.left = -1
        fix = next((fix for sign, fix in _FIXES if re.search(sign, said)), _ESCAPE_IT)
        raise ValueError(f"not an RE2 pattern: {said}. {fix}") from None
    if budget.left < 0:
        raise ValueError("the patterns are too large in all. Use fewer, or repeat less with {n}.")
    if _STRAY_BAR.search(pattern) and search(pattern, "") and search(pattern, "\x01"):
        raise ValueError("a | with nothing on one side matches everything. Remove it.")
    return pattern


def _check_name(entry: str, info: ValidationInfo) -> str:
    """A name such as 'C++ lint' is no pattern, and stands for itself. '*lint' is a mistake."""
    if _NAME.fullmatch(entry):
        try:
            _compile(entry)
        except re2.error:
            entry = re2.escape(entry)
    return _check(entry, info)


def _check_phrase(phrase: str, info: ValidationInfo) -> str:
    """It is looked for in every line of every log, so a short one would be found everywhere."""
    if not re.fullmatch(r"[ -~]{6,200}", phrase):
        raise ValueError("a phrase has 6 to 200 ASCII characters. Put others under patterns.")
    _check(f"(?i){re2.escape(phrase)}", info)
    return phrase


def _check_title(pattern: str) -> str:
    """Left alone, '[CI Failure]' would put the trigger label on nearly every open issue."""
    tag = _TAG.search(pattern)
    if tag and len(set(tag[1].lower())) > 1 and not re.search("(?i)a-[fz]", tag[1]):
        raise ValueError(f"{tag[0]} matches any one of its letters. Write \\[{tag[1]}\\].")
    return pattern


Pattern = Annotated[str, AfterValidator(_check)]
NameOrPattern = Annotated[str, AfterValidator(_check_name)]
Phrase = Annotated[str, AfterValidator(_check_phrase)]
TitlePattern = Annotated[Pattern, AfterValidator(_check_title)]
