"""How a project's recorded runs are spread over workflows, jobs and steps."""

from dataclasses import dataclass
from typing import Literal

from .recordings import Run, Take

# A pair of runs, on the new backend and the old, may be two steps, two lines of one step, two legs
# of a matrix, two jobs, one step that differs on a schedule, or two workflows, one nightly.
Arrangement = Literal["single", "shards", "steps", "lines", "legs", "jobs", "event", "nightly"]
PAIRS: tuple[Arrangement, ...] = ("steps", "lines", "legs", "jobs", "event", "nightly")
Guard = Literal["if", "continue-on-error", "or true", "removed"]
TIME_LIMIT = 10  # minutes


@dataclass(frozen=True)
class Wiring:
    arrangement: Arrangement = "single"
    job: str = "test"
    step: str | None = None  # Actions names a step after its command if nobody else does
    queue: bool = False  # tests run in a merge queue, and not on a push
    scheduled: bool = False  # the usual workflow also runs every night, in the same way
    extras: bool = False  # a job and a step that always pass
    old_first: bool = False
    shard: str = "{}"
    guard: Guard | None = None  # what has been done to the step that failed

    @property
    def fails_at_night(self) -> bool:
        return self.arrangement in ("event", "nightly")

    @property
    def runs_at_night(self) -> bool:
        return self.scheduled or (self.fails_at_night and self.guard != "removed")

    @property
    def guards(self) -> tuple[Guard, ...]:
        if self.arrangement == "shards":
            return ("if", "continue-on-error")
        if self.arrangement in ("lines", "legs", "event"):
            return ("if", "continue-on-error", "removed")
        return ("if", "continue-on-error", "removed", "or true")


@dataclass(frozen=True)
class TestStep:
    name: str | None
    runs: tuple[tuple[str, Run], ...]  # each with its place
    guard: Guard | None = None

    @property
    def env(self) -> tuple[tuple[str, str], ...]:
        return self.runs[0][1].env if len(self.runs) == 1 else ()

    @property
    def script(self) -> list[str]:
        if len(self.runs) == 1:
            return [self.runs[0][1].command + (" || true" if self.guard == "or true" else "")]
        return [
            "".join(f"{name}={value} " for name, value in run.env) + run.command
            for _, run in self.runs
        ]


@dataclass(frozen=True)
class TestJob:
    name: str
    steps: tuple[TestStep, ...]


def jobs_of(take: Take, wiring: Wiring, at_night: bool) -> list[TestJob]:
    job, guard = wiring.job, wiring.guard
    if wiring.arrangement in PAIRS:
        return _pair(take, wiring, at_night)
    steps = [TestStep(wiring.step, (("main", run),), guard) for run in take.runs]
    if wiring.arrangement == "single":
        return [TestJob(job, () if guard == "removed" else tuple(steps))]
    return [
        TestJob(f"{job} ({wiring.shard.format(number)})", (step,))
        for number, step in enumerate(steps, 1)
    ]


def _pair(take: Take, wiring: Wiring, at_night: bool) -> list[TestJob]:
    job, name, guard = wiring.job, wiring.step, wiring.guard
    sides = [("new", take.runs[0]), ("old", take.runs[1])][: 1 if guard == "removed" else 2]
    order = -1 if wiring.old_first else 1
    if wiring.arrangement == "lines":
        step = TestStep(name, tuple(sides[::order]), None if guard == "removed" else guard)
        return [TestJob(job, (step,))]
    apart = wiring.arrangement == "steps" and name
    steps = [
        TestStep(
            f"{name} ({place} backend)" if apart else name,
            ((place, run),),
            guard if place == "old" else None,
        )
        for place, run in sides
    ]
    if wiring.arrangement == "steps":
        return [TestJob(job, tuple(steps[::order]))]
    if wiring.fails_at_night:
        return [TestJob(job, (steps[-1 if at_night else 0],))]
    suffixes = (" (new)", " (old)") if wiring.arrangement == "legs" else ("", " legacy")
    return [TestJob(job + suffix, (step,)) for suffix, step in zip(suffixes, steps, strict=False)]
