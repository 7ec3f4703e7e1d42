"""Names and words, as they are compared between a failure and a change."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{2,79}")
_PIECE = re.compile(
    # LoRA, MoE and gRPC are single words, though their case changes. ToJSON is two.
    r"(?:(?!To|Is|As|Of|In|On|By|No)[A-Z][a-z]|(?<![A-Za-z])[a-z])[A-Z]+(?![a-z])[0-9]*"
    r"|[A-Z]+(?![a-z])[0-9]*|[A-Z]?[a-z]+[0-9]*"
)
_RUN = re.compile(r"[A-Za-z0-9]{2,80}")
_ENDING = re.compile(r"(?<=\w{4})(?:ization|ation|ized|ize|ing|ed|er|or|e)$")

# Grammar, and what any report says whatever broke.
_EMPTY = frozenset(
    """
    a after all an and are as at be been before but by can cannot did do does for from has have if
    in into is it its no not of on or should than that the their then there this to was were when
    which while will with ci bug test tests testing fail fails failed failing failure error errors
    exception assert assertion main nightly red py def import return self src above below see seen
    log logs stack trace traceback summary object attribute occurred encountered raised raises
    branch job jobs run runs running some sometimes often time times begun now since also only
    about more most other such these those what where how why would could may might must
    we our you they them so up out off over via per any each both same new use used using fix
    flaky broken expected actual got want value true false none null nil
    """.split()  # noqa: SIM905
)


def names(text: str) -> set[str]:
    """Whole identifiers."""
    return set(_NAME.findall(text))


def pieces(name: str) -> int:
    """How many words it is made of. From two on, it is written as only code is."""
    return len(_PIECE.findall(name))


def whole_words(text: str) -> dict[str, str]:
    """Those that are fit to quote, as they are written, by stem."""
    runs = (run for run in _RUN.findall(text) if len(run) > 2 and run[0].isalpha())
    return {_stem(run.lower()): run for run in runs if run.lower() not in _EMPTY}


def words(texts: Iterable[str]) -> frozenset[str]:
    """Their stems. `PriceLists` gives pricelist, price and list."""
    return frozenset(stem for text in texts for run in _RUN.findall(text) for stem in _split(run))


def count_words(text: str) -> Counter[str]:
    """How often each stem occurs."""
    counts: Counter[str] = Counter()
    for run, times in Counter(_RUN.findall(text)).items():
        for stem in _split(run):
            counts[stem] += times
    return counts


@lru_cache(maxsize=10_000)
def _split(run: str) -> frozenset[str]:
    parts = (piece.lower() for piece in (run, *_PIECE.findall(run)))
    informative = (word for word in parts if len(word) > 1 and word[0].isalpha())
    return frozenset(_stem(word) for word in informative if word not in _EMPTY)


def _stem(word: str) -> str:
    singular = word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] != "s" else word
    return _ENDING.sub("", singular)
