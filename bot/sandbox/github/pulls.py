"""Pull requests, and the three ways to merge one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from bot.sandbox.github import git
from bot.sandbox.github.accounts import User
from bot.sandbox.github.git import Change, Commit, Edits
from bot.sandbox.github.issues import Issue, IssueRepo

MergeMethod = Literal["squash", "merge", "rebase"]
CLOSING_KEYWORD = re.compile(r"\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? #(\d+)", re.IGNORECASE)


class Pull(Issue):
    is_pull = True

    def __init__(
        self,
        repo: IssueRepo,
        title: str,
        body: str | None,
        author: User,
        source: IssueRepo,
        branch: str,
    ) -> None:
        super().__init__(repo, title, body, author)
        self.source, self.branch, self.base = source, branch, repo.head
        self.commits: list[Commit] = []
        self.landed: list[Commit] = []  # what the merge put on main
        self.merged_at: datetime | None = None
        self.queued: Commit | None = None  # what the merge queue tests
        self.publish(body, author)

    @property
    def head(self) -> Commit:
        return self.commits[-1]

    @property
    def merge_commit(self) -> Commit:
        """The commit that main pointed at just after the merge."""
        if not self.landed:
            raise ValueError(f"{self!r} is not merged.")
        return self.landed[-1]

    @property
    def changes(self) -> list[Change]:
        return git.changes(self.base.files, self.head.files)

    def commit(
        self, message: str, files: Edits | None = None, *, rename: Mapping[str, str] | None = None
    ) -> Commit:
        by, branch = self.author, self.branch
        self.commits.append(self.source.commit(message, files, rename=rename, by=by, branch=branch))
        return self.head

    @property
    def queue_branch(self) -> str:
        if self.queued is None:
            raise ValueError(f"{self!r} is not in the merge queue.")
        base = self.queued.parents[0].sha
        return f"gh-readonly-queue/{self.repo.default_branch}/pr-{self.number}-{base}"

    def enqueue(self, behind: Pull | None = None) -> Pull:
        """Join the merge queue. Merging then moves main to the commit that the queue tested."""
        base = (behind and behind.queued) or self.repo.head
        (self.queued,) = self._combine("squash", "maintainer", base)
        self.repo.push(self.queued, branch=self.queue_branch)
        return self

    def merge(self, method: MergeMethod = "squash", *, by: str = "maintainer") -> Commit:
        """Merge into main. Where both sides changed a file, the pull request's version wins."""
        if self.state != "open":
            raise ValueError(f"{self!r} is not open.")
        if self.queued:
            self.landed = [self.queued]
        elif method == "rebase":
            self.landed = self._rebase()
        else:
            self.landed = self._combine(method, by, self.repo.head)
        self.merged_at = self.merge_commit.committed_at
        self.close(by=by)
        self.repo.push(self.merge_commit, by=by)
        for number in CLOSING_KEYWORD.findall(self.body or ""):
            if issue := self.repo.issues.get(int(number)):
                issue.close(by=by)
        return self.merge_commit

    def _combine(self, method: MergeMethod, by: str, main: Commit) -> list[Commit]:
        repo = self.repo
        files = git.edited(main.files, git.edits_between(self.base.files, self.head.files))
        if method == "squash":
            return [
                repo.write_commit(f"{self.title} (#{self.number})", files, (main,), self.author)
            ]
        origin = f"{self.source.owner.login}/{self.branch}"
        message = f"Merge pull request #{self.number} from {origin}\n\n{self.title}"
        return [*self.commits, repo.write_commit(message, files, (main, self.head), by)]

    def _rebase(self) -> list[Commit]:
        tip, landed = self.repo.head, []
        for old in self.commits:
            files = git.edited(tip.files, git.edits_between(old.parent_files, old.files))
            tip = self.repo.write_commit(old.message, files, (tip,), old.author, old.authored_at)
            landed.append(tip)
        return landed
