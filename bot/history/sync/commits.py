"""Keeps the stored chain in step with main, and finds commits in it."""

import re
from collections.abc import Collection, Sequence
from datetime import timedelta

from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import ServiceError
from bot.history.store import chain
from bot.history.store.chain import MainCommit
from bot.history.store.retention import KEEP_COMMITS
from bot.model import Build, Commit

PAGE = 100
FIRST_PAGE = 20  # main has rarely moved further since the last look
MAX_DEPTH = KEEP_COMMITS
MAX_NEW_PAGES = MAX_DEPTH // PAGE  # further than this, the chain starts afresh
MAX_OLD_PAGES = 5  # for one look-up of a commit whose age is unknown
BUILT_WITHIN = timedelta(hours=1)  # of being made, for most commits
RACES = 3

_SHA = re.compile(r"[0-9a-f]{7,64}")


async def sync_main(repo: RepoContext) -> None:
    """Follow main to its present head. Commits that a force push dropped lose their positions."""
    for _ in range(RACES):
        expected = await head(repo)
        asked_at = repo.now()
        new, base = await _new_commits(repo, first_look=expected is None)
        if base is None and not new:
            if expected:
                raise ServiceError("GitHub lists no commits on the default branch")
            return  # an empty repository
        if await repo.db.run(
            chain.advance,
            repo.ref.id,
            expected=expected,
            base=base,
            new=new[::-1],
            asked_at=asked_at,
            now=repo.now(),
        ):
            return


async def head(repo: RepoContext) -> MainCommit | None:
    """The newest stored commit. It costs no request."""
    return await repo.db.read(chain.head, repo.ref.id)


async def position_of(repo: RepoContext, sha: str) -> int | None:
    """A commit's place in main's first-parent chain, or None. The sha may be abbreviated."""
    sha = sha.lower()
    if not _SHA.fullmatch(sha):
        return None
    if not await _stored(repo, sha):
        await sync_main(repo)
        await reach(repo, [sha])
    found = await _stored(repo, sha)
    return found.position if found else None


async def entered_at(repo: RepoContext, change: str | int) -> int | None:
    """The first position whose commit contains a commit, or a pull request given by its number."""
    sha = await _merged_commit(repo, change) if isinstance(change, int) else change.lower()
    if sha is None or not _SHA.fullmatch(sha):
        return None
    key = cache.key("entered", sha)
    if found := await _stored(repo, await repo.cached(key) or sha):
        return found.position
    position = await position_of(repo, sha)
    if position is None and (merge := await _merge_bringing(repo, sha)):
        await repo.cache(key, merge.sha)
        return merge.position
    return position


async def reach(repo: RepoContext, shas: Collection[str]) -> None:
    """Extend the chain backwards until it holds these commits, within limits."""
    missing = {sha for sha in shas if _SHA.fullmatch(sha)}
    missing -= (await repo.db.read(chain.positions, repo.ref.id, missing)).keys()
    for _ in range(MAX_OLD_PAGES):
        missing = {sha for sha in missing if not await _stored(repo, sha)}
        if not missing or not await extend_back(repo):
            return


async def reach_builds(repo: RepoContext, builds: Collection[Build]) -> None:
    """Like `reach`, but as far back as the builds' age calls for, however many commits that is."""
    while True:
        known = await repo.db.read(chain.positions, repo.ref.id, {build.sha for build in builds})
        builds = [build for build in builds if build.sha not in known]
        if not builds:
            return
        oldest = await repo.db.read(chain.tail, repo.ref.id)
        built_at = min(build.created_at for build in builds)
        if not (oldest and oldest.committed_at > built_at - BUILT_WITHIN):
            break
        if not await extend_back(repo):
            return
    # The queue's may never have landed.
    await reach(repo, {build.sha for build in builds if not build.from_queue})


async def extend_back(repo: RepoContext) -> bool:
    """Add a page of older commits. False when there are no more, or enough."""
    newest, oldest = await head(repo), await repo.db.read(chain.tail, repo.ref.id)
    if not (newest and oldest and oldest.parent) or newest.position - oldest.position >= MAX_DEPTH:
        return False
    old = _first_parents(await repo.api.commits(oldest.parent, limit=PAGE), oldest.parent)
    await repo.db.run(chain.prepend, repo.ref.id, old[::-1])
    return bool(old)


async def _stored(repo: RepoContext, sha: str) -> MainCommit | None:
    return await repo.db.read(chain.by_prefix, repo.ref.id, sha)


async def _new_commits(repo: RepoContext, *, first_look: bool) -> tuple[list[Commit], int | None]:
    """Main's commits that are not stored, newest first, and the position that they sit on."""
    branch = repo.repository.default_branch
    # A single pass has just asked for the long page, and asking again is free.
    long = first_look or repo.services.serverless
    page = await repo.api.commits(branch, limit=PAGE if long else FIRST_PAGE)
    parents = {parent for commit in page for parent in commit.parents}
    start = next((commit.sha for commit in page if commit.sha not in parents), "")
    new: list[Commit] = []
    for _ in range(MAX_NEW_PAGES):
        line = _first_parents(page, start)
        if not line:
            break
        below = line[-1].parents[:1]
        shas = [*(commit.sha for commit in line), *below]
        known = await repo.db.read(chain.positions, repo.ref.id, shas)
        for index, sha in enumerate(shas):
            if sha in known:
                return new + line[:index], known[sha]
        new += line
        if first_look or not below:
            break
        start = below[0]
        page = await repo.api.commits(start, limit=PAGE)
    return new, None


def _first_parents(page: Sequence[Commit], start: str) -> list[Commit]:
    """A page lists merged branches too, and by date: only parents give the order."""
    by_sha = {commit.sha: commit for commit in page}
    line: list[Commit] = []
    while commit := by_sha.pop(start, None):
        line.append(commit)
        start = commit.parents[0] if commit.parents else ""
    return line


async def _merged_commit(repo: RepoContext, number: int) -> str | None:
    key = cache.key("merged", number)
    sha: str | None = await repo.cached(key)
    if sha is None and (pull := await repo.api.pull(number)):
        sha = await repo.api.merged_commit(pull)
        if sha:
            await repo.cache(key, sha)
    return sha


async def _merge_bringing(repo: RepoContext, sha: str) -> MainCommit | None:
    """The first merge that contains a commit of another branch, found by halving."""
    newest = await head(repo)
    stored = await repo.db.read(chain.between, repo.ref.id, 0, newest.position if newest else 0)
    merges = [commit for index, commit in enumerate(stored) if commit.is_merge or index == 0]
    if not merges or not await _contains(repo, merges[-1], sha):
        return None
    low, high = 0, len(merges) - 1
    while low < high:
        middle = (low + high) // 2
        if await _contains(repo, merges[middle], sha):
            high = middle
        else:
            low = middle + 1
    return merges[low]


async def _contains(repo: RepoContext, commit: MainCommit, sha: str) -> bool:
    key = cache.key("contains", commit.sha, sha)
    contains: bool | None = await repo.cached(key)
    if contains is None:
        comparison = await repo.api.compare(sha, commit.sha)
        contains = comparison is not None and comparison.contains_base
        await repo.cache(key, contains)
    return contains
