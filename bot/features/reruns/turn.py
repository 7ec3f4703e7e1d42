"""One look's work on a series: follow the run that it waits for, and start the next."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from bot.ci.provider import BuildJobs, WouldRelease
from bot.errors import MissingPermission, RetryLater, ServiceError
from bot.features.bisect.snapshot import RERUN, Booking, Refund
from bot.features.bisect.walk import PATIENCE, POLL, TIME_TO_START
from bot.features.commands.rerun_series import Attempt, Ending, RerunSeries
from bot.features.reruns.snapshot import Rerunnable, RerunSnapshot
from bot.model import COMPLETED_STATES, STOPPED_STATES, JobKey, JobState, Probe, Run
from bot.writes.plan import Ingest, Save, StartJob, StartResult, Write

MAX_MISSES = 2  # one may be a lost runner or a lost request
LAPSE = timedelta(days=2)  # without a start; longer than a pause at the day's limit
_ENDED = (*COMPLETED_STATES, *STOPPED_STATES)


def stop_reason(series: RerunSeries, issue: Rerunnable) -> Ending | None:
    if issue.passing:
        return Ending.ENOUGH
    if not issue.is_open:
        return Ending.CLOSED
    if issue.failed_at and issue.failed_at >= series.asked_at:
        return Ending.FAILED
    return None if issue.needs else Ending.NO_JOB


class Turn:
    def __init__(
        self,
        series: RerunSeries,
        issue: Rerunnable,
        known: RerunSnapshot,
        started: Mapping[str, StartResult],
        now: datetime,
    ) -> None:
        self.series, self.wake_at = series, now + POLL
        self.bookings: list[Save] = []
        self.writes: list[Write] = []
        self._issue, self._known, self._started, self._now = issue, known, started, now

    def take(self, *, may_start: bool) -> None:
        if self.series.awaiting:
            self._follow(self.series.attempts[-1])
        if self.series.awaiting or self.series.ending:
            return
        last = max((each.since for each in self.series.attempts), default=self.series.asked_at)
        if (run := self._next_run()) is None:
            self._end(Ending.DONE)
        elif self._now - last > LAPSE:
            self._end(Ending.TIMED_OUT)
        elif may_start and self._is_idle(run) and self._can_afford():
            self._start(run)

    def _follow(self, attempt: Attempt) -> None:
        waited, whole = self._now - attempt.since, self._current(attempt)
        new = [
            run
            for run in self._issue.history.runs
            if (run.build.ref, run.job.key) == (attempt.build, attempt.job)
            and run.job.shard in attempt.shards
            and run.job.state in _ENDED
            and run.job.id not in attempt.earlier
        ]
        if not (whole and _is_over(whole) and (new or waited > TIME_TO_START)):
            if waited > PATIENCE:
                self._end(Ending.TIMED_OUT)
            return
        missed = all(run.bisecting or run.job.id in self._issue.silent for run in new)
        misses = self.series.misses + 1 if missed else 0
        self.series = replace(self.series, awaiting=False, misses=misses)
        if any(run.job.state is JobState.CANCELLED for run in new):
            self._end(Ending.JOB_CANCELLED)
        elif misses >= MAX_MISSES:
            self._end(Ending.NO_RESULTS)

    def _current(self, attempt: Attempt) -> BuildJobs | None:
        """Its build, once the history has all of that job's results."""
        if (whole := self._known.builds.get(attempt.build)) is None:
            return None
        history = self._issue.history
        stored = {run.job.id for run in history.runs if run.job.state in _ENDED}
        ended = {job.id for job in whole.jobs if job.key == attempt.job and job.state in _ENDED}
        if not ended <= stored:
            self.writes.append(Ingest(attempt.build))
        return whole if ended <= stored and history.complete else None

    def _next_run(self) -> Run | None:
        """Jobs take turns. CI's own count is the higher if the database has lost some."""
        series = self.series
        asked = Counter((each.job, shard) for each in series.attempts for shard in each.shards)
        unblocked = {(each.build, each.job) for each in series.attempts if not each.earlier}
        seen: Counter[tuple[JobKey, int]] = Counter(
            (run.job.key, run.job.shard)
            for run in self._issue.history.runs
            if run.job.attempt > 1 or (run.build.ref, run.job.key) in unblocked
            if run.job.state is not JobState.NOT_RUN
            if run.job.started_at and run.job.started_at >= series.asked_at
        )
        done = asked | seen
        runs = (run for need in self._issue.needs for run in need.shards)
        run = min(runs, key=lambda each: done[each.job.key, each.job.shard])
        left = done[run.job.key, run.job.shard] < series.times
        return run if left and len(series.attempts) < series.limit else None

    def _is_idle(self, run: Run) -> bool:
        """Actions re-runs nothing in a run that is still going."""
        if self._known.builds.get(run.build.ref, True) is None:
            self._end(Ending.NO_JOB)
        whole = self._current(self._attempt(run))
        return whole is not None and _is_over(whole)

    @property
    def _booking_id(self) -> str:
        return f"{RERUN}{self.series.comment_id}-{len(self.series.attempts)}"

    def _can_afford(self) -> bool:
        budget, spent = self._issue.rules.bisect, self._known.spent
        if spent.exhausts(budget, self._booking_id):
            self._end(Ending.BUDGET)
            return False
        until = spent.paused_until(budget, self._booking_id)
        self.wake_at = until or self.wake_at
        return until is None

    def _attempt(self, run: Run) -> Attempt:
        runs, ref, key = self._issue.history.runs, run.build.ref, run.job.key
        jobs = [each.job for each in runs if (each.build.ref, each.job.key) == (ref, key)]
        unblocks = run.job.state is JobState.NOT_RUN and ref.provider == "buildkite"
        shards = sorted({job.shard for job in jobs}) if unblocks else [run.job.shard]
        earlier = tuple(job.id for job in jobs if job.state in _ENDED)
        return Attempt(ref, key, tuple(shards), earlier, self._now)

    def _start(self, run: Run) -> None:
        result = self._started.get(run.job.id)
        if run.job.id not in self._started:
            probe = Probe(self._booking_id, run.build.sha, run.job.key)
            self.bookings.append(Save(Booking(probe, None, self._issue.rules.bisect, self._now)))
            self.writes.append(StartJob(run.build, run.job))
        elif isinstance(result, Exception) and not _may_have_started(result):
            self.writes.append(Save(Refund(self._booking_id)))
            self._give_way(result, run)
            return
        else:
            self.writes.append(Ingest(run.build.ref))
        attempts = (*self.series.attempts, self._attempt(run))
        self.series = replace(self.series, attempts=attempts, awaiting=True)

    def _give_way(self, error: Exception, run: Run) -> None:
        passed = run.build.ref.provider == "buildkite" and run.job.state is JobState.PASSED
        match error:
            case RetryLater():
                self.wake_at = self._now + timedelta(seconds=error.seconds)
            case WouldRelease():
                self.series = replace(self.series, ending=Ending.UNSAFE, releases=error.releases)
            case MissingPermission():
                self._end(Ending.FORBIDDEN, error.permission)
            case ServiceError(status=400) if passed:
                self._end(Ending.NO_RETRY)
            case _:
                self._end(Ending.REFUSED, str(error))

    def _end(self, ending: Ending, detail: str = "") -> None:
        self.series = replace(self.series, ending=ending, detail=detail)


def _is_over(whole: BuildJobs) -> bool:
    return whole.build.finished and all(job.state is not JobState.RUNNING for job in whole.jobs)


def _may_have_started(error: Exception) -> bool:
    return isinstance(error, ServiceError) and error.transient
