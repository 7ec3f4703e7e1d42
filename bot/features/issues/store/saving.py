"""Hands each record of an issue's plan to the store that keeps it."""

from dataclasses import replace

from sqlalchemy import Connection

from bot.context.repositories import lock_issues
from bot.features.bisect import store as bisects
from bot.features.bisect.snapshot import BisectState, Booking, Refund
from bot.features.commands import issue_links
from bot.features.commands import store as commands
from bot.features.commands.batch import DuplicateMark
from bot.features.commands.decide import CommandRecord
from bot.features.duplicates import store as duplicates
from bot.features.duplicates.decide import has_successor
from bot.features.issues.lifecycle import Lifecycle
from bot.features.issues.records import Decided, FollowUntil, IndexIssue, Reopening, Retired
from bot.features.issues.snapshot import Written
from bot.features.issues.store import cards, decisions, issues
from bot.history.store import watches
from bot.writes.plan import Record, WakeAt


def save(connection: Connection, repo_id: int, number: int, record: Record) -> bool:
    issue = connection, repo_id, number
    if isinstance(record, BisectState | Booking | Refund):
        return bisects.save(*issue, record)
    if isinstance(record, CommandRecord):
        commands.save(*issue, record)
    elif isinstance(record, IndexIssue):
        return _index(connection, repo_id, record)
    elif isinstance(record, Reopening):
        lock_issues(connection, repo_id)
        others = duplicates.candidates(connection, repo_id, record.failure.keys(), record.at)
        if has_successor(number, record.failure, record.at, others):
            return False
        issues.mark_open(*issue)
    else:
        _keep(*issue, record)
    return True


def _keep(connection: Connection, repo_id: int, number: int, record: Record) -> None:
    issue = connection, repo_id, number
    match record:
        case Lifecycle():
            issues.remember(*issue, record)
        case Written():
            issues.set_written(*issue, record)
        case WakeAt(at):
            issues.look_again(*issue, at)
        case FollowUntil(at):
            watches.close(*issue, at)
        case Decided(at, made, card):
            if card:  # first, as it may withhold the decisions that are already there
                cards.save(*issue, card)
            decisions.record(*issue, at, made)
        case DuplicateMark(original=original):
            issue_links.unmark(*issue, original)
        case Retired(gone):
            _retire(*issue, gone)
        case _:
            raise TypeError(f"no store keeps a {type(record).__name__}")


def _index(connection: Connection, repo_id: int, index: IndexIssue) -> bool:
    issue = index.issue
    lock_issues(connection, repo_id)
    issues.save(connection, repo_id, issue)
    if index.known is None or index.since is None:
        return True
    found = duplicates.sharing(connection, repo_id, issue.fingerprint.keys(), index.since)
    return set(found) <= {issue.number, *index.known}


def _retire(connection: Connection, repo_id: int, number: int, gone: bool) -> None:
    issue = connection, repo_id, number
    watches.close(*issue, None)
    if gone:
        for store in (issues, cards, decisions):
            store.remove(*issue)
    elif stored := issues.get(*issue):
        # The card stays, unlisted: it knows which pipelines the decisions quote.
        issues.remember(*issue, replace(stored.lifecycle, announced={}, announced_open=False))
        issues.look_again(*issue, None)
