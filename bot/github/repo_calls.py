"""Calls under one repository's address, which follow it through a rename."""

from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any
from urllib.parse import quote

from bot.errors import ServiceError
from bot.github.client import PAGE_SIZE, Call, Client, Moved, Query
from bot.github.http import Reply, Sink
from bot.github.payload import Payload
from bot.model import RepoRef, Repository

GONE = (404, 410)
PAGE_SIZES = (PAGE_SIZE, 30, 10)  # a page that takes GitHub too long fails every time

_PERMISSIONS = {
    "actions": "actions",
    "check-runs": "checks",
    "collaborators": "metadata",
    "issues": "issues",
    "labels": "issues",
    "pulls": "pull_requests",
}


class _Repository(Payload):
    id: int
    full_name: str
    default_branch: str
    private: bool = True
    html_url: str | None = None
    archived: bool = False


def read_repository(data: object, server_url: str) -> Repository:
    found = _Repository.read(data)
    url = found.html_url or f"{server_url}/{found.full_name}"
    return Repository(
        found.id, found.full_name, found.default_branch, found.private, url, found.archived
    )


def segment(text: str) -> str:
    return quote(text, safe="", errors="replace")


def repo_path(full_name: str) -> str:
    owner, _, name = full_name.partition("/")
    return f"/repos/{segment(owner)}/{segment(name)}"


class RepoCalls:
    def __init__(
        self, client: Client, ref: RepoRef, server_url: str, shared_login: str | None = None
    ) -> None:
        """`shared_login` is the one that it writes under, if others use that too."""
        self._client = client
        self.shared_login = shared_login
        self.ref = ref
        self.server_url = server_url

    async def repository(self) -> Repository:
        """The repository today. If it was renamed, `ref` and later calls use the new name."""
        found = await self._repository_at(repo_path(self.ref.full_name))
        if self.ref.id and found.id != self.ref.id:  # another repository took the old name
            found = await self._repository_at(f"/repositories/{self.ref.id}")
        self.ref = replace(self.ref, id=found.id, full_name=found.full_name)
        return found

    async def _repository_at(self, path: str) -> Repository:
        reply = await self._client.call(Call("GET", self._client.url(path)))
        return read_repository(reply.json(), self.server_url)

    def _prepare(self, method: str, path: str, query: Query | None, **options: Any) -> Call:
        area = "pulls" if path.endswith("/pulls") else path.split("/")[1]
        needs = f"{_PERMISSIONS.get(area, 'contents')}: {'read' if method == 'GET' else 'write'}"
        url = self._client.url(repo_path(self.ref.full_name) + path, query)
        # A transferred issue redirects into another repository.
        return Call(method, url, needs=needs, follow=area != "issues", **options)

    async def _call(
        self, method: str, path: str, query: Query | None = None, **options: Any
    ) -> Reply:
        name = self.ref.full_name
        try:
            return await self._client.call(self._prepare(method, path, query, **options))
        except Moved:
            if (await self.repository()).full_name == name:
                raise
        return await self._client.call(self._prepare(method, path, query, **options))

    async def _find(
        self,
        path: str,
        query: Query | None = None,
        *,
        absent: tuple[int, ...] = GONE,
        cache: bool = True,
    ) -> Reply | None:
        try:
            return await self._call("GET", path, query, cache=cache)
        except ServiceError as error:
            if error.status in absent:
                return None
            raise

    async def _items(
        self, path: str, query: Query | None = None, key: str | None = None, *, retry: bool = True
    ) -> AsyncIterator[Any]:
        query = {"per_page": PAGE_SIZE, **(query or {})}
        first = await self._call("GET", path, query, retry=retry)
        call = self._prepare("GET", path, query, retry=retry)
        async for item in self._client.items(call, key, first):
            yield item

    async def _heavy_items(self, path: str, query: Query, key: str) -> AsyncIterator[Any]:
        """Where a page fails, the list starts over in smaller ones, and repeats its entries."""
        for size in PAGE_SIZES:
            last = size == PAGE_SIZES[-1]
            try:
                async for item in self._items(path, {**query, "per_page": size}, key, retry=last):
                    yield item
            except ServiceError as error:
                if last or not error.transient:
                    raise
            else:
                return

    async def _list(
        self,
        path: str,
        query: Query | None = None,
        key: str | None = None,
        *,
        limit: int | None = None,
        absent: tuple[int, ...] = (),
    ) -> list[Any]:
        """A whole list or its first `limit` entries; empty if its first page is `absent`."""
        found: list[Any] = []
        if limit is not None:
            query = {"per_page": max(1, min(limit, PAGE_SIZE)), **(query or {})}
        try:
            async for item in self._items(path, query, key):
                found.append(item)
                if limit is not None and len(found) >= limit:
                    break
        except ServiceError as error:
            if found or error.status not in absent:
                raise
        return found[:limit]

    async def _delete(self, path: str) -> None:
        try:
            await self._call("DELETE", path)
        except ServiceError as error:
            if error.status != 404:
                raise

    async def _download(self, path: str, sink: Sink) -> bool:
        try:
            await self._call("GET", path, sink=sink)
        except ServiceError as error:
            if error.status in GONE:
                return False
            raise
        return True
