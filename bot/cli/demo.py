"""`ci-sheriff demo`."""

import asyncio
import io
import sys

import click

from bot.cli import BadInput
from bot.cli.running import stop_signal
from bot.demo.narrator import Narrator
from bot.demo.stage import PATIENCE, Stage, open_stage
from bot.errors import InputError, ServiceError
from bot.logs import configure_logging

INTRODUCTION = (
    "**ci-sheriff demo.** The real bot runs against a stand-in for GitHub and Buildkite on this "
    "machine. The project, `acme/shop`, is made up; its logs are recorded from real pytest runs. "
    "Its rules turn on two features that are off by default: filing, and notes on pull requests."
)


@click.command()
@click.option("--exit", "end", is_flag=True, help="End after the story, and serve no pages.")
@click.option("--markdown", is_flag=True, help="Print the whole Markdown that the bot writes.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    envvar="PORT",
    default=8080,
    help="The board's port, if it is free.  [default: PORT, or 8080]",
)
def demo(end: bool, markdown: bool, port: int) -> None:
    """Watch the bot at work. Needs no account and no network.

    It plays a story in a made-up project and prints what the bot writes. Then it serves the board,
    the pull requests and the issues, where you can paste a failure of your own.
    """
    configure_logging(level="WARNING")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has the comments' marks
    try:
        asyncio.run(_demo(Narrator(markdown=markdown), 0 if end else port, end=end))
    except InputError as error:
        raise BadInput(str(error)) from None
    except ServiceError as error:
        raise click.ClickException(str(error)) from None
    except TimeoutError:
        raise click.ClickException(f"the bot did not answer within {PATIENCE} seconds") from None


async def _demo(narrator: Narrator, port: int, *, end: bool) -> None:
    stop = stop_signal()
    narrator.say(INTRODUCTION)
    async with open_stage(port) as stage:
        async for scene in stage.play():
            narrator.tell(scene, stage.shop.repo.issues.values())
            if stop.is_set():
                return
        if not end:
            _invite(narrator, stage)
            await stop.wait()


def _invite(narrator: Narrator, stage: Stage) -> None:
    repo = stage.shop.repo.url
    narrator.chapter("Your turn")
    narrator.say("One nightly failure still has no issue. The board has a link that files it.")
    narrator.addresses(
        {
            "The board": stage.board_url,
            "The issues": f"{repo}/issues",
            "The pull requests": f"{repo}/pulls",
            "Paste a failure": f"{repo}/issues/new",
        }
    )
    narrator.say("Press Ctrl-C to stop.")
