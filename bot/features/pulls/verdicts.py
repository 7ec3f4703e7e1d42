"""Whose failure it is. A wrong excuse lets a bug in, so in doubt there is none. No I/O."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from enum import StrEnum
from functools import cached_property

from bot.features.pulls.ownership import changes_it, relands
from bot.features.pulls.snapshot import Snapshot
from bot.history.model.findings import only_infrastructure
from bot.history.model.fingerprint import MAX_ERRORS
from bot.history.model.flakiness import FLAKES_LAST, count_flakes
from bot.history.model.legs import matrix_of
from bot.history.model.observations import Mark, Observation, is_failure, results_for
from bot.history.model.pull_flakes import flakes_like
from bot.history.model.pull_jobs import PullJob
from bot.history.model.sameness import compare, is_same_failure, may_share_an_error, print_of
from bot.history.model.series import Series, by_job, series_of_job, series_of_test
from bot.history.model.signature import signature
from bot.model import Cause, JobKey, Run, TestId

LATELY = timedelta(days=3)
LATELY_IF_IDLE = timedelta(days=14)  # when main has had no commit since
FEW_RUNS = 20  # show how a test stands that main has never seen fail


class Why(StrEnum):
    """In the order shown."""

    PASSES = "passes"
    OTHER_ERROR = "other-error"
    CLAIMS_FIX = "claims-fix"
    RELANDS = "relands"
    CHANGES_IT = "changes-it"

    NOT_RUN = "not-run"
    BEHIND = "behind"
    MAIN_UNCLEAR = "main-unclear"
    ALIKE = "alike"
    MAYBE_FIXED = "maybe-fixed"
    INFRASTRUCTURE = "infrastructure"
    BESIDE = "beside"
    UNREAD = "unread"
    PRIVATE = "private"

    FAILING = "failing"
    FIXED = "fixed"

    FLAKY = "flaky"


EXCUSES = (Why.FAILING, Why.FIXED, Why.FLAKY)


@dataclass(frozen=True, slots=True)
class Verdict:
    """On a test in a job, or on the job itself."""

    job: PullJob
    why: Why
    test: TestId | None = None
    causes: tuple[Cause, ...] = ()
    issue: int | None = None
    shown_by: tuple[str, str] | None = None  # a label, and the address of a run that shows it


class Judge:
    """For one failed job."""

    def __init__(self, snapshot: Snapshot, job: PullJob) -> None:
        self._snapshot, self._job, self._main = snapshot, job, snapshot.main
        self._jobs = by_job(snapshot.main.history.runs)
        own = job.job.key
        named = (key for key in sorted(self._jobs) if key.name == own.name)
        self._key = own if own in self._jobs else next(named, None)

    def verdict(self, test: TestId | None, causes: Sequence[Cause]) -> Verdict:
        verdict = Verdict(self._job, Why.NOT_RUN, test, tuple(causes))
        if self._key is None or not self._is_recent(self._last_result):
            return verdict
        series = self._series(test, self._key)
        verdict, window = self._compare(verdict, series)
        if verdict.why not in EXCUSES:
            return self._unexcused(verdict, series)
        issues = self._issues(verdict)
        verdict = replace(verdict, issue=next(iter(issues), None))
        if self._snapshot.fixes.intersection(issues):
            return replace(verdict, why=Why.CLAIMS_FIX)
        if relands(
            self._snapshot.pull, [c for at, c in self._main.commits.items() if at in window]
        ):
            return replace(verdict, why=Why.RELANDS)
        changed = changes_it(self._snapshot.paths, test, causes)
        return replace(verdict, why=Why.CHANGES_IT) if changed else verdict

    def is_on_main_too(self, cause: Cause) -> bool:
        runs = self._jobs[self._key] if self._key else ()
        return any(signature(cause) in run.signatures for run in runs)

    def _compare(self, verdict: Verdict, series: Series) -> tuple[Verdict, range]:
        """Also the positions of the commits among which main's failure came in."""
        same = self._same(verdict, series)
        start = series.failing_since
        last = next((seen for seen in series.observations[::-1] if seen.own), None)
        lasting = bool(same and start) and same[-1] is last and self._is_recent(last)
        streak = series.streak(same[-1]) if same else []
        window = _window(series, streak[0]) if streak else range(0)
        flaky = next(self._flakes(verdict), None)
        if lasting and not (flaky and len(streak) == 1):
            return replace(verdict, why=Why.FAILING, shown_by=_run_of(streak[0])), window
        if flaky:
            return flaky, window
        fixed = next(
            (s for s in series.observations if same and s.clears and s.order > same[-1].order), None
        )
        base = self._snapshot.base
        if fixed is None or (base is not None and base >= fixed.position):
            return verdict, window
        had_it = base is not None and streak[0].position <= base <= streak[-1].position
        # Actions tests the merge with main as it was when the run began.
        merged = self._job.build.ref.provider == "actions"
        had_it |= merged and streak[0].run.landed_at <= self._job.build.created_at <= streak[-1].at
        why = Why.FIXED if had_it else Why.MAYBE_FIXED
        return replace(verdict, why=why, shown_by=_run_of(fixed)), window

    def _unexcused(self, verdict: Verdict, series: Series) -> Verdict:
        if verdict.why is Why.MAYBE_FIXED:
            return verdict
        if only_infrastructure(verdict.causes):
            return replace(verdict, why=Why.INFRASTRUCTURE)
        ended = [s for s in series.observations if s.mark is not Mark.RUNNING]
        last = next((s for s in ended[::-1] if s.mark is not Mark.UNKNOWN or s.unconfirmed), None)
        if last is None or not self._is_recent(last):
            return replace(verdict, why=Why.MAIN_UNCLEAR)
        verdict = replace(verdict, shown_by=_run_of(last))
        if last.own and not last.passed_on_retry:
            differs = self._differs(verdict, last)
            return replace(verdict, why=Why.OTHER_ERROR if differs else Why.ALIKE)
        if last.mark in (Mark.CRASHED, Mark.UNREAD, Mark.LOST, Mark.DOUBTFUL):
            return replace(verdict, why=Why.MAIN_UNCLEAR)
        assert self._key
        base = self._snapshot.base or 0
        skipped = any(
            last.position < at <= base for at in self._main.built.get(self._key.pipeline, ())
        )
        return replace(verdict, why=Why.BEHIND if skipped else Why.PASSES)

    def _same(self, verdict: Verdict, series: Series) -> list[Observation]:
        """Without a test, only an error that says enough by itself can be the same."""
        own = [cause for cause in verdict.causes if not cause.wrapper]
        if len(own) > MAX_ERRORS or not (verdict.test or all(c.distinctive for c in own)):
            return []
        failures = [seen for seen in series.failures if seen.own]
        kinds = {seen.signatures: seen for seen in failures}
        same = {
            kind
            for kind, seen in kinds.items()
            if is_same_failure(verdict.test, verdict.causes, self._causes(seen))
        }
        return [seen for seen in failures if seen.signatures in same]

    def _differs(self, verdict: Verdict, seen: Observation) -> bool:
        ours, theirs = (print_of(verdict.test, c) for c in (verdict.causes, self._causes(seen)))
        shown = all(any(not error.wrapper for error in side.errors) for side in (ours, theirs))
        shared = set(ours.signatures) & set(theirs.signatures)
        return shown and not (shared or may_share_an_error(ours, theirs))

    def _causes(self, seen: Observation) -> list[Cause]:
        """None, unless all are known and may be quoted."""
        known = self._main.history.causes
        whole = seen.run.build.disclosable and known.keys() >= seen.root_causes
        return [cause for key, cause in known.items() if whole and key in seen.signatures]

    def _flakes(self, verdict: Verdict) -> Iterator[Verdict]:
        """With each piece of evidence that it is one. A flake strikes any leg of a matrix."""
        test, now, flaky = verdict.test, self._snapshot.now, replace(verdict, why=Why.FLAKY)
        if test is None:
            return
        matrix = matrix_of(self._job.job.key.name)
        for key in (key for key in sorted(self._jobs) if matrix_of(key.name) == matrix):
            series = self._series(test, key)
            same = [s for s in self._same(verdict, series) if s.at > now - FLAKES_LAST]
            again = (
                any(s.passed_on_retry for s in same)
                or len({_window(series, s).start for s in same}) > 1
            )
            if again and any(count_flakes(series, now)):
                yield replace(flaky, shown_by=_run_of(same[-1]))
        for flake in flakes_like(test, verdict.causes, self._main.flakes):
            yield replace(flaky, shown_by=(f"PR {flake.pull}", flake.url))
        own = print_of(test, verdict.causes)
        for issue in self._main.issues:
            known = issue.fingerprint
            is_its = known.flaky and not issue.closed_at and any(map(test.overlaps, known.tests))
            if is_its and (match := compare(own, known)) and match.same:
                yield flaky

    def _issues(self, verdict: Verdict) -> list[int]:
        """The open ones first."""
        own = print_of(verdict.test, verdict.causes)
        matching = [i for i in self._main.issues if may_share_an_error(own, i.fingerprint)]
        matching.sort(key=lambda i: (bool(i.closed_at), -i.number if i.closed_at else i.number))
        assert self._key
        covering = (
            self._main.coverage.issue_for(self._key, s, verdict.test) for s in own.signatures
        )
        return list(dict.fromkeys(filter(None, (*covering, *(i.number for i in matching)))))

    def _series(self, test: TestId | None, key: JobKey) -> Series:
        runs = self._jobs[key]
        if test is None:
            return series_of_job(key, runs)
        if not any(is_failure(result, run) for run in runs for result in results_for(test, run)):
            runs = _latest(runs)
        return series_of_test(test, key, runs)

    @cached_property
    def _last_result(self) -> Observation | None:
        seen = self._series(None, self._key).observations if self._key else ()
        return next((s for s in seen[::-1] if s.mark in (Mark.PASSED, Mark.FAILED)), None)

    def _is_recent(self, seen: Observation | None) -> bool:
        if seen is None:
            return False
        idle = seen.position == self._main.history.head
        return self._job.build.created_at - seen.at <= (LATELY_IF_IDLE if idle else LATELY)


def _latest(runs: Sequence[Run]) -> list[Run]:
    positions = sorted({run.position for run in runs if run.job.finished_at or run.results})
    return [run for run in runs if run.position >= min(positions[-FEW_RUNS:], default=0)]


def _window(series: Series, first: Observation) -> range:
    passes = (s.position for s in series.observations if s.clears and s.order < first.order)
    return range(max(passes, default=-1) + 1, first.position + 1)


def _run_of(seen: Observation) -> tuple[str, str]:
    return seen.run.build.sha[:7], seen.run.job.url
