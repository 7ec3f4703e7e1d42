"""Reads a runner's closing counts by their words."""

from collections import Counter

from bot.model import Counts
from bot.parsing.formats.patterns import compiled

_NUMBER_FIRST = r"(?<![\d.])(?P<number>\d{1,9}) (?P<word>[A-Za-z]+)"
_WORD_FIRST = r"\b(?P<word>[A-Za-z]+):? +(?P<number>\d{1,9})\b"
_KINDS = {
    "total": "total example run test spec doctest property properties feature scenario count",
    "passed": "passed passe succeeded",
    "failed": "failed fail failure error invalid",
    "skipped": "skipped skip pending omission ignored canceled incomplete excluded",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}


def numbers_in(summary: str) -> Counter[str]:
    """Read "3 runs, 1 failures" or "Tests: 3, Failed: 1" as a number for each kind."""
    numbers: Counter[str] = Counter()
    for found in compiled(_NUMBER_FIRST if summary[0].isdigit() else _WORD_FIRST).finditer(summary):
        word = found["word"].lower()
        if kind := _KIND_OF.get(word) or _KIND_OF.get(word.removesuffix("s")):
            numbers[kind] += int(found["number"])
    return numbers


def counts_of(numbers: dict[str, int]) -> Counts:
    failed, skipped = numbers.get("failed", 0), numbers.get("skipped", 0)
    ran = numbers.get("ran", numbers.get("total", 0) - skipped)
    return Counts(numbers.get("passed", max(0, ran - failed)), failed, skipped)
