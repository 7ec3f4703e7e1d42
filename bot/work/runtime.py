"""Puts a process together: database, queue, clients and, if wanted, a worker."""

import os
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial

import structlog

from bot.settings import Settings
from bot.work.handlers import handle
from bot.work.queue import DurableQueue, open_queue
from bot.work.services import Clock, Services, open_services, utc_now
from bot.work.worker import working

# A variable that each host sets, where the disk is thrown away at every restart or deployment
# unless a volume is attached.
FLEETING_DISKS = {
    "DYNO": "Heroku",
    "K_SERVICE": "Cloud Run",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "KUBERNETES_SERVICE_HOST": "Kubernetes",
    "ECS_CONTAINER_METADATA_URI_V4": "Amazon ECS",
}

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class Runtime:
    services: Services
    queue: DurableQueue

    def working(self, *, sweeps: bool = True) -> AbstractAsyncContextManager[None]:
        settings = self.services.settings
        return working(
            self.queue,
            partial(handle, self.services),
            timeout=settings.worker_timeout,
            sweep_interval=settings.sweep_interval if sweeps else None,
        )


def fleeting_disk(settings: Settings, environ: Mapping[str, str] = os.environ) -> str | None:
    """A warning, if the database is a file on a host that does not keep files."""
    host = next((name for variable, name in FLEETING_DISKS.items() if variable in environ), None)
    if host is None or not settings.database_url.startswith("sqlite"):
        return None
    return (
        f"SQLite on {host}: unless the file is on a lasting volume, every restart loses the "
        "test history and the queue. Set DATABASE_URL to a PostgreSQL database."
    )


@asynccontextmanager
async def open_runtime(settings: Settings, now: Clock = utc_now) -> AsyncIterator[Runtime]:
    if warning := fleeting_disk(settings):
        log.warning(warning)
    async with (
        open_queue(settings.database_url) as queue,
        open_services(settings, queue.db, queue, now=now) as services,
    ):
        yield Runtime(services, queue)
