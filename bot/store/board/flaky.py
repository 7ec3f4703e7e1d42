"""The tests that fail and pass again most often in main's latest builds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection

from bot.model import JobKey, TestId
from bot.store.board.failing import tests_by_id
from bot.store.board.rounds import Recent, Round

MAX_TESTS = 200  # enough for a filter to choose from
TOO_MANY_TO_BE_FLAKES = 25  # failures in one job of one build

_NOTHING: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class FlakyTest:
    test: TestId
    job: str
    flakes: int  # times that it started to fail with a recurring cause, or needed a retry
    retries: int  # of those, the times that it passed on the same commit
    failures: int  # builds
    builds: int


class _Tally(NamedTuple):
    flakes: int
    retries: int
    failures: int
    builds: int
    test_id: int
    job: JobKey


def load(connection: Connection, recent: Recent) -> list[FlakyTest]:
    """The flakiest first. Private pipelines are left out."""
    every = (tally for key, rounds in recent.rounds.items() for tally in _tallies(key, rounds))
    top = sorted(every, reverse=True)[:MAX_TESTS]
    named = tests_by_id(connection, {tally.test_id for tally in top})
    return [
        FlakyTest(named[t.test_id], t.job.name, t.flakes, t.retries, t.failures, t.builds)
        for t in top
        if t.test_id in named
    ]


def _tallies(job: JobKey, rounds: Sequence[Round]) -> Iterator[_Tally]:
    """A spell of failures is a breakage, unless its cause returns or a retry ends it."""
    spells: dict[int, list[set[str]]] = defaultdict(list)  # each one's first signatures
    retries: dict[int, int] = defaultdict(int)
    failures: dict[int, int] = defaultdict(int)
    failing: set[int] = set()
    builds, sha = 0, ""
    for each in rounds:
        failed = _NOTHING if each.clean else _failed_tests(each)
        if not each.build.disclosable or len(failed) > TOO_MANY_TO_BE_FLAKES:
            continue
        builds += 1
        if failed:
            for test in failed:
                failures[test] += 1
            for test in failed - failing:
                tried = (attempt for attempt in each.attempts if test in attempt.failed)
                spells[test].append({name for attempt in tried for name in attempt.signatures})
            failing |= failed
        if failing and _is_complete(each):
            still = {test for final in each.finals for test in final.failed}
            for test in (failing if each.build.sha == sha else failed) - still:
                retries[test] += 1
            failing &= still
        sha = each.build.sha
    for test, its in spells.items():
        if flakes := max(_recurring(its), retries[test]):
            yield _Tally(flakes, retries[test], failures[test], builds, test, job)


def _failed_tests(each: Round) -> frozenset[int]:
    its_own = [a.failed | a.retried for a in each.attempts if not a.infrastructure]
    return _NOTHING.union(*its_own)


def _recurring(spells: Sequence[set[str]]) -> int:
    """Those that share a cause with another. Two without a known cause may be the same."""
    if len(spells) == 1:
        return 0
    seen = Counter(name for spell in spells for name in spell or [""])
    return sum(any(seen[name] > 1 for name in spell or [""]) for spell in spells)


def _is_complete(each: Round) -> bool:
    """Whether a test that is not among its failures can be taken not to have failed."""
    finals = each.finals
    return len(finals) >= finals[0].shards and all(f.green or f.whole_log for f in finals)
