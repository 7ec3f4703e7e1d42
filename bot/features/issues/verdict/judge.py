"""The close policy."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.features.issues.verdict.case import Case, Moment
from bot.features.issues.verdict.counting import count_passes, has_fix
from bot.features.issues.verdict.required import homes, required_series
from bot.features.issues.verdict.result import Obstacle, Progress, State, Verdict, Why
from bot.history.model.blocked_jobs import blocked_jobs, is_blocked
from bot.history.model.flakiness import Flakiness, find_flakiness, is_flaky, passes_against_luck
from bot.history.model.names import Resolution
from bot.history.model.observations import PASSES, Mark, Observation, results_for
from bot.history.model.series import Series
from bot.history.model.visibility import visible_mark
from bot.model import FAILING_STATES, JobState, LogState, Targets, Trigger
from bot.rules.schema import Close

PASSES_AFTER_FIX = 10
NOT_RUNNING = (Why.DELETED, Why.JOB_GONE, Why.NOT_RUN_LATELY)
UNDECIDED = (Why.AMBIGUOUS, Why.WHICH_TEST, Why.NOT_ON_MAIN, Why.REOPENED, Why.WITHHELD_TESTS)
STALLS = {
    Mark.UNNAMED: Why.UNNAMED_PASSES,
    Mark.SKIPPED: Why.SKIPPED,
    Mark.ABSENT: Why.ABSENT,
    Mark.CRASHED: Why.CRASHED,
    Mark.ELSEWHERE: Why.ELSEWHERE,
    Mark.REPLAYED: Why.REPLAYED,
    Mark.INVERTED: Why.INVERTED,
    Mark.RETRIED: Why.RETRIED,
    Mark.WITHHELD: Why.WITHHELD,
    Mark.UNREAD: Why.LOG_UNREAD,
    Mark.LOST: Why.LOG_LOST,
    Mark.DOUBTFUL: Why.DOUBTFUL,
}


def judge(
    case: Case,
    rules: Close,
    now: datetime,
    was_flaky: tuple[Flakiness, int] | None = None,
    all_series: Sequence[Series] | None = None,
) -> Verdict:
    """`was_flaky` is what results that are lost had shown, with the passes that it called for."""
    all_series = required_series(case) if all_series is None else all_series
    questions = tuple(map(_which_test, case.ambiguous))
    if not all_series:
        return Verdict(State.UNTRACKED, obstacles=questions or (Obstacle(Why.NOTHING_TRACKED),))
    shown = None if case.flaky is False else find_flakiness(all_series, case.reported_at)
    flakiness = Flakiness.DECLARED if case.flaky else shown
    usual, recalled = case.passes or rules.passes, 0
    if was_flaky and not flakiness and case.flaky is None:
        flakiness, recalled = was_flaky
    quiet = None
    if rules.quiet_hours and not flakiness and not case.passes:
        quiet = timedelta(hours=rules.quiet_hours)
    progress = tuple(
        count_passes(
            case,
            series,
            max(usual, _streak_needed(case, series, recalled)) if flakiness else usual,
            quiet,
            now,
            flaky=flakiness is not None,
        )
        for series in all_series
    )
    progress = _with_blocks(case, progress)
    patience = timedelta(days=rules.not_running_days)
    obstacles = (
        *questions,
        *_issue_obstacles(case, rules, progress),
        *filter(None, (_series_obstacle(case, row, patience) for row in progress)),
    )
    if case.withheld_tests and all(row.enough for row in progress):
        unnamed = replace(case, targets=Targets(case.withheld_tests), withheld_tests=())
        if judge(unnamed, rules, now).state is not State.PASSING:
            obstacles = (*obstacles, Obstacle(Why.WITHHELD_TESTS))
    if not case.history.complete:
        obstacles = (*obstacles, Obstacle(Why.INCOMPLETE))
    deadlines = [row.quiet_at for row in progress if row.quiet_at]
    deadlines += [_last_ran(case, series) + patience for series in all_series]
    # Past its deadline a test still needs a later build to count as not running: look daily.
    look_again_at = min((at for at in deadlines if at > now), default=now + timedelta(days=1))
    state, shown = _state(progress, obstacles), shown or (was_flaky[0] if was_flaky else None)
    shown = shown if flakiness and is_flaky(shown) else None
    return Verdict(state, progress, obstacles, flakiness, look_again_at, shown)


def _streak_needed(case: Case, series: Series, recalled: int) -> int:
    """A maintainer's word for the fix stands in for the rest, until the test fails with it."""
    needed = max(recalled, passes_against_luck(series, case.stated_rate))
    if not case.fixed_by or case.fix_position is None:
        return needed
    failures = (s for s in series.by_attempt if s.own or s.mark is Mark.RETRIED)
    refuted = any(has_fix(case, seen.run) and not seen.infrastructure for seen in failures)
    return needed if refuted else min(needed, PASSES_AFTER_FIX)


def _with_blocks(case: Case, progress: Sequence[Progress]) -> tuple[Progress, ...]:
    """That the night's builds leave a job out is no news, unless that is where it failed."""
    blocked = blocked_jobs(case.history.runs)
    idle = (r for r in case.history.runs if is_blocked(r) and r.build.created_at > case.reported_at)
    lately = {(run.job.key, run.build.trigger) for run in idle}

    def marked(row: Progress) -> Progress:
        job, kinds = row.series.job, (row.series.failing_trigger or Trigger.PUSH, Trigger.PUSH)
        if row.enough or job in case.history.gone_jobs:
            return row
        blocked_in = next((kind for kind in kinds if (job, kind) in blocked), None)
        was_blocked = any((job, kind) in lately for kind in kinds)
        return replace(row, blocked_in=blocked_in, was_blocked=was_blocked)

    return tuple(map(marked, progress))


