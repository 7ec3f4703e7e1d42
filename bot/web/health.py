"""The routes that a host and its monitoring ask."""

import asyncio
from contextlib import suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bot import metrics
from bot.store import tasks
from bot.web.keys import SERVICES
from bot.work.queue import wall_clock

DATABASE_SECONDS = 2

routes = web.RouteTableDef()


@routes.get("/healthz")
async def alive(request: web.Request) -> web.Response:
    """Restarting would not mend the database, so this does not ask it."""
    return web.Response(text="ok\n")


@routes.get("/readyz")
async def ready(request: web.Request) -> web.Response:
    if await _measure_queue(request):
        return web.Response(text="ready\n")
    return web.Response(status=503, text="the database is not answering\n")


@routes.get("/metrics")
async def prometheus(request: web.Request) -> web.Response:
    metrics.DATABASE_UP.set(await _measure_queue(request))
    return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})


async def _measure_queue(request: web.Request) -> bool:
    with suppress(TimeoutError, SQLAlchemyError):
        await asyncio.wait_for(request.app[SERVICES].db.read(_set_gauges), DATABASE_SECONDS)
        return True
    return False


def _set_gauges(connection: Connection) -> None:
    metrics.QUEUE_AGE.set(tasks.oldest_wait(connection, wall_clock()))
    for state, count in tasks.counts(connection).items():
        metrics.TASKS.labels(state).set(count)
