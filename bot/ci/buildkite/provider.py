"""One repository's Buildkite pipelines."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from cachetools import TTLCache
from yarl import URL

from bot.ci.buildkite.analytics import find_test_page
from bot.ci.buildkite.client import BuildkiteClient, Query
from bot.ci.buildkite.jobs import read_jobs
from bot.ci.buildkite.payloads import Pipeline, RawArtifact, RawBuild
from bot.ci.buildkite.starting import Starter, to_start
from bot.ci.junit_files import Upload, collect_junit, may_hold_junit
from bot.ci.provider import (
    MAX_PULL_BUILDS,
    MAX_SEARCHED,
    BuildJobs,
    JobLog,
    JUnitFiles,
    Linked,
    Listing,
    Probed,
    PullBuild,
    SafeJobs,
)
from bot.errors import ServiceError
from bot.github.actions import MAX_ARTIFACT_BYTES
from bot.github.http import MAX_LOG_BYTES, Sink
from bot.github.payload import timestamp
from bot.model import (
    Build,
    BuildkiteLink,
    BuildRef,
    Job,
    JobKey,
    JobState,
    Link,
    Probe,
    Repository,
    TestId,
    Trigger,
)
from bot.model.builds import queue_prefix
from bot.rules.schema import Operator

_SITE = "https://buildkite.com"
_LEAST_LISTED = 100  # forks' builds of their own main take up places in the list
_MOST_LISTED = 1000
_NO_TIME = datetime.fromtimestamp(0, UTC)
_ON_MAIN = (Trigger.PUSH, Trigger.SCHEDULE)  # the most telling first
_PIPELINE_SECONDS = 10  # a task's burst of requests shares one answer; no other task sees it


def is_disclosed(pipeline: str, repository: Repository, operator: Operator) -> bool:
    """Whether it may be quoted even if it is private."""
    return repository.private or pipeline in map(str.lower, operator.disclosed_pipelines)


class BuildkiteProvider:
    """For one task. `pipelines` are candidates to poll: one counts if it builds the repository."""

    name = "buildkite"
    can_probe = True

    def __init__(
        self,
        client: BuildkiteClient,
        repository: Repository,
        *,
        pipelines: Iterable[str] = (),
        operator: Operator,
    ) -> None:
        self._client = client
        self._repository = repository
        self._starter = Starter(client, self.owns)
        self._server_url = repository.html_url.rsplit("/", 2)[0]
        self.pipelines: list[str] = []
        self.follow(pipelines)
        self._operator = operator
        self._seen: TTLCache[str, Pipeline | None] = TTLCache(4096, _PIPELINE_SECONDS)
        self._searched: TTLCache[str, bool] = TTLCache(4096, _PIPELINE_SECONDS)  # organizations
        by_repository = {name.lower(): suites for name, suites in operator.test_suites.items()}
        self._suites = by_repository.get(repository.full_name.lower(), ())

    def follow(self, pipelines: Iterable[str]) -> None:
        self.pipelines = sorted({*self.pipelines, *(name.lower() for name in pipelines)})

    async def discover(self, organization: str) -> list[str]:
        """The organization's pipelines that build this repository."""
        found = await self._client.pipelines(organization, self._repository.full_name)
        self._seen.update(found)
        return sorted(name for name, pipeline in found.items() if self._is_own(pipeline))

    async def owns(self, pipeline: str) -> bool:
        return await self._own(pipeline) is not None

    async def is_public(self, name: str) -> bool:
        return _is_public(await self._pipeline(name))

    async def list_builds(self, *, since: datetime | None, limit: int) -> Listing:
        queries: list[Query] = [{}]
        if since:
            queries = [
                {"finished_from": timestamp(since) or ""},
                {"state[]": ["running", "failing"]},
            ]
        lists = [
            (await self._listed(name, query, max(limit, _LEAST_LISTED))).latest(limit)
            for name in self.pipelines
            for query in queries
        ]
        return Listing.joined(lists)

    async def list_pipeline(self, pipeline: str, trigger: Trigger, limit: int) -> Listing:
        """No filter picks a kind, so as many builds are read as it takes, within reason."""
        # A list shows a build that another one triggered as manual, whatever its kind.
        kinds = {trigger, Trigger.MANUAL, *([Trigger.QUEUE] if trigger is Trigger.PUSH else [])}
        for most in (max(2 * limit, _LEAST_LISTED), _MOST_LISTED):
            listed = await self._listed(pipeline, {}, most)
            builds = [build for build in listed.builds if build.trigger in kinds]
            if listed.whole or len(builds) >= limit:
                break
        return Listing(builds, listed.whole).latest(limit)

    async def get_build(self, ref: BuildRef) -> BuildJobs | None:
        name = ref.pipeline.lower()
        if ref.provider != self.name or (pipeline := await self._own(name)) is None:
            return None
        if (raw := await self._client.build(name, ref.number)) is None:
            return None
        build = await self._build(name, pipeline, raw)
        return BuildJobs(build, read_jobs(build, raw.jobs))

    async def pull_build(self, ref: BuildRef) -> PullBuild | None:
        name = ref.pipeline.lower()
        pipeline = await self._own(name)
        raw = await self._client.build(name, ref.number) if pipeline else None
        return await self._pull_build(name, pipeline, raw) if pipeline and raw else None

    async def builds_at(self, sha: str) -> list[PullBuild]:
        return [each for each in await self._of_pulls({"commit": sha}) if each.build.sha == sha]

    async def pull_builds_since(self, since: datetime) -> list[PullBuild]:
        return await self._of_pulls({"finished_from": timestamp(since) or ""})

    async def retried_pull_builds(self, since: datetime) -> list[PullBuild]:
        return await self._of_pulls({"finished_from": timestamp(since) or ""}, retried=True)

    async def _of_pulls(self, query: Query, *, retried: bool = False) -> list[PullBuild]:
        limit = MAX_SEARCHED if retried else MAX_PULL_BUILDS
        found = [
            await self._pull_build(name, pipeline, raw)
            for name in self.pipelines
            if (pipeline := await self._own(name))
            for raw in await self._client.builds(name, query, limit, jobs=retried)
            if not retried or any(job.retried for job in raw.jobs)
        ]
        return list(filter(None, found))

    async def _pull_build(self, name: str, pipeline: Pipeline, raw: RawBuild) -> PullBuild | None:
        """A retry leaves no trace on a build that passed, so none is known to be clean."""
        build = await self._build(name, pipeline, raw, trace=False)
        if build.trigger is not Trigger.ELSEWHERE or build.from_queue or raw.tag or not raw.sha:
            return None
        owner = self._repository.full_name.partition("/")[0]
        return PullBuild(build, f"{owner}:{raw.branch}", raw.pull_number)

    async def find_probe(self, probe: Probe) -> Probed | None:
        """In the commit's existing build on main; that of its push, if there are several."""
        if (ref := probe.build) is None:
            query = {"commit": probe.sha}
            listed = await self._listed(probe.job.pipeline.lower(), query, _LEAST_LISTED)
            builds = [b for b in listed.builds if b.sha == probe.sha and b.trigger in _ON_MAIN]
            best = min(builds, key=lambda build: _ON_MAIN.index(build.trigger), default=None)
            ref = best.ref if best else None
        whole = await self.get_build(ref) if ref else None
        if whole is None or all(job.key != probe.job for job in whole.jobs):
            return None
        return Probed(whole, startable=bool(to_start(probe, whole.jobs)))

    async def resolve(self, link: Link) -> Linked | None:
        if not isinstance(link, BuildkiteLink):
            return None
        ref = BuildRef(self.name, f"{link.organization}/{link.pipeline}", link.number)
        if (whole := await self.get_build(ref)) is None:
            return None
        for wanted in filter(None, (link.job_id, link.step_id)):
            if jobs := tuple(job for job in whole.jobs if wanted.lower() in (job.id, job.step_id)):
                return Linked(whole, jobs)
        return Linked(whole, ())

    async def download_log(self, build: Build, job: Job, to: Path) -> JobLog | None:
        ref, sink = build.ref, Sink(to, MAX_LOG_BYTES)
        urgent = job.state is not JobState.PASSED
        found = await self._client.download_log(ref.pipeline, ref.number, job.id, sink, urgent)
        return JobLog() if found else None

    async def download_junit(self, build: Build, job: Job, log: JobLog, into: Path) -> JUnitFiles:
        where = build.ref.pipeline, build.ref.number, job.id

        async def download(artifact: RawArtifact, to: Path) -> bool:
            sink = Sink(to, MAX_ARTIFACT_BYTES)
            stored = artifact.state == "finished"
            return stored and await self._client.download_artifact(*where, artifact.id, sink)

        artifacts = [a for a in await self._client.artifacts(*where) if _may_be_junit(a, job)]
        return await collect_junit(
            [Upload(a.path or a.filename, a.file_size, partial(download, a)) for a in artifacts],
            into,
        )

    async def analytics_url(self, build: Build, job: JobKey, test: TestId | None) -> str | None:
        name, branch = build.ref.pipeline, self._repository.default_branch
        builds = URL(build.url).parent
        if test is not None:
            if self._client.suites_seen(name) is None and not self._suites:
                await self.get_build(build.ref)
            suites = [*self._suites, *sorted(self._client.suites_seen(name) or ())]
            unique = list(dict.fromkeys(suites))
            if url := await find_test_page(self._client, unique, test, branch, builds.origin()):
                return url
        return str(builds.with_query(branch=branch))

    async def rerun(self, build: Build, job: Job, safe: SafeJobs, *, dry_run: bool = False) -> str:
        return await self._starter.rerun(build, job, safe, dry_run)

    async def start_probe(
        self, probe: Probe, whole: BuildJobs | None, safe: SafeJobs, *, dry_run: bool = False
    ) -> str | None:
        assert whole
        return await self._starter.probe(whole.build, to_start(probe, whole.jobs), safe, dry_run)

    def _is_own(self, pipeline: Pipeline) -> bool:
        builds = pipeline.repository_name(self._server_url) or ""
        return builds.lower() == self._repository.full_name.lower()

    async def _own(self, name: str) -> Pipeline | None:
        pipeline = await self._pipeline(name)
        return pipeline if pipeline and self._is_own(pipeline) else None

    async def _pipeline(self, name: str) -> Pipeline | None:
        name = name.lower()
        organization = name.partition("/")[0]
        several = sum(each.startswith(f"{organization}/") for each in self.pipelines) > 1
        if several and name not in self._seen and organization not in self._searched:
            self._searched[organization] = True
            with suppress(ServiceError):  # one request for all of them, or else one for each
                await self.discover(organization)
        with suppress(KeyError):
            return self._seen[name]
        found = self._seen[name] = await self._client.pipeline(name)
        return found

    async def _listed(self, name: str, query: Query, most: int) -> Listing:
        """Main's and its merge queue's, among the `most` latest builds with such a branch."""
        if (pipeline := await self._own(name)) is None:
            return Listing([], True)
        main = self._repository.default_branch
        query = {**query, "branch[]": [main, f"{queue_prefix(main)}*"]}
        listed = await self._client.builds(name, query, most)
        builds = [await self._build(name, pipeline, raw, trace=False) for raw in listed if raw.sha]
        own = [build for build in builds if build.trigger is not Trigger.ELSEWHERE]
        return Listing(own, len(listed) < most)

    async def _build(
        self, name: str, pipeline: Pipeline, raw: RawBuild, *, trace: bool = True
    ) -> Build:
        trigger = raw.trigger(self._repository.default_branch)
        if trace and trigger is Trigger.MANUAL and not raw.rebuilt_from:
            trigger = await self._inherited_trigger(name, raw)
        return Build(
            ref=BuildRef(self.name, name, raw.number),
            sha=raw.sha,
            branch=raw.branch,
            trigger=trigger,
            url=raw.web_url or f"{_SITE}/{name}/builds/{raw.number}",
            created_at=raw.created_at or raw.finished_at or _NO_TIME,
            finished=raw.finished,
            disclosable=_is_public(pipeline)
            or is_disclosed(name, self._repository, self._operator),
            pipeline_name=pipeline.name,
            revision=f"{raw.state} {raw.blocked} {raw.finished_at}",
        )

    async def _inherited_trigger(self, name: str, raw: RawBuild) -> Trigger:
        """A build that a trigger step made is what its parent is, if that built the same commit."""
        parent_name = f"{name.partition('/')[0]}/{raw.parent_pipeline}"
        if not (raw.parent_pipeline and raw.parent_number and await self.owns(parent_name)):
            return Trigger.MANUAL
        parent = await self._client.build(parent_name, raw.parent_number)
        trigger = parent.trigger(self._repository.default_branch) if parent else Trigger.MANUAL
        same_commit = parent is not None and parent.sha == raw.sha
        return trigger if same_commit or trigger is Trigger.ELSEWHERE else Trigger.MANUAL


def _is_public(pipeline: Pipeline | None) -> bool:
    return pipeline is not None and pipeline.visibility == "public"


def _may_be_junit(artifact: RawArtifact, job: Job) -> bool:
    path = (artifact.path or artifact.filename).lower()
    xml = path.endswith(".xml") and not path.endswith(("coverage.xml", "pom.xml"))
    wanted = xml or (path.endswith(".zip") and may_hold_junit(path))
    return wanted and artifact.job_id in (None, job.id)
