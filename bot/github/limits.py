"""GitHub's rate limits, and the pacing of writes."""

from collections.abc import Callable
from typing import Protocol

from bot.errors import RetryLater
from bot.github.http import Reply

Clock = Callable[[], float]  # seconds since the epoch

_FIRST_WAIT = 60  # GitHub's advice when it names no time
_LONGEST_WAIT = 3600  # no limit's window is longer


class Pacer(Protocol):
    async def wait(self, installation_id: int) -> None:
        """Return when the installation may write, or raise RetryLater."""


class RateLimits:
    """One account's standing, so that once a task has met a limit no other task does."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._blocked_until = 0.0
        self._strikes = 0

    def check(self) -> None:
        wait = self._blocked_until - self._clock()
        if wait > 0:
            raise RetryLater("GitHub's rate limit", wait)

    def note(self, reply: Reply) -> None:
        """Learn from a reply, and raise RetryLater if it is a refusal for either kind of limit."""
        spent = reply.number("x-ratelimit-remaining") == 0
        reset = reply.number("x-ratelimit-reset")
        until_reset = reset - self._clock() if spent and reset is not None else None
        if not _is_refusal(reply, spent):
            self._strikes = 0
            if until_reset is not None:
                self._block(until_reset)
            return
        wait = reply.number("retry-after")
        if wait is None:
            wait = until_reset
        if wait is None:
            # Calls that were already on their way meet the same limit, not a further one.
            self.check()
            wait = _FIRST_WAIT * 2**self._strikes
            self._strikes += 1
        raise RetryLater("GitHub's rate limit", self._block(max(wait, 1)))

    def _block(self, seconds: float) -> float:
        seconds = min(seconds, _LONGEST_WAIT)
        self._blocked_until = max(self._blocked_until, self._clock() + seconds)
        return seconds


def _is_refusal(reply: Reply, spent: bool) -> bool:
    if reply.status != 403:
        return reply.status == 429
    words = reply.message.lower()
    said = any(phrase in words for phrase in ("rate limit", "abuse", "too quickly"))
    return spent or said or "retry-after" in reply.headers
