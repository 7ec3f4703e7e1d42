"""Keeps what each log says of its job's environment, for comparing a pass with a failure."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from weakref import WeakValueDictionary

import structlog
from pydantic import TypeAdapter
from sqlalchemy import Connection

from bot.context.pool import LOG_CPU_SECONDS, is_small
from bot.context.repo import RepoContext
from bot.context.scratch import scratch_folder
from bot.db import cache
from bot.errors import InputError, ServiceError, may_pass
from bot.model import Build, Job, LogState, Run
from bot.model.environment import Environment
from bot.parsing.environment import parse_environment

VERSION = 1  # of the readers; logs that different versions read cannot be compared
KEPT = timedelta(days=30)
REFUSED_FOR = timedelta(days=1)  # a permission may yet be granted

_ENVIRONMENT = TypeAdapter(Environment)
# One broken job brings many issues at once, and they all want the same two logs.
_locks: WeakValueDictionary[tuple[int, str], asyncio.Lock] = WeakValueDictionary()

log = structlog.get_logger()


async def read_environments(
    repo: RepoContext, green: Run, red: Run
) -> tuple[Environment, Environment] | None:
    """None when a log is gone, refused or private. Trouble that may pass is raised."""
    if not (green.build.disclosable and red.build.disclosable):
        return None
    before = await _environment(repo, green)  # the older one is the likelier to be gone
    after = before and await _environment(repo, red)
    return (before, after) if before and after else None


async def keep_environment(repo: RepoContext, build: Build, job: Job, path: Path) -> None:
    """Of a log that has just been downloaded. Most runs have the same, which is stored once."""
    try:
        found = await repo.services.pool.run(
            parse_environment, path, repo.project, small=is_small(path), budget=LOG_CPU_SECONDS
        )
    except InputError as error:
        log.warning("a log's environment was not read", url=job.url, reason=str(error))
        found = Environment()
    content = _ENVIRONMENT.dump_python(found, mode="json")
    name, until = cache.key("components", content), repo.now() + KEPT

    def keep(connection: Connection) -> None:
        cache.put(connection, repo.ref.id, name, content, until)
        cache.put(connection, repo.ref.id, _key(build, job), name, until)

    await repo.db.run(keep)


async def _environment(repo: RepoContext, run: Run) -> Environment | None:
    key = _key(run.build, run.job)
    async with _locks.setdefault((repo.ref.id, key), asyncio.Lock()):
        if await repo.cached(key) is None and run.log is not LogState.EXPIRED:
            await _download(repo, run)
    name = await repo.cached(key)
    if not (content := name and await repo.cached(name)):
        return None
    found = _ENVIRONMENT.validate_python(content)
    return replace(found, url=run.job.url, pipeline=run.job.key.pipeline)


async def _download(repo: RepoContext, run: Run) -> None:
    """A log that the history had no need of, or read long ago."""
    if (provider := repo.providers.get(run.build.ref.provider)) is None:
        return
    with scratch_folder() as folder:
        try:
            if await provider.download_log(run.build, run.job, folder / "log"):
                await keep_environment(repo, run.build, run.job, folder / "log")
                return
            kept = KEPT
        except ServiceError as error:
            if may_pass(error):
                raise
            kept = REFUSED_FOR
    await repo.cache(_key(run.build, run.job), "", kept)


def _key(build: Build, job: Job) -> str:
    return cache.key("environment", VERSION, build.ref, job.id)
