"""Evidence from words that a change shares with the failure. It never names a change alone."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log1p, sqrt
from statistics import median

from bot.features.suspects.clues import Clues
from bot.features.suspects.evidence import Rarity, Score, listing
from bot.features.suspects.footprint import Footprint
from bot.features.suspects.paths import is_test
from bot.features.suspects.words import whole_words, words

BM25_K, BM25_B = 1.5, 0.75  # the usual values
TEST_WORD = 0.25  # what a word of the test's source is worth, beside one of the report
RARE = 0.6  # a word is worth quoting from this rarity on


def title_words(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """A word that is rare among titles but in every patch, such as "name", means little."""
    titles = [words([change.title]) & clues.words for change in changes]
    in_titles = Rarity(titles)
    pairs = list(zip(changes, titles, strict=True))
    anywhere = Rarity([title | (change.words.keys() & clues.words) for change, title in pairs])
    for change, title in pairs:
        shared, written = in_titles.best(title), whole_words(change.title)
        total = sum(sqrt(anywhere(word)) / in_titles.counts[word] for word in shared)
        plain = (word for word in shared if word in written and word in clues.quotable)
        rare = [written[word] for word in plain if in_titles(word) >= RARE]
        reason = listing("its title shares {} with the report", rare[:3] if rare[1:] else [])
        yield Score(log1p(total), reason)


def patch_words(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """BM25 of the report's and the test's words in patches and paths, against the best."""
    query = {word: TEST_WORD * share for word, share in clues.test_words.items()}
    query |= dict.fromkeys(clues.words, 1)
    rarity = Rarity([query.keys() & change.words.keys() for change in changes])
    usual = median(change.words.total() for change in changes) + 1
    scores = [_bm25(query, change.words, rarity, usual) for change in changes]
    best = max(scores)
    return (Score(score / (best + 0.5)) for score in scores)


def _bm25(query: Mapping[str, float], counts: Counter[str], rarity: Rarity, usual: float) -> float:
    damping = BM25_K * (1 - BM25_B + BM25_B * counts.total() / usual)
    return sum(
        query[word] * rarity(word) * counts[word] / (counts[word] + damping)
        for word in sorted(query.keys() & counts.keys())
    )


def area(clues: Clues, changes: Sequence[Footprint]) -> Iterator[Score]:
    """The largest share of a changed file's path that is in the report's or the test's words."""
    known = {*clues.words, *clues.test_words}
    for change in changes:
        # The top folder is the same for all of a project's code.
        paths = [words([f.path.split("/", 1)[-1]]) for f in change.code if not is_test(f.path)]
        shares = [len(known.intersection(path)) / len(path) for path in paths if path]
        yield Score(max(shares, default=0))
