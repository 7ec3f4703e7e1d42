"""Commits, pull requests and files."""

import base64
from dataclasses import dataclass
from typing import Any

from bot.errors import ServiceError
from bot.github.client import PAGE_SIZE
from bot.github.http import MIB, TooLarge
from bot.github.payload import Payload, Time, at
from bot.github.repo_calls import GONE, RepoCalls, segment
from bot.github.threads import IssueEvent, Pull
from bot.model import Commit, FileChange

MAX_FILE_BYTES = MIB  # the most that GitHub puts into a JSON reply
MAX_PULL_FILES = 3000  # GitHub lists no more
_FILES_PER_PAGE = 300
_NO_SUCH_COMMIT = (404, 409, 422)  # 409 is an empty repository


@dataclass(frozen=True, slots=True)
class Comparison:
    status: str  # head is "ahead" of base, "behind" it, "identical" or "diverged"
    files: tuple[FileChange, ...]  # of the whole range, at most 300
    merge_base: str | None = None
    messages: tuple[str, ...] = ()  # of as many of its commits as were asked for

    @property
    def contains_base(self) -> bool:
        return self.status in ("ahead", "identical")


@dataclass(frozen=True, slots=True)
class CommitFiles:
    commit: Commit
    files: tuple[FileChange, ...]
    complete: bool = True


class Entry(Payload):
    """A file or folder."""

    path: str
    type: str = "file"
    sha: str = ""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_dir(self) -> bool:
        return self.type in ("dir", "tree")


class _Sha(Payload):
    sha: str


class _File(Payload):
    filename: str
    status: str = "modified"
    additions: int = 0
    deletions: int = 0
    patch: str | None = None
    previous_filename: str | None = None

    def change(self) -> FileChange:
        status = self.status if self.status in ("added", "removed", "renamed") else "modified"
        if self.status == "copied":
            status = "added"
        previous = self.previous_filename if status == "renamed" else None
        return FileChange(
            self.filename, status, self.additions, self.deletions, self.patch, previous
        )


class _Commit(Payload):
    sha: str
    parents: tuple[_Sha, ...] = ()
    message: str = at("commit", "message", default="")
    committed_at: Time | None = at("commit", "committer", "date")
    authored_at: Time | None = at("commit", "author", "date")
    author: str | None = at("author", "login")
    files: tuple[_File, ...] = ()

    def commit(self) -> Commit:
        moment = self.committed_at or self.authored_at
        if moment is None:
            raise ServiceError(f"commit {self.sha} has no date")
        parents = tuple(parent.sha for parent in self.parents)
        return Commit(self.sha, parents, self.message, moment, self.author)


class _Message(Payload):
    message: str = at("commit", "message", default="")


class _Comparison(Payload):
    status: str
    commits: tuple[_Message, ...] = ()
    files: tuple[_File, ...] = ()
    merge_base: str | None = at("merge_base_commit", "sha")


class _Content(Payload):
    type: str = "file"
    size: int = 0
    content: str = ""


class _Tree(Payload):
    tree: tuple[Entry, ...]
    truncated: bool = False


def _path(text: str) -> str:
    return "/".join(segment(part) for part in text.strip("/").split("/"))


