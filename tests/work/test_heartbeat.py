import asyncio

import pytest

from bot.store import workers
from bot.store.workers import Peer
from bot.work.heartbeat import Heartbeat

NO_SUCH_PID = 2**22 + 1  # above Linux's highest


class Engine:
    """One worker, `peer`, holds a task."""

    def __init__(self):
        self.taken_over = set()

    async def busy_workers(self):
        return {"peer"}

    async def take_over(self, worker_ids):
        self.taken_over |= worker_ids
        return len(worker_ids)


@pytest.mark.parametrize(
    ("here", "pid", "seconds_left", "dead"),
    [
        (False, NO_SUCH_PID, 60, False),
        (False, 1, -1, True),
        (True, 1, 60, False),
        (True, 1, -1, True),
        (True, NO_SUCH_PID, 60, True),
    ],
)
async def test_a_worker_is_dead_when_silent_or_ended(db, here, pid, seconds_left, dead):
    heartbeat = Heartbeat(db, engine := Engine(), 60, pytest.fail)
    peer = Peer("peer", heartbeat.me.machine if here else "elsewhere", pid)
    await db.run(workers.beat, peer, seconds_left)
    await heartbeat.beat()
    await heartbeat.reap()
    assert engine.taken_over == ({"peer"} if dead else set())


async def test_after_an_outage_the_others_get_time_to_beat_again(db):
    heartbeat = Heartbeat(db, engine := Engine(), 60, pytest.fail)
    await db.run(workers.beat, Peer("peer", "elsewhere", 1), -1)
    await heartbeat.beat()
    heartbeat._last_beat -= 120
    await heartbeat.reap()  # the database is back, and this comes before the next beat
    await heartbeat.beat()
    await heartbeat.reap()
    assert engine.taken_over == set()


async def test_a_worker_that_was_given_up_abandons_its_tasks(db):
    given_up = asyncio.Event()
    heartbeat = Heartbeat(db, Engine(), 60, given_up.set)
    await heartbeat.beat()
    await heartbeat.beat()
    assert not given_up.is_set()
    await db.run(workers.forget, [heartbeat.me.id])
    await heartbeat.beat()
    assert given_up.is_set()
