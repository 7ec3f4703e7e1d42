"""Everything that a pull request's note rests on. Plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from bot.features.duplicates.decide import IndexedIssue
from bot.github.threads import Pull, Thread
from bot.history.model.pull_flakes import PullFlake
from bot.history.model.pull_jobs import PullJob
from bot.history.model.unreported import Coverage
from bot.model import Build, History, LogState, Report, Repository


@dataclass(frozen=True, slots=True)
class MainSide:
    """What main knows of the jobs and tests that failed in the pull request."""

    history: History = field(default_factory=History)
    pipelines: frozenset[str] = frozenset()  # all that run on main
    built: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # positions, by pipeline
    commits: Mapping[int, tuple[str, str]] = field(default_factory=dict)  # hash and title
    flakes: tuple[PullFlake, ...] = ()  # of other pull requests
    issues: tuple[IndexedIssue, ...] = ()
    coverage: Coverage = field(default_factory=lambda: Coverage({}))
    # Of the issues that were closed as duplicates. None: it is not known.
    originals: Mapping[int, int | None] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Snapshot:
    now: datetime
    repository: Repository
    pull: Pull
    thread: Thread
    asked: tuple[int, ...] = ()  # the comments that say `status`
    acknowledged: tuple[int, ...] = ()  # those of them that have their reaction
    had_note: bool = False  # if the thread has none, a person has deleted it
    builds: tuple[Build, ...] = ()
    jobs: tuple[PullJob, ...] = ()
    logs: Mapping[str, Report | LogState] = field(default_factory=dict)  # by the job's address
    base: int | None = None  # the position of the newest commit of main that it contains
    paths: tuple[str, ...] | None = ()  # that it changes; None: too many to list
    fixes: frozenset[int] = frozenset()  # the issues that it is said to fix
    main: MainSide = field(default_factory=MainSide)


@dataclass(frozen=True, slots=True)
class PullState:
    """Stored as JSON: fields may be added, not changed."""

    branch: str = ""
    has_note: bool = False  # or had
    acknowledged: tuple[int, ...] = ()
    failed_jobs: tuple[str, ...] = ()
    waits: bool = False  # for main to run one of them
    main: str = ""  # a digest of how those jobs stood on main, and of the issues it is to fix
    note: str | None = ""  # a digest of its text. None: the thread had none
    comments: int = 0  # that the thread had, with the note
    commented_at: datetime | None = None  # when the last of them was written or edited
    title: str = ""  # a digest
