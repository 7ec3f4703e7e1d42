"""Keeps track of the step and the environment that a log's lines belong to."""

from dataclasses import replace

from bot.model import Counts, Layout, Place, Step

MAX_STEPS = 500
MAX_PLACES = 5_000
_IDLE_COMMAND, _IDLE_VARIABLES = 1_000, 30  # kept of a step that ran no test and did not fail

_Key = tuple[int, str, bool]


class LayoutRecorder:
    def __init__(self) -> None:
        self.limit = ""
        self.full = False  # what follows can no longer be placed
        self.script: list[str] = []  # of the current step, as printed
        self.is_action = False
        self._steps = [Step()]
        self._places: list[Place] = []
        self._indexes: dict[_Key, int] = {}
        self._at: _Key = (0, "", False)
        self._streams: dict[str, _Key] = {}  # of this step's tasks, whose lines interleave
        self._dots: dict[int, tuple[Counts, int]] = {}

    def begin_step(self, step: Step) -> None:
        if len(self._steps) > MAX_STEPS:
            self._overflow(f"{MAX_STEPS} steps")
            return
        self._steps.append(step)
        self._at = (len(self._steps) - 1, "", False)
        self._streams.clear()

    def fail_step(self) -> None:
        self._steps[-1] = replace(self._steps[-1], failed=True)

    def enter(self, environment: str, *, replayed: bool = False) -> None:
        self._at = (self._at[0], environment, replayed)

    def claim(self, stream: str) -> None:
        """Lines with this prefix belong to the current environment from now on."""
        if stream and len(self._streams) < MAX_PLACES:
            self._streams[stream] = self._at

    def is_elsewhere(self, stream: str) -> bool:
        return self._streams.get(stream, self._at) != self._at

    def follow(self, stream: str) -> None:
        self._at = self._streams[stream]

    def return_to_failure(self) -> None:
        """What is still open when the log ends was left by the last step that failed."""
        failed = [index for index, step in enumerate(self._steps) if step.failed]
        failed = failed or [self._places[i].step for i, (n, _) in self._dots.items() if n.failed]
        if failed and failed[-1] != self._at[0]:
            known = (key for key in reversed(self._indexes) if key[0] == failed[-1])
            self._at = next(known, (failed[-1], "", False))

    def here(self, *, replayed: bool = False) -> int:
        """The index of the current place, which exists from now on."""
        key = (*self._at[:2], True) if replayed else self._at
        if key not in self._indexes:
            if len(self._places) >= MAX_PLACES:
                self._overflow(f"{MAX_PLACES:,} test tasks")
                return MAX_PLACES - 1
            self._indexes[key] = len(self._places)
            self._places.append(Place(*key))
        return self._indexes[key]

    def conclude(self, *, replayed: bool, failed: bool, retries: int = 0) -> None:
        """For a tool that says only afterwards how the current environment came by its result."""
        index = self.here()
        place = self._places[index]
        self._places[index] = replace(
            place, replayed=replayed, failed=failed, retries=place.retries + retries
        )

    def count(self, counts: Counts, retries: int = 0, *, replayed: bool = False) -> None:
        index = self.here(replayed=replayed)
        self._places[index] = _counted(self._places[index], counts, retries)

    def count_dots(self, counts: Counts, retries: int) -> None:
        """They stand in for the totals where a runner prints none."""
        old, retried = self._dots.get(index := self.here(), (Counts(), 0))
        self._dots[index] = old + counts, retried + retries

    def list_files(self, index: int) -> None:
        if not self._places[index].lists_files:
            self._places[index] = replace(self._places[index], lists_files=True)

    def finish(self) -> Layout:
        places = tuple(
            _counted(place, *self._dots[index])
            if place.counts is None and index in self._dots
            else place
            for index, place in enumerate(self._places)
        )
        busy = {place.step for place in places}
        steps = tuple(
            step
            if index in busy or step.failed
            else Step(step.command[:_IDLE_COMMAND], step.variables[:_IDLE_VARIABLES])
            for index, step in enumerate(self._steps)
        )
        return Layout(steps, places, limit=self.limit)

    def _overflow(self, limit: str) -> None:
        self.limit, self.full = limit, True


def _counted(place: Place, counts: Counts, retries: int) -> Place:
    """Spelled out, as Go counts each package and `replace` takes three times as long."""
    return Place(
        step=place.step,
        environment=place.environment,
        replayed=place.replayed,
        counts=place.counts + counts if place.counts else counts,
        retries=place.retries + retries,
        lists_files=place.lists_files,
        failed=place.failed or counts.failed > 0,
    )
