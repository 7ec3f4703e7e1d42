"""Brings one pull request's note up to date: gather a snapshot, decide, execute."""

from dataclasses import replace

import structlog

from bot.context.repo import RepoContext
from bot.errors import MissingPermission
from bot.features.fixes import store as fixes
from bot.features.issues.store import cards
from bot.features.pulls import store
from bot.features.pulls.decide import as_shown, decide, flakes_in, is_outdated
from bot.features.pulls.gather import gather, read_pull, with_failures
from bot.features.pulls.snapshot import PullState
from bot.features.pulls.verdicts import Why
from bot.history.model.legs import matrix_of
from bot.history.model.signature import digest
from bot.history.model.unreported import Coverage
from bot.history.store import pull_flakes, summaries
from bot.history.store.summaries import Main
from bot.history.sync.ingest import summarize_jobs
from bot.history.sync.logs import read_waiting
from bot.history.sync.polling import is_caught_up, poll
from bot.queue import tasks
from bot.writes.executor import Executor

_FOR_A_RUN_OF_MAIN = (Why.NOT_RUN, Why.BEHIND, Why.MAIN_UNCLEAR)

log = structlog.get_logger()


async def notes_are_on(repo: RepoContext) -> bool:
    wanted = repo.rules.pull_requests.notes
    return wanted and await repo.services.github.may_write(repo.ref, "pull_requests")


async def reconcile_pull(repo: RepoContext, number: int, *, unchanged: bool = False) -> None:
    """`unchanged`: the news is main's, so what was seen last tells whether to look at all."""
    if not await notes_are_on(repo):
        return
    db, repo_id, pull = repo.db, repo.ref.id, await read_pull(repo, number)
    if pull is None or pull.state != "open" or pull.locked:
        await db.run(store.remove, repo_id, number)
        return
    state = await db.read(store.get, repo_id, number) or PullState()
    unchanged &= state != PullState()
    snapshot = await gather(repo, pull, state, unchanged=unchanged)
    names = tuple(sorted({each.job.key.name for each in snapshot.jobs if each.failed}))
    if names and not await is_caught_up(repo):
        await poll(repo)
        await read_waiting(repo)
        await summarize_jobs(repo)
    # First, so that no later change of these goes unnoticed.
    main, claims = await _main(repo), await db.read(fixes.issues_of, repo_id, number)
    plan = decide(snapshot := await with_failures(repo, snapshot))
    if unchanged and (plan.writes or is_outdated(state, snapshot, plan)):
        await reconcile_pull(repo, number)
        return
    if flakes := list(flakes_in(snapshot)):
        await db.run(pull_flakes.save, repo_id, flakes, repo.now())
    executor = Executor(repo, lambda *_: True, snapshot.thread)
    try:
        await executor.execute(plan)
    except MissingPermission as error:
        if repo.services.serverless:  # no event will tell of the permission, so the task is kept
            raise
        log.warning("the note was not written", pull=number, reason=str(error))
        return
    waits = any(each.why in _FOR_A_RUN_OF_MAIN for each in plan.verdicts)
    acknowledged = state.acknowledged if repo.dry_run else snapshot.asked
    state = replace(state, branch=pull.branch, title=digest(pull.title), acknowledged=acknowledged)
    state = replace(state, failed_jobs=names, waits=waits)
    state = state if unchanged else as_shown(state, executor.thread)
    state = replace(state, main=_digest(repo, *main, claims, state))
    ran_at = max((build.created_at for build in snapshot.builds), default=repo.now())
    await db.run(store.save, repo_id, number, state, ran_at)
    if names or flakes:
        await repo.queue.put(tasks.review_failures(repo.ref))


async def wake_pulls(repo: RepoContext) -> None:
    """Main may fail later, or be fixed, or get an issue, which may name its fix."""
    if not repo.rules.pull_requests.notes:
        return
    recent = await repo.db.read(store.recent, repo.ref.id, repo.now())
    if red := {number: state for number, state in recent.items() if state.failed_jobs}:
        main = await _main(repo)
        claims = await repo.db.read(fixes.issues_by_pull, repo.ref.id)
        for number, state in red.items():
            if state.main != _digest(repo, *main, claims.get(number, []), state):
                await repo.queue.put(tasks.woken(tasks.look_at_pull(repo.ref, number)))


async def _main(repo: RepoContext) -> tuple[Main, Coverage]:
    issues = await repo.db.read(cards.still_open, repo.ref.id)
    return await repo.db.read(summaries.load, repo.ref.id), cards.coverage(issues)


def _digest(
    repo: RepoContext, main: Main, coverage: Coverage, claims: list[int], state: PullState
) -> str:
    """The same while those jobs only go on as they were."""
    names, matrices = state.failed_jobs, set(map(matrix_of, state.failed_jobs))
    failing = {
        (job.key.name, finding.error, test, coverage.issue_for(job.key, finding.error, test))
        for job in main.failing
        if job.key.name in names
        for finding in job.findings
        for test in finding.tests or (None,)
    }
    flakes = (each.test for each in main.flaky if matrix_of(each.job.name) in matrices)
    flaky = {(test.id, coverage.issue_of(test)) for test in flakes}
    runs = [at for key, at in main.jobs.items() if state.waits and key.name in names]
    rest = *runs, sorted(claims), repo.dry_run
    return digest(*sorted(map(ascii, (*failing, *flaky))), *map(str, rest))
