"""Follows an issue's links to the logs of failed jobs, and to attached files."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import timedelta
from typing import Any

from bot.ci.provider import Linked
from bot.context.pool import ATTACHMENT_CPU_SECONDS, is_small
from bot.context.repo import RepoContext
from bot.context.scratch import scratch_folder
from bot.db import cache
from bot.db.cache import LASTING
from bot.errors import TROUBLE, InputError, may_pass
from bot.github import TooLarge
from bot.history.model.fingerprint import READERS_VERSION
from bot.history.model.visibility import visible_log
from bot.history.store import builds, codec, logs
from bot.history.sync.commits import position_of
from bot.history.sync.logs import read_now, refusal
from bot.history.sync.pipelines import learn_pipeline
from bot.history.sync.polling import check_audience
from bot.model import (
    FAILING_STATES,
    STOPPED_STATES,
    ActionsLink,
    AttachmentLink,
    Build,
    BuildkiteLink,
    BuildRef,
    Job,
    JobState,
    Link,
    LinkedLog,
    LogState,
    Trigger,
)
from bot.parsing.job_files import parse_attachment

# Anyone can write an issue, so what its links may cost is bounded.
MAX_LINKS, MAX_ATTACHMENTS, MAX_JOBS_PER_LINK, MAX_JOBS = 10, 3, 8, 16
ASK_AGAIN = timedelta(hours=1)  # about a link that led nowhere

NO_ANSWER = "the service did not answer; it will be asked again"
FOREIGN = "it is not a build of this repository, or it no longer exists"
NOT_GIVEN = {"problem": "GitHub did not give the file"}
PROBLEMS = {
    LogState.UNREAD: "it has not been read yet",
    LogState.EXPIRED: "the log has expired",
    LogState.UNREADABLE: "the log could not be read",
}

BuildLink = ActionsLink | BuildkiteLink


async def follow_links(
    repo: RepoContext, links: Iterable[Link], *, refresh: bool = False
) -> tuple[LinkedLog, ...]:
    """What the links lead to, in their order. Asking again costs no request, unless `refresh`."""
    unique = list(dict.fromkeys(links))
    to_builds = [link for link in unique if isinstance(link, BuildLink)]
    to_files = [link for link in unique if isinstance(link, AttachmentLink)]
    found: list[LinkedLog] = []
    if to_builds:
        await check_audience(repo)
        found += await _follow_builds(repo, _most_exact(to_builds)[:MAX_LINKS], refresh)
    for link in to_files[:MAX_ATTACHMENTS]:
        found.append(await _read_attachment(repo, link, refresh))
    return tuple(sorted(found, key=lambda linked: unique.index(linked.link)))


def names_job(link: Link) -> bool:
    """Whether the link singles out a job or step, rather than a whole build."""
    if isinstance(link, BuildkiteLink):
        return bool(link.job_id or link.step_id)
    return isinstance(link, ActionsLink) and link.job_id is not None


def _most_exact(links: Sequence[BuildLink]) -> list[BuildLink]:
    """A link to a build adds nothing to a link to one of its jobs, but other people's failures."""
    singled_out = {_build_named(link) for link in links if names_job(link)}
    return [link for link in links if names_job(link) or _build_named(link) not in singled_out]


def _build_named(link: BuildLink) -> tuple[str, int]:
    if isinstance(link, ActionsLink):
        return link.repository.lower(), link.run_id
    return f"{link.organization}/{link.pipeline}".lower(), link.number


async def _follow_builds(
    repo: RepoContext, links: Sequence[BuildLink], refresh: bool
) -> list[LinkedLog]:
    found: list[LinkedLog] = []
    leads: dict[int, Link] = {}
    for link in links:
        outcome = await _resolve(repo, link, refresh)
        if isinstance(outcome, LinkedLog):
            found.append(outcome)
        else:
            leads |= {job_id: link for job_id in outcome if job_id not in leads}
    ids = list(leads)[:MAX_JOBS]
    if refresh:
        await repo.db.run(logs.want_again, ids)
    unread = await repo.db.read(logs.unread, ids)
    with suppress(*TROUBLE):  # they stay unread, which the issue is told
        await read_now(repo, [job_id for job_id in ids if job_id in unread])
    stored, reports = await repo.db.read(logs.get, ids), await repo.db.read(logs.reports_of, ids)
    for each in (stored[job_id] for job_id in ids if job_id in stored):
        report, problem = reports.get(each.id), each.problem or PROBLEMS.get(each.log)
        linked = LinkedLog(leads[each.id], each.log, report, each.build, each.job, problem)
        found.append(visible_log(linked))
    return found


