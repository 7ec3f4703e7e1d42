"""The search itself. It is stored as JSON, so fields and values may be added but not changed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from functools import cached_property
from itertools import accumulate, dropwhile, pairwise

from bot.features.bisect.odds import USUAL_RATE, Odds
from bot.features.suspects.blame import WindowCommit
from bot.features.suspects.trials import FAILING, PASSING, Finding, Subject, is_proof
from bot.model import BuildRef, Releases

# Before any run, two failures in five have no culprit, as Google found of its own.
WORLD, CULPRIT, FLAKE = 0.15, 0.6, 0.25
MOST_OF_THE_ODDS = 0.95  # that the commits which are "left" hold
_WORTH_ANOTHER_TRY = (
    Finding.INFRASTRUCTURE,
    Finding.LOST,
    Finding.UNFINISHED,
    Finding.OTHER_COMMIT,
)
_TRIES = 2
_SLIM = 0.1  # the chance of a result right beside a commit that gave none


class Ending(StrEnum):
    FOUND = "found"
    WORLD = "world"  # the last good commit now fails too
    EARLIER = "earlier"  # it fails on the oldest commit too, which was never seen to pass
    FLAKE = "flake"  # it passes on the commit where it had failed
    NOT_REPRODUCED = "not-reproduced"  # it passes on the newest, which is no proof of a flake
    NARROWED = "narrowed"  # the commits that are left cannot be tested
    BUDGET = "budget"
    FLAKY = "flaky"  # main's own results have shown the test to be flaky
    CONTRADICTED = "contradicted"  # by later results
    CANCELLED = "cancelled"
    CLOSED = "closed"
    ABANDONED = "abandoned"  # the issue no longer tracks the test
    REWRITTEN = "rewritten"  # main no longer has the commit that failed
    PASSING = "passing"  # main passes again, and nobody had asked for the bisect
    FORBIDDEN = "forbidden"
    REFUSED = "refused"  # by the CI service
    UNSAFE = "unsafe"
    LOST = "lost"
    OTHER_COMMIT = "other-commit"


ANSWERS = (Ending.FOUND, Ending.WORLD, Ending.EARLIER, Ending.FLAKE)
# So many in a row, and the fault is not one commit's.
_HOPELESS = {
    Finding.UNSAFE: (3, Ending.UNSAFE),
    Finding.LOST: (2, Ending.LOST),
    Finding.OTHER_COMMIT: (2, Ending.OTHER_COMMIT),
}


@dataclass(frozen=True, slots=True)
class Step:
    """One run on one commit: main's own, or a probe."""

    sha: str
    finding: Finding | None = None  # None: the result is awaited
    url: str | None = None
    fresh: bool = False  # it was made after the failure began
    apart: bool = False  # in another workflow, or another kind of build, than the one that failed
    probe: str | None = None
    build: BuildRef | None = None
    earlier: tuple[str, ...] = ()  # as in `Probe`
    since: datetime | None = None  # it was asked for
    releases: Releases | None = None  # why it is unsafe
    # Of a probe in a workflow of its own: its jobs, or for a whole job their steps.
    passed_in: tuple[str, ...] = ()
    failed_in: tuple[str, ...] = ()


