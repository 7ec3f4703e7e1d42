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
    short_title,
)
from bot.features.suspects.paths import MAX_SOURCE, files_to_read
from bot.github import Pull, TooLarge
from bot.history.store.chain import MainCommit
from bot.model import Report
from bot.redaction import head, redact

MAX_REQUESTS = 160  # for commits, in one look at an issue; the next look goes on from there
MAX_BLAMED = 10
MANY_COMMITS = 3  # whose pull requests one list may name for less
VERSION = 2  # of what is kept of a commit
KEPT, MAY_BE_MERGED = timedelta(days=30), timedelta(hours=6)

_CHANGE = TypeAdapter(Change)
# One broken commit brings many issues at once, and they all want the same window.
_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


class Changes(NamedTuple):
    each: list[Change]  # oldest first
    complete: bool  # False: one of them is known only by its title


def as_listed(commit: MainCommit) -> WindowCommit:
    """What is known without a request."""
    return WindowCommit(commit.sha, None, commit.title, is_merge=commit.is_merge)


async def read_changes(repo: RepoContext, commits: Sequence[MainCommit]) -> Changes | None:
    """None when the cap was reached first. What was read by then is kept."""
    keys = {commit.sha: cache.key("commit-change", VERSION, commit.sha) for commit in commits}
    changes, requests, complete = [], 0, True
    async with _locks.setdefault(repo.ref.id, asyncio.Lock()):
        known = await repo.db.read(cache.get_many, repo.ref.id, keys.values(), repo.now())
        merged = await _lately_merged(repo) if len(keys) - len(known) >= MANY_COMMITS else {}
        for commit in commits:
            if stored := known.get(keys[commit.sha]):
                changes.append(_CHANGE.validate_python(stored))
                continue
            requests += 2
            if requests > MAX_REQUESTS:
                return None
            try:
                change = await _read_change(repo, commit, merged.get(commit.sha))
            except ServiceError as error:
                # GitHub may always time out on a huge diff. Two failures look like an outage.
                if not (error.transient and complete and len(commits) > 1):
                    raise
                change, complete = _unread(commit), False
            else:
                await repo.cache(keys[commit.sha], _CHANGE.dump_python(change), KEPT)
            changes.append(change)
    return Changes(changes, complete)


async def merged_pulls(repo: RepoContext, numbers: Sequence[int]) -> tuple[int, ...]:
    """A number in a sentence may be an issue's, or an open pull request's."""
    found = []
    for number in numbers[:MAX_BLAMED]:
        key = cache.key("is-merged", number)
        if (merged := await repo.cached(key)) is None:
            pull = await repo.api.pull(number)
            merged = bool(pull and pull.merged)
            await repo.cache(key, merged, MAY_BE_MERGED if pull and not merged else KEPT)
        found += [number] * merged
    return tuple(found)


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


async def _read_change(repo: RepoContext, commit: MainCommit, pull: Pull | None) -> Change:
    try:
        found = await repo.api.commit(commit.sha, max_files=MAX_FILES)
    except TooLarge:
        found = None
    if found:
        change = await asyncio.to_thread(change_of, found.commit, found.files)
    else:
        change = _unread(commit)
    # A title's "(#12)" proves nothing: it may be an issue's number, or a cherry-pick's.
    own = replace(change.candidate, pull=None)
    if pull := pull or await _pull_of(repo, commit.sha):
        title = short_title(pull.title) or own.title
        own = replace(own, pull=pull.number, title=title, author=own.author or pull.author)
    return replace(change, candidate=own)


async def _lately_merged(repo: RepoContext) -> dict[str, Pull]:
    """By the last commit of each. Whatever this lacks is asked for commit by commit."""
    try:
        pulls = await repo.api.closed_pulls(repo.repository.default_branch)
    except ServiceError:
        return {}
    return {pull.merge_commit_sha: pull for pull in pulls if pull.merged and pull.merge_commit_sha}


async def _pull_of(repo: RepoContext, sha: str) -> Pull | None:
    try:
        pulls = await repo.api.commit_pulls(sha)
    except ServiceError as error:
        if may_pass(error):
            raise
        return None
    branch = repo.repository.default_branch
    return next((each for each in pulls if each.merged and each.base in (None, branch)), None)
