"""Which Buildkite pipelines build which repository."""

from datetime import timedelta

import structlog

from bot.ci.buildkite import BuildkiteProvider
from bot.context import repositories
from bot.context.repo import RepoContext
from bot.context.services import Services
from bot.db import cache
from bot.errors import TROUBLE, may_pass
from bot.model import BuildRef
from bot.queue import tasks

SEARCH_AGAIN = timedelta(hours=1)  # an organization, for new pipelines

log = structlog.get_logger()


async def route_buildkite_build(services: Services, ref: BuildRef, *, of_a_pull: bool) -> None:
    """Hand a build to the repository that Buildkite itself names for its pipeline."""
    client = services.buildkite
    pipeline = await client.recent_pipeline(ref.pipeline) if client else None
    name = pipeline.repository_name(services.settings.github_server_url) if pipeline else None
    stored = await services.db.read(repositories.by_name, name) if name else None
    if stored is None:
        log.info("the pipeline builds no repository of this App", pipeline=ref.pipeline)
    elif not stored.suspended:
        task = tasks.place_pull_build if of_a_pull else tasks.ingest_build
        await services.queue.put(task(stored.ref, ref))


def polled_pipelines(repo: RepoContext) -> list[str]:
    provider = _buildkite(repo)
    return provider.pipelines if provider else []


async def learn_pipeline(repo: RepoContext, ref: BuildRef) -> None:
    """Poll it from now on. Its provider has confirmed that it builds this repository."""
    provider = _buildkite(repo)
    if provider and ref.provider == provider.name:
        await _learn(repo, provider, [ref.pipeline])


async def discover_pipelines(repo: RepoContext) -> Exception | None:
    """Add those that other tasks learnt, and the operator's organizations'. Returns any trouble."""
    provider, trouble = _buildkite(repo), None
    if provider is None:
        return None
    provider.follow(await repo.db.read(cache.known_pipelines, repo.ref.id))
    for organization in repo.rules.operator.buildkite_organizations:
        key = cache.key("organization", organization, repo.ref.full_name)
        if await repo.cached(key):
            continue
        try:
            await _learn(repo, provider, await provider.discover(organization))
        except TROUBLE as error:
            log.info("pipelines could not be listed", organization=organization, reason=str(error))
            if may_pass(error):
                trouble = error
                continue
        await repo.cache(key, True, SEARCH_AGAIN)
    return trouble


async def _learn(repo: RepoContext, provider: BuildkiteProvider, pipelines: list[str]) -> None:
    for pipeline in sorted(set(pipelines) - set(provider.pipelines)):
        await repo.db.run(cache.add_pipeline, repo.ref.id, pipeline)
    provider.follow(pipelines)


def _buildkite(repo: RepoContext) -> BuildkiteProvider | None:
    provider = repo.providers.get("buildkite")
    return provider if isinstance(provider, BuildkiteProvider) else None
