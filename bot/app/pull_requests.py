"""Finds the pull request behind a build, and those that no webhook told us about."""

from collections.abc import Collection, Iterable
from datetime import datetime, timedelta

import structlog

from bot.ci.provider import PullBuild
from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE
from bot.features.fixes import store as fixes
from bot.features.fixes.claims import claimed_issues
from bot.features.issues.store import issues
from bot.features.pulls import store as pulls
from bot.features.pulls.reconcile import notes_are_on
from bot.github.threads import Issue
from bot.history.sync.pipelines import learn_pipeline
from bot.history.sync.pull_runs import KEPT, note_build
from bot.model import BuildRef
from bot.queue import tasks

LOOK_BACK = timedelta(hours=6)  # when nothing says how far the last search went
OVERLAP = timedelta(minutes=5)
FIRST_READING, AFTER_ISSUES_SECONDS = timedelta(hours=1), 60
_SEARCHED = cache.key("pull-builds-searched")

log = structlog.get_logger()


async def place_build(repo: RepoContext, ref: BuildRef) -> None:
    provider = repo.providers.get(ref.provider)
    if provider and await _follows_pulls(repo) and (found := await provider.pull_build(ref)):
        await learn_pipeline(repo, found.build.ref)
        await _place(repo, found)


async def catch_up_with_builds(repo: RepoContext, due: Collection[int]) -> None:
    """`due` are the issues that are about to be looked at."""
    if not await _follows_pulls(repo):
        return
    if await _is_yet_to_read(repo, due):
        await repo.queue.put(tasks.catch_up(repo.ref), delay=AFTER_ISSUES_SECONDS)
        return
    started, last = repo.now(), await repo.cached(_SEARCHED)
    since = (
        max(datetime.fromisoformat(last) - OVERLAP, started - KEPT) if last else started - LOOK_BACK
    )
    try:
        found = [b for each in repo.providers.values() for b in await each.pull_builds_since(since)]
    except TROUBLE as error:
        log.info("pull requests' builds could not be listed", reason=str(error))
        return
    seen = await repo.db.read(cache.get_many, repo.ref.id, map(_seen_key, found), started)
    for each in (each for each in found if _seen_key(each) not in seen):
        await _place(repo, each)
    await repo.cache(_SEARCHED, started.isoformat(), KEPT)


async def catch_up_with_pulls(repo: RepoContext, updated: Iterable[Issue]) -> None:
    """The list of updated issues has the pull requests too, with their bodies."""
    notes = await notes_are_on(repo)
    for pull in updated:
        key = cache.key("pull-listed", pull.number)
        claims = claimed_issues(pull.body, repo.repository)
        now = [pull.state, claims, (pull.comment_count or 0) if notes else 0]
        before = await repo.cached(key) or ["open", [], 0]
        if now[:2] != before[:2] and (claims or before[1] or not pull.is_open):
            await _note_claims(repo, pull.number, claims)
        if now[2] > before[2] and pull.is_open and await _has_new_command(repo, pull, before[2]):
            await repo.queue.put(tasks.look_at_pull(repo.ref, pull.number))
        if now != before:
            await repo.cache(key, now, KEPT)


async def read_claims(repo: RepoContext, number: int) -> None:
    if await repo.db.read(issues.open_numbers, repo.ref.id):
        pull = await repo.api.pull(number)
        await _note_claims(repo, number, claimed_issues(pull.body if pull else "", repo.repository))


async def _note_claims(repo: RepoContext, pull: int, claims: Iterable[int]) -> None:
    """Have the issues looked at that a pull request says, or has said, it fixes."""
    db, repo_id = repo.db, repo.ref.id
    for number in set(claims).intersection(await db.read(issues.open_numbers, repo_id)):
        await db.run(fixes.add, repo_id, number, pull, repo.now())
    await _wake_fixed(repo, pull)


async def _has_new_command(repo: RepoContext, pull: Issue, known: int) -> bool:
    state = await repo.db.read(pulls.get, repo.ref.id, pull.number)
    if state and state.comments == pull.comment_count:  # the note itself is no news
        return False
    comments = await repo.api.comments(pull.number)
    return any(repo.rules.commands.prefix in comment.body for comment in comments[known:])


async def _is_yet_to_read(repo: RepoContext, due: Collection[int]) -> bool:
    """With a new database, only an issue's thread tells which pull request `fixed-by` names."""
    if not due or repo.now() - repo.installed_at > FIRST_READING:
        return False
    return len(await repo.db.read(issues.known_numbers, repo.ref.id, due)) < len(due)


async def _follows_pulls(repo: RepoContext) -> bool:
    return await notes_are_on(repo) or await repo.db.read(fixes.any_followed, repo.ref.id)


async def _place(repo: RepoContext, found: PullBuild) -> None:
    build, notes = found.build, await notes_are_on(repo)
    is_fix = await repo.db.read(fixes.any_followed, repo.ref.id, build.branch, found.number)
    if is_fix or (notes and not await _is_routine(repo, found)):
        await note_build(repo, build)
        for number in await _pulls_of(repo, found):
            await _wake_fixed(repo, number)
            if notes and not await _has_nothing_to_shrink(repo, found, number):
                await repo.queue.put(tasks.look_at_pull(repo.ref, number))
    await repo.cache(_seen_key(found), True, KEPT)


async def _is_routine(repo: RepoContext, found: PullBuild) -> bool:
    """A green run changes nothing for a pull request that is known to have no note."""
    known = await repo.db.read(pulls.recent, repo.ref.id, repo.now()) if found.clean else {}
    own = [state for state in known.values() if state.branch == found.build.branch]
    return bool(own) and not any(state.has_note or state.failed_jobs for state in own)


async def _has_nothing_to_shrink(repo: RepoContext, found: PullBuild, number: int) -> bool:
    """A single pass has just listed the pull requests that changed, with their comments' count."""
    if not (found.clean and repo.services.serverless):
        return False
    listed = await repo.cached(cache.key("pull-listed", number))
    return not (listed and listed[2]) and not await repo.db.read(pulls.get, repo.ref.id, number)


async def _pulls_of(repo: RepoContext, found: PullBuild) -> list[int]:
    """A fork's run names none, and its branch may have several."""
    if found.number:
        return [found.number]
    listed = await repo.api.pulls(found.head)
    own = (pull for pull in listed if found.source_id in (None, pull.source_id))
    return [pull.number for pull in own if pull.sha == found.build.sha]


async def _wake_fixed(repo: RepoContext, pull: int) -> None:
    for number in await repo.db.read(fixes.issues_of, repo.ref.id, pull):
        await repo.queue.put(tasks.reconcile_issue(repo.ref, number))


def _seen_key(found: PullBuild) -> str:
    return cache.key("pull-build-seen", found.build.ref, found.build.revision)
