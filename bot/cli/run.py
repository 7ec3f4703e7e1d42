"""`ci-sheriff run`."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

import click
from rich.console import Console
from rich.text import Text

from bot.app.serverless.launch import open_pass
from bot.app.serverless.single_pass import Outcome, Shortage, Terms
from bot.app.serverless.workflow_run import Event, Runner
from bot.cli import BadInput
from bot.cli.analysis import printable
from bot.cli.outcomes import has_failed, job_summary, outcome_lines
from bot.cli.running import stop_signal
from bot.context import repositories
from bot.errors import InputError, MissingPermission, RetryLater, ServiceError
from bot.logs import configure_logging
from bot.settings import Settings, load_settings
from bot.web.pages.board import Board, load_board
from bot.web.pages.filters import Filter
from bot.web.pages.repository_names import typed_repository
from bot.web.pages.views import Site


@click.command()
@click.argument("target", metavar="[OWNER/REPO]", required=False)
@click.option("--dry-run", is_flag=True, help="Say what would be done, and write nothing.")
@click.option(
    "--time-limit",
    type=click.FloatRange(0, 6 * 3600, min_open=True),
    default=600,
    metavar="SECONDS",
    help="Start no more work after this long. The default is 600.",
)
@click.option(
    "--artifact",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="In a workflow: take the state from its last run, and leave the new one here to upload.",
)
def run(target: str | None, dry_run: bool, time_limit: float, artifact: Path | None) -> None:
    """Catch up with one repository, do all that is due, and exit. Needs only GITHUB_TOKEN.

    The repository defaults to GITHUB_REPOSITORY. The state is in DATABASE_URL, and is rebuilt if it
    is lost.
    """
    try:
        settings, runner = load_settings(dry_run=dry_run or None), Runner()
        if not (target := target or runner.repository):
            raise InputError("Name the repository as OWNER/REPO, or set GITHUB_REPOSITORY.")
        if (full_name := typed_repository(target.strip())) is None:
            raise InputError(f"{printable(target)} is not OWNER/REPO")
        if settings.github_token is None:
            raise InputError("GITHUB_TOKEN is not set. Use a workflow's, an App's or your own.")
        configure_logging(
            settings.secrets(), "DEBUG" if settings.log_level == "debug" else "CRITICAL"
        )
        outcome, board = asyncio.run(_run(settings, runner, full_name, time_limit, artifact))
    except InputError as error:
        raise BadInput(str(error)) from None
    except MissingPermission as error:
        outcome, board = Outcome(missing={error.permission}), None
    except RetryLater:
        outcome, board = Outcome(short_of=Shortage.QUOTA), None
    except ServiceError as error:
        if error.status == 401:
            raise BadInput("GitHub refused GITHUB_TOKEN: it is wrong or has expired") from None
        raise click.ClickException(printable(str(error))) from None
    for line in outcome_lines(outcome):
        _say(line)
    if runner.step_summary:
        with runner.step_summary.open("a", encoding="utf-8", errors="replace") as file:
            file.write(job_summary(outcome, board, settings.github_server_url))
    if has_failed(outcome):
        raise SystemExit(1)


async def _run(
    settings: Settings, runner: Runner, full_name: str, seconds: float, artifact: Path | None
) -> tuple[Outcome, Board | None]:
    with ExitStack() as stack:
        workflow, progress = runner.workflow_of(full_name), _progress(stack)
        event, stop = Event.of(runner), stop_signal()
        terms = Terms(seconds, event, workflow, artifact, _say, stop, progress, runner.run_id)
        async with open_pass(settings, full_name, terms) as single:
            outcome, services = await single.run(), single.services
            stored = await services.db.read(repositories.get, single.repository.id)
            if not (stored and runner.step_summary):
                return outcome, None
            site = Site.of(stored, "", services.rules)
            return outcome, await services.db.read(load_board, site, Filter(), 1, services.now())


def _progress(stack: ExitStack) -> Callable[[str], None]:
    console = Console(stderr=True)
    if not console.is_terminal:
        return lambda doing: None
    status = stack.enter_context(console.status("Starting"))
    return lambda doing: status.update(Text(doing.capitalize()))


def _say(line: str) -> None:
    """A runner obeys a line that starts with `::`, or holds `##[`."""
    shown = printable(line).replace("\n", " ").replace("##[", "## [")
    click.echo(f"> {shown}" if shown.lstrip().startswith("::") else shown)
