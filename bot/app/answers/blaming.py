"""The suspects of the failures in one answer."""

from bot.app.answers.tracking import Tracking
from bot.app.preview import ROUNDS
from bot.context.repo import RepoContext
from bot.features.issues.unreported import MAX_FAILURES, has_a_window, rank_failure
from bot.features.suspects.blame import Blame
from bot.history.model.unreported import Failure

TOO_MANY = f"Suspects were ranked for only {MAX_FAILURES} causes. A job's URL gives its own."
UNREAD = "Some changes could not be read, so a suspect may be missing."


class Blamer:
    def __init__(self, repo: RepoContext, tracking: Tracking, gaps: list[str]) -> None:
        self._repo, self._tracking, self._gaps = repo, tracking, gaps
        self._ranked: dict[tuple[str, str], Blame] = {}

    async def blame(self, failure: Failure | None, issue: int | None) -> Blame | None:
        """Its issue's, or else the board's."""
        if blame := self._tracking.blame_of(issue):
            return blame
        if failure is None or not has_a_window(failure):
            return None
        key = failure.keys[0], failure.streak.first.url
        if key not in self._ranked:
            if len(self._ranked) == MAX_FAILURES:
                self._gaps.append(TOO_MANY)
                return None
            self._ranked[key] = await self._rank(failure)
        return self._ranked[key]

    async def _rank(self, failure: Failure) -> Blame:
        """A long window is read a part at a time."""
        at = max(finding.streak.latest[-1].finished_at for _, finding in failure.parts)
        for _ in range(ROUNDS):
            if (blame := await rank_failure(self._repo, failure, at)).complete:
                return blame
        self._gaps.append(UNREAD)
        return blame
