"""Finds the pull request whose merge closed an issue. GitHub's `closed` event may not name it."""

import re
from datetime import datetime

from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import ServiceError, may_pass
from bot.github.code import Pull
from bot.github.threads import Thread

MAX_PULLS = 5  # that say they fix one issue


async def closing_pull(repo: RepoContext, thread: Thread, head: str | None) -> int | None:
    """`head` is main's as the issue closed, and stands in for a timeline that lags."""
    issue = thread.issue
    key = cache.key("closed-by", issue.number, str(issue.closed_at))
    if known := await repo.cached(key):
        return int(known)
    reopenings = (event.created_at for event in thread.events if event.event == "reopened")
    since = max(reopenings, default=issue.created_at)
    try:
        pulls = [p for p in await _mentioning(repo, thread) if _is_fix(repo, thread, p, since)]
        if head and not pulls:
            newest = await repo.api.commit_pulls(head)
            pulls = [p for p in newest if _is_fix(repo, thread, p, since)]
    except ServiceError as error:
        if may_pass(error):
            raise
        return None
    if not pulls:
        return None
    last = max(pulls, key=lambda pull: pull.merged_at or since)
    await repo.cache(key, last.number)
    return last.number


async def _mentioning(repo: RepoContext, thread: Thread) -> list[Pull]:
    own = f"/repos/{repo.repository.full_name}".casefold()
    numbers = [
        mention.number
        for mention in await repo.api.merged_mentions(thread.issue.number)
        if mention.repository_url.casefold().endswith(own)
        and _says_it_fixes(repo, thread, mention.body)
    ]
    return [pull for number in numbers[-MAX_PULLS:] if (pull := await repo.api.pull(number))]


def _is_fix(repo: RepoContext, thread: Thread, pull: Pull, since: datetime) -> bool:
    """Only a merge into main closes an issue, and a reopening says that it was no fix."""
    merged = pull.merged_at is not None and pull.merged_at >= since
    on_main = pull.base == repo.repository.default_branch
    return merged and on_main and _says_it_fixes(repo, thread, pull.body)


def _says_it_fixes(repo: RepoContext, thread: Thread, text: str) -> bool:
    name, url = re.escape(repo.repository.full_name), re.escape(repo.repository.html_url)
    issue = rf"(?:(?:{name})?#|GH-|{url}/issues/){thread.issue.number}\b"
    return bool(re.search(rf"(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s+{issue}", text))
