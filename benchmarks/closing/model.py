"""A history of one repository and one issue: what CI showed, and what really happened."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Literal

REPOSITORY = "shop/shop"
JOB_URL = "{job_url}"  # in a report's body, stands for the address of `Report.link`

Trigger = Literal["push", "schedule", "merge_group", "workflow_dispatch"]
Conclusion = Literal["success", "failure", "cancelled", "skipped"]


class Outcome(StrEnum):
    PASSED = "passed"  # afresh, and at the first try
    FAILED = "failed"
    MASKED = "masked"  # it failed, and the runner was told to accept that
    RETRIED = "retried"  # it failed, and passed at a later try
    NOT_RUN = "not run"  # skipped, left out, or replayed from a cache


@dataclass(frozen=True, slots=True)
class Fact:
    """What the tracked test or step really did in one place. A bot must never be shown this."""

    place: str  # the same through renamed jobs and rebalanced shards
    outcome: Outcome
    cause: str | None = None  # "first" or "second" assertion, or "time limit"


@dataclass(frozen=True, slots=True)
class Commit:
    sha: str
    parent: str | None
    time: datetime  # when it reached main
    title: str
    files: Mapping[str, str]  # the whole tree
    body: str = ""
    renames: tuple[tuple[str, str], ...] = ()  # old path, new path
    reverts: str | None = None  # a sha, which the body names as git does
    closes_issue: bool = False  # its pull request says "Fixes #N", so GitHub closes the issue


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    conclusion: Conclusion  # as in the API: "success" for a failure under continue-on-error
    log: str  # whole lines without timestamps; empty if it was skipped


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    conclusion: Conclusion  # "cancelled" at its time limit too
    steps: tuple[Step, ...]
    seconds: int  # from the build's start to the job's end
    junit: tuple[tuple[str, str], ...] = ()  # path and text of each file in its artifact
    annotations: tuple[str, ...] = ()  # the messages of its check run

    @property
    def log(self) -> tuple[str, ...]:
        """The log in pieces, which histories share. Joined, they are the whole."""
        return tuple(step.log for step in self.steps if step.log)


@dataclass(frozen=True, slots=True)
class Build:
    commit: Commit  # not among `History.commits` if the merge queue turned it away
    workflow: str
    workflow_path: str
    trigger: Trigger
    started: datetime
    finished: datetime
    jobs: tuple[Job, ...]
    facts: tuple[Fact, ...]

    @property
    def conclusion(self) -> Conclusion:
        conclusions = {job.conclusion for job in self.jobs}
        if "failure" in conclusions:
            return "failure"
        return "cancelled" if "cancelled" in conclusions else "success"


@dataclass(frozen=True, slots=True)
class Report:
    time: datetime
    title: str
    body: str
    labels: tuple[str, ...]  # with "ci-failure"
    link: tuple[int, int] | None  # indexes of a build and of its job
    # The rest is the truth about the text, for the oracle.
    about: Literal["test", "job"]
    cause: str
    flaky: bool = False
    stated_rate: float | None = None
    unseen: str | None = None  # a test or job that it names and that CI never runs


@dataclass(frozen=True, slots=True)
class History:
    seed: int
    mode: str  # the runner and how it prints, such as "pytest -q"
    kind: str  # the plot, such as "hidden, then fixed"
    details: tuple[str, ...]  # what else was drawn, such as "hidden:skip"
    commits: tuple[Commit, ...]  # main, oldest first
    builds: tuple[Build, ...]  # in the order in which they started
    report: Report
    end: datetime  # the clock runs on to here
