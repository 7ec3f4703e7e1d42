"""Retries and unblocks jobs: the only writes to Buildkite."""

from collections.abc import Awaitable, Callable, Sequence

from bot.ci.buildkite.client import BuildkiteClient
from bot.ci.buildkite.gates import closed_gates, gate_of, released
from bot.ci.buildkite.jobs import retry_chains
from bot.ci.buildkite.payloads import RawBuild, RawJob
from bot.ci.provider import SafeJobs
from bot.errors import ServiceError
from bot.model import Build, BuildRef, Job, JobState, Probe

_HELD = ("blocked", "waiting", "pending")
_MAX_PARENTS = 5
_PARENT = "the triggering build"  # its pipeline may be private, so its jobs are never named


def to_start(probe: Probe, jobs: Sequence[Job]) -> list[Job]:
    """The job's shards that have not run since the probe was made up."""
    newest = {job.shard: job for job in jobs if job.key == probe.job}.values()
    if all(job.state is JobState.NOT_RUN for job in newest):
        return list(newest)
    return [job for job in newest if job.id in probe.earlier]


class Starter:
    """Each write is preceded by the release guard, and raises WouldRelease if that objects."""

    def __init__(self, client: BuildkiteClient, owns: Callable[[str], Awaitable[bool]]) -> None:
        self._client = client
        self._owns = owns

    async def rerun(self, build: Build, job: Job, safe: SafeJobs, dry_run: bool) -> str:
        newest, raw = await self._newest_attempt(build.ref, job)
        if newest.state in ("passed", "failed", "timed_out", "canceled", "expired"):
            await self._guard(build, raw, newest, None, safe)
            return (None if dry_run else await self._retry(build.ref, job, newest)) or build.url
        if await self._open_gate(build, raw, newest, safe, dry_run):
            newest, raw = await self._newest_attempt(build.ref, job)
            if not dry_run and newest.state == "blocked" and closed_gates(raw.jobs):
                raise ServiceError("one block step was opened, but another holds the job", 422)
        elif newest.state in ("blocked", "broken", "skipped") or newest.state.endswith("_failed"):
            problem = f"the job is {newest.state}, and no block step was found that would start it"
            raise ServiceError(problem, 422)
        return newest.web_url or build.url  # it is on its way

    async def probe(
        self, build: Build, jobs: Sequence[Job], safe: SafeJobs, dry_run: bool
    ) -> str | None:
        """Opens the block step of jobs that never ran, or else retries each."""
        url = None
        try:
            for job in jobs:
                newest, raw = await self._newest_attempt(build.ref, job)
                if job.state is JobState.NOT_RUN:
                    opened = await self._open_gate(build, raw, newest, safe, dry_run)
                    return newest.web_url or build.url if opened else None
                if newest.id == job.id:  # else someone has just retried it
                    await self._guard(build, raw, newest, None, safe)
                    if not dry_run:
                        await self._retry(build.ref, job, newest)
                url = build.url
        except ServiceError as error:
            if error.status not in (400, 404, 422):  # as when a job that passed allows no retry
                raise
        return url

    async def _guard(
        self, build: Build, raw: RawBuild, job: RawJob, gate: RawJob | None, safe: SafeJobs
    ) -> None:
        jobs = released(raw.jobs, job, gate, safe)
        other_gates = bool(jobs) and any(each != gate for each in closed_gates(raw.jobs))
        if await self._may_release_in_parent(build.ref, raw, safe):
            jobs.append(_PARENT)
        safe.require(jobs, private=not build.disclosable, other_gates=other_gates)

    async def _may_release_in_parent(self, ref: BuildRef, raw: RawBuild, safe: SafeJobs) -> bool:
        """A trigger step passes when its build does, and what waits for that step then runs."""
        for _ in range(_MAX_PARENTS):
            if not (raw.parent_pipeline and raw.parent_number):
                return raw.source == "trigger_job"
            name = f"{ref.pipeline.partition('/')[0]}/{raw.parent_pipeline}"
            if (parent := await self._read(name, raw.parent_number)) is None:
                return True
            if any(each.is_async and each.triggered_url == raw.url for each in parent.jobs):
                return False
            if not all(map(safe.allows, released(parent.jobs, None, None, safe))):
                return True
            raw = parent
        return True

    async def _retry(self, ref: BuildRef, job: Job, newest: RawJob) -> str:
        try:
            return (await self._client.retry(ref.pipeline, ref.number, newest.id)).web_url
        except ServiceError as error:
            if not _may_have_worked(error):
                raise
            latest, _ = await self._newest_attempt(ref, job)
            if latest.id == newest.id:
                raise
            return latest.web_url

    async def _open_gate(
        self, build: Build, raw: RawBuild, job: RawJob, safe: SafeJobs, dry_run: bool
    ) -> bool:
        if job.state not in _HELD or (gate := gate_of(job, raw.jobs, safe)) is None:
            return False
        await self._guard(build, raw, job, gate, safe)
        try:
            if not dry_run:
                await self._client.unblock(build.ref.pipeline, build.ref.number, gate.id)
        except ServiceError as error:
            if not (_may_have_worked(error) and await self._is_open(build.ref, gate)):
                raise
        return True

    async def _is_open(self, ref: BuildRef, gate: RawJob) -> bool:
        raw = await self._client.build(ref.pipeline, ref.number)
        return any(j.id == gate.id and j.state == "unblocked" for j in (raw.jobs if raw else ()))

    async def _newest_attempt(self, ref: BuildRef, job: Job) -> tuple[RawJob, RawBuild]:
        if raw := await self._read(ref.pipeline, ref.number):
            for chain in retry_chains(raw.jobs):
                if any(each.id == job.id for each in chain):
                    return chain[-1], raw
        raise ServiceError("the job is no longer in its build", 404)

    async def _read(self, pipeline: str, number: int) -> RawBuild | None:
        return await self._client.build(pipeline, number) if await self._owns(pipeline) else None


def _may_have_worked(error: ServiceError) -> bool:
    """After a lost reply aiohttp sends a PUT again, which is refused if the first one arrived."""
    return error.transient or error.status in (400, 422)
