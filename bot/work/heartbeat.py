"""Tells other workers that this one lives, and takes over the tasks of those that do not."""

import os
import time
import uuid
from collections.abc import Callable

import structlog

from bot.store import workers
from bot.store.database import Database
from bot.store.workers import Peer
from bot.work.engine import Engine
from bot.work.hosts import has_ended, machine

log = structlog.get_logger()


class Heartbeat:
    def __init__(
        self, db: Database, engine: Engine, timeout: float, on_given_up: Callable[[], None]
    ) -> None:
        self.me = Peer(uuid.uuid4().hex, machine(), os.getpid())
        self.interval = min(timeout / 4, 2)
        self._db = db
        self._engine = engine
        self._timeout = timeout
        self._on_given_up = on_given_up
        self._last_beat: float | None = None
        self._patient_until = 0.0

    async def beat(self) -> None:
        known = await self._db.run(workers.beat, self.me, self._timeout)
        now, last, was_cut_off = time.monotonic(), self._last_beat, self._is_cut_off()
        self._last_beat = now
        if last is None:
            return
        if was_cut_off:
            self._patient_until = now + self._timeout
        if not known:
            log.warning("this worker was silent for too long, and its tasks were taken over")
            self._on_given_up()

    async def reap(self) -> None:
        busy = await self._engine.busy_workers()  # first, as a worker beats before it takes a task
        peers = await self._db.read(workers.peers)
        dead = {peer.id for peer in peers if self._is_dead(peer)}
        if dead:
            await self._db.run(workers.forget, dead)
        if orphaned := busy - ({peer.id for peer in peers} - dead) - {self.me.id}:
            log.warning("took over tasks", count=await self._engine.take_over(orphaned))

    async def leave(self) -> None:
        """Let others take over at once whatever this worker did not finish."""
        await self._db.run(workers.forget, [self.me.id])

    def _is_dead(self, peer: Peer) -> bool:
        if peer.id == self.me.id:
            return False
        if peer.machine == self.me.machine and (peer.pid == self.me.pid or has_ended(peer.pid)):
            return True
        return peer.silent and not self._is_cut_off() and time.monotonic() >= self._patient_until

    def _is_cut_off(self) -> bool:
        """Our own beat is late. If the database was away, then everyone looks silent."""
        last = self._last_beat
        return last is not None and time.monotonic() - last > self._timeout / 2
