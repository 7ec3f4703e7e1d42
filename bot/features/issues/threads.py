"""Reads an issue's thread from GitHub, unless only the bot has changed it since the last time.

Its text may hold secrets, so a process keeps it only in memory. The stored stamp says which
process's copy is the newest.
"""

import asyncio
from collections.abc import Sequence
from datetime import timedelta

import structlog
from pydantic import TypeAdapter

from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import ServiceError
from bot.features.issues.attribution import attributed
from bot.features.issues.labels import is_wanted
from bot.github.threads import Issue, IssueEvent, Stamp, Thread

log = structlog.get_logger()

_STAMP = TypeAdapter(Stamp)


async def read_thread(
    repo: RepoContext, number: int, *, even_unwanted: bool = False
) -> Thread | None:
    """None when the issue is gone."""
    issue = await repo.api.issue(number)
    if issue is None:
        return None
    if not (even_unwanted or is_wanted(Thread(issue), repo.rules)):
        return Thread(issue)
    comments, events, login = await asyncio.gather(
        repo.api.comments(number), _events(repo, number), repo.services.github.login()
    )
    thread, account = Thread(issue, tuple(comments), tuple(events), login), repo.api.shared_login
    return attributed(thread, account, repo.rules) if account else thread


async def take_known(repo: RepoContext, number: int) -> tuple[Stamp, Thread] | None:
    """Out of the cache, so that a look which fails half way leaves no outdated copy."""
    known = repo.services.threads.pop((repo.ref.id, number), None)
    stored = await repo.cached(_key(number)) if known else None
    return known if known and stored and _STAMP.validate_python(stored) == known[0] else None


async def keep(repo: RepoContext, thread: Thread, stamp: Stamp, *, stored: bool = False) -> None:
    number = thread.issue.number
    if not stored:
        await repo.cache(_key(number), _STAMP.dump_python(stamp, mode="json"))
    repo.services.threads[repo.ref.id, number] = stamp, thread


async def forget(repo: RepoContext, number: int) -> None:
    await repo.cache(_key(number), {}, timedelta())


async def changed_by_others(repo: RepoContext, listed: Sequence[Issue]) -> set[int]:
    keys = {_key(issue.number): issue for issue in listed}
    stamps = await repo.db.read(cache.get_many, repo.ref.id, keys, repo.now())
    known = {key for key in stamps if _STAMP.validate_python(stamps[key]).fits(keys[key])}
    return {issue.number for key, issue in keys.items() if key not in known}


def _key(number: int) -> str:
    return cache.key("thread", number)


async def _events(repo: RepoContext, number: int) -> list[IssueEvent]:
    """Without them every label counts as a person's, and so does every reopening."""
    try:
        return await repo.api.events(number)
    except ServiceError as error:
        if error.status != 404:
            raise
        log.warning("the server lists no events for the issue", issue=number)
        return []
