"""Asks main's results and the repository's tree about the names that one issue proposes."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from itertools import islice

from pydantic import TypeAdapter

from bot.context.pool import SMALL_BYTES, OverBudget
from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE, may_pass
from bot.github import TooLarge
from bot.history.model.defined_names import (
    files_named,
    files_to_search,
    possible_test_files,
    search_source,
)
from bot.history.model.names import InTree, Knowledge, Known
from bot.history.store import names, watches
from bot.history.sync.commits import head
from bot.history.sync.files import Files
from bot.history.sync.sources import MAX_PACKAGE_FILES
from bot.model import TestId, same_path

ASK_AGAIN = timedelta(days=1)  # for a tree that GitHub would not list

_IN_TREE = TypeAdapter(InTree)


class Names:
    """For one look at one issue.

    A name is checked at the commit where it was first met, so main's moving on costs no request.
    """

    def __init__(
        self, repo: RepoContext, number: int, hidden: frozenset[str], *, refresh: bool
    ) -> None:
        self._repo, self._number, self._hidden, self._refresh = repo, number, hidden, refresh
        self._files = Files(repo)
        self.complete = True  # False: GitHub did not answer, and may yet

    async def knowledge(self, written: TestId) -> Knowledge:
        repo, parts = self._repo, (written.file, written.scope, written.name)
        key = cache.key("proposed", self._number, *parts)
        stored = await repo.cached(key)
        if stored is None or self._refresh:
            if (newest := await head(repo)) is None:
                return Knowledge()
            sha, position, synced = newest.sha, newest.position, False
        else:
            sha, position, synced = stored
        # It stays so, or each outage would bring back a name that was set aside.
        synced = synced or await self._was_searched_for(written)
        if stored != [sha, position, synced]:
            await repo.cache(key, [sha, position, synced])
        main = await repo.db.read(names.known, repo.ref.id, written, position, self._hidden)
        if main is None:
            return Knowledge()
        if main and all(_is_spelled_out(written, each.test) for each in main):
            return Knowledge(tuple(main), synced=synced)
        tree = await self._in_tree(written, sha, main)
        asks_main = synced and tree.listed and not tree.searched
        names_all = asks_main and await repo.db.read(names.names_every_test, repo.ref.id)
        return Knowledge(tuple(main), tree, synced, names_all)

    async def _was_searched_for(self, written: TestId) -> bool:
        interest = await self._repo.db.read(watches.get, self._repo.ref.id, self._number)
        return interest is not None and not interest.incomplete and written in interest.tests

    async def _in_tree(self, written: TestId, sha: str, main: Collection[Known]) -> InTree:
        files = sorted({each.test.file for each in main if each.test.file})
        files = files if len(files) > 1 else []
        key = cache.key("in-tree", written.file, written.scope, written.name, sha, files)
        if (stored := await self._repo.cached(key)) is not None:
            return _IN_TREE.validate_python(stored)
        try:
            found = await self._search(written, sha, files)
        except TROUBLE as error:
            if may_pass(error):
                self.complete = False
                return InTree()
            found = InTree()
        answer = _IN_TREE.dump_python(found, mode="json", exclude_defaults=True)
        await self._repo.cache(key, answer, cache.LASTING if found.listed else ASK_AGAIN)
        return found

    async def _search(self, written: TestId, sha: str, files: Collection[str]) -> InTree:
        paths = await self._files.tree(sha)
        if not (paths and any(possible_test_files(paths))):  # they may be in a submodule
            return InTree()
        missing = (file for file in files if not any(same_path(file, path) for path in paths))
        found = InTree(True, tuple(files_named(written, paths)), missing=tuple(missing))
        candidates = list(islice(files_to_search(written, paths), MAX_PACKAGE_FILES + 1))
        if len(candidates) > MAX_PACKAGE_FILES:
            return found
        for path in candidates:
            try:
                source = await self._files.text(path, sha) or ""
                tests, mentioned = await self._repo.services.pool.run(
                    search_source, written, path, source, small=len(source) < SMALL_BYTES
                )
            except (TooLarge, OverBudget):
                return found
            tests = [*found.tests, *tests]
            found = replace(found, tests=tuple(tests), mentioned=found.mentioned or mentioned)
        return replace(found, searched=True)


def _is_spelled_out(written: TestId, test: TestId) -> bool:
    """Then the tree has nothing to add."""
    return bool(written.file) and written.file == test.file and written.name in (None, test.name)
