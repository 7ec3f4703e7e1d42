"""Reads a pull request's builds, logs and changes. A fork's log is a stranger's text."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Any

import structlog
from pydantic import TypeAdapter

from bot.ci.provider import BuildJobs, PullBuild
from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import ServiceError, may_pass
from bot.github.code import MAX_PULL_FILES
from bot.github.threads import Pull
from bot.history.model.fingerprint import READERS_VERSION
from bot.history.model.pull_jobs import MAX_TESTS, PullJob, failed_tests, latest_jobs
from bot.history.store import builds, codec
from bot.history.store.logs import MAY_YET_APPEAR, StoredJob
from bot.history.store.outcomes import TestIndex
from bot.history.sync.assertions import locate_assertions
from bot.history.sync.logs import fetch_job
from bot.model import Build, BuildRef, Job, LogState, Outcome, Report, TestId, same_path

KEPT = timedelta(days=7)
MAX_BUILDS = 30  # of one commit whose jobs are read
MAX_MESSAGES, MAX_MESSAGE = 100, 4000  # commits, and characters of each

_JOBS, _REFS = TypeAdapter(tuple[Job, ...]), TypeAdapter(list[BuildRef])
_BUILDS = TypeAdapter(list[PullBuild])

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class PullRuns:
    builds: tuple[Build, ...] = ()
    jobs: tuple[PullJob, ...] = ()


@dataclass(frozen=True, slots=True)
class PullChanges:
    base: str | None  # the newest commit of main that it contains
    paths: tuple[str, ...] | None  # None: GitHub does not list them all
    messages: tuple[str, ...] = ()  # of its commits

    def touches(self, file: str) -> bool:
        return self.paths is None or any(same_path(file, path) for path in self.paths)


_CHANGES = TypeAdapter(PullChanges)


async def note_build(repo: RepoContext, build: Build) -> None:
    """A webhook may tell of a build that no list has yet."""
    key = cache.key("pull-builds", build.sha)
    known = _REFS.validate_python(await repo.cached(key) or [])
    if build.ref not in known:
        await repo.cache(key, _REFS.dump_python([*known, build.ref], mode="json"), KEPT)


async def read_runs(
    repo: RepoContext, pull: Pull, *, clean_too: bool = False, afresh: bool = True
) -> PullRuns:
    """Of its newest commit. Unless asked for, the jobs of pipelines that went well are left out.

    Without `afresh`, the last list of builds will do if they had all finished.
    """
    found = [each for each in await _builds_at(repo, pull.sha, afresh) if _is_of(each, pull)]
    eventful = {each.build.ref.pipeline for each in found if clean_too or not each.clean}
    wanted = [each.build for each in found if each.build.ref.pipeline in eventful][:MAX_BUILDS]
    jobs = latest_jobs([(build, await jobs_of(repo, build)) for build in wanted])
    return PullRuns(tuple(each.build for each in found), tuple(jobs))


async def read_changes(repo: RepoContext, pull: Pull) -> PullChanges:
    key = cache.key("pull-changes", pull.number, pull.sha)
    if known := await repo.cached(key):
        return _CHANGES.validate_python(known)
    files = await repo.api.pull_files(pull.number)
    paths = tuple(path for file in files for path in (file.path, file.previous_path) if path)
    compared = await repo.api.compare(
        repo.repository.default_branch, pull.sha, commits=MAX_MESSAGES
    )
    base = (compared and compared.merge_base) or pull.base_sha
    messages = tuple(each[:MAX_MESSAGE] for each in compared.messages) if compared else ()
    changes = PullChanges(base, paths if len(files) < MAX_PULL_FILES else None, messages)
    await repo.cache(key, _CHANGES.dump_python(changes, mode="json"), KEPT)
    return changes


async def read_log(
    repo: RepoContext, build: Build, job: Job, tests: Collection[TestId] = ()
) -> Report | LogState:
    """Its failures, and the results of these tests. UNREAD: it may yet be had."""
    key = cache.key("pull-log", job.url, READERS_VERSION)
    known = await repo.cached(key) or {}
    asked = codec.load_tests(known.get("asked", ()))
    if "state" in known:
        return LogState(known["state"])
    if known and set(asked).issuperset(tests):
        return _load(known)
    key_id = (await repo.db.read(builds.main_keys, repo.ref.id)).get(job.key, 0)
    reading = await fetch_job(repo, StoredJob(0, key_id, build, job, LogState.UNREAD))
    if reading.report is None:
        recent = job.finished_at and abs(repo.now() - job.finished_at) < MAY_YET_APPEAR
        if recent and reading.state is LogState.EXPIRED:
            return LogState.UNREAD
        await repo.cache(key, {"state": reading.state.value}, KEPT)
        return reading.state
    causes = await locate_assertions(repo, reading.report.causes, build.sha, ran_there=True)
    kept = _dump(replace(reading.report, causes=causes), (*asked, *tests))
    await repo.cache(key, kept, KEPT)
    return _load(kept)


async def read_retry(repo: RepoContext, retry: PullJob) -> dict[str, Report | LogState]:
    red = retry.failed_before[-1]
    before = await read_log(repo, retry.build, red)
    if not (isinstance(before, Report) and (tests := failed_tests(before)[:MAX_TESTS])):
        return {}
    return {red.url: before, retry.job.url: await read_log(repo, retry.build, retry.job, tests)}


async def _builds_at(repo: RepoContext, sha: str, afresh: bool) -> list[PullBuild]:
    key = cache.key("pull-builds-listed", sha)
    known = [] if afresh else _BUILDS.validate_python(await repo.cached(key) or [])
    if known and all(_is_settled(each.build) for each in known):
        return known
    found = await _list_builds(repo, sha)
    await repo.cache(key, _BUILDS.dump_python(found, mode="json"), KEPT)
    return found


def _is_settled(build: Build) -> bool:
    """A pipeline on Buildkite may have turned private since."""
    return build.finished and build.ref.provider == "actions"


async def _list_builds(repo: RepoContext, sha: str) -> list[PullBuild]:
    found: dict[BuildRef, PullBuild | None] = {}
    for provider in repo.providers.values():
        try:
            found |= {each.build.ref: each for each in await provider.builds_at(sha)}
        except ServiceError as error:
            if may_pass(error):
                raise
            log.info("builds could not be listed", service=provider.name, reason=str(error))
    for ref in _REFS.validate_python(await repo.cached(cache.key("pull-builds", sha)) or []):
        listed = found.get(ref)
        if ref.provider in repo.providers and not (listed and listed.build.finished):
            found[ref] = await repo.providers[ref.provider].pull_build(ref)
    return list(filter(None, found.values()))


def _is_of(found: PullBuild, pull: Pull) -> bool:
    """Anyone can push the same commit to a fork, and have it built there with other workflows."""
    return found.number in (None, pull.number) and found.source_id in (None, pull.source_id)


async def jobs_of(repo: RepoContext, build: Build) -> Sequence[Job]:
    key = cache.key("pull-jobs", build.ref, build.revision)
    if (known := await repo.cached(key)) is not None:
        return _JOBS.validate_python(known)
    whole = await repo.providers[build.ref.provider].get_build(build.ref) or BuildJobs(build, ())
    if build.finished and whole.build.revision == build.revision:
        await repo.cache(key, _JOBS.dump_python(whole.jobs, mode="json"), KEPT)
    return whole.jobs


def _dump(report: Report, asked: Iterable[TestId]) -> dict[str, Any]:
    wanted = TestIndex(asked := tuple(asked))
    own = [item for item in report.results.items() if wanted.overlaps(item[0])]
    own = own[: codec.MAX_KEPT_FAILURES]
    return {
        **codec.dump_report(report),
        "asked": codec.dump_tests(asked),
        "own": codec.dump_tests(test for test, _ in own),
        "own outcomes": [outcome.value for _, outcome in own],
    }


def _load(data: dict[str, Any]) -> Report:
    report = codec.load_report(data)
    own = zip(codec.load_tests(data["own"]), map(Outcome, data["own outcomes"]), strict=True)
    return replace(report, results={**report.results, **dict(own)})