def _which_test(name: Resolution) -> Obstacle:
    places = [test.id for test in name.fits]
    if len(set(places)) < len(places):  # as in Go, whose names have no file
        places = [test.file or test.scope or test.id for test in name.fits]
    return Obstacle(Why.WHICH_TEST, Series(name.written, None, None), places=tuple(places))


def _state(progress: Sequence[Progress], obstacles: Sequence[Obstacle]) -> State:
    reasons = {obstacle.why for obstacle in obstacles}
    if reasons.intersection(NOT_RUNNING):
        return State.NOT_RUNNING
    if reasons.intersection(UNDECIDED):
        return State.WAITING
    if all(row.enough for row in progress):
        return State.WAITING if Why.JOB_UNSEEN in reasons else State.PASSING
    if any(row.series.failures and not row.passes and not row.since_report for row in progress):
        return State.FAILING
    return State.VERIFYING if any(row.passes for row in progress) else State.WAITING


def _issue_obstacles(case: Case, rules: Close, progress: Sequence[Progress]) -> Iterator[Obstacle]:
    for test in case.targets.tests:
        if len(places := homes(test, case.history.runs)) > 1:
            yield Obstacle(Why.AMBIGUOUS, Series(test, None, None), places=tuple(places))
    explained = not any(row.since_report for row in progress)
    for name in case.history.unseen_jobs if case.targets.tests else ():
        if not (explained and name in case.targets.guessed_in):
            yield Obstacle(Why.JOB_UNSEEN, Series(None, None, name))
    if case.failed_elsewhere and all(row.since_report for row in progress):
        yield Obstacle(Why.NOT_ON_MAIN)
    if case.held:
        yield Obstacle(Why.HELD)
    if case.reopened and not any(_failed_anew(case, r.series, case.reopened) for r in progress):
        yield Obstacle(Why.REOPENED)
    if case.fixed_by and case.fix_position is None:
        yield Obstacle(Why.FIX_NOT_MERGED)
    if not rules.enabled:
        yield Obstacle(Why.CLOSING_OFF)
    if not case.rules_trusted:
        yield Obstacle(Why.RULES_BROKEN)


def _failed_anew(case: Case, series: Series, reopened: Moment) -> bool:
    """A re-run of a commit from before the passes that the person distrusted is nothing new."""
    known = max((s.position for s in series.observations if not reopened.precedes(s)), default=None)
    return any(
        reopened.precedes(failure) and (known is None or failure.position >= known)
        for failure in series.failures
        if _is_at_fault(series, failure) or not case.signatures.isdisjoint(failure.signatures)
    )


def _is_at_fault(series: Series, failure: Observation) -> bool:
    """A broken linter is not the test's failure, and a lost runner is not the job's."""
    return failure.own and (series.test is not None or not failure.infrastructure)


def _series_obstacle(case: Case, row: Progress, patience: timedelta) -> Obstacle | None:
    series, history = row.series, case.history
    if series.test in history.deleted:
        return Obstacle(Why.DELETED, series)
    moved = any(seen.run.job.key != series.job for seen in row.passes)
    if series.job in history.gone_jobs and len(row.passes) < row.needed and not moved:
        return Obstacle(Why.JOB_GONE, series)
    if history.last_build_at and history.last_build_at - _last_ran(case, series) >= patience:
        return Obstacle(Why.NOT_RUN_LATELY, series)
    if row.enough:
        return Obstacle(Why.LOG_UNREAD, series) if _may_fail_in_another_job(case, row) else None
    informative = [
        seen for seen in series.observations if seen.mark not in (Mark.RUNNING, Mark.UNKNOWN)
    ]
    if not informative:
        return Obstacle(Why.NEVER_SEEN, series)
    # A push says nothing of what fails at night, if a scheduled run has said something.
    last = next((seen for seen in informative[::-1] if not _is_other_trigger(series, seen)), None)
    if last is None or last.own:
        last = informative[-1]
    why = STALLS.get(visible_mark(last))
    if series.test is None and last.run.build.disclosable:
        why = Why.STEP_SKIPPED if why is Why.SKIPPED else why
        why = Why.STEP_FAILS if last.own and last.run.job.state is JobState.PASSED else why
    return Obstacle(why, series, seen=last) if why else None


def _is_other_trigger(series: Series, seen: Observation) -> bool:
    failed = [failure.run.build.trigger for failure in series.failures if failure.own]
    return seen.mark is Mark.ELSEWHERE and seen.run.build.trigger not in failed[-1:]


def _last_ran(case: Case, series: Series) -> datetime:
    idle = (Mark.SKIPPED, Mark.ABSENT, Mark.ELSEWHERE, Mark.UNKNOWN)
    ran = [seen.at for seen in series.observations if seen.mark not in idle]
    passing = bool(series.observations) and series.observations[-1].mark in PASSES
    # An old pass leaves a new report its full time; an old failure is what the report is about.
    return max([*ran, case.reported_at] if passing or not ran else ran)


def _may_fail_in_another_job(case: Case, row: Progress) -> bool:
    test, runs = row.series.test, case.history.runs
    if test is None:
        return False
    jobs = {run.job.key for run in runs if results_for(test, run)} - case.ignored_jobs
    return any(
        run.job.key in jobs
        and run.job.state in FAILING_STATES
        and run.log is LogState.UNREAD
        and run.position >= row.passes[0].position
        for run in runs
    )
