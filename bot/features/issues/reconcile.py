"""Brings one issue up to date: gather a snapshot, decide, execute."""

from datetime import datetime

from bot.context.repo import RepoContext
from bot.errors import RetryLater
from bot.features.commands import issue_links
from bot.features.commands import store as commands
from bot.features.duplicates import store as duplicates
from bot.features.duplicates.decide import find_relatives
from bot.features.issues import threads
from bot.features.issues.decide import IssuePlan, decide, decide_unwanted
from bot.features.issues.gather import gather, with_started
from bot.features.issues.labels import is_wanted
from bot.features.issues.store import issues
from bot.features.issues.store.saving import save
from bot.features.issues.triage import Triage
from bot.github.threads import Stamp, Thread
from bot.history.model.fingerprint import Fingerprint
from bot.writes.executor import Executor, Outdated, StaleThread, store_only

ATTEMPTS = 4  # in a row, at an issue that keeps changing meanwhile


async def reconcile(repo: RepoContext, number: int, *, unchanged: bool = False) -> Triage | None:
    """`unchanged`: nothing says that anyone has touched the issue since it was last read.

    Returns what was found, unless the issue is not the bot's business.
    """
    known = await threads.take_known(repo, number)
    stamp, thread = known if known and unchanged else (None, None)
    read_at = repo.now()
    for _ in range(ATTEMPTS):
        if thread is None or not is_wanted(thread, repo.rules):
            stamp, read_at, thread = None, repo.now(), await threads.read_thread(repo, number)
        if thread is None or not is_wanted(thread, repo.rules):
            await _retire(repo, number, thread)
            return None
        executor = Executor(repo, save, thread, stamp)
        try:
            plan = await look(repo, executor, just_read=stamp is None)
        except StaleThread:
            thread = None
        except Outdated:
            thread, stamp = executor.thread, None if executor.actions else stamp
        else:
            await _remember(repo, executor, stamp, read_at)
            return plan.triage
    raise RetryLater("the issue keeps changing", 1)


async def look(repo: RepoContext, executor: Executor, *, just_read: bool = True) -> IssuePlan:
    snapshot = await gather(repo, executor.thread, just_read=just_read)
    while started := await executor.execute(plan := decide(snapshot)):
        snapshot = await with_started(repo, snapshot, started)
    return plan


async def _remember(
    repo: RepoContext, executor: Executor, stamp: Stamp | None, read_at: datetime
) -> None:
    thread = executor.thread
    if executor.actions:
        await repo.db.run(commands.mark_read, repo.ref.id, thread)
        stamp, read_at = None, repo.now()
    await threads.keep(repo, thread, stamp or Stamp.of(thread.issue, read_at), stored=bool(stamp))


async def _retire(repo: RepoContext, number: int, thread: Thread | None) -> None:
    stored = await repo.db.read(issues.get, repo.ref.id, number)
    announced = Fingerprint.from_json(stored.lifecycle.announced if stored else {})
    others = await repo.db.read(duplicates.candidates, repo.ref.id, announced.keys(), repo.now())
    marks = await repo.db.read(issue_links.chain, repo.ref.id, number)
    if marks and thread:
        thread = await threads.read_thread(repo, number, even_unwanted=True)
    relatives = find_relatives(number, announced, others)
    for write in decide_unwanted(stored, thread, relatives, marks):
        await store_only(repo, number, save, write)
    await threads.forget(repo, number)
