"""Finds an issue's fixes, and reads how its tests fare in them."""

from collections.abc import Sequence
from datetime import datetime

import structlog
from pydantic import TypeAdapter

from bot.context.pool import OverBudget
from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE, ServiceError, may_pass
from bot.features.fixes import store
from bot.features.fixes.claims import claimed_issues
from bot.features.fixes.decide import Fix, Place, Trial, by_source, jobs_like, try_places
from bot.github import TooLarge
from bot.github.threads import Pull, Thread
from bot.history.model.places import function_of
from bot.history.sync.commits import entered_at
from bot.history.sync.pull_runs import read_changes, read_log, read_runs
from bot.history.sync.sources import Sources
from bot.model import COMPLETED_STATES, Definition, Report, TestId
from bot.parsing.definitions import describe

# Anyone can open a pull request, so what they may cost an issue is bounded.
MAX_PULLS, MAX_LOGS, MAX_SOURCES = 3, 12, 5

_FIXES = TypeAdapter(tuple[Fix, ...])

log = structlog.get_logger()


async def find_fixes(
    repo: RepoContext, thread: Thread, named: int | None, places: Sequence[Place], *, afresh: bool
) -> tuple[tuple[Fix, ...], bool]:
    """`named` is from `fixed-by`. Also whether all was read; if not, they are as last known."""
    key = cache.key("fixes", thread.issue.number)
    known = await repo.cached(key) or {}
    asked = cache.key("", named, places)
    if not afresh and known.get("asked") == asked:
        return _FIXES.validate_python(known["fixes"]), True
    fixes, complete = _FIXES.validate_python(known.get("fixes", ())), True
    try:
        if afresh or fixes or known.get("asked") is None:
            pulls = await _pulls(repo, thread, named)
            fixes = tuple([await _fix(repo, pull, places) for pull in pulls])
    except TROUBLE as error:
        log.info("the fixes could not be read", reason=str(error))
        complete = not may_pass(error)
    found = {"asked": asked if complete else None, "fixes": _FIXES.dump_python(fixes, mode="json")}
    if found != known:
        await repo.cache(key, found)
    return fixes, complete


async def closing_pull(repo: RepoContext, thread: Thread, head: str | None) -> int | None:
    """The one whose merge closed it. `head` is main's then, in case the timeline lags."""
    issue = thread.issue
    key = cache.key("closed-by", issue.number, str(issue.closed_at))
    if known := await repo.cached(key):
        return int(known)
    try:
        listed = [await repo.api.pull(number) for number in await _claiming(repo, issue.number)]
        pulls = [pull for pull in listed if pull and pull.merged and _is_fix(repo, thread, pull)]
        if head and not pulls:
            newest = await repo.api.commit_pulls(head)
            pulls = [pull for pull in newest if pull.merged and _is_fix(repo, thread, pull)]
    except ServiceError as error:
        if may_pass(error):
            raise
        return None
    if not pulls:
        return None
    last = max(pulls, key=lambda pull: pull.merged_at or issue.created_at)
    await repo.cache(key, last.number)
    return last.number


async def _claiming(repo: RepoContext, number: int) -> list[int]:
    own = f"/repos/{repo.repository.full_name}".casefold()
    numbers = [
        mention.number
        for mention in await repo.api.pull_mentions(number)
        if mention.repository_url.casefold().endswith(own)
        and number in claimed_issues(mention.body, repo.repository)
    ]
    heard = await repo.db.read(store.pulls_of, repo.ref.id, number)
    return sorted({*numbers, *heard})[-2 * MAX_PULLS :]


async def _pulls(repo: RepoContext, thread: Thread, named: int | None) -> list[Pull]:
    number = thread.issue.number
    numbers = dict.fromkeys(filter(None, (*await _claiming(repo, number), named)))
    listed = [pull for each in numbers if (pull := await repo.api.pull(each))]
    alive = (pull for pull in listed if pull.merged or pull.state == "open")
    pulls = [pull for pull in alive if pull.number == named or _is_fix(repo, thread, pull)]
    pulls = sorted(pulls, key=lambda pull: (pull.number == named, pull.merged))[-MAX_PULLS:]
    if numbers:
        branches = dict.fromkeys(numbers) | {p.number: p.branch for p in pulls if not p.merged}
        await repo.db.run(store.follow, repo.ref.id, number, branches, repo.now())
    return pulls[::-1]


def _is_fix(repo: RepoContext, thread: Thread, pull: Pull) -> bool:
    """Only a merge into main closes an issue, and a reopening says that it was no fix."""
    stands = pull.merged_at is None or pull.merged_at >= _open_since(thread)
    claims = thread.issue.number in claimed_issues(pull.body, repo.repository)
    return stands and claims and pull.base == repo.repository.default_branch


def _open_since(thread: Thread) -> datetime:
    reopenings = (event.created_at for event in thread.events if event.event == "reopened")
    return max(reopenings, default=thread.issue.created_at)


async def _fix(repo: RepoContext, pull: Pull, places: Sequence[Place]) -> Fix:
    position = await entered_at(repo, pull.number) if pull.merged else None
    if not (places and pull.sha):
        return Fix(pull.number, pull.merged, position=position)
    jobs = (await read_runs(repo, pull, clean_too=True)).jobs
    tests = list(dict.fromkeys(test for test, _ in places if test))
    wanted = {each.job.url: each for t, key in places if t for each in jobs_like(key, jobs)}
    ended = [each for each in wanted.values() if each.job.state in COMPLETED_STATES]
    attempts = [(each.build, each.job) for each in sorted(ended, key=lambda e: not e.failed)]
    attempts += [(each.build, job) for each in ended for job in each.failed_before[-1:]]
    logs = {job.url: await read_log(repo, build, job, tests) for build, job in attempts[:MAX_LOGS]}
    read = {url: report for url, report in logs.items() if isinstance(report, Report)}
    trial, url = try_places(places, jobs, read)
    if trial not in (Trial.FAILS, Trial.SKIPS) and (edit := await _edit(repo, pull, tests)):
        # The skip has a condition, which does not hold where the test failed.
        trial = trial if (trial, edit) == (Trial.PASSES, Trial.SKIPS) else edit
    return Fix(pull.number, pull.merged, trial, url, position)


async def _edit(repo: RepoContext, pull: Pull, tests: Sequence[TestId]) -> Trial | None:
    """What it does to the tests' own source."""
    changes, sources = await read_changes(repo, pull), Sources(repo)
    functions = dict.fromkeys(function_of(test) for test in tests if test.name)
    for test in list(functions)[:MAX_SOURCES] if changes.base else ():
        assert changes.base
        home = (await sources.find(test, changes.base)).path
        if home and changes.touches(home):
            try:
                ends = [
                    await _definition(repo, sources, test, at) for at in (changes.base, pull.sha)
                ]
            except (TooLarge, OverBudget):
                continue
            if edit := by_source(*ends):
                return edit
    return None


async def _definition(repo: RepoContext, sources: Sources, test: TestId, sha: str) -> Definition:
    found = await sources.find(test, sha)
    if not (found.path and found.defined):
        return Definition()
    texts = {found.path: await sources.files.text(found.path, sha) or ""}
    return await repo.services.pool.run(describe, test, found.path, texts)