class CodeCalls(RepoCalls):
    async def commits(
        self, ref: str, *, limit: int = PAGE_SIZE, path: str | None = None
    ) -> list[Commit]:
        """`ref` and its ancestors, newest first; merged branches' commits are among them."""
        query = {"sha": ref, "path": path}
        found = await self._list("/commits", query, limit=limit, absent=_NO_SUCH_COMMIT)
        return [_Commit.read(item).commit() for item in found]

    async def compare(self, base: str, head: str, *, commits: int = 1) -> Comparison | None:
        """None when either commit is unknown, or they share no history."""
        path = f"/compare/{_path(base)}...{_path(head)}"
        query = {"per_page": commits, "page": 1}  # the first page has the files
        if (reply := await self._find(path, query, absent=_NO_SUCH_COMMIT, cache=False)) is None:
            return None
        found = _Comparison.read(reply.json())
        files = tuple(file.change() for file in found.files)
        messages = tuple(commit.message for commit in found.commits)
        return Comparison(found.status, files, found.merge_base, messages)

    async def commit(self, ref: str, *, max_files: int = _FILES_PER_PAGE) -> CommitFiles | None:
        """A commit with its changes against its first parent. Each 300 files cost a request."""
        path = f"/commits/{_path(ref)}"
        first = await self._find(path, absent=_NO_SUCH_COMMIT, cache=False)
        if first is None:
            return None
        files: list[FileChange] = []
        async for reply in self._client.pages(self._prepare("GET", path, None, cache=False), first):
            found = _Commit.read(reply.json())
            files += (file.change() for file in found.files)
            if len(files) >= max_files:
                break
        return CommitFiles(found.commit(), tuple(files), complete=reply.next_page is None)

    async def commit_pulls(self, sha: str) -> list[Pull]:
        """The pull request that brought a commit in, if any; open ones may be listed too."""
        found = await self._list(f"/commits/{segment(sha)}/pulls", absent=_NO_SUCH_COMMIT)
        return [Pull.read(item) for item in found]

    async def pull(self, number: int) -> Pull | None:
        reply = await self._find(f"/pulls/{number}")
        return Pull.read(reply.json()) if reply else None

    async def pulls(self, head: str | None = None, *, state: str = "open") -> list[Pull]:
        """The newest page, of all or of the branch `owner:name`."""
        found = await self._list("/pulls", {"head": head, "state": state}, limit=PAGE_SIZE)
        return [Pull.read(item) for item in found]

    async def closed_pulls(self, base: str) -> list[Pull]:
        """One page of them, the last updated first."""
        query = {"base": base, "state": "closed", "sort": "updated", "direction": "desc"}
        return [Pull.read(item) for item in await self._list("/pulls", query, limit=PAGE_SIZE)]

    async def pull_files(self, number: int) -> list[FileChange]:
        found = await self._list(f"/pulls/{number}/files", limit=MAX_PULL_FILES)
        return [_File.read(item).change() for item in found]

    async def merged_commit(self, pull: Pull) -> str | None:
        """The last commit that the pull request put on its base branch."""
        if not pull.merged:
            return None
        if pull.merge_commit_sha:
            return pull.merge_commit_sha
        # Newer versions of the API have dropped that field.
        found = await self._list(f"/issues/{pull.number}/events", absent=GONE)
        events = map(IssueEvent.read, found)
        return next((event.commit_id for event in events if event.event == "merged"), None)

    async def file(
        self, path: str, ref: str | None = None, *, limit: int = MAX_FILE_BYTES
    ) -> bytes | None:
        """None when there is no such file; TooLarge past the limit, which is at most 1 MiB."""
        data = await self._contents(path, ref)
        if not isinstance(data, dict) or (found := _Content.read(data)).type != "file":
            return None
        try:
            content = base64.b64decode(found.content)
        except ValueError:
            raise ServiceError("GitHub sent a file that is not in base64") from None
        if max(found.size, len(content)) > limit or (found.size and not content):
            raise TooLarge(min(limit, MAX_FILE_BYTES))
        return content

    async def directory(self, path: str = "", ref: str | None = None) -> list[Entry] | None:
        """Up to 1,000 entries; None when there is no such folder."""
        data = await self._contents(path, ref)
        return [Entry.read(item) for item in data] if isinstance(data, list) else None

    async def tree(self, ref: str) -> dict[str, str] | None:
        """Every file's path, with its blob's hash; None when GitHub cannot give them all."""
        path = f"/git/trees/{segment(ref)}"
        reply = await self._find(path, {"recursive": 1}, absent=_NO_SUCH_COMMIT)
        if reply is None or (found := _Tree.read(reply.json())).truncated:
            return None
        return {entry.path: entry.sha for entry in found.tree if entry.type == "blob"}

    async def _contents(self, path: str, ref: str | None) -> Any:
        reply = await self._find(f"/contents/{_path(path)}", {"ref": ref})
        return reply.json() if reply else None
