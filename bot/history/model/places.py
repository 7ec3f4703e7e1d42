"""Where in a job a test failed, and which places of a later run are that one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from bot.history.model.observations import Observation, is_failure, own_results, results_for
from bot.history.model.steps import is_same, similarity, was_removed, was_skipped
from bot.model import (
    QUIET_OUTCOMES,
    UNPLACED,
    Definition,
    Execution,
    Outcome,
    Place,
    Run,
    Step,
    TestId,
)
from bot.parsing.options import keeps_features

SCRIPTS = TestId("")  # a job's scripts are described as a test would be


class Site(NamedTuple):
    """One place of one run."""

    run: Run
    number: int

    @property
    def place(self) -> Place:
        return self.run.layout.places[self.number]

    @property
    def step(self) -> Step:
        return self.run.layout.step_of(self.place)


class Times(NamedTuple):
    """A script may run a test several times in one place, and it must pass as often."""

    passes: int = 1
    skips: int | None = None  # that were there all along; None for a name of several tests


_ONCE = Times()


@dataclass(frozen=True, slots=True)
class FailedPlace:
    """With no `run`, no failure is known, and every place counts."""

    case: TestId
    run: Run | None = None
    shards: tuple[Run, ...] = ()  # of that build
    site: Site | None = None  # None: the log does not say
    rivals: tuple[Step, ...] = ()  # other steps that may run it in the same environment
    alone: bool = True  # nothing else in the job is known to run it
    compared: bool = False  # with a green run of the same step, so no later step is unknown
    repeats: bool = False  # the place runs its file more than once
    retried: bool = False  # so its totals hold several tries
    collected: bool = False  # the test itself failed, not the import of its file
    named: Times = _ONCE  # in the log
    listed: Times = _ONCE  # in JUnit files

    def sites(self, runs: Iterable[Run]) -> list[Site]:
        """Those of these runs' places that are this one."""
        every = (site for run in runs if not self.was_left_out(run) for site in sites_of(run))
        return [site for site in every if self._is_at(site)]

    def was_left_out(self, later: Run) -> bool:
        """With two steps failed, the one that ended the job may only have reported the other."""
        if self.run is None or sum(step.failed for step in self.run.layout.steps) > 1:
            return False
        return was_skipped(self.run, later) or (not self.compared and was_removed(self.run, later))

    def _is_at(self, site: Site) -> bool:
        if self.site is None:
            return True
        environments, failed = (self.site.place.environment, site.place.environment), self.site.step
        if environments[0] != environments[1] and (all(environments) or not self.alone):
            return False
        if site.step.command and not keeps_features(failed.command, site.step.command):
            return False
        closeness = similarity(site.step, failed)
        return all(similarity(site.step, rival) < closeness for rival in self.rivals)


def sites_of(run: Run) -> list[Site]:
    return [Site(run, number) for number in range(len(run.layout.places))]


def executions_of(case: TestId, run: Run) -> list[Execution]:
    return [
        execution
        for result in own_results(case, [run])
        for execution in result.executions or (Execution(UNPLACED, result.outcome),)
    ]


def groups_of(case: TestId, run: Run) -> list[Execution]:
    """What the log says of the test's file, package or class as a whole."""
    return [execution for group, execution in run.groups if group.covers(case)]


def definition_of(case: TestId, runs: Iterable[Run]) -> Definition | None:
    wanted = function_of(case)
    return next((found for run in runs for test, found in run.definitions if test == wanted), None)


def function_of(test: TestId) -> TestId:
    """What is looked for in the source. Go's subtests are there by name."""
    return replace(test, id="", case=test.case if test.runner == "go" else None)


