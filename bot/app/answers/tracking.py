"""The issues that may be about some failures. A look reads many logs, so few get one."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.app.answers.model import IssueLink
from bot.app.answers.reading import noting
from bot.app.preview import Preview, index_issues, preview
from bot.context.repo import RepoContext
from bot.features.commands.parser import mentions
from bot.features.duplicates import store as duplicates
from bot.features.duplicates.decide import IndexedIssue
from bot.features.issues.card import card_of
from bot.features.issues.store import issues
from bot.features.pulls.store import MAX_KEYS
from bot.features.suspects.blame import Blame
from bot.github.threads import Issue
from bot.history.model.fingerprint import Fingerprint, fingerprint
from bot.history.model.legs import matrix_of
from bot.history.model.recognition import overlap
from bot.history.model.sameness import may_share_an_error
from bot.history.model.unreported import Coverage
from bot.markdown.words import plural
from bot.model import Cause, Report, TestId

MAX_LOOKS = 8


@dataclass(slots=True)
class Tracking:
    candidates: Sequence[IndexedIssue] = ()
    previews: list[Preview] = field(default_factory=list)
    filed: Mapping[int, datetime] = field(default_factory=dict)  # when each open one was
    complete: bool = True  # False: an issue may have been missed

    @property
    def coverage(self) -> Coverage:
        """An issue that the bot would close is still open, so the stored cards will not do."""
        return Coverage({e.issue.number: card_of(e.triage).summary for e in self.previews})

    def blame_of(self, number: int | None) -> Blame | None:
        """What its comment says, which heeds what people pinned and cleared."""
        blames = (each.triage.blame for each in self.previews if each.issue.number == number)
        return next((blame for blame in blames if blame.window or blame.pinned), None)


def cause_report(cause: Cause | None, tests: Sequence[TestId], jobs: Sequence[str]) -> Report:
    causes = (replace(cause, tests=tuple(tests)),) if cause else ()
    return Report(tests=tuple(tests), jobs=tuple(jobs), causes=causes)


async def find_tracking(repo: RepoContext, reports: Sequence[Report], gaps: list[str]) -> Tracking:
    """One report for each cause."""
    prints, found = list(map(fingerprint, reports)), Tracking()
    jobs = {job for report in reports for job in report.jobs}
    if not (jobs or any(each.keys() for each in prints)):
        return found
    found.complete = False
    async with noting(gaps, "The issues"):
        listed = {issue.number: issue for issue in await index_issues(repo)}
        found.filed = {number: issue.created_at for number, issue in listed.items()}
        found.candidates = await find_candidates(repo, prints)
        showing, naming = _sort_out(prints, [e for e in found.candidates if e.number in listed])
        if len(showing) < len(prints):
            naming += await _about_whole_jobs(repo, listed.values(), jobs)
        steered = [n for n in showing if await _has_commands(repo, listed[n])]
        wanted = list(dict.fromkeys((*steered, *naming)))
        for number in wanted[:MAX_LOOKS]:
            found.previews.append(await preview(repo, listed[number]))
        if rest := wanted[MAX_LOOKS:]:
            gaps.append(f"Of {plural(len(rest), 'more related issue')}, only the text was read.")
        found.complete = True
    return found


async def find_candidates(
    repo: RepoContext, prints: Iterable[Fingerprint]
) -> Sequence[IndexedIssue]:
    """Among the issues that have been indexed."""
    keys = sorted({key for each in prints for key in each.keys()})  # noqa: SIM118
    since = repo.now() - timedelta(days=repo.rules.duplicates.seen_before_days)
    return await repo.db.read(duplicates.candidates, repo.ref.id, keys[:MAX_KEYS], since)


def _sort_out(
    prints: Iterable[Fingerprint], still_open: Sequence[IndexedIssue]
) -> tuple[list[int], list[int]]:
    """The oldest that shows each error; where none does, those that name its test or job."""
    showing, naming = set[int](), set[int]()
    for own in prints:
        if alike := [e.number for e in still_open if may_share_an_error(own, e.fingerprint)]:
            showing.add(min(alike))
        else:
            naming |= {e.number for e in still_open if _may_track(e.fingerprint, own)}
    return sorted(showing), sorted(naming)


def _may_track(issue: Fingerprint, own: Fingerprint) -> bool:
    if issue.tests:
        return bool(own.tests) and overlap(issue.tests, own.tests)
    return not issue.keys().isdisjoint(own.keys())


async def _about_whole_jobs(
    repo: RepoContext, listed: Iterable[Issue], jobs: Collection[str]
) -> list[int]:
    """The index leaves out a short name such as "lint", which says too little for a duplicate."""
    names = {matrix_of(job).casefold() for job in jobs}
    named = [i.number for i in listed if any(n in f"{i.title} {i.body}".casefold() for n in names)]
    indexed = await repo.db.read(duplicates.indexed, repo.ref.id, named)
    return [each.number for each in indexed if not each.fingerprint.tests]


async def _has_commands(repo: RepoContext, issue: Issue) -> bool:
    """People may have pinned or cleared a suspect. The bot's own comment only names commands."""
    comments = await repo.api.comments(issue.number) if issue.comment_count != 0 else []
    prefix = repo.rules.commands.prefix
    return any(mentions(each.body, prefix) for each in comments if not each.author_is_bot)


async def issue_link(repo: RepoContext, tracking: Tracking, number: int | None) -> IssueLink | None:
    stored = await repo.db.read(issues.get, repo.ref.id, number) if number else None
    if stored is None:
        return None
    is_open = any(e.number == number and not e.closed_at for e in tracking.candidates)
    return IssueLink(stored.number, stored.title, is_open)
