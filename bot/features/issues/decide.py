"""Every write that one issue calls for, and when to look at it again. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.features.bisect import decide as bisect
from bot.features.bisect.opening import Bisectable
from bot.features.bisect.render import as_closed
from bot.features.bisect.search import Ending
from bot.features.commands import decide as commands
from bot.features.commands.batch import DuplicateMark
from bot.features.commands.definitions import Verb, help_table
from bot.features.duplicates.decide import Relatives
from bot.features.fixes.render import verified_fix, with_closing_fix
from bot.features.issues.assess import assess, plan_label_change, relatives_of, reopening
from bot.features.issues.card import card_of
from bot.features.issues.edits import plan_comment
from bot.features.issues.lifecycle import Lifecycle, StoredIssue
from bot.features.issues.records import (
    Decided,
    Decision,
    FollowUntil,
    IndexIssue,
    Retired,
)
from bot.features.issues.render.closed import in_the_past
from bot.features.issues.render.comment import sections
from bot.features.issues.render.notes import note, skipped_note, trial_note
from bot.features.issues.render.status import status_section
from bot.features.issues.snapshot import Facts, Snapshot
from bot.features.issues.triage import Triage
from bot.features.issues.verdict.needs import rerunnable
from bot.features.issues.verdict.relapse import FixTrial
from bot.features.reruns.decide import RerunPlan, plan_series
from bot.features.reruns.snapshot import Rerunnable
from bot.github.threads import Thread
from bot.history.model.fingerprint import Fingerprint
from bot.markdown import escape
from bot.redaction import redact_markdown
from bot.writes.markers import MARKER, SKIPPED_MARKER, note_marker
from bot.writes.plan import (
    Assign,
    MendComment,
    Plan,
    PostNote,
    RequireUnchanged,
    Save,
    SetState,
    Start,
    Transition,
    Wake,
    WithdrawNote,
    Write,
    earliest,
)

SOONEST_RETRY, LATEST_RETRY = timedelta(seconds=2), timedelta(hours=1)
NOT_DECISIONS = ("results", "history", "details")


@dataclass(frozen=True, slots=True)
class IssuePlan(Plan):
    triage: Triage = field(kw_only=True)


def decide(snapshot: Snapshot) -> IssuePlan:
    snapshot, idle = _without_idle_commands(snapshot)
    facts, triage, now = snapshot.facts, assess(snapshot), snapshot.facts.now
    if facts.thread.issue.locked:  # it takes no writes
        draft = _Draft(snapshot, replace(triage, transition=None))
        draft.observe()
        draft.show()
        return draft.plan()
    search = bisect.decide(bisectable(triage), snapshot.bisect, snapshot.started, now)
    blame = bisect.with_bisect(triage.blame, search.bisection.search)
    triage = replace(triage, bisection=search.bisection, blame=blame)
    reruns, batch = commands.plan_reruns(
        facts.commands, facts.history, snapshot.started, facts.rules, now
    )
    series = RerunPlan(facts.commands.reruns)
    if snapshot.reruns:
        issue = rerunnable_of(facts, triage)
        series = plan_series(issue, facts.commands, snapshot.reruns, snapshot.started, now)
    triage = replace(triage, reruns=series.state.series)
    draft = _Draft(snapshot, triage)
    draft.add(*search.writes, wake_at=search.wake_at)
    draft.add(*series.writes, wake_at=series.wake_at)
    draft.add(*reruns.writes, wake_at=reruns.wake_at)
    if any(isinstance(write, Start) for write in draft.writes):
        return draft.plan()
    draft.observe()
    draft.pass_on_proof()
    if triage.transition is Transition.REOPEN:
        draft.change_state(triage.transition)
    draft.update()
    draft.show()
    if triage.transition in (Transition.CLOSE, Transition.CLOSE_AS_DUPLICATE):
        draft.change_state(triage.transition)
    status = status_section(triage) if triage.stays_open else _closed_status(facts, triage)
    texts = {Verb.STATUS: status, Verb.HELP: help_table(facts.rules.commands.prefix)}
    draft.add(*commands.tell_other_issues(batch, facts.reading.evidence.targets))
    taken_up = search.bisection.replies, series.state.replies
    draft.add(*commands.plan_answers(batch, facts.thread, idle, texts, taken_up, now))
    draft.tidy()
    return draft.plan()


def decide_unwanted(
    stored: StoredIssue | None,
    thread: Thread | None,
    relatives: Relatives,
    marks: Sequence[DuplicateMark],
) -> list[Save | Wake]:
    """The issue lost its label or was muted; or it has no thread, as it was deleted or moved."""
    writes: list[Save | Wake] = []
    if stored and (stored.active or stored.lifecycle.announced or thread is None):
        writes += [
            Save(IndexIssue(replace(stored, active=False)), observed=True),
            Wake(tuple(sorted(relatives.all_who_may_list_it()))),
            Save(Retired(gone=thread is None), observed=True),
        ]
    # Reopening undoes `duplicate` all the same.
    if thread and thread.issue.is_open and marks and marks[0].given.reopened_since(thread.events):
        writes += [Save(marks[0], observed=True), Wake(tuple(mark.original for mark in marks))]
    return writes


def bisectable(triage: Triage) -> Bisectable:
    return Bisectable(
        triage.number,
        triage.stays_open,
        triage.results,
        triage.history,
        triage.blame,
        triage.signatures,
        triage.relatives.has_older_duplicate,
        triage.paths,
        triage.rules,
    )


def rerunnable_of(facts: Facts, triage: Triage) -> Rerunnable:
    return rerunnable(facts.case, triage.verdict, triage.rules, is_open=triage.stays_open)


def _closed_status(facts: Facts, triage: Triage) -> str:
    if original := triage.overrides.duplicate_of:
        return f"This issue is closed as a duplicate of #{original.value}."
    if triage.transition is Transition.CLOSE or facts.thread.closed_by_bot:
        return "This issue is closed, as it passed on main."
    if facts.fix_trial != FixTrial() and facts.history.complete:
        fix = f" by #{facts.closing_pull}" if facts.closing_pull else ""
        return f"This issue is closed{fix}. {trial_note(triage, facts.fix_trial)}"
    # Main is not followed for ever, but the comment keeps what it showed.
    shown = (verified_fix(comment.body) for comment in facts.thread.marked(MARKER))
    return " ".join(filter(None, ("This issue is closed.", *shown)))


def _without_idle_commands(snapshot: Snapshot) -> tuple[Snapshot, commands.Idle]:
    facts, batch = snapshot.facts, snapshot.facts.commands
    idle = commands.find_idle(batch, facts.reading.evidence.targets, facts.history)
    if idle != commands.Idle():
        batch = replace(batch, overrides=idle.withdrawn_from(batch.overrides))
        snapshot = replace(snapshot, facts=replace(facts, commands=batch))
    return snapshot, idle


def _with_flakiness(facts: Facts, triage: Triage) -> Fingerprint:
    """Only its own, or two duplicates would keep each other flaky."""
    own, said = facts.fingerprint, facts.case.flaky
    shown = triage.verdict.flaky and not triage.flaky_twins
    # The results of a closed issue are not followed for long.
    flaky = shown or (own.flaky and not triage.is_open) if said is None else said
    return replace(own, flaky=flaky, flaky_rate=facts.case.stated_rate if flaky else None)


class _Draft:
    """A plan in the making. `_record` is what the database will hold after the writes so far."""

    def __init__(self, snapshot: Snapshot, triage: Triage) -> None:
        self.writes: list[Write] = []
        self._snapshot, self._facts, self._triage = snapshot, snapshot.facts, triage
        self._parts = sections(triage) if triage.is_open else {}
        self._fingerprint = _with_flakiness(snapshot.facts, triage)
        self._record = replace(snapshot.facts.record, fingerprint=self._fingerprint)
        self._wake_at = earliest(
            snapshot.storm_until, triage.verdict.look_again_at if triage.stays_open else None
        )

    def add(self, *writes: Write, wake_at: datetime | None = None) -> None:
        self.writes += writes
        self._wake_at = earliest(self._wake_at, wake_at)

    def plan(self) -> IssuePlan:
        facts, triage = self._facts, self._triage
        fires = triage.workflows.fired != facts.lifecycle.fired
        urgent = bool(triage.transition or facts.commands.owed or fires)
        return IssuePlan(tuple(self.writes), self._wake_at, urgent, triage=triage)

    def observe(self) -> None:
        """Store what this look has found, before anything is written."""
        facts, triage, since = self._facts, self._triage, None
        is_read = self._snapshot.index_is_current and self._snapshot.leads.complete
        if not (is_read and triage.history.complete and triage.blame.complete):
            # The longer it has been failing to read something, the longer it waits.
            since = facts.lifecycle.incomplete_since or facts.now
            wait = min(max(SOONEST_RETRY, facts.now - since), LATEST_RETRY)
            self.add(wake_at=facts.now + max(wait, timedelta(seconds=triage.history.retry_after)))
        if self._snapshot.to_wake:
            self.add(Wake(self._snapshot.to_wake))
        record = replace(self._record, lifecycle=replace(facts.lifecycle, incomplete_since=since))
        self._index(record, facts.stored, observed=True)
        if not facts.thread.issue.is_open and triage.transition is None:
            if facts.fix_trial.awaited:  # so green builds go on waking it
                self.add(wake_at=facts.reopen_until)
            else:
                self.add(Save(FollowUntil(facts.reopen_until), observed=True))

    def pass_on_proof(self) -> None:
        """A culprit shows on the issue's relatives. A flake calls for more passes here."""
        triage, before = self._triage, self._record.lifecycle
        if not (triage.is_open and triage.blame.complete and triage.history.complete):
            return
        search, culprit = triage.bisection.search, next(reversed(triage.blame.culprit), None)
        flaked = search.ending is Ending.FLAKE if search else before.flaked
        self._remember(replace(before, culprit=culprit, flaked=flaked), observed=True)
        woken = sorted(triage.relatives.open_numbers) if culprit != before.culprit else []
        woken += [triage.number] * (flaked != before.flaked)
        self.add(*[Wake(tuple(woken))] * bool(woken))

    def update(self) -> None:
        """The comment, the labels, and what workflows do once."""
        triage, run = self._triage, self._triage.workflows
        if triage.is_open:
            comment = plan_comment(self._snapshot, triage, self._parts)
            self.add(*comment.writes, wake_at=comment.wake_at)
        elif not self._facts.thread.marked(SKIPPED_MARKER):
            text = skipped_note(triage, self._facts.fix_trial.skipped)
            self.add(*[PostNote(SKIPPED_MARKER, text)] * bool(text))
        change = plan_label_change(triage, self._facts)
        said = [f"Added {escape.code(name)}." for name in change.add]
        said += [f"Removed {escape.code(name)}." for name in change.remove]
        if said:
            self.add(replace(change, record=self._decided("labels", " ".join(said))))
        if run.fired != self._record.lifecycle.fired:
            self.add(*[Assign(run.assign)] * bool(run.assign))
            self._remember(replace(self._record.lifecycle, fired=run.fired))

    def show(self) -> None:
        """What the pages have of it."""
        if self._triage.is_open:
            made = (Decision(*part) for part in self._parts.items() if part[0] not in NOT_DECISIONS)
            decided = Decided(self._facts.now, tuple(made), card_of(self._triage))
            self.add(Save(decided, observed=True))

    def change_state(self, transition: Transition) -> None:
        facts, triage = self._facts, self._triage
        commit = triage.verdict.closing_commit if transition is Transition.CLOSE else None
        after = replace(facts, lifecycle=self._record.lifecycle).after(transition, commit)
        self.add(RequireUnchanged())
        if triage.relapse:
            self.add(Save(reopening(facts, triage.relapse)))
        # These must outlive a crash in the middle of the write.
        kept = replace(self._record.lifecycle, relapsed=after.lifecycle.relapsed)
        self._remember(replace(kept, closing_commit=after.lifecycle.closing_commit))
        original = facts.commands.marks[0].original_id if facts.commands.marks else None
        text = note(triage)
        self.add(SetState(transition, facts.ordinal, text, original))
        self.add(Save(self._decided("state", text or "**Closed as a duplicate,** on command.")))
        if transition is not Transition.REOPEN:
            self.add(Save(FollowUntil(after.reopen_until)))
        self._index(replace(after.record, fingerprint=self._fingerprint), self._record)

    def tidy(self) -> None:
        thread = self._facts.thread
        pending = Transition.CLOSE if thread.issue.is_open else Transition.REOPEN
        if not self._triage.transition and thread.marked(note_marker(pending, self._facts.ordinal)):
            self.add(WithdrawNote(pending, self._facts.ordinal))
        for comment in thread.comments:  # an earlier release may have repeated a secret
            rewritten = self._triage.is_open and comment.has_marker(MARKER)
            own = thread.is_ours(comment.author) and not rewritten
            body = redact_markdown(comment.body) if own else comment.body
            if own and comment.has_marker(MARKER) and (ended := self._as_closed(body)) != body:
                self.add(
                    MendComment(comment.id, ended, "bring a closed issue's comment up to date")
                )
            elif body != comment.body:
                self.add(MendComment(comment.id, body, "take a secret out of a comment"))

    def _as_closed(self, comment: str) -> str:
        facts = self._facts
        if facts.closing_pull and facts.reopen_until and facts.history.complete:
            on_main = trial_note(self._triage, facts.fix_trial)
            comment = with_closing_fix(comment, facts.closing_pull, on_main)
        return as_closed(in_the_past(comment) if facts.lifecycle.saw_it_close else comment)

    def _index(self, new: StoredIssue, old: StoredIssue | None, *, observed: bool = False) -> None:
        """Others are woken only by a change, or two issues would wake each other for ever."""
        snapshot, lifecycle, is_open = self._snapshot, new.lifecycle, new.closed_at is None
        announced = Fingerprint.from_json(lifecycle.announced)
        is_news = announced != new.fingerprint or lifecycle.announced_open != is_open
        self._record = new
        if new != old:
            known = frozenset(each.number for each in snapshot.candidates) if is_news else None
            self.add(Save(IndexIssue(new, known, self._facts.searched_since), observed))
        if is_news:
            audience = self._triage.relatives.audience(self._facts.rules.duplicates.max_listed)
            if announced != new.fingerprint:
                audience |= relatives_of(snapshot, announced).all_who_may_list_it()
            self.add(*[Wake(tuple(sorted(audience)))] * bool(audience))
            lifecycle = replace(
                lifecycle, announced=new.fingerprint.to_json(), announced_open=is_open
            )
            self._remember(lifecycle, observed=observed)

    def _remember(self, lifecycle: Lifecycle, *, observed: bool = False) -> None:
        if lifecycle != self._record.lifecycle:
            self._record = replace(self._record, lifecycle=lifecycle)
            self.add(Save(lifecycle, observed))

    def _decided(self, topic: str, markdown: str) -> Decided:
        return Decided(self._facts.now, (Decision(topic, markdown),))
