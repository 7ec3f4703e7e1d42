"""pytest's progress marks, counted for each file."""

from collections import Counter

from bot.model import Counts, Tally
from bot.parsing.findings import MAX_RESULTS


class Dots:
    def __init__(self) -> None:
        self._files: dict[str, Counter[str]] = {}
        self._file = ""  # whose line may go on

    def add(self, file: str | None, marks: str) -> None:
        if file and len(self._files) < MAX_RESULTS:
            self._file = file
        self._files.setdefault(self._file, Counter()).update(marks)

    def take_unnamed(self) -> tuple[Counts, int]:
        """What the marks of no file add up to, and their retries. `-qq` prints no other totals."""
        tally = _tally(self._files.pop("", Counter()))
        return Counts(tally.passed, tally.failed, tally.skipped), tally.retried

    def files_of(self, mark: str, count: int) -> list[str]:
        """The file of each such mark, in order, if there were just so many."""
        if sum(marks[mark] for marks in self._files.values()) != count:
            return []
        return [file for file, marks in self._files.items() for _ in range(marks[mark])]

    def by_file(self, counts: Counts) -> dict[str, Tally]:
        """Nothing unless they add up to the totals: tests may print among them, or print dots."""
        tallies = {file: _tally(marks) for file, marks in self._files.items() if file}
        passed = sum(tally.passed for tally in tallies.values())
        failed = any(tally.failed for tally in tallies.values())
        return tallies if (passed, failed) == (counts.passed, counts.failed > 0) else {}


def _tally(marks: Counter[str]) -> Tally:
    return Tally(
        marks["."], sum(marks[m] for m in "FEu"), sum(marks[m] for m in "sxX-y"), marks["R"]
    )
