"""GitHub's rate limits, and the pacing of writes."""

from collections.abc import Callable
from typing import Protocol

from bot.errors import RetryLater
from bot.github.http import Reply

Clock = Callable[[], float]  # seconds since the epoch

_FIRST_WAIT = 60  # GitHub's advice when it names no time
_LONGEST_WAIT = 3600  # no limit's window is longer
# Of a shared quota. Reading CI stops first, so that people still get their answers.
_SPARED_BY_READING, _SPARED = 0.1, 0.01


class Pacer(Protocol):
    async def wait(self, installation_id: int) -> None:
        """Return when the installation may write, or raise RetryLater."""


class RateLimits:
    """One account's standing, so that once a task has met a limit no other task does."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._blocked_until = 0.0
        self._strikes = 0
        self._left, self._resets_at = 1.0, 0.0  # as a share of the quota
        self.sparing = False  # some of the quota is left to others
        self.was_short = False

    def check(self, *, can_wait: bool = False) -> None:
        until = self._blocked_until
        if self.sparing and self._left <= (_SPARED_BY_READING if can_wait else _SPARED):
            until = max(until, self._resets_at)
        if (wait := until - self._clock()) > 0:
            self.was_short = True
            raise RetryLater("GitHub's rate limit", wait)

    def note(self, reply: Reply) -> None:
        """Learn from a reply, and raise RetryLater if it is a refusal for either kind of limit."""
        left, reset = reply.number("x-ratelimit-remaining"), reply.number("x-ratelimit-reset")
        if left is not None and reset is not None and (limit := reply.number("x-ratelimit-limit")):
            self._left, self._resets_at = left / limit, reset
        spent = left == 0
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
        self.was_short = True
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
