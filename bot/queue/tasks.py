"""The kinds of durable task. They are stored, so kinds and fields may be added but not changed."""

import asyncio
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from typing import Any, Protocol

from bot.model import BuildRef, RepoRef


@dataclass(frozen=True, slots=True)
class Task:
    """Tasks with one key run one at a time. A waiting task with equal content stands in for it."""

    kind: str
    key: str
    args: dict[str, Any]

    @property
    def repo(self) -> RepoRef:
        return RepoRef(**self.args["repo"])


class Queue(Protocol):
    async def put(self, task: Task, *, delivery: str | None = None, delay: float = 0) -> None:
        """Store the task durably. A delivery id that was stored before adds nothing."""

    async def revive_parked(self) -> None:
        """Run the parked tasks again that have rested long enough."""

    async def idle(self, within: float = 0) -> None:
        """Return once no task is running, or due in the next `within` seconds."""


def reconcile_issue(repo: RepoRef, number: int) -> Task:
    return Task("reconcile", f"issue/{repo.id}/{number}", {"repo": asdict(repo), "number": number})


def woken(look: Task) -> Task:
    """For a change that is not the issue's or pull request's own, so it need not be read again."""
    return replace(look, args=look.args | {"unchanged": True})


async def wake(queue: Queue, repo: RepoRef, numbers: Iterable[int], delay: float = 0) -> None:
    looks = (woken(reconcile_issue(repo, number)) for number in numbers)
    await asyncio.gather(*(queue.put(task, delay=delay) for task in looks))


def early_comment(repo: RepoRef, number: int, written_at: datetime) -> Task:
    """A comment's own webhook came, though it may be older than the installation as stored."""
    look = reconcile_issue(repo, number)
    return Task("early_comment", look.key, look.args | {"written_at": written_at.isoformat()})


def ingest_build(repo: RepoRef, build: BuildRef) -> Task:
    return Task("ingest", f"ci/{repo.id}", {"repo": asdict(repo), "build": asdict(build)})


def poll_builds(repo: RepoRef) -> Task:
    """Catch up with main's commits and builds, and read the logs that are waiting."""
    return Task("poll", f"ci/{repo.id}", {"repo": asdict(repo)})


def review_failures(repo: RepoRef) -> Task:
    """Act on what fails on main without an issue."""
    return Task("failures", f"repo/{repo.id}", {"repo": asdict(repo)})


def consult_issue(repo: RepoRef, number: int, run: str) -> Task:
    """Filing waits for a look at an issue that may speak for the failure in this run."""
    look = reconcile_issue(repo, number)
    return Task("consult", look.key, look.args | {"run": run})


def look_at_pull(repo: RepoRef, number: int) -> Task:
    return Task("pull", f"issue/{repo.id}/{number}", {"repo": asdict(repo), "number": number})


def place_pull_build(repo: RepoRef, build: BuildRef) -> Task:
    """Find the pull request that a build is of."""
    return Task("pull_build", f"repo/{repo.id}", {"repo": asdict(repo), "build": asdict(build)})


def read_claims(repo: RepoRef, pull: int) -> Task:
    """Find the issues that a pull request says it fixes."""
    return Task("claim", f"repo/{repo.id}", {"repo": asdict(repo), "pull": pull})


def route_buildkite_build(build: BuildRef, *, of_a_pull: bool = False) -> Task:
    """A Buildkite webhook names no installation, so its repository is looked up first."""
    args = {"build": asdict(build)} | ({"pull": True} if of_a_pull else {})
    return Task("route", f"pipeline/{build.pipeline}", args)


def reload_rules(repo: RepoRef) -> Task:
    return Task("rules", f"repo/{repo.id}", {"repo": asdict(repo)})


def sync_installation(installation_id: int) -> Task:
    """Find out whether the installation still exists, and which repositories it has."""
    return Task("installation", f"installation/{installation_id}", {"id": installation_id})


def uninstall(installation_id: int) -> Task:
    return Task("uninstall", f"installation/{installation_id}", {"id": installation_id})


def welcome(repo: RepoRef) -> Task:
    """The App was just installed on the repository."""
    return Task("welcome", f"repo/{repo.id}", {"repo": asdict(repo)})


def catch_up(repo: RepoRef) -> Task:
    """Read the repository's settings again, and find the issues and builds that were missed."""
    return Task("catch_up", f"repo/{repo.id}", {"repo": asdict(repo)})


def forget_repository(repo_id: int) -> Task:
    """Delete what tasks that were under way stored after the repository's removal."""
    return Task("forget", f"repo/{repo_id}", {"id": repo_id})


def redeliver_webhooks() -> Task:
    return Task("redeliver", "redeliver", {})


def sweep() -> Task:
    return Task("sweep", "sweep", {})
