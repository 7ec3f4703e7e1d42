"""The webhook routes: verify, drop what is irrelevant, store the rest, and only then answer."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cache

import structlog
from aiohttp import web
from sqlalchemy.exc import SQLAlchemyError

from bot import metrics
from bot.app.routing import Router
from bot.ci.buildkite import webhooks as buildkite
from bot.context.services import Services
from bot.github import webhooks as github
from bot.github.webhooks import BadSignature, MalformedWebhook
from bot.logs import describe
from bot.queue.engine import wall_clock
from bot.queue.tasks import Task
from bot.web.health import READINESS

MAX_BODY_BYTES = 25 * 1024 * 1024  # GitHub sends nothing larger
READ_SECONDS = 30  # no sender waits longer for its answer
STORE_SECONDS = 4  # GitHub waits ten, and a clear 503 is better than a time-out
DELIVERY_ID_CHARS = 100

Reader = Callable[[web.Request, bytes], Awaitable[list[Task]]]
log = structlog.get_logger()
_counter = cache(metrics.WEBHOOKS.labels)


def webhook_routes(services: Services) -> list[web.RouteDef]:
    receiver = _Receiver(services)
    return [
        web.post("/webhooks/github", receiver.from_github),
        web.post("/webhooks/buildkite", receiver.from_buildkite),
    ]


class _Receiver:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._relevance = Router(services)

    async def from_github(self, request: web.Request) -> web.Response:
        delivery = request.headers.get("X-GitHub-Delivery", "")[:DELIVERY_ID_CHARS] or None
        return await self._receive("github", request, self._read_github, delivery)

    async def from_buildkite(self, request: web.Request) -> web.Response:
        return await self._receive("buildkite", request, self._read_buildkite, None)

    async def _read_github(self, request: web.Request, body: bytes) -> list[Task]:
        secret = self._services.settings.github_webhook_secret
        hook = github.parse_webhook(
            request.headers, body, secret.get_secret_value() if secret else ""
        )
        return await self._relevance.tasks_for(hook)

    async def _read_buildkite(self, request: web.Request, body: bytes) -> list[Task]:
        token = self._services.settings.buildkite_webhook_token
        if token is None:
            raise BadSignature("BUILDKITE_WEBHOOK_TOKEN is not set")
        hook = buildkite.parse_webhook(
            request.headers, body, token.get_secret_value(), wall_clock()
        )
        if hook is None or self._services.buildkite is None:
            return []
        return await self._relevance.tasks_for_buildkite(hook)

    async def _receive(
        self, source: str, request: web.Request, read: Reader, delivery: str | None
    ) -> web.Response:
        status, outcome, text = await self._take(request, read, delivery)
        _counter(source, outcome).inc()
        if outcome != "ignored":
            report = log.info if outcome == "stored" else log.warning
            report("webhook", source=source, delivery=delivery, status=status, answer=text)
        return web.Response(status=status, text=f"{text}\n")

    async def _take(
        self, request: web.Request, read: Reader, delivery: str | None
    ) -> tuple[int, str, str]:
        try:
            body = await _body(request)
            deadline = asyncio.get_running_loop().time() + STORE_SECONDS
            found = await read(request, body)
            if not found:
                return 200, "ignored", "ignored"
            async with asyncio.timeout_at(deadline):
                put = self._services.queue.put
                await asyncio.gather(*(put(task, delivery=delivery) for task in found))
        except web.HTTPRequestEntityTooLarge:
            return 413, "too_large", "the body is larger than 25 MiB"
        except BadSignature as error:
            return 401, "bad_signature", str(error)
        except MalformedWebhook as error:
            return 400, "malformed", str(error)
        except (TimeoutError, SQLAlchemyError) as error:
            log.error(
                "the database did not take a webhook", delivery=delivery, error=describe(error)
            )
            request.app[READINESS].lost_a_webhook = True
            return 503, "not_stored", "not stored, as the database did not take it; send it again"
        return 202, "stored", "stored"


async def _body(request: web.Request) -> bytes:
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, request.content_length or 0)
    try:
        if request.content.is_eof():  # it has all arrived, so a timer would be wasted
            return request.content.read_nowait()
        body = bytearray()
        async with asyncio.timeout(READ_SECONDS):
            while len(body) <= MAX_BODY_BYTES and (chunk := await request.content.readany()):
                body += chunk
    except (TimeoutError, ConnectionError, web.RequestPayloadError):
        raise MalformedWebhook("the body did not arrive whole") from None
    if len(body) > MAX_BODY_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, len(body))
    return bytes(body)
