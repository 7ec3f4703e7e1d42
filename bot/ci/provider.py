"""What the bot needs from a CI service, for one repository."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol

from bot.model import Build, BuildRef, Job, JobKey, Link, LogState, TestId


@dataclass(frozen=True, slots=True)
class BuildJobs:
    """A build with its jobs of every attempt. A job that a re-run only copied is not repeated."""

    build: Build
    jobs: tuple[Job, ...]


@dataclass(frozen=True, slots=True)
class Linked:
    """The build that a link points into, and the jobs that it singles out, if any."""

    whole: BuildJobs
    jobs: tuple[Job, ...]


@dataclass(frozen=True, slots=True)
class JUnitFile:
    path: Path
    job_id: str | None  # None when the service does not say, and it cannot be told for sure


class Provider(Protocol):
    """Answers only for this repository's own pipelines; any other looks as if it did not exist."""

    name: str

    async def list_builds(self, *, since: datetime | None, limit: int) -> Sequence[Build]:
        """Builds of main, newest first: those changed after `since`, or just the latest."""

    async def get_build(self, ref: BuildRef) -> BuildJobs | None: ...

    async def resolve(self, link: Link) -> Linked | None:
        """None when the link is another service's or another repository's."""

    async def download_log(self, build: Build, job: Job, to: Path) -> LogState:
        """Stream the log into a file. A transfer that breaks off raises."""

    async def download_junit(self, whole: BuildJobs, job: Job, into: Path) -> Sequence[JUnitFile]:
        """Put the job's JUnit files, if it has any, into a folder."""

    async def analytics_url(self, build: Build, job: JobKey, test: TestId | None) -> str | None:
        """The service's own page for the test, or else the job, on main."""

    async def rerun(self, build: Build, job: Job) -> str:
        """Run the job again, or unblock it if it never ran; return the address to watch."""
