"""What an issue, a log or a JUnit file says."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.model.layout import Execution, Layout
from bot.model.links import Link
from bot.model.outcomes import Counts, Outcome
from bot.model.source import Source
from bot.model.test_id import TestId


@dataclass(frozen=True, slots=True)
class Project:
    """What a parser may know about the repository. Offline, it is inferred from the text."""

    packages: frozenset[str] = frozenset()  # top-level import names
    full_name: str | None = None
    server_url: str = "https://github.com"


@dataclass(frozen=True, slots=True)
class Frame:
    file: str  # with forward slashes; in project code, without the install or checkout prefix
    line: int | None = None
    function: str | None = None
    in_project: bool = False


@dataclass(frozen=True, slots=True)
class Statement:
    """A check in a test. Code is kept only as digests, which are empty where it is not known."""

    line: int | None
    shown: str = ""  # of that one line
    whole: str = ""
    repeats: int | None = None  # how often the test has the same statement above this one


@dataclass(frozen=True, slots=True)
class Cause:
    type: str | None
    message: str
    frames: tuple[Frame, ...] = ()  # innermost last
    category: str = "other"
    generic: bool = False  # unrelated bugs fail like this, so it proves little alone
    wrapper: bool = False  # it only says that something else failed
    infrastructure: bool = False  # the machine or the network failed, not the code
    reported_as: str | None = None  # the type of the wrapper that hid it
    tests: tuple[TestId, ...] = ()
    excerpt: str = ""  # the cleaned lines that show it
    # The crash site's file in the repository, if known. Absolute: in a checkout of unknown depth.
    path: str = ""
    ambiguous: bool = False  # several files of the repository fit the crash site
    statements: tuple[Statement, ...] = ()  # of an assertion, once read from the repository
    # When no format read the error: the command of the step that printed it, if the log shows it.
    step: str | None = None
    step_name: str = field(default="", compare=False)  # as the workflow calls it
    source: Source = field(default=Source.OUTPUT, compare=False)
    # Of a compiler's or linter's finding: a digest of each complaint in the log, if all are known.
    remarks: tuple[str, ...] = field(default=(), compare=False, repr=False)

    @property
    def distinctive(self) -> bool:
        return not (self.generic or self.wrapper)

    @property
    def site(self) -> Frame | None:
        """The innermost frame in project code."""
        return next((frame for frame in reversed(self.frames) if frame.in_project), None)


@dataclass(frozen=True, slots=True)
class Report:
    title: str = ""
    tests: tuple[TestId, ...] = ()  # failing only
    jobs: tuple[str, ...] = ()
    jobs_guessed: bool = False  # from a title such as "Checkout tests fail"
    causes: tuple[Cause, ...] = ()  # the root cause first
    links: tuple[Link, ...] = ()
    flaky: bool = False  # the reporter says so
    flaky_rate: float | None = None  # the share of runs that the reporter says fail
    blamed_pulls: tuple[int, ...] = ()
    blamed_commits: tuple[str, ...] = ()
    failing_since: str | int | None = None  # the commit, or pull request, named as first failure
    related: tuple[int, ...] = ()  # the issues that the writer calls similar, or the same
    results: Mapping[TestId, Outcome] = field(default_factory=dict)  # every test named in a log
    counts: Counts | None = None  # None when no test runner gave totals
    names_passes: bool = False  # every test command listed its passing tests
    cut_short: bool = False  # a test command crashed, was killed or never printed its summary
    layout: Layout = field(default_factory=Layout)
    # Each time that a log named a test, or gave the totals of a file.
    executions: Mapping[TestId, tuple[Execution, ...]] = field(default_factory=dict)
    description: str = ""  # the reporter's own sentences; for ranking suspects, never for showing
    # Of an issue's text, which its copies share. After a slash, of the comments that add to it.
    text_digest: str = field(default="", compare=False, repr=False)
