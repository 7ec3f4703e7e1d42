"""Whose failure it is. A wrong excuse lets a bug in, so in doubt there is none. No I/O."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta

from bot.features.pulls.known_flakes import as_a_flake
from bot.features.pulls.matching import differs, may_have_more_findings
from bot.features.pulls.ownership import owned
from bot.features.pulls.record import Record, Spell
from bot.features.pulls.snapshot import Snapshot
from bot.features.pulls.verdicts import EXCUSES, Standing, Verdict, Why
from bot.history.model.findings import only_infrastructure
from bot.history.model.observations import Mark, Observation
from bot.history.model.pull_jobs import PullJob
from bot.history.model.sameness import may_share_an_error, print_of
from bot.history.model.series import series_of_job
from bot.history.model.signature import signature
from bot.model import Cause, JobKey, Run, TestId

LATELY = timedelta(days=3)
LATELY_IF_IDLE = timedelta(days=14)  # when main has had no commit since

_NO_RESULT = (Mark.CRASHED, Mark.UNREAD, Mark.LOST, Mark.DOUBTFUL, Mark.SKIPPED)


class Judge:
    """For one failed job. `jobs` are main's runs."""

    def __init__(self, snapshot: Snapshot, job: PullJob, jobs: Mapping[JobKey, list[Run]]) -> None:
        self._snapshot, self._main, self._job, self._jobs = snapshot, snapshot.main, job, jobs
        self._key = _counterpart(snapshot, job.job.key, jobs)
        self._runs = jobs.get(self._key, [])
        seen = series_of_job(self._key, self._runs).observations
        self._ran_lately = any(
            each.mark in (Mark.PASSED, Mark.FAILED) and self._is_recent(each) for each in seen
        )

    def verdict(self, test: TestId | None, causes: Sequence[Cause]) -> Verdict:
        verdict = Verdict(self._job, Why.NOT_RUN, test, tuple(causes))
        if not self._ran_lately:
            return verdict
        record = Record(self._main, self._runs, test, causes)
        known = self._known(record)
        found = known or self._unknown(record)
        verdict = replace(verdict, why=found.why, shown_by=found.shown_by, like=found.like)
        if known is None:
            return verdict
        issues = self._issues(record)
        originals = [self._main.originals.get(number, number) for number in issues]
        if claimed := [n for n in (*originals, *issues) if n and n in self._snapshot.fixes]:
            return replace(verdict, why=Why.CLAIMS_FIX, issue=claimed[0])
        verdict = replace(verdict, issue=next(filter(None, originals), None))
        if found.why in (*EXCUSES, Why.MAYBE_FIXED, Why.MAIN_CHANGED) and (
            why := owned(self._snapshot, record)
        ):
            return replace(verdict, why=why)
        return verdict

    def is_on_main_too(self, cause: Cause) -> bool:
        return any(signature(cause) in run.signatures for run in self._runs)

    def _known(self, record: Record) -> Standing | None:
        """If this failure has been seen outside the pull request, in a way that bears on it."""
        spell = record.lasting
        failing = self._failing(spell) if spell and self._is_recent(spell.failures[-1]) else None
        if failing and spell and len(spell.failures) > 1:
            return failing
        flake = as_a_flake(self._snapshot, self._job, record, self._jobs)
        if flake and flake.why is Why.FLAKY:
            return flake
        return failing or self._fixed(record) or self._changed(record) or flake

    def _failing(self, spell: Spell) -> Standing:
        ended = self._job.job.finished_at
        first = spell.before and ended and ended < spell.before.run.build.created_at
        why = Why.FAILED_FIRST if first else Why.FAILING
        return Standing.at(why, spell.failures[0], spell.failures[-1])

    def _fixed(self, record: Record) -> Standing | None:
        base, found = self._snapshot.base, None
        for spell in record.spells:
            if spell.after and (base is None or base < spell.after.position):
                if self._was_built_during(spell):
                    return Standing.at(Why.FIXED, spell.after, spell.failures[-1])
                found = Standing.at(Why.MAYBE_FIXED, spell.after)
        return found

    def _changed(self, record: Record) -> Standing | None:
        """Main has gone on to another error, or has dropped the test, without a pass."""
        last, spell = record.latest, next(reversed(record.spells), None)
        if not (last and spell) or spell.after or last.position <= spell.failures[-1].position:
            return None
        is_other = last.own or last.mark in (Mark.SKIPPED, Mark.ABSENT)
        is_news = last.position > (self._snapshot.base or 0) and self._was_built_during(spell)
        return Standing.at(Why.MAIN_CHANGED, last) if is_other and is_news else None

    def _was_built_during(self, spell: Spell) -> bool:
        first, last, build = spell.failures[0], spell.failures[-1], self._job.build
        if self._snapshot.base in range(first.position, last.position + 1):
            return True
        # Actions tests the merge with main as it was when the run began.
        merges = build.ref.provider == "actions"
        return merges and first.run.landed_at <= build.created_at <= last.at

    def _unknown(self, record: Record) -> Standing:
        last = record.latest
        if only_infrastructure(record.causes):
            return Standing(Why.INFRASTRUCTURE)
        if last is None or not self._is_recent(last):
            return Standing(Why.MAIN_UNCLEAR)
        if last.own and not last.passed_on_retry:
            if not last.run.build.disclosable:
                return Standing(Why.MAIN_PRIVATE)
            if may_have_more_findings(record.causes, errors := record.errors(last)):
                return Standing.at(Why.MORE_FINDINGS, last)
            other = differs(record.test, record.causes, errors)
            return Standing.at(Why.OTHER_ERROR if other else Why.ALIKE, last)
        if last.mark in _NO_RESULT:
            return Standing(Why.MAIN_UNCLEAR)
        if alike := _too_vague(record):
            return Standing.at(Why.ALIKE, alike)
        built = self._main.built.get(self._key.pipeline, ())
        behind = any(last.position < at <= (self._snapshot.base or 0) for at in built)
        return Standing.at(Why.BEHIND if behind else Why.PASSES, last)

    def _issues(self, record: Record) -> list[int]:
        """The open ones first."""
        own, coverage = print_of(record.test, record.causes), self._main.coverage
        matching = [i for i in self._main.issues if may_share_an_error(own, i.fingerprint)]
        matching.sort(key=lambda i: (bool(i.closed_at), -i.number if i.closed_at else i.number))
        covering = (coverage.issue_for(self._key, each, record.test) for each in own.signatures)
        return list(dict.fromkeys(filter(None, (*covering, *(i.number for i in matching)))))

    def _is_recent(self, seen: Observation) -> bool:
        idle = seen.position == self._main.history.head
        return self._job.build.created_at - seen.at <= (LATELY_IF_IDLE if idle else LATELY)


def _counterpart(snapshot: Snapshot, own: JobKey, jobs: Mapping[JobKey, list[Run]]) -> JobKey:
    """Pull requests may have a pipeline of their own, with the same jobs."""
    if own in jobs or own.pipeline in snapshot.main.pipelines:
        return own
    return min((key for key in jobs if key.name == own.name), default=own)


def _too_vague(record: Record) -> Observation | None:
    """A test that times out on main now and then is not excused, but is not called new either."""
    if record.test is None or record.spells:
        return None
    own = {signature(cause) for cause in record.causes}
    failures = (seen for seen in record.series.failures[::-1] if seen.run.build.disclosable)
    return next((seen for seen in failures if seen.own and own & seen.root_causes), None)
