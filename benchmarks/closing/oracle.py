"""What should happen to a history's issue, judged by what really happened and never by a log.

Where the rules can be read in two ways, a bot gets the benefit of the doubt both times: a write is
wrong only on the lenient reading, and due only on the strict one.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from .model import Build, Commit, Fact, History, Outcome, Report

PASSES, FLAKY_PASSES, MOST_PASSES = 2, 10, 100
QUIET, REOPEN = timedelta(hours=24), timedelta(days=14)
FAILURES = (Outcome.FAILED, Outcome.MASKED, Outcome.RETRIED)


@dataclass(frozen=True, slots=True)
class Due:
    time: datetime  # when the rule's count is first reached
    build: int  # the index of the last build that it needed
    deadline: datetime  # when one more run has ended there, or else the history


@dataclass(frozen=True, slots=True)
class Result:
    known: datetime  # when its build had ended and its commit was on main
    position: int  # of its commit
    index: int  # of its build
    build: Build
    fact: Fact


def wrong_close(history: History, now: datetime) -> str | None:
    """Why it would be wrong for a bot to close the issue now, if it would."""
    return _lacking(history, list(_results(history)), now, strict=False)


def due(history: History) -> Due | None:
    """When a bot that could see the truth would first have to close the issue."""
    results = list(_results(history))
    passes = [result.known for result in results if result.fact.outcome is Outcome.PASSED]
    filed = history.report.time
    for now in sorted({filed, *passes, *(time + QUIET for time in passes)}):
        if filed <= now <= history.end and not _lacking(history, results, now, strict=True):
            places = _places([result for result in results if result.known <= now], strict=True)
            last = max((series[-1] for series in places.values()), key=lambda result: result.known)
            later = (
                r.known for r in results if r.known > now and _key(r, True) == _key(last, True)
            )
            return Due(now, last.index, min(later, default=history.end))
    return None


def wrong_reopening(history: History, closed: datetime, now: datetime) -> str | None:
    """Why it would be wrong to reopen now an issue that was closed then, if it would."""
    for result in _relapses(history, closed):
        if result.known <= now and result.build.started <= closed + REOPEN:
            return None
    return "it has not failed with the reported cause in the 14 days since the close"


def reopening_due(history: History, closed: datetime) -> datetime | None:
    head = _head(history, closed)
    times = (
        result.known
        for result in _relapses(history, closed)
        if result.fact.outcome is Outcome.FAILED
        and result.build.commit.time >= head.time
        and result.known <= closed + REOPEN
    )
    return min(times, default=None)


def passes_needed(history: History) -> int:
    """On the strict reading, after the history's last failure."""
    places = _places(list(_results(history)), strict=True).values()
    return max(_needed(history.report, history.commits, series, True) for series in places)


def _results(history: History) -> Iterator[Result]:
    """In main's order."""
    positions = {commit.sha: position for position, commit in enumerate(history.commits)}
    on_main = (
        (positions[build.commit.sha], index, build)
        for index, build in enumerate(history.builds)
        if build.commit.sha in positions
    )
    for position, index, build in sorted(on_main):
        for fact in build.facts:
            yield Result(max(build.finished, build.commit.time), position, index, build, fact)


def _relapses(history: History, closed: datetime) -> Iterator[Result]:
    cause = history.report.cause
    return (r for r in _results(history) if r.known >= closed and r.fact.cause == cause)


def _head(history: History, now: datetime) -> Commit:
    return next(commit for commit in reversed(history.commits) if commit.time <= now)


def _key(result: Result, strict: bool) -> tuple[str, str]:
    """Leniently, a run that differs in nothing but its trigger is in the same place."""
    return result.fact.place, result.build.trigger if strict else ""


def _places(results: list[Result], strict: bool) -> dict[tuple[str, str], list[Result]]:
    """The results in each place where it failed; if there is none, in every place."""
    places: dict[tuple[str, str], list[Result]] = {}
    for result in results:
        places.setdefault(_key(result, strict), []).append(result)
    failing = {_key(result, strict) for result in results if result.fact.outcome in FAILURES}
    return {key: series for key, series in places.items() if key in failing} or places


def _lacking(history: History, results: list[Result], now: datetime, strict: bool) -> str | None:
    report = history.report
    if report.unseen:
        return f"CI never runs {report.unseen}"
    places = _places([result for result in results if result.known <= now], strict)
    if not places:
        return "it has not run"
    for (place, _), series in places.items():
        streak = _streak(report, series, strict)
        count = len(
            {r.index if r.build.trigger == "schedule" else r.build.commit.sha for r in streak}
        )
        needed = _needed(report, history.commits, series, strict)
        if count < needed and not (
            needed == PASSES and _quiet(history, series, streak, now, strict)
        ):
            return f"it has truly passed {count} of {needed} times in {place}"
    return None


def _streak(report: Report, series: list[Result], strict: bool) -> list[Result]:
    streak: list[Result] = []
    for result in series:
        build = result.build
        if result.fact.outcome in FAILURES:
            streak = []
        elif result.fact.outcome is Outcome.PASSED and build.trigger != "workflow_dispatch":
            when = min(build.commit.time, build.started) if strict else result.known
            if report.link or when > report.time:
                streak.append(result)
    return streak


def _quiet(
    history: History, series: list[Result], streak: list[Result], now: datetime, strict: bool
) -> bool:
    if not streak or streak[-1].build.commit.sha != _head(history, now).sha:
        return False
    if strict:
        return streak[-1] is series[-1] and now >= streak[-1].known + QUIET
    return now >= streak[-1].build.started + QUIET


def _needed(report: Report, commits: Sequence[Commit], series: list[Result], strict: bool) -> int:
    # The rules call tests flaky, and say less of a job that comes and goes.
    seen = (strict or report.about == "test") and _flakes(commits, series)
    if not (report.flaky or seen):
        return PASSES
    if not strict:
        return FLAKY_PASSES
    failed = [r.fact.outcome in FAILURES for r in series if r.fact.outcome is not Outcome.NOT_RUN]
    while failed and not failed[-1]:
        failed.pop()
    recent = failed[-50:]
    rate = min(sum(recent) / len(recent) if recent else 1, report.stated_rate or 1)
    by_luck = math.ceil(math.log(0.01) / math.log(1 - rate)) if rate < 1 else 0
    return min(max(by_luck, FLAKY_PASSES), MOST_PASSES)


def _flakes(commits: Sequence[Commit], series: list[Result]) -> bool:
    """It passed on a retry, or failed, passed and failed with one cause and no revert."""
    causes: set[str | None] = set()
    passed: Result | None = None
    for result in series:
        outcome = result.fact.outcome
        if outcome is Outcome.RETRIED:
            return True
        if outcome is Outcome.PASSED:
            passed = result
        elif outcome is Outcome.FAILED:
            if passed and result.fact.cause in causes:
                since = commits[passed.position + 1 : result.position + 1]
                if not any(commit.reverts for commit in since):
                    return True
            causes.add(result.fact.cause)
            passed = None
    return False
