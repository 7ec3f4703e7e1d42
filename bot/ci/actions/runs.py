"""Lists of a repository's runs.

GitHub's filtered lists may be stale. The unfiltered ones are right, but in them main's runs are few
among those of pull requests and comments.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from bot.ci.provider import MAX_PULL_BUILDS, Listing, PullBuild
from bot.errors import ServiceError
from bot.github import RepoApi, WorkflowRun
from bot.github.client import PAGE_SIZE
from bot.github.repo_calls import GONE
from bot.model import Build, BuildRef, Repository, Trigger

MOST_UNFILTERED = 3000  # runs in one walk
# Runs are listed by creation. One that finishes or is re-run later than this is left to webhooks.
_LOOK_BACK = timedelta(days=2)
_NO_TIME = datetime.fromtimestamp(0, UTC)
# Each is listed apart, as runs that comments start carry main's name too.
_EVENTS = {
    Trigger.PUSH: ("push", "merge_group"),
    Trigger.SCHEDULE: ("schedule",),
    Trigger.MANUAL: ("workflow_dispatch", "repository_dispatch"),
}
_EVERY_EVENT = tuple(event for events in _EVENTS.values() for event in events)


@dataclass(frozen=True, slots=True)
class Walk(Listing):
    """What the unfiltered list holds of main."""

    newest: datetime | None  # when its first run, of any branch, was created
    gave_up_at: datetime | None = None  # it was too long to be read further back than this


class RunLists:
    def __init__(
        self, api: RepoApi, repository: Repository, bisect: str | None, own: Collection[str]
    ) -> None:
        self._bisect, self._own = bisect, own
        self._api = api
        self._repository = repository

    async def walk(self, since: datetime | None, latest: int) -> Walk:
        """Every run created after `since`. Of the rest of that page, the changed and the latest."""
        builds: list[Build] = []
        newest, count, whole = None, 0, True
        async for run in self._api.runs():
            build, count = self.build(run), count + 1
            newest = newest or build.created_at
            if build.trigger is not Trigger.ELSEWHERE:
                if len(builds) < latest or (since and _may_have_changed(run, build, since)):
                    builds.append(build)
                else:
                    whole = False
            if count % PAGE_SIZE == 0 and (since is None or build.created_at < since):
                return Walk(builds, False, newest)
            if count == MOST_UNFILTERED:
                return Walk(builds, False, newest, build.created_at)
        return Walk(builds, whole, newest)

    async def unfiltered(self, pipeline: str) -> list[Build]:
        """Main's among a workflow's latest page of runs."""
        builds: list[Build] = []
        if not pipeline.endswith((".yml", ".yaml")):
            return builds
        try:
            async for run in self._api.runs(_file(pipeline)):
                builds.append(self.build(run))
                if len(builds) == PAGE_SIZE:
                    break
        except ServiceError as error:
            if error.status not in GONE:
                raise
        return [build for build in builds if build.trigger is not Trigger.ELSEWHERE]

    async def is_indexed(self, moment: datetime) -> bool:
        """Whether the filtered lists have come as far as that."""
        async for run in self._api.runs(status="completed"):
            return self.build(run).created_at >= moment
        return False

    async def filtered(
        self, since: datetime | None, limit: int, events: Iterable[str] = _EVERY_EVENT
    ) -> Listing:
        return Listing.joined([await self._of_event(event, limit, since=since) for event in events])

    async def of_pipeline(self, pipeline: str, trigger: Trigger, limit: int) -> Listing:
        async def ask(file: str | None) -> Listing:
            events = _EVENTS[trigger]
            return Listing.joined([await self._of_event(e, limit, pipeline, file) for e in events])

        try:
            return await ask(_file(pipeline))
        except ServiceError as error:
            if error.status not in GONE:
                raise
        return await ask(None)  # a workflow that is not a file of this repository has no list

    async def of_pulls(
        self, ended_after: datetime | None = None, **filters: str
    ) -> list[PullBuild]:
        """From the first page."""
        found: list[WorkflowRun] = []
        async for run in self._api.runs(**filters):
            found.append(run)
            if len(found) == MAX_PULL_BUILDS:
                break
        if ended_after:
            ended = (run for run in found if run.conclusion)
            found = [run for run in ended if (run.updated_at or ended_after) >= ended_after]
        return list(filter(None, map(self.pull_build, found)))

    async def retried(self, since: datetime) -> list[PullBuild]:
        found: list[PullBuild | None] = []
        for event in ("pull_request", "push"):
            async for run in self._api.runs(event=event):
                if run.created_at and run.created_at < since:
                    break
                found += [self.pull_build(run)] * (run.run_attempt > 1)
        return list(filter(None, found))

    def pull_build(self, run: WorkflowRun) -> PullBuild | None:
        of_a_pull = run.may_be_of_a_pull(self._repository.id, self._repository.default_branch)
        if not of_a_pull or run.workflow in self._own:
            return None
        owner = run.head_owner or (run.head_name or self._repository.full_name).partition("/")[0]
        build, head = self.build(run), f"{owner}:{run.head_branch}"
        return PullBuild(build, head, source_id=run.head_repository_id, clean=is_clean(build))

    def build(self, run: WorkflowRun) -> Build:
        repository = self._repository
        trigger = run.trigger(repository.id, repository.default_branch)
        # It tests the commit that it was given, whoever started it and whatever it is called.
        is_probe = trigger is Trigger.MANUAL and _file(run.workflow) == self._bisect
        return Build(
            ref=BuildRef("actions", run.workflow, run.id),
            sha=run.head_sha,
            branch=run.head_branch,
            trigger=Trigger.ELSEWHERE if is_probe or run.workflow in self._own else trigger,
            url=run.url or f"{repository.html_url}/actions/runs/{run.id}",
            created_at=run.created_at or run.updated_at or _NO_TIME,
            finished=run.status == "completed" if run.status else run.conclusion is not None,
            pipeline_name=run.name,
            revision=_revision(run),
        )

    async def _of_event(
        self,
        event: str,
        limit: int,
        pipeline: str | None = None,
        file: str | None = None,
        since: datetime | None = None,
    ) -> Listing:
        branch = {} if event == "merge_group" else {"branch": self._repository.default_branch}
        builds: list[Build] = []
        async for run in self._api.runs(file, event=event, **branch):
            build = self.build(run)
            if since and run.created_at and run.created_at < since - _LOOK_BACK:
                break
            wanted = build.trigger is not Trigger.ELSEWHERE and pipeline in (None, run.workflow)
            if wanted and (since is None or _may_have_changed(run, build, since)):
                builds.append(build)
            if len(builds) == limit:
                return Listing(builds, False)
        return Listing(builds, True)


def _may_have_changed(run: WorkflowRun, build: Build, since: datetime) -> bool:
    return run.updated_at is None or run.updated_at >= since or not build.finished


def _revision(run: WorkflowRun) -> str:
    """Earlier releases took time-outs for cancellations. The suffix has those runs read again."""
    suffix = " stops" if run.conclusion in ("cancelled", "failure") else ""
    return f"{run.run_attempt} {run.status} {run.conclusion} {run.updated_at}{suffix}"


def is_clean(build: Build) -> bool:
    """It ended without a failure, at its first try."""
    attempt, _, conclusion, *_ = build.revision.split()
    return attempt == "1" and conclusion in ("success", "skipped")


def _file(pipeline: str) -> str:
    return pipeline.rpartition("/")[2]
