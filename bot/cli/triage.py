"""`ci-sheriff triage`."""

import asyncio
import json
from typing import Any

import click
from rich.console import Console
from rich.progress import track

from bot.app.answers.links import answer_build, answer_pull
from bot.app.answers.model import Answer
from bot.app.answers.on_main import without_an_issue
from bot.app.answers.reading import find_pipelines
from bot.app.preview import Preview, index_issues, open_preview, preview
from bot.cli import BadInput
from bot.cli.analysis import printable
from bot.cli.answers import answer_json, answer_text
from bot.cli.previews import Overview, overview_json, overview_text, preview_json, preview_text
from bot.cli.targets import Named, Target, read_target
from bot.context.repo import RepoContext
from bot.errors import InputError, RetryLater, ServiceError
from bot.logs import configure_logging
from bot.model import BuildkiteLink
from bot.settings import Settings, load_settings


@click.command()
@click.argument("target", metavar="URL|OWNER/REPO[#N]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON for scripts.")
def triage(target: str, as_json: bool) -> None:
    """Say why CI failed, or what the bot would do. Needs only GITHUB_TOKEN, and writes nothing.

    For a run, a job, a Buildkite build or a pull request, it prints each cause, since when main
    has had it, its issue and its suspects. For an issue, it prints the bot's comment and actions.
    For a repository, it lists what fails on main without an issue, and goes through the open
    ci-failure issues. Buildkite needs BUILDKITE_API_TOKEN too.
    """
    try:
        settings = load_settings()
        found = read_target(target, settings.github_server_url)
        if settings.github_token is None:
            raise InputError("GITHUB_TOKEN is not set. A token that can only read is enough.")
        configure_logging(settings.secrets(), "DEBUG" if settings.log_level == "debug" else "ERROR")
        click.echo(asyncio.run(_run(settings, found, as_json)))
    except InputError as error:
        raise BadInput(printable(str(error))) from None
    except (ServiceError, RetryLater) as error:
        if isinstance(error, ServiceError) and error.status == 401:
            service = "Buildkite" if str(error).startswith("Buildkite") else "GitHub"
            token = "BUILDKITE_API_TOKEN" if service == "Buildkite" else "GITHUB_TOKEN"
            raise BadInput(f"{service} refused {token}: it is wrong or has expired") from None
        raise click.ClickException(_explain(error)) from None


async def _run(settings: Settings, target: Target, as_json: bool) -> str:
    where = target if isinstance(target, BuildkiteLink) else target.repository
    async with open_preview(settings, where) as repo:
        for problem in repo.rules_problems:
            click.echo(printable(problem), err=True)
        if isinstance(target, Named) and target.number is None:
            found: Overview | Preview | Answer = await _overview(repo)
        else:
            with Console(stderr=True).status("Reading CI"):
                found = await _answer(repo, target)
        return json.dumps(_json(found, repo), indent=2) if as_json else _text(found, repo)


async def _answer(repo: RepoContext, target: Target) -> Preview | Answer:
    if not isinstance(target, Named):
        return await answer_build(repo, target)
    assert target.number
    pull = await repo.api.pull(target.number) if target.is_pull else None
    issue = None if pull else await repo.api.issue(target.number)
    if issue and not issue.is_pull:
        await index_issues(repo)
        return await preview(repo, issue)
    if issue:
        pull = await repo.api.pull(target.number)
    if pull:
        return await answer_pull(repo, pull)
    raise InputError(f"{target.repository}#{target.number} does not exist")


async def _overview(repo: RepoContext) -> Overview:
    overview = Overview(repo.repository, repo.rules.labels.trigger)
    issues, console = await index_issues(repo), Console(stderr=True)
    unknown = await find_pipelines(repo)  # after those that the issues link to
    stopped = None
    for issue in track(issues, "Reading issues", console=console, disable=not console.is_terminal):
        try:
            if stopped:
                overview.failed.append((issue, stopped))
            else:
                overview.previews.append(await preview(repo, issue))
        except (ServiceError, RetryLater) as error:
            overview.failed.append((issue, _explain(error)))
            stopped = _explain(error) if isinstance(error, RetryLater) else None
    with console.status("Reading main"):
        overview.main = await without_an_issue(repo, overview.previews, whole=not overview.failed)
    overview.main.gaps += unknown
    if overview.failed and overview.main.causes:
        overview.main.gaps.append("An issue that could not be read may be about one of these.")
    return overview


def _json(found: Overview | Preview | Answer, repo: RepoContext) -> dict[str, Any]:
    if isinstance(found, Answer):
        return answer_json(found, repo.repository)
    return overview_json(found) if isinstance(found, Overview) else preview_json(found)


def _text(found: Overview | Preview | Answer, repo: RepoContext) -> str:
    if isinstance(found, Answer):
        return answer_text(found, repo.repository)
    return overview_text(found) if isinstance(found, Overview) else preview_text(found)


def _explain(error: ServiceError | RetryLater) -> str:
    wait = f"; try again in {error.seconds / 60:.0f} min" if isinstance(error, RetryLater) else ""
    return printable(f"{error}{wait}")
