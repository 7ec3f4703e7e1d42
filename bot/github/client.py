"""One account's calls to GitHub: credentials, retries, limits, ETags and paging.

Built on gidgethub's sans-I/O layer. Its ready-made client follows redirects on writes, sends the
token to any address in a Link header and reads every body into memory.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Protocol

import aiohttp
from gidgethub import sansio
from yarl import URL

from bot.errors import MissingPermission, NoAccess, ServiceError, UncertainWrite
from bot.github import http
from bot.github.etags import ETagCache
from bot.github.http import Reply, Sink
from bot.github.limits import Clock, RateLimits
from bot.github.metrics import API_CALLS, QUOTA_LEFT
from bot.github.retries import Retries

API_VERSION = "2022-11-28"
PAGE_SIZE = 100

Query = Mapping[str, str | int | None]


class Moved(ServiceError):
    """GitHub answered with a redirect, so nothing was read or written."""


class ReadOnly(ServiceError):
    def __init__(self) -> None:
        super().__init__("a plain token is only used to read", 405)


class Credentials(Protocol):
    async def headers(self) -> dict[str, str]: ...

    def reject(self, headers: Mapping[str, str]) -> bool:
        """Forget credentials that got a 401; False when there are no others to try."""


@dataclass(frozen=True, slots=True)
class Call:
    method: str
    url: URL
    body: object = None
    needs: str = "metadata: read"  # the permission to name when GitHub refuses
    repeatable: bool = True  # False: doing it twice is not the same as doing it once
    retry: bool = True  # False: the caller has a better next try than the same again
    follow: bool = True  # False: a redirected read raises Moved, as a write always does
    cache: bool = True
    sink: Sink | None = None
    graphql: bool = False  # a query, which writes nothing and has a quota of its own


def request_headers(*, token: str | None = None, jwt: str | None = None) -> dict[str, str]:
    headers = sansio.create_headers(
        http.USER_AGENT, accept="application/vnd.github+json", oauth_token=token, jwt=jwt
    )
    return headers | {"x-github-api-version": API_VERSION}


class Client:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        api_url: str,
        credentials: Credentials,
        *,
        clock: Clock,
        before_write: Callable[[], Awaitable[None]] | None = None,
        account: str | None = None,
    ) -> None:
        self.session = session
        self._base = URL(api_url.rstrip("/"))
        self._credentials = credentials
        self.before_write = before_write
        self._account = account
        self.limits = RateLimits(clock)
        self.refused: set[str] = set()  # the permissions that calls have lacked
        self._cache = ETagCache()
        self._retries = Retries()

    def url(self, path: str, query: Query | None = None) -> URL:
        """`path` is already percent-encoded."""
        if {".", ".."} & set(path.split("/")):
            raise ServiceError("a name of only dots cannot be part of an address", 404)
        url = URL(f"{self._base}{path}", encoded=True)
        return url.with_query({k: v for k, v in (query or {}).items() if v is not None})

    async def call(self, call: Call) -> Reply:
        """A successful reply, or an error that says whether trying again may help."""
        if not call.retry:
            return await self._follow(call)
        if call.repeatable:
            return await self._retries.call(call.method, call.url, partial(self._follow, call))
        try:
            return await self._follow(call)
        except ServiceError as error:
            if error.transient:
                raise UncertainWrite(str(error), error.status) from None
            raise

    async def pages(self, call: Call, first: Reply | None = None) -> AsyncIterator[Reply]:
        reply = first or await self.call(call)
        seen = {call.url}
        yield reply
        while (url := reply.next_page) is not None:
            if url in seen:
                raise ServiceError("GitHub's pages go round in a circle")
            seen.add(url)
            reply = await self.call(replace(call, url=url))
            yield reply

    async def items(
        self, call: Call, key: str | None = None, first: Reply | None = None
    ) -> AsyncIterator[Any]:
        """The entries of a paged list, which some endpoints wrap under `key`."""
        async for reply in self.pages(call, first):
            data = reply.json()
            entries = data.get(key) if key and isinstance(data, dict) else data
            if not isinstance(entries, list):
                raise ServiceError(f"the reply to {call.url.path} is not a list")
            for entry in entries:
                yield entry

    async def _follow(self, call: Call) -> Reply:
        for _ in range(http.MAX_REDIRECTS):
            reply = await self._authorized(call)
            # For a download, only a 301 is the API's own; any other leads to storage.
            if call.sink and reply.location and not self._is_rename(reply):
                await http.follow_download(self.session, reply, call.sink)
                return reply
            if reply.ok:
                return reply
            if reply.location is None or call.method != "GET" or not call.follow:
                if isinstance(error := _error(call, reply), MissingPermission):
                    self.refused.add(error.permission)
                raise error
            call = replace(call, url=reply.location)
        raise Moved("too many redirects from GitHub", 301)

    def _is_rename(self, reply: Reply) -> bool:
        target = reply.location
        return reply.status == 301 and target is not None and http.same_origin(target, self._base)

    async def _authorized(self, call: Call) -> Reply:
        if not http.same_origin(call.url, self._base):
            raise ServiceError(f"GitHub pointed to another host, {call.url.host}", 421)
        self.limits.check(can_wait=call.needs == "actions: read")
        if call.method != "GET" and not call.graphql and self.before_write:
            await self.before_write()
            self.limits.check()
        headers = await self._credentials.headers()
        reply = await self._revalidate(call, headers)
        if reply.status == 401 and self._credentials.reject(headers):
            reply = await self._revalidate(call, await self._credentials.headers())
        return reply

    async def _revalidate(self, call: Call, headers: dict[str, str]) -> Reply:
        cacheable = call.method == "GET" and call.cache and not call.sink
        known = self._cache.get(call.url) if cacheable else None
        reply = await self._send(
            call, headers | {"if-none-match": known.etag} if known else headers
        )
        if known and reply.status == 304:
            old = known.reply(call.url)
            if reply.next_page or old.next_page or not _is_full_page(old):
                return replace(old, next_page=reply.next_page or old.next_page)
            # A full last page keeps its ETag when a further page appears behind it.
            reply = await self._send(call, headers)
        if cacheable:
            self._cache.keep(reply)
        return reply

    async def _send(self, call: Call, headers: dict[str, str]) -> Reply:
        status = "none"
        try:
            reply = await http.send(
                self.session, call.method, call.url, headers, call.body, call.sink
            )
            status = str(reply.status)
        finally:
            API_CALLS.labels("github", call.method, status).inc()
        remaining = reply.number("x-ratelimit-remaining")
        if self._account and remaining is not None:
            QUOTA_LEFT.labels("github", self._account).set(remaining)
        if not (call.graphql and reply.ok):
            self.limits.note(reply)
        return reply


def _is_full_page(reply: Reply) -> bool:
    data = reply.json() if reply.body.startswith(b"[") else ()
    return len(data) >= PAGE_SIZE


def _error(call: Call, reply: Reply) -> ServiceError | NoAccess:
    words = reply.message.lower()
    if reply.status == 403 and "installation" in words and "suspended" in words:
        return NoAccess(suspended=True)
    if reply.status == 403 and ("not accessible" in words or "permission" in words):
        return MissingPermission(call.needs)
    text = f"GitHub answered {reply.status} to {call.method} {call.url.path}: {reply.message}"
    kind = Moved if reply.status in http.REDIRECTS else ServiceError
    return kind(text.removesuffix(": "), reply.status)
