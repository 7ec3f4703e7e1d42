"""Lets the close policy, the project's workflows and people's overrides have their say in turn."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.triage.labels import Event, LabelChange, plan_labels
from bot.triage.plan import Triage, needs_log, own_labels, state_labels, workflow_states
from bot.triage.verdict import Case, judge
from bot.triage.workflows import WorkflowFacts, WorkflowRun, run_workflows, workflow_key


def decide(
    triage: Triage, case: Case, labels: Sequence[str], fired: Sequence[str], now: datetime
) -> Triage:
    """Fill in the verdict and the workflows: in two rounds, as each may depend on the other."""
    workflows = [w for w in triage.rules.workflows if triage.is_open or workflow_key(w) in fired]
    names = (*triage.targets.jobs, *triage.targets.seen_in)
    facts = WorkflowFacts(tuple(labels), triage.evidence.report.causes, triage.targets.tests, names)
    first = _judged(triage, case, run_workflows(workflows, facts, fired), now)
    seen_in = [row.lane.job_name for row in first.verdict.progress if row.lane.job_name]
    facts = replace(
        facts,
        labels=(*labels, *own_labels(first)),
        jobs=(*names, *seen_in),
        states=workflow_states(first.verdict, needs_log(triage.evidence, triage.targets)),
    )
    run = run_workflows(workflows, facts, fired)
    if (run.hold, run.passes) == (first.workflows.hold, first.workflows.passes):
        return replace(first, workflows=run)
    return _judged(triage, case, run, now)


def plan_label_change(
    triage: Triage, present: Sequence[str], events: Sequence[Event], bot_login: str | None
) -> LabelChange:
    names, run = triage.rules.labels, triage.workflows
    if not triage.is_open:
        outdated = {name.casefold() for name in state_labels(names)}
        kept = [name for name in present if name.casefold() not in outdated]
        return plan_labels(kept, present, events, bot_login, names)
    wanted = run.wanted(filter(None, (names.trigger, *own_labels(triage))))
    change = plan_labels(wanted, present, events, bot_login, names)
    unwanted = {name.casefold() for name in run.remove_labels}
    removed = (*change.remove, *(name for name in present if name.casefold() in unwanted))
    return replace(change, remove=tuple(dict.fromkeys(removed)))


def _judged(triage: Triage, case: Case, run: WorkflowRun, now: datetime) -> Triage:
    hold, keep_open = triage.overrides.hold, triage.rules.labels.keep_open or ""
    by_workflow = run.hold or keep_open.casefold() in map(str.casefold, run.labels)
    case = replace(case, held=hold.value if hold else by_workflow, passes=run.passes)
    return replace(triage, verdict=judge(case, triage.rules.close, now), workflows=run)
