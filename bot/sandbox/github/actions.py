"""Workflow runs, their attempts, jobs, logs and artifacts."""

from __future__ import annotations

import io
import json
import re
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from graphlib import TopologicalSorter

from bot.sandbox.github.accounts import User
from bot.sandbox.github.checkout_log import split_checkouts
from bot.sandbox.github.git import Commit
from bot.sandbox.github.issues import IssueRepo
from bot.sandbox.github.pulls import Pull
from bot.sandbox.github.workflow_file import WorkflowFile
from bot.sandbox.results import Content, Result, as_bytes, log_lines

CONCLUSIONS = {
    "passed": "success",
    "failed": "failure",
    "soft_failed": "failure",  # `continue-on-error`: the job fails and the run does not
    "timed_out": "cancelled",  # only an annotation tells the two apart
    "canceled": "cancelled",
    "skipped": "skipped",
    "running": None,
}
WORKFLOWS = ".github/workflows"
DEFAULT_TIME_LIMIT = 360  # minutes
TimeLimits = Mapping[str, int | str]  # `timeout-minutes` by job: a number or an expression


@dataclass(eq=False)
class Workflow:
    repo: ActionsRepo
    id: int
    file: str
    name: str = ""
    run_count: int = 0

    @property
    def path(self) -> str:
        return f"{WORKFLOWS}/{self.file}"

    def at(self, commit: Commit) -> WorkflowFile:
        return WorkflowFile(commit.files.get(self.path, ""))


@dataclass(eq=False)
class Artifact:
    id: int
    name: str
    content: bytes = field(repr=False)
    created_at: datetime
    expired: bool = False


@dataclass(eq=False)
class Job:
    run: Run = field(repr=False)
    id: int
    name: str
    attempt: int
    started_at: datetime
    result: Result = field(default=Result("running"), repr=False)
    completed_at: datetime | None = None
    expired_status: int | None = None

    @property
    def url(self) -> str:
        return f"{self.run.url}/job/{self.id}"

    @property
    def commit(self) -> Commit:
        return self.run.commit

    @property
    def conclusion(self) -> str | None:
        return CONCLUSIONS[self.result.state]

    @property
    def log(self) -> bytes:
        if isinstance(self.result.log, bytes):
            return self.result.log
        checkouts, output = split_checkouts(self.result.log)  # they are no part of the job's step
        lines = [f"##[group]Run {self.name}", "##[endgroup]", *log_lines(output)]
        if self.result.steps:  # its log has them already
            del lines[:2]
        elif self.conclusion == "failure":
            lines.append("##[error]Process completed with exit code 1.")
        elif self.conclusion == "cancelled":
            lines.append("##[error]The operation was canceled.")
        lines = log_lines(checkouts) + lines
        stamp = self.started_at.strftime("%Y-%m-%dT%H:%M:%S.1234567Z")
        return ("\ufeff" + "".join(f"{stamp} {line}\n" for line in lines)).encode()

    @property
    def minutes(self) -> float:
        limit = self.run.time_limits.get(self.name, DEFAULT_TIME_LIMIT)
        reached = self.result.state == "timed_out" and isinstance(limit, int)
        return float(limit) if reached else self.result.minutes

    @property
    def annotations(self) -> list[str]:
        failed = [job.name for job in self.run.jobs if job.result.state == "failed"]
        by = f'The job was canceled because "{failed[0]}" failed.' if failed else None
        reason = {
            "timed_out": f"The job has exceeded the maximum execution time of {self.minutes:g}m0s",
            "canceled": by or "The run was canceled by @maintainer.",
        }.get(self.result.state)
        return [reason, "The operation was canceled."] if reason else []

    def finish(self, result: Result) -> None:
        """End a running job; the run completes with its last one."""
        self.record(result)
        self.run.complete_if_done()

    def record(self, result: Result) -> None:
        self.result = result
        if self.conclusion:
            self.completed_at = self.run.repo.hub.clock.now()
            if self.minutes:
                self.started_at = self.completed_at - timedelta(minutes=self.minutes)
            if result.artifacts:
                self.run.upload(
                    "test-results-" + re.sub(r"[^\w.]+", "-", self.name).strip("-"),
                    result.artifacts,
                )

    def expire_log(self, status: int = 410) -> None:
        """GitHub does not document whether an expired log answers 410 or 404."""
        self.expired_status = status


