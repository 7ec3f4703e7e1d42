"""The failures on main that no open issue speaks for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache, partial
from typing import Protocol

from bot.history.model.fingerprint import file_name
from bot.history.model.landing import LONG_AGO
from bot.history.model.legs import matrix_of
from bot.history.model.signature import digest, error_type, masked_message, signature
from bot.history.model.streaks import Streak
from bot.history.model.summary import FailingJob, Finding
from bot.model import Cause, JobKey, TestId


class Tracked(Protocol):
    """What one issue speaks for."""

    @property
    def tests(self) -> tuple[TestId, ...]: ...
    @property
    def whole_jobs(self) -> tuple[JobKey, ...]: ...
    @property
    def signatures(self) -> tuple[str, ...]: ...
    @property
    def new_errors(self) -> tuple[str, ...]: ...


@dataclass(slots=True)
class Failure:
    """One cause, with the jobs and tests that show it."""

    parts: list[tuple[FailingJob, Finding]]  # the newest first
    keys: tuple[str, ...] = ()  # what it is known by; two that share one are the same
    flaky: bool = False
    recurs: bool = False  # it has failed so before, with passes between

    @property
    def cause(self) -> Cause | None:
        return self.parts[0][1].cause

    @property
    def jobs(self) -> list[FailingJob]:
        return list({job.url: job for job, _ in self.parts}.values())

    @property
    def tests(self) -> list[TestId]:
        return list(dict.fromkeys(test for _, finding in self.parts for test in finding.tests))

    @property
    def more_tests(self) -> bool:
        return any(finding.more_tests for _, finding in self.parts)

    @property
    def crowded(self) -> bool:
        """Its error is in the log, beyond those that are kept."""
        return self.cause is None and self.parts[0][0].crowded

    @property
    def streak(self) -> Streak:
        """The one that began first."""
        return min((finding.streak for _, finding in self.parts), key=lambda s: s.first.position)

    @property
    def soft(self) -> bool:
        return all(job.soft for job, _ in self.parts)

    @property
    def job_names(self) -> list[str]:
        return list(dict.fromkeys(job.key.name for job, _ in self.parts if not job.private))

    def runs(self, after: datetime = LONG_AGO) -> int:
        """Legs are one run, and so are pipelines on one commit. A retry is another."""
        attempts, commits = defaultdict[str, set[tuple[int, int]]](set), set()
        for job, finding in self.parts:
            for run in (run for run in finding.streak.latest if run.created_at > after):
                attempts[job.key.pipeline].update((run.build, n) for n in range(1 + run.retries))
                commits.add(run.sha)
        whole = (f.streak.count for _, f in self.parts if f.streak.first.created_at > after)
        return max(len(commits), *map(len, attempts.values()), *whole, 0)


_Tracked = tuple[TestId, int]  # with its issue's number


class Coverage:
    def __init__(self, issues: Mapping[int, Tracked]) -> None:
        self._new_errors = {number: issue.new_errors for number, issue in issues.items()}
        self._jobs: dict[JobKey, list[int]] = defaultdict(list)
        newest_first = sorted(issues.items(), reverse=True)
        self._signatures = {name: n for n, issue in newest_first for name in issue.signatures}
        # A thousand issues against a thousand failures must not take a million comparisons.
        self._by_name: dict[str | None, dict[str, list[_Tracked]]]
        self._by_name = defaultdict(lambda: defaultdict(list))
        ending = cache(_ending)
        for number, issue in issues.items():
            for job in issue.whole_jobs:
                self._jobs[job].append(number)
            for test in issue.tests:
                name = None if "*" in (test.name or "") else test.name
                self._by_name[name][ending(test.file)].append((test, number))

    def issue_for(self, job: JobKey, error: str | None, test: TestId | None) -> int | None:
        """The oldest that shows the error, or tracks the test or job and has not found it new."""
        tracking = (*self._jobs.get(job, ()), *(self._tracking(test) if test else ()))
        own = (number for number in tracking if error not in self._new_errors[number])
        return self._signatures.get(error or "") or min(own, default=None)

    def tracks(self, job: JobKey) -> bool:
        return job in self._jobs

    def issue_of(self, test: TestId) -> int | None:
        """The oldest that tracks it."""
        return min(self._tracking(test), default=None)

    def _tracking(self, test: TestId) -> Iterator[int]:
        return (number for tracked, number in self._like(test) if tracked.overlaps(test))

    def _like(self, test: TestId) -> Iterator[_Tracked]:
        ending = _ending(test.file)
        for name in (test.name, None) if test.name else self._by_name:
            by_ending = self._by_name.get(name, {})
            if "/" in ending:
                fitting = [ending, ending.partition("/")[2], ""]
            else:
                fitting = [other for other in by_ending if not other or other.endswith(ending)]
            for each in fitting:
                yield from by_ending.get(each, ())


def _ending(file: str | None) -> str:
    """The file's name, with its folder if it has one. Empty for a folder, a glob or no file."""
    if not file or "*" in file or file.endswith("/"):
        return ""
    return "/".join(file.split("/")[-2:])


