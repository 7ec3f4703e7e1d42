"""Whether a job has been taken out of its pipeline."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.history.model.job_names import is_leg_of
from bot.model import STOPPED_STATES, JobState, Trigger

FEWEST_ABSENCES = 2  # one build may have had a broken pipeline file


@dataclass(frozen=True, slots=True)
class Lineup:
    """The jobs that a finished build listed, whether or not they ran."""

    trigger: Trigger
    jobs: frozenset[tuple[str, JobState]]


def is_gone(
    name: str,
    triggers: Collection[Trigger],
    builds: Sequence[Lineup],
    fewest: int = FEWEST_ABSENCES,
) -> bool:
    """Whether builds (newest first) of the kinds that used to list the job have stopped."""
    listed = [_lists(build, name) for build in builds]
    # A pipeline that is generated for each build may have other jobs at night than by day.
    informative = [
        there
        for build, there in zip(builds, listed, strict=True)
        if there or (build.trigger in triggers and _is_whole(build))
    ]
    gaps = [(there, len(list(group))) for there, group in groupby(informative)]
    if not gaps or gaps[0][0]:
        return False
    # A job that is listed only when its files change has come back from gaps before.
    longest = max((length for there, length in gaps[1:-1] if not there), default=0)
    return gaps[0][1] >= fewest + 3 * longest


def _lists(build: Lineup, name: str) -> bool:
    return any(
        listed == name or (state is JobState.NOT_RUN and is_leg_of(name, listed))
        for listed, state in build.jobs
    )


def _is_whole(build: Lineup) -> bool:
    """A build that was cancelled, or failed at its first step, may not have got to list the job."""
    states = {state for _, state in build.jobs}
    return JobState.PASSED in states and states.isdisjoint(STOPPED_STATES)
