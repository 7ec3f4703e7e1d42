"""What has become of a failure of main since one of its runs. No I/O."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from bot.app.answers.model import OnMain
from bot.app.answers.past import Past
from bot.history.model.flakiness import find_flakiness
from bot.history.model.observations import PASSES, Mark, Observation
from bot.history.model.series import Series
from bot.history.model.unreported import Failure
from bot.model import Run

FAILS = "It still fails on main."
_WORST_FIRST = (OnMain.FAILING, OnMain.UNKNOWN, OnMain.FLAKY, OnMain.FIXED)


@dataclass(frozen=True, slots=True)
class Fate:
    verdict: OnMain
    reason: str
    shown_by: str | None = None
    now: Failure | None = None  # as the board has it, if it goes on
    ended_at: datetime | None = None  # when main first had another result


def fate_of(
    failure: Failure, pasts: Mapping[str, Past], board: list[Failure], at: datetime
) -> Fate:
    """`pasts` are by the job's address. It is fixed only if all its tests are, in every leg."""
    fates = []
    for job, finding in failure.parts:
        past = pasts[job.url]
        followed = [past.series[test] for test in finding.tests if test in past.series]
        for series in followed or [past.series[None]]:
            now = _on_the_board(board, series, finding.error)
            fate = _fate(series, past.run, now, at)
            fates.append(replace(fate, ended_at=_end(series, past.run)))
    return min(fates, key=lambda fate: _WORST_FIRST.index(fate.verdict))


def _on_the_board(board: Iterable[Failure], series: Series, error: str | None) -> Failure | None:
    for failure in board:
        for job, finding in failure.parts:
            has_it = series.test is None or any(map(series.test.overlaps, finding.tests))
            if job.key == series.job and finding.error == error and has_it:
                return failure
    return None


def _from(series: Series, run: Run) -> tuple[Observation | None, list[Observation]]:
    """The run's own failure, and all that came later."""
    own = next((seen for seen in series.failures if seen.run.build.ref == run.build.ref), None)
    return own, [seen for seen in series.observations if own and seen.order > own.order]


def _end(series: Series, run: Run) -> datetime | None:
    own, later = _from(series, run)
    causes = own.root_causes if own else frozenset()
    return next((s.at for s in later if s.clears or (s.own and not s.root_causes & causes)), None)


def _is_fleeting(series: Series) -> bool:
    """As in a note, a failure that lasted was a breakage however often it came."""
    lengths = {its[0].order: len(its) for its in map(series.streak, series.failures)}
    retried = any(seen.passed_on_retry for seen in series.failures)
    return retried or list(lengths.values()).count(1) > 1


def _fate(series: Series, run: Run, now: Failure | None, at: datetime) -> Fate:
    own, later = _from(series, run)
    dropped = next((seen for seen in later if seen.mark in (Mark.SKIPPED, Mark.ABSENT)), None)
    # Once the test has been left out, a green job no longer speaks for it.
    fix = next((s for s in later if s.clears and (s.mark in PASSES or not dropped)), None)
    if now and fix:
        return _shown(OnMain.FAILING, "It passed on {run}, and now fails again.", fix, now)
    if now:
        return Fate(OnMain.FAILING, FAILS, now.jobs[0].url, now)
    if own and own.passed_on_retry:
        return Fate(OnMain.FLAKY, "It passed on a retry of the same commit.", run.build.url)
    if fix and find_flakiness([series], at) and _is_fleeting(series):
        return _shown(OnMain.FLAKY, "It comes and goes on main, and passed on {run}.", fix)
    if fix:
        return _shown(OnMain.FIXED, "Main has been fixed since: it passed on {run}.", fix)
    if dropped:
        return _shown(OnMain.UNKNOWN, "It did not run on {run}, and no pass was seen.", dropped)
    if last := next((seen for seen in later[::-1] if seen.failed), None):
        if own and own.root_causes & last.root_causes:
            return _shown(OnMain.UNKNOWN, "It last failed on {run}, with no result since.", last)
        return _shown(OnMain.UNKNOWN, "Main now fails otherwise ({run}), which may hide it.", last)
    return Fate(OnMain.UNKNOWN, "No later run of main shows a result for it.")


def _shown(verdict: OnMain, reason: str, seen: Observation, now: Failure | None = None) -> Fate:
    return Fate(verdict, reason.format(run=seen.run.build.sha[:7]), seen.run.job.url, now)
