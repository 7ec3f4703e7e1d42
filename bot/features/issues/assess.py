"""Lets the close policy, the project's workflows and people's overrides have their say in turn."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import timedelta

from bot.features.duplicates.decide import (
    IndexedIssue,
    Relatives,
    find_relatives,
    flaky_twins,
    has_successor,
)
from bot.features.issues.labels import kept_off, plan_labels
from bot.features.issues.other_error import OtherErrors
from bot.features.issues.records import Reopening
from bot.features.issues.rows import rows_of
from bot.features.issues.snapshot import Facts, Snapshot
from bot.features.issues.triage import Triage, needs_log, own_labels, state_labels, workflow_states
from bot.features.issues.verdict.case import Case
from bot.features.issues.verdict.judge import judge
from bot.features.issues.verdict.relapse import Relapse
from bot.features.issues.verdict.result import Obstacle, State, Verdict, Why
from bot.features.issues.workflows import (
    WorkflowEffects,
    WorkflowFacts,
    run_workflows,
    workflow_key,
)
from bot.features.suspects.blame import Blame, ConfirmedElsewhere
from bot.history.model.fingerprint import Fingerprint, fingerprint
from bot.history.model.flakiness import Flakiness
from bot.history.model.recognition import signatures_on_main
from bot.model import Report
from bot.writes.markers import filed_keys
from bot.writes.plan import LabelChange, Transition


def assess(snapshot: Snapshot) -> Triage:
    """All that the comment says but for the bisect, and whether the state is to change."""
    facts, triage = snapshot.facts, _triage(snapshot, snapshot.facts)
    transition, relapse = None, None
    if triage.is_open and facts.commands.marks:
        transition = Transition.CLOSE_AS_DUPLICATE
    elif triage.is_open and triage.verdict.close:
        transition = Transition.CLOSE
    elif triage.verdict.state is not State.PASSING and (relapse := facts.relapse):
        own = reopening(facts, relapse)
        taken = has_successor(triage.number, own.failure, own.at, snapshot.candidates)
        if snapshot.index_is_current and not taken:
            transition = Transition.REOPEN
    if transition and snapshot.storm_until:
        obstacles = (*triage.verdict.obstacles, Obstacle(Why.STORM))
        return replace(triage, verdict=replace(triage.verdict, obstacles=obstacles))
    if transition is Transition.REOPEN:
        triage = replace(_triage(snapshot, facts.after(transition)), relapse=relapse)
    return replace(triage, transition=transition)


def reopening(facts: Facts, relapse: Relapse) -> Reopening:
    """The failure as main shows it, which another issue may have where this one has less."""
    known, failure = facts.history.causes, relapse.failure
    causes = tuple(known[key] for key in sorted(failure.root_causes & known.keys()))
    tests = tuple(dict.fromkeys(test for cause in causes for test in cause.tests))
    shown = fingerprint(Report(tests=tests or facts.targets.tests, causes=causes))
    return Reopening(shown if causes else facts.fingerprint, failure.at)


def relatives_of(snapshot: Snapshot, own: Fingerprint, apart: Collection[int] = ()) -> Relatives:
    facts = snapshot.facts
    since = facts.now - timedelta(days=facts.rules.duplicates.seen_before_days)
    recent = (each for each in snapshot.candidates if (each.closed_at or since) >= since)
    found = find_relatives(facts.thread.issue.number, own, recent, apart)
    return replace(found, own=tuple(each.number for each in facts.commands.overrides.inherited))


def _triage(snapshot: Snapshot, facts: Facts) -> Triage:
    issue, lifecycle, said, leads = (
        facts.thread.issue,
        facts.lifecycle,
        facts.commands.overrides,
        snapshot.leads,
    )
    apart = [each.value for each in said.not_duplicates]
    triage = Triage(
        facts.repository,
        issue.number,
        facts.rules,
        facts.evidence,
        facts.targets,
        facts.case.history,
        Verdict(State.UNTRACKED),
        relatives_of(snapshot, facts.fingerprint, apart),
        is_open=issue.is_open,
        relapsed=lifecycle.relapsed,
        signatures=_signatures(facts),
        other_errors=facts.other_errors,
        blame=_current_blame(leads.blame, facts.other_errors),
        linked=facts.reading.linked,
        overrides=said,
        rules_problems=snapshot.rules_problems,
        fixes=leads.fixes,
        analytics=leads.analytics,
        paths=leads.paths,
        public_url=snapshot.public_url,
        folds_history=snapshot.folds_history,
        filed_for=filed_keys(facts.thread),
    )
    triage = replace(triage, blame=_with_relatives(triage, snapshot.candidates))
    unjudged, triage = triage, _with_verdict(triage, facts, facts.case)
    handed_over = [each.number for each in said.inherited]
    twins = flaky_twins(triage.relatives, snapshot.candidates, handed_over)
    if twins and not triage.verdict.flaky and facts.case.flaky is None:
        rates = (each.fingerprint.flaky_rate for each in twins)
        rate = min(filter(None, rates), default=None)
        case = replace(facts.case, flaky=True, stated_rate=rate)
        triage = _with_verdict(unjudged, facts, case)
        triage = replace(triage, flaky_twins=tuple(each.number for each in twins))
    commits = [log.build.sha for log in triage.linked if log.build and log.report]
    commits += [row.failures[0].run.build.sha for row in rows_of(triage.verdict) if row.failures]
    reported = lifecycle.reported.head if lifecycle.reported else None
    return replace(triage, source_ref=next(iter(commits), reported))


def _signatures(facts: Facts) -> frozenset[str]:
    """Of the error that it shows, or that has taken that one's place after a pass."""
    other, case = facts.other_errors.traceable, facts.case
    if case.signatures and not other:
        return case.signatures
    causes = other.causes if other else facts.evidence.report.causes
    return signatures_on_main(causes, case.history, case.reported_at)


