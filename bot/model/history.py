"""What is known about main, as far as one question needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from bot.model.builds import Build, BuildRef, Job, JobKey, JobState
from bot.model.definition import Definition
from bot.model.layout import Execution, Layout
from bot.model.links import Link
from bot.model.outcomes import Counts, Outcome
from bot.model.report import Cause, Report
from bot.model.test_id import TestId


class LogState(StrEnum):
    READ = "read"
    UNREAD = "unread"  # not needed so far, or waiting its turn
    EXPIRED = "expired"
    UNREADABLE = "unreadable"  # too large, or refused


@dataclass(frozen=True, slots=True)
class Targets:
    """What an issue tracks."""

    tests: tuple[TestId, ...] = ()
    jobs: tuple[str, ...] = ()  # must pass as a whole; named as people write them
    seen_in: tuple[str, ...] = ()  # jobs that the report names or links as the tests' home
    needed_in: tuple[tuple[str, str], ...] = ()  # a test's id and a job, from lost history
    guessed_in: tuple[str, ...] = ()  # those of `seen_in` that may be no job's name at all


class Revert(NamedTuple):
    position: int
    undone: int  # the position of the commit that it takes back


@dataclass(frozen=True, slots=True)
class Result:
    test: TestId
    outcome: Outcome
    signatures: frozenset[str] = frozenset()  # of a failure's causes; empty when unknown
    infrastructure: bool = False
    executions: tuple[Execution, ...] = ()


@dataclass(frozen=True, slots=True)
class Run:
    """A job on a commit of main, with what its log said about the tracked tests."""

    build: Build
    job: Job
    position: int  # the commit's place in main's first-parent chain; later is greater
    landed_at: datetime
    log: LogState = LogState.UNREAD
    results: tuple[Result, ...] = ()  # tracked tests, and uncollected files that may hold them
    counts: Counts | None = None
    names_passes: bool = False
    cut_short: bool = False
    signatures: frozenset[str] = frozenset()  # of every cause in the log
    wrappers: frozenset[str] = frozenset()  # those of them that only say something else failed
    infrastructure: bool = False  # the job failed, and only for such causes
    layout: Layout = field(default_factory=Layout)
    outdated: bool = False  # an earlier release read its log, which may now say more
    groups: tuple[tuple[TestId, Execution], ...] = ()  # the tests' files, packages or classes
    definitions: tuple[tuple[TestId, Definition], ...] = ()  # at this commit, where they matter
    reverts: tuple[Revert, ...] = ()  # of main, between the failures that were loaded with it
    bisecting: bool = False  # the bot started it to find a culprit


@dataclass(frozen=True, slots=True)
class History:
    """Every stored run of the jobs that matter, in no particular order.

    Results of a renamed test file carry the name that the issue uses.
    """

    runs: tuple[Run, ...] = ()
    whole_jobs: Mapping[str, frozenset[JobKey]] = field(default_factory=dict)  # Targets.jobs
    home_jobs: frozenset[JobKey] = frozenset()  # Targets.seen_in, and linked failing jobs
    gone_jobs: frozenset[JobKey] = frozenset()  # no longer in their pipeline
    unseen_jobs: tuple[str, ...] = ()  # of Targets.seen_in: no job on main has that name
    # Those that a job's tests may have moved to: its other shards, or itself under a new name.
    heirs: Mapping[JobKey, frozenset[JobKey]] = field(default_factory=dict)
    head: int | None = None  # the position of main's newest commit
    renamed: Mapping[TestId, str] = field(default_factory=dict)  # tracked test: its new file
    deleted: frozenset[TestId] = frozenset()  # tracked tests that main's head no longer defines
    last_build_at: datetime | None = None  # main's newest finished build of any pipeline
    causes: Mapping[str, Cause] = field(default_factory=dict)  # by signature; only disclosable
    complete: bool = True  # False when a read failed or is still to come
    retry_after: float = 0  # seconds that a service has asked for
    # All the jobs, by name, of the builds in which these jobs last failed.
    lineups: Mapping[BuildRef, frozenset[tuple[str, JobState]]] = field(default_factory=dict)

    def root_causes(self, signatures: frozenset[str]) -> frozenset[str]:
        """Unrelated failures share their wrappers, such as "exit code 1"."""
        return signatures.difference(*(run.wrappers for run in self.runs if run.wrappers))


@dataclass(frozen=True, slots=True)
class LinkedLog:
    """A failed job's log, or an attached file, that an issue links to."""

    link: Link
    state: LogState
    report: Report | None = None  # None unless read and disclosable
    build: Build | None = None
    job: Job | None = None
    problem: str | None = None  # why it was not read, in words for the comment
    withheld_tests: tuple[TestId, ...] = ()  # that failed in a log which is not disclosable
