"""Whether a green result is a pass: the test's own, fresh, and from where it failed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.history.model.inference import Judgement, infer_pass, ran_less
from bot.history.model.observations import (
    PASSES,
    Mark,
    Observation,
    all_green,
    ran_to_the_end,
)
from bot.history.model.places import (
    FailedPlace,
    Site,
    Times,
    definition_of,
    executions_of,
    failed_places,
    groups_of,
    outcomes_at,
    sites_of,
    skips,
)
from bot.history.model.triggers import Triggers
from bot.model import UNPLACED, BuildRef, Definition, JobState, LogState, Outcome, Run, TestId
from bot.parsing.options import ignores_failure, repeats_on_failure, retries_in

_NUMBERED = re.compile(r"(?:^|-)[A-Za-z_]+\d+(?:-|$)")  # as pytest names a dictionary or an object
# With several places, the first of these stands for the build.
_WORST_FIRST = (
    Mark.INVERTED,
    Mark.RETRIED,
    Mark.SKIPPED,
    Mark.REPLAYED,
    Mark.ELSEWHERE,
    Mark.ABSENT,
    Mark.UNNAMED,
    Mark.INFERRED,
    Mark.PASSED,
)


def weigh_passes(
    test: TestId, needed: Sequence[TestId], observations: Iterable[Observation]
) -> list[Observation]:
    """Compare each result with the failures before it, of which `needed` cases must heal."""
    weighed: list[Observation] = []
    failures: dict[BuildRef, int] = {}  # their places in that list
    places = {case: [FailedPlace(case)] for case in needed or (test,)}
    green: Sequence[Run] = ()
    triggers = Triggers()
    for seen in map(triggers.admit, observations):
        if seen.own:
            failures[seen.run.build.ref] = len(weighed)
            found = list(failed_places(test, seen, green))
            if found and all(map(_was_run_again, found)):
                seen = replace(seen, passed_on_retry=True)
                found = [replace(each, retried=True, listed=Times()) for each in found]
            _add_failure(places, found, seen, healed=triggers.healed)
        elif _may_be_pass(seen):
            seen = _weigh(seen, [place for its in places.values() for place in its])
            # Once it has healed, a retry in its file is more likely another test's.
            seen = replace(seen, passed_on_retry=seen.mark is Mark.RETRIED and not triggers.healed)
        if seen.repeat:  # it has no bearing on how other builds are weighed
            weighed.append(seen)
            continue
        triggers.note(seen)
        if (index := failures.get(seen.run.build.ref)) is not None and not seen.own:
            again = seen.mark in PASSES or seen.unconfirmed
            weighed[index] = replace(
                weighed[index], passed_on_retry=again or weighed[index].passed_on_retry
            )
        if seen.clears and _is_read(seen) and all_green(seen.shards):
            green = seen.shards
        weighed.append(seen)
    return weighed


def _add_failure(
    places: dict[TestId, list[FailedPlace]],
    found: Iterable[FailedPlace],
    failure: Observation,
    *,
    healed: bool,
) -> None:
    """A place stays on the list until it heals, or a newer failure there takes over."""
    for new in (each for each in found if each.case in places):
        places[new.case] = [
            *(
                old
                for old in places[new.case]
                if old.shards is failure.shards or not (healed or _takes_over(new, old))
            ),
            new,
        ]


def _was_run_again(failed: FailedPlace) -> bool:
    """Its step succeeded, as the shell or the build tool gave it another try."""
    site = failed.site
    if site is None or site.step.failed or site.run.job.state is not JobState.PASSED:
        return False
    if ignores_failure(site.step.command):
        return False
    outcomes = [e.outcome for e in executions_of(failed.case, site.run) if e.place == site.number]
    by_tool = failed.case.runner == "gradle" or site.place.retries > 0
    return by_tool or outcomes[-1:] == [Outcome.PASSED] or repeats_on_failure(site.step.command)


def _takes_over(new: FailedPlace, old: FailedPlace) -> bool:
    return new.site is None or new.site.number in {s.number for s in old.sites([new.site.run])}


def _is_read(seen: Observation) -> bool:
    return all(run.log is LogState.READ for run in seen.shards)


def _may_be_pass(seen: Observation) -> bool:
    """A job may be red for other tests."""
    silent = seen.mark in (Mark.UNNAMED, Mark.UNKNOWN)
    return seen.mark is Mark.PASSED or (silent and _is_read(seen) and ran_to_the_end(seen.shards))


def _weigh(seen: Observation, places: Sequence[FailedPlace]) -> Observation:
    judgements = [_at(place, seen.shards) for place in places]
    worst = min(judgements, key=lambda judgement: _WORST_FIRST.index(judgement.mark))
    if seen.mark is Mark.UNKNOWN and worst.mark in (Mark.UNNAMED, Mark.ABSENT, Mark.ELSEWHERE):
        return seen
    left_out = worst.mark is Mark.UNNAMED and any(ran_less(each, seen.shards) for each in places)
    return replace(seen, mark=worst.mark, unproven=worst.unproven, left_out=left_out)


def mark_at(failed: FailedPlace, runs: Sequence[Run]) -> Mark:
    """What these shards of one build say of the test in the place where it failed."""
    return _at(failed, runs).mark


def _at(failed: FailedPlace, runs: Sequence[Run]) -> Judgement:
    sites = failed.sites(runs)
    mark = _named(failed, runs, sites) or _listed(failed, runs, sites)
    if mark is None and any(_holds_replay(failed, site) for site in sites):
        mark = Mark.REPLAYED
    if mark is None and not sites and any(failed.was_left_out(r) or sites_of(r) for r in runs):
        mark = Mark.ELSEWHERE
    judgement = Judgement(mark) if mark else infer_pass(failed, runs, sites)
    if judgement.mark is Mark.ABSENT and any(_is_named(failed.case, run) for run in runs):
        return Judgement(Mark.ELSEWHERE)
    if judgement.mark in (*PASSES, Mark.UNNAMED) and (false := _is_false(failed, runs, sites)):
        return Judgement(false)
    return judgement


def _named(failed: FailedPlace, runs: Sequence[Run], sites: Sequence[Site]) -> Mark | None:
    """What the log says of the test in that place. Of shards, the best counts."""
    marks = set()
    for run in runs:
        own = [site for site in sites if site.run is run]
        fresh = [site.number for site in own if not _is_replay(failed.case, site)]
        marks.add(_enough(failed.case, run, fresh, failed.named))
        if outcomes_at(failed.case, run, (site.number for site in own if site.number not in fresh)):
            marks.add(Mark.REPLAYED)
    return max(filter(None, marks), key=_WORST_FIRST.index, default=None)


def _listed(failed: FailedPlace, runs: Sequence[Run], sites: Sequence[Site]) -> Mark | None:
    """JUnit files do not say where they come from, so the log has to leave no other source."""
    times = (
        failed.listed
        if failed.alone
        else failed.listed._replace(passes=max(2, failed.listed.passes))
    )
    marks = set()
    for run in runs:
        own = [site for site in sites if site.run is run]
        numbers = {UNPLACED, *(site.number for site in own)}
        elsewhere = any(each.place not in numbers for each in executions_of(failed.case, run))
        if failed.was_left_out(run) or elsewhere or (run.layout.places and not own):
            continue
        if not _has_junit_of(run, own):
            continue
        mark = _enough(failed.case, run, [UNPLACED], times)
        replayed = mark is Mark.PASSED and any(
            _holds_replay(failed, site, blind=True) for site in own
        )
        marks.add(Mark.REPLAYED if replayed else None if mark is Mark.ELSEWHERE else mark)
    return max(filter(None, marks), key=_WORST_FIRST.index, default=None)


def _has_junit_of(run: Run, sites: Sequence[Site]) -> bool:
    """A later command may have written over the file. The numbers of passes tell."""
    passes = {site.number: site.place.counts.passed for site in sites_of(run) if site.place.counts}
    own = sum(passes.pop(site.number, 0) for site in sites)
    listed = run.layout.listed
    return listed >= own + sum(passes.values()) or (
        own in (0, listed) and listed not in passes.values()
    )


def _enough(case: TestId, run: Run, numbers: Iterable[int], times: Times) -> Mark | None:
    outcomes = outcomes_at(case, run, numbers)
    passes = outcomes[Outcome.PASSED]
    if skips(outcomes) and (
        not passes or (times.skips is not None and skips(outcomes) > times.skips)
    ):
        return Mark.SKIPPED
    return None if not passes else Mark.PASSED if passes >= times.passes else Mark.ELSEWHERE


def _is_replay(case: TestId, site: Site) -> bool:
    """Go says only after a package's tests that they came from its cache."""
    places = (
        site.run.layout.places[each.place] for each in groups_of(case, site.run) if each.place >= 0
    )
    here = site.place
    return here.replayed or any(
        each.replayed and (each.step, each.environment) == (here.step, here.environment)
        for each in places
    )


