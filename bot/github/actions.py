"""GitHub Actions: runs, jobs, logs and artifacts."""

from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from bot.github.http import MAX_LOG_BYTES, MIB, Sink
from bot.github.payload import Name, Payload, Text, Time, at
from bot.github.repo_calls import GONE, RepoCalls, segment
from bot.model import Trigger, probed_issue
from bot.model.builds import queue_prefix

MAX_ARTIFACT_BYTES = 256 * MIB

_TRIGGERS = {
    "push": Trigger.PUSH,
    "schedule": Trigger.SCHEDULE,
    "workflow_dispatch": Trigger.MANUAL,
    "repository_dispatch": Trigger.MANUAL,
}
_QUEUE_EVENTS = ("merge_group", "push")


class WorkflowRun(Payload):
    id: int
    name: Name = ""
    title: str = at("display_title", default="")
    path: str = ""
    workflow_id: int | None = None
    event: str = ""
    status: str = ""
    conclusion: str | None = None
    head_branch: str = ""
    head_sha: str
    head_repository_id: int | None = at("head_repository", "id")
    head_owner: str | None = at("head_repository", "owner", "login")
    head_name: Text = at("head_repository", "full_name", default="")
    run_attempt: int = 1
    url: str = at("html_url", default="")
    created_at: Time | None = None
    updated_at: Time | None = None

    @property
    def workflow(self) -> str:
        """The workflow's path, which outlasts its name. GitHub may append `@ref`."""
        return self.path.partition("@")[0] or self.name or str(self.workflow_id)

    @property
    def probed_issue(self) -> int | None:
        """The issue whose bisect asked for it. Its `head_sha` is not the commit that it tests."""
        return probed_issue(self.title) if self.event == "workflow_dispatch" else None

    def may_be_of_a_pull(self, repository_id: int, default_branch: str) -> bool:
        """Some projects build the pushes to a branch, and not its pull request."""
        pushed = self.event == "push" and self.head_branch != default_branch
        elsewhere = self.trigger(repository_id, default_branch) is Trigger.ELSEWHERE
        return elsewhere and (pushed or self.event == "pull_request")

    def trigger(self, repository_id: int, default_branch: str) -> Trigger:
        """A fork's branch may be called main too, so the branch's name alone proves nothing."""
        if self.head_repository_id != repository_id or self.probed_issue:
            return Trigger.ELSEWHERE
        if self.head_branch != default_branch:
            queued = self.head_branch.startswith(queue_prefix(default_branch))
            return Trigger.QUEUE if queued and self.event in _QUEUE_EVENTS else Trigger.ELSEWHERE
        return _TRIGGERS.get(self.event, Trigger.ELSEWHERE)


class JobStep(Payload):
    name: Name = ""
    status: str = ""
    conclusion: str | None = None


class WorkflowJob(Payload):
    id: int
    run_id: int | None = None
    run_attempt: int = 1
    name: Name
    status: str = ""
    conclusion: str | None = None
    url: str = at("html_url", default="")
    created_at: Time | None = None
    started_at: Time | None = None
    completed_at: Time | None = None
    runner_id: int | None = None
    steps: tuple[JobStep, ...] = ()


class _Annotation(Payload):
    message: str = ""


class Artifact(Payload):
    id: int
    name: str
    size_in_bytes: int = 0
    expired: bool = False
    created_at: Time | None = None


class ActionsCalls(RepoCalls):
    async def runs(self, workflow: str | None = None, **filters: str) -> AsyncIterator[WorkflowRun]:
        """Newest created first, of all workflows or of the one with that file name.

        With a filter they come from a search index, which stops at 1,000 and may be days behind.
        """
        path = f"/actions/workflows/{segment(workflow)}/runs" if workflow else "/actions/runs"
        seen = set()
        async for item in self._heavy_items(path, filters, "workflow_runs"):
            if (run := WorkflowRun.read(item)).id not in seen:
                seen.add(run.id)
                yield run

    async def run(self, run_id: int) -> WorkflowRun | None:
        reply = await self._find(f"/actions/runs/{run_id}")
        return WorkflowRun.read(reply.json()) if reply else None

    async def jobs(self, run_id: int) -> list[WorkflowJob]:
        """The jobs of every attempt. One may be listed twice."""
        found = self._heavy_items(f"/actions/runs/{run_id}/jobs", {"filter": "all"}, "jobs")
        return [WorkflowJob.read(item) async for item in found]

    async def annotations(self, job_id: int) -> list[str]:
        """In a private repository this needs `checks: read`. A job is a check run of that id."""
        found = await self._list(f"/check-runs/{job_id}/annotations", absent=GONE)
        return [_Annotation.read(item).message for item in found]

    async def artifacts(self, run_id: int) -> list[Artifact]:
        found = await self._list(f"/actions/runs/{run_id}/artifacts", key="artifacts", absent=GONE)
        return [Artifact.read(item) for item in found]

    async def download_log(self, job_id: int, to: Path, *, limit: int = MAX_LOG_BYTES) -> bool:
        """False when the log has expired; TooLarge past the limit."""
        return await self._download(f"/actions/jobs/{job_id}/logs", Sink(to, limit))

    async def download_first_logs(self, run_id: int, to: Path, *, limit: int) -> bool:
        """A zip of the logs of a finished run's first attempt. False when they have expired."""
        return await self._download(f"/actions/runs/{run_id}/attempts/1/logs", Sink(to, limit))

    async def download_artifact(
        self, artifact_id: int, to: Path, *, limit: int = MAX_ARTIFACT_BYTES
    ) -> bool:
        """False when it has expired. What arrives is a zip, or a file that was stored as it is."""
        return await self._download(f"/actions/artifacts/{artifact_id}/zip", Sink(to, limit))

    async def rerun_job(self, job_id: int) -> None:
        await self._call("POST", f"/actions/jobs/{job_id}/rerun", repeatable=False)

    async def dispatch(self, workflow: str, ref: str, inputs: Mapping[str, str]) -> None:
        """Start the workflow with that file name on a branch or tag. Find its run by the title."""
        path = f"/actions/workflows/{segment(workflow)}/dispatches"
        await self._call("POST", path, body={"ref": ref, "inputs": dict(inputs)}, repeatable=False)
