"""Passes that a log does not name: pytest's dots, `-q`, plain `go test`, Gradle."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.history.model.observations import Mark, Unproven
from bot.history.model.places import FailedPlace, Site, definition_of, groups_of
from bot.model import Choice, Counts, Definition, Execution, Outcome, Run, Step, Tally
from bot.parsing.options import choice_of, exclusions_in, names_file, selecting_words, shard_count

# Their tests cannot be skipped from another file, so the source shows every skip.
_STATIC_SKIPS = ("jest", "cargo", "nextest", "go")
_MAY_PASS_IN_SILENCE = ("gradle", "maven", "junit")
_VARIES = re.compile(  # between shards, or with every build
    r"(?i)[^=]*(?:shard|split|group|index|chunk|part|(?:build|run|job)_?(?:id|number|attempt)|_at=)"
)


class Judgement(NamedTuple):
    mark: Mark
    unproven: Unproven | None = None


class Totals(NamedTuple):
    failed: Tally
    green: Tally


def infer_pass(failed: FailedPlace, runs: Sequence[Run], sites: Sequence[Site]) -> Judgement:
    """`sites` are the places of these shards that stand for the one that failed."""
    if any(run.layout.limit for run in runs):
        return Judgement(Mark.UNNAMED, Unproven.LIMIT)
    own = [site for site in sites if _groups(failed, [site])]
    knows_file = bool(failed.run or failed.case.file)
    listing = ((knows_file and site.place.lists_files) or site.run.names_passes for site in sites)
    if sites and not own and all(listing):
        return Judgement(Mark.ABSENT)
    now = definition_of(failed.case, runs)
    then = definition_of(failed.case, filter(None, [failed.run]))
    if now is None or not now.found:
        return Judgement(Mark.UNNAMED, Unproven.NOT_FOUND)
    if own and _all_ran(failed, own, now, then):
        return Judgement(Mark.INFERRED)
    unproven = _unproven(failed, own or sites, now, then, file_ran=bool(own))
    return Judgement(Mark.UNNAMED, unproven) if unproven else Judgement(Mark.INFERRED)


def ran_less(failed: FailedPlace, runs: Sequence[Run]) -> bool:
    """By the logs alone: whether fewer tests passed than ran when it failed."""
    both = totals(failed, runs)
    fewer = both and both.green.passed < both.failed.passed + both.failed.failed
    return bool(fewer) or is_silent(failed, runs)


def totals(failed: FailedPlace, runs: Sequence[Run]) -> Totals | None:
    """Of the test's file if both logs count it, or else of the place."""
    before, after = failed.sites(failed.shards), failed.sites(runs)
    then, now = _tally(_groups(failed, before)), _tally(_groups(failed, after))
    if then and now:
        return Totals(then, now)
    old, new = _counts(before), _counts(after)
    return Totals(_as_tally(old), _as_tally(new)) if old and new else None


def is_silent(failed: FailedPlace, runs: Sequence[Run]) -> bool:
    """Whether the runner, which spoke when the test failed, did not even start."""
    spoke = failed.site is not None and failed.case.runner not in _MAY_PASS_IN_SILENCE
    return spoke and not any(run.layout.places or run.layout.limit or run.counts for run in runs)


def _all_ran(
    failed: FailedPlace, sites: Sequence[Site], now: Definition, then: Definition | None
) -> bool:
    """Whether every test of its file passed, whatever selected them."""
    groups = _groups(failed, sites)
    has_case = failed.case.name is None or (
        then.parameters <= now.parameters if then else not (now.parameters or failed.case.case)
    )
    if now.opaque or failed.repeats or not (has_case and _is_green(groups)):
        return False
    tally, counts = _tally(groups), _counts(sites)
    if tally is None:  # Jest counts as skipped whatever a filter leaves out
        return failed.case.runner == "jest" and counts is not None and not counts.skipped
    # A plugin may multiply tests, which the count in the source would miss.
    if then and (before := _tally(_groups(failed, failed.sites(failed.shards)))):
        counts_right = then.cases is not None and _size(before) <= then.cases
    else:
        counts_right = counts is not None and not counts.deselected
    return counts_right and not tally.skipped and tally.passed == now.cases


