"""The adjustable clock that stamps the sandbox's data."""

from datetime import UTC, datetime, timedelta


class Clock:
    """Real time plus an offset that only grows."""

    def __init__(self, start: datetime | None = None) -> None:
        self._offset = start - datetime.now(UTC) if start else timedelta()
        # Both services stamp whole seconds. Without a tick, a story's events would all tie.
        self.tick = timedelta(seconds=1)

    def now(self) -> datetime:
        return datetime.now(UTC) + self._offset

    def advance(self, by: timedelta) -> None:
        if by < timedelta():
            raise ValueError("The sandbox's clock only moves forward.")
        self._offset += by

    def stamp(self) -> datetime:
        """The time of something that happens now, one tick after whatever came before."""
        self._offset += self.tick
        return self.now().replace(microsecond=0)


def iso(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None
