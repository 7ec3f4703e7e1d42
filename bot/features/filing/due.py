"""Which of main's failures call for an issue, unless there is one already. No I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime

from bot.features.filing.grouping import grouped
from bot.features.filing.snapshot import TurnedOn
from bot.history.model.echoes import is_unexplained, without_echoes
from bot.history.model.summary import FailingJob
from bot.history.model.unreported import Coverage, Failure, unreported
from bot.model import JobKey, LogState
from bot.rules.schema import Filing

FLAKE_RUNS = 2


def due_failures(
    failing: Sequence[FailingJob],
    flaked: Sequence[FailingJob],
    last_failed: Mapping[JobKey, datetime],
    coverage: Coverage,
    rules: Filing,
    turned_on: TurnedOn,
) -> list[Failure]:
    """The longest-lasting first, and flakes last."""
    own = filter(_can_be_filed, without_echoes(failing, last_failed))
    # A gate comes and goes with the jobs that it waits for, whatever they failed with.
    explained = (job for job in flaked if _can_be_filed(job) and not is_unexplained(job))
    flakes = [f for f in grouped(unreported(explained, coverage), ()) if f.runs() >= FLAKE_RUNS]
    recurring = {key for flake in flakes for key in flake.keys}
    due = [
        replace(failure, recurs=not recurring.isdisjoint(failure.keys))
        for failure in grouped(unreported(own, coverage), failing)
        if failure.runs() >= runs_needed(failure, rules)
        and any(finding.streak.automatic for _, finding in failure.parts)
    ]
    due.sort(key=lambda failure: failure.streak.first.position)
    taken = {key for failure in due for key in failure.keys}
    now_red = {job.url for job in failing}
    return due + [
        replace(flake, flaky=True, recurs=True)
        for flake in flakes
        if taken.isdisjoint(flake.keys)
        and any(job.url in now_red or _is_since(job, turned_on) for job in flake.jobs)
    ]


def runs_needed(failure: Failure, rules: Filing) -> int:
    return FLAKE_RUNS if failure.flaky else rules.after_failures


def _can_be_filed(job: FailingJob) -> bool:
    """Without its log there would be nothing to act on, and no telling it from another failure."""
    return job.log is LogState.READ and not (job.private or job.soft)


def _is_since(job: FailingJob, start: TurnedOn) -> bool:
    run = job.findings[0].streak.latest[-1]
    return run.finished_at > start.at or start.position is None or run.position > start.position
