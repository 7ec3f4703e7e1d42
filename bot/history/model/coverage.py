"""Whether a green run of an earlier commit ran the test that failed later."""

from collections.abc import Sequence
from enum import IntEnum

from bot.history.model.inference import Totals, is_silent, totals
from bot.history.model.observations import PASSES, Mark, Observation
from bot.history.model.passes import mark_at
from bot.history.model.places import FailedPlace, failed_places, groups_of
from bot.history.model.steps import was_skipped
from bot.model import LogState, Outcome, Run, TestId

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


def coverage_alone(test: TestId | None, green: Observation) -> Coverage:
    """Of a run that was asked for this very test, in a workflow with steps of its own."""
    if green.mark in PASSES:
        return Coverage.FULL
    if test is None or not green.unconfirmed:
        return Coverage.NONE
    counts = [run.counts for run in green.shards if run.counts]
    ran = any(each.passed for each in counts) or _file_passed(test, green.shards)
    return Coverage.FULL if ran else Coverage.NONE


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


def _file_passed(test: TestId, runs: Sequence[Run]) -> bool:
    return any(each.outcome is Outcome.PASSED for run in runs for each in groups_of(test, run))
