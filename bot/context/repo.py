"""One repository, as one task sees it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection

from bot.ci.actions import ActionsProvider
from bot.ci.buildkite import BuildkiteProvider
from bot.ci.provider import Provider
from bot.context import repositories
from bot.context.packages import read_packages
from bot.context.repositories import StoredRepository
from bot.context.rules import rules_for
from bot.context.services import Services
from bot.db import cache
from bot.db.cache import LASTING, known_pipelines
from bot.db.database import Database
from bot.errors import ServiceError
from bot.github import RepoApi
from bot.model import Project, RepoRef, Repository
from bot.queue.tasks import Queue
from bot.rules import Rules

OUT_OF_REACH = (403, 404, 410, 451)


class Unreachable(ServiceError):
    """The repository is gone, or the App is suspended or no longer installed on it."""


@dataclass(frozen=True, slots=True)
class RepoContext:
    services: Services
    stored: StoredRepository
    api: RepoApi
    rules: Rules
    rules_problems: tuple[str, ...]
    rules_trusted: bool  # False: its rules file is broken, and there is no last good one
    project: Project
    providers: Mapping[str, Provider]

    @property
    def db(self) -> Database:
        return self.services.db

    @property
    def queue(self) -> Queue:
        return self.services.queue

    @property
    def ref(self) -> RepoRef:
        return self.stored.ref

    @property
    def repository(self) -> Repository:
        return self.stored.repository

    @property
    def installed_at(self) -> datetime:
        return self.stored.installed_at

    @property
    def dry_run(self) -> bool:
        return self.services.settings.dry_run or self.rules.dry_run

    def now(self) -> datetime:
        return self.services.now()

    async def cached(self, key: str) -> Any:
        return await self.db.read(cache.get, self.ref.id, key, self.now())

    async def cache(self, key: str, value: Any, duration: timedelta = LASTING) -> None:
        await self.db.run(cache.put, self.ref.id, key, value, self.now() + duration)


async def open_repo(
    services: Services, ref: RepoRef, *, refresh: bool = False, in_use: bool = False
) -> RepoContext:
    """For a known repository this costs no API call, unless `refresh` asks GitHub again.

    `in_use`: the App was there before now. If the repository is new to us, as after the loss of the
    database, commands count from when its account installed the App.
    """
    stored, pipelines = await services.db.read(_load, ref.id)
    if stored and stored.suspended and ref.installation_id in (0, stored.installation_id):
        raise Unreachable("the App is suspended", 403)
    if refresh or stored is None or stored.ref != ref:
        stored = await _ask_github(services, ref, stored, in_use)
    api = services.github.repo(stored.ref)
    found = await rules_for(services, stored.ref, api)
    packages = await _packages(services, api) | frozenset(found.rules.packages)
    return RepoContext(
        services,
        stored,
        api,
        found.rules,
        found.problems,
        found.trusted,
        Project(packages, stored.ref.full_name, services.settings.github_server_url),
        _providers(services, api, stored.repository, found.rules, pipelines),
    )


def _load(connection: Connection, repo_id: int) -> tuple[StoredRepository | None, tuple[str, ...]]:
    return repositories.get(connection, repo_id), known_pipelines(connection, repo_id)


async def _ask_github(
    services: Services, ref: RepoRef, stored: StoredRepository | None, in_use: bool
) -> StoredRepository:
    try:
        ref = replace(ref, installation_id=await _installation_id(services, ref, stored))
        repository = await services.github.repo(ref).repository()
        # The installation that was found may be that of another repository, which took its name.
        renamed = services.is_app and stored is None and repository.full_name != ref.full_name
        if renamed and not await _may_hold(services, ref):
            raise ServiceError("the App is not installed on the repository", 404)
    except ServiceError as error:
        if error.status in OUT_OF_REACH:
            raise Unreachable(str(error), error.status) from None
        raise
    if stored and (stored.ref, stored.repository) == (ref, repository):
        return stored
    since = services.now()
    if in_use and stored is None and services.is_app:
        installation = await services.app.installation(ref.installation_id)
        since = min(since, (installation and installation.created_at) or since)
    return await services.db.run(repositories.save, ref.installation_id, repository, since)


async def _installation_id(
    services: Services, ref: RepoRef, stored: StoredRepository | None
) -> int:
    """An event may name no installation, or one that the repository has since left.

    Being able to read it proves nothing, as any installation can read a public repository.
    """
    if not services.is_app:
        return ref.installation_id
    if stored and ref.installation_id in (0, stored.installation_id):
        return stored.installation_id
    if installation := await services.app.installation_for(ref.full_name):
        return installation.id
    if ref.installation_id and await _may_hold(services, ref):  # under another name
        return ref.installation_id
    raise ServiceError("the App is not installed on the repository", 404)


async def _may_hold(services: Services, ref: RepoRef) -> bool:
    """Without the installation's list, the signed event that named it is the best evidence."""
    try:
        listed = await services.app.repositories(ref.installation_id)
    except ServiceError as error:
        if error.transient:
            raise
        return True
    return any(each.id == ref.id for each in listed)


async def _packages(services: Services, api: RepoApi) -> frozenset[str]:
    packages = services.packages.get(api.ref.id)
    if packages is None:
        packages = services.packages[api.ref.id] = await read_packages(api)
    return packages


def _providers(
    services: Services, api: RepoApi, repository: Repository, rules: Rules, known: tuple[str, ...]
) -> dict[str, Provider]:
    actions = ActionsProvider(
        api, repository, rules.bisect.workflow, services.own_workflows, frugal=services.serverless
    )
    providers: list[Provider] = [actions]
    if services.buildkite:
        pipelines = list(dict.fromkeys((*rules.buildkite.pipelines, *known)))
        providers.append(
            BuildkiteProvider(
                services.buildkite, repository, pipelines=pipelines, operator=rules.operator
            )
        )
    return {provider.name: provider for provider in providers}
