"""Exchanges of one-time codes: for a new App's credentials, and for a visitor's token."""

import aiohttp
from pydantic import Field
from yarl import URL

from bot.errors import ServiceError
from bot.github import http
from bot.github.client import request_headers
from bot.github.payload import Payload, at
from bot.github.repo_calls import segment


class NewApp(Payload):
    id: int
    slug: str
    url: str = at("html_url", default="")
    pem: str = Field(repr=False)
    webhook_secret: str | None = Field(default=None, repr=False)
    client_id: str | None = None
    client_secret: str | None = Field(default=None, repr=False)


class _SignIn(Payload):
    access_token: str | None = None
    error: str = "no token"


async def convert_manifest(session: aiohttp.ClientSession, api_url: str, code: str) -> NewApp:
    """Finish the manifest flow. The code works once, so this is never repeated."""
    url = URL(f"{api_url.rstrip('/')}/app-manifests/{segment(code)}/conversions", encoded=True)
    reply = await http.send(session, "POST", url, request_headers())
    if not reply.ok:
        problem = f"GitHub answered {reply.status} to the App's code, which lasts an hour"
        raise ServiceError(problem, reply.status)
    return NewApp.read(reply.json())


async def exchange_oauth_code(
    session: aiohttp.ClientSession,
    server_url: str,
    *,
    client_id: str,
    client_secret: str,
    code: str,
    redirect_uri: str | None = None,
) -> str:
    """The token of a visitor who has just signed in."""
    url = URL(f"{server_url.rstrip('/')}/login/oauth/access_token")
    body = {"client_id": client_id, "client_secret": client_secret, "code": code}
    if redirect_uri:
        body["redirect_uri"] = redirect_uri
    headers = {"accept": "application/json", "user-agent": http.USER_AGENT}
    reply = await http.send(session, "POST", url, headers, body)
    if not reply.ok:
        raise ServiceError(f"GitHub answered {reply.status} to the sign-in", reply.status)
    result = _SignIn.read(reply.json())
    if not result.access_token:  # a refusal comes with status 200
        raise ServiceError(f"GitHub refused the sign-in: {result.error}", 401)
    return result.access_token
