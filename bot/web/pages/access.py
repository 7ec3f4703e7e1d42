"""Who may see a repository's pages. GitHub is asked each time, as what is stored may be old."""

import asyncio
import time
from dataclasses import dataclass

from aiohttp import web
from cachetools import LRUCache
from sqlalchemy import Connection

from bot.context import repositories
from bot.context.repo import OUT_OF_REACH
from bot.context.repositories import StoredRepository
from bot.context.services import CACHED_REPOSITORIES, Services
from bot.errors import NoAccess, RetryLater, ServiceError
from bot.github import TokenGitHub
from bot.markdown.addresses import board_url
from bot.model import RepoRef, Repository
from bot.web.keys import SERVICES
from bot.web.pages.responses import Moved, PageError, not_found, site_root
from bot.web.pages.session import SESSION

GITHUB_SECONDS = 5
# Anyone can ask for a public page, and GitHub limits the App's calls. Past a burst, visitors
# share one answer a second.
BURST, SHARED_SECONDS = 30, 1.0


@dataclass(slots=True)
class _Question:
    answer: asyncio.Task[bool]
    asked_at: float
    allowance: float


class Visibility:
    """Whether a repository is public now."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._last: LRUCache[int, _Question] = LRUCache(CACHED_REPOSITORIES)

    async def is_public(self, ref: RepoRef) -> bool:
        now, last = time.monotonic(), self._last.get(ref.id)
        allowance = last.allowance + (now - last.asked_at) / SHARED_SECONDS if last else BURST
        if last is None or allowance >= 1:
            answer = asyncio.create_task(self._ask(ref))
            last = self._last[ref.id] = _Question(answer, now, min(allowance, BURST) - 1)
        return await asyncio.shield(last.answer)

    async def _ask(self, ref: RepoRef) -> bool:
        try:
            async with asyncio.timeout(GITHUB_SECONDS):
                return not (await self._services.github.repo(ref).repository()).private
        except NoAccess:
            return False
        except (ServiceError, RetryLater, TimeoutError) as error:
            if isinstance(error, ServiceError) and error.status in OUT_OF_REACH:
                return False
            raise _no_answer() from None


VISIBILITY = web.AppKey("visibility", Visibility)


async def open_repository(request: web.Request) -> StoredRepository:
    """Only a visitor who may see a renamed repository is sent to its new address."""
    name = "{owner}/{repo}".format_map(request.match_info)
    stored = await _if_visible(request, name)
    if stored.repository.full_name.lower() != name.lower():
        board = board_url(site_root(request), stored.repository.full_name)
        path = "/".join((board, *request.rel_url.raw_parts[3:]))
        query = request.rel_url.raw_query_string
        raise Moved(f"{path}?{query}" if query else path)
    return stored


def _find(connection: Connection, name: str) -> StoredRepository | None:
    return repositories.by_name(connection, name) or repositories.by_former_name(connection, name)


async def _if_visible(request: web.Request, name: str) -> StoredRepository:
    """A repository that is missing and one that is not for this visitor take the same path."""
    services = request.app[SERVICES]
    stored = await services.db.read(_find, name)
    if stored and stored.suspended:
        stored = None
    visibility = request.app[VISIBILITY]
    if stored and not stored.repository.private and await visibility.is_public(stored.ref):
        return stored
    if session := request.get(SESSION):
        seen = await _find_as_visitor(services, session.token, name)
        # One that has just turned public still holds what only its members were to see.
        if stored and seen and seen.id == stored.ref.id and seen.private:
            return stored
    raise not_found()


def as_visitor(services: Services, token: str) -> TokenGitHub:
    settings = services.settings
    return TokenGitHub(
        services.http,
        token=token,
        api_url=settings.github_api_url,
        server_url=settings.github_server_url,
    )


async def _find_as_visitor(services: Services, token: str, name: str) -> Repository | None:
    try:
        async with asyncio.timeout(GITHUB_SECONDS):
            return await as_visitor(services, token).find_repository(name)
    except (ServiceError, RetryLater, TimeoutError) as error:
        if isinstance(error, ServiceError) and error.status in (401, *OUT_OF_REACH):
            return None
        raise _no_answer() from None


def _no_answer() -> PageError:
    reason = "The bot shows nothing until GitHub confirms who may see it. Try again in a minute."
    return PageError(503, "GitHub is not answering", reason)
