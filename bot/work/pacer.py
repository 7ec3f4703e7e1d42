"""Spaces an installation's writes, across all processes."""

import asyncio
from dataclasses import dataclass

from bot.store import workers
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class WritePacer:
    """Waiting holds a slot, but the queue's lanes let one installation hold only a few."""

    db: Database
    interval: float

    async def wait(self, installation_id: int) -> None:
        if self.interval:
            await asyncio.sleep(
                await self.db.run(workers.take_turn, installation_id, self.interval)
            )
