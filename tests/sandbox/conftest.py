import time

import aiohttp
import jwt
import pytest
from yarl import URL

from bot.sandbox import Sandbox


@pytest.fixture
async def sandbox():
    async with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def repo(sandbox):
    return sandbox.repo("acme/shop", private=True)


@pytest.fixture
async def ask(sandbox):
    async with aiohttp.ClientSession() as session:

        async def ask(method, path, token=None, json=None, **headers):
            url = URL(sandbox.github.api_url + path if path[0] == "/" else path, encoded=True)
            headers |= {"Authorization": f"Bearer {token}"} if token else {}
            reply = await session.request(
                method, url, json=json, headers=headers, allow_redirects=False
            )
            reply.data = await reply.read()
            return reply

        yield ask


def app_jwt(sandbox, key=None, lasts=540, **claims):
    app, now = sandbox.github.app, int(time.time())
    claims = {"iss": str(app.id), "iat": now - 60, "exp": now + lasts} | claims
    return jwt.encode(claims, key or app.key, "RS256")


@pytest.fixture
async def token(sandbox, repo, ask):
    path = f"/app/installations/{repo.installation.id}/access_tokens"
    return (await (await ask("POST", path, app_jwt(sandbox))).json())["token"]


@pytest.fixture
def read(repo, ask, token):
    async def read(path):
        reply = await ask("GET", repo.api_url + path, token)
        assert reply.status == 200
        return await reply.json()

    return read
