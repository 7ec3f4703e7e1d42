"""Reads the environments of two runs from their logs, once each."""

import asyncio
from dataclasses import replace
from datetime import timedelta
from weakref import WeakValueDictionary

import structlog
from pydantic import TypeAdapter

from bot.ci.provider import Provider
from bot.context.pool import LOG_CPU_SECONDS, is_small
from bot.context.repo import RepoContext
from bot.context.scratch import scratch_folder
from bot.db import cache
from bot.errors import InputError, ServiceError, may_pass
from bot.model import LogState, Run
from bot.model.environment import Environment
from bot.parsing.environment import parse_environment

VERSION = 1  # of the readers; logs that different versions read cannot be compared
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


async def _environment(repo: RepoContext, run: Run) -> Environment | None:
    key = cache.key("environment", VERSION, run.build.ref, run.job.id)
    async with _locks.setdefault((repo.ref.id, key), asyncio.Lock()):
        if (stored := await repo.cached(key)) is not None:
            return _ENVIRONMENT.validate_python(stored) if stored else None
        provider = repo.providers.get(run.build.ref.provider)
        if provider is None or run.log is LogState.EXPIRED:
            return None
        try:
            found, kept = await _download(repo, provider, run), cache.LASTING
        except (ServiceError, InputError) as error:
            if isinstance(error, ServiceError) and may_pass(error):
                raise
            log.warning("a log's environment was not read", url=run.job.url, reason=str(error))
            found, kept = None, REFUSED_FOR if isinstance(error, ServiceError) else cache.LASTING
        await repo.cache(key, _ENVIRONMENT.dump_python(found, mode="json") if found else {}, kept)
        return found


async def _download(repo: RepoContext, provider: Provider, run: Run) -> Environment | None:
    with scratch_folder() as folder:
        path = folder / "log"
        if await provider.download_log(run.build, run.job, path) is None:
            return None
        found = await repo.services.pool.run(
            parse_environment, path, repo.project, small=is_small(path), budget=LOG_CPU_SECONDS
        )
    return replace(found, url=run.job.url, pipeline=run.job.key.pipeline)
