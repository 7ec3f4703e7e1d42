"""What a bisect's decisions rest on, and what they ask the store to keep. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.ci.provider import BuildJobs
from bot.features.bisect.search import Search
from bot.features.commands.batch import BisectRequest
from bot.features.suspects.trials import Finding
from bot.model import Probe, Run
from bot.rules.schema import Bisect

DAY = timedelta(days=1)
RERUN = "rerun-"  # starts the id of a run that `rerun N` has paid for from the same budgets


@dataclass(frozen=True, slots=True)
class BisectState:
    search: Search | None = None
    # By comment, until it is answered, so that no request is taken up twice.
    replies: dict[int, tuple[bool, str]] = field(default_factory=dict)
    declined: bool = False  # a person's last word was to cancel, so none starts by itself


@dataclass(frozen=True, slots=True)
class Spent:
    """The runs that bisects and `rerun N` have started."""

    probes: frozenset[str] = frozenset()  # for this issue
    today: tuple[datetime, ...] = ()  # for the repository, oldest first

    @property
    def has_bisected(self) -> bool:
        return not all(each.startswith(RERUN) for each in self.probes)

    def exhausts(self, budget: Bisect, probe: str) -> bool:
        used = len(self.probes) >= budget.runs_per_issue or budget.runs_per_day == 0
        return used and probe not in self.probes

    def paused_until(self, budget: Bisect, probe: str) -> datetime | None:
        paused = probe not in self.probes and len(self.today) >= budget.runs_per_day
        return self.today[-budget.runs_per_day] + DAY if paused else None


@dataclass(frozen=True, slots=True)
class OtherIssues:
    busy: bool = False  # one of them is being bisected
    culprits: frozenset[str] = frozenset()  # that the open ones have confirmed


@dataclass(frozen=True, slots=True)
class ProbeState:
    whole: BuildJobs | None = None  # the build that it runs in, once there is one
    startable: bool = False  # it has not started, and asking cannot start it twice
    # Of a finished build that is not main's: its jobs that tested the commit, or else why none did.
    runs: tuple[Run, ...] = ()
    void: Finding | None = None
    passed_in: tuple[str, ...] = ()  # as in `Step`
    failed_in: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class BisectSnapshot:
    state: BisectState = field(default_factory=BisectState)
    requests: tuple[BisectRequest, ...] = ()
    providers: frozenset[str] = frozenset()  # that can run a job at an earlier commit
    spent: Spent = field(default_factory=Spent)
    others: OtherIssues = OtherIssues()
    probes: Mapping[str, ProbeState] = field(default_factory=dict)  # by id
    trouble: Exception | None = None  # that kept the next one from being read


@dataclass(frozen=True, slots=True)
class Booking:
    """A probe is about to start. From now on its job's runs in that build are not main's own."""

    probe: Probe
    whole: BuildJobs | None
    budget: Bisect | None  # None: it is paid for
    at: datetime
    alone: bool = False  # it must not start while another issue is being bisected


@dataclass(frozen=True, slots=True)
class Refund:
    probe: str
