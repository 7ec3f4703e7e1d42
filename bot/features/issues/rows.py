"""Rows of results: one for each test function and job, however many cases failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.features.issues.evidence import whole_function
from bot.features.issues.verdict.result import Progress, Verdict, Why
from bot.history.model.observations import Mark, Observation
from bot.history.model.visibility import visible_mark
from bot.model import JobKey, TestId

RESULTS = (Mark.PASSED, Mark.INFERRED, Mark.FAILED, Mark.CRASHED)
STILL_READING = (Why.LOG_UNREAD, Why.INCOMPLETE)


@dataclass(frozen=True, slots=True)
class Row:
    test: TestId | None  # the function, when there are several cases
    cases: int
    progress: Progress  # of the case that is furthest from closing

    @property
    def recent(self) -> list[Observation]:
        """Oldest first. A build that tells nothing new adds nothing, so it causes no edit."""
        informative = (
            seen
            for seen in self.progress.series.observations
            if seen.mark not in (Mark.RUNNING, Mark.UNKNOWN)
        )
        return [
            seen
            for mark, streak in groupby(informative, key=lambda seen: visible_mark(seen))
            for seen in (streak if mark in RESULTS else [next(streak)])
        ]

    @property
    def failures(self) -> list[Observation]:
        """The latest streak of failures."""
        series = self.progress.series
        visible = [seen for seen in series.failures if visible_mark(seen) in RESULTS]
        return series.streak(visible[-1]) if visible else []


def rows_of(verdict: Verdict) -> list[Row]:
    groups: dict[tuple[TestId | None, JobKey | None, str | None], list[Progress]] = {}
    for each in verdict.progress:
        series = each.series
        function = whole_function(series.test) if series.test else None
        groups.setdefault((function, series.job, series.job_name), []).append(each)
    return [
        Row(
            function if len(group) > 1 else group[0].series.test, len(group), furthest_behind(group)
        )
        for (function, _, _), group in groups.items()
    ]


def furthest_behind(progress: Sequence[Progress]) -> Progress:
    return max(progress, key=lambda each: (not each.enough, each.needed - len(each.passes)))
