"""Which function does each kind of task."""

import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

import structlog

from bot import shares
from bot.app import installations, pull_requests, sweep
from bot.app.catch_up import catch_up, note_rules, reload_rules
from bot.app.failures import review_failures
from bot.context.repo import RepoContext, Unreachable, open_repo
from bot.context.services import Services
from bot.errors import NoAccess, RetryLater, UncertainWrite
from bot.features.filing.reconcile import consult
from bot.features.issues.reconcile import reconcile
from bot.features.pulls.reconcile import reconcile_pull
from bot.history.sync.ingest import ingest_build, poll_builds, summarize_jobs, wake_issues
from bot.history.sync.pipelines import route_buildkite_build
from bot.model import BuildRef
from bot.queue import tasks
from bot.queue.tasks import Task
from bot.writes.labels import ensure_labels

Args = Mapping[str, Any]
UNKNOWN_KIND_SECONDS = 60  # about as long as a deployment takes
# A comment can appear after its request has timed out, and so after the retry has posted its own.
# One more look deletes the second.
LATE_WRITE_SECONDS = 30

log = structlog.get_logger()


async def _reload_rules(repo: RepoContext) -> None:
    await reload_rules(repo)
    await note_rules(await open_repo(repo.services, repo.ref))


FOR_A_REPOSITORY: Mapping[str, Callable[[RepoContext, Args], Awaitable[object]]] = {
    "reconcile": lambda repo, args: reconcile(repo, args["number"], unchanged="unchanged" in args),
    "early_comment": lambda repo, args: installations.accept_early_comment(
        repo, args["number"], datetime.fromisoformat(args["written_at"])
    ),
    "ingest": lambda repo, args: ingest_build(repo, BuildRef(**args["build"])),
    "poll": lambda repo, _: poll_builds(repo),
    "rules": lambda repo, _: _reload_rules(repo),
    "catch_up": lambda repo, _: catch_up(repo),
    "failures": lambda repo, _: review_failures(repo),
    "consult": lambda repo, args: consult(repo, args["number"], args["run"]),
    "pull": lambda repo, args: reconcile_pull(repo, args["number"], unchanged="unchanged" in args),
    "pull_build": lambda repo, args: pull_requests.place_build(repo, BuildRef(**args["build"])),
    "claim": lambda repo, args: pull_requests.read_claims(repo, args["pull"]),
    "welcome": lambda repo, _: ensure_labels(repo),
}

FOR_THE_APP: Mapping[str, Callable[[Services, Args], Awaitable[object]]] = {
    "route": lambda services, args: route_buildkite_build(
        services, BuildRef(**args["build"]), of_a_pull="pull" in args
    ),
    "installation": lambda services, args: installations.sync_installation(services, args["id"]),
    "uninstall": lambda services, args: installations.uninstall(services, args["id"]),
    "forget": lambda services, args: installations.forget_repository(services, args["id"]),
    "redeliver": lambda services, _: sweep.redeliver_webhooks(services),
    "sweep": lambda services, _: sweep.sweep(services),
}


async def handle(services: Services, task: Task) -> None:
    if task.kind in FOR_THE_APP:
        await FOR_THE_APP[task.kind](services, task.args)
    elif task.kind in FOR_A_REPOSITORY:
        await _handle_for_repository(services, task)
    else:
        raise RetryLater("a newer release queued this kind of task", UNKNOWN_KIND_SECONDS)


async def _handle_for_repository(services: Services, task: Task) -> None:
    shares.installation.set(task.repo.installation_id)
    try:
        if repo := await _context_for(services, task):
            try:
                await FOR_A_REPOSITORY[task.kind](repo, task.args)
            finally:  # whatever it stored of main may be news to the issues and the pages
                await wake_issues(repo)
                changed = await summarize_jobs(repo)
                if changed or _may_change_coverage(repo, task):
                    await services.queue.put(tasks.review_failures(repo.ref))
    except (Unreachable, NoAccess) as error:
        if not services.is_app:
            raise
        log.info("the repository is out of reach", reason=str(error))
        if installation_id := task.repo.installation_id:
            # At most once per sweep, as that task may well queue this one again.
            period = f"unreachable-{time.time() // services.settings.sweep_interval:.0f}"
            await services.queue.put(tasks.sync_installation(installation_id), delivery=period)
    except UncertainWrite:
        await services.queue.put(task, delay=LATE_WRITE_SECONDS)
        raise


def _may_change_coverage(repo: RepoContext, task: Task) -> bool:
    """Only filing and notes need to hear of that at once. The board waits for the sweep."""
    listens = repo.rules.filing.enabled or repo.rules.pull_requests.notes
    return task.kind in ("poll", "rules") or (listens and task.kind in ("reconcile", "ingest"))


async def _context_for(services: Services, task: Task) -> RepoContext | None:
    """None when the task is not to be done, or not here."""
    in_use, refresh = task.kind != "welcome", task.kind == "catch_up" and not services.serverless
    repo = await open_repo(services, task.repo, refresh=refresh, in_use=in_use)
    if repo.ref.installation_id != task.repo.installation_id:  # its lane depends on that
        await services.queue.put(replace(task, args=task.args | {"repo": asdict(repo.ref)}))
        return None
    if repo.repository.archived:
        return None
    await note_rules(repo)
    return repo
