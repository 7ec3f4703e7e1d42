"""Fetches and parses workflow files, within a budget."""

from bot.ci.actions.workflows import WorkflowFile, read_workflow
from bot.github import RepoApi
from bot.github.http import MIB, TooLarge
from bot.shares import in_thread

MAX_DEPTH = 10  # of reusable workflows, as on GitHub
_MAX_PARSED = MIB // 2  # for one question in all; a file past it counts as unreadable


class WorkflowFiles:
    def __init__(self, api: RepoApi, sha: str) -> None:
        self._api = api
        self._sha = sha
        self._files: dict[str, WorkflowFile | None] = {}
        self._bytes_left = _MAX_PARSED

    async def at_commit(self, path: str) -> WorkflowFile | None:
        if path not in self._files:
            self._files[path] = await self.parse(await self.content(path, self._sha))
        return self._files[path]

    async def content(self, path: str, ref: str | None) -> bytes | None:
        try:
            return await self._api.file(path, ref)
        except TooLarge:
            return None

    async def parse(self, content: bytes | None) -> WorkflowFile | None:
        if content is None or len(content) > self._bytes_left:
            return None
        self._bytes_left -= len(content)
        return await in_thread(read_workflow, content)
