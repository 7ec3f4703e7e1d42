"""Which failures the open issues already speak for."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.model import Cause, JobKey, TestId
from bot.store.board.cards import Listed
from bot.triage.signature import signature


class _Tracked(NamedTuple):
    test: TestId
    path: str
    number: int


class Coverage:
    def __init__(self, issues: Sequence[Listed]) -> None:
        self._jobs = {job for issue in issues for job in issue.summary.whole_jobs}
        self._signatures = {name for issue in issues for name in issue.summary.signatures}
        # A thousand issues against a thousand failures must not take a million comparisons.
        self._by_name: dict[str | None, list[_Tracked]] = defaultdict(list)
        for issue in issues:
            for test in issue.summary.tests:
                name = None if "*" in (test.name or "") else test.name
                self._by_name[name].append(_Tracked(test, _one_file(test), issue.number))

    def has_job(self, job: JobKey) -> bool:
        return job in self._jobs

    def has_cause(self, cause: Cause) -> bool:
        return signature(cause) in self._signatures

    def issue_of(self, test: TestId) -> int | None:
        """The oldest that tracks it."""
        path = _one_file(test)
        numbers = (
            number
            for name in ((test.name, None) if test.name else self._by_name)
            for tracked, other, number in self._by_name.get(name, ())
            if (path.endswith(other) or other.endswith(path)) and tracked.overlaps(test)
        )
        return min(numbers, default=None)


def _one_file(test: TestId) -> str:
    """Empty, which every path ends with, for a folder, a glob or an unknown file."""
    return "" if not test.file or "*" in test.file or test.file.endswith("/") else test.file
