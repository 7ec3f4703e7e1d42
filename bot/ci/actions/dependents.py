"""What else re-running a job runs. The API does not say, so the workflow files are read."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.ci.actions.workflow_files import MAX_DEPTH, WorkflowFiles
from bot.ci.actions.workflows import WorkflowFile
from bot.github import RepoApi

FOLDER = ".github/workflows"


class Workflow(NamedTuple):
    path: str
    ref: str  # at which its file is read
    branch: str  # that it runs on
    name: str = ""


class Dependents:
    """For one job of one run. Whatever cannot be ruled out is counted in."""

    def __init__(
        self,
        api: RepoApi,
        workflow: Workflow,
        job: str,
        others: Sequence[str],
        own: Collection[str] = (),
    ) -> None:
        """`own` are the workflows that run the bot, which follows all CI and releases nothing."""
        self._own = own
        self._api = api
        self._workflow = workflow
        self._job = job
        self._others = others
        self._files = WorkflowFiles(api, workflow.ref)
        self._searched: set[tuple[str, str]] = set()

    async def find(self) -> list[str]:
        path = self._workflow.path
        in_run = await self._in_run(path, "", 1)
        own = await self._files.at_commit(path) if path else None
        names = {self._workflow.name, (own and own.name) or path}
        return [*in_run, *await self._followers(names)]

    async def of_probe(self) -> list[str]:
        """All jobs of a workflow that can only be dispatched are meant to run at old commits."""
        own = await self._files.at_commit(self._workflow.path)
        if own is None or set(own.events) != {"workflow_dispatch"}:
            return await self.find()
        return await self._followers({own.name or self._workflow.path})

    async def _in_run(self, path: str, caller: str, depth: int) -> list[str]:
        """`caller` is how the names of a reusable workflow's jobs start."""
        if (path, caller) in self._searched:
            return []
        self._searched.add((path, caller))
        file = await self._files.at_commit(path) if path and depth <= MAX_DEPTH else None
        name = self._job.removeprefix(caller)
        jobs = file.jobs if file and not name.endswith("...") else {}  # a long name is cut short
        matching = {key: job for key, job in jobs.items() if job.could_be(key, name)}
        if self._job not in self._others:  # listed once, so no expression gave that name as well
            certain = {key: job for key, job in jobs.items() if job.is_always(key, name)}
            matching = certain or matching
        if not (file and matching):
            return [other for other in self._others if other.startswith(caller)]
        found = [caller + jobs[key].title(key) for key in file.dependents(matching)]
        for key, job in matching.items():
            for head in job.callers(key, name) if job.uses else ():
                found += await self._in_run(job.called, caller + head, depth + 1)
        return found

    async def _followers(self, names: set[str]) -> list[str]:
        """The jobs that `workflow_run` sets off. Those workflows are read from main's head."""
        found: list[str] = []
        waiting: dict[str, WorkflowFile] = {}
        for entry in await self._api.directory(FOLDER) or ():
            if entry.is_dir or not entry.name.endswith((".yml", ".yaml")):
                continue
            content = await self._files.content(entry.path, None)
            if content is not None and b"workflow_run" not in content:
                continue
            if (file := await self._files.parse(content)) is None:
                found.append(entry.path)
            elif entry.path not in self._own or len(file.jobs) > 1:
                waiting[entry.path] = file
        branch = self._workflow.branch
        while due := [path for path, file in waiting.items() if file.may_follow(names, branch)]:
            files = [(waiting[path].name or path, waiting.pop(path)) for path in due]
            names = {name for name, _ in files}
            found += (f"{n} / {job.title(key)}" for n, f in files for key, job in f.jobs.items())
        return found
