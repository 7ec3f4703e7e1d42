"""One repository's workflow runs."""

from collections.abc import Collection
from datetime import datetime
from functools import partial
from pathlib import Path
from urllib.parse import quote, urlencode

from bot.ci.actions.artifacts import possible_uploaders, uploads_in_log
from bot.ci.actions.checkouts import checked_out
from bot.ci.actions.dependents import Dependents, Workflow
from bot.ci.actions.jobs import RunJob, read_jobs
from bot.ci.actions.log_archives import LogArchives
from bot.ci.actions.probes import Probes
from bot.ci.actions.runs import RunLists
from bot.ci.actions.time_outs import TimeOuts, log_shows_time_out
from bot.ci.junit_files import Upload, collect_junit, may_hold_junit
from bot.ci.provider import (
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
from bot.github import Artifact, RepoApi
from bot.github.http import MIB
from bot.model import (
    STOPPED_STATES,
    ActionsLink,
    Build,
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
from bot.shares import in_thread

_SMALL_ARTIFACT = MIB  # worth a look whatever its name


class ActionsProvider:
    name = "actions"

    def __init__(
        self,
        api: RepoApi,
        repository: Repository,
        bisect: str | None = None,
        own: Collection[str] = (),
        *,
        frugal: bool = False,
    ) -> None:
        """`bisect` is the file name of the workflow that runs probes. `own` ones run the bot.

        `frugal` spends bytes to save requests.
        """
        self._api = api
        self._repository = repository
        self._own = own
        self.lists = RunLists(api, repository, bisect, own)
        self.can_probe = bisect is not None
        self._probes = Probes(api, repository, bisect or "", own)
        self._jobs: dict[int, list[RunJob]] = {}
        self._archives = LogArchives(api) if frugal else None

    async def list_builds(self, *, since: datetime | None, limit: int) -> Listing:
        return await self.lists.filtered(since, limit)

    async def list_pipeline(self, pipeline: str, trigger: Trigger, limit: int) -> Listing:
        return await self.lists.of_pipeline(pipeline, trigger, limit)

    async def get_build(self, ref: BuildRef) -> BuildJobs | None:
        return await self._whole(ref.number) if ref.provider == self.name else None

    async def pull_build(self, ref: BuildRef) -> PullBuild | None:
        run = await self._api.run(ref.number)
        return self.lists.pull_build(run) if run else None

    async def builds_at(self, sha: str) -> list[PullBuild]:
        return [each for each in await self.lists.of_pulls(head_sha=sha) if each.build.sha == sha]

    async def pull_builds_since(self, since: datetime) -> list[PullBuild]:
        return await self.lists.of_pulls(since)

    async def retried_pull_builds(self, since: datetime) -> list[PullBuild]:
        return await self.lists.retried(since)

    async def resolve(self, link: Link) -> Linked | None:
        # The link's name for the repository may be an old one. Run ids are unique on the server,
        # and only this repository is asked, so another's run is not found.
        if not isinstance(link, ActionsLink) or (whole := await self._whole(link.run_id)) is None:
            return None
        jobs = self._jobs[link.run_id]
        if link.job_id is not None:
            jobs = [job for job in jobs if any(each.id == link.job_id for each in job.listings)]
        elif link.attempt is not None:
            jobs = [j for j in jobs if any(each.run_attempt == link.attempt for each in j.listings)]
            jobs = [job for job in jobs if job.job.state is JobState.FAILED]
        else:
            jobs = []
        return Linked(whole, tuple(each.job for each in jobs))

    async def download_log(self, build: Build, job: Job, to: Path) -> JobLog | None:
        unpacked = await self._from_archive(build, job, to)
        if not (unpacked or await self._api.download_log(int(job.id), to)):
            return None
        stopped = job.state in STOPPED_STATES
        timed_out = stopped and await in_thread(log_shows_time_out, to)
        apart = build.trigger is Trigger.ELSEWHERE
        checkouts = await in_thread(checked_out, to) if apart else frozenset()
        return JobLog(await in_thread(uploads_in_log, to), timed_out, checkouts)

    async def download_junit(self, build: Build, job: Job, log: JobLog, into: Path) -> JUnitFiles:
        async def download(artifact: Artifact, to: Path) -> bool:
            return not artifact.expired and await self._api.download_artifact(artifact.id, to)

        artifacts = await self._artifacts(build, job, log)
        return await collect_junit(
            [Upload(a.name, a.size_in_bytes, partial(download, a)) for a in artifacts], into
        )

    async def analytics_url(self, build: Build, job: JobKey, test: TestId | None) -> str | None:
        """Actions has no page for a test or a job, so this is the workflow's runs on main."""
        folder, _, file = job.pipeline.rpartition("/")
        workflow = f"/workflows/{quote(file, safe='')}" if folder == ".github/workflows" else ""
        query = urlencode({"query": f"branch:{self._repository.default_branch}"})
        return f"{self._repository.html_url}/actions{workflow}?{query}"

    async def rerun(self, build: Build, job: Job, safe: SafeJobs, *, dry_run: bool = False) -> str:
        # GitHub re-runs only jobs of the newest attempt, where this one may have another id.
        jobs = await self._read_jobs(build)
        same = [each for each in jobs if (each.job.key, each.job.shard) == (job.key, job.shard)]
        if not same:
            raise ServiceError("the job is no longer in its run", 404)
        wanted = same[-1]
        others = [
            each.source.name
            for each in jobs
            if (each.job.key, each.job.shard) != (job.key, job.shard)
        ]
        workflow = Workflow(build.ref.pipeline, build.sha, build.branch, build.pipeline_name)
        try:
            released = await Dependents(
                self._api, workflow, wanted.source.name, others, self._own
            ).find()
        except ServiceError as error:
            if not error.transient:
                raise
            # Passed on as it is, it would read as a re-run that may have started.
            raise ServiceError(f"the workflow files could not be read: {error}", 424) from error
        safe.require(released)
        if not dry_run:
            await self._api.rerun_job(wanted.listings[-1].id)
        return build.url

    async def find_probe(self, probe: Probe) -> Probed:
        run_id = await self._probes.find(probe)
        whole = await self._whole(run_id) if run_id else None
        return Probed(whole, startable=not (run_id or probe.sent))

    async def start_probe(
        self, probe: Probe, whole: BuildJobs | None, safe: SafeJobs, *, dry_run: bool = False
    ) -> str:
        return await self._probes.start(probe, safe, dry_run)

    async def _whole(self, run_id: int) -> BuildJobs | None:
        run = await self._api.run(run_id)
        return await self.with_jobs(self.lists.build(run)) if run else None

    async def with_jobs(self, build: Build) -> BuildJobs:
        """Of a run that has just been read."""
        jobs = await TimeOuts(self._api, build).settle(await self._read_jobs(build))
        self._jobs[build.ref.number] = jobs
        return BuildJobs(build, tuple(each.job for each in jobs))

    async def _read_jobs(self, build: Build) -> list[RunJob]:
        jobs = self._jobs[build.ref.number] = read_jobs(
            build, await self._api.jobs(build.ref.number)
        )
        return jobs

    async def _from_archive(self, build: Build, job: Job, to: Path) -> bool:
        if self._archives is None or not build.finished:
            return False
        return await self._archives.extract(
            build.ref.number, await self._jobs_beside(build, job), job, to
        )

    async def _jobs_beside(self, build: Build, job: Job) -> list[RunJob]:
        jobs = self._jobs.get(build.ref.number, [])
        known = any(each.job.id == job.id and each.job.finished_at for each in jobs)
        return jobs if known else await self._read_jobs(build)

    async def _artifacts(self, build: Build, job: Job, log: JobLog) -> list[Artifact]:
        """The job's own that may hold results. Another job's pass must not be taken for its own."""
        listed = await self._api.artifacts(build.ref.number)
        if not listed:
            return []
        if log.uploads:
            own = [artifact for artifact in listed if artifact.id in log.uploads]
        else:
            jobs = await self._jobs_beside(build, job)
            own = [a for a in listed if [u.job.id for u in possible_uploaders(a, jobs)] == [job.id]]
        own = [a for a in own if may_hold_junit(a.name) or a.size_in_bytes <= _SMALL_ARTIFACT]
        return sorted(own, key=lambda artifact: not may_hold_junit(artifact.name))
