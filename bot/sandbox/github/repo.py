"""A repository, and what people and CI do to it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import final

from bot.sandbox.github.actions import ActionsRepo
from bot.sandbox.github.git import Edits
from bot.sandbox.github.hub import Hub, Installation
from bot.sandbox.github.pulls import MergeMethod, Pull
from bot.sandbox.results import Content, as_bytes


@final
@dataclass(eq=False, repr=False)
class Repo(ActionsRepo):
    """The user `maintainer` is its admin. Anyone else has no role until granted one."""

    hub: Hub[Repo]

    def install(self) -> Installation:
        return self.installation or self.hub.install(self)

    def rename(self, name: str) -> None:
        old, self.name = self.name, name
        self.hub.register(self)
        self._changed("renamed", changes={"repository": {"name": {"from": old}}})

    def transfer(self, owner: str) -> None:
        """Move to another account. The App comes along only if it is installed there."""
        changes = {"owner": {"from": {"user": self.owner}}}
        if self.installation:
            self.installation.remove(self)
        self.owner = self.hub.user(owner, "Organization")
        self.hub.register(self)
        if installation := self.hub.installation_on(self.owner):
            installation.add(self)
        self._changed("transferred", changes=changes)

    def set_archived(self, archived: bool = True) -> None:
        self.archived = archived
        self._changed("archived" if archived else "unarchived")

    def set_private(self, private: bool = True) -> None:
        self.private = private
        self._changed("privatized" if private else "publicized")

    def set_default_branch(self, branch: str) -> None:
        self.branches.setdefault(branch, self.head)
        old, self.default_branch = self.default_branch, branch
        self._changed("edited", changes={"default_branch": {"from": old}})

    def delete(self) -> None:
        self._changed("deleted")
        if self.installation:
            self.installation.remove(self)
        del self.hub.repos[self.id]

    def _changed(self, action: str, **payload: object) -> None:
        self.emit("repository", action, "maintainer", **payload)

    # Forks and pull requests

    def fork(self, owner: str = "contributor") -> Repo:
        """That user's fork, made on first use. It shares commits, as forks on GitHub do."""
        account = self.hub.user(owner)
        for repo in self.hub.repos.values():
            if repo.parent is self and repo.owner is account:
                return repo
        taken = f"{owner}/{self.name}".lower() in self.hub.repo_names
        name = f"{self.name}-{self.id}" if taken else self.name
        fork = Repo(self.hub, account, name, self.private, self.default_branch)
        fork.parent, fork.commits, fork.branches = self, self.commits, dict(self.branches)
        self.hub.register(fork)
        return fork

    def open_pull(
        self,
        title: str,
        files: Edits | None = None,
        *,
        rename: Mapping[str, str] | None = None,
        body: str | None = None,
        by: str = "author",
        fork: bool = False,
        branch: str | None = None,
        into: str | None = None,
        draft: bool = False,
    ) -> Pull:
        """Open a pull request of one commit; `Pull.commit` adds more."""
        source = self.fork(by) if fork else self
        branch = branch or f"change-{len(self.issues) + 1}"
        source.branches[branch] = self.branches[into or self.default_branch]
        pull = Pull(self, title, body, self.hub.user(by), source, branch, into, draft)
        pull.commit(title, files, rename=rename)
        pull.announce_opening(())
        return pull

    def merge(
        self,
        title: str,
        files: Edits | None = None,
        *,
        rename: Mapping[str, str] | None = None,
        body: str | None = None,
        by: str = "author",
        method: MergeMethod = "squash",
    ) -> Pull:
        """Open a pull request and merge it."""
        pull = self.open_pull(title, files, rename=rename, body=body, by=by)
        pull.merge(method)
        return pull

    def attach(self, name: str, content: Content) -> str:
        """Upload a file as one does by dropping it on an issue; returns its address."""
        self.hub.attachments[number := self.hub.next_id()] = (self, as_bytes(content))
        return f"{self.hub.url}/user-attachments/files/{number}/{name}"
