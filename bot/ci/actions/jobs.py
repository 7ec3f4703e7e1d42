"""A run's jobs of every attempt, in the terms that all providers share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.ci.actions.shards import Shard, find_shards
from bot.github import WorkflowJob
from bot.github.actions import JobStep
from bot.model import Build, Job, JobKey, JobState

_STATES = {
    "success": JobState.PASSED,
    "failure": JobState.FAILED,
    "timed_out": JobState.FAILED,
    "startup_failure": JobState.FAILED,
    "cancelled": JobState.CANCELLED,
}


@dataclass(frozen=True, slots=True)
class RunJob:
    job: Job
    source: WorkflowJob
    shard: Shard
    listings: list[WorkflowJob]  # itself, and the copies that partial re-runs made of it


def read_jobs(build: Build, listed: Sequence[WorkflowJob]) -> list[RunJob]:
    shards = find_shards({each.name for each in listed})
    unique = {each.id: each for each in listed}.values()
    namesakes = Counter((each.name, each.run_attempt) for each in unique)
    widths = {name: count for (name, _), count in reversed(namesakes.most_common())}
    seen: Counter[tuple[str, int]] = Counter()
    by_name: dict[str, list[RunJob]] = {}
    for source in sorted(unique, key=lambda each: (each.run_attempt, each.id)):
        place = seen[source.name, source.run_attempt]
        seen[source.name, source.run_attempt] += 1
        earlier = by_name.setdefault(source.name, [])
        if original := next((each for each in earlier if _is_copy(source, each.source)), None):
            original.listings.append(source)
            continue
        # Jobs with one name cannot be told apart, so like shards they pass only together.
        shard, width = shards[source.name], widths[source.name]
        job = Job(
            id=str(source.id),
            key=JobKey(build.ref.pipeline, shard.name),
            state=_state(source),
            url=source.url or f"{build.url}/job/{source.id}",
            attempt=source.run_attempt,
            shard=shard.index * width + place,
            shards=shard.total * width,
            started_at=source.started_at,
            finished_at=source.completed_at,
            steps=tuple((step.name, _state(step)) for step in source.steps if source.conclusion),
        )
        earlier.append(RunJob(job, source, shard, [source]))
    return [each for group in by_name.values() for each in group]


def _is_copy(later: WorkflowJob, earlier: WorkflowJob) -> bool:
    """A partial re-run lists the jobs that it left alone again, with new ids and the old times."""
    return (
        later.run_attempt > earlier.run_attempt
        and later.conclusion is not None
        and later.conclusion == earlier.conclusion
        and (later.started_at, later.completed_at) == (earlier.started_at, earlier.completed_at)
    )


def _state(job: WorkflowJob | JobStep) -> JobState:
    if job.conclusion is None:
        return JobState.NOT_RUN if job.status == "completed" else JobState.RUNNING
    return _STATES.get(job.conclusion, JobState.NOT_RUN)
