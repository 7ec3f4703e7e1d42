"""Takes up `rerun N` and `rerun cancel`, and moves the series on."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime

from bot.features.commands.batch import CommandBatch, RerunRequest
from bot.features.commands.rerun_series import Ending, RerunSeries, RerunState
from bot.features.reruns import render as wording
from bot.features.reruns.snapshot import Rerunnable, RerunSnapshot
from bot.features.reruns.turn import Turn, stop_reason
from bot.writes.plan import Save, StartResult, Write


@dataclass(frozen=True, slots=True)
class RerunPlan:
    state: RerunState = field(default_factory=RerunState)
    writes: tuple[Write, ...] = ()
    wake_at: datetime | None = None


def plan_series(
    issue: Rerunnable,
    batch: CommandBatch,
    known: RerunSnapshot,
    started: Mapping[str, StartResult],
    now: datetime,
) -> RerunPlan:
    """`started` has the results of the jobs that this look's earlier plans began."""
    series, answered = batch.reruns.series, batch.reruns.replies
    if series and not series.ending:
        series = replace(series, ending=stop_reason(series, issue))
    replies = {}
    for request in batch.rerun_requests:
        if request.comment_id in answered:
            replies[request.comment_id] = answered[request.comment_id]
        else:
            series, replies[request.comment_id] = _take_up(request, series, issue, known)
    if series is None or series.ending:
        state = RerunState(series, replies)
        return RerunPlan(state, (Save(state),) if state != batch.reruns else ())
    turn = Turn(series, issue, known, started, now)
    turn.take(may_start=not batch.asks_for_other_runs)
    state = RerunState(turn.series, replies)
    if turn.series.ending and not turn.series.attempts and series.comment_id in replies:
        refusal = False, wording.not_begun(turn.series, issue)
        state = RerunState(None, replies | {series.comment_id: refusal})
    # This look's earlier plan may have stored an attempt that CI then turned down.
    saves = [Save(state)] if state != batch.reruns or started else []
    wake_at = None if turn.series.ending else turn.wake_at
    return RerunPlan(state, (*turn.bookings, *saves, *turn.writes), wake_at)


def _take_up(
    request: RerunRequest, series: RerunSeries | None, issue: Rerunnable, known: RerunSnapshot
) -> tuple[RerunSeries | None, tuple[bool, str]]:
    running = series if series and not series.ending else None
    # A replayed `cancel` may be older than the series.
    if request.cancel and running and running.comment_id < request.comment_id:
        series, running = replace(running, ending=Ending.CANCELLED, detail=request.by), None
    elif request.cancel and not request.times:
        return series, (False, wording.NOTHING_TO_CANCEL)
    if not request.times:
        return series, (True, "")
    if running:
        return series, (False, wording.already_running(running, issue.rules))
    budget = issue.rules.bisect
    wanted = request.times * sum(len(need.shards) for need in issue.needs)
    left = max(0, budget.runs_per_issue - len(known.spent.probes)) if budget.runs_per_day else 0
    new = RerunSeries(request.comment_id, request.by, request.at, request.times, min(wanted, left))
    if ending := stop_reason(new, issue) or (None if left else Ending.BUDGET):
        return series, (False, wording.not_begun(replace(new, ending=ending), issue))
    return new, (True, wording.begun(new, wanted, issue, known.spent))
