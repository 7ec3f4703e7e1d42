"""`ci-sheriff serve`."""

from functools import partial

import click
import structlog

from bot.cli.running import NO_APP, run, stop_signal
from bot.errors import InputError
from bot.settings import Settings
from bot.web.server import running_bot

log = structlog.get_logger()


@click.command()
@click.option("--host", help="Address to listen on.  [default: HOST, or 127.0.0.1]")
@click.option("--port", type=int, help="Port to listen on.  [default: PORT, or 8080]")
@click.option("--no-worker", is_flag=True, help="Leave the jobs to `ci-sheriff worker`.")
def serve(host: str | None, port: int | None, no_worker: bool) -> None:
    """Take webhooks, serve the pages and run jobs."""
    run(partial(_serve, worker=not no_worker), host=host, port=port)


async def _serve(settings: Settings, *, worker: bool) -> None:
    stop = stop_signal()
    if not settings.has_app:
        raise InputError(NO_APP)
    async with running_bot(settings, worker=worker) as bot:
        log.info("listening", url=bot.url, worker=worker, dry_run=settings.dry_run)
        await stop.wait()
        log.info("stopping")
