"""Flakes that pull requests have shown. They are never a pass, and never a failure, of main."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.history.model.sameness import is_same_failure
from bot.model import Cause, JobKey, TestId


@dataclass(frozen=True, slots=True)
class PullFlake:
    """It failed, and passed on a retry of the same commit. Stored as JSON."""

    pull: int
    job: JobKey
    url: str
    at: datetime
    test: TestId
    causes: tuple[Cause, ...]


def flakes_like(
    test: TestId, causes: Sequence[Cause], flakes: Iterable[PullFlake]
) -> list[PullFlake]:
    own = (flake for flake in flakes if test.overlaps(flake.test))
    return [flake for flake in own if is_same_failure(test, causes, flake.causes)]
