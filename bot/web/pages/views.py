"""The parts that pages share, ready to show. Field names are JSON keys: add, never change."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from datetime import datetime
from functools import lru_cache
from typing import Self

from bot.context.issue_filter import IssueFilter
from bot.context.repositories import StoredRepository
from bot.features.issues.card import Detail, Headline, Release, Since, Summary, TopSuspect, Track
from bot.features.issues.store.cards import IssueCard
from bot.history.model.observations import Mark
from bot.markdown.addresses import board_url, issue_page_url, test_page_url
from bot.model import Repository, TestId
from bot.rules import Rules
from bot.text import ANSI_ESCAPE
from bot.web.pages.matrices import fold

MAX_LINE = 300
MAX_CACHED = 1000  # characters; an address can hold any text, and must not fill the memory

# Colour codes, and the characters that hide text or turn it round.
_UNSEEN = re.compile(
    rf"{ANSI_ESCAPE.pattern}|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069]"
)


@dataclass(frozen=True, slots=True)
class TestView:
    id: str
    page: str


@dataclass(frozen=True, slots=True)
class Site:
    """One repository's pages."""

    repository: Repository
    root: str
    label: str | None  # that makes the bot follow an issue

    @classmethod
    def of(cls, stored: StoredRepository, root: str, rules: Rules) -> Self:
        label = IssueFilter.from_json(stored.watch).label if stored.watch else rules.labels.trigger
        return cls(stored.repository, root, label)

    @property
    def board(self) -> str:
        return board_url(self.root, self.repository.full_name)

    def github(self, *parts: object) -> str | None:
        return web_address("/".join((self.repository.html_url, *map(str, parts))))

    def issue_page(self, number: int) -> str:
        return issue_page_url(self.root, self.repository.full_name, number)

    def test(self, test: TestId) -> TestView:
        show = _test_view if len(test.id) <= MAX_CACHED else _test_view.__wrapped__
        return show(self.root, self.repository.full_name, test)


@dataclass(frozen=True, slots=True)
class ResultView:
    result: str
    sha: str
    url: str | None


@dataclass(frozen=True, slots=True)
class TrackView:
    test: TestView | None
    cases: int
    job: str | None
    passes: int
    needed: int
    results: list[ResultView]  # newest last


@dataclass(frozen=True, slots=True)
class SuspectView:
    confidence: str
    pull: int | None
    sha: str | None
    title: str
    url: str | None


@dataclass(frozen=True, slots=True)
class SinceView:
    sha: str
    at: datetime
    at_least: bool  # no pass before it is known
    url: str | None
    log_url: str | None


@dataclass(frozen=True, slots=True)
class IssueView:
    number: int
    title: str
    url: str | None
    page: str
    created_at: datetime
    closed_at: datetime | None
    closed_by_bot: bool
    closed_as: str | None
    state: str
    badge: str  # the state, with each way to be closed apart
    flaky: bool
    since: SinceView | None
    cause: Headline | None
    suspect: SuspectView | None
    releases: list[Release]
    tracks: list[TrackView]  # the furthest from closing first
    track_count: int
    folded: list[TrackView]  # one for all legs of a matrix
    more_tracks: int  # than those
    obstacles: list[str]
    withheld: bool  # what was known of it came from a pipeline that is private now


def text(raw: str) -> str:
    """Other people's text, without what cannot be seen. Templates escape it."""
    return _UNSEEN.sub("", raw).encode(errors="replace").decode()


def line(raw: str, limit: int = MAX_LINE) -> str:
    return (_line if len(raw) <= MAX_CACHED else _line.__wrapped__)(raw, limit)


@lru_cache(maxsize=8192)
def _line(raw: str, limit: int) -> str:
    whole = " ".join(text(raw).split())
    return whole if len(whole) <= limit else f"{whole[: limit - 1].rstrip()}…"


@lru_cache(maxsize=1024)
def _test_view(root: str, full_name: str, test: TestId) -> TestView:
    return TestView(line(test.id), test_page_url(root, full_name, test))


def web_address(url: str) -> str | None:
    return url if url.lower().startswith(("https://", "http://")) else None


