"""Looks for tests in the repository's source. Every answer about a commit is kept."""

from collections.abc import AsyncIterator, Collection, Iterable
from dataclasses import astuple, dataclass
from typing import Any

from bot.context.pool import SMALL_BYTES, OverBudget
from bot.context.repo import RepoContext
from bot.db import cache
from bot.github import TooLarge
from bot.history.sync.files import Files
from bot.model import FileChange, TestId
from bot.parsing.definitions.locate import (
    defines,
    likely_files,
    may_be_in_several,
    source_files,
)
from bot.parsing.languages.go.sources import go_folders, is_go

MAX_PACKAGE_FILES = 25  # a Go test may be in any file of its package
MAX_CHANGED_FILES = 3000


@dataclass(frozen=True, slots=True)
class Found:
    path: str | None = None  # None: no file for it could be found, or read
    defined: bool = False


class Sources:
    """For one look at one issue."""

    def __init__(self, repo: RepoContext) -> None:
        self._repo = repo
        self._known: dict[str, Any] = {}
        self.files = Files(repo)

    async def find(self, test: TestId, sha: str) -> Found:
        key = _key(test, sha)
        answer = self._known.get(key) or await self._repo.cached(key)
        if answer is None:
            try:
                answer = astuple(await self._search(test, sha))
            except (TooLarge, OverBudget):
                answer = astuple(Found())
            await self._repo.cache(key, answer)
        self._known[key] = answer
        return Found(*answer)

    async def learn_home(self, test: TestId, sha: str) -> None:
        """Find the file at a commit that ran the test, so that a namesake is not taken for it."""
        if not await self._repo.cached(_home_key(test)):
            await self.find(test, sha)

    async def exists(self, path: str, sha: str) -> bool:
        key = cache.key("exists", path, sha)
        exists: bool | None = await self._repo.cached(key)
        if exists is None:
            try:
                exists = await self.files.text(path, sha) is not None
            except TooLarge:
                exists = True
            await self._repo.cache(key, exists)
        return exists

    async def last_change(self, path: str, sha: str) -> tuple[FileChange | None, str | None]:
        """What was last done to a path, up to a commit, and the commit just before that."""
        key = cache.key("change", path, sha)
        answer = await self._repo.cached(key)
        if answer is None:
            change = parent = None
            for commit in await self._repo.api.commits(sha, path=path, limit=1):
                found = await self._repo.api.commit(commit.sha, max_files=MAX_CHANGED_FILES)
                change = _change_to(path, found.files if found else ())
                parent = commit.parents[0] if change and commit.parents else None
            answer = [_brief(change), parent]
            await self._repo.cache(key, answer)
        return answer[0] and FileChange(**answer[0]), answer[1]

    async def change_between(self, path: str, base: str, sha: str) -> FileChange | None:
        key = cache.key("between", path, base, sha)
        answer = await self._repo.cached(key)
        if answer is None:
            comparison = await self._repo.api.compare(base, sha)
            answer = [_brief(_change_to(path, comparison.files if comparison else ()))]
            await self._repo.cache(key, answer)
        return FileChange(**answer[0]) if answer[0] else None

    async def _search(self, test: TestId, sha: str) -> Found:
        home_key = _home_key(test)
        home = await self._repo.cached(home_key)
        missing = Found()
        await self.files.tree(sha)  # one request for all issues, and unchanged files cost none
        async for path in self._candidates(test, sha, home):
            source = await self.files.text(path, sha)
            if source is None:
                continue
            small = len(source) < SMALL_BYTES
            if await self._repo.services.pool.run(defines, path, source, test, small=small):
                await self._repo.cache(home_key, path)
                return Found(path, defined=True)
            missing = missing if missing.path else Found(path)
            if not may_be_in_several(test):
                break
        return missing

    async def _candidates(self, test: TestId, sha: str, home: str | None) -> AsyncIterator[str]:
        """The cheapest guesses first. Where a file once was, a namesake elsewhere is not it."""
        if home:
            yield home
            if not may_be_in_several(test):
                return
        elif test.file and not is_go(test) and source_files(test, [test.file]):
            yield test.file
        paths = await self.files.tree(sha)
        if paths is None and is_go(test):
            paths = await self._go_package(test, sha)
        found = likely_files(test) if paths is None else source_files(test, paths)
        for path in found[:MAX_PACKAGE_FILES]:
            yield path
        if len(found) > MAX_PACKAGE_FILES:
            raise TooLarge(MAX_PACKAGE_FILES)

    async def _go_package(self, test: TestId, sha: str) -> Collection[str] | None:
        for folder in go_folders(test)[-5:]:
            if paths := await self.files.paths_in([folder.rstrip("/")], sha):
                return paths
        return None


def _key(test: TestId, sha: str) -> str:
    return cache.key("found", test.file, test.scope, test.name, sha)


def _home_key(test: TestId) -> str:
    return cache.key("home", test.file, test.scope, test.name if may_be_in_several(test) else None)


def _change_to(path: str, files: Iterable[FileChange]) -> FileChange | None:
    return next((file for file in files if path in (file.path, file.previous_path)), None)


def _brief(change: FileChange | None) -> dict[str, str | None] | None:
    if change is None:
        return None
    return {"path": change.path, "status": change.status, "previous_path": change.previous_path}
