"""Plays a history to the whole bot, over HTTP and with its database."""

from datetime import timedelta

from bot.queue import tasks
from bot.sandbox import Result
from bot.writes.markers import MARKER

from .model import JOB_URL
from .oracle import QUIET
from .play import Played, timed_out, timeline

STATES = {"success": "passed", "failure": "failed", "cancelled": "canceled", "skipped": "skipped"}
SETTLE = timedelta(minutes=2)  # that the bot is given after each event


async def play_in_sandbox(world, history):
    """`world` is a simulation from `benchmarks.day`. Times are given back as the history's."""
    first = history.commits[0]
    offset, played = world.time - first.time, Played()
    repo = world.sandbox.repo(f"shop/shop{history.seed}", files=dict(first.files))
    commits, jobs, issue = {first.sha: repo.head}, {}, None

    async def run_until(moment):
        """In steps, so that a change is dated by its cause."""
        was_open = issue and issue.state == "open"
        await world.run_until(max(moment + offset, world.time))
        if issue and was_open != (issue.state == "open"):
            (played.closes if was_open else played.reopenings).append(moment)

    events = timeline(history)
    # A sweep is what wakes an issue after its quiet hours.
    sweeps = [(now + QUIET + SETTLE, 3, None) for now, kind, _ in events if kind == 1]
    for now, kind, event in sorted(events + sweeps, key=lambda each: each[:2]):
        if now > history.end:
            break
        await run_until(now)
        if kind == 0 and event is not first:
            was_open = issue and issue.state == "open"
            commits[event.sha] = _land(repo, event, issue)
            if was_open and issue.state == "closed":
                played.closed_by_fix = now
        elif kind == 1:
            run = _run(repo, event, commits[event.commit.sha])
            jobs |= {(history.builds.index(event), n): job for n, job in enumerate(run.jobs)}
        elif kind == 2:
            body = event.body.replace(JOB_URL, jobs[event.link].url) if event.link else event.body
            issue = repo.open_issue(event.title, body, labels=list(event.labels))
        elif kind == 3:
            await world.put(tasks.sweep())
        await run_until(now)
    await run_until(history.end + SETTLE)
    played.comment = next(each.body for each in issue.comments if each.body.startswith(MARKER))
    repo.installation.uninstall()
    return played


def _land(repo, commit, issue):
    renames, old = dict(commit.renames), repo.head.files
    edits = {path: None for path in old if path not in commit.files and path not in renames}
    edits |= {path: text for path, text in commit.files.items() if old.get(path) != text}
    if commit.closes_issue and issue:
        body = f"Fixes #{issue.number}"
        return repo.merge(commit.title, edits, rename=renames, body=body).merge_commit
    return repo.commit(commit.title, edits, rename=renames)


def _run(repo, build, commit):
    results = {
        job.name: Result(
            "timed_out" if timed_out(job) else STATES[job.conclusion],
            "".join(job.log),
            dict(job.junit),
            {step.name: STATES[step.conclusion] for step in job.steps},
        )
        for job in build.jobs
    }
    queue = f"gh-readonly-queue/main/pr-1-{commit.sha}" if build.trigger == "merge_group" else None
    return repo.run(
        results, commit=commit, workflow=build.workflow, event=build.trigger, branch=queue
    )
