"""Which failures the open issues already speak for."""

from collections import defaultdict
from collections.abc import Sequence

from bot.model import Cause, JobKey, TestId
from bot.store.board.cards import Listed
from bot.triage.fingerprint import file_name
from bot.triage.signature import signature


class Coverage:
    def __init__(self, issues: Sequence[Listed]) -> None:
        self._jobs = {job for issue in issues for job in issue.summary.whole_jobs}
        self._signatures = {name for issue in issues for name in issue.summary.signatures}
        self._by_name: dict[str | None, list[tuple[TestId, int]]] = defaultdict(list)
        self._by_file: dict[str, list[tuple[TestId, int]]] = defaultdict(list)
        self._broad: list[tuple[TestId, int]] = []
        for issue in issues:
            for test in issue.summary.tests:
                self._index(test, issue.number)

    def has_job(self, job: JobKey) -> bool:
        return job in self._jobs

    def has_cause(self, cause: Cause) -> bool:
        return signature(cause) in self._signatures

    def issue_of(self, test: TestId) -> int | None:
        """The oldest that tracks it."""
        in_file = self._by_file.get(file_name(test), ())
        if test.name:
            whole_files = (entry for entry in in_file if entry[0].name is None)
            near = (*self._by_name.get(test.name, ()), *whole_files, *self._broad)
        else:
            near = (*in_file, *self._broad)
        return min((number for tracked, number in near if tracked.overlaps(test)), default=None)

    def _index(self, test: TestId, number: int) -> None:
        """A thousand issues against a thousand failures must not take a million comparisons."""
        one_file = test.file and "*" not in test.file and not test.file.endswith("/")
        if "*" in (test.name or "") or not (test.name or one_file):
            self._broad.append((test, number))
            return
        self._by_file[file_name(test)].append((test, number))
        if test.name:
            self._by_name[test.name].append((test, number))
