"""The parts of Buildkite's JSON that the bot reads."""

import re
from typing import Any

from bot.ci.buildkite.clone_urls import repository_name
from bot.github.payload import Name, Payload, Time, at
from bot.model import Trigger
from bot.model.builds import queue_prefix
from bot.redaction import redact_name

_SHA = re.compile(r"[0-9a-f]{40}|[0-9a-f]{64}")
_TRIGGERS = {"webhook": Trigger.PUSH, "schedule": Trigger.SCHEDULE}
_FINISHED = frozenset({"passed", "failed", "blocked", "canceled", "skipped", "not_run"})
_IN_FLIGHT = frozenset({"creating", "scheduled", "running", "failing", "canceling", "waiting"})


def pull_number(pull_request: Any) -> int | None:
    text = str(pull_request.get("id")) if isinstance(pull_request, dict) else ""
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


class Pipeline(Payload):
    slug: str
    name: Name = ""
    repository: str = ""
    visibility: str = ""

    def repository_name(self, server_url: str) -> str | None:
        """The `owner/name` that it builds, if that is on the GitHub server."""
        return repository_name(self.repository, server_url)


class RawJob(Payload):
    id: str = ""  # a waiter may have none
    type: str = "script"
    name: str = ""
    label: str = ""
    command: str = ""
    state: str = ""
    web_url: str = ""
    step_id: str | None = at("step", "id")
    step_key: str | None = None
    group_key: str | None = None
    matrix: Any = None
    soft_failed: bool = False
    unblockable: bool = True
    retried: bool = False
    retried_in_job_id: str | None = None
    retry_of: str | None = at("retry_source", "job_id")
    parallel_group_index: int | None = None
    parallel_group_total: int | None = None
    started_at: Time | None = None
    finished_at: Time | None = None
    triggered_url: str | None = at("triggered_build", "url")
    is_async: bool = at("async", default=False)

    @property
    def title(self) -> str:
        given = self.name or self.label or self.step_key or self.command.partition("\n")[0]
        return redact_name(given) or "job"


class _SuiteRun(Payload):
    suite: str | None = at("suite", "slug")


class RawBuild(Payload):
    number: int
    commit: str = ""
    branch: str = ""
    tag: str | None = None
    state: str = ""
    blocked: bool = False
    source: str = ""
    url: str = ""
    web_url: str = ""
    pull_request: Any = None
    merge_queue: Any = None
    rebuilt_from: Any = None
    parent_pipeline: str | None = at("triggered_from", "build_pipeline_slug")
    parent_number: int | None = at("triggered_from", "build_number")
    created_at: Time | None = None
    finished_at: Time | None = None
    jobs: tuple[RawJob, ...] = ()
    suite_runs: tuple[_SuiteRun, ...] | None = at("test_engine", "runs")

    @property
    def sha(self) -> str:
        """Empty until an agent has resolved a commit given as "HEAD", a tag or a branch."""
        return self.commit.lower() if _SHA.fullmatch(self.commit.lower()) else ""

    @property
    def finished(self) -> bool:
        """A pipeline can have its blocked builds shown as running, which they stay for ever."""
        ended = self.state not in _IN_FLIGHT and self.finished_at is not None
        return self.blocked or self.state in _FINISHED or ended

    @property
    def is_pull(self) -> bool:
        return bool(self.pull_request or self.merge_queue)

    @property
    def pull_number(self) -> int | None:
        return pull_number(self.pull_request)

    def trigger(self, default_branch: str) -> Trigger:
        """A fork's main is just "main" here; only its pull request gives it away."""
        if self.branch.startswith(queue_prefix(default_branch)):
            by_the_queue = self.source in ("webhook", "trigger_job") and not self.rebuilt_from
            own = self.merge_queue or not self.pull_request
            return Trigger.QUEUE if by_the_queue and own else Trigger.ELSEWHERE
        if self.branch != default_branch or self.is_pull or self.tag:
            return Trigger.ELSEWHERE
        if self.rebuilt_from or not self.sha:
            return Trigger.MANUAL
        return _TRIGGERS.get(self.source, Trigger.MANUAL)


class RawArtifact(Payload):
    id: str
    job_id: str | None = None
    path: str = ""
    filename: str = ""
    state: str = "finished"
    file_size: int = 0


class Page(Payload):
    """Anything of which only the address is wanted."""

    id: str = ""
    web_url: str = ""


class AccessToken(Payload):
    scopes: tuple[str, ...] = ()
