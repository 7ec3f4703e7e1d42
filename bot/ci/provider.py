"""What the bot needs from a CI service, for one repository."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Protocol

from bot.model import Build, BuildRef, Job, JobKey, Link, Probe, Releases, TestId, Trigger
from bot.redaction import redact_name
from bot.rules.patterns import fullmatch, search
from bot.rules.schema import ReleaseGuard

MAX_PULL_BUILDS = 100  # in one list
MAX_SEARCHED = 1000  # GitHub lists no more
_MAX_NAMED = 20


class WouldRelease(Exception):
    """Nothing was started, because other jobs might have run too."""

    def __init__(self, releases: Releases) -> None:
        super().__init__(f"{releases.count} other jobs might run")
        self.releases = releases


@dataclass(frozen=True, slots=True)
class SafeJobs:
    """What a repository lets the bot start besides the job that it wants."""

    rules: ReleaseGuard

    def require(
        self, released: Iterable[str], *, private: bool = False, other_gates: bool = False
    ) -> None:
        """Raise WouldRelease unless the rules allow every one of these jobs."""
        unsafe = [name for name in dict.fromkeys(released) if not self.allows(name)]
        if unsafe:
            shown = () if private else tuple(map(redact_name, unsafe[:_MAX_NAMED]))
            hint = other_gates and not self.rules.own_block_steps
            raise WouldRelease(Releases(len(unsafe), shown, hint))

    def allows(self, job: str) -> bool:
        """By its whole name: `smoke test` must not allow "Deploy and smoke test"."""
        return any(job == each or fullmatch(each, job) for each in self.rules.safe_jobs)

    def is_own_block_step(self, key: str) -> bool:
        return any(search(pattern, key) for pattern in self.rules.own_block_steps)


@dataclass(frozen=True, slots=True)
class BuildJobs:
    """A build with its jobs of every attempt. A job that a re-run only copied is not repeated."""

    build: Build
    jobs: tuple[Job, ...]


@dataclass(frozen=True, slots=True)
class Listing:
    """Builds of main and of its merge queue, newest first."""

    builds: Sequence[Build]
    whole: bool  # no limit left any out

    def latest(self, limit: int) -> "Listing":
        """The queue's builds, many of which never land, take no places from main's."""
        queued = [build for build in self.builds if build.from_queue][:limit]
        others = [build for build in self.builds if not build.from_queue][:limit]
        whole = self.whole and len(queued) + len(others) == len(self.builds)
        return Listing.joined([Listing([*queued, *others], whole)])

    @staticmethod
    def joined(lists: Sequence["Listing"]) -> "Listing":
        builds = {build.ref: build for each in lists for build in each.builds}.values()
        newest_first = sorted(builds, key=lambda b: (b.created_at, b.ref.number), reverse=True)
        return Listing(newest_first, all(each.whole for each in lists))


@dataclass(frozen=True, slots=True)
class Linked:
    """The build that a link points into, and the jobs that it singles out, if any."""

    whole: BuildJobs
    jobs: tuple[Job, ...]


@dataclass(frozen=True, slots=True)
class PullBuild:
    """A build of a pull request, or of a branch that may have one."""

    build: Build
    head: str  # "owner:branch"
    number: int | None = None  # of the pull request, where the service itself says it
    source_id: int | None = None  # of the repository that the branch is in, likewise
    clean: bool = False  # it ended without a failure, at its first try


@dataclass(frozen=True, slots=True)
class Probed:
    whole: BuildJobs | None  # the build that the probe runs in, once there is one
    startable: bool  # it has not started, and asking cannot start it twice


@dataclass(frozen=True, slots=True)
class JobLog:
    """A log that was downloaded."""

    uploads: frozenset[int] = frozenset()  # artifacts that it names, where no API gives their job
    timed_out: bool = False  # it says so, which the job's state may not
    checkouts: frozenset[str] = frozenset()  # the commits, in a build that is not main's


@dataclass(frozen=True, slots=True)
class JUnitFiles:
    paths: Sequence[Path] = ()
    problem: str | None = None  # why there may be more, which could hold a failure


class Provider(Protocol):
    """Answers only for this repository's own pipelines; any other looks as if it did not exist."""

    name: str

    async def list_builds(self, *, since: datetime | None, limit: int) -> Listing:
        """Those changed after `since`, or just the latest.

        The limit is on each list that the service keeps: an event of Actions, or a pipeline.
        """

    async def list_pipeline(self, pipeline: str, trigger: Trigger, limit: int) -> Listing:
        """One pipeline's latest builds of one kind. The merge queue's go with pushes."""

    async def get_build(self, ref: BuildRef) -> BuildJobs | None: ...

    async def pull_build(self, ref: BuildRef) -> PullBuild | None: ...

    async def builds_at(self, sha: str) -> list[PullBuild]:
        """Those of a pull request's commit. The list may lag."""

    async def pull_builds_since(self, since: datetime) -> list[PullBuild]:
        """The latest that ended after that time."""

    async def retried_pull_builds(self, since: datetime) -> list[PullBuild]:
        """Those in which a job was run again, among the latest `MAX_SEARCHED` of each list."""

    async def resolve(self, link: Link) -> Linked | None:
        """None when the link is another service's or another repository's."""

    async def download_log(self, build: Build, job: Job, to: Path) -> JobLog | None:
        """Stream the log into a file; None if it has expired. A partial transfer raises."""

    async def download_junit(self, build: Build, job: Job, log: JobLog, into: Path) -> JUnitFiles:
        """Put the JUnit files that are surely this job's into a folder."""

    async def analytics_url(self, build: Build, job: JobKey, test: TestId | None) -> str | None:
        """The service's own page for the test, or else the job, on main."""

    async def rerun(self, build: Build, job: Job, safe: SafeJobs, *, dry_run: bool = False) -> str:
        """Run the job again, or unblock it if it never ran; return the address to watch.

        Raises WouldRelease if that may start a job which is not safe. A dry run stops after that.
        """

    @property
    def can_probe(self) -> bool:
        """Whether it is set up to run a job at an earlier commit of main."""

    async def find_probe(self, probe: Probe) -> Probed | None:
        """None when the job cannot be run at that commit."""

    async def start_probe(
        self, probe: Probe, whole: BuildJobs | None, safe: SafeJobs, *, dry_run: bool = False
    ) -> str | None:
        """Like `rerun`, with the build that `find_probe` gave. None when nothing would start it."""
