"""The repository's files at a commit. One that has not changed is not fetched again."""

from collections.abc import Collection, Iterable
from hashlib import sha1

from bot.context.repo import RepoContext
from bot.errors import ServiceError, may_pass
from bot.github import TooLarge

MAX_FOLDERS = 12  # listed one by one, when the whole tree cannot be


class Files:
    """For one look at one issue."""

    def __init__(self, repo: RepoContext) -> None:
        self._repo = repo
        self._texts: dict[tuple[str, str], str | None] = {}
        self._unlisted: set[str] = set()
        self._folders: dict[tuple[str, str], dict[str, str]] = {}

    async def text(self, path: str, sha: str) -> str | None:
        if (path, sha) not in self._texts:
            self._texts[path, sha] = await self._read(path, sha)
        return self._texts[path, sha]

    async def tree(self, sha: str) -> Collection[str] | None:
        trees, key = self._repo.services.trees, (self._repo.ref.id, sha)
        if key not in trees and sha not in self._unlisted:
            try:
                paths = await self._repo.api.tree(sha)
            except TooLarge:
                paths = None
            except ServiceError as error:
                if may_pass(error) and error.status != 501:
                    raise
                paths = None
            if paths:
                trees[key] = paths
            else:
                self._unlisted.add(sha)
        return trees.get(key)

    async def paths_in(self, folders: Iterable[str], sha: str) -> Collection[str]:
        """At least the files of these folders."""
        if (tree := await self.tree(sha)) is not None:
            return tree
        wanted = list(filter(_is_inside, dict.fromkeys(folders)))[:MAX_FOLDERS]
        for folder in (each for each in wanted if (each, sha) not in self._folders):
            entries = await self._repo.api.directory(folder, sha) or ()
            self._folders[folder, sha] = {entry.path: entry.sha for entry in entries}
        return {path for folder in wanted for path in self._folders[folder, sha]}

    async def _read(self, path: str, sha: str) -> str | None:
        repo_id, services = self._repo.ref.id, self._repo.services
        listed = services.trees.get((repo_id, sha))
        if listed is None:
            listed = self._folders.get((path.rpartition("/")[0], sha))
        if not (path and _is_inside(path)) or (listed and path not in listed):
            return None
        if listed and (known := services.blobs.get((repo_id, listed[path]))) is not None:
            return known
        if (data := await self._repo.api.file(path, sha)) is None:
            return None
        blob = sha1(b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest()
        text = services.blobs[repo_id, blob] = data.decode("utf-8-sig", "replace")
        return text


def _is_inside(path: str) -> bool:
    return not path or not {"", ".", ".."}.intersection(path.rstrip("/").split("/"))
