"""Finds a repository's issues and builds that no webhook told us about."""

import asyncio
from dataclasses import replace
from datetime import timedelta

from bot.app.pull_requests import LOOK_BACK, catch_up_with_builds, catch_up_with_pulls
from bot.context import repositories
from bot.context import rules as stored_rules
from bot.context.issue_filter import FILTER_SECONDS, IssueFilter
from bot.context.repo import RepoContext
from bot.context.rules import current_file, in_force
from bot.db import cache
from bot.features.commands.batch import STALE_AFTER
from bot.features.issues.store import issues
from bot.features.issues.threads import changed_by_others
from bot.history.sync.polling import is_caught_up
from bot.queue import tasks
from bot.queue.tasks import wake

OVERLAP = timedelta(minutes=1)  # GitHub's clock is not ours, and its lists lag a little
# While nothing changes the same question is asked again, which GitHub answers free of quota.
LONGEST_LOOK_BACK = timedelta(hours=1)
WRITES_PER_ISSUE = 3  # a comment and a label, and one turn left free for fresh events
_THOROUGH = cache.key("listed-thoroughly")


async def note_rules(repo: RepoContext) -> None:
    """Store the rules that webhooks are filtered by, and look for issues that they now cover."""
    services, before = repo.services, repo.stored.watch
    watch = IssueFilter.of(repo.rules, dry_run=repo.dry_run)
    if watch.to_json() == before:
        return
    await repo.db.run(repositories.set_watch, repo.ref.id, watch.to_json())
    services.filters.pop(repo.ref.id, None)
    await repo.queue.put(tasks.catch_up(repo.ref))
    if before:  # a dry run has ended, or the trigger label has another name
        await repo.queue.put(tasks.welcome(repo.ref))
    differs = before or watch != IssueFilter.of(services.rules, dry_run=repo.dry_run)
    if differs and not services.serverless:
        # Other processes go on filtering by the old rules for a moment.
        await repo.queue.put(tasks.catch_up(repo.ref), delay=2 * FILTER_SECONDS)


async def catch_up(repo: RepoContext) -> None:
    watch = IssueFilter.of(repo.rules, dry_run=repo.dry_run)
    if watch.to_json() != repo.stored.watch:
        return  # `note_rules` has just queued another
    started, swept_at = repo.now(), repo.stored.swept_at
    # A single pass pays for each list that has not changed, and has just looked for news.
    thorough = not (swept_at and repo.services.serverless and await repo.cached(_THOROUGH))
    if thorough or not await is_caught_up(repo):
        await repo.queue.put(tasks.poll_builds(repo.ref))
    numbers = await (_changed(repo, watch, thorough) if swept_at else _all_open(repo, watch))
    if not swept_at and repo.services.serverless:
        numbers += await _lately_closed(repo, watch)
    trouble = await catch_up_with_builds(repo, numbers)
    pace = WRITES_PER_ISSUE * repo.services.settings.github_write_interval
    pace *= not repo.services.serverless  # a single pass takes them in turn anyway
    await asyncio.gather(
        *(
            repo.queue.put(tasks.reconcile_issue(repo.ref, number), delay=place * pace)
            for place, number in enumerate(numbers)
        )
    )
    if thorough and repo.services.serverless:
        await repo.cache(_THOROUGH, True, LONGEST_LOOK_BACK)
    if numbers or not swept_at or started - swept_at > LONGEST_LOOK_BACK:
        await repo.db.run(repositories.mark_swept, repo.ref.id, watch.to_json(), started)
    if trouble and repo.services.serverless:  # no sweep will try again
        raise trouble


async def _all_open(repo: RepoContext, watch: IssueFilter) -> list[int]:
    """Oldest first, so that later reports find the earlier ones. Then those no longer listed."""
    wanted = []
    if watch.label or watch.title_patterns:
        listed = repo.api.issues(label=None if watch.title_patterns else watch.label)
        wanted = sorted([issue.number async for issue in listed if watch.wants(issue)])
    followed = await repo.db.read(issues.open_numbers, repo.ref.id)
    return list(dict.fromkeys((*wanted, *followed)))


async def _lately_closed(repo: RepoContext, watch: IssueFilter) -> list[int]:
    """With no webhooks, a lost state would lose those that may yet reopen, and pull requests."""
    window, now = timedelta(days=repo.rules.close.reopen_days), repo.now()
    updated, closed = [], []
    if watch.label:
        since = now - max(window, STALE_AFTER)
        closed = [i async for i in repo.api.issues(label=watch.label, state="closed", since=since)]
    if watch.notes:
        updated = [i async for i in repo.api.issues(since=now - LOOK_BACK, pulls=True)]
    await catch_up_with_pulls(repo, (each for each in updated if each.is_pull))
    return sorted(issue.number for issue in closed if issue.comment_count != 0)


async def _changed(repo: RepoContext, watch: IssueFilter, thorough: bool) -> list[int]:
    """Issues that others have updated, and those that should or should not be open in the store."""
    assert repo.stored.swept_at
    followed = set(await repo.db.read(issues.open_numbers, repo.ref.id))
    listed = repo.api.issues(state="all", since=repo.stored.swept_at - OVERLAP, pulls=True)
    updated = [each async for each in listed]
    await catch_up_with_pulls(repo, (each for each in updated if each.is_pull))
    wanted = [i for i in updated if not i.is_pull and (watch.wants(i) or i.number in followed)]
    numbers = await changed_by_others(repo, wanted)
    if watch.label and (thorough or numbers):  # no list of updates has a deleted issue
        labelled = {issue.number async for issue in repo.api.issues(label=watch.label)}
        numbers |= followed - labelled
        numbers |= labelled - await repo.db.read(issues.known_numbers, repo.ref.id, labelled)
    return sorted(numbers)


async def reload_rules(repo: RepoContext) -> None:
    """Read the file again, and if it changed, have every open issue looked at under it."""
    await repo.db.run(stored_rules.expire, repo.ref.id)
    file, _ = await current_file(repo.services, repo.ref, repo.api)
    if file.announced:
        return
    trigger = (await in_force(repo.services.rules, file)).rules.labels.trigger
    if trigger:
        numbers = [issue.number async for issue in repo.api.issues(label=trigger)]
        await wake(repo.queue, repo.ref, numbers)
    await repo.db.run(stored_rules.save, repo.ref.id, replace(file, announced=True))
