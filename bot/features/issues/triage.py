"""What the bot has found out about an issue. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.features.bisect.search import Bisection
from bot.features.commands.overrides import Overrides
from bot.features.commands.rerun_series import RerunSeries
from bot.features.duplicates.decide import Relatives
from bot.features.fixes.decide import Fix
from bot.features.issues.evidence import Evidence
from bot.features.issues.labels import category_label
from bot.features.issues.other_error import OtherErrors
from bot.features.issues.verdict.relapse import Relapse
from bot.features.issues.verdict.result import State, Verdict
from bot.features.issues.workflows import WorkflowEffects
from bot.features.suspects.blame import Blame
from bot.history.model.series import Results
from bot.history.model.visibility import private_jobs, visible_job_name
from bot.model import History, JobKey, LinkedLog, LogState, Repository, Targets, TestId
from bot.rules import Rules
from bot.rules.schema import Labels
from bot.writes.plan import Transition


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
    is_open: bool = True  # with a reopening, as it will be
    transition: Transition | None = None
    relapse: Relapse | None = None  # what a reopening answers
    relapsed: bool = False  # it failed again after the bot had closed it
    signatures: frozenset[str] = frozenset()  # that its error has on main
    other_errors: OtherErrors = field(default_factory=OtherErrors)
    flaky_twins: tuple[int, ...] = ()  # duplicates, if only they make it flaky
    blame: Blame = field(default_factory=Blame)
    bisection: Bisection = field(default_factory=Bisection)
    fixes: tuple[Fix, ...] = ()
    reruns: RerunSeries | None = None
    linked: tuple[LinkedLog, ...] = ()
    overrides: Overrides = field(default_factory=Overrides)
    workflows: WorkflowEffects = field(default_factory=WorkflowEffects)
    rules_problems: tuple[str, ...] = ()
    analytics: Mapping[tuple[TestId | None, JobKey | None], str] = field(default_factory=dict)
    paths: Mapping[str, str] = field(default_factory=dict)  # as reported: as in the repository
    source_ref: str | None = None  # the commit that the trace's line numbers most likely belong to
    public_url: str | None = None
    folds_history: bool = False
    filed_for: frozenset[str] = frozenset()  # the keys of its failure, if the bot filed it

    @property
    def results(self) -> Results:
        """A relapse calls for a long streak, but only the results say if passes were luck."""
        shown = self.verdict.shown if self.relapsed else None
        return replace(self.verdict, flakiness=shown or self.verdict.flakiness).results

    @property
    def stays_open(self) -> bool:
        return self.is_open and self.transition in (None, Transition.REOPEN)

    def job_label(self, name: str) -> str | None:
        written = (*self.evidence.report.jobs, *(s.value for s in self.overrides.tracked_jobs))
        return visible_job_name(name, private_jobs(self.history.runs, self.linked), written)


def needs_log(triage: Triage) -> bool:
    """Not while a linked log is yet to be read: a workflow that asked for one would stay."""
    if any(log.state is LogState.UNREAD for log in triage.linked):
        return False
    return not (triage.targets.tests or triage.targets.jobs or triage.evidence.report.causes)


def workflow_states(verdict: Verdict, lacks_log: bool) -> frozenset[str]:
    holds = {
        "failing": verdict.state is State.FAILING,
        "verifying": verdict.state is State.VERIFYING,
        "not-running": verdict.state is State.NOT_RUNNING,
        "flaky": verdict.flaky,
        "needs-log": lacks_log,
    }
    return frozenset(state for state, true in holds.items() if true)


def state_labels(names: Labels) -> list[str]:
    """Those that mean nothing on a closed issue."""
    return [name for name in (names.verifying, names.not_running, names.needs_log) if name]


def own_labels(triage: Triage) -> list[str]:
    """The labels that the bot stands behind, before workflows have their say."""
    names, verdict = triage.rules.labels, triage.verdict
    causes = triage.evidence.report.causes
    said = triage.overrides.flaky  # it counts even while there is nothing to judge
    lasting = {
        category_label(names, causes[0].category if causes else None): True,
        names.flaky: verdict.flaky or bool(said and said.value),
        names.possible_duplicate: triage.relatives.has_older_duplicate,
    }
    for_now = {
        names.verifying: verdict.state is State.VERIFYING,
        names.not_running: verdict.state is State.NOT_RUNNING,
        names.needs_log: needs_log(triage),
    }
    return [name for name, true in (lasting | for_now).items() if name and true]
