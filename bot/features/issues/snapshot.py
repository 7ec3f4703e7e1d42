"""Everything that a decision on one issue rests on. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property

from bot.features.bisect.snapshot import BisectSnapshot
from bot.features.commands.batch import CommandBatch
from bot.features.duplicates.decide import IndexedIssue
from bot.features.fixes.decide import Fix
from bot.features.issues.evidence import Evidence, with_cause_from_main
from bot.features.issues.lifecycle import Lifecycle, Sighting, StoredIssue
from bot.features.issues.other_error import OtherErrors, find_other_errors
from bot.features.issues.proposals import open_questions
from bot.features.issues.recalled import Recalled
from bot.features.issues.verdict.case import Case, Closure, Moment
from bot.features.issues.verdict.relapse import FixTrial, Relapse, find_relapse, is_new, try_fix
from bot.features.issues.verdict.required import required_series
from bot.features.reruns.snapshot import RerunSnapshot
from bot.features.suspects.blame import Blame
from bot.github.threads import Thread
from bot.history.model.fingerprint import (
    FINGERPRINT_VERSION,
    Fingerprint,
    fingerprint,
    with_additions,
)
from bot.history.model.flakiness import FLAKES_LAST, last_relapse_is_a_revert
from bot.history.model.job_names import matching_jobs
from bot.history.model.pull_flakes import PullFlake, flakes_like
from bot.history.model.recognition import signatures_on_main, unified
from bot.history.model.series import Series
from bot.model import History, JobKey, JobState, LinkedLog, Repository, Targets, TestId, Trigger
from bot.redaction import redact
from bot.rules import Rules
from bot.writes.plan import StartResult, Transition


@dataclass(frozen=True, slots=True)
class Reported:
    evidence: Evidence
    linked: tuple[LinkedLog, ...] = ()
    blamed_in_thread: tuple[int, ...] = ()
    unconfirmed: frozenset[str] = frozenset()  # pipelines that may no longer be public
    recalled: Recalled = field(default_factory=Recalled)
    names_checked: bool = True  # False: GitHub is yet to answer about a proposed name


@dataclass(frozen=True)
class Facts:
    """What the issue and main say."""

    now: datetime
    repository: Repository
    rules: Rules
    thread: Thread
    reading: Reported
    lifecycle: Lifecycle  # with what this look has noticed
    commands: CommandBatch = field(default_factory=CommandBatch)
    history: History = field(default_factory=History)
    stored: StoredIssue | None = None  # as the last look left it
    # In main: of the commits in `lifecycle`, the closing commit, and the fix by its number.
    positions: Mapping[str | int, int] = field(default_factory=dict)
    head: str | None = None
    rules_trusted: bool = True
    closing_pull: int | None = None  # whose merge closed it
    owners: tuple[str, ...] = ()  # of the failing files
    pull_flakes: tuple[PullFlake, ...] = ()

    @property
    def withheld_tests(self) -> tuple[TestId, ...]:
        """A person who cannot see them says what to track instead."""
        said = self.commands.overrides
        return (
            () if said.tracked_tests or said.tracked_jobs else self.reading.evidence.withheld_tests
        )

    @cached_property
    def targets(self) -> Targets:
        return self.commands.overrides.targets(self.reading.evidence.targets)

    @property
    def reopen_until(self) -> datetime | None:
        """Of a closed issue. None when no failure would reopen it."""
        issue, days = self.thread.issue, timedelta(days=self.rules.close.reopen_days)
        until = (issue.closed_at or self.now) + days
        settled = issue.locked or self.commands.overrides.duplicate_of or self.now >= until
        used = self.lifecycle.bot_reopened or "reopened" in self.thread.own_changes
        return None if settled or used or issue.state_reason not in (None, "completed") else until

    @property
    def searched_since(self) -> datetime:
        """An issue that was closed earlier is neither listed nor this one's successor."""
        listed = self.now - timedelta(days=self.rules.duplicates.seen_before_days)
        return min(listed, self.relapse.failure.at) if self.relapse else listed

    @property
    def ordinal(self) -> int:
        """Of the bot's next close or reopening."""
        return max(self.lifecycle.notes, len(self.thread.own_changes))

    @property
    def fix(self) -> int | None:
        said = self.commands.overrides.fixed_by
        return said.value if said else None

    @property
    def closing_commit(self) -> str | None:
        event = self.thread.closing_event
        if self.thread.closed_by_bot:
            return self.lifecycle.closing_commit
        return event.commit_id if event else None

    @property
    def closing_change(self) -> str | int | None:
        """A commit, or a pull request by its number."""
        return self.closing_commit or self.closing_pull or self.fix

    @cached_property
    def case(self) -> Case:
        report, said = self.reading.evidence.report, self.commands.overrides
        history = unified(self.history)
        assert self.lifecycle.reported
        reported, reopened = self._moment(self.lifecycle.reported), self.lifecycle.reopened
        failing = [
            log.build
            for log in self.reading.linked
            if log.build and log.job and log.job.state is not JobState.PASSED
        ]
        jobs = {run.job.key for run in history.runs} | history.home_jobs
        return Case(
            self.targets,
            history,
            reported.at,
            reported.head,
            signatures=signatures_on_main(report.causes, history, reported.at),
            linked_builds=frozenset(build.ref for build in failing),
            failed_elsewhere=bool(failing) and all(b.trigger is Trigger.ELSEWHERE for b in failing),
            ignored_jobs=frozenset(
                key for each in said.untracked_jobs for key in matching_jobs(each.value, jobs)
            ),
            flaky=said.flaky.value
            if said.flaky
            else report.flaky or self.lifecycle.relapsed or None,
            stated_rate=report.flaky_rate,
            rules_trusted=self.rules_trusted,
            reopened=self._moment(reopened) if reopened else None,
            withheld_tests=self.withheld_tests,
            ambiguous=open_questions(self.reading.evidence.names, said),
            fixed_by=self.fix,
            fix_position=self.positions.get(self.fix or ""),
        )

    @cached_property
    def series(self) -> list[Series]:
        return required_series(self.case)

    @cached_property
    def evidence(self) -> Evidence:
        return with_cause_from_main(self.reading.evidence, self.history, self.series)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        own, before = fingerprint(self.evidence.report), self.stored
        own = replace(own, filed_at=int(self.thread.issue.created_at.timestamp()))
        if tracked := sorted(said.value.id for said in self.commands.overrides.tracked_tests):
            own = replace(own, text_digest=with_additions(own.text_digest, *tracked))
        if before is None:
            return own
        if before.fingerprint.errors and not (own.errors or self.thread.issue.is_open):
            # Its cause came from main, which is no longer followed.
            return replace(
                before.fingerprint,
                text_digest=with_additions(own.text_digest, *before.fingerprint.signatures),
                filed_at=own.filed_at,
                called_similar=own.called_similar,
                version=FINGERPRINT_VERSION,
            )
        known = before.fingerprint  # until the verdict says otherwise
        return replace(own, flaky=known.flaky, flaky_rate=known.flaky_rate)

    @cached_property
    def flaked_in_a_pull(self) -> bool:
        """With an error that it shows, or that it has on main."""
        known = self.case.history.causes
        causes = [
            *self.evidence.report.causes,
            *(known[k] for k in self.case.signatures & known.keys()),
        ]
        flakes = [f for f in self.pull_flakes if f.at >= self.case.reported_at - FLAKES_LAST]
        tests = self.targets.tests if flakes else ()
        return any(flakes_like(t, [cause], flakes) for t in tests for cause in causes)

    @cached_property
    def other_errors(self) -> OtherErrors:
        return find_other_errors(self.case, self.series)

    @cached_property
    def relapse(self) -> Relapse | None:
        if (closure := self._closure) is None:
            return None
        # A report that shows little is not about a failure that came after its close.
        causes, case = self.reading.evidence.report.causes, self.case
        meant = signatures_on_main(
            causes, case.history, case.reported_at, lambda run: not is_new(run, closure)
        )
        return find_relapse(replace(case, signatures=meant), closure, self.rules.close)

    @cached_property
    def fix_trial(self) -> FixTrial:
        """Of the change with which a person closed it."""
        closure = self._closure
        if closure is None or closure.position is None or self.thread.closed_by_bot:
            return FixTrial()
        return try_fix(self.series, closure.position)

    @property
    def _closure(self) -> Closure | None:
        """None unless a failure could reopen it."""
        closed = self.lifecycle.closed
        if self.thread.issue.is_open or not (closed and self.reopen_until and self.rules_trusted):
            return None
        return Closure(self._moment(closed), self.positions.get(self.closing_change or ""))

    @property
    def record(self) -> StoredIssue:
        issue = self.thread.issue
        return StoredIssue(
            issue.number,
            redact(issue.title),
            issue.created_at,
            self.fingerprint,
            self.lifecycle,
            closed_at=None if issue.is_open else issue.closed_at or self.now,
            closed_as=None if issue.is_open else issue.state_reason,
            closed_by_bot=self.thread.closed_by_bot,
        )

    def after(self, transition: Transition, closing_commit: str | None = None) -> "Facts":
        lifecycle = replace(self.lifecycle, notes=self.ordinal + 1, reopened=None)
        if transition is Transition.REOPEN:
            reverted = self.relapse is not None and last_relapse_is_a_revert(self.relapse.series)
            relapsed = self.thread.closed_by_bot and not reverted
            lifecycle = replace(lifecycle, bot_reopened=True, relapsed=relapsed)
        else:
            closed = Sighting(self.now, self.head)
            lifecycle = replace(lifecycle, closed=closed, closing_commit=closing_commit)
        thread = self.thread.with_state(transition.reason, self.now)
        return replace(self, thread=thread, lifecycle=lifecycle)

    def _moment(self, sighting: Sighting) -> Moment:
        return Moment(sighting.at, self.positions.get(sighting.head or ""))


