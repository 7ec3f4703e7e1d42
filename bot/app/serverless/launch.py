"""Puts a pass together: the repository, its state and the clients."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app.serverless import artifact, database
from bot.app.serverless.single_pass import SinglePass, Terms
from bot.context.services import Clock, open_services, token_github, utc_now
from bot.errors import InputError
from bot.github.http import open_session
from bot.model import RepoRef, Repository
from bot.queue.queue import open_queue
from bot.settings import Settings


@asynccontextmanager
async def open_pass(
    settings: Settings, full_name: str, terms: Terms, now: Clock = utc_now
) -> AsyncIterator[SinglePass]:
    """A dry run starts cold, and keeps nothing."""
    if terms.upload and not terms.workflow:
        raise InputError(f"--artifact works only in a workflow of {full_name}.")
    changes: dict[str, str | None] = {"public_url": None}  # there are no pages to link
    async with AsyncExitStack() as stack:
        path = database.sqlite_file(settings.database_url)
        if terms.upload or settings.dry_run:
            path = Path(stack.enter_context(TemporaryDirectory(prefix="ci-sheriff-")), "state.db")
            changes["database_url"] = f"sqlite:///{path}"
        settings = settings.model_copy(update=changes)
        carried = path if terms.upload and not settings.dry_run else None
        repository, problem = await _find(settings, full_name, terms, carried)
        if path:
            stack.enter_context(database.locked(path))
            problem = problem or database.set_aside_if_unusable(path)
        if problem:
            terms.say(f"{problem}, so this is a cold start.")
        async with (
            open_queue(settings.database_url, alone=True) as queue,
            database.claimed(queue.db),
            open_services(settings, queue.db, queue, now=now, as_app=False) as services,
        ):
            yield SinglePass(services, queue, repository, terms)
        if terms.upload and carried:
            artifact.pack(carried, settings, terms.upload)


async def _find(
    settings: Settings, full_name: str, terms: Terms, restore_to: Path | None
) -> tuple[Repository, str | None]:
    """With the reason why its state could not be restored, if so."""
    async with open_session() as http:
        github = token_github(settings, http)
        if (repository := await github.find_repository(full_name)) is None:
            raise InputError(f"{full_name} does not exist, or GITHUB_TOKEN cannot read it")
        if repository.archived:
            raise InputError(f"{full_name} is archived, so it takes no writes")
        if not (terms.workflow and restore_to):
            return repository, None
        api = github.repo(RepoRef(0, repository.id, repository.full_name))
        return repository, await artifact.restore(
            api, repository, terms.workflow, terms.run_id, settings, restore_to
        )
