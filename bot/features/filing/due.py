"""Which of main's failures call for an issue, unless there is one already. No I/O."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.features.filing.snapshot import TurnedOn
from bot.history.model.echoes import may_be_an_echo
from bot.history.model.summary import FailingJob
from bot.history.model.unreported import Coverage, Failure, joined, unreported
from bot.model import LogState
from bot.rules.schema import Filing

OUTAGE = "outage"  # the key of every failure of the infrastructure
FLAKE_RUNS = 2


def due_failures(
    failing: Sequence[FailingJob],
    flaked: Sequence[FailingJob],
    coverage: Coverage,
    rules: Filing,
    turned_on: TurnedOn,
) -> list[Failure]:
    """The longest-lasting first, and flakes last."""
    explained = Counter(_build(job) for job in failing if not _may_be_an_echo(job))
    own = [job for job in failing if not (_may_be_an_echo(job) and explained[_build(job)])]
    red = joined(list(map(_as_outage, unreported(filter(_can_be_filed, own), coverage))))
    due = [
        failure
        for failure in red
        if failure.runs() >= runs_needed(failure, rules)
        and any(finding.streak.automatic for _, finding in failure.parts)
    ]
    taken = {key for failure in due for key in failure.keys}
    now_red = {job.url for job in failing}
    flakes = [
        replace(failure, flaky=True)
        for failure in unreported(filter(_can_be_filed, flaked), coverage)
        if taken.isdisjoint(failure.keys)
        and any(job.url in now_red or _is_since(job, turned_on) for job in failure.jobs)
    ]
    return sorted(due, key=lambda failure: failure.streak.first.position) + flakes


def runs_needed(failure: Failure, rules: Filing) -> int:
    return FLAKE_RUNS if failure.flaky else rules.after_failures


def _can_be_filed(job: FailingJob) -> bool:
    """Without its log there would be nothing to act on, and no telling it from another failure."""
    return job.log is LogState.READ and not (job.private or job.soft)


def _may_be_an_echo(job: FailingJob) -> bool:
    causes = [finding.cause for finding in job.findings if finding.cause]
    return not any(finding.tests for finding in job.findings) and may_be_an_echo(causes)


def _build(job: FailingJob) -> tuple[str, str]:
    return job.key.pipeline, job.sha


def _as_outage(failure: Failure) -> Failure:
    is_outage = failure.cause and failure.cause.infrastructure
    return replace(failure, keys=(OUTAGE,)) if is_outage else failure


def _is_since(job: FailingJob, start: TurnedOn) -> bool:
    run = job.findings[0].streak.latest[-1]
    return run.finished_at > start.at or start.position is None or run.position > start.position