def _unproven(
    failed: FailedPlace,
    sites: Sequence[Site],
    now: Definition,
    then: Definition | None,
    *,
    file_ran: bool,
) -> Unproven | None:
    """None if nothing that selects the test has changed since it was seen to run."""
    case = failed.case
    if failed.site is None or not (failed.collected or case.name is None):
        return Unproven.NO_FAILURE
    if then is None or now.opaque:
        return Unproven.SOURCE
    if failed.collected and not (then.guards == now.guards and then.parameters <= now.parameters):
        return Unproven.DEFINITION
    step = failed.site.step
    # Then the other paths in the commands may change, as they do between shards.
    is_given = file_ran or any(names_file(site.step.command, now.path) for site in sites)

    def selects_alike(site: Site) -> bool:
        ours, theirs = (
            (selecting_words(each.command, case, now.marks, file_ran=is_given), _variables(each))
            for each in (step, site.step)
        )
        return ours == theirs

    same = list(filter(selects_alike, sites))
    if not same:
        return Unproven.COMMAND if sites else Unproven.TOTALS
    if then.configuration != now.configuration:
        return Unproven.CONFIGURATION
    known = [variable.partition("=")[0] for variable in step.variables]
    choice = max(now.choice, choice_of(step.command, known))
    parts = max(shard_count(site.step.command) for site in same)
    if choice > (Choice.FILES if file_ran else Choice.NOTHING) or parts > same[0].run.job.shards:
        return Unproven.CHOICE
    before = list(filter(selects_alike, failed.sites(failed.shards)))
    change = _Change(failed, before, same, then, now)
    return None if (change.keeps_file() if file_ran else change.keeps_totals()) else Unproven.TOTALS


@dataclass(frozen=True, slots=True)
class _Change:
    """From the failure to a run that selects the test alike. Whatever differs needs a reason."""

    failed: FailedPlace
    before: Sequence[Site]
    after: Sequence[Site]
    then: Definition
    now: Definition

    def keeps_file(self) -> bool:
        groups = _groups(self.failed, self.after)
        if not _is_green(groups):
            return False
        if tally := _tally(groups):
            return self._explains(_tally(_groups(self.failed, self.before)) or Tally(), tally)
        counts = _counts(self.after)
        return not self.now.conditional or (counts is not None and not counts.skipped)

    def keeps_totals(self) -> bool:
        old, new = _counts(self.before), _counts(self.after)
        if any(site.place.failed or site.place.replayed for site in self.after):
            return False
        if new is None:  # a Gradle task that passes prints no totals
            is_task = all(site.place.environment.startswith(":") for site in self.after)
            return is_task and not self.now.conditional
        if old is None or self.failed.case.runner == "go":  # which counts only packages
            return False
        # Each shard counts the others' tests as deselected.
        dropped = new.deselected > old.deselected and self.after[0].run.job.shards == 1
        return (self._drops_others or not dropped) and self._explains(
            _as_tally(old), _as_tally(new)
        )

    @property
    def _drops_others(self) -> bool:
        then, now = (
            definition.exclusions + max((exclusions_in(s.step.command) for s in sites), default=0)
            for definition, sites in ((self.then, self.before), (self.now, self.after))
        )
        return now > then or self.now.others_plain < self.then.others_plain

    def _explains(self, old: Tally, new: Tally) -> bool:
        if not (new.passed and self.failed.collected):
            return new.passed > 0
        if _size(new) < _size(old) and not (self._drops_others or self.failed.retried):
            return False
        unmarked = new.skipped - self.now.others_skipping <= old.skipped - self.then.others_skipping
        others = unmarked or self.failed.case.runner in _STATIC_SKIPS
        return not new.skipped or (others and not self.now.conditional)


def _variables(step: Step) -> list[str]:
    return [variable for variable in step.variables if not _VARIES.match(variable)]


def _groups(failed: FailedPlace, sites: Iterable[Site]) -> list[Execution]:
    return [
        each
        for site in sites
        for each in groups_of(failed.case, site.run)
        if each.place == site.number
    ]


def _is_green(groups: Sequence[Execution]) -> bool:
    outcomes = {each.outcome for each in groups}
    return Outcome.PASSED in outcomes and outcomes <= {Outcome.PASSED, Outcome.SKIPPED}


def _tally(groups: Sequence[Execution]) -> Tally | None:
    tallies = [each.tally for each in groups if each.tally]
    return Tally(*map(sum, zip(*tallies, strict=True))) if tallies else None


def _size(tally: Tally) -> int:
    return tally.passed + tally.failed + tally.skipped


def _counts(sites: Sequence[Site]) -> Counts | None:
    counts = [site.place.counts for site in sites if site.place.counts]
    return sum(counts, Counts()) if counts else None


def _as_tally(counts: Counts) -> Tally:
    return Tally(counts.passed, counts.failed - counts.repeated, counts.skipped + counts.xfailed)
