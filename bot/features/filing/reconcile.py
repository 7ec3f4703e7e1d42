"""Brings a repository's filed issues up to date: gather a snapshot, decide, execute."""

from datetime import timedelta

from bot.context.repo import RepoContext
from bot.errors import RetryLater
from bot.features.filing import store
from bot.features.filing.decide import FilingPlan, decide, to_finish, unanswered
from bot.features.filing.due import due_failures
from bot.features.filing.gather import with_all_issues, with_own_issues
from bot.features.filing.snapshot import Snapshot, TurnedOn
from bot.features.issues.reconcile import reconcile
from bot.features.issues.store import cards
from bot.features.issues.verdict.result import Why
from bot.history.model.signature import digest
from bot.history.store import chain, summaries
from bot.history.sync.ingest import poll_builds, summarize_jobs
from bot.history.sync.polling import is_caught_up
from bot.history.sync.privacy import check_visibility
from bot.model import LogState
from bot.queue import tasks
from bot.writes.executor import LONGEST_TIMER, Outdated
from bot.writes.filer import Filer
from bot.writes.plan import Save

SETTLED_FOR = timedelta(hours=6)  # an issue without the label can close unheard
ASK_BUILDKITE_AGAIN = 60  # seconds


def is_on(repo: RepoContext) -> bool:
    """Without a trigger label nothing would triage or close what is filed."""
    return repo.rules.filing.enabled and repo.rules.labels.trigger is not None


async def file_issues(repo: RepoContext) -> None:
    """While nothing is due, or all that is has been dealt with, this costs no request."""
    snapshot = await _from_the_store(repo)
    if snapshot is None or _is_settled(repo, snapshot):
        return
    state, now = snapshot.state, snapshot.now
    if not (snapshot.failures or state.has_list or unanswered(state, now)):
        if state.settled:  # the same failures are news again, should their issue close
            await repo.db.run(store.save, repo.ref.id, store.Settled("", now, False), now)
        return
    plan = decide(snapshot := await with_own_issues(repo, snapshot))
    if plan.writes:
        # A webhook may have been lost, so nothing is filed on what is stored alone.
        await poll_builds(repo)
        await summarize_jobs(repo)
        if await check_visibility(
            repo, {j.key.pipeline for f in snapshot.failures for j in f.jobs}
        ):
            raise RetryLater("Buildkite has not said what may be quoted", ASK_BUILDKITE_AGAIN)
        if (snapshot := await _from_the_store(repo)) is None:
            return
        snapshot = await with_all_issues(repo, await with_own_issues(repo, snapshot))
        plan = decide(snapshot)
    try:
        await _execute(repo, snapshot, plan)
    except Outdated:
        raise RetryLater("another worker is filing the same issue", 1) from None


async def consult(repo: RepoContext, number: int, run: str) -> None:
    """Once the issue has had its say, it either covers the failure or never will."""
    triage = await reconcile(repo, number)
    if triage and triage.is_open:
        has_answered = all(log.state is not LogState.UNREAD for log in triage.linked)
    else:
        waits = triage and any(each.why is Why.STORM for each in triage.verdict.obstacles)
        has_answered = not triage or (triage.history.complete and not waits)
    if has_answered:
        await repo.db.run(store.mark_consulted, repo.ref.id, number, run, repo.now())
        await repo.queue.put(tasks.review_failures(repo.ref))


async def _from_the_store(repo: RepoContext) -> Snapshot | None:
    db, repo_id, now = repo.db, repo.ref.id, repo.now()
    state = await db.read(store.load, repo_id)
    if not is_on(repo):
        if state.turned_on:
            await db.run(store.turn, repo_id, None, now)
        return None
    if not await is_caught_up(repo):
        return None  # the poll that catches up comes back here
    main = await db.read(summaries.load, repo_id)
    if (start := state.turned_on) is None:
        built = await db.read(chain.positions, repo_id, [main.newest.sha] if main.newest else [])
        start = TurnedOn(now, max(built.values(), default=None))
        state = await db.run(store.turn, repo_id, start, now)
    triaged = await db.read(cards.still_open, repo_id)
    coverage, rules = cards.coverage(triaged), repo.rules
    due = due_failures(main.failing, main.flaked, main.last_failed, coverage, rules.filing, start)
    numbers, jobs = tuple(card.number for card in triaged), tuple(key.name for key in main.jobs)
    return Snapshot(now, repo.repository, rules, tuple(due), state, triaged=numbers, jobs=jobs)


def _is_settled(repo: RepoContext, snapshot: Snapshot) -> bool:
    state = snapshot.state
    current = state.settled_until is not None and snapshot.now < state.settled_until
    return current and any(state.settled == _digest(repo, snapshot, runs=r) for r in (False, True))


def _digest(repo: RepoContext, snapshot: Snapshot, *, runs: bool) -> str:
    """Without `runs` it stays the same while the same things go on failing."""
    failures = sorted(
        (sorted(each.keys), each.streak.first.sha, each.jobs[0].url * runs)
        for each in snapshot.failures
    )
    asked = unanswered(snapshot.state, snapshot.now)
    return digest(ascii((failures, asked, snapshot.triaged, repo.rules.filing, repo.dry_run)))


async def _execute(repo: RepoContext, snapshot: Snapshot, plan: FilingPlan) -> None:
    now, queue = snapshot.now, repo.queue
    for number, run in plan.consult:
        await queue.put(tasks.consult_issue(repo.ref, number, run))
    until = min(plan.wake_at or now + SETTLED_FOR, now + SETTLED_FOR)
    settled = store.Settled(_digest(repo, snapshot, runs=plan.counts_runs), until, plan.has_list)
    # If a request gets no answer, or an issue is yet to be looked at, nothing is settled.
    saves = [Save(settled)] * (not plan.consult)
    await Filer(repo, store.save).execute([*to_finish(snapshot), *plan.writes, *saves])
    if plan.wake_at and (delay := plan.wake_at - now) <= LONGEST_TIMER:
        await queue.put(tasks.review_failures(repo.ref), delay=delay.total_seconds())
