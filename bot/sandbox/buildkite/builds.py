"""Pipelines, with their builds, jobs and Test Engine suites."""

from __future__ import annotations

import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Protocol

from bot.sandbox.buildkite.steps import AnyStep, Block, Excluded, Step, Trigger, Wait
from bot.sandbox.clock import Clock
from bot.sandbox.github.git import Commit
from bot.sandbox.github.pulls import Pull
from bot.sandbox.github.repo import Repo
from bot.sandbox.results import Result, as_bytes, log_lines

_HELD = ("waiting", "waiting_failed", "blocked", "blocked_failed")
_BARRIERS = ("manual", "waiter")


class Service(Protocol):
    clock: Clock
    api_url: str
    web_url: str

    def emit(self, event: str, build: Build, job: Job | None = None) -> None: ...


def new_id() -> str:
    return str(uuid.uuid4())


@dataclass(eq=False)
class Artifact:
    path: str
    content: bytes = field(repr=False)
    id: str = field(default_factory=new_id)


@dataclass(eq=False)
class Job:
    build: Build = field(repr=False)
    type: str
    name: str
    state: str
    step: Step = field(default=Step(), repr=False)
    step_id: str = field(default_factory=new_id, repr=False)
    id: str = field(default_factory=new_id)
    shard: tuple[int, int] | None = None  # index from 0, total
    result: Result | None = field(default=None, repr=False)
    started_at: datetime | None = field(default=None, repr=False)
    finished_at: datetime | None = field(default=None, repr=False)
    retry_of: Job | None = field(default=None, repr=False)
    retried_in: Job | None = field(default=None, repr=False)
    artifacts: Sequence[Artifact] = field(default=(), repr=False)
    log_expired: bool = False

    @property
    def url(self) -> str:
        return f"{self.build.url}#{self.id}"

    @property
    def commit(self) -> Commit:
        return self.build.commit

    @property
    def soft_failed(self) -> bool:
        return bool(self.finished_at and self.result and self.result.state == "soft_failed")

    @property
    def permit_on_passed(self) -> bool:
        own = self.step.permit_on_passed
        return self.build.pipeline.permit_on_passed if own is None else own

    @property
    def retries(self) -> int:
        return self.retry_of.retries + 1 if self.retry_of else 0

    @property
    def log(self) -> bytes:
        if self.result is None or self.started_at is None:
            return b""
        if isinstance(self.result.log, bytes):
            return self.result.log
        lines = ["~~~ Running commands", *log_lines(self.result.log)]
        if self.state == "failed":
            lines += ["^^^ +++", "\x1b[31m🚨 Error: The command exited with status 1\x1b[0m"]
        stamp = f"\x1b_bk;t={int(self.started_at.timestamp() * 1000)}\x07"
        return "".join(f"{stamp}{line}\r\n" for line in lines).encode()

    @property
    def needs(self) -> list[Job]:
        jobs = self.build.jobs
        if self.step.depends_on is not None:
            return [job for job in jobs if job.step.key in self.step.depends_on]
        earlier = jobs[: jobs.index(self)]
        return [job for job in earlier if self.type in _BARRIERS or job.type in _BARRIERS]

    @property
    def upstream(self) -> set[Job]:
        """All that it waits for, at any remove."""
        found: set[Job] = set()
        left = [self]
        while left:
            new = set(left.pop().needs) - found
            found |= new
            left += new
        return found

    def expire_log(self) -> None:
        self.log_expired = True

    def finish(self, result: Result) -> None:
        """End a running job; the build finishes with its last one."""
        self.record(result)
        self.build.start_ready_jobs()

    def retry(self, result: Result | None = None) -> Job:
        """A new job takes this one's place. Without a result, the pipeline's `on_run` decides."""
        if self.retried_in:
            raise ValueError("A job can be retried only once.")
        new = replace(self, id=new_id(), retry_of=self, result=result, artifacts=())
        self.retried_in, new.finished_at, new.log_expired = new, None, False
        self.build.all_jobs.insert(self.build.all_jobs.index(self) + 1, new)
        new.start()
        self.build.start_ready_jobs()
        return new

    def unblock(self) -> None:
        """Open this block step, or those that hold this job back."""
        gates = [job for job in self.upstream if job.type == "manual"]
        for gate in [self] if self.type == "manual" else gates:
            gate.state, gate.finished_at = "unblocked", self.build.clock.stamp()
        self.build.start_ready_jobs()

    def start(self) -> None:
        self.state, self.started_at = "running", self.build.clock.now()
        self.build.finished_at = None
        self.record(self.result or self.build.pipeline.on_run(self))

    def record(self, result: Result) -> None:
        self.result = result
        self.state = "failed" if result.state == "soft_failed" else result.state
        if result.state != "running":
            self.finished_at = self.build.clock.now()
            self.artifacts = [Artifact(p, as_bytes(data)) for p, data in result.artifacts.items()]
            self.build.pipeline.buildkite.emit("job.finished", self.build, self)


