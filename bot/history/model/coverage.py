"""Whether a green run of an earlier commit ran the test that failed later."""

from collections.abc import Sequence
from enum import IntEnum

from bot.history.model.inference import Totals, is_silent, totals
from bot.history.model.observations import PASSES, Mark, Observation
from bot.history.model.passes import mark_at
from bot.history.model.places import FailedPlace, failed_places, groups_of
from bot.history.model.steps import was_skipped
from bot.model import Counts, LogState, Outcome, Run, TestId

_NOT_RUN = (Mark.ABSENT, Mark.ELSEWHERE, Mark.SKIPPED, Mark.INVERTED)


class Coverage(IntEnum):
    NONE = 0
    UNKNOWN = 1  # its log is gone, or says too little
    FEWER = 2  # it ran fewer tests, and names none: the others were left out, or came later
    FULL = 3


def coverage(test: TestId | None, green: Observation, failure: Observation) -> Coverage:
    """`green` is of the job in which it failed. None stands for the job as a whole."""
    if not (green.mark in PASSES or green.unconfirmed):
        return Coverage.NONE
    if all(was_skipped(failure.run, run) for run in green.shards):
        return Coverage.NONE
    if test is None:
        return Coverage.FULL
    if any(run.log is not LogState.READ for run in green.shards):
        return Coverage.FULL if green.mark in PASSES else Coverage.UNKNOWN
    places = list(failed_places(test, failure, ())) or [FailedPlace(test)]
    return max(_at(place, green) for place in places)


def coverage_alone(
    test: TestId | None, green: Observation, failure: Observation | None
) -> Coverage:
    """Of a run that was asked for this very test, in a workflow with steps of its own.

    Where it names no passes, it must not leave out more than the run that failed did.
    """
    if green.mark in PASSES:
        return Coverage.FULL
    if test is None or not green.unconfirmed:
        return Coverage.NONE
    own = [each for run in green.shards for each in groups_of(test, run)]
    places = [place for run in green.shards for place in run.layout.places]
    if own:
        ran = all(each.outcome is Outcome.PASSED for each in own)
    elif any(place.lists_files for place in places):
        ran = False
    else:  # a Gradle task that passes prints no totals
        ran = any(p.counts.passed if p.counts else p.environment.startswith(":") for p in places)
    usual = _left_out(test, failure.shards) if failure else 0
    return Coverage.FULL if ran and _left_out(test, green.shards) <= usual else Coverage.NONE


def is_replay(test: TestId | None, green: Observation) -> bool:
    """Whether its pass came from a cache, and so tells nothing of the present."""
    if test:
        return mark_at(FailedPlace(test), green.shards) is Mark.REPLAYED
    places = [place for run in green.shards for place in run.layout.places]
    return bool(places) and all(place.replayed for place in places)


def _at(failed: FailedPlace, green: Observation) -> Coverage:
    mark = mark_at(failed, green.shards)
    if mark in _NOT_RUN or is_silent(failed, green.shards):
        return Coverage.NONE
    if mark is not Mark.UNNAMED:
        return Coverage.FULL
    if both := totals(failed, green.shards):
        return _by_totals(both)
    return Coverage.FULL if failed.sites(green.shards) else Coverage.UNKNOWN


def _by_totals(both: Totals) -> Coverage:
    ran, green = both.failed.passed + both.failed.failed, both.green
    if green.passed >= ran:
        return Coverage.FULL
    left_out = green.skipped > both.failed.skipped or 2 * green.passed < ran
    return Coverage.NONE if left_out else Coverage.FEWER


def _left_out(test: TestId, runs: Sequence[Run]) -> int:
    """Skips count in the test's file, if the log tells them apart."""
    counts = sum((run.counts for run in runs if run.counts), Counts())
    tallies = [each.tally for run in runs for each in groups_of(test, run) if each.tally]
    skipped = sum(each.skipped for each in tallies) if tallies else counts.skipped + counts.xfailed
    return skipped + counts.deselected
