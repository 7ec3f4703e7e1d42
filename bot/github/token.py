"""The way in with somebody's token: a workflow's, an App's or a person's."""

import time
from collections.abc import Awaitable, Callable

import aiohttp
from yarl import URL

from bot.errors import ServiceError
from bot.github.auth import PlainToken
from bot.github.client import Call, Client, ReadOnly
from bot.github.identity import Identity
from bot.github.limits import Clock, RateLimits
from bot.github.payload import Payload, at
from bot.github.repo import RepoApi
from bot.model import RepoRef, Repository


class _User(Payload):
    login: str


class _Viewer(Payload):
    login: str = at("data", "viewer", "login", default=...)


class TokenGitHub:
    """Until `act_as` is called, every write raises ReadOnly before anything is sent."""

    def __init__(
        self,
        session: aiohttp.ClientSession,
        *,
        token: str | None,
        api_url: str,
        server_url: str,
        clock: Clock = time.time,
    ) -> None:
        self.server_url = server_url.rstrip("/")
        self._graphql_url = URL(f"{api_url.rstrip('/').removesuffix('/v3')}/graphql")
        self._client = Client(
            session, api_url, PlainToken(token), clock=clock, before_write=_refuse_write
        )
        self._identity: Identity | None = None
        self._is_installations = (token or "").startswith("ghs_")

    @property
    def limits(self) -> RateLimits:
        return self._client.limits

    @property
    def refused(self) -> set[str]:
        """The permissions that calls have lacked so far. The caller may take them out."""
        return self._client.refused

    def act_as(self, identity: Identity, before_write: Callable[[], Awaitable[None]]) -> None:
        """Others share the token's quota, so some of it is left to them."""
        self._identity, self._client.before_write = identity, before_write
        self.limits.sparing = True

    def repo(self, ref: RepoRef) -> RepoApi:
        shared = self._identity.account if self._identity and self._identity.is_shared else None
        return RepoApi(self._client, ref, self.server_url, shared)

    async def may_write(self, ref: RepoRef, area: str) -> bool:
        """Nothing says what a plain token may do, so the bot tries."""
        return True

    async def login(self) -> str | None:
        """While it only reads, no comment is the bot's own."""
        return self._identity.login if self._identity else None

    async def user(self) -> str:
        """The login of the person whose token it is."""
        reply = await self._client.call(Call("GET", self._client.url("/user")))
        return _User.read(reply.json()).login

    async def identify(self, expected: str | None = None) -> Identity:
        """Only GraphQL tells whose an installation's token is. A right guess saves a request."""
        if self._is_installations:
            return Identity(await self._installation())
        if expected and expected.endswith("[bot]") and await self._installation() == expected:
            return Identity(expected)
        try:
            return Identity(await self.user())
        except ServiceError as error:
            if error.status not in (403, 404):
                raise
        return Identity(await self._installation())

    async def find_repository(self, full_name: str) -> Repository | None:
        """None when it does not exist, or the token may not see it."""
        try:
            return await self.repo(RepoRef(0, 0, full_name)).repository()
        except ServiceError as error:
            if error.status in (403, 404):
                return None
            raise

    async def _installation(self) -> str:
        query = {"query": "query { viewer { login } }"}
        reply = await self._client.call(Call("POST", self._graphql_url, query, graphql=True))
        return f"{_Viewer.read(reply.json()).login.removesuffix('[bot]')}[bot]"


async def _refuse_write() -> None:
    raise ReadOnly
