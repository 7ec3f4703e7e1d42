"""Main's record of one of a pull request's failures, in one job. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from bot.features.pulls.matching import is_shared
from bot.features.pulls.snapshot import MainSide
from bot.history.model.observations import Mark, Observation, is_failure, results_for
from bot.history.model.series import Series, series_of_job, series_of_test
from bot.model import Cause, Run, TestId

FEW_RUNS = 20  # show how a test stands that main has never seen fail


@dataclass(slots=True)
class Spell:
    """Main's runs with this very failure, between two passes."""

    before: Observation | None
    failures: list[Observation] = field(default_factory=list)
    after: Observation | None = None

    @property
    def window(self) -> range:
        """The positions of the commits among which it came in."""
        return range(self.before.position + 1 if self.before else 0, self.failures[0].position + 1)


class Record:
    def __init__(
        self, main: MainSide, runs: Sequence[Run], test: TestId | None, causes: Sequence[Cause]
    ) -> None:
        """`runs` are of one job, and there is at least one."""
        self._main, self.test, self.causes = main, test, causes
        self.series = _series(test, runs)

    @cached_property
    def spells(self) -> list[Spell]:
        kinds = {seen.signatures: seen for seen in self.series.failures if seen.own}
        same = {k for k, s in kinds.items() if is_shared(self.test, self.causes, self.errors(s))}
        spells = [Spell(None)]
        for seen in self.series.observations:
            if seen.own and seen.signatures in same:
                spells[-1].failures.append(seen)
            elif seen.clears:
                spells[-1].after = seen
                spells.append(Spell(seen))
        return [spell for spell in spells if spell.failures]

    @property
    def lasting(self) -> Spell | None:
        """The spell that main is in, unless it has left the test out or failed otherwise since."""
        ends = (Mark.SKIPPED, Mark.ABSENT)
        results = (s for s in self.series.observations[::-1] if s.own or s.clears or s.mark in ends)
        last = next(results, None)
        is_same = last and self.spells and self.spells[-1].failures[-1] is last
        return self.spells[-1] if last and is_same and not last.passed_on_retry else None

    @property
    def latest(self) -> Observation | None:
        """The newest run that says anything."""
        silent = (Mark.RUNNING, Mark.UNKNOWN)
        newest_first = self.series.observations[::-1]
        return next((s for s in newest_first if s.mark not in silent or s.unconfirmed), None)

    def errors(self, seen: Observation) -> list[Cause]:
        """None, unless all are known and may be quoted."""
        known = self._main.history.causes
        whole = seen.run.build.disclosable and known.keys() >= seen.root_causes
        return [cause for key, cause in known.items() if whole and key in seen.signatures]

    def was_reverted(self, spell: Spell) -> bool:
        """A revert ended it, so a change had caused it."""
        ending = range(spell.failures[-1].position, spell.after.position if spell.after else 0)
        titles = (self._main.commits.get(at + 1, ("", ""))[1] for at in ending)
        return any("revert" in title.casefold() for title in titles)


def _series(test: TestId | None, runs: Sequence[Run]) -> Series:
    key = runs[0].job.key
    if test is None:
        return series_of_job(key, runs)
    if not any(is_failure(result, run) for run in runs for result in results_for(test, run)):
        positions = sorted({run.position for run in runs if run.job.finished_at or run.results})
        oldest = min(positions[-FEW_RUNS:], default=0)
        runs = [run for run in runs if run.position >= oldest]
    return series_of_test(test, key, runs)
