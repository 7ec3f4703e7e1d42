"""From a link to the failed jobs that it means, and to their explanation."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.app.answers.model import Answer, Findings, State
from bot.app.answers.off_main import explain_off_main
from bot.app.answers.on_main import explain_on_main
from bot.app.answers.reading import find_pipelines, noting, unseen_builds
from bot.app.preview import patiently
from bot.ci.provider import MAX_PULL_BUILDS, BuildJobs, Linked, PullBuild
from bot.context.repo import RepoContext
from bot.errors import TROUBLE, InputError
from bot.github.actions import WorkflowRun
from bot.github.threads import Pull
from bot.history.model.legs import name_legs
from bot.history.model.pull_jobs import PullJob, latest_jobs
from bot.history.store import builds
from bot.history.sync.commits import position_of
from bot.history.sync.links import BuildLink, names_job
from bot.history.sync.pipelines import learn_pipeline
from bot.history.sync.pull_runs import MAX_BUILDS, PullRuns, read_runs
from bot.model import STOPPED_STATES, ActionsLink, Build, Job, JobState, Trigger

BY_HAND = "It was started by hand, so it may have had other inputs than main's own runs."
_QUEUED = re.compile(r"/pr-(\d{1,9})-[0-9a-f]+$")  # ends the name of a merge queue's branch
_OTHER_ENDS = {
    "Still running": (JobState.RUNNING,),
    "Did not finish": STOPPED_STATES,
    "Failed, but allowed to": (JobState.SOFT_FAILED,),
}


async def answer_pull(repo: RepoContext, pull: Pull) -> Answer:
    unknown = await find_pipelines(repo)
    runs = await patiently(partial(read_runs, repo, pull, clean_too=True))
    failed = [each for each in runs.jobs if each.failed]
    found = await explain_off_main(repo, pull, failed, runs.jobs) if failed else Findings()
    found.gaps += unknown
    if not runs.builds:
        found.gaps.append(unseen_builds(repo, "on pull requests"))
    idle = _not_started(runs, await _listed(repo, pull.sha, found.gaps))
    remarks = [*_remarks(runs.jobs, runs.jobs), *map(_no_job_ran, idle)]
    remarks += _comparison(pull) if failed else ()
    finished = all(build.finished for build in runs.builds)
    state = _state([each.job for each in runs.jobs], finished) if runs.builds else State.NOT_BUILT
    if state is State.PASSED and idle:
        state = State.STOPPED
    if state is State.PASSED and pull.state == "open":
        remarks += await _in_the_queue(repo, pull, runs.builds)
    return Answer(
        "pull", pull.url, pull.title, pull.sha, pull.branch, pull.number, state, (*remarks,), found
    )


async def answer_build(repo: RepoContext, link: BuildLink) -> Answer:
    provider = repo.providers["actions" if isinstance(link, ActionsLink) else "buildkite"]
    linked = await patiently(partial(provider.resolve, link))
    if linked is None:
        raise InputError(f"{link.url} does not exist: it may have been deleted")
    build, one = linked.whole.build, names_job(link)
    every, meant = _meant(link, linked)
    # Whoever links to a job wants to know of it even if it is allowed to fail.
    failed = [e for e in meant if e.failed or (one and e.job.state is JobState.SOFT_FAILED)]
    found, pull = Findings(), None
    if failed:
        await learn_pipeline(repo, build.ref)
        found, pull = await _explain(repo, linked.whole, failed, every)
    remarks = [
        *_remarks([each for each in meant if each not in failed], every),
        *_later(linked, failed),
    ]
    remarks += _comparison(pull) if pull and pull.number else ()
    remarks += [BY_HAND] if failed and build.trigger is Trigger.MANUAL else ()
    ended = one or build.finished or _is_superseded(link, linked)
    state = State.FAILED if failed else _state([each.job for each in meant], ended)
    remarks += [_no_job_ran(build)] if state is State.STOPPED and not meant else ()
    name = meant[0].job.key.name if one and meant else build.pipeline_name
    forked = pull and not pull.number and pull.branch
    title, branch = (name, forked or build.branch) if build.disclosable else ("", "")
    kind, number = "job" if one else "run", (pull and pull.number) or None
    return Answer(kind, link.url, title, build.sha, branch, number, state, (*remarks,), found)


async def _listed(repo: RepoContext, sha: str, gaps: list[str]) -> list[PullBuild]:
    """A note passes over a service that refuses its list, but here that would read as a pass."""
    found = []
    for provider in repo.providers.values():
        async with noting(gaps, f"The builds on {provider.name.title()}"):
            found += await patiently(partial(provider.builds_at, sha))
    return found


def _not_started(runs: PullRuns, listed: Sequence[PullBuild]) -> list[Build]:
    """One that was only skipped counts as clean."""
    well = {each.build.ref.pipeline for each in runs.jobs}
    well |= {each.build.ref.pipeline for each in listed if each.clean}
    return [e for e in runs.builds[:MAX_BUILDS] if e.finished and e.ref.pipeline not in well]


def _no_job_ran(build: Build) -> str:
    return f"No job ran in {build.url}: it may be skipped, invalid or waiting for approval."


async def _in_the_queue(repo: RepoContext, pull: Pull, own: Sequence[Build]) -> list[str]:
    """The merge queue builds another commit, and drops a green pull request if that fails."""
    pushed, newest, seen = min(each.created_at for each in own), dict[str, WorkflowRun](), 0
    with suppress(*TROUBLE):
        async for run in repo.api.runs(event="merge_group"):
            seen += 1
            if seen == MAX_PULL_BUILDS or not run.created_at or run.created_at < pushed:
                break
            if (queued := _QUEUED.search(run.head_branch)) and int(queued[1]) == pull.number:
                newest.setdefault(run.workflow, run)
    red = (run.url for run in newest.values() if run.conclusion == "failure")
    return [f"It failed in the merge queue. For the failure, ask about {url}" for url in red]


def _meant(link: BuildLink, linked: Linked) -> tuple[list[PullJob], list[PullJob]]:
    """All the build's jobs as they stood at that attempt, and those that the link means."""
    build, jobs = linked.whole.build, linked.whole.jobs
    if names_job(link):
        if not linked.jobs:
            raise InputError(f"{build.url} has no such job")
        own = {(job.key, job.shard) for job in linked.jobs}
        last = max(job.attempt for job in linked.jobs)
        jobs = tuple(j for j in jobs if (j.key, j.shard) not in own or j.attempt <= last)
        every = latest_jobs([(build, jobs)])
        return every, [each for each in every if (each.job.key, each.job.shard) in own]
    if isinstance(link, ActionsLink) and link.attempt:
        if link.attempt > max((job.attempt for job in jobs), default=1):
            raise InputError(f"{build.url} has no attempt {link.attempt}")
        jobs = tuple(job for job in jobs if job.attempt <= link.attempt)
    every = latest_jobs([(build, jobs)])
    return every, every


