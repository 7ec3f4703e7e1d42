"""How a test ended, and a runner's totals."""

from dataclasses import dataclass, field
from enum import StrEnum


class Outcome(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    FLAKY = "flaky"  # failed, then passed on the test runner's own retry
    SKIPPED = "skipped"
    XFAILED = "xfailed"
    UNCOLLECTED = "uncollected"  # a file or package that could not be imported or compiled
    UNFINISHED = "unfinished"  # started, and the log ends without a verdict


QUIET_OUTCOMES = (Outcome.PASSED, Outcome.SKIPPED, Outcome.XFAILED)


@dataclass(frozen=True, slots=True)
class Counts:
    """Totals over every test command in a log."""

    passed: int = 0
    failed: int = 0
    skipped: int = 0
    xfailed: int = 0
    deselected: int = 0
    # Of `failed`: subtests and teardowns, whose test is counted already.
    repeated: int = field(default=0, compare=False)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(
            self.passed + other.passed,
            self.failed + other.failed,
            self.skipped + other.skipped,
            self.xfailed + other.xfailed,
            self.deselected + other.deselected,
            self.repeated + other.repeated,
        )
