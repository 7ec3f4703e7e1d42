"""Keeps the stored chain in step with main, and finds commits in it."""

import re
from collections.abc import Collection, Sequence

from bot.errors import ServiceError
from bot.model import Commit
from bot.store.history import chain, facts
from bot.store.history.chain import MainCommit
from bot.work.history.shared import recall, remember
from bot.work.scope import Scope

PAGE = 100
FIRST_PAGE = 20  # main has rarely moved further since the last look
MAX_NEW_PAGES = 20  # further than this, the chain starts afresh
MAX_OLD_PAGES = 5  # for one look-up
MAX_DEPTH = 5000
RACES = 3

_SHA = re.compile(r"[0-9a-f]{7,64}")


async def sync_main(scope: Scope) -> None:
    """Follow main to its present head. Commits that a force push dropped lose their positions."""
    for _ in range(RACES):
        expected = await head(scope)
        asked_at = scope.now()
        new, base = await _new_commits(scope, first_look=expected is None)
        if base is None and not new:
            if expected:
                raise ServiceError("GitHub lists no commits on the default branch")
            return  # an empty repository
        if await scope.db.run(
            chain.advance,
            scope.ref.id,
            expected=expected,
            base=base,
            new=new[::-1],
            asked_at=asked_at,
            now=scope.now(),
        ):
            return


async def head(scope: Scope) -> MainCommit | None:
    """The newest stored commit. It costs no request."""
    return await scope.db.read(chain.head, scope.ref.id)


async def position_of(scope: Scope, sha: str) -> int | None:
    """A commit's place in main's first-parent chain, or None. The sha may be abbreviated."""
    sha = sha.lower()
    if not _SHA.fullmatch(sha):
        return None
    if not await _stored(scope, sha):
        await sync_main(scope)
        await reach(scope, [sha])
    found = await _stored(scope, sha)
    return found.position if found else None


async def entered_at(scope: Scope, change: str | int) -> int | None:
    """The first position whose commit contains a commit, or a pull request given by its number."""
    sha = await _merged_commit(scope, change) if isinstance(change, int) else change.lower()
    if sha is None or not _SHA.fullmatch(sha):
        return None
    key = facts.key("entered", sha)
    if found := await _stored(scope, await recall(scope, key) or sha):
        return found.position
    position = await position_of(scope, sha)
    if position is None and (merge := await _merge_bringing(scope, sha)):
        await remember(scope, key, merge.sha)
        return merge.position
    return position


async def reach(scope: Scope, shas: Collection[str]) -> None:
    """Extend the chain backwards until it holds these commits, within limits."""
    missing = {sha for sha in shas if _SHA.fullmatch(sha)}
    missing -= (await scope.db.read(chain.positions, scope.ref.id, missing)).keys()
    for _ in range(MAX_OLD_PAGES):
        missing = {sha for sha in missing if not await _stored(scope, sha)}
        if not missing or not await extend_back(scope):
            return


async def extend_back(scope: Scope) -> bool:
    """Add a page of older commits. False when there are no more, or enough."""
    newest, oldest = await head(scope), await scope.db.read(chain.tail, scope.ref.id)
    if not (newest and oldest and oldest.parent) or newest.position - oldest.position >= MAX_DEPTH:
        return False
    old = _first_parents(await scope.api.commits(oldest.parent, limit=PAGE), oldest.parent)
    await scope.db.run(chain.prepend, scope.ref.id, old[::-1])
    return bool(old)


async def _stored(scope: Scope, sha: str) -> MainCommit | None:
    return await scope.db.read(chain.by_prefix, scope.ref.id, sha)


async def _new_commits(scope: Scope, *, first_look: bool) -> tuple[list[Commit], int | None]:
    """Main's commits that are not stored, newest first, and the position that they sit on."""
    branch = scope.repository.default_branch
    page = await scope.api.commits(branch, limit=PAGE if first_look else FIRST_PAGE)
    parents = {parent for commit in page for parent in commit.parents}
    start = next((commit.sha for commit in page if commit.sha not in parents), "")
    new: list[Commit] = []
    for _ in range(MAX_NEW_PAGES):
        line = _first_parents(page, start)
        if not line:
            break
        below = line[-1].parents[:1]
        shas = [*(commit.sha for commit in line), *below]
        known = await scope.db.read(chain.positions, scope.ref.id, shas)
        for index, sha in enumerate(shas):
            if sha in known:
                return new + line[:index], known[sha]
        new += line
        if first_look or not below:
            break
        start = below[0]
        page = await scope.api.commits(start, limit=PAGE)
    return new, None


def _first_parents(page: Sequence[Commit], start: str) -> list[Commit]:
    """A page lists merged branches too, and by date: only parents give the order."""
    by_sha = {commit.sha: commit for commit in page}
    line: list[Commit] = []
    while commit := by_sha.pop(start, None):
        line.append(commit)
        start = commit.parents[0] if commit.parents else ""
    return line


async def _merged_commit(scope: Scope, number: int) -> str | None:
    key = facts.key("merged", number)
    sha: str | None = await recall(scope, key)
    if sha is None and (pull := await scope.api.pull(number)):
        sha = await scope.api.merged_commit(pull)
        if sha:
            await remember(scope, key, sha)
    return sha


async def _merge_bringing(scope: Scope, sha: str) -> MainCommit | None:
    """The first merge that contains a commit of another branch, found by halving."""
    newest = await head(scope)
    stored = await scope.db.read(chain.between, scope.ref.id, 0, newest.position if newest else 0)
    merges = [commit for index, commit in enumerate(stored) if commit.is_merge or index == 0]
    if not merges or not await _contains(scope, merges[-1], sha):
        return None
    low, high = 0, len(merges) - 1
    while low < high:
        middle = (low + high) // 2
        if await _contains(scope, merges[middle], sha):
            high = middle
        else:
            low = middle + 1
    return merges[low]


async def _contains(scope: Scope, commit: MainCommit, sha: str) -> bool:
    key = facts.key("contains", commit.sha, sha)
    contains: bool | None = await recall(scope, key)
    if contains is None:
        comparison = await scope.api.compare(sha, commit.sha, limit=1)
        contains = comparison is not None and comparison.contains_base
        await remember(scope, key, contains)
    return contains