def _current_blame(blame: Blame, others: OtherErrors) -> Blame:
    """What was suspected of one error is not suspected of the next. People's pins stay."""
    if not others.everywhere:
        return blame
    blame = replace(blame, blamed_pulls=(), blamed_commits=())
    return blame if others.traceable else Blame(pinned=blame.pinned)


def _with_relatives(triage: Triage, candidates: Iterable[IndexedIssue]) -> Blame:
    """What other issues have confirmed. A closed one may be about an earlier time that it broke."""
    blame, relatives, said = triage.blame, triage.relatives, triage.overrides
    window = {each.sha for each in blame.candidates}
    twins = {each.number for each in (*relatives.duplicates, *relatives.seen_before)}
    twins |= {each.number for each in said.inherited}
    linked = twins | relatives.open_numbers
    cleared = {each.value for each in said.not_suspects}
    found: dict[str, ConfirmedElsewhere] = {}
    for other in sorted(candidates, key=lambda each: (each.number not in twins, each.number)):
        if (change := other.culprit) and other.number in linked and change.pull not in cleared:
            stale = blame.excuse(change.sha) or (other.closed_at and change.sha not in window)
            if not stale and change.sha not in found:
                found[change.sha] = ConfirmedElsewhere(other.number, other.number in twins, change)
    return replace(blame, elsewhere=tuple(found.values()))


def _with_verdict(triage: Triage, facts: Facts, case: Case) -> Triage:
    """In two rounds, as the verdict and the workflows may each depend on the other."""
    thread, fired = facts.thread, facts.lifecycle.fired
    workflows = [w for w in triage.rules.workflows if triage.is_open or workflow_key(w) in fired]
    names, labels = (*triage.targets.jobs, *triage.targets.seen_in), thread.issue.labels
    causes, lifted = triage.evidence.report.causes, triage.overrides.lifted
    taken_off = kept_off(labels, thread.events, thread.login)
    known = WorkflowFacts(labels, causes, triage.targets.tests, names)
    known = replace(known, kept_off=taken_off, owners=facts.owners)
    first = _judged(triage, facts, case, run_workflows(workflows, known, fired, lifted))
    known = replace(
        known,
        own_labels=tuple(own_labels(first)),
        jobs=(*names, *(series.job_name for series in facts.series if series.job_name)),
        states=workflow_states(first.verdict, needs_log(triage)),
    )
    run = run_workflows(workflows, known, fired, lifted)
    return first if run == first.workflows else _judged(triage, facts, case, run)


def plan_label_change(triage: Triage, facts: Facts) -> LabelChange:
    thread = facts.thread
    names, run, present = triage.rules.labels, triage.workflows, thread.issue.labels
    wanted, unwanted = present, set[str]()
    if triage.is_open:
        wanted = run.wanted(filter(None, (names.trigger, *own_labels(triage))))
        unwanted = {name.casefold() for name in run.remove_labels}
    if not triage.stays_open:
        outdated = {name.casefold() for name in state_labels(names)}
        marked = facts.lifecycle.saw_it_close and thread.issue.state_reason == "duplicate"
        if marked or triage.transition is Transition.CLOSE_AS_DUPLICATE:
            outdated.add((names.possible_duplicate or "").casefold())
        wanted = tuple(name for name in wanted if name.casefold() not in outdated)
    change = plan_labels(wanted, present, thread.events, thread.login, names)
    removed = (*change.remove, *(name for name in present if name.casefold() in unwanted))
    return replace(change, remove=tuple(dict.fromkeys(removed)))


def _judged(triage: Triage, facts: Facts, case: Case, run: WorkflowEffects) -> Triage:
    names, said = triage.rules.labels, triage.overrides
    if run.hold and said.hold and not said.hold.value:
        said = replace(said, hold=None)  # what was lifted was an earlier hold
    case = replace(
        case,
        held=said.hold.value if said.hold else run.hold or run.adds(names.keep_open),
        flaky=True if case.flaky is None and run.adds(names.flaky) else case.flaky,
        passes=run.passes,
    )
    lifecycle = facts.lifecycle
    retried = lifecycle.flaked or facts.flaked_in_a_pull
    was_flaky = lifecycle.recalled.flaky or ((Flakiness.RETRY, 0) if retried else None)
    verdict = judge(case, triage.rules.close, facts.now, was_flaky, facts.series)
    return replace(triage, verdict=verdict, workflows=run, overrides=said)
