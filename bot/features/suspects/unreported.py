"""The suspects of failures that have no issue, which only the board shows."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import Connection

from bot.context.repo import RepoContext
from bot.db import cache
from bot.features.commands.overrides import Overrides
from bot.features.suspects.blame import Blame
from bot.features.suspects.gather import find_suspects
from bot.history.model.flakiness import find_flakiness
from bot.history.model.series import Results, by_job, series_of_job, series_of_test
from bot.history.model.signature import signature
from bot.history.model.summary import FOLLOWED
from bot.history.model.unreported import Failure
from bot.history.sync.selection import select_runs, to_history
from bot.model import History, Report, Targets

MAX_FAILURES = 5  # the newest; each may cost a request for every commit of its window
KEPT = timedelta(days=30)

_BLAME = TypeAdapter(Blame)


async def rank_unreported(repo: RepoContext, failures: Iterable[Failure]) -> None:
    """Once for each, and again when it repeats."""
    for failure in [each for each in failures if _has_a_window(each)][:MAX_FAILURES]:
        key, repeated = _key(failure), failure.runs() > 1
        if (known := await repo.cached(key)) is None or known["repeated"] != repeated:
            blame = await _rank(repo, failure)
            if blame.complete:
                found = _BLAME.dump_python(blame, mode="json", exclude_defaults=True)
                await repo.cache(key, {"repeated": repeated, "blame": found}, KEPT)


def stored_blames(
    connection: Connection, repo_id: int, failures: Sequence[Failure], now: datetime
) -> list[Blame]:
    keys = [_key(failure) for failure in failures]
    known = cache.get_many(connection, repo_id, keys, now)
    return [
        _BLAME.validate_python(known[key]["blame"]) if key in known else Blame() for key in keys
    ]


def _has_a_window(failure: Failure) -> bool:
    cause = failure.cause
    return (
        bool(cause and not cause.infrastructure and failure.streak.after_pass) and not failure.soft
    )


def _key(failure: Failure) -> str:
    return cache.key("unreported-suspects", failure.keys[0], failure.streak.first.url)


async def _rank(repo: RepoContext, failure: Failure) -> Blame:
    assert failure.cause
    tests, names = tuple(failure.tests[:FOLLOWED]), tuple(failure.job_names)
    targets = Targets(tests, jobs=() if tests else names, seen_in=names)
    history = await repo.db.read(_history, repo.ref.id, targets)
    runs, keys = by_job(history.runs), dict.fromkeys(job.key for job in failure.jobs)
    every = tuple(
        series_of_test(test, key, runs[key]) if test else series_of_job(key, runs[key])
        for key in keys
        for test in tests or [None]
    )
    return await find_suspects(
        repo,
        report=Report(tests=tests, jobs=names, causes=(failure.cause,)),
        history=history,
        results=Results(every, find_flakiness(every, repo.now()) is not None),
        overrides=Overrides(),
        reported_at=repo.now(),
        signatures=frozenset(signature(f.cause) for _, f in failure.parts if f.cause),
        blamed_in_thread=(),
    )


def _history(connection: Connection, repo_id: int, targets: Targets) -> History:
    return to_history(connection, repo_id, select_runs(connection, repo_id, targets, (), ()))
