"""The board's filter."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.features.issues.store.cards import IssueCard
from bot.web.pages.views import line, state_of

# In the order of the board: what needs a person comes first.
STATES = (
    "failing",
    "needs-log",
    "not-running",
    "untracked",
    "waiting",
    "verifying",
    "passing",
    "flaky",
)


@dataclass(frozen=True, slots=True)
class Filter:
    q: str | None = None
    job: str | None = None
    category: str | None = None
    state: str | None = None

    def __bool__(self) -> bool:
        return any((self.q, self.job, self.category, self.state))

    def admits(self, jobs: Collection[str], category: str | None, states: Collection[str]) -> bool:
        """By all but the search."""
        if self.state and self.state not in states:
            return False
        if self.category and self.category != category:
            return False
        return not self.job or self.job in map(line, jobs)

    def admits_issue(self, issue: IssueCard) -> bool:
        summary, cause = issue.summary, issue.summary.cause
        states = () if issue.closed_at else (state_of(summary), "flaky" if summary.flaky else "")
        return self.admits(summary.jobs, cause.category if cause else None, states)
