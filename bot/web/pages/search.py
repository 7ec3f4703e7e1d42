"""What a search finds in each kind of row. Not its ages, which change by the minute."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.features.issues.card import Headline, Release, TopSuspect
from bot.web.pages import wording
from bot.web.pages.flakes import FlakeView
from bot.web.pages.views import IssueView, SuspectView, line

SHORTEST_SHA = 4  # as in git

_NUMBER = re.compile(r"#([0-9]{1,9})")


@dataclass(frozen=True, slots=True)
class Searchable:
    texts: Iterable[str | None]
    commits: Iterable[str | None] = ()
    numbers: Iterable[int | None] = ()  # of issues and pull requests

    def has(self, query: str) -> bool:
        words, numbers = query.casefold().split(), set(self.numbers)
        text = "\n".join(map(line, filter(None, self.texts))).casefold()
        commits = list(filter(None, self.commits))

        def finds(word: str) -> bool:
            if number := _NUMBER.fullmatch(word):
                # Among other words it may be a piece of a title, as in "build #12".
                quoted = len(words) > 1 and re.search(rf"{word}(?!\d)", text)
                return int(number[1]) in numbers or bool(quoted)
            may_be_sha = len(word) >= SHORTEST_SHA
            return word in text or (may_be_sha and any(sha.startswith(word) for sha in commits))

        return all(map(finds, words))


def in_issue(issue: IssueView, hidden: Iterable[str]) -> Searchable:
    """`hidden` are its tests and jobs, for which the row has no room."""
    suspect = None if issue.closed_at else issue.suspect
    return Searchable(
        [*_issue_texts(issue), *hidden],
        [each.sha for each in (issue.since, suspect) if each],
        [issue.number, suspect.pull if suspect else None],
    )


def in_flake(flake: FlakeView, jobs: Iterable[str]) -> Searchable:
    texts = [
        flake.test.id,
        f"in {flake.job}",
        *jobs,
        wording.STATES["flaky"],
        wording.flakes(flake.flakes, flake.retries),
        wording.failed_builds(flake.failures, flake.builds),
        f"tracked in #{flake.issue}" if flake.issue else "no open issue",
        wording.category(flake.category),
    ]
    return Searchable(texts, numbers=[flake.issue])


def cause_texts(cause: Headline) -> list[str | None]:
    site = cause.site and f"at {cause.site}"
    return [f"{cause.type or ''}: {cause.message}", site, wording.category(cause.category)]


def _issue_texts(issue: IssueView) -> Iterator[str | None]:
    yield from (str(issue.number), issue.title, wording.STATES[issue.badge])
    yield wording.STATES["flaky"] if issue.flaky else None
    yield from cause_texts(issue.cause) if issue.cause else ()
    yield from (wording.OBSTACLES.get(why, why) for why in issue.obstacles)
    for track in issue.folded:
        yield track.job and f"in {track.job}"
        yield wording.progress(track.passes, track.needed)
    if issue.closed_at:
        yield wording.closed(issue.badge, issue.closed_by_bot)
        return
    if since := issue.since:
        yield from (wording.since(since.at_least), wording.RAN_ON)
    yield from lead_texts(issue.suspect, issue.releases)


def lead_texts(
    suspect: TopSuspect | SuspectView | None, releases: Iterable[Release]
) -> Iterator[str | None]:
    if suspect:
        yield f"{wording.suspect(suspect.confidence)}: {suspect.title}"
        yield f"PR {suspect.pull}" if suspect.pull else None
    for release in releases:
        yield f"{wording.OUTSIDE}: {release.name} {release.before} → {release.after}"
