"""What the bot has found out about an issue, and what it means to do. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from bot.model import History, JobKey, LinkedLog, Repository, Targets, TestId
from bot.rules import Rules
from bot.triage.commands import Overrides
from bot.triage.evidence import Evidence
from bot.triage.labels import LabelChange, category_label
from bot.triage.relatives import Relatives
from bot.triage.verdict import Relapse, State, Verdict
from bot.triage.workflows import WorkflowRun


class Transition(StrEnum):
    CLOSE = "close"
    CLOSE_AS_DUPLICATE = "close-as-duplicate"
    REOPEN = "reopen"


@dataclass(frozen=True, slots=True)
class Triage:
    """Everything that the comment says."""

    repository: Repository
    number: int
    rules: Rules
    evidence: Evidence
    targets: Targets
    history: History
    verdict: Verdict
    relatives: Relatives
    is_open: bool = True
    linked: tuple[LinkedLog, ...] = ()
    overrides: Overrides = field(default_factory=Overrides)
    workflows: WorkflowRun = field(default_factory=WorkflowRun)
    rules_problems: tuple[str, ...] = ()
    analytics: Mapping[tuple[TestId | None, JobKey | None], str] = field(default_factory=dict)
    paths: Mapping[str, str] = field(default_factory=dict)  # as reported: as in the repository
    public_url: str | None = None


@dataclass(frozen=True, slots=True)
class Plan:
    triage: Triage
    labels: LabelChange = field(default_factory=LabelChange)
    transition: Transition | None = None
    relapse: Relapse | None = None  # what a reopening answers
    look_again_at: datetime | None = None


def needs_log(evidence: Evidence, targets: Targets) -> bool:
    return not (targets.tests or targets.jobs or evidence.report.causes)


def workflow_states(verdict: Verdict, lacks_log: bool) -> frozenset[str]:
    holds = {
        "failing": verdict.state is State.FAILING,
        "verifying": verdict.state is State.VERIFYING,
        "not-running": verdict.state is State.NOT_RUNNING,
        "flaky": verdict.flakiness is not None,
        "needs-log": lacks_log,
    }
    return frozenset(state for state, true in holds.items() if true)


def own_labels(triage: Triage) -> list[str]:
    """The labels that the bot stands behind, before workflows have their say."""
    names, verdict = triage.rules.labels, triage.verdict
    causes = triage.evidence.report.causes
    lasting = {
        category_label(names, causes[0].category if causes else None): True,
        names.flaky: verdict.flakiness is not None,
        names.possible_duplicate: triage.relatives.has_older_duplicate,
    }
    passing = {
        names.verifying: verdict.state is State.VERIFYING,
        names.not_running: verdict.state is State.NOT_RUNNING,
        names.needs_log: needs_log(triage.evidence, triage.targets),
    }
    wanted = lasting | passing if triage.is_open else lasting
    return [name for name, true in wanted.items() if name and true]
