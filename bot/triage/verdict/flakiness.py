"""Whether a test is flaky, and how many passes then rule out luck."""

import math
from collections.abc import Sequence

from bot.triage.verdict.case import Case
from bot.triage.verdict.lanes import LOOKBACK, Lane
from bot.triage.verdict.observations import PASSES, Observation
from bot.triage.verdict.result import Flakiness

LUCK = 0.01
RATE_WINDOW = 50
FEWEST_PASSES = 10  # a short history overstates the rate
MOST_PASSES = 100  # beyond this the issue would never close


def find_flakiness(case: Case, lanes: Sequence[Lane]) -> Flakiness | None:
    if case.flaky is not None:
        return Flakiness.DECLARED if case.flaky else None
    since = case.reported_at - LOOKBACK
    recent = [[seen for seen in _sample(lane) if seen.at >= since] for lane in lanes]
    if any(seen.passed_on_retry and not seen.infrastructure for lane in recent for seen in lane):
        return Flakiness.RETRY
    return Flakiness.RECURRED if any(_recurs(case, lane) for lane in recent) else None


def passes_against_luck(lane: Lane) -> int:
    sample = _sample(lane)
    failures = sum(seen.own for seen in sample)
    if failures in (0, len(sample)):
        return FEWEST_PASSES
    passes = math.floor(math.log(LUCK) / math.log(1 - failures / len(sample))) + 1
    return max(FEWEST_PASSES, min(MOST_PASSES, passes))


def _sample(lane: Lane) -> list[Observation]:
    """The results up to the last failure."""
    results = [
        seen for seen in lane.observations if seen.own or (seen.mark in PASSES and seen.automatic)
    ]
    while results and not results[-1].own:
        results.pop()
    return results[-RATE_WINDOW:]


def _recurs(case: Case, results: Sequence[Observation]) -> bool:
    """Fail, pass, fail with one cause. Two failures of unknown cause may well share one."""
    healed: set[str] = set()
    failing: set[str] = set()
    for seen in results:
        if not seen.own:
            healed |= failing
            continue
        causes = case.root_causes(seen.signatures) or {"unknown"}
        if not healed.isdisjoint(causes):
            return True
        failing |= causes
    return False
