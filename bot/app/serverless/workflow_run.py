"""The run of a workflow that the bot is a step of, as the runner's variables describe it."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from pydantic import ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.app.routing import Router
from bot.app.serverless.news import mark_of
from bot.context.repo import RepoContext
from bot.github.payload import Payload, Text, at
from bot.github.webhooks import HOOKS, RepoHook, RunHook
from bot.model import BuildkiteLink, BuildRef
from bot.parsing.issue.links import find_links
from bot.queue import tasks
from bot.queue.tasks import Task


class Runner(BaseSettings):
    """Outside a workflow, none is set."""

    model_config = SettingsConfigDict(env_prefix="GITHUB_", env_ignore_empty=True, frozen=True)

    repository: str | None = None
    workflow_ref: str = ""  # OWNER/REPO/PATH@REF
    run_id: int = 0
    event_name: str = ""
    event_path: Path | None = None
    step_summary: Path | None = None

    def workflow_of(self, full_name: str) -> str | None:
        """The file's path, if it is this repository's."""
        *name, path = self.workflow_ref.partition("@refs/")[0].split("/", 2)
        return path if "/".join(name).lower() == full_name.lower() else None


class _Status(Payload):
    url: Text = at("target_url", default="")


@dataclass(frozen=True, slots=True)
class Event:
    """It only says where to look, which GitHub's lists may not show yet."""

    name: str = ""
    payload: bytes = b""

    @classmethod
    def of(cls, runner: Runner) -> "Event":
        with suppress(OSError):
            return cls(
                runner.event_name, runner.event_path.read_bytes() if runner.event_path else b""
            )
        return cls(runner.event_name)

    @property
    def id(self) -> str:
        return sha256(self.payload).hexdigest()

    async def tasks(self, repo: RepoContext, listed: Collection[str]) -> list[Task]:
        """`listed` are the marks of the runs that the pass has found by itself."""
        with suppress(ValidationError):
            if self.name == "status":
                return _for_status(repo, _Status.model_validate_json(self.payload))
            hook = (
                HOOKS[self.name].model_validate_json(self.payload) if self.name in HOOKS else None
            )
            run = hook.run if isinstance(hook, RunHook) else None
            if run and (run.workflow in repo.services.own_workflows or mark_of(run) in listed):
                return []
            if isinstance(hook, RepoHook) and hook.repository.id == repo.ref.id:
                hook = hook.model_copy(update={"installation_id": None})
                return await Router(repo.services).tasks_for(hook)
        return []


def _for_status(repo: RepoContext, status: _Status) -> list[Task]:
    """Buildkite is asked whose pipeline it is, so the address need not be trusted."""
    links = find_links(status.url, repo.services.settings.github_server_url)
    return [
        tasks.route_buildkite_build(
            BuildRef("buildkite", f"{x.organization}/{x.pipeline}", x.number)
        )
        for x in links
        if isinstance(x, BuildkiteLink)
    ]
