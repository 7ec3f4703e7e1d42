"""Rows that tell one story, folded into one: a test's matrix legs, and many tests."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.features.issues.rows import RESULTS, STILL_READING, Row, rows_of
from bot.features.issues.triage import Triage
from bot.features.issues.verdict.result import Obstacle, Why
from bot.history.model.observations import Mark, Observation
from bot.history.model.series import Series
from bot.history.model.visibility import visible_mark

MANY_TESTS = 4  # fewer keep their own rows, and so their own links
# Their advice is about one job.
_PER_JOB = (Why.JOB_GONE, Why.JOB_UNSEEN, Why.ELSEWHERE, Why.STEP_SKIPPED, Why.STEP_FAILS)


@dataclass(frozen=True)
class Fold:
    """Every one of some tests in every one of some jobs, of one pipeline."""

    by_test: tuple[tuple[Row, ...], ...]

    @property
    def lead(self) -> Row:
        return self.by_test[0][0]

    @property
    def rows(self) -> list[Row]:
        return [row for legs in self.by_test for row in legs]

    @property
    def legs(self) -> list[Series]:
        return [row.progress.series for row in self.by_test[0]]

    @cached_property
    def recent(self) -> list[Observation]:
        """Oldest first. For each commit, the results of the row that did worst on it."""
        worst: dict[int, list[Observation]] = {}
        for row in self.rows:
            own = defaultdict(list)
            for seen in row.recent:
                own[seen.position].append(seen)
            for position, results in own.items():
                worst[position] = max(worst.get(position, results), results, key=_badness)
        return [seen for position in sorted(worst) for seen in worst[position]]

    @property
    def failures(self) -> list[Observation]:
        """Each row's latest streak, oldest first, with one failure for each build."""
        by_build: dict[object, Observation] = {}
        for seen in (seen for row in self.rows for seen in row.failures):
            by_build.setdefault(seen.run.build.ref, seen)
        return sorted(by_build.values(), key=lambda seen: seen.order)


def folds_of(triage: Triage) -> list[Fold]:
    """Rows fold only if they are equally far from closing, and for the same reason."""
    reasons = defaultdict(set)
    for each in triage.verdict.obstacles:
        # What is being read is soon known, and would split the row for that moment.
        if each.series and each.why not in STILL_READING:
            reasons[each.series.test, each.series.job].add(each.why)

    def story(row: Row) -> Hashable:
        series = row.progress.series
        moved = series.test and triage.history.renamed.get(series.test)
        return _story(row, frozenset(reasons[series.test, series.job])), moved

    return fold(rows_of(triage.verdict), story)


def fold(rows: Sequence[Row], story: Callable[[Row], Hashable]) -> list[Fold]:
    legs = defaultdict(list)
    for row in rows:
        job = row.progress.series.job
        legs[row.test, row.cases, (story(row), job and job.pipeline)].append(row)
    alike = defaultdict(list)
    for (test, _, its_story), its in legs.items():
        jobs = tuple(row.progress.series.job_name for row in its)
        alike[its_story, jobs, test is None].append(tuple(its))
    folds = []
    for tests in alike.values():
        folds += [Fold(tuple(tests))] if len(tests) >= MANY_TESTS else [Fold((t,)) for t in tests]
    place = {id(row): number for number, row in enumerate(rows)}
    return sorted(folds, key=lambda each: place[id(each.lead)])


def fold_obstacles(obstacles: Sequence[Obstacle]) -> list[list[Obstacle]]:
    """Those that hold up one test in several legs, for one reason."""
    alike: dict[Hashable, list[Obstacle]] = defaultdict(list)
    for place, each in enumerate(obstacles):
        series = each.series
        if series and series.job and each.why not in _PER_JOB:
            alike[each.why, each.unproven, series.test, series.job.pipeline].append(each)
        else:
            alike[place].append(each)
    return list(alike.values())


def _story(row: Row, reasons: frozenset[Why]) -> Hashable:
    """The last pass dates a failure. Its first run would not: one leg's failure cancels others."""
    progress = row.progress
    marks = [mark for seen in row.recent if (mark := visible_mark(seen)) is not Mark.UNREAD]
    passes = [seen.position for seen in progress.series.observations if seen.clears]
    last_pass = tuple(passes[-1:]) if progress.series.failing_since else None
    count = len(progress.passes), progress.needed, progress.enough
    return count, tuple(marks[-1:]), last_pass, reasons


def _badness(results: Sequence[Observation]) -> tuple[bool, bool]:
    marks = {visible_mark(seen) for seen in results}
    return not marks.isdisjoint((Mark.FAILED, Mark.CRASHED)), not marks.issubset(RESULTS)
