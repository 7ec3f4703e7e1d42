"""The database goes away under a running bot, and comes back."""

import asyncio
import sqlite3
import time
from contextlib import asynccontextmanager, closing, suppress

import aiohttp
import pytest
from sqlalchemy import make_url

from tests.failures import is_triaged, report
from tests.waiting import until

pytestmark = pytest.mark.faults


class Proxy:
    """Stands between the bot and PostgreSQL, so that the server itself is left alone."""

    def __init__(self, url):
        self._target = (url.host, url.port or 5432)
        self._flowing, self._refusing, self._writers = asyncio.Event(), False, set()
        self._flowing.set()

    async def connect(self, reader, writer):
        if self._refusing:
            writer.close()
            return
        server_reader, server_writer = await asyncio.open_connection(*self._target)
        await asyncio.gather(self._copy(reader, server_writer), self._copy(server_reader, writer))

    async def _copy(self, reader, writer):
        self._writers.add(writer)
        with suppress(ConnectionError), closing(writer):
            while data := await reader.read(65536):
                await self._flowing.wait()
                writer.write(data)

    @asynccontextmanager
    async def silent(self):
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    @asynccontextmanager
    async def refusing(self):
        self._refusing = True
        for writer in self._writers:
            writer.close()
        yield
        self._refusing = False


@asynccontextmanager
async def locked(path):
    with closing(sqlite3.connect(path, timeout=30)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture
async def outages(deployment, db):
    url = make_url(db.url)
    if db.is_sqlite:
        yield [locked(url.database)]
        return
    proxy = Proxy(url)
    server = await asyncio.start_server(proxy.connect, "127.0.0.1", 0)
    through = url.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
    deployment.env["DATABASE_URL"] = through.render_as_string(hide_password=False)
    yield [proxy.refusing(), proxy.silent()]
    server.close()


async def status_of(url):
    async with aiohttp.ClientSession() as session, session.get(url) as response:
        return response.status


async def test_webhooks_get_a_503_within_5_seconds_and_work_resumes(
    sandbox, deployment, db, repo, outages
):
    await deployment.start("serve")
    for outage, name in zip(outages, ("first", "second"), strict=False):
        issue = report(repo, name, labels=())
        await deployment.settle(db)
        async with outage:
            started = time.monotonic()
            issue.label("ci-failure")
            await sandbox.webhooks.delivered()
            assert time.monotonic() - started < 5
            refused = sandbox.webhooks.sent[-1]
            assert refused.status == 503
            assert await status_of(f"{deployment.url}/healthz") == 200
            if not db.is_sqlite:  # a locked file can still be read
                assert await status_of(f"{deployment.url}/readyz") == 503
        assert await status_of(f"{deployment.url}/readyz") == 200
        sandbox.webhooks.redeliver(refused)
        await until(lambda issue=issue: is_triaged(issue))