async def _resolve(repo: RepoContext, link: BuildLink, refresh: bool) -> list[int] | LinkedLog:
    """The row ids of the jobs to read, or why there are none."""
    key = cache.key("link", replace(link, url=""))
    answer = None if refresh else await repo.cached(key)
    stored = await _stored(repo, answer)
    if answer is None or (answer and not stored):
        provider = repo.providers.get("actions" if isinstance(link, ActionsLink) else "buildkite")
        if provider is None:
            return LinkedLog(link, LogState.UNREADABLE, problem="the bot has no Buildkite token")
        try:
            answer = await _keep(repo, key, await provider.resolve(link))
        except TROUBLE as error:
            return _failed(link, error)
        stored = await _stored(repo, answer)
    if stored is None:
        return LinkedLog(link, LogState.UNREADABLE, problem=FOREIGN)
    return _choose(link, *stored, answer["jobs"])


async def _stored(
    repo: RepoContext, answer: Mapping[str, Any] | None
) -> tuple[Build, dict[int, Job]] | None:
    if not answer:
        return None
    ref = BuildRef(**answer["build"])
    return await repo.db.read(builds.get, repo.ref.id, ref, answer["jobs"])


async def _keep(repo: RepoContext, key: str, linked: Linked | None) -> dict[str, Any]:
    if linked is None:
        await repo.cache(key, {}, ASK_AGAIN)
        return {}
    build, jobs = linked.whole.build, linked.whole.jobs
    await learn_pipeline(repo, build.ref)
    if build.trigger is not Trigger.ELSEWHERE:
        await position_of(repo, build.sha)
    every_job = tuple(dict.fromkeys((*jobs, *linked.jobs)))
    await repo.db.run(builds.save, repo.ref.id, [(build, every_job)], repo.now())
    answer = {"build": asdict(build.ref), "jobs": [job.id for job in linked.jobs]}
    if all(job.state is not JobState.RUNNING for job in linked.jobs or jobs):
        await repo.cache(key, answer, LASTING if build.finished or linked.jobs else ASK_AGAIN)
    return answer


def _choose(
    link: BuildLink, build: Build, jobs: Mapping[int, Job], named: Sequence[str]
) -> list[int] | LinkedLog:
    meant = {key: job for key, job in jobs.items() if not named or job.id in named}
    if isinstance(link, ActionsLink) and link.attempt and not named:
        meant = {key: job for key, job in meant.items() if job.attempt == link.attempt} or meant
    failed = [key for key, job in meant.items() if job.state in FAILING_STATES]
    if named and not failed:
        # A test may have failed before the job was stopped.
        failed = [key for key, job in meant.items() if job.state in STOPPED_STATES]
    if failed:
        return sorted(failed, key=lambda key: _relevance(jobs[key], jobs))[:MAX_JOBS_PER_LINK]
    job = next(iter(meant.values()), None) if named else None
    if any(each.state is JobState.RUNNING for each in meant.values()):
        return LinkedLog(link, LogState.UNREAD, None, build, job, "it is still running")
    problem = "that job did not fail" if named else "no job of that build failed"
    return LinkedLog(link, LogState.UNREADABLE, None, build, job, problem)


def _relevance(job: Job, jobs: Mapping[int, Job]) -> tuple[bool, bool]:
    """What turned the build red comes before soft failures and attempts that were retried."""
    retried = any(
        (other.key, other.shard) == (job.key, job.shard) and other.attempt > job.attempt
        for other in jobs.values()
    )
    return job.state is JobState.SOFT_FAILED, retried


def _failed(link: Link, error: Exception) -> LinkedLog:
    if may_pass(error):
        return LinkedLog(link, LogState.UNREAD, problem=NO_ANSWER)
    return LinkedLog(link, LogState.UNREADABLE, problem=refusal(error))


async def _read_attachment(repo: RepoContext, link: AttachmentLink, refresh: bool) -> LinkedLog:
    if repo.repository.private:
        problem = "GitHub gives an app no access to a private repository's attachments"
        return LinkedLog(link, LogState.UNREADABLE, problem=problem)
    key = cache.key("attachment", link.path, READERS_VERSION)
    answer = None if refresh else await repo.cached(key)
    if answer is None:
        try:
            answer = await _download_attachment(repo, link)
        except TROUBLE as error:
            return _failed(link, error)
        # A file never changes, so one that was refused would be refused again.
        await repo.cache(key, answer, ASK_AGAIN if answer == NOT_GIVEN else LASTING)
    if "report" not in answer:
        return LinkedLog(link, LogState.UNREADABLE, problem=answer["problem"])
    return LinkedLog(link, LogState.READ, codec.load_report(answer["report"]))


async def _download_attachment(repo: RepoContext, link: AttachmentLink) -> dict[str, Any]:
    with scratch_folder() as folder:
        path = folder / "attachment"
        try:
            if not await repo.api.download_attachment(link, path):
                return NOT_GIVEN
            report = await repo.services.pool.run(
                parse_attachment,
                path,
                repo.rules,
                repo.project,
                small=is_small(path),
                budget=ATTACHMENT_CPU_SECONDS,
            )
        except (TooLarge, InputError) as error:
            return {"problem": refusal(error)}
    return {"report": codec.dump_report(report)}
