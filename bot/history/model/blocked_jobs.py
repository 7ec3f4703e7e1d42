"""Jobs that main's builds list and do not run: behind a block step, or skipped."""

from collections.abc import Iterable
from datetime import datetime

from bot.model import JobKey, JobState, Run, Trigger


def is_blocked(run: Run) -> bool:
    """Until its build has finished, it may yet start."""
    return run.job.state is JobState.NOT_RUN and run.build.finished


def blocked_jobs(runs: Iterable[Run]) -> set[tuple[JobKey, Trigger]]:
    """Each with the kind of build whose newest did not run it."""
    newest: dict[tuple[JobKey, Trigger], tuple[int, datetime, bool]] = {}
    for run in runs:
        started = run.job.state is not JobState.NOT_RUN
        if run.build.automatic and not run.bisecting and (started or is_blocked(run)):
            key, build = (run.job.key, run.build.trigger), run.build
            # A merge queue's build and the push that follows it test one commit.
            at = run.landed_at if build.trigger is Trigger.PUSH else build.created_at
            rank = run.position, at, started
            newest[key] = max(rank, newest.get(key, rank))
    return {key for key, (_, _, started) in newest.items() if not started}
