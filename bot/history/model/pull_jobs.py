"""What the jobs of a pull request's commit have come to. None of it is main's history."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.model import COMPLETED_STATES, Build, Job, JobKey, JobState, Outcome, Report, TestId

MAX_TESTS = 100  # of one job, that are compared with main


@dataclass(frozen=True, slots=True)
class PullJob:
    """One shard of a job."""

    build: Build
    job: Job  # its newest attempt that passed or failed, or else its newest
    failed_before: tuple[Job, ...] = ()  # attempts in the same build
    running: bool = False  # a newer attempt is

    @property
    def failed(self) -> bool:
        return self.job.state is JobState.FAILED

    @property
    def healed(self) -> bool:
        return self.job.state is JobState.PASSED and bool(self.failed_before)


def failed_tests(report: Report) -> list[TestId]:
    return [test for test in report.tests if report.results.get(test) is not Outcome.FLAKY]


def latest_jobs(builds: Iterable[tuple[Build, Iterable[Job]]]) -> list[PullJob]:
    """A commit may be built twice, and a build that was cancelled or skipped takes nothing back."""
    attempts: dict[tuple[JobKey, int], list[tuple[Build, Job]]] = defaultdict(list)
    for build, jobs in sorted(builds, key=lambda each: (each[0].created_at, each[0].ref.number)):
        for job in sorted(jobs, key=lambda job: job.attempt):
            if job.state is not JobState.NOT_RUN:
                attempts[job.key, job.shard].append((build, job))
    found = []
    for its in attempts.values():
        build, job = next(
            (each for each in its[::-1] if each[1].state in COMPLETED_STATES), its[-1]
        )
        earlier = (j for b, j in its if b is build and j is not job and j.state is JobState.FAILED)
        found.append(PullJob(build, job, tuple(earlier), its[-1][1].state is JobState.RUNNING))
    return found
