"""Exchanges the manifest flow's one-time code for a new App's credentials."""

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


async def convert_manifest(session: aiohttp.ClientSession, api_url: str, code: str) -> NewApp:
    """Finish the manifest flow. The code works once, so this is never repeated."""
    url = URL(f"{api_url.rstrip('/')}/app-manifests/{segment(code)}/conversions", encoded=True)
    reply = await http.send(session, "POST", url, request_headers())
    if not reply.ok:
        problem = f"GitHub answered {reply.status} to the App's code, which lasts an hour"
        raise ServiceError(problem, reply.status)
    return NewApp.read(reply.json())
