"""The suspects of failures that have no issue, for the board and `triage`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter
from sqlalchemy import Connection

from bot.context.repo import RepoContext
from bot.db import cache
from bot.features.commands.overrides import Overrides
from bot.features.issues.card import Release, TopSuspect, releases_of, top_suspect
from bot.features.suspects.blame import Blame
from bot.features.suspects.gather import find_suspects
from bot.history.model.flakiness import find_flakiness, is_intermittent
from bot.history.model.series import Results, by_job, series_of_job, series_of_test
from bot.history.model.signature import signature
from bot.history.model.summary import FOLLOWED
from bot.history.model.unreported import Failure
from bot.history.sync.selection import select_runs, to_history
from bot.model import History, Report, Targets

MAX_FAILURES = 5  # the newest; each may cost a request for every commit of its window
KEPT = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Lead:
    """Stored as JSON."""

    suspect: TopSuspect | None = None
    releases: tuple[Release, ...] = ()
    runs: int = 0  # that had failed when it was found, up to two


_LEAD = TypeAdapter(Lead)


async def rank_unreported(repo: RepoContext, failures: Iterable[Failure]) -> None:
    """Once for each, and again when it repeats."""
    for failure in [each for each in failures if has_a_window(each)][:MAX_FAILURES]:
        key, runs = _key(failure), min(failure.runs(), 2)
        if _LEAD.validate_python(await repo.cached(key) or {}).runs != runs:
            blame = await rank_failure(repo, failure, repo.now())
            if blame.complete:
                lead = Lead(top_suspect(blame), releases_of(blame), runs)
                await repo.cache(key, _LEAD.dump_python(lead, mode="json"), KEPT)


def with_leads(
    connection: Connection, repo_id: int, failures: Sequence[Failure], now: datetime
) -> list[tuple[Failure, Lead]]:
    """None for a private job, as a lead may have been read from its log."""
    keys = [_key(failure) if failure.cause else "" for failure in failures]
    known = cache.get_many(connection, repo_id, filter(None, keys), now)
    leads = (_LEAD.validate_python(known.get(key, {})) for key in keys)
    return list(zip(failures, leads, strict=True))


def has_a_window(failure: Failure) -> bool:
    cause = failure.cause
    return (
        bool(cause and not cause.infrastructure and failure.streak.after_pass) and not failure.soft
    )


def _key(failure: Failure) -> str:
    return cache.key("unreported-suspects", failure.keys[0], failure.streak.first.url)


async def rank_failure(repo: RepoContext, failure: Failure, at: datetime) -> Blame:
    """As for an issue that reported it `at` that time. It must have a window."""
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
        results=Results(every, is_intermittent(every, find_flakiness(every, repo.now()))),
        overrides=Overrides(),
        reported_at=at,
        signatures=frozenset(signature(f.cause) for _, f in failure.parts if f.cause),
        blamed_in_thread=(),
    )


def _history(connection: Connection, repo_id: int, targets: Targets) -> History:
    return to_history(connection, repo_id, select_runs(connection, repo_id, targets, (), ()))
