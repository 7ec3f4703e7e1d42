"""Buildkite's two rate limits, followed by their headers so that neither is ever exceeded."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from bot.errors import RetryLater, ServiceError
from bot.github.http import Reply
from bot.github.limits import Clock
from bot.github.metrics import QUOTA_LEFT

_WINDOW_SECONDS = 60
_LONGEST_WAIT = 3600
_RESERVE = 5  # a backlog of green logs leaves one request in this many for new reports
_HEADERS = {"organization": "ratelimit", "user": "ratelimit-user"}


@dataclass(slots=True)
class _Window:
    remaining: float
    ends: float
    reserve: float = 0


class Quota:
    """The limit per user spans all organizations; the other is kept for each."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._windows: dict[tuple[str, str], _Window] = {}
        self._in_flight = 0

    @contextmanager
    def spend(self, organization: str, *, urgent: bool = True) -> Iterator[None]:
        """Make room for one request, or raise RetryLater."""
        windows = (self._windows.get(_key(kind, organization)) for kind in _HEADERS)
        now = self._clock()
        waits = [
            w.ends - now
            for w in windows
            if w and w.remaining - self._in_flight <= (0 if urgent else w.reserve)
        ]
        if max(waits, default=0) > 0:
            raise RetryLater("Buildkite's rate limit", max(waits))
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1

    def note(self, organization: str, reply: Reply) -> None:
        now = self._clock()
        self._windows = {key: each for key, each in self._windows.items() if each.ends > now}
        spent = {}
        for kind, prefix in _HEADERS.items():
            remaining, reset = reply.number(f"{prefix}-remaining"), reply.number(f"{prefix}-reset")
            if remaining is not None:
                QUOTA_LEFT.labels("buildkite", kind).set(remaining)
                seconds = _WINDOW_SECONDS if reset is None else min(reset, _WINDOW_SECONDS)
                reserve = (reply.number(f"{prefix}-limit") or 0) // _RESERVE
                self._narrow(_key(kind, organization), _Window(remaining, now + seconds, reserve))
                if not remaining:
                    spent[kind] = seconds
        if reply.status == 429:
            stated = _stated_wait(reply) or max(spent.values(), default=_WINDOW_SECONDS)
            wait = min(max(stated, 1), _LONGEST_WAIT)
            kind = "organization" if list(spent) == ["organization"] else "user"
            self._windows[_key(kind, organization)] = _Window(0, now + wait)
            raise RetryLater("Buildkite's rate limit", wait)

    def _narrow(self, key: tuple[str, str], window: _Window) -> None:
        """Replies overtake each other, so within one window the lowest count is the newest."""
        known = self._windows.get(key)
        if known is None or window.remaining <= known.remaining or window.ends > known.ends + 2:
            self._windows[key] = window


def _key(kind: str, organization: str) -> tuple[str, str]:
    return kind, organization if kind == "organization" else ""


def _stated_wait(reply: Reply) -> float | None:
    with suppress(ServiceError, KeyError, TypeError, ValueError):
        return float(reply.json()["reset"])
    return reply.number("retry-after")
