"""Reads commits and files from a local clone, bare or not. It writes and fetches nothing."""

import os
import re
import subprocess
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path

from bot.errors import InputError
from bot.model import Commit, FileChange

_STATUSES = {"A": "added", "D": "removed", "R": "renamed"}
_FILE_START = re.compile(r"^(?=diff --git )", re.MULTILINE)
# Set inside hooks, where they would outrank the folder that was asked for.
_OTHER_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY")


class GitError(InputError):
    """Git refused; the message is its own."""


class Clone:
    """Only plumbing commands are used, so a user's diff and log settings change nothing."""

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise InputError(f"{path} is not a folder")
        self._path = path
        try:
            self._git("rev-parse", "--git-dir")
        except GitError as error:
            raise InputError(f"cannot read a git repository in {path}: {error}") from None

    def resolve(self, revision: str) -> str:
        """The full id of a commit. Nothing else that a user typed is ever passed to git."""
        try:
            if not revision.startswith(("-", "^")):
                return self._git("rev-parse", "--verify", f"{revision}^{{commit}}").strip()
        except GitError:
            pass
        shallow = self._git("rev-parse", "--is-shallow-repository").strip() == "true"
        hint = "; the clone is shallow, so try `git fetch --unshallow`" if shallow else ""
        raise InputError(f"{revision!r} is not a commit in {self._path}{hint}")

    def origin(self) -> str:
        return self._git("config", "--get", "remote.origin.url").strip()

    def is_ancestor(self, older: str, newer: str) -> bool:
        return not self._git("rev-list", "--max-count=1", f"{newer}..{older}", "--")

    def first_parents(self, good: str, bad: str) -> list[Commit]:
        """The first-parent chain after `good` up to `bad`, oldest first."""
        options = ("--first-parent", "--reverse", "--encoding=UTF-8", "--format=%ct %P%n%B%x00")
        commits = []
        for record in self._git("rev-list", *options, f"{good}..{bad}", "--").split("\0")[:-1]:
            header, details, message = record.lstrip("\n").split("\n", 2)
            seconds, *parents = details.split()
            moment = datetime.fromtimestamp(int(seconds), UTC)
            commits.append(Commit(header.split()[1], tuple(parents), message.strip(), moment))
        return commits

    def changes(self, commit: Commit) -> list[FileChange]:
        """Against its first parent. Without patches where a partial clone lacks the contents."""
        command = ("diff-tree", "-r", "-z", "--raw", "--root", "--no-commit-id")
        ends = (*commit.parents[:1], commit.sha, "--")
        try:
            output = self._git(*command, "--patch", "--find-renames", *ends)
        except GitError:
            return list(_listed_files(self._git(*command, *ends)))
        listing, _, patches = output.partition("\0\0")
        # A file that became a link has two patches under the same heading.
        parts = groupby(_FILE_START.split(patches)[1:], key=lambda part: part.partition("\n")[0])
        return [
            _with_patch(file, list(patch)[-1])
            for file, (_, patch) in zip(_listed_files(listing), parts, strict=False)
        ]

    def paths(self, sha: str) -> list[str]:
        return self._git("ls-tree", "-r", "-z", "--name-only", "--full-tree", sha).split("\0")[:-1]

    def file(self, sha: str, path: str) -> str | None:
        try:
            return self._git("cat-file", "blob", f"{sha}:{path}")
        except GitError:
            return None

    def _git(self, *arguments: str) -> str:
        env = {name: value for name, value in os.environ.items() if name not in _OTHER_REPOSITORY}
        env["GIT_ALLOW_PROTOCOL"] = "none"  # a partial clone would download what it lacks
        try:
            done = subprocess.run(
                ["git", *arguments],
                cwd=self._path,
                env=env,
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
        except OSError as error:
            raise InputError(f"cannot run git: {error.strerror or error}") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise GitError(said.removeprefix("fatal: ") or f"git {arguments[0]} failed")
        return done.stdout.decode(errors="replace")


def _listed_files(listing: str) -> Iterator[FileChange]:
    fields = iter(filter(None, listing.split("\0")))
    for details in fields:
        status = _STATUSES.get(details.split()[-1][0], "modified")
        previous = next(fields) if status == "renamed" else None
        yield FileChange(next(fields), status, previous_path=previous)


def _with_patch(file: FileChange, diff: str) -> FileChange:
    """As GitHub gives it: from the first hunk on, and none for a binary file."""
    start = diff.find("\n@@ ")
    if start < 0:
        return file
    hunks = diff[start:].removesuffix("\n")
    return replace(
        file, additions=hunks.count("\n+"), deletions=hunks.count("\n-"), patch=hunks[1:]
    )