@dataclass(eq=False)
class Attempt:
    number: int
    started_at: datetime
    updated_at: datetime
    jobs: list[Job] = field(default_factory=list)
    archive: bytes = field(default=b"", repr=False)  # served in place of `logs`

    def logs(self) -> bytes:
        """As `gh run view` finds them: names lose `/` and `:`, are cut, and namesakes numbered."""
        files: dict[str, bytes] = {}
        seen: Counter[str] = Counter()
        for place, job in enumerate(self.jobs):
            name = re.sub("[/:]", "", job.name)[:90].strip()
            unique, seen[name] = f"{name} ({seen[name]})" if seen[name] else name, seen[name] + 1
            if job.conclusion != "skipped" and not job.expired_status:
                files[f"{unique}/system.txt"] = b"Waiting for a runner to pick up this job..."
                files[f"{place}_{unique}.txt"] = job.log
        return _zip(files)

    @property
    def conclusion(self) -> str | None:
        states = {job.result.state for job in self.jobs}
        if "running" in states:
            return None
        if "failed" in states:
            return "failure"
        if states & {"canceled", "timed_out"}:
            return "cancelled"
        return "skipped" if states == {"skipped"} else "success" if states else "startup_failure"


class Run:
    def __init__(
        self,
        workflow: Workflow,
        commit: Commit,
        event: str,
        branch: str,
        source: IssueRepo,
        needs: Mapping[str, Sequence[str]],
        time_limits: TimeLimits,
    ) -> None:
        self.needs, self.time_limits = needs, time_limits
        self.largest_page = 100  # of its jobs; a larger one is answered with 502
        self.workflow, self.repo, self.commit, self.event = workflow, workflow.repo, commit, event
        self.branch, self.source = branch, source
        self.title, self.actor = commit.title, commit.author
        self.inputs: Mapping[str, str] = {}
        workflow.run_count += 1
        self.id, self.number = self.repo.hub.next_id(), workflow.run_count
        self.attempts: list[Attempt] = []
        self.artifacts: list[Artifact] = []
        self.repo.runs[self.id] = self

    @property
    def url(self) -> str:
        return f"{self.repo.url}/actions/runs/{self.id}"

    @property
    def jobs(self) -> list[Job]:
        """The jobs of the latest attempt."""
        return self.attempts[-1].jobs

    @property
    def conclusion(self) -> str | None:
        return self.attempts[-1].conclusion

    def job(self, name: str) -> Job:
        return {job.name: job for job in self.jobs}[name]

    @property
    def definition(self) -> str:
        """The workflow's file, for a commit that has none: on GitHub, every run has one."""
        ids = {job.name: f"job{n}" for n, job in enumerate(self.attempts[0].jobs)}
        jobs: dict[str, dict[str, object]] = {
            key: {"name": name, "needs": [ids[each] for each in self.needs.get(name, ())]}
            for name, key in ids.items()
        }
        for name, limit in self.time_limits.items():
            jobs[ids[name]]["timeout-minutes"] = limit
        whole = {"name": self.workflow.name, "on": self.event, "jobs": jobs}
        return json.dumps(whole, ensure_ascii=False)

    def rerun_with_dependents(self, jobs: Iterable[Job]) -> None:
        """As the API does it. A dependent is skipped unless all that it needs passes at once."""
        results: dict[str, Result] = {}
        asked = {job.name for job in jobs}
        for job in map(self.job, TopologicalSorter(self._graph()).static_order()):
            needs = self.needs.get(job.name, ())
            if job.name in asked or results.keys() & needs:
                met = all(results.get(n, self.job(n).result).state == "passed" for n in needs)
                results[job.name] = self.repo.on_rerun(job) if met else Result("skipped")
        self.rerun(results)

    def _graph(self) -> dict[str, Sequence[str]]:
        return {job.name: self.needs.get(job.name, ()) for job in self.jobs}

    def rerun(self, jobs: Mapping[str, Result]) -> None:
        """A new attempt. Jobs left out are listed again under new ids, with their old times."""
        if self.conclusion is None:
            raise ValueError("The run is still in progress.")
        self.start(jobs)

    def start(self, jobs: Mapping[str, Result]) -> None:
        hub, untouched = self.repo.hub, self.jobs if self.attempts else []
        now = hub.clock.stamp()
        self.attempts.append(attempt := Attempt(len(self.attempts) + 1, now, now))
        for old in untouched:
            if old.name not in jobs:
                copy = Job(self, hub.next_id(), old.name, attempt.number, old.started_at)
                copy.result, copy.completed_at = old.result, old.completed_at
                attempt.jobs.append(copy)
        attempt.jobs += [Job(self, hub.next_id(), name, attempt.number, now) for name in jobs]
        self.repo.jobs |= {job.id: job for job in attempt.jobs}
        if jobs:
            self._emit("in_progress")
        for job in attempt.jobs:
            if job.name in jobs:
                job.record(jobs[job.name])
        self.complete_if_done()

    def complete_if_done(self) -> None:
        if self.conclusion:
            self.attempts[-1].updated_at = self.repo.hub.clock.stamp()
            self._emit("completed")

    def upload(self, name: str, files: Mapping[str, Content] | Content) -> Artifact:
        """An artifact: files are zipped; bare content is stored as `archive: false` stores it."""
        content = _zip(files) if isinstance(files, Mapping) else as_bytes(files)
        hub = self.repo.hub
        self.artifacts.append(Artifact(hub.next_id(), name, content, hub.clock.now()))
        return self.artifacts[-1]

    def expire(self, status: int = 410) -> None:
        """Logs and artifacts pass their retention time."""
        for attempt in self.attempts:
            for job in attempt.jobs:
                job.expire_log(status)
        for artifact in self.artifacts:
            artifact.expired = True

    def _emit(self, action: str) -> None:
        self.repo.emit(
            "workflow_run", action, self.actor, workflow_run=self, workflow=self.workflow
        )


