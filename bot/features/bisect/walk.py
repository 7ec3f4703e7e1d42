"""Takes a search as far as it can go without waiting: starts probes, and follows them."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta

from bot.ci.provider import WouldRelease
from bot.errors import MissingPermission, RetryLater, ServiceError, may_pass
from bot.features.bisect.opening import Bisectable
from bot.features.bisect.results import with_results
from bot.features.bisect.search import Ending, Search, Step
from bot.features.bisect.snapshot import BisectSnapshot, Booking, ProbeState, Refund
from bot.features.suspects.trials import Finding
from bot.model import JobState, Probe, Trigger, probe_id
from bot.writes.plan import Ingest, Save, StartProbe, StartResult, Write

POLL = timedelta(minutes=2)  # webhooks are optional, and may be lost
PATIENCE = timedelta(hours=6)  # for a job that waits for an agent, or hangs
TIME_TO_START = timedelta(minutes=10)  # for a run to show once it was asked for
BREATHER = timedelta(seconds=30)  # after one look has read its share of builds
_UNENDED = (JobState.NOT_RUN, JobState.RUNNING)


class Walk:
    def __init__(
        self,
        search: Search,
        issue: Bisectable,
        known: BisectSnapshot,
        started: Mapping[str, StartResult],
        now: datetime,
    ) -> None:
        self.search, self.wake_at = search, now + POLL
        self.bookings: list[Save] = []
        self.writes: list[Write] = []
        self.lacks: tuple[Search, Probe] | None = None
        self.paused = self.unreachable = False
        self._issue, self._known, self._started, self._now = issue, known, started, now

    def move(self) -> bool:
        """False when something must be waited for."""
        awaited = self.search.awaited
        step = awaited or self._next_step()
        probe = self._probe(step, sent=bool(awaited))
        if (state := self._known.probes.get(probe.id)) is None:
            self.lacks, self.wake_at = (self.search, probe), self._now + BREATHER
            return self._stop(self._known.trouble) if self._known.trouble else False
        if whole := state.whole:
            step = replace(step, build=whole.build.ref, url=self._watch_url(probe, state))
        if awaited:
            return self._follow(step, probe, state)
        if state.void is Finding.NO_BUILD or (whole and whole.build.trigger in self._spared):
            self.search = replace(self.search, probes=self.search.probes + 1)
            return self._skip(step, Finding.NO_BUILD)
        if state.startable and not self._can_afford(probe):
            return False
        self.search = replace(self.search, probes=self.search.probes + 1)
        return self._follow(step, probe, state, first_try=True)

    @property
    def _spared(self) -> frozenset[Trigger]:
        return self.search.subject.spared | {Trigger.MANUAL}

    def _next_step(self) -> Step:
        search, subject, sha = self.search, self.search.subject, self.search.next_commit()
        assert sha, "a search with nothing left to run has ended"
        runs = [
            r for r in self._issue.history.runs if (r.build.sha, r.job.key) == (sha, subject.job)
        ]
        builds = [run.build for run in runs if run.build.trigger not in self._spared]
        # Every commit has a push, so that kind of build can be compared between them.
        build = min(builds, key=lambda each: each.trigger is not Trigger.PUSH, default=None)
        parts = subject.job, self._test, search.commits[-1].sha, sha, search.probes
        return Step(
            sha,
            probe=probe_id(self._issue.number, *parts),
            build=build.ref if build else None,
            earlier=tuple(run.job.id for run in runs if run.job.state not in _UNENDED),
            since=self._now,
        )

    def _probe(self, step: Step, *, sent: bool) -> Probe:
        assert step.probe
        job = self.search.subject.job
        return Probe(step.probe, step.sha, job, self._test, step.build, step.earlier, sent)

    @property
    def _test(self) -> str:
        """As main's log names it, which a report may not."""
        subject = self.search.subject
        names = [{case.id for case in subject.cases}]
        names.append({name.partition("[")[0] for name in names[0]})
        own = subject.test.id if subject.test else ""
        return next((each.pop() for each in names if len(each) == 1), own)

    def _watch_url(self, probe: Probe, state: ProbeState) -> str | None:
        assert state.whole
        jobs = (j for j in state.whole.jobs if j.key == probe.job and j.id not in probe.earlier)
        return next((job.url for job in jobs), state.whole.build.url)

    def _can_afford(self, probe: Probe) -> bool:
        budget, spent = self._issue.rules.bisect, self._known.spent
        if spent.exhausts(budget, probe.id):
            self.search = self.search.ended(Ending.BUDGET)
            return False
        if until := spent.paused_until(budget, probe.id):
            self.paused, self.wake_at = True, until
        return until is None

    def _follow(
        self, step: Step, probe: Probe, state: ProbeState, *, first_try: bool = False
    ) -> bool:
        issue, whole = self._issue, state.whole
        if whole is None:  # the build that was suggested is not where it runs
            step = replace(step, build=None)
        step = replace(step, passed_in=state.passed_in, failed_in=state.failed_in)
        self.search = with_results(
            self.search.after(step), issue.results, issue.history, state.runs
        )
        if not self.search.awaited:
            self.search = self.search.concluded()
            return True
        if state.void or state.runs:
            return self._skip(step, state.void or Finding.NO_VERDICT)
        if self._waited(step) > PATIENCE:
            return self._skip(step, Finding.UNFINISHED)
        if state.startable:
            return self._start(step, probe, state, first_try)
        if whole is None:
            return self._waited(step) > TIME_TO_START and self._skip(step, Finding.LOST)
        jobs = {job for job in whole.jobs if job.key == probe.job}
        stored = jobs <= {run.job for run in issue.history.runs}
        if not (stored or whole.build.trigger is Trigger.ELSEWHERE):
            self.writes.append(Ingest(whole.build.ref))
        return False

    def _start(self, step: Step, probe: Probe, state: ProbeState, first_try: bool) -> bool:
        if probe.id not in self._started:
            budget = self._issue.rules.bisect if first_try else None
            alone = first_try and not (self.search.by or self._known.spent.has_bisected)
            self.bookings.append(Save(Booking(probe, state.whole, budget, self._now, alone)))
            self.writes.append(StartProbe(self.search.subject.provider, probe, state.whole))
            return False
        result = self._started[probe.id]
        if isinstance(result, str):
            self.writes += [Ingest(state.whole.build.ref)] if state.whole else []
            return False
        may_have_started = isinstance(result, ServiceError) and result.transient
        if idle := first_try and not may_have_started:
            self.writes.append(Save(Refund(probe.id)))
        if isinstance(result, WouldRelease):
            return self._skip(replace(step, releases=result.releases), Finding.UNSAFE)
        if result is None:
            hopeless = first_try or self._waited(step) > TIME_TO_START
            return hopeless and self._skip(step, Finding.NOT_STARTED)
        if idle:
            self.search = replace(self.search, steps=self.search.steps[:-1])
        return self._stop(result)

    def _skip(self, step: Step, finding: Finding) -> bool:
        self.search = self.search.after(
            Step(step.sha, finding, step.url, probe=step.probe, releases=step.releases)
        )
        return True

    def _stop(self, error: Exception) -> bool:
        self.wake_at = self._now + POLL
        if isinstance(error, MissingPermission):
            self.search = self.search.ended(Ending.FORBIDDEN, error.permission)
        elif isinstance(error, RetryLater):
            self.wake_at = self._now + timedelta(seconds=error.seconds)
        elif may_pass(error):
            self.unreachable = True
        else:
            self.search = self.search.ended(Ending.REFUSED, str(error))
        return False

    def _waited(self, step: Step) -> timedelta:
        return self._now - step.since if step.since else timedelta()
