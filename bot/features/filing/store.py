"""What filing remembers of a repository. Losing it costs requests, and files nothing twice."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from typing import NamedTuple

from pydantic import TypeAdapter
from sqlalchemy import Connection

from bot.context.repositories import lock_issues
from bot.db import cache
from bot.db.cache import LASTING
from bot.features.filing.decide import LATE_WRITE
from bot.features.filing.snapshot import Filed, FilingState, TurnedOn
from bot.writes.plan import Record

CONSULTED_FOR = timedelta(days=1)

_KEY = cache.key("filing")
_STATE = TypeAdapter(FilingState)


class Settled(NamedTuple):
    digest: str
    until: datetime
    has_list: bool


def load(connection: Connection, repo_id: int) -> FilingState:
    return _STATE.validate_python(cache.last_known(connection, repo_id, _KEY) or {})


def turn(connection: Connection, repo_id: int, on: TurnedOn | None, now: datetime) -> FilingState:
    lock_issues(connection, repo_id)
    return _put(connection, repo_id, replace(load(connection, repo_id), turned_on=on), now)


def save(connection: Connection, repo_id: int, record: Record, now: datetime) -> bool:
    """False when another worker has just asked for the same issue."""
    lock_issues(connection, repo_id)
    state = load(connection, repo_id)
    if isinstance(record, Settled):
        state = replace(state, settled=record.digest, settled_until=record.until)
        _put(connection, repo_id, replace(state, has_list=record.has_list), now)
        return True
    assert isinstance(record, Filed)
    alike = [each for each in state.filed if _is_alike(each, record)]
    is_intent = not (record.number or record.refused)
    if is_intent and any(each.at > record.at - LATE_WRITE for each in alike):
        return False
    kept = (f for f in state.filed if f.at > record.at - LASTING and (f.number or f not in alike))
    # The plan may be minutes old, and the wait for a late write starts with the request.
    _put(connection, repo_id, replace(state, filed=(*kept, replace(record, at=now))), now)
    return True


def mark_consulted(
    connection: Connection, repo_id: int, number: int, run: str, now: datetime
) -> None:
    cache.put(connection, repo_id, cache.key("consulted", number, run), True, now + CONSULTED_FOR)


def consulted(
    connection: Connection, repo_id: int, pairs: Iterable[tuple[int, str]], now: datetime
) -> frozenset[tuple[int, str]]:
    keys = {cache.key("consulted", *pair): pair for pair in pairs}
    return frozenset(keys[key] for key in cache.get_many(connection, repo_id, keys, now))


def _is_alike(a: Filed, b: Filed) -> bool:
    return a.keys == b.keys or not set(a.keys).isdisjoint(b.keys)


def _put(connection: Connection, repo_id: int, state: FilingState, now: datetime) -> FilingState:
    cache.put(connection, repo_id, _KEY, _STATE.dump_python(state, mode="json"), now + LASTING)
    return state
