"""The way in as the App."""

import time
from collections.abc import AsyncIterator
from functools import partial
from typing import Any, NamedTuple

import aiohttp
from cachetools import LRUCache
from pydantic import Field

from bot.errors import ServiceError
from bot.github.auth import AppKey, InstallationToken
from bot.github.client import PAGE_SIZE, Call, Client
from bot.github.limits import Clock, Pacer
from bot.github.payload import Id, Payload, Time, at
from bot.github.repo import RepoApi
from bot.github.repo_calls import repo_path
from bot.model import RepoRef

_KEPT_INSTALLATIONS = 256  # each keeps a token and an ETag cache; an idle one starts afresh


class AppInfo(Payload):
    id: int = 0
    slug: str
    name: str = ""
    url: str = at("html_url", default="")
    permissions: dict[str, str] = Field(default_factory=dict)
    events: tuple[str, ...] = ()


class HookConfig(Payload):
    url: str = ""
    content_type: str = "form"


class Installation(Payload):
    id: int
    account: str | None = at("account", "login")
    permissions: dict[str, str] = Field(default_factory=dict)
    events: tuple[str, ...] = ()
    created_at: Time | None = None
    suspended_at: Time | None = None


class HookDelivery(Payload):
    id: int
    guid: str  # the same for a redelivery
    delivered_at: Time | None = None
    status_code: int = 0
    redelivery: bool = False
    event: str = ""
    action: str | None = None
    installation_id: int | None = None
    repository_id: int | None = None

    @property
    def succeeded(self) -> bool:
        return 200 <= self.status_code < 300


class NamedRepository(Payload):
    id: Id
    full_name: str

    def ref(self, installation_id: int) -> RepoRef:
        return RepoRef(installation_id, self.id, self.full_name)


class _Session(NamedTuple):
    client: Client
    token: InstallationToken


class GitHubApp:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        *,
        app_id: int | str,
        private_key: str,
        api_url: str,
        server_url: str,
        pacer: Pacer | None = None,
        clock: Clock = time.time,
    ) -> None:
        self.server_url = server_url.rstrip("/")
        self._api_url = api_url
        self._pacer = pacer
        self._clock = clock
        self._app = Client(session, api_url, AppKey(app_id, private_key, clock), clock=clock)
        self._installations: LRUCache[int, _Session] = LRUCache(_KEPT_INSTALLATIONS)
        self._login: str | None = None

    def repo(self, ref: RepoRef) -> RepoApi:
        return RepoApi(self._installation(ref.installation_id).client, ref, self.server_url)

    async def may_write(self, ref: RepoRef, area: str) -> bool:
        """An installation keeps its old permissions until its owner accepts new ones."""
        return await self._installation(ref.installation_id).token.may_write(area)

    def forget(self, installation_id: int) -> None:
        """Drop the token and cached replies, as after a change of permissions or a removal."""
        self._installations.pop(installation_id, None)

    async def login(self) -> str:
        """The author of the bot's own comments."""
        if self._login is None:
            self._login = f"{(await self.info()).slug}[bot]"
        return self._login

    async def info(self) -> AppInfo:
        return AppInfo.read(await self._get("/app"))

    async def hook_config(self) -> HookConfig | None:
        data = await self._find("/app/hook/config")
        return None if data is None else HookConfig.read(data)

    async def installations(self) -> list[Installation]:
        items = self._app.items(self._listing("/app/installations"))
        return [Installation.read(item) async for item in items]

    async def installation(self, installation_id: int) -> Installation | None:
        data = await self._find(f"/app/installations/{installation_id}")
        return None if data is None else Installation.read(data)

    async def installation_for(self, full_name: str) -> Installation | None:
        """None has data deleted, so it must be GitHub that says so."""
        data = await self._find(f"{repo_path(full_name)}/installation")
        if data is None:
            await self.info()  # a wrong address, or a proxy at fault, answers 404 to this too
            return None
        return Installation.read(data)

    async def repositories(self, installation_id: int) -> list[RepoRef]:
        call = self._listing("/installation/repositories")
        items = self._installation(installation_id).client.items(call, "repositories")
        return [NamedRepository.read(item).ref(installation_id) async for item in items]

    async def deliveries(self) -> AsyncIterator[HookDelivery]:
        """Every attempt at delivering a webhook, newest first."""
        async for item in self._app.items(self._listing("/app/hook/deliveries")):
            yield HookDelivery.read(item)

    async def redeliver(self, delivery_id: int) -> None:
        url = self._app.url(f"/app/hook/deliveries/{delivery_id}/attempts")
        await self._app.call(Call("POST", url))

    def _installation(self, installation_id: int) -> _Session:
        if installation_id not in self._installations:
            token = InstallationToken(self._app, installation_id, self._clock)
            client = Client(
                self._app.session,
                self._api_url,
                token,
                clock=self._clock,
                before_write=partial(self._pacer.wait, installation_id) if self._pacer else None,
                account=str(installation_id),
            )
            self._installations[installation_id] = _Session(client, token)
        return self._installations[installation_id]

    def _listing(self, path: str) -> Call:
        return Call("GET", self._app.url(path, {"per_page": PAGE_SIZE}), cache=False)

    async def _get(self, path: str) -> Any:
        return (await self._app.call(Call("GET", self._app.url(path)))).json()

    async def _find(self, path: str) -> Any:
        try:
            return await self._get(path)
        except ServiceError as error:
            if error.status == 404:
                return None
            raise