@dataclass(eq=False)
class Build:
    pipeline: Pipeline = field(repr=False)
    number: int
    commit: Commit
    branch: str
    source: str
    created_at: datetime
    pull: Pull | None = None
    id: str = field(default_factory=new_id)
    all_jobs: list[Job] = field(default_factory=list, repr=False)
    finished_at: datetime | None = None

    def __post_init__(self) -> None:
        self.clock = self.pipeline.buildkite.clock

    @property
    def url(self) -> str:
        return f"{self.pipeline.url}/builds/{self.number}"

    @property
    def jobs(self) -> list[Job]:
        """Without those that were retried."""
        return [job for job in self.all_jobs if job.retried_in is None]

    def job(self, name: str, shard: int = 0) -> Job:
        return [job for job in self.jobs if job.name == name][shard]

    @property
    def blocked(self) -> bool:
        return bool(self.finished_at) and any(job.state == "blocked" for job in self.jobs)

    @property
    def state(self) -> str:
        """A blocked build keeps its last state, so it can say `passed` with jobs never run."""
        states = {job.state for job in self.jobs if not job.soft_failed}
        failing = bool(states & {"failed", "timed_out"})
        if "running" in states:
            return "failing" if failing else "running"
        return "failed" if failing or "canceled" in states else "passed"

    def add(self, steps: Mapping[str, AnyStep]) -> None:
        """Add steps, as a pipeline upload does, and run those that nothing holds back."""
        for name, step in steps.items():
            if isinstance(step, Block):
                gate = Step(key=step.key, depends_on=step.depends_on)
                self.all_jobs.append(Job(self, "manual", name, "blocked", gate))
            elif isinstance(step, Wait):
                self.all_jobs.append(Job(self, "waiter", name, "waiting"))
            elif isinstance(step, Excluded):
                self.all_jobs.append(Job(self, "script", name, "broken"))
            else:
                self._add_command(name, step if isinstance(step, Step) else Step(step))
        self.start_ready_jobs()

    def _add_command(self, name: str, step: Step) -> None:
        kind = "trigger" if isinstance(step, Trigger) else "script"
        parallel = isinstance(step.results, Sequence)
        results = step.results if isinstance(step.results, Sequence) else [step.results]
        step_id = new_id()
        for index, result in enumerate(results):
            label = name.replace("%n", str(index)).replace("%N", str(index + 1))
            label = label.replace("%t", str(len(results)))
            job = Job(self, kind, label, "waiting", step, step_id, result=result)
            job.shard = (index, len(results)) if parallel else None
            self.all_jobs.append(job)

    def start_ready_jobs(self) -> None:
        while ready := self._ready():
            for job in ready:  # all at once, so that no webhook shows a build that is done too soon
                job.state = "passed" if job.type == "waiter" else "running"
            for job in ready:
                if job.type != "waiter":
                    job.start()
        self.settle()

    def _ready(self) -> list[Job]:
        """The jobs that nothing holds back any more. The others' states say what does."""
        ready = []
        for job in self.jobs:
            if job.type == "manual" or job.state not in _HELD:
                continue
            done = ("passed", "unblocked", "broken", "skipped")
            unmet = [each for each in job.upstream if not (each.state in done or each.soft_failed)]
            job.state = "blocked" if any(each.type == "manual" for each in unmet) else "waiting"
            if any(each.state in ("failed", "timed_out", "canceled") for each in unmet):
                job.state += "_failed"
            if not unmet:
                ready.append(job)
        return ready

    def settle(self) -> None:
        if all(job.state != "running" for job in self.jobs):
            self.finished_at = self.clock.stamp()
            self.pipeline.buildkite.emit("build.finished", self)


@dataclass(eq=False)
class SuiteTest:
    suite: Suite = field(repr=False)
    scope: str
    name: str
    id: str = field(default_factory=new_id)

    @property
    def url(self) -> str:
        return f"{self.suite.url}/tests/{self.id}"


@dataclass(eq=False)
class Suite:
    """Every build of the pipeline reports a run of it."""

    pipeline: Pipeline = field(repr=False)
    slug: str
    id: str = field(default_factory=new_id)
    tests: dict[tuple[str, str], SuiteTest] = field(default_factory=dict, repr=False)

    @property
    def url(self) -> str:
        site, org = self.pipeline.buildkite.web_url, self.pipeline.org
        return f"{site}/organizations/{org}/analytics/suites/{self.slug}"

    def test(self, node_id: str) -> SuiteTest:
        """The test with that pytest id, made on first use."""
        scope, _, name = node_id.rpartition("::")
        return self.tests.setdefault((scope, name), SuiteTest(self, scope, name))


class Pipeline:
    def __init__(
        self, buildkite: Service, repo: Repo, org: str, slug: str, public: bool, repository: str
    ) -> None:
        self.buildkite, self.repo, self.org, self.slug = buildkite, repo, org, slug
        self.public, self.repository, self.id = public, repository, new_id()
        self.builds: dict[int, Build] = {}
        self.suites: list[Suite] = []
        self.sends_webhooks = True
        self.prefixes_forks = False  # whether a fork's branch is called `owner:branch`
        self.permit_on_passed = False  # whether the API retries a job that has passed
        # What a job with no result of its own does when it starts. By default it keeps running.
        self.on_run: Callable[[Job], Result] = lambda job: Result("running")

    @property
    def url(self) -> str:
        return f"{self.buildkite.web_url}/{self.org}/{self.slug}"

    @property
    def api_url(self) -> str:
        return f"{self.buildkite.api_url}/organizations/{self.org}/pipelines/{self.slug}"

    def build(
        self,
        steps: Mapping[str, AnyStep],
        *,
        commit: Commit | None = None,
        branch: str | None = None,
        source: str = "webhook",
        pull: Pull | None = None,
        queued: Pull | None = None,
    ) -> Build:
        """Build a commit, by default the newest on main."""
        repo = pull.source if pull else self.repo
        branch = queued.queue_branch if queued else branch
        branch = branch or (pull.branch if pull else repo.default_branch)
        commit = commit or repo.branches.get(branch, repo.head)
        if self.prefixes_forks and repo is not self.repo:
            branch = f"{repo.owner.login}:{branch}"
        number, now = len(self.builds) + 1, self.buildkite.clock.stamp()
        build = self.builds[number] = Build(self, number, commit, branch, source, now, pull)
        build.add(steps)
        return build

    def suite(self, slug: str | None = None) -> Suite:
        self.suites.append(Suite(self, slug or f"{self.slug}-tests"))
        return self.suites[-1]
