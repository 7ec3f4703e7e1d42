"""How long a failure has lasted, and in which runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from bot.history.model.flakiness import FLAKES_LAST
from bot.history.model.observations import Observation
from bot.history.model.series import Series

MAX_RUNS = 20  # that are kept of one streak


class FailedRun(NamedTuple):
    position: int
    sha: str
    build: int  # its number
    url: str  # of the job
    created_at: datetime  # of the build
    finished_at: datetime
    retries: int = 0  # that failed in the same way


@dataclass(frozen=True, slots=True)
class Streak:
    first: FailedRun
    latest: tuple[FailedRun, ...]  # oldest first
    count: int
    after_pass: bool  # False: it may have begun before all that is known
    automatic: bool  # not only in builds that someone started by hand


def streak_of(series: Series, last: Observation, causes: frozenset[str] = frozenset()) -> Streak:
    """One outage has many messages."""
    if last.infrastructure:
        causes = causes.union(*(seen.signatures for seen in series.failures if seen.infrastructure))
    return _streak(series, series.streak(last, causes))


def last_own_failure(series: Series) -> Observation | None:
    return next((s for s in series.failures[::-1] if s.own and not s.infrastructure), None)


def recurrence_of(series: Series, as_of: datetime) -> Streak | None:
    """The recent failures with the cause of the last one, if it passed between or on a retry."""
    if (last := last_own_failure(series)) is None:
        return None
    alike = series.streak(last, flaky=True)
    recent = [seen for seen in alike if seen.own and seen.at >= as_of - FLAKES_LAST]
    passes = [seen.order for seen in series.observations if seen.clears]
    apart = (
        a.passed_on_retry or any(a.order < order < b.order for order in passes)
        for a, b in pairwise(recent)
    )
    return _streak(series, recent) if recent and (last.passed_on_retry or any(apart)) else None


def _streak(series: Series, failures: Sequence[Observation]) -> Streak:
    return Streak(
        _failed_run(failures[0]),
        tuple(map(_failed_run, failures[-MAX_RUNS:])),
        len(failures),
        any(seen.clears and seen.order < failures[0].order for seen in series.observations),
        any(seen.run.build.automatic for seen in failures),
    )


def _failed_run(seen: Observation) -> FailedRun:
    build = seen.run.build
    return FailedRun(
        seen.position, build.sha, build.ref.number, seen.run.job.url, build.created_at, seen.at
    )
