"""Which passes count towards closing."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.features.issues.verdict.case import Case
from bot.features.issues.verdict.result import Progress
from bot.history.model.observations import BARRIERS, PASSES, Mark, Observation
from bot.history.model.series import Series
from bot.model import Run, Trigger


def explains_report(case: Case, series: Series) -> bool:
    """Whether the failure that was reported is among the series'.

    One that had healed before the report is not, unless the report links it.
    """
    earlier = (s for s in series.observations if s.at <= case.reported_at)
    passes = (s.order for s in earlier if s.mark in PASSES and not case.landed_after_report(s.run))
    last_pass = max(passes, default=None)
    return any(
        failure.run.build.ref in case.linked_builds
        or last_pass is None
        or failure.order > last_pass
        for failure in series.failures
        # A job that crashed says nothing of this test.
        if failure.run.build.ref in case.linked_builds or not series.test or failure.run.results
    )


def count_passes(
    case: Case, series: Series, needed: int, quiet: timedelta | None, now: datetime, *, flaky: bool
) -> Progress:
    """Against luck, each attempt is a trial. Otherwise it takes another build."""
    since_report = not explains_report(case, series)
    streak = _after_last_barrier(series.by_attempt if flaky else series.observations)
    unfixed = failed_commits(series) if series.repeats else set()
    passes: list[Observation] = []
    for seen in streak:
        if seen.mark not in PASSES or not _eligible(case, seen, since_report):
            continue
        if seen.position in unfixed if seen.repeat else _is_counted(seen, passes):
            continue
        if not _reruns_older_commit(seen, series.observations, flaky=flaky):
            passes.append(seen)
    quiet_at = None
    on_head = bool(passes) and passes[-1].position >= (case.history.head or 0)
    if quiet and on_head and len(passes) < needed and _is_newest(passes[-1], streak, now - quiet):
        quiet_at = passes[-1].at + quiet
    enough = len(passes) >= needed or (quiet_at is not None and quiet_at <= now)
    return Progress(series, tuple(passes[-needed:]), needed, quiet_at, enough, since_report)


def failed_commits(series: Series) -> set[int]:
    """Their positions. To pass there as well shows that the test is flaky, not that it is fixed."""
    failures = (seen for seen in series.by_attempt if seen.mark in BARRIERS)
    return {seen.position for seen in failures if not seen.infrastructure}


def has_fix(case: Case, run: Run) -> bool:
    """True too if nobody has named one."""
    fix = case.fix_position
    return not case.fixed_by or (fix is not None and run.position >= fix)


def _is_counted(seen: Observation, passes: Sequence[Observation]) -> bool:
    same = any(each.position == seen.position and not each.repeat for each in passes)
    return same and seen.run.build.trigger is not Trigger.SCHEDULE


def _after_last_barrier(observations: Sequence[Observation]) -> Sequence[Observation]:
    barriers = [index for index, seen in enumerate(observations) if seen.mark in BARRIERS]
    return observations[barriers[-1] + 1 :] if barriers else observations


def _eligible(case: Case, seen: Observation, since_report: bool) -> bool:
    if since_report and not case.landed_after_report(seen.run):
        return False
    return has_fix(case, seen.run) and seen.run.build.automatic


def _reruns_older_commit(
    seen: Observation, observations: Sequence[Observation], *, flaky: bool
) -> bool:
    """A streak may go on in the newest build of its kind, while main moves on."""
    at = (seen.run.job.started_at or seen.at) if flaky else seen.at
    return seen.run.job.attempt > 1 and any(
        other.position > seen.position and other.mark is not Mark.RUNNING and other.at <= at
        for other in observations
        if not (flaky and _is_of_other_kind(other, seen))
    )


def _is_of_other_kind(seen: Observation, passed: Observation) -> bool:
    silent = seen.mark in (Mark.ELSEWHERE, Mark.UNKNOWN)
    return silent and seen.run.build.trigger is not passed.run.build.trigger


def _is_newest(passed: Observation, streak: Sequence[Observation], stale: datetime) -> bool:
    """A job that has been running since `stale` has hung, and is not waited for."""
    return all(
        seen.mark in PASSES
        or (seen.mark is Mark.ELSEWHERE and seen.run.build.trigger != passed.run.build.trigger)
        or (seen.mark is Mark.RUNNING and seen.at < stale)
        or _gave_up(seen)
        for seen in streak
        if seen.order > passed.order
    )


def _gave_up(seen: Observation) -> bool:
    return seen.mark is Mark.UNKNOWN and all(run.infrastructure for run in seen.shards)