@dataclass(frozen=True)
class Search:
    by: str  # empty: it started by itself
    subject: Subject
    commits: tuple[WindowCommit, ...]  # oldest first: the one before the window, then the window
    weights: tuple[float, ...] = ()  # how suspect each of the window's is; empty: all alike
    steps: tuple[Step, ...] = ()
    repeats: int = 0  # failures on main after the window
    probes: int = 0  # that this searches have made up so far
    ending: Ending | None = None
    detail: str = ""  # who cancelled, which permission is missing, or the service's objection

    @property
    def awaited(self) -> Step | None:
        return next((step for step in self.steps if step.finding is None), None)

    @property
    def culprit(self) -> WindowCommit | None:
        return self.left[0] if self.ending is Ending.FOUND and self.left else None

    @property
    def is_proven(self) -> bool:
        """Whether the results prove the first commit that is left to be the culprit."""
        return bool(self.left) and self._lacking_proof(self._cleared + 1) is None

    @property
    def left(self) -> tuple[WindowCommit, ...]:
        """The commits that may well be the culprit."""
        odds = list(accumulate(self._odds.answers[1:-1]))
        last = sum(each < MOST_OF_THE_ODDS * odds[-1] for each in odds) + 1
        failed = (place for place, count in enumerate(self._failures) if count)
        first_failure = next((place for place in failed if place > self._cleared), 0)
        return self.commits[self._cleared + 1 : max(last, first_failure) + 1]

    @property
    def cleared(self) -> tuple[WindowCommit, ...]:
        """The commits that a pass has ruled out."""
        return self.commits[: self._cleared + 1]

    @property
    def releases(self) -> Releases | None:
        """Why the job was last left unstarted."""
        return next((step.releases for step in reversed(self.steps) if step.releases), None)

    def latest(self, sha: str, findings: Collection[Finding]) -> Step | None:
        return next((s for s in self.steps[::-1] if s.sha == sha and s.finding in findings), None)

    def next_commit(self) -> str | None:
        """None when no run that can be made would change the answer."""
        if (answer := self._odds.sure) is None:
            place = self._odds.most_telling(self._chances)
        else:
            place = self._lacking(answer)
        return self.commits[place].sha if place is not None and place in self._chances else None

    def after(self, step: Step) -> "Search":
        """Take in a step, in place of the one that was awaited."""
        done = (each for each in self.steps if each.finding)
        return replace(self, steps=(*done, step)).concluded()

    def concluded(self) -> "Search":
        if self.awaited:
            return self
        if self.next_commit():
            findings = [step.finding for step in self.steps if step.probe]
            for finding, (count, ending) in _HOPELESS.items():
                if findings[-count:] == [finding] * count:
                    return self.ended(ending)
            return self
        answer = self._odds.sure
        if answer is None or self._lacking(answer) is not None:
            return self.ended(Ending.UNSAFE if self.releases else Ending.NARROWED)
        if answer == 0:
            return self.ended(Ending.WORLD if self._passes[0] else Ending.EARLIER)
        if answer < len(self.commits):
            return self.ended(Ending.FOUND)
        return self.ended(Ending.FLAKE if self.is_flake else Ending.NOT_REPRODUCED)

    @property
    def is_flake(self) -> bool:
        """A probe that passes while main keeps failing may just run the test otherwise."""
        passed = self.latest(self.commits[-1].sha, PASSING)
        here = [s for s in self.steps if s.sha == self.commits[-1].sha and s.finding in FAILING]
        doubtful = len(here) + self.repeats > 1 and not self._probes_can_fail
        return bool(passed and here and not (passed.apart and doubtful))

    def ended(self, ending: Ending, detail: str = "") -> "Search":
        return replace(self, ending=ending, detail=detail)

    def _lacking(self, answer: int) -> int | None:
        """The commit that must yet be run, as no answer is given on odds alone."""
        last = len(self.commits) - 1
        if answer == 0:
            return None if self._failures[0] else 0
        if answer > last:
            return None if self._passes[last] else last
        if (lacking := self._lacking_proof(answer)) is not None:
            return lacking
        # If an outage had ended half way, all runs since would pass.
        parent, own = (self.commits[place].sha for place in (answer - 1, answer))
        since = dropwhile(
            lambda s: not (s.fresh and s.sha == parent and s.finding in PASSING), self.steps
        )
        return None if any(s.sha == own and s.finding in FAILING for s in since) else answer

    def _lacking_proof(self, answer: int) -> int | None:
        failures = self._failures
        parent = self.commits[answer - 1].sha
        retested = any(s.fresh and s.sha == parent and s.finding in PASSING for s in self.steps)
        if not is_proof(failures[answer], sum(failures[answer + 1 :]) + self.repeats, retested):
            return answer if retested else answer - 1
        passed_apart = any(step.apart and step.finding in PASSING for step in self.steps)
        return answer if passed_apart and not self._probes_can_fail else None

    @property
    def _probes_can_fail(self) -> bool:
        """Until one has, their passes may only show that they do not run what failed."""
        return any(step.apart and step.finding in FAILING for step in self.steps)

    @cached_property
    def _odds(self) -> Odds:
        weights = self.weights or (1,) * (len(self.commits) - 1)
        # The prior is of a failure that has been seen, so that one is no evidence against a flake.
        flake = FLAKE / USUAL_RATE if self.subject.began else FLAKE
        total = sum(weights)
        prior = [WORLD, *(CULPRIT * weight / total for weight in weights), flake]
        failures = [*self._failures[:-1], self._failures[-1] + self.repeats]
        fresh = any(step.fresh and step.finding in PASSING for step in self.steps)
        return Odds.given(prior, failures, self._passes, fresh)

    @cached_property
    def _failures(self) -> list[int]:
        return self._count(FAILING)

    @cached_property
    def _passes(self) -> list[int]:
        return self._count(PASSING)

    @cached_property
    def _cleared(self) -> int:
        return max((place for place, count in enumerate(self._passes) if count), default=0)

    @cached_property
    def _chances(self) -> dict[int, float]:
        """Of a result, for each commit that can be tested.

        What keeps one commit from being tested tends to hold for its neighbours too.
        """
        steps: dict[str, list[Step]] = defaultdict(list)
        for step in self.steps:
            steps[step.sha].append(step)
        tried = {p: _is_testable(steps[c.sha]) for p, c in enumerate(self.commits) if steps[c.sha]}
        marks = {-1: True, **tried, len(self.commits): True}
        chances = {place: 1.0 for place, testable in tried.items() if testable}
        for start, end in pairwise(marks):
            low, high = (1 if marks[each] else _SLIM for each in (start, end))
            for place in range(start + 1, end):
                chances[place] = low + (high - low) * (place - start) / (end - start)
        return chances

    def _count(self, findings: tuple[Finding, ...]) -> list[int]:
        counts = Counter(step.sha for step in self.steps if step.finding in findings)
        return [counts[commit.sha] for commit in self.commits]


def _is_testable(steps: Collection[Step]) -> bool:
    """A probe may run a test that main's own run left out."""
    misses = [
        step.finding
        for step in steps
        if step.finding not in (None, *FAILING, *PASSING)
        and (step.probe or step.finding is Finding.OTHER_CAUSE)
    ]
    has_result = any(step.finding in (*FAILING, *PASSING) for step in steps)
    by_chance = (*_WORTH_ANOTHER_TRY, *[Finding.OTHER_CAUSE, Finding.NO_VERDICT] * has_result)
    return len(misses) < _TRIES and all(finding in by_chance for finding in misses)


@dataclass(frozen=True, slots=True)
class Bisection:
    """Where an issue's bisect stands. `Bisection()` is none."""

    search: Search | None = None
    # By the comment that asked: whether it was taken up, and Markdown.
    replies: Mapping[int, tuple[bool, str]] = field(default_factory=dict)
    paused: bool = False  # the repository's runs for the day are used up
    unreachable: bool = False  # the CI service did not answer this time
    one_of_several: bool = False  # the issue tracks other tests too
