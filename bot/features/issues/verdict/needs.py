"""Which jobs `rerun N` has to repeat for a verdict to become a close, and in which build."""

from collections.abc import Sequence

from bot.features.issues.verdict.case import Case
from bot.features.issues.verdict.counting import failed_commits, has_fix
from bot.features.issues.verdict.result import Progress, Verdict
from bot.features.reruns.snapshot import Futility, Need, Rerunnable
from bot.history.model.observations import BARRIERS, PASSES, Mark
from bot.history.model.series import by_build, holds_test
from bot.model import JobKey, JobState, Run
from bot.rules import Rules


def rerunnable(case: Case, verdict: Verdict, rules: Rules, *, is_open: bool) -> Rerunnable:
    rows: dict[JobKey, list[Progress]] = {}
    for row in verdict.progress:
        series = row.series
        # By its present name.
        job = series.observations[-1].run.job.key if series.observations else series.job
        if job and not row.enough and job not in case.history.gone_jobs:
            rows.setdefault(job, []).append(row)
    needs = (_need(case, job, its, flaky=bool(verdict.flakiness)) for job, its in rows.items())
    seen = [each for row in verdict.progress for each in row.series.by_attempt]
    failures = (each.at for each in seen if each.mark in BARRIERS and each.mark is not Mark.UNREAD)
    shown = {run.job.id for each in seen for run in each.shards}
    passed = {run.job.id for each in seen if each.mark in PASSES for run in each.shards}
    return Rerunnable(
        is_open,
        tuple(filter(None, needs)),
        bool(verdict.progress) and all(row.enough for row in verdict.progress),
        max(failures, default=None),
        frozenset(shown - passed),
        case.history,
        rules,
    )


def _need(case: Case, job: JobKey, rows: Sequence[Progress], *, flaky: bool) -> Need | None:
    runs = [run for run in case.history.runs if run.job.key == job and run.build.automatic]
    ran = [run for run in runs if run.job.state is not JobState.NOT_RUN]
    # Only there is a pass sure to count.
    kinds = {row.series.failing_trigger for row in rows} - {None} or {r.build.trigger for r in ran}
    if ran and ran[0].build.ref.provider == "actions":  # a skipped job would be skipped again
        runs = ran
    builds = by_build(run for run in runs if not kinds or run.build.trigger in kinds)
    if not builds:
        return None
    newest = max(builds, key=lambda its: (its[0].position, its[0].build.created_at))
    shards = _last_attempts(newest, rows)
    lacking = max(row.needed - len(row.passes) for row in rows)
    return Need(shards, lacking, _futility(case, rows, shards[0], flaky=flaky))


def _last_attempts(runs: Sequence[Run], rows: Sequence[Progress]) -> tuple[Run, ...]:
    """Of the shards that hold the tests, or of all if that is not known for each."""
    last = {run.job.shard: run for run in sorted(runs, key=lambda run: run.job.attempt)}
    wanted: set[int] = set()
    for test in (row.series.test for row in rows):
        wanted |= {run.job.shard for run in runs if test and holds_test(test, [run])} or set(last)
    return tuple(last[shard] for shard in sorted(wanted))


def _futility(case: Case, rows: Sequence[Progress], run: Run, *, flaky: bool) -> Futility | None:
    if not has_fix(case, run):
        return Futility.NO_FIX
    if any(run.position in failed_commits(row.series) for row in rows):
        return Futility.FAILED_THERE
    if any(row.since_report for row in rows) and not case.landed_after_report(run):
        return Futility.BEFORE_REPORT
    return None if flaky else Futility.NOT_FLAKY