def unreported(failing: Iterable[FailingJob], coverage: Coverage) -> list[Failure]:
    """One for each cause. `failing` has the newest first, and so has the result."""
    found = [
        Failure([_visible(job, finding)], (digest(job.url),))
        if job.private
        else Failure([(job, finding)], _keys(job.key, finding))
        for job in failing
        for finding in _uncovered(job, coverage)
    ]
    return sorted(joined(found), key=lambda failure: failure.soft)


def joined(failures: Sequence[Failure]) -> list[Failure]:
    """Those that share a key become one, in the place of the first."""
    leader, owner = list(range(len(failures))), dict[str, int]()

    def root(place: int) -> int:
        while leader[place] != place:
            leader[place] = leader[leader[place]]
            place = leader[place]
        return place

    for place, failure in enumerate(failures):
        for key in failure.keys:
            a, b = sorted((root(place), root(owner.setdefault(key, place))))
            leader[b] = a
    groups = defaultdict(list)
    for place, failure in enumerate(failures):
        groups[root(place)].append(failure)
    return [
        Failure(
            [part for each in group for part in each.parts],
            tuple(dict.fromkeys(key for each in group for key in each.keys)),
            any(each.flaky for each in group),
        )
        for group in groups.values()
    ]


def _keys(job: JobKey, finding: Finding) -> tuple[str, ...]:
    """A cause that unrelated bugs share joins two jobs only by their matrix, or by a test."""
    cause, matrix = finding.cause, (job.pipeline, matrix_of(job.name))
    error = (error_type(cause), masked_message(cause)) if cause else ()
    own = signature(cause) if cause else str(bool(finding.tests))
    functions = dict.fromkeys((file_name(test), test.name or "") for test in finding.tests)
    return (
        digest(own) if cause and cause.distinctive else digest(own, *matrix),
        *(digest(*error, *function) for function in functions),
    )


def _uncovered(job: FailingJob, coverage: Coverage) -> list[Finding]:
    found, issue_for_error = [], partial(coverage.issue_for, job.key)
    for finding in job.findings:
        issue_for = partial(issue_for_error, finding.error)
        if left := tuple(test for test in finding.tests if issue_for(test) is None):
            found.append(replace(finding, tests=left))
        elif not finding.tests:
            # A job's other errors follow from its oldest, unless its issue has seen them appear.
            if issue_for(None) is None:
                left_out = (f for f in job.findings if issue_for_error(f.error, None) is None)
                return [min(left_out, key=lambda each: each.streak.first.position)]
            if not coverage.tracks(job.key):
                return []
    return found


def _visible(job: FailingJob, finding: Finding) -> tuple[FailingJob, Finding]:
    """Of a private job only the link is shown."""
    run = finding.streak.latest[-1]
    once = Streak(run, (run,), 1, after_pass=False, automatic=True)
    return replace(job, soft=False, findings=(), crowded=False, command=""), Finding(None, once)
