"""A job that may have failed restarts the count, though it is no failure."""

from collections.abc import Sequence

from bot.history.model.observations import PASSES, Mark, Observation, latest
from bot.model import JobState, Run


def with_doubt(attempts: Sequence[Run], seen: list[Observation]) -> list[Observation]:
    """`seen` is what one build's attempts show when a doubtful one is taken for cancelled."""
    doubtful = [run for run in attempts if run.job.state is JobState.DOUBTFUL]
    if not doubtful:
        return seen
    run = latest(doubtful)
    # A test that passed by name did so whatever stopped its job.
    if any(s.failed or (s.mark in PASSES and s.run.job.attempt == run.job.attempt) for s in seen):
        return seen
    others = [s for s in seen if s.mark is not Mark.UNKNOWN or s.unconfirmed]
    return [Observation(Mark.DOUBTFUL, run, (run,)), *others]
