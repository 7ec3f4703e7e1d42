"""Where in a job its tests ran."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.model.outcomes import Counts, Outcome

UNPLACED = -1  # as a JUnit file's results are


@dataclass(frozen=True, slots=True)
class Step:
    command: str = ""  # as the log echoes it; empty when it does not
    variables: tuple[str, ...] = ()  # NAME=digest of its value
    failed: bool = False  # even if the job went on


@dataclass(frozen=True, slots=True)
class Place:
    """A step, or one environment inside it: tox's, or a task of Gradle, Turborepo, Nx or Bazel."""

    step: int = 0
    environment: str = ""
    replayed: bool = False  # from a cache
    counts: Counts | None = None
    retries: int = 0  # that its totals count, of tests that the log does not name
    lists_files: bool = False  # or packages or classes, so one that is missing did not run
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Layout:
    steps: tuple[Step, ...] = ()
    places: tuple[Place, ...] = ()
    listed: int = 0  # passes in the job's JUnit files
    limit: str = ""  # the limit that kept part of the log from being recorded, in words

    def step_of(self, place: Place) -> Step:
        return self.steps[place.step]


class Tally(NamedTuple):
    """The tests of one file, as pytest's dots count them."""

    passed: int = 0
    failed: int = 0
    skipped: int = 0  # or xfailed
    retried: int = 0


class Execution(NamedTuple):
    """What one test command said of a test, or of a file as a whole."""

    place: int
    outcome: Outcome
    tally: Tally | None = None
