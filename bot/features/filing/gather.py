"""Finds the issues that may be about a failure. An incomplete list would have it filed twice."""

from collections.abc import AsyncIterator, Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from bot.context.repo import RepoContext
from bot.db import cache
from bot.features.commands.overrides import Overrides
from bot.features.duplicates import store as duplicates
from bot.features.filing import store
from bot.features.filing.snapshot import Existing, Snapshot
from bot.features.issues.labels import is_wanted
from bot.features.issues.paths import locate
from bot.features.issues.reports import parse_texts, read_report
from bot.features.issues.store import cards
from bot.features.issues.threads import changed_by_others
from bot.github.threads import Issue, Thread, is_login
from bot.history.model.fingerprint import file_name, fingerprint
from bot.history.model.signature import first_line
from bot.history.model.summary import FOLLOWED
from bot.history.model.unreported import Failure
from bot.model import Report
from bot.model.source import Source
from bot.writes.markers import FILED, filed_keys, read_issue_marker

MAX_OPEN, MAX_OTHERS = 1000, 300  # entries of one list, the newest first
MAX_LINKED = 20  # closed issues that only link to their failure, and that the database lacks
MAX_GAP = 3  # numbers in a row that are no issue's, as a discussion's is not


async def with_own_issues(repo: RepoContext, snapshot: Snapshot) -> Snapshot:
    """Those that the bot filed or triages. They often settle it, in three requests."""
    api, label = repo.api, repo.rules.labels.trigger
    lists = [api.issues(label=label), _first(api.issues(label=label, state="closed"), MAX_OTHERS)]
    lists.append(_own(repo, await repo.services.github.login()))
    return await _with(repo, snapshot, [issue for each in lists async for issue in each])


async def with_all_issues(repo: RepoContext, snapshot: Snapshot) -> Snapshot:
    """Anyone's, and those too new to be listed. Also what the bodies need."""
    since = min((each.streak.first.created_at for each in snapshot.failures), default=repo.now())
    found = [issue async for issue in _first(repo.api.issues(pulls=True), MAX_OPEN)]
    found += [issue async for issue in _first(_closed_since(repo, since), MAX_OTHERS)]
    found += [issue async for issue in _first(repo.api.issues(state="all", pulls=True), 1)]
    known = (*(each.number for each in snapshot.issues), *(each.number for each in found))
    found += [issue async for issue in _after(repo, max(known, default=0))]
    paths: dict[str, str] = {}
    for failure in snapshot.failures[: repo.rules.filing.per_day]:
        paths |= await locate(repo, (test.file for test in failure.tests))
    snapshot = await _with(repo, replace(snapshot, paths=paths), found)
    return await _with_rewritten(repo, snapshot, since)


async def _own(repo: RepoContext, login: str | None) -> AsyncIterator[Issue]:
    """Others may have written some, if they share its login."""
    if login:
        async for issue in _first(repo.api.issues(creator=login, state="all"), MAX_OTHERS):
            yield issue


def _closed_since(repo: RepoContext, since: datetime) -> AsyncIterator[Issue]:
    return repo.api.issues(state="closed", since=since, pulls=True)


async def _first(listed: AsyncIterator[Issue], count: int) -> AsyncIterator[Issue]:
    async for issue in listed:
        yield issue
        if (count := count - 1) == 0:
            return


async def _after(repo: RepoContext, number: int) -> AsyncIterator[Issue]:
    """GitHub's lists lag, but an issue is at its own address at once."""
    gap = 0
    while gap < MAX_GAP:
        issue = await repo.api.issue(number := number + 1)
        gap = 0 if issue else gap + 1
        if issue:
            yield issue


async def _with(repo: RepoContext, snapshot: Snapshot, listed: Iterable[Issue]) -> Snapshot:
    known = {issue.number for issue in snapshot.issues}
    new = {i.number: i for i in listed if not i.is_pull and i.number not in known}
    issues = (*snapshot.issues, *await _read(repo, list(new.values()), snapshot.failures))
    runs = [failure.jobs[0].url for failure in snapshot.failures]
    pairs = [(i.number, run) for i in issues if i.wanted and not i.triaged for run in runs]
    consulted = await repo.db.read(store.consulted, repo.ref.id, pairs, repo.now())
    return replace(snapshot, issues=issues, consulted=consulted)


