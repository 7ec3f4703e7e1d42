"""An answer, whatever was asked about. Plain data, of which all may be shown."""

from dataclasses import dataclass, field
from enum import StrEnum

from bot.features.issues.card import Since
from bot.features.suspects.blame import Blame
from bot.model import Cause, TestId


class OnMain(StrEnum):
    """In the order shown."""

    NEW = "new"
    UNKNOWN = "unknown"
    FAILING = "failing"
    FIXED = "fixed"
    FLAKY = "flaky"


class State(StrEnum):
    FAILED = "failed"
    RUNNING = "running"  # and nothing has failed so far
    STOPPED = "stopped"  # or skipped
    PASSED = "passed"
    NOT_BUILT = "not-built"


@dataclass(frozen=True, slots=True)
class JobLink:
    name: str | None  # None: of a private pipeline
    url: str


@dataclass(frozen=True, slots=True)
class IssueLink:
    number: int
    title: str
    is_open: bool


@dataclass(frozen=True, slots=True)
class Explanation:
    """One cause."""

    verdict: OnMain
    reason: str
    cause: Cause | None
    tests: tuple[TestId, ...]
    jobs: tuple[JobLink, ...]
    legs: str  # the jobs' names, with the legs of a matrix folded
    shown_by: str | None = None  # the address of the run that the reason names
    since: Since | None = None
    issue: IssueLink | None = None
    issues_read: bool = True  # False: it may have an issue that was not found
    blame: Blame | None = None  # None: no suspect was looked for
    more_tests: bool = False  # than are listed
    soft: bool = False  # the pipeline allows it to fail


@dataclass(slots=True)
class Findings:
    causes: list[Explanation] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what was not read, and might change them


@dataclass(frozen=True, slots=True)
class Answer:
    kind: str  # "run", "job" or "pull"
    url: str
    title: str
    sha: str
    branch: str
    pull: int | None
    state: State
    remarks: tuple[str, ...]
    findings: Findings
