"""Pull requests, and the three ways to merge one."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Literal

from bot.sandbox.github import git
from bot.sandbox.github.accounts import User
from bot.sandbox.github.git import Change, Commit, Edits, Files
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
        into: str | None,
        draft: bool,
    ) -> None:
        super().__init__(repo, title, body, author)
        self.source, self.branch, self._into, self.draft = source, branch, into, draft
        self.merge_base = self._target
        self.base = self._target  # GitHub's `base.sha`: the base branch's tip at the last push
        self.commits: list[Commit] = []
        self.landed: list[Commit] = []  # what the merge put on main
        self.merged_at: datetime | None = None
        self.queued: Commit | None = None  # what the merge queue tests

    @property
    def base_branch(self) -> str:
        return self._into or self.repo.default_branch

    @property
    def _target(self) -> Commit:
        return self.repo.branches[self.base_branch]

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
        return git.changes(self.merge_base.files, self.head.files)

    def commit(
        self, message: str, files: Edits | None = None, *, rename: Mapping[str, str] | None = None
    ) -> Commit:
        by, branch = self.author, self.branch
        return self._add(self.source.commit(message, files, rename=rename, by=by, branch=branch))

    def update_branch(self) -> Commit:
        """Merge the base branch in. Where both sides changed a file, this side's version wins."""
        target, by = self._target, self.author
        if target is self.merge_base:
            raise ValueError(f"{self!r} is up to date.")
        message = f"Merge branch '{self.base_branch}' into {self.branch}"
        commit = self.source.write_commit(message, self._files_on(target), (self.head, target), by)
        self.merge_base = target
        self.source.push(commit, branch=self.branch, by=by)
        return self._add(commit)

    def _add(self, commit: Commit) -> Commit:
        self.commits.append(commit)
        self.base, self.updated_at = self._target, commit.committed_at
        if len(self.commits) > 1 and self.state == "open":
            self._emit("synchronize", self.author, before=self.commits[-2].sha, after=commit.sha)
        return commit

    @property
    def queue_branch(self) -> str:
        if self.queued is None:
            raise ValueError(f"{self!r} is not in the merge queue.")
        base = self.queued.parents[0].sha
        return f"gh-readonly-queue/{self.base_branch}/pr-{self.number}-{base}"

    def enqueue(self, behind: Pull | None = None) -> Pull:
        """Join the merge queue. Merging then moves main to the commit that the queue tested."""
        base = (behind and behind.queued) or self._target
        (self.queued,) = self._combine("squash", "maintainer", base)
        self.repo.push(self.queued, branch=self.queue_branch)
        return self

    def merge(self, method: MergeMethod = "squash", *, by: str = "maintainer") -> Commit:
        """Where both sides changed a file, the pull request's version wins."""
        if self.state != "open":
            raise ValueError(f"{self!r} is not open.")
        if self.queued:
            self.landed = [self.queued]
        elif method == "rebase":
            self.landed = self._rebase()
        else:
            self.landed = self._combine(method, by, self._target)
        self.merged_at = self.merge_commit.committed_at
        self.close(by=by)
        self.repo.push(self.merge_commit, branch=self.base_branch, by=by)
        on_main = self.base_branch == self.repo.default_branch
        for number in CLOSING_KEYWORD.findall(self.body or "") if on_main else ():
            if issue := self.repo.issues.get(int(number)):
                issue.close(by=by)
        return self.merge_commit

    def _files_on(self, main: Commit) -> Files:
        return git.edited(main.files, git.edits_between(self.merge_base.files, self.head.files))

    def _combine(self, method: MergeMethod, by: str, main: Commit) -> list[Commit]:
        repo, files = self.repo, self._files_on(main)
        if method == "squash":
            return [
                repo.write_commit(f"{self.title} (#{self.number})", files, (main,), self.author)
            ]
        origin = f"{self.source.owner.login}/{self.branch}"
        message = f"Merge pull request #{self.number} from {origin}\n\n{self.title}"
        return [*self.commits, repo.write_commit(message, files, (main, self.head), by)]

    def _rebase(self) -> list[Commit]:
        tip, landed = self._target, []
        for old in (each for each in self.commits if len(each.parents) == 1):
            files = git.edited(tip.files, git.edits_between(old.parent_files, old.files))
            tip = self.repo.write_commit(old.message, files, (tip,), old.author, old.authored_at)
            landed.append(tip)
        return landed

    def _emit(self, action: str, by: str | User, **payload: object) -> None:
        self.repo.emit("pull_request", action, by, number=self.number, pull_request=self, **payload)


def pulls_of(repo: IssueRepo) -> list[Pull]:
    return [issue for issue in repo.issues.values() if isinstance(issue, Pull)]