def _is_superseded(link: BuildLink, linked: Linked) -> bool:
    attempt = link.attempt if isinstance(link, ActionsLink) else None
    return attempt is not None and any(job.attempt > attempt for job in linked.whole.jobs)


async def _explain(
    repo: RepoContext, whole: BuildJobs, failed: Sequence[PullJob], every: Sequence[PullJob]
) -> tuple[Findings, Pull | None]:
    build = whole.build
    if build.trigger is not Trigger.ELSEWHERE and await position_of(repo, build.sha) is not None:
        await repo.db.run(builds.save, repo.ref.id, [(build, whole.jobs)], repo.now())
        if found := await explain_on_main(repo, build, [each.job for each in failed]):
            return found, None
    pull = await patiently(partial(_pull_of, repo, build)) or _branch(repo)
    red = [replace(each, job=replace(each.job, state=JobState.FAILED)) for each in failed]
    return await explain_off_main(repo, pull, red, every), pull


async def _pull_of(repo: RepoContext, build: Build) -> Pull | None:
    if build.trigger is Trigger.QUEUE and (queued := _QUEUED.search(build.branch)):
        return await repo.api.pull(int(queued[1]))
    found = await repo.providers[build.ref.provider].pull_build(build.ref)
    if found is None:
        return None
    if found.number:
        return await repo.api.pull(found.number)
    listed = await repo.api.pulls(found.head) or await repo.api.commit_pulls(build.sha)
    own = (pull for pull in listed if found.source_id in (None, pull.source_id))
    # A fork's branch may be called main.
    fork = None if found.source_id in (None, repo.ref.id) else _branch(repo, found.head)
    return next((pull for pull in own if found.head.endswith(f":{pull.branch}")), fork)


def _branch(repo: RepoContext, name: str = "") -> Pull:
    return Pull.model_construct(number=0, base=repo.repository.default_branch, branch=name)


def _comparison(pull: Pull) -> Iterator[str]:
    if pull.merged:
        yield "This pull request is merged. It is compared with main as it was before the merge."
    elif pull.state != "open":
        yield "This pull request is closed. It is compared with main as main is now."


def _state(jobs: Sequence[Job], finished: bool) -> State:
    states = {job.state for job in jobs}
    if JobState.FAILED in states:
        return State.FAILED
    if JobState.RUNNING in states or not finished:
        return State.RUNNING
    return State.STOPPED if not states or states.intersection(STOPPED_STATES) else State.PASSED


def _remarks(jobs: Sequence[PullJob], every: Sequence[PullJob]) -> Iterator[str]:
    """On the jobs that neither failed nor simply passed."""
    for lead, states in _OTHER_ENDS.items():
        running = JobState.RUNNING in states
        if its := [e for e in jobs if e.job.state in states or (running and e.running)]:
            yield f"{lead}: {_names(its, every)}."
    retried = [each for each in jobs if each.failed_before and each.job.state is JobState.PASSED]
    if retried:
        url = retried[0].failed_before[-1].url
        yield f"Passed only on a retry: {_names(retried, every)}. For the failure, ask about {url}"


def _later(linked: Linked, failed: Sequence[PullJob]) -> Iterator[str]:
    now = latest_jobs([(linked.whole.build, linked.whole.jobs)])
    own = {(each.job.key, each.job.shard) for each in failed}
    passed = [e for e in now if e.job.state is JobState.PASSED and (e.job.key, e.job.shard) in own]
    if passed:
        yield f"Passed on a later attempt: {_names(passed, now)}."


def _names(some: Sequence[PullJob], every: Sequence[PullJob]) -> str:
    own, names = ([e.job.key.name for e in its if e.build.disclosable] for its in (some, every))
    private = "a private job" * (len(own) < len(some))
    return ", ".join(filter(None, (name_legs(own, names, names), private)))
