"""Reopening undoes `duplicate`, also on an issue that the bot otherwise leaves alone."""

from bot.github import Issue
from bot.store import issue_links
from bot.work import tasks
from bot.work.scope import Scope


async def release_duplicate(scope: Scope, issue: Issue) -> None:
    """Take the issue's tests back from those that had taken them over."""
    if scope.dry_run or not issue.is_open:
        return
    marks = await scope.db.read(issue_links.chain, scope.ref.id, issue.number)
    if marks and marks[0].given.reopened_since(await scope.api.events(issue.number)):
        await scope.db.run(issue_links.unmark, scope.ref.id, issue.number, marks[0].original)
        for mark in marks:
            await scope.queue.put(tasks.reconcile_issue(scope.ref, mark.original))
