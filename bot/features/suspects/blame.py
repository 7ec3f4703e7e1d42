"""What is known about which change broke a test. Plain data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum


class WindowKind(StrEnum):
    RESULTS = "results"  # from the last pass to the first failure
    FIRST_FAILURE = "first-failure"  # the commits up to the earliest failure known; no pass is
    NAMED = "named"  # the commits up to the one that the report names as the first failure
    RECENT = "recent"  # the commits before the report


class Confidence(StrEnum):
    CONFIRMED = "confirmed"  # the test fails on the commit and passes on its parent
    LIKELY = "likely"
    POSSIBLE = "possible"
    WEAK = "weak"


class NoSuspect(StrEnum):
    """Why no suspect is named."""

    WEAK = "weak"
    INFRASTRUCTURE = "infrastructure"
    NEVER_PASSED = "never-passed"
    SAME_COMMIT = "same-commit"  # it both passed and failed on one commit
    TOO_LONG = "too-long"
    UNREAD = "unread"  # GitHub has not given the changes yet


@dataclass(frozen=True, slots=True)
class Window:
    """The commits of main after `good`, up to and including `bad`."""

    kind: WindowKind
    good: str | None  # seen to pass only for RESULTS; None when the window starts at the root
    bad: str
    uncertain: bool = False  # the test is flaky, so a pass clears no commit


@dataclass(frozen=True, slots=True)
class WindowCommit:
    """A commit in main's first-parent chain. A rebased pull request has several."""

    sha: str
    pull: int | None
    title: str
    author: str | None = None  # a GitHub login


@dataclass(frozen=True, slots=True)
class Reason:
    """Our own words, with a `{}` for each name that came from the report or the repository."""

    wording: str
    names: tuple[str, ...] = ()

    def render(self, quote: Callable[[str], str] = str) -> str:
        return self.wording.format(*map(quote, self.names))


PROOF = Reason("the test fails on this commit and passes on its parent")


@dataclass(frozen=True, slots=True)
class Suspect:
    """A pull request, or a commit that was pushed directly."""

    sha: str  # its last commit on main
    pull: int | None
    title: str
    confidence: Confidence = Confidence.WEAK
    reasons: tuple[Reason, ...] = ()
    ruled_out: bool = False  # it changes only documentation, or a revert cancels it
    author: str | None = None  # who may be told; set only when CI's own results confirm it
    share: float = 0.0  # of the blame, from 0 to 1. What all of them leave is "none of these"
    direct: bool = False  # it edits the trace's own code, or the failing test itself


@dataclass(frozen=True, slots=True)
class Pin:
    pull: int
    by: str | None


@dataclass(frozen=True, slots=True)
class Blame:
    """`Blame()` has nothing to say."""

    window: Window | None = None
    candidates: tuple[WindowCommit, ...] = ()  # every commit of the window, oldest first
    suspects: tuple[Suspect, ...] = ()  # best first, the weak too; not those that people cleared
    pinned: tuple[Pin, ...] = ()
    blamed_pulls: tuple[int, ...] = ()  # by the report or the thread
    blamed_commits: tuple[str, ...] = ()
    cleared: tuple[int, ...] = ()  # pull requests of the window that people cleared
    no_suspect: NoSuspect | None = None
    complete: bool = True  # False: look again soon

    @property
    def named(self) -> tuple[Suspect, ...]:
        """The suspects that are worth a person's time."""
        strong = [each for each in self.suspects if each.confidence is not Confidence.WEAK]
        return () if self.no_suspect else tuple(strong[:3])

    def with_culprit(self, sha: str) -> "Blame":
        """Bisecting has shown that this commit broke the test, so nothing else is suspected."""
        found = next((each for each in self.candidates if each.sha == sha), None)
        if found is None:
            return self
        culprit = Suspect(sha, found.pull, found.title, Confidence.CONFIRMED, (PROOF,))
        return replace(self, suspects=(culprit,), no_suspect=None)
