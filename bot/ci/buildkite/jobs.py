"""A build's jobs of every attempt, in the terms that all providers share."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from bot.ci.buildkite.labels import job_names
from bot.ci.buildkite.payloads import RawJob
from bot.model import Build, Job, JobKey, JobState
from bot.parsing.scripts import as_script

_script = lru_cache(maxsize=512)(as_script)  # each build lists the same ones
_STATES = {
    "passed": JobState.PASSED,
    "failed": JobState.FAILED,
    "timed_out": JobState.FAILED,
    "canceled": JobState.CANCELLED,
    **dict.fromkeys(
        ("broken", "skipped", "expired", "blocked", "blocked_failed", "waiting_failed"),
        JobState.NOT_RUN,
    ),
    **dict.fromkeys(("unblocked", "unblocked_failed"), JobState.NOT_RUN),
    **dict.fromkeys(
        ("scheduled", "assigned", "accepted", "running", "canceling", "timing_out"),
        JobState.RUNNING,
    ),
}


def read_jobs(build: Build, listed: Sequence[RawJob]) -> tuple[Job, ...]:
    chains = retry_chains([job for job in listed if job.type == "script" and job.id])
    names = job_names([chain[0] for chain in chains])
    slots = [(names[chain[0].id], chain[0].parallel_group_index or 0) for chain in chains]
    # Steps that nothing tells apart pass only together, like shards.
    widths = {name: count for (name, _), count in reversed(Counter(slots).most_common())}
    seen: Counter[tuple[str, int]] = Counter()
    jobs: list[Job] = []
    for chain, (name, index) in zip(chains, slots, strict=True):
        jobs += (
            Job(
                id=raw.id,
                key=JobKey(build.ref.pipeline, name),
                state=_state(raw, build.finished),
                url=raw.web_url or f"{build.url}#{raw.id}",
                attempt=attempt,
                shard=index * widths[name] + seen[name, index],
                shards=(chain[0].parallel_group_total or 1) * widths[name],
                started_at=raw.started_at,
                finished_at=raw.finished_at,
                step_id=raw.step_id,
                script=_script(raw.command),
            )
            for attempt, raw in enumerate(chain, 1)
        )
        seen[name, index] += 1
    return tuple(jobs)


def retry_chains(jobs: Sequence[RawJob]) -> list[list[RawJob]]:
    """Each job followed by its retries."""
    left = {job.id: job for job in jobs}
    following = {job.retry_of: job.id for job in jobs if job.retry_of in left}
    following |= {job.id: job.retried_in_job_id for job in jobs if job.retried_in_job_id in left}
    retries = set(following.values())
    chains = []
    for first in sorted(jobs, key=lambda job: job.id in retries):
        chain = []
        next_id: str | None = first.id
        while next_id in left:
            chain.append(left.pop(next_id))
            next_id = following.get(next_id)
        if chain:
            chains.append(chain)
    return chains


def _state(job: RawJob, build_finished: bool) -> JobState:
    if job.soft_failed:  # the state beside it may be "passed" or "failed"
        return JobState.SOFT_FAILED
    return _STATES.get(job.state, JobState.NOT_RUN if build_finished else JobState.RUNNING)
