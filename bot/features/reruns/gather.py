"""Reads the budget, and the builds that a series waits for or may start a job in."""

import structlog

from bot.ci.provider import BuildJobs
from bot.context.repo import RepoContext
from bot.errors import TROUBLE
from bot.features.bisect import store as bisects
from bot.features.commands.batch import CommandBatch
from bot.features.reruns.snapshot import Rerunnable, RerunSnapshot
from bot.model import BuildRef

log = structlog.get_logger()


async def load(
    repo: RepoContext, number: int, issue: Rerunnable, batch: CommandBatch
) -> RerunSnapshot:
    """The history may lag, or come from a backup, so no start rests on it alone."""
    series = batch.reruns.series
    refs = [need.shards[0].build.ref for need in issue.needs]
    refs += [series.attempts[-1].build] if series and series.awaiting else []
    builds: dict[BuildRef, BuildJobs | None] = {}
    try:
        for ref in dict.fromkeys(refs):
            provider = repo.providers.get(ref.provider)
            builds[ref] = await provider.get_build(ref) if provider else None
    except TROUBLE as error:
        log.warning("reruns have to wait", reason=str(error))
    return RerunSnapshot(await repo.db.read(bisects.spent, repo.ref.id, number, repo.now()), builds)
