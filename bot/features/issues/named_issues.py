"""Which of the numbers that people call similar are issues of the repository."""

from collections.abc import Iterable

from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import ServiceError, may_pass
from bot.features.issues.store import issues


async def real_issues(repo: RepoContext, own: int, numbers: Iterable[int]) -> tuple[int, ...]:
    """People say "similar to" of pull requests and builds too."""
    others = [number for number in numbers if number != own]
    known = await repo.db.read(issues.known_numbers, repo.ref.id, others) if others else set()
    return tuple([n for n in others if n in known or await _is_issue(repo, own, n)])


async def _is_issue(repo: RepoContext, own: int, number: int) -> bool:
    key = cache.key("named-issue", own, number)
    exists: bool | None = await repo.cached(key)
    if exists is None:
        try:
            found = await repo.api.issue(number)
        except ServiceError as error:
            if may_pass(error):
                raise
            found = None
        await repo.cache(key, exists := found is not None and not found.is_pull)
    return exists