def failed_places(
    test: TestId, failure: Observation, green: Sequence[Run]
) -> Iterator[FailedPlace]:
    """`green` are the shards of the last build before it that got through all its steps."""
    for run in {run.job.id: run for run in (failure.run, *failure.shards)}.values():
        for result in results_for(test, run):
            if not is_failure(result, run):
                continue
            case = result.test if test.covers(result.test) else test
            collected = result.test == case and case.name is not None
            retried = result.outcome is Outcome.FLAKY
            bare = FailedPlace(case, run, failure.shards, retried=retried, collected=collected)
            numbers = {e.place for e in result.executions if e.outcome not in QUIET_OUTCOMES}
            sites = [site for site in sites_of(run) if site.number in numbers]
            sites = sites or [site for site in sites_of(run) if site.place.failed]
            yield from (_located(bare, site, green) for site in sites)
            if not sites:
                yield replace(bare, listed=_times(bare, [UNPLACED], None, []))


def _located(bare: FailedPlace, site: Site, green: Sequence[Run]) -> FailedPlace:
    case, run, environment = bare.case, site.run, site.place.environment
    others = [each for each in _may_run(case, run) if not _is_one(each, site)]
    before = next((each for each in green if _names(case, each)), next(iter(green), None))
    earlier = _may_run(case, before) if before else []
    fitting = (each for each in earlier if each.place.environment == environment)
    itself = max(fitting, key=lambda each: similarity(each.step, site.step), default=None)
    others += [
        each for each in earlier if not (_is_one(each, site) or (itself and _is_one(each, itself)))
    ]
    own = [each.number for each in sites_of(run) if _is_one(each, site)]
    own_before = [each.number for each in earlier if itself and _is_one(each, itself)]
    file_runs = (
        sum(each.place in numbers for each in groups_of(case, its))
        for its, numbers in ((run, own), (before or run, own_before))
    )
    listed = _times(bare, [UNPLACED], before, [UNPLACED])
    if _wrote_over_junit(site) or (itself and _wrote_over_junit(itself)):
        listed = listed._replace(passes=max(2, listed.passes))
    return replace(
        bare,
        site=site,
        rivals=tuple(each.step for each in others if each.place.environment == environment),
        alone=not any(
            each.place.environment != environment or each.number in _names(case, each.run)
            for each in others
        ),
        compared=itself is not None and is_same(itself.step, site.step),
        repeats=max(file_runs) > 1,
        named=_times(bare, own, before, own_before),
        listed=listed,
    )


def _wrote_over_junit(site: Site) -> bool:
    """The place ran several commands, so one file cannot tell which of them is left."""
    counts = site.place.counts
    return counts is not None and 0 < site.run.layout.listed < counts.passed


def _times(bare: FailedPlace, own: list[int], before: Run | None, own_before: list[int]) -> Times:
    if not (bare.collected and bare.run):
        return _ONCE
    then, usual = outcomes_at(bare.case, bare.run, own), Counter[Outcome]()
    outcomes = (each.outcome for each in executions_of(bare.case, bare.run) if each.place in own)
    earlier = list(takewhile(QUIET_OUTCOMES.__contains__, outcomes)).count(Outcome.PASSED)
    if before:
        usual = outcomes_at(bare.case, before, own_before)
    return Times(max(earlier + 1, usual[Outcome.PASSED]), max(skips(then), skips(usual)))


def outcomes_at(case: TestId, run: Run, numbers: Iterable[int]) -> Counter[Outcome]:
    wanted = set(numbers)
    return Counter(each.outcome for each in executions_of(case, run) if each.place in wanted)


def skips(outcomes: Counter[Outcome]) -> int:
    return outcomes[Outcome.SKIPPED] + outcomes[Outcome.XFAILED]


def _names(case: TestId, run: Run) -> set[int]:
    """The places that say anything of the test or its file."""
    return {each.place for each in (*executions_of(case, run), *groups_of(case, run))}


def _may_run(case: TestId, run: Run) -> list[Site]:
    named = _names(case, run)
    return [
        site
        for site in sites_of(run)
        if site.number in named
        or (site.place.counts and not (site.place.lists_files or run.names_passes))
    ]


def _is_one(a: Site, b: Site) -> bool:
    return a.place.environment == b.place.environment and is_same(a.step, b.step)