@dataclass(frozen=True, slots=True)
class Leads:
    """What helps a person to find the fault, and has no bearing on closing."""

    blame: Blame = field(default_factory=Blame)
    fixes: tuple[Fix, ...] = ()
    complete: bool = True  # False: the fixes are as last known
    analytics: Mapping[tuple[TestId | None, JobKey | None], str] = field(default_factory=dict)
    paths: Mapping[str, str] = field(default_factory=dict)  # as reported: as in the repository


@dataclass(frozen=True, slots=True)
class Written:
    """The triage comment as the bot last wrote it."""

    digest: str  # of its text
    gist: str  # a digest of what a reader would act on
    provisional: bool  # something was still to be read
    blocked: bool = False  # some build since the report had left a job out


@dataclass(frozen=True, slots=True)
class Snapshot:
    facts: Facts
    candidates: tuple[IndexedIssue, ...] = ()  # issues that share a key with it, or used to
    index_is_current: bool = True  # False: an open issue is not among the indexed yet
    leads: Leads = field(default_factory=Leads)
    bisect: BisectSnapshot = field(default_factory=BisectSnapshot)
    reruns: RerunSnapshot | None = None  # None: no series is under way or asked for
    started: Mapping[str, StartResult] = field(default_factory=dict)  # in this look, by id
    written: Written | None = None
    storm_until: datetime | None = None  # the storm guard allows no change of its state before
    to_wake: tuple[int, ...] = ()  # other issues that this look found to be behind
    rules_problems: tuple[str, ...] = ()
    public_url: str | None = None
    folds_history: bool = False
