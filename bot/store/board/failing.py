"""The jobs whose newest result on main is a failure."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.model import Cause, JobKey, JobState, LogState, TestId
from bot.store.board.rounds import MAX_CAUSES, Attempt, MainBuild, Recent, Round
from bot.store.history import codec
from bot.store.history.outcomes import test_of
from bot.store.history.tables import causes, jobs, tests

MAX_JOBS = 200  # when more than this are red, the rest say nothing new
MAX_TESTS = 50  # of one job


@dataclass(frozen=True, slots=True)
class FailingJob:
    """Holds what a private pipeline said too: `build.disclosable` tells whether it may be shown."""

    key: JobKey
    url: str
    build: MainBuild
    log: LogState
    soft: bool
    tests: tuple[TestId, ...]
    more_tests: int  # that failed, and were not loaded
    causes: tuple[Cause, ...]  # the root cause first


class _Red(NamedTuple):
    key: JobKey
    build: MainBuild
    attempt: Attempt


def load(connection: Connection, recent: Recent) -> list[FailingJob]:
    """Newest first."""
    reds = sorted(
        _reds(recent), key=lambda red: (red.build.created_at, -red.attempt.id), reverse=True
    )
    failed = {red.attempt.id: sorted(red.attempt.failed)[:MAX_TESTS] for red in reds[:MAX_JOBS]}
    named = tests_by_id(connection, {test for ids in failed.values() for test in ids})
    why = _causes(connection, failed)
    these = select(*jobs.c["id", "url", "log"]).where(jobs.c.id.in_(list(failed)))
    rows = {row.id: row for row in connection.execute(these)}
    return [
        FailingJob(
            key,
            row.url,
            build,
            LogState(row.log),
            attempt.state == JobState.SOFT_FAILED,
            tuple(named[test] for test in failed[attempt.id] if test in named),
            max(0, len(attempt.failed) - MAX_TESTS),
            tuple(why[attempt.id]),
        )
        for key, build, attempt in reds
        if (row := rows.get(attempt.id))
    ]


def count(recent: Recent) -> int:
    """The jobs that are red and are not allowed to be."""
    return len({red.key for red in _reds(recent) if red.attempt.state == JobState.FAILED})


def tests_by_id(connection: Connection, ids: Collection[int]) -> dict[int, TestId]:
    rows = connection.execute(select(tests).where(tests.c.id.in_(list(ids))))
    return {row.id: test_of(row) for row in rows}


def _reds(recent: Recent) -> Iterator[_Red]:
    for key, rounds in recent.rounds.items():
        if key not in recent.gone:
            yield from _still_red(key, rounds)


def _still_red(key: JobKey, rounds: Sequence[Round]) -> Iterator[_Red]:
    """A shard stays red until that shard passes, or the job is split in another way."""
    shards = rounds[-1].attempts[-1].shards
    answered: set[int] = set()
    for each in reversed(rounds):
        if each.attempts[-1].shards != shards or len(answered) >= shards:
            return
        for final in each.finals:
            if final.shard in answered or (final.green and not each.build.automatic):
                continue
            answered.add(final.shard)
            if not final.green:
                yield _Red(key, each.build, final)


def _causes(connection: Connection, job_ids: Collection[int]) -> dict[int, list[Cause]]:
    query = select(causes.c.job_id, causes.c.cause).where(
        causes.c.job_id.in_(list(job_ids)), causes.c.ordinal < MAX_CAUSES
    )
    found = defaultdict(list)
    for job_id, cause in connection.execute(query.order_by(causes.c.ordinal)):
        found[job_id].append(codec.load_cause(cause))
    return found
