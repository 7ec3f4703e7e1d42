"""Finds the pull request behind a build, and those that no webhook told us about."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

import structlog

from bot.ci.provider import PullBuild
from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE, may_pass
from bot.features.fixes import store as fixes
from bot.features.fixes.claims import claimed_issues
from bot.features.issues.store import issues
from bot.features.pulls import store as pulls
from bot.features.pulls.gather import listed_pulls
from bot.features.pulls.reconcile import notes_are_on
from bot.features.pulls.snapshot import PullState
from bot.github.threads import Issue, Pull
from bot.history.model.signature import digest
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


async def catch_up_with_builds(repo: RepoContext, due: Collection[int]) -> Exception | None:
    """`due` are the issues that are about to be looked at. Returns trouble that may pass."""
    if not await _follows_pulls(repo):
        return None
    if await _is_yet_to_read(repo, due):
        await repo.queue.put(tasks.catch_up(repo.ref), delay=AFTER_ISSUES_SECONDS)
        return None
    started, last = repo.now(), await repo.cached(_SEARCHED)
    since = (
        max(datetime.fromisoformat(last) - OVERLAP, started - KEPT) if last else started - LOOK_BACK
    )
    try:
        found = [b for each in repo.providers.values() for b in await each.pull_builds_since(since)]
    except TROUBLE as error:
        log.info("pull requests' builds could not be listed", reason=str(error))
        return error if may_pass(error) else None
    seen = await repo.db.read(cache.get_many, repo.ref.id, map(_seen_key, found), started)
    for each in (each for each in found if _seen_key(each) not in seen):
        await _place(repo, each)
    await repo.cache(_SEARCHED, started.isoformat(), KEPT)
    return None


class _Listed(NamedTuple):
    """A pull request, as the list of issues last showed it. Stored as JSON."""

    state: str = "open"
    claims: Sequence[int] = ()
    comments: int = 0
    updated_at: str = ""


async def catch_up_with_pulls(repo: RepoContext, updated: Iterable[Issue]) -> None:
    """The list of updated issues has the pull requests too, with their bodies."""
    notes = await notes_are_on(repo)
    for pull in updated:
        before, claims = (
            await _listed(repo, pull.number),
            claimed_issues(pull.body, repo.repository),
        )
        now = _Listed(pull.state, claims)
        if notes:
            now = _Listed(*now[:2], pull.comment_count or 0, str(pull.updated_at))
        changed = (now.state, list(claims)) != (before.state, list(before.claims))
        if changed and (claims or before.claims or not pull.is_open):
            await _note_claims(repo, pull.number, claims)
        if notes and pull.is_open and await _calls_for_a_look(repo, pull, before, now):
            await repo.queue.put(tasks.look_at_pull(repo.ref, pull.number))
        if changed or now[2:] != before[2:]:
            await repo.cache(cache.key("pull-listed", pull.number), now, KEPT)


async def _listed(repo: RepoContext, number: int) -> _Listed:
    return _Listed(*await repo.cached(cache.key("pull-listed", number)) or ())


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


async def _calls_for_a_look(repo: RepoContext, pull: Issue, before: _Listed, now: _Listed) -> bool:
    """A new title may take an excuse back, and a command may follow a deleted note."""
    state = await repo.db.read(pulls.get, repo.ref.id, pull.number) or PullState()
    if state.has_note and state.failed_jobs and digest(pull.title) != state.title:
        return True
    written, updated = state.commented_at, pull.updated_at
    if written and updated and updated <= written and now.comments == state.comments:
        return False  # the note itself is no news
    touched = state.has_note and now.comments and now.updated_at != before.updated_at
    if not (touched or now.comments > before.comments):
        return False
    comments = (await repo.api.comments(pull.number))[0 if touched else before.comments :]
    new = (each for each in comments if each.id not in state.acknowledged)
    return any(repo.rules.commands.prefix in comment.body for comment in new)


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
    has_comments = (await _listed(repo, number)).comments
    return not has_comments and not await repo.db.read(pulls.get, repo.ref.id, number)


async def _pulls_of(repo: RepoContext, found: PullBuild) -> list[int]:
    """A fork's run names none, and its branch may have several."""
    if found.number:
        return [found.number]

    def own(listed: Iterable[Pull]) -> list[int]:
        its = (pull for pull in listed if found.source_id in (None, pull.source_id))
        return [p.number for p in its if (p.branch, p.sha) == (found.build.branch, found.build.sha)]

    return own(await listed_pulls(repo)) or own(await repo.api.pulls(found.head))


async def _wake_fixed(repo: RepoContext, pull: int) -> None:
    for number in await repo.db.read(fixes.issues_of, repo.ref.id, pull):
        await repo.queue.put(tasks.reconcile_issue(repo.ref, number))


def _seen_key(found: PullBuild) -> str:
    return cache.key("pull-build-seen", found.build.ref, found.build.revision)
