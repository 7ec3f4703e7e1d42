"""Reads commits and test files from GitHub once, and keeps them for all issues."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple
from weakref import WeakValueDictionary

from pydantic import TypeAdapter

from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import ServiceError, may_pass
from bot.features.suspects.blame import WindowCommit
from bot.features.suspects.changes import (
    MAX_FILES,
    Change,
    change_of,
    is_merge_title,
    pull_in_title,
    short_title,
)
from bot.features.suspects.paths import MAX_SOURCE, files_to_read
from bot.github import TooLarge
from bot.history.store.chain import MainCommit
from bot.model import Report
from bot.redaction import head, redact

MAX_REQUESTS = 120  # for commits, in one look at an issue; the next look goes on from there
KEPT = timedelta(days=30)

_CHANGE = TypeAdapter(Change)
# One broken commit brings many issues at once, and they all want the same window.
_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class Changes(NamedTuple):
    each: list[Change]  # oldest first
    complete: bool  # False: one of them is known only by its title


def as_listed(commit: MainCommit) -> WindowCommit:
    """What is known without a request."""
    return WindowCommit(commit.sha, pull_in_title(commit.title), commit.title)


async def read_changes(repo: RepoContext, commits: Sequence[MainCommit]) -> Changes | None:
    """None when the cap was reached first. What was read by then is kept."""
    keys = {commit.sha: cache.key("commit-change", commit.sha) for commit in commits}
    changes, requests, complete = [], 0, True
    async with _locks.setdefault(repo.ref.id, asyncio.Lock()):
        known = await repo.db.read(cache.get_many, repo.ref.id, keys.values(), repo.now())
        for commit in commits:
            if stored := known.get(keys[commit.sha]):
                changes.append(_CHANGE.validate_python(stored))
                continue
            requests += 2 if _needs_pull(repo, commit) else 1
            if requests > MAX_REQUESTS:
                return None
            try:
                change = await _read_change(repo, commit)
            except ServiceError as error:
                # GitHub may always time out on a huge diff. Two failures look like an outage.
                if not (error.transient and complete and len(commits) > 1):
                    raise
                change, complete = _unread(commit), False
            else:
                await repo.cache(keys[commit.sha], _CHANGE.dump_python(change), KEPT)
            changes.append(change)
    return Changes(changes, complete)


async def read_sources(repo: RepoContext, report: Report, sha: str) -> dict[str, str]:
    """The failing tests' files at a commit, by path."""
    if not report.tests:
        return {}
    key = cache.key("test-sources", sha, sorted({t.file or t.id for t in report.tests}))
    sources: dict[str, str] | None = await repo.cached(key)
    if sources is None:
        sources = {}
        for path in files_to_read(report, await _paths(repo, report, sha)):
            try:
                content = await repo.api.file(path, sha)
            except TooLarge:
                continue
            if content is not None:
                sources[path] = await asyncio.to_thread(_source, content)
        await repo.cache(key, sources, KEPT)
    return sources


def _source(content: bytes) -> str:
    return redact(head(content.decode(errors="replace"), MAX_SOURCE))


async def _paths(repo: RepoContext, report: Report, sha: str) -> list[str]:
    try:
        paths = await repo.api.tree(sha)
    except TooLarge:
        paths = None
    return list(_plain_files(report) if paths is None else paths)


def _plain_files(report: Report) -> Iterable[str]:
    """For a repository too large to list: the paths as the report gives them."""
    for test in report.tests:
        if test.file and all(part.strip(".") and "*" not in part for part in test.file.split("/")):
            yield test.file


def _unread(commit: MainCommit) -> Change:
    return Change(as_listed(commit), (), whole=False)


def _needs_pull(repo: RepoContext, commit: MainCommit) -> bool:
    """For its number, or for its author, whom a merge commit does not name."""
    if is_merge_title(commit.title):
        return repo.rules.suspects.mention_culprit
    return pull_in_title(commit.title) is None


async def _read_change(repo: RepoContext, commit: MainCommit) -> Change:
    try:
        found = await repo.api.commit(commit.sha, max_files=MAX_FILES)
    except TooLarge:
        found = None
    if found:
        change = await asyncio.to_thread(change_of, found.commit, found.files)
    else:
        change = _unread(commit)
    if not _needs_pull(repo, commit):
        return change
    try:
        pulls = await repo.api.commit_pulls(commit.sha)
    except ServiceError as error:
        if may_pass(error):
            raise
        return change
    branch = repo.repository.default_branch
    pull = next((each for each in pulls if each.merged and each.base in (None, branch)), None)
    if pull is None:
        return change
    title = short_title(pull.title) or change.candidate.title
    author = change.candidate.author or pull.author
    return replace(change, candidate=WindowCommit(commit.sha, pull.number, title, author))