async def _read(
    repo: RepoContext, listed: Sequence[Issue], failures: Sequence[Failure]
) -> list[Existing]:
    db, login, clues = repo.db, await repo.services.github.login(), _clues(failures)
    wanted = {issue.number: issue for issue in listed if is_wanted(Thread(issue), repo.rules)}
    indexed = {i.number: i for i in await db.read(duplicates.indexed, repo.ref.id, list(wanted))}
    carded = {card.number: card.summary for card in await db.read(cards.still_open, repo.ref.id)}
    stale = await changed_by_others(repo, [issue for issue in wanted.values() if issue.is_open])
    outages = {each.name for each in repo.rules.errors.categories if each.infrastructure}
    found, linked = [], 0
    for issue in listed:
        number, text = issue.number, f"{issue.title}\n{issue.body}".replace("\r\n", "\n")
        kind, keys = read_issue_marker(issue) if is_login(issue.author, login) else (None, ())
        card = carded.get(number) if issue.is_open and number in wanted.keys() - stale else None
        report = Report()
        if number not in indexed and (number in wanted or any(map(text.__contains__, clues))):
            (report,) = await parse_texts(repo, [(issue.title, issue.body)])
            is_link = report.links and not (report.causes or issue.is_open) and number in wanted
            if is_link and (linked := linked + 1) <= MAX_LINKED:
                reading = await read_report(repo, Thread(issue), Overrides(), refresh=False)
                report = reading.evidence.report
        cause = card.cause if card else next(iter(report.causes), None)
        own = replace(fingerprint(_as_meant(report)), flaky=report.flaky)
        found.append(
            Existing(
                number,
                issue.created_at,
                indexed[number].fingerprint if number in indexed else own,
                text,
                None if issue.is_open else issue.closed_at or repo.now(),
                issue.state_reason,
                kind,
                frozenset(keys),
                wanted=number in wanted,
                triaged=card is not None,
                outage=cause is not None and cause.category in outages,
                jobs=frozenset(card.whole_jobs if card else ()),
                labelled=issue.has_label(repo.rules.labels.trigger),
            )
        )
    return found


async def _with_rewritten(repo: RepoContext, snapshot: Snapshot, since: datetime) -> Snapshot:
    """A person may have edited a filed issue's marker or seal away, but not its comment's copy."""
    login, keys = await repo.services.github.login(), {}
    bare = {each.number for each in snapshot.issues if each.kind is None}
    async for issue in _own(repo, login):
        fixed_before = issue.state_reason == "completed" and (issue.closed_at or since) < since
        if issue.number in bare and issue.comment_count != 0 and not fixed_before:
            key = cache.key("filed-for", issue.number, issue.comment_count)
            if (known := await repo.cached(key)) is None:
                thread = Thread(issue, tuple(await repo.api.comments(issue.number)), login=login)
                await repo.cache(key, known := sorted(filed_keys(thread)))
            keys[issue.number] = frozenset(known)
    found = (
        replace(each, kind=FILED, keys=its) if (its := keys.get(each.number)) else each
        for each in snapshot.issues
    )
    return replace(snapshot, issues=tuple(found))


def _clues(failures: Iterable[Failure]) -> set[str]:
    """An issue with none of these words is not worth parsing."""
    found = set()
    for failure in failures:
        found |= {test.name or file_name(test) for test in failure.tests[:FOLLOWED]}
        if cause := failure.cause:
            found.add((cause.type or "").rpartition(".")[2] or first_line(cause)[:20])
    return found - {""}


def _as_meant(report: Report) -> Report:
    """Without an error, a test that only the body's prose names may be mentioned in passing."""
    meant = (
        test
        for test in report.tests
        if report.causes or test.source > Source.PROSE or (test.name or test.id) in report.title
    )
    return replace(report, tests=tuple(meant))
