"""The issues that may be about some failures. Each costs a look, so the others are only listed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from bot.app.answers.model import IssueLink
from bot.app.answers.reading import noting
from bot.app.preview import Preview, index_issues, preview
from bot.context.repo import RepoContext
from bot.features.duplicates import store as duplicates
from bot.features.duplicates.decide import IndexedIssue
from bot.features.issues.card import card_of
from bot.features.issues.store import issues
from bot.features.pulls.store import MAX_KEYS
from bot.features.suspects.blame import Blame
from bot.history.model.fingerprint import fingerprint
from bot.history.model.unreported import Coverage
from bot.markdown.words import plural
from bot.model import Report

MAX_LOOKS = 8


@dataclass(slots=True)
class Tracking:
    candidates: Sequence[IndexedIssue] = ()
    previews: list[Preview] = field(default_factory=list)

    @property
    def coverage(self) -> Coverage:
        """An issue that the bot would close is still open, so the stored cards will not do."""
        return Coverage({e.issue.number: card_of(e.triage).summary for e in self.previews})

    def blame_of(self, number: int | None) -> Blame | None:
        """What its comment says, which heeds what people pinned and cleared."""
        blames = (each.triage.blame for each in self.previews if each.issue.number == number)
        return next((blame for blame in blames if blame.window or blame.pinned), None)


async def find_tracking(repo: RepoContext, reports: Iterable[Report], gaps: list[str]) -> Tracking:
    keys = sorted({key for report in reports for key in fingerprint(report).keys()})  # noqa: SIM118
    found = Tracking()
    if not keys:
        return found
    async with noting(gaps, "The issues"):
        still_open = {issue.number: issue for issue in await index_issues(repo)}
        since = repo.now() - timedelta(days=repo.rules.duplicates.seen_before_days)
        found.candidates = await repo.db.read(
            duplicates.candidates, repo.ref.id, keys[:MAX_KEYS], since
        )
        shared = {e.number: len(e.fingerprint.keys().intersection(keys)) for e in found.candidates}
        best_first = sorted(shared.keys() & still_open, key=lambda n: (-shared[n], n))
        for number in best_first[:MAX_LOOKS]:
            found.previews.append(await preview(repo, still_open[number]))
        if rest := best_first[MAX_LOOKS:]:
            gaps.append(f"Of {plural(len(rest), 'more related issue')}, only the text was read.")
    return found


async def issue_link(repo: RepoContext, tracking: Tracking, number: int | None) -> IssueLink | None:
    stored = await repo.db.read(issues.get, repo.ref.id, number) if number else None
    if stored is None:
        return None
    is_open = any(e.number == number and not e.closed_at for e in tracking.candidates)
    return IssueLink(stored.number, stored.title, is_open)