_SHOWN_AS = {
    Mark.LOST: Mark.UNREAD,
    Mark.DOUBTFUL: Mark.UNKNOWN,
    Mark.WITHHELD: Mark.UNKNOWN,
    Mark.ELSEWHERE: Mark.ABSENT,
    Mark.INVERTED: Mark.SKIPPED,
    Mark.REPLAYED: Mark.UNNAMED,
    Mark.RETRIED: Mark.UNNAMED,
}


def result_name(mark: Mark) -> str:
    return _SHOWN_AS.get(mark, mark).value


def state_of(summary: Summary) -> str:
    return "needs-log" if summary.needs_log else summary.state.value


def cause_view(cause: Headline) -> Headline:
    kind, site = cause.type and line(cause.type), cause.site and line(cause.site)
    return Headline(cause.signature, kind, line(cause.message), cause.category, site)


def issue_view(
    site: Site,
    issue: IssueCard,
    details: Mapping[int, Detail],
    tracks: int | None = None,
    job: str | None = None,
) -> IssueView:
    """With a `job`, it shows only that job's results."""
    summary, detail = issue.summary, details.get(issue.number) or Detail()
    shown, since = list(detail.tracks), detail.since
    if job:
        shown = [track for track in shown if track.job and line(track.job) == job]
        starts = (track.since for track in shown if track.since)
        since = min(starts, key=lambda start: start.position, default=None)
        shown = shown or [track for track in detail.tracks if not (track.job or track.strip)]
    folded, is_open = _folded(shown), issue.closed_at is None
    state = state_of(summary) if is_open else _closed_state(issue)
    return IssueView(
        number=issue.number,
        title=line(issue.title),
        url=site.github("issues", issue.number),
        page=site.issue_page(issue.number),
        created_at=issue.created_at,
        closed_at=issue.closed_at,
        closed_by_bot=issue.closed_by_bot and not is_open,
        closed_as=None if is_open else issue.closed_as or "completed",
        state=state,
        badge=_closed_badge(issue) if state == "closed" else state,
        flaky=summary.flaky,
        since=since_view(site, since) if since and is_open else None,
        cause=summary.cause and cause_view(summary.cause),
        suspect=suspect_view(site, detail.suspect) if detail.suspect else None,
        releases=list(map(release_view, detail.releases)),
        tracks=[_track(site, track) for track in shown[:tracks]],
        track_count=detail.track_count,
        folded=[_track(site, track) for track in folded[:tracks]],
        more_tracks=len(folded) - len(folded[:tracks]) + detail.track_count - len(detail.tracks),
        obstacles=[why.value for why in detail.obstacles] if is_open else [],
        withheld=issue.withheld,
    )


def release_view(release: Release) -> Release:
    return Release(*map(line, astuple(release)))


def since_view(site: Site, since: Since) -> SinceView:
    commit = site.github("commit", since.sha)
    return SinceView(since.sha, since.at, since.at_least, commit, web_address(since.url))


def _closed_state(issue: IssueCard) -> str:
    return "duplicate" if issue.closed_as == "duplicate" else "closed"


def _closed_badge(issue: IssueCard) -> str:
    """Only the bot's own close shows that the tests passed."""
    if issue.closed_as == "not_planned":
        return "not-planned"
    return "closed" if issue.closed_by_bot else "by-hand"


def _folded(tracks: Sequence[Track]) -> list[Track]:
    """Of a matrix, the leg that is furthest from closing stands for all."""
    by_test: dict[TestId | None, list[Track]] = defaultdict(list)
    for track in tracks:
        by_test[track.test].append(track)
    return [
        replace(legs[0], job=name) if len(legs) > 1 else legs[0]
        for its in by_test.values()
        for name, legs in fold(its, lambda track: track.job)
    ]


def suspect_view(site: Site, found: TopSuspect) -> SuspectView:
    url = site.github("pull", found.pull) if found.pull else site.github("commit", found.sha)
    title = line(found.title.removesuffix(f" (#{found.pull})"))
    return SuspectView(found.confidence, found.pull, found.sha, title, url)


def _track(site: Site, track: Track) -> TrackView:
    results = [
        ResultView(result_name(seen.mark), seen.sha, web_address(seen.url)) for seen in track.strip
    ]
    test, job = site.test(track.test) if track.test else None, track.job and line(track.job)
    return TrackView(test, track.cases, job, track.passes, track.needed, results)