def _holds_replay(failed: FailedPlace, site: Site, *, blind: bool = False) -> bool:
    """Whether the test is in a replay there. If `blind`, it may be in any task."""
    is_task = bool(site.place.environment) and (blind or failed.site is not None)
    has_file = any(each.place == site.number for each in groups_of(failed.case, site.run))
    return site.place.replayed and (is_task or has_file)


def _is_named(case: TestId, run: Run) -> bool:
    return bool(executions_of(case, run) or groups_of(case, run))


def _is_false(failed: FailedPlace, runs: Sequence[Run], sites: Sequence[Site]) -> Mark | None:
    """A tick may stand for an expected failure, for another case, or for a later try."""
    case = failed.case
    now, then = definition_of(case, runs), definition_of(case, filter(None, [failed.run]))
    if now and (then or failed.run is None) and now.inversions > (then or Definition()).inversions:
        return Mark.INVERTED
    if (
        now
        and then
        and len(now.parameters) < len(then.parameters)
        and _NUMBERED.search(case.case or "")
    ):
        return Mark.ABSENT  # a later case may have moved up into its number
    if any(_has_retries(case, site) for site in sites):
        return Mark.RETRIED
    if failed.run is None or case.runner == "playwright":
        return None  # nothing to compare with, or the log would have marked a retry
    allowed = retries_in(failed.site.step.command if failed.site else "", case.runner)
    given = max((retries_in(site.step.command, case.runner) for site in sites), default=0)
    if now and then:
        allowed, given = max(allowed, then.retries), max(given, now.retries)
    return Mark.RETRIED if given > allowed else None


def _has_retries(case: TestId, site: Site) -> bool:
    tallies = [e.tally for e in groups_of(case, site.run) if e.tally and e.place == site.number]
    return bool(site.place.retries) and (not tallies or any(tally.retried for tally in tallies))
