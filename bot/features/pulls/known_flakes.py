"""Whether a pull request's failure is known to come and go. No I/O."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from bot.features.pulls.matching import is_shared
from bot.features.pulls.record import Record
from bot.features.pulls.snapshot import Snapshot
from bot.features.pulls.verdicts import Standing, Why
from bot.history.model.flakiness import FLAKES_LAST, count_flakes
from bot.history.model.legs import matrix_of
from bot.history.model.observations import Observation
from bot.history.model.pull_jobs import PullJob
from bot.history.model.sameness import compare, print_of
from bot.model import JobKey, Run

TOO_MANY_TRIES = 3  # failed in a row


def as_a_flake(
    snapshot: Snapshot, job: PullJob, record: Record, jobs: Mapping[JobKey, list[Run]]
) -> Standing | None:
    """`record` is of the job's counterpart among main's `jobs`."""
    test, causes, name = record.test, record.causes, job.job.key.name
    if test is None:
        return None
    called = _is_called_flaky(snapshot, record)
    matrix, legs = matrix_of(name), dict[str, Standing]()
    for flake in snapshot.main.flakes:
        is_its = matrix_of(flake.job.name) == matrix and test.overlaps(flake.test)
        if is_its and is_shared(test, causes, flake.causes):
            legs.setdefault(flake.job.name, Standing(Why.FLAKY, (f"PR {flake.pull}", flake.url)))
    others = (runs for k, runs in jobs.items() if k.name != name and matrix_of(k.name) == matrix)
    for each in (record, *(Record(snapshot.main, runs, test, causes) for runs in others)):
        if seen := _last_flake(each, snapshot.now, called=called):
            legs[seen.run.job.key.name] = Standing.at(Why.FLAKY, seen, seen)
    found = legs.get(name) or next(iter(legs.values()), None)
    if found is None:
        return Standing(Why.CALLED_FLAKY) if called else None
    if name not in legs and len(legs) == 1:  # it may be that platform's alone
        return replace(found, why=Why.FLAKY_ELSEWHERE)
    tries = len(job.failed_before) + 1
    return replace(found, why=Why.EVERY_TRY) if tries >= TOO_MANY_TRIES else found


def _last_flake(record: Record, now: datetime, *, called: bool) -> Observation | None:
    """A failure that lasted, or that a revert ended, was a breakage however often it came."""
    spells = [each for each in record.spells if each.failures[-1].at > now - FLAKES_LAST]
    retried = [seen for each in spells for seen in each.failures if seen.passed_on_retry]
    lone = [s.failures[0] for s in spells if len(s.failures) == 1 and not record.was_reverted(s)]
    if (retried or len(lone) > 1) and any(count_flakes(record.series, now)):
        return (retried or lone)[-1]
    return lone[-1] if called and lone else None


def _is_called_flaky(snapshot: Snapshot, record: Record) -> bool:
    """By an open issue. Anyone can write one, so main must have shown the failure too."""
    own = print_of(record.test, record.causes)
    prints = (issue.fingerprint for issue in snapshot.main.issues if not issue.closed_at)
    its = (p for p in prints if p.flaky and any(a.overlaps(b) for a in own.tests for b in p.tests))
    return any((match := compare(own, each)) and match.same for each in its)
