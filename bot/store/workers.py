"""What processes agree on through the database: who is alive, and whose turn it is to write."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Table,
    Text,
    case,
    delete,
    func,
    select,
    update,
)

from bot.store.schema import insert_for, metadata

TURNS_KEPT = timedelta(days=1)

# Times here are seconds since 1970 on the database's clock, the one clock that all hosts share.
workers = Table(
    "workers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("machine", Text, nullable=False),
    Column("pid", BigInteger, nullable=False),
    Column("alive_until", Double, nullable=False),
)

write_turns = Table(
    "write_turns",
    metadata,
    Column("installation_id", BigInteger, primary_key=True, autoincrement=False),
    Column("last_turn", Double, nullable=False),
)


@dataclass(frozen=True, slots=True)
class Peer:
    id: str
    machine: str
    pid: int
    silent: bool = False


def clock(connection: Connection) -> float:
    if connection.dialect.name == "postgresql":
        return float(connection.scalar(select(func.extract("epoch", func.clock_timestamp()))) or 0)
    julian_day: float = connection.execute(select(func.julianday("now"))).scalar_one()
    return (julian_day - 2440587.5) * 86400


def beat(connection: Connection, me: Peer, timeout: float) -> bool:
    """Say that this worker lives. False: it is new, or had been given up for dead."""
    until = clock(connection) + timeout
    renewal = update(workers).where(workers.c.id == me.id).values(alive_until=until)
    if connection.execute(renewal).rowcount:
        return True
    connection.execute(
        workers.insert().values(id=me.id, machine=me.machine, pid=me.pid, alive_until=until)
    )
    return False


def peers(connection: Connection) -> list[Peer]:
    now = clock(connection)
    rows = connection.execute(select(workers))
    return [Peer(row.id, row.machine, row.pid, row.alive_until < now) for row in rows]


def forget(connection: Connection, ids: Collection[str]) -> None:
    connection.execute(delete(workers).where(workers.c.id.in_(ids)))


def take_turn(connection: Connection, installation_id: int, interval: float) -> float:
    """Reserve the installation's next write, and return the seconds until it."""
    now = clock(connection)
    following = write_turns.c.last_turn + interval
    reserve = (
        insert_for(connection, write_turns)
        .values(installation_id=installation_id, last_turn=now)
        .on_conflict_do_update(
            index_elements=["installation_id"],
            set_={"last_turn": case((following > now, following), else_=now)},
        )
    )
    turn: float = connection.execute(reserve.returning(write_turns.c.last_turn)).scalar_one()
    return turn - now


def prune(connection: Connection, now: datetime) -> None:
    long_ago = (now - TURNS_KEPT).timestamp()
    connection.execute(delete(write_turns).where(write_turns.c.last_turn < long_ago))
