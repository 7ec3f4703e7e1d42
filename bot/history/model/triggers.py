"""A test may fail only in scheduled runs, or only on pushes, while the job is the same."""

from dataclasses import replace

from bot.history.model.observations import PASSES, Mark, Observation
from bot.model import Trigger


class Triggers:
    """Fed a series in order. A pass counts in the kinds of run that failed.

    A scheduled run seldom tests less than a push, so it also counts once a push has passed, unless
    it passed all along.
    """

    def __init__(self) -> None:
        self.healed = True
        self._failed: set[Trigger] = set()
        self._all_along: set[Trigger] = set()
        self._proven = False

    def admit(self, seen: Observation) -> Observation:
        """As it is, or marked as from elsewhere."""
        trigger = seen.run.build.trigger
        if not (self._failed and seen.run.build.automatic) or self._counts(trigger):
            return seen
        if seen.clears and not (self._proven or seen.repeat):
            self._all_along.add(trigger)
        quiet = seen.clears or seen.mark in (Mark.SKIPPED, Mark.ABSENT, Mark.UNNAMED)
        return replace(seen, mark=Mark.ELSEWHERE) if quiet else seen

    def note(self, seen: Observation) -> None:
        """Of a build's own result, not of a repeat."""
        if seen.own:
            if self.healed:
                self._failed, self._all_along = set(), set()
            if seen.run.build.automatic:
                self._failed.add(seen.run.build.trigger)
            self.healed = self._proven = False
        elif seen.clears:
            self.healed = True
            self._proven |= seen.mark in PASSES

    def _counts(self, trigger: Trigger) -> bool:
        if trigger in self._failed:
            return self._proven or trigger not in self._all_along
        return trigger is Trigger.SCHEDULE and self._proven and trigger not in self._all_along
