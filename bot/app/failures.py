"""What follows from a change in main's failures, or in the issues that cover them."""

from bot.context.repo import RepoContext
from bot.features.filing.reconcile import file_issues
from bot.features.issues.store import cards
from bot.features.issues.unreported import rank_unreported
from bot.features.pulls.reconcile import wake_pulls
from bot.history.model.unreported import unreported
from bot.history.store import summaries


async def review_failures(repo: RepoContext) -> None:
    await wake_pulls(repo)
    await file_issues(repo)
    main = await repo.db.read(summaries.load, repo.ref.id)
    if main.failing:
        issues = await repo.db.read(cards.still_open, repo.ref.id)
        await rank_unreported(repo, unreported(main.failing, cards.coverage(issues)))
