"""Which failures the open issues already speak for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from bot.model import Cause, JobKey, TestId
from bot.store.board.cards import Listed
from bot.triage.signature import signature

_Tracked = tuple[TestId, int]  # with its issue's number


class Coverage:
    def __init__(self, issues: Sequence[Listed]) -> None:
        self._jobs = {job for issue in issues for job in issue.summary.whole_jobs}
        self._signatures = {name for issue in issues for name in issue.summary.signatures}
        # A thousand issues against a thousand failures must not take a million comparisons.
        self._by_name: dict[str | None, dict[str, list[_Tracked]]]
        self._by_name = defaultdict(lambda: defaultdict(list))
        ending = cache(_ending)
        for issue in issues:
            for test in issue.summary.tests:
                name = None if "*" in (test.name or "") else test.name
                self._by_name[name][ending(test.file)].append((test, issue.number))

    def has_job(self, job: JobKey) -> bool:
        return job in self._jobs

    def has_cause(self, cause: Cause) -> bool:
        return signature(cause) in self._signatures

    def issue_of(self, test: TestId) -> int | None:
        """The oldest that tracks it."""
        numbers = (number for tracked, number in self._like(test) if tracked.overlaps(test))
        return min(numbers, default=None)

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
