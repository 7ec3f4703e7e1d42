"""Since when a failure has lasted, over all the tests and jobs that show it."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.history.model.observations import Observation
from bot.history.model.series import Series


@dataclass(frozen=True, slots=True)
class Onset:
    first: Observation
    after_a_pass: bool  # otherwise it may have begun earlier


def onset_of(all_series: Iterable[Series]) -> Onset | None:
    """None unless one of them is failing now."""
    starts = [(first, series) for series in all_series if (first := series.failing_since)]
    if not starts:
        return None
    first = min((seen for seen, _ in starts), key=lambda seen: seen.order)
    passed = any(
        seen.clears and seen.order < start.order
        for start, series in starts
        if start.position == first.position
        for seen in series.observations
    )
    return Onset(first, passed)
