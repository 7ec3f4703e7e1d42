"""Reads the retries in pull requests that a lost state had seen, for the flakes that they show."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

import structlog
from pydantic import TypeAdapter

from bot.ci.provider import PullBuild
from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE, ServiceError, may_pass
from bot.github.threads import Pull
from bot.history.model.legs import matrix_of
from bot.history.model.pull_flakes import flakes_of, is_telling_retry
from bot.history.model.pull_jobs import latest_jobs
from bot.history.store import pull_flakes
from bot.history.sync.pull_runs import jobs_of, read_retry
from bot.model import JobKey

_LISTED, _LIST = cache.key("old-retries"), TypeAdapter(tuple[datetime, list[PullBuild]])

log = structlog.get_logger()


async def read_old_retries(repo: RepoContext, jobs: Iterable[JobKey], since: datetime) -> bool:
    """In any leg of these jobs, and each once. False: some are yet to be read."""
    matrices = {matrix_of(key.name) for key in jobs}
    try:
        for found in await _retried_builds(repo, since):
            key = cache.key("retry-read", found.build.ref, sorted(matrices))
            if found.source_id in (None, repo.ref.id) and not await repo.cached(key):
                with _unless_refused():
                    await _read_build(repo, found, matrices)
                await repo.cache(key, True)
    except TROUBLE as error:
        log.info("retries in pull requests could not be read", reason=str(error))
        return False
    return True


@contextmanager
def _unless_refused() -> Iterator[None]:
    """What will never be shown must not keep an issue open for ever."""
    try:
        yield
    except ServiceError as error:
        if may_pass(error):
            raise


async def _retried_builds(repo: RepoContext, since: datetime) -> list[PullBuild]:
    """Listed again only to go further back, as later ones are seen when they happen."""
    known = await repo.cached(_LISTED)
    back_to, found = _LIST.validate_python(known) if known else (None, [])
    if back_to is None or since < back_to:
        found = []
        for provider in repo.providers.values():
            with _unless_refused():
                found += await provider.retried_pull_builds(since)
        await repo.cache(_LISTED, _LIST.dump_python((since, found), mode="json"))
    return [each for each in found if each.build.created_at >= since]


async def _read_build(repo: RepoContext, found: PullBuild, matrices: set[str]) -> None:
    jobs = latest_jobs([(found.build, await jobs_of(repo, found.build))])
    healed = [each for each in jobs if each.healed and matrix_of(each.job.key.name) in matrices]
    if not (healed and (pull := await _pull_of(repo, found))):
        return
    # The pull request may have gone on from that commit. Once main contains it, none are shown.
    compared = await repo.api.compare(repo.repository.default_branch, found.build.sha)
    files = (compared and compared.files) or await repo.api.pull_files(pull.number)
    paths = [file.path for file in files]
    for job in (each for each in healed if is_telling_retry(each, pull, repo.repository)):
        flakes = list(flakes_of(job, pull.number, await read_retry(repo, job), paths))
        await repo.db.run(pull_flakes.save, repo.ref.id, flakes, repo.now())


async def _pull_of(repo: RepoContext, found: PullBuild) -> Pull | None:
    if found.number:
        return await repo.api.pull(found.number)
    return next(iter(await repo.api.pulls(found.head, state="all")), None)
