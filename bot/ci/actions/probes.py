"""Runs a job at an earlier commit, by dispatching the repository's bisect workflow on main."""

from collections.abc import Collection

from bot.ci.actions.dependents import FOLDER, Dependents, Workflow
from bot.ci.provider import SafeJobs
from bot.errors import RetryLater, ServiceError
from bot.github import RepoApi, WorkflowRun
from bot.github.client import PAGE_SIZE
from bot.github.repo_calls import GONE
from bot.model import Probe, Repository

MOST_SEARCHED = 3 * PAGE_SIZE  # runs, for one that was asked for


class Probes:
    def __init__(
        self, api: RepoApi, repository: Repository, workflow: str, own: Collection[str]
    ) -> None:
        self._api, self._repository, self._workflow, self._own = api, repository, workflow, own

    async def find(self, probe: Probe) -> int | None:
        """Its run's id. The list is unfiltered, as a filtered one may lack the newest runs."""
        if probe.build and probe.sent:
            return probe.build.number
        left = MOST_SEARCHED if probe.sent else PAGE_SIZE
        try:
            async for run in self._api.runs(self._workflow):
                if probe.id in run.title and self._is_dispatched_on_main(run):
                    return run.id
                if not (left := left - 1):
                    break
        except ServiceError as error:
            if error.status not in GONE:
                raise
            raise self._missing() from error
        return None

    async def start(self, probe: Probe, safe: SafeJobs, dry_run: bool) -> str:
        await self._guard(probe, safe)
        inputs = {"sha": probe.sha, "job": probe.job.name, "test": probe.test, "probe": probe.id}
        if not dry_run:
            await self._api.dispatch(self._workflow, self._repository.default_branch, inputs)
        return f"{self._repository.html_url}/actions/workflows/{self._workflow}"

    async def _guard(self, probe: Probe, safe: SafeJobs) -> None:
        """A probe that passes on an old commit must not set off a deploy."""
        branch = self._repository.default_branch
        workflow = Workflow(f"{FOLDER}/{self._workflow}", branch, branch)
        try:
            released = await Dependents(
                self._api, workflow, probe.job.name, (), self._own
            ).of_probe()
        except ServiceError as error:
            if not error.transient:
                raise
            # Passed on as it is, it would read as a dispatch that may have started.
            raise RetryLater(f"the workflow files could not be read: {error}", 60) from error
        safe.require(released)

    def _is_dispatched_on_main(self, run: WorkflowRun) -> bool:
        """A pull request can give a run of this workflow any name."""
        own = "workflow_dispatch", self._repository.id, self._repository.default_branch
        return (run.event, run.head_repository_id, run.head_branch) == own

    def _missing(self) -> ServiceError:
        branch = self._repository.default_branch
        return ServiceError(f"{branch} has no workflow {FOLDER}/{self._workflow}", 404)
