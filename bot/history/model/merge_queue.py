"""One result for a commit that a job tests twice: in the merge queue, and again on main.

The two may run different tests. So a failure in either stands, and otherwise main's own run does.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from bot.model import FAILING_STATES, QUIET_OUTCOMES, JobState, Run, Trigger

LANDED_TOGETHER = timedelta(minutes=15)  # the bot may see a push only at its next sweep


def once_per_commit(runs: list[Run]) -> list[Run]:
    """Of one job."""
    queued: dict[int, list[Run]] = defaultdict(list)
    pushed: dict[int, list[Run]] = defaultdict(list)
    for run in runs:
        if run.build.trigger is Trigger.PUSH and run.job.state is not JobState.NOT_RUN:
            (queued if run.build.from_queue else pushed)[run.position].append(run)
    if queued.keys().isdisjoint(pushed):
        return runs
    left_out: list[Run] = []
    for position, own in queued.items():
        if not _went_wrong(own):
            left_out += own if _is_tested_again(position, queued, pushed) else []
        elif not _went_wrong(pushed.get(position, ())):
            left_out += pushed.get(position, ())
    dropped = {(run.build.ref, run.job.id) for run in left_out}
    return [run for run in runs if (run.build.ref, run.job.id) not in dropped]


def _went_wrong(runs: Sequence[Run]) -> bool:
    return any(
        run.job.state in (*FAILING_STATES, JobState.DOUBTFUL)
        or any(result.outcome not in QUIET_OUTCOMES for result in run.results)
        for run in runs
    )


def _is_tested_again(
    position: int, queued: dict[int, list[Run]], pushed: dict[int, list[Run]]
) -> bool:
    """Several commits can land in one push, whose run may be yet to start."""
    if later := [each for each in pushed if each >= position]:
        return min(later) in queued
    last = max(pushed)
    since = [own[0].landed_at for each, own in queued.items() if each > last]
    return last in queued and max(since) - min(since) <= LANDED_TOGETHER
