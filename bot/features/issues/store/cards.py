"""One card for each issue, so that the board never has to judge an issue itself."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from hashlib import sha256
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from pydantic import TypeAdapter
from sqlalchemy import Connection, Select, delete, select

from bot.db.schema import dump_json, upsert
from bot.db.tables import cards, issues
from bot.features.issues.card import Card, Detail, Summary
from bot.features.issues.store import decisions
from bot.history.model.unreported import Coverage
from bot.history.store.builds import private_pipelines
from bot.model import TestId

CACHED_CHARACTERS = 2_000_000  # of summaries: those of about 2,000 issues
CACHED_OUTLINES = 2000

_SUMMARY, _DETAIL = TypeAdapter(Summary), TypeAdapter(Detail)
_ITS_ISSUE = (issues.c.repo_id == cards.c.repo_id) & (issues.c.number == cards.c.number)
_LISTED = select(
    *issues.c["number", "title", "created_at", "closed_at", "closed_as", "closed_by_bot"],
    *cards.c["withheld_through", "summary"],
).join_from(issues, cards, _ITS_ISSUE)


class IssueCard(NamedTuple):
    number: int
    title: str
    created_at: datetime
    closed_at: datetime | None
    closed_as: str | None
    closed_by_bot: bool
    withheld_through: int  # decisions up to this one may quote a pipeline that is private now
    summary: Summary
    withheld: bool  # so may the card, which was made before that: only its state is given


def save(connection: Connection, repo_id: int, number: int, card: Card) -> None:
    """Call it before recording the decisions that were made with it."""
    query = select(cards.c.withheld_through, cards.c.summary)
    old = connection.execute(query.filter_by(repo_id=repo_id, number=number)).first()
    withheld, summary = old.withheld_through if old else 0, card.summary
    # Earlier decisions stay on the issue's page, so what they quoted still matters.
    if old and (earlier := _SUMMARY.validate_json(old.summary).quotes - summary.quotes):
        private = private_pipelines(connection, repo_id)
        if earlier & private:
            withheld = decisions.end_all(connection, repo_id, number)
        summary = replace(summary, quotes=summary.quotes | (earlier - private))
    row = {
        "repo_id": repo_id,
        "number": number,
        "test_names": "\n".join(dict.fromkeys(test.name or "*" for test in card.summary.tests)),
        "withheld_through": withheld,
        "summary": dump_json(_SUMMARY, summary),
        "detail": dump_json(_DETAIL, card.detail),
    }
    upsert(connection, cards, row)


def remove(connection: Connection, repo_id: int, number: int) -> None:
    connection.execute(delete(cards).filter_by(repo_id=repo_id, number=number))


def prune(connection: Connection, now: datetime) -> None:
    connection.execute(delete(cards).where(~select(issues.c.number).where(_ITS_ISSUE).exists()))


def get(connection: Connection, repo_id: int, number: int) -> IssueCard | None:
    return next(iter(_list(connection, repo_id, _LISTED.where(cards.c.number == number))), None)


def still_open(connection: Connection, repo_id: int) -> list[IssueCard]:
    query = _LISTED.where(issues.c.closed_at.is_(None))
    return _list(connection, repo_id, query.order_by(cards.c.number))


def closed_by_bot(
    connection: Connection, repo_id: int, since: datetime, limit: int
) -> list[IssueCard]:
    query = _LISTED.where(issues.c.closed_at >= since, issues.c.closed_by_bot)
    newest_first = query.order_by(issues.c.closed_at.desc(), cards.c.number.desc())
    return _list(connection, repo_id, newest_first.limit(limit))


def tracking(connection: Connection, repo_id: int, test: TestId) -> list[IssueCard]:
    """The issues, open or closed, that track this test or a part of it. Newest first."""
    query = _LISTED.order_by(cards.c.number.desc())
    if test.name and "*" not in test.name:
        names = cards.c.test_names
        query = query.where(names.contains(test.name, autoescape=True) | names.contains("*"))
    found = _list(connection, repo_id, query)
    return [issue for issue in found if any(map(test.overlaps, issue.summary.tests))]


def details(connection: Connection, repo_id: int, listed: Iterable[IssueCard]) -> dict[int, Detail]:
    found = _stored_details(connection, repo_id, listed)
    return {number: _DETAIL.validate_json(text) for number, text in found.items()}


def outlines(
    connection: Connection, repo_id: int, listed: Iterable[IssueCard]
) -> dict[int, Detail]:
    """Details without their results, which are most of their size. A search reads them all."""
    found = _stored_details(connection, repo_id, listed)
    return {number: _parse_outline(text) for number, text in found.items()}


@cached(LRUCache(CACHED_OUTLINES), key=lambda text: sha256(text.encode()).digest(), lock=Lock())
def _parse_outline(text: str) -> Detail:
    detail = _DETAIL.validate_json(text)
    return replace(detail, tracks=tuple(replace(track, strip=()) for track in detail.tracks))


def _stored_details(
    connection: Connection, repo_id: int, listed: Iterable[IssueCard]
) -> dict[int, str]:
    numbers = [issue.number for issue in listed if not issue.withheld]
    query = select(cards.c.number, cards.c.detail).where(
        cards.c.repo_id == repo_id, cards.c.number.in_(numbers)
    )
    return {row.number: row.detail for row in connection.execute(query)}


def _list(connection: Connection, repo_id: int, query: Select[*tuple[Any, ...]]) -> list[IssueCard]:
    private, found = private_pipelines(connection, repo_id), []
    rows = connection.execute(query.where(issues.c.repo_id == repo_id, issues.c.active)).all()
    for number, title, created, closed, how, by_bot, through, text in rows:
        summary, _ = _parse_summary(text)
        if withheld := not private.isdisjoint(summary.quotes):
            summary = Summary(summary.state)
        found.append(
            IssueCard(number, title, created, closed, how, by_bot, through, summary, withheld)
        )
    return found


@cached(LRUCache(CACHED_CHARACTERS, lambda entry: entry[1]), lock=Lock())
def _parse_summary(text: str) -> tuple[Summary, int]:
    """With its size for the cache, which is keyed on the stored text and so never stale."""
    return _SUMMARY.validate_json(text), len(text)


def coverage(issues: Iterable[IssueCard]) -> Coverage:
    return Coverage({issue.number: issue.summary for issue in issues})
