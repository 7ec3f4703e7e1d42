"""What is known about which change broke a test. Plain data."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.features.suspects.differences import Drift


class WindowKind(StrEnum):
    RESULTS = "results"  # from the last pass to the first failure
    FIRST_FAILURE = "first-failure"  # the commits up to the earliest failure known; no pass is
    NAMED = "named"  # the commits up to the one that the report names as the first failure
    RECENT = "recent"  # the commits before the report


class Confidence(StrEnum):
    CONFIRMED = "confirmed"  # see `trials.is_proof`
    FIRST = "first failed here"  # the only change between the last pass and the first failure
    LIKELY = "likely"
    POSSIBLE = "possible"
    WEAK = "weak"


class NoSuspect(StrEnum):
    """Why no suspect is named."""

    WEAK = "weak"
    INFRASTRUCTURE = "infrastructure"
    NEVER_PASSED = "never-passed"
    SAME_COMMIT = "same-commit"  # it both passed and failed on one commit
    PASSED_SINCE = "passed-since"  # with the window's only change still in
    FAILS_WITHOUT = "fails-without"  # that change, which has been reverted
    NOTHING_KNOWN = "nothing-known"  # neither a test nor an error
    OUTSIDE = "outside"  # something that is not in the repository has changed
    EARLIER = "earlier"  # it fails before the window too
    FLAKE = "flake"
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
    is_merge: bool = False


@dataclass(frozen=True, slots=True)
class Reason:
    """Our own words, with a `{}` for each name that came from the report or the repository."""

    wording: str
    names: tuple[str, ...] = ()

    def render(self, quote: Callable[[str], str] = str) -> str:
        return self.wording.format(*map(quote, self.names))


LION_SHARE = 0.8  # of the blame; set, not fitted
PROOF = Reason("the failure repeats with it, and its parent still passes")


@dataclass(frozen=True, slots=True)
class Suspect:
    """A pull request, or a commit that was pushed directly."""

    sha: str  # its last commit on main
    pull: int | None
    title: str
    confidence: Confidence = Confidence.WEAK
    reasons: tuple[Reason, ...] = ()
    ruled_out: bool = False  # it changes only documentation, or a revert cancels it
    share: float = 0.0  # of the blame, from 0 to 1. What all of them leave is "none of these"
    direct: bool = False  # it edits the trace's own code, or the failing test itself


def put_first(ranked: Sequence[Suspect], sha: str, reason: Reason) -> tuple[Suspect, ...]:
    """For evidence that outweighs the ranking's own."""
    (one,) = (each for each in ranked if each.sha == sha)
    reasons = (reason, *(() if one.ruled_out else one.reasons))
    first = Suspect(sha, one.pull, one.title, Confidence.LIKELY, reasons, False, LION_SHARE, True)
    rest = (each for each in ranked if each is not one)
    left = 1 - LION_SHARE
    return first, *(replace(s, confidence=Confidence.WEAK, share=s.share * left) for s in rest)


@dataclass(frozen=True, slots=True)
class Pin:
    pull: int
    by: str | None


@dataclass(frozen=True, slots=True)
class Fate:
    """Of a commit that was reverted."""

    passed_without: bool = False  # main's first pass since had the revert
    failed_without: bool = False  # so did its latest failure
    landed_again: tuple[str, bool] | None = None  # in that commit, and whether it is a merge


@dataclass(frozen=True, slots=True)
class ConfirmedElsewhere:
    issue: int
    duplicate: bool  # else it is only related
    change: WindowCommit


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
    culprit: tuple[WindowCommit, ...] = ()  # the commits of the change that is confirmed
    elsewhere: tuple[ConfirmedElsewhere, ...] = ()
    drift: Drift = field(default_factory=Drift)
    last_pass: str | None = None  # the address of that run
    repeated: bool = False  # it has failed more than once on main
    new_test: bool = False  # the one suspect added the test
    passed_since: bool = False  # on a later commit of main
    fates: Mapping[str, Fate] = field(default_factory=dict)  # of the candidates that were reverted

    @property
    def named(self) -> tuple[Suspect, ...]:
        """The suspects that are worth a person's time."""
        strong = [each for each in self.suspects if each.confidence is not Confidence.WEAK]
        return () if self.no_suspect else tuple(strong[:3])

    @property
    def confirmed_twin(self) -> ConfirmedElsewhere | None:
        """What a duplicate has confirmed, which outranks guesses, unless main has ruled it out."""
        shas = {each.sha for each in self.candidates}
        known = self.window is not None and self.window.kind is WindowKind.RESULTS
        twins = (e for e in self.elsewhere if e.duplicate and (e.change.sha in shas or not known))
        return None if self.culprit else next(twins, None)

    def excuse(self, sha: str) -> NoSuspect | None:
        """How main's later results speak against a proof that this commit broke it."""
        fate = self.fates.get(sha, Fate())
        if fate.failed_without:
            return NoSuspect.FAILS_WITHOUT
        return NoSuspect.PASSED_SINCE if self.passed_since and not fate.passed_without else None

    def with_culprit(self, sha: str, *, whole_pull: bool = False) -> "Blame":
        """Runs have proved that this commit broke the test, so nothing else is suspected."""
        found = next((each for each in self.candidates if each.sha == sha), None)
        if found is None or found.pull in self.cleared or self.excuse(sha):
            return self
        reasons = next((each.reasons for each in self.named if each.sha == sha), ())
        suspect = Suspect(sha, found.pull, found.title, Confidence.CONFIRMED, (PROOF, *reasons))
        commits = self.candidates if whole_pull else (found,)
        return replace(self, suspects=(suspect,), no_suspect=None, culprit=commits)

    def without(self, innocent: Collection[str]) -> "Blame":
        """Runs have cleared these commits."""
        blame = replace(self, suspects=tuple(s for s in self.suspects if s.sha not in innocent))
        return (
            blame if blame.named else replace(blame, no_suspect=self.no_suspect or NoSuspect.WEAK)
        )