def _zip(files: Mapping[str, Content]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


class ActionsRepo(IssueRepo):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.workflows: dict[str, Workflow] = {}  # by file name
        self.runs: dict[int, Run] = {}
        self.jobs: dict[int, Job] = {}
        # What a job does when the API re-runs it. By default it keeps running.
        self.on_rerun: Callable[[Job], Result] = lambda job: Result("running")
        # The jobs of a run that the API dispatches. By default one keeps running.
        self.on_dispatch: Callable[[Run], Mapping[str, Result]] = lambda run: {
            "probe": Result("running")
        }
        self.stale_index: dict[Run, Attempt] | None = None

    def find_workflow(self, file_or_id: str) -> Workflow | None:
        """GitHub knows a workflow once it has run, or its file is on the default branch."""
        for workflow in self.workflows.values():
            if file_or_id in (workflow.file, str(workflow.id)):
                return workflow
        is_yaml = re.fullmatch(r"[^/]+\.ya?ml", file_or_id)
        if is_yaml and f"{WORKFLOWS}/{file_or_id}" in self.head.files:
            return self._workflow(file_or_id)
        return None

    def _workflow(self, file: str) -> Workflow:
        if file not in self.workflows:
            self.workflows[file] = Workflow(self, self.hub.next_id(), file)
        return self.workflows[file]

    @contextmanager
    def stale_lists(self) -> Iterator[None]:
        """Meanwhile every filtered list shows the runs as they are now."""
        self.stale_index = {
            run: replace(run.attempts[-1], jobs=[replace(job) for job in run.jobs])
            for run in self.runs.values()
        }
        try:
            yield
        finally:
            self.stale_index = None

    def run(
        self,
        jobs: Mapping[str, Result],
        *,
        commit: Commit | None = None,
        workflow: str = "CI",
        event: str | None = None,
        branch: str | None = None,
        pull: Pull | None = None,
        fork: IssueRepo | None = None,
        needs: Mapping[str, Sequence[str]] | None = None,
        queued: Pull | None = None,
        time_limits: TimeLimits | None = None,
    ) -> Run:
        """Run a workflow, by default for a push of the newest main commit."""
        found = self._workflow(re.sub(r"\W+", "-", workflow.lower()) + ".yml")
        found.name = workflow
        if queued:
            branch, event = queued.queue_branch, event or "merge_group"
        source = pull.source if pull else fork or self
        branch = branch or (pull.branch if pull else source.default_branch)
        event = event or ("pull_request" if pull or fork else "push")
        commit = commit or source.branches.get(branch, source.head)
        run = Run(found, commit, event, branch, source, needs or {}, time_limits or {})
        if pull and event == "pull_request":
            run.title = pull.title
        run.start(jobs)
        return run

    def dispatch(self, workflow: Workflow, branch: str, inputs: Mapping[str, str], by: User) -> Run:
        """Run the workflow at the branch's tip, whichever commit its inputs name."""
        run = Run(workflow, self.branches[branch], "workflow_dispatch", branch, self, {}, {})
        file = workflow.at(run.commit)
        workflow.name = file.name or workflow.path
        run.title, run.actor, run.inputs = file.run_name(inputs) or workflow.name, by, inputs
        run.start(self.on_dispatch(run))
        return run
