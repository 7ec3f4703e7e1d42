"""What main shows after a close: the same failure again, or a fix that only skips the test."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.features.issues.verdict.case import Case, Closure
from bot.features.issues.verdict.required import required_series
from bot.history.model.observations import PASSES, Mark, Observation, Unproven, finish_time
from bot.history.model.recognition import is_recognisable
from bot.history.model.series import Series
from bot.model import Run
from bot.rules.schema import Close


@dataclass(frozen=True, slots=True)
class Relapse:
    series: Series
    failure: Observation
    unfixed: bool = False  # the issue was closed by a fix, and it has not passed since


@dataclass(frozen=True, slots=True)
class FixTrial:
    """How the failing tests first fared on commits that contain the fix."""

    skipped: tuple[tuple[Series, Observation], ...] = ()
    awaited: bool = False  # some have yet to run
    passed: Observation | None = None  # the last of them to do so, if all did


def find_relapse(case: Case, closure: Closure, rules: Close) -> Relapse | None:
    deadline = closure.moment.at + timedelta(days=rules.reopen_days)
    for series in required_series(case):
        causes = case.signatures or _last_causes(case, series, closure)
        for failure in series.failures:
            if (
                failure.run.build.automatic
                and failure.at <= deadline
                and any(_tells(case, series, closure, key) for key in causes & failure.signatures)
                and _comes_after(case, series, failure, closure)
            ):
                return Relapse(series, failure, _is_unfixed(series, failure, closure))
    return None


def try_fix(all_series: Sequence[Series], fix: int) -> FixTrial:
    """`fix` is its position in main."""
    skipped, firsts = [], []
    for series in all_series:
        before = [seen for seen in series.failures if seen.own and seen.position < fix]
        if not before:
            continue
        tried = (s for s in series.observations if s.position >= fix and s.run.build.automatic)
        first = next((s for s in tried if s.mark not in (Mark.RUNNING, Mark.UNKNOWN)), None)
        firsts.append(first)
        if series.test and first and _is_skip(first, before[-1]):
            skipped.append((series, first))
    passes = [seen for seen in firsts if seen and seen.mark in PASSES]
    last = max(passes, key=lambda seen: seen.order, default=None)
    return FixTrial(tuple(skipped), None in firsts, last if passes == firsts else None)


def is_new(run: Run, closure: Closure) -> bool:
    heads = (closure.position, closure.moment.head)
    later_commit = any(head is not None and run.position > head for head in heads)
    # A merge queue tests the fix before its merge closes the issue.
    is_fix = run.build.from_queue and run.position == closure.position
    return later_commit or is_fix or finish_time(run) > closure.moment.at


def _is_skip(seen: Observation, failure: Observation) -> bool:
    """Where a log names no tests, its totals and the test's source must both show it."""
    now, then = seen.run.counts, failure.run.counts
    more = now and then and now.skipped + now.xfailed > then.skipped + then.xfailed
    marked_anew = seen.unproven is Unproven.DEFINITION
    return seen.mark in (Mark.SKIPPED, Mark.INVERTED) or bool(marked_anew and more)


def _last_causes(case: Case, series: Series, closure: Closure) -> frozenset[str]:
    """A report with no error of its own is about the last failure before its close."""
    earlier = [seen for seen in series.failures if seen.own and not is_new(seen.run, closure)]
    if not earlier:
        return frozenset()
    informative = [failure for failure in earlier if not failure.infrastructure] or earlier
    return case.history.root_causes(informative[-1].signatures)


def _tells(case: Case, series: Series, closure: Closure, key: str) -> bool:
    """Whether that signature stands for one failure. The job tells namesakes' files apart."""
    cause = case.history.causes.get(key)
    if cause is None or is_recognisable(cause):
        return True
    earlier = (seen for seen in series.failures if not is_new(seen.run, closure))
    return cause.ambiguous and any(key in seen.signatures for seen in earlier)


def _comes_after(case: Case, series: Series, failure: Observation, closure: Closure) -> bool:
    if not is_new(failure.run, closure):
        return False
    if closure.position is not None:
        return failure.position >= closure.position
    # With no closing commit, the fix may not have merged yet; a pass shows that it had.
    first = series.failures[0]
    return any(
        seen.mark in PASSES
        and seen.run.build.automatic
        and seen.order < failure.order
        and (seen.order > first.order or case.landed_after_report(seen.run))
        for seen in series.observations
    )


def _is_unfixed(series: Series, failure: Observation, closure: Closure) -> bool:
    fix = closure.position
    return fix is not None and not any(
        seen.clears and seen.position >= fix and seen.order < failure.order
        for seen in series.observations
    )
