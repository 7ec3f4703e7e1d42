"""Failures that the sandbox was told to produce."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Literal, get_args

from bot.sandbox.traffic import Call

Kind = Literal[
    "timeout",  # no answer for `seconds`, then the connection drops
    "disconnect",  # the connection drops before anything is done
    "lost_reply",  # the request is carried out, then the connection drops
    "lost_reply_502",  # the request is carried out, and a proxy answers 502
    "cut_off",  # half of the body arrives
    "rate_limit",
    "secondary_rate_limit",
]
Failure = int | Kind


@dataclass(eq=False)
class Fault:
    """One standing order to fail. `hits` counts the requests that it has spoilt."""

    route: str
    failures: Sequence[Failure]
    times: int | None
    probability: float
    random: random.Random
    repo_id: int | None
    service: str | None
    status: int | None
    seconds: float
    skip: int
    hits: int = 0

    def __post_init__(self) -> None:
        for failure in self.failures:
            if not isinstance(failure, int) and failure not in get_args(Kind):
                raise ValueError(f"{failure!r} is neither a status nor one of {get_args(Kind)}.")

    def stop(self) -> None:
        self.times = self.hits

    def __enter__(self) -> "Fault":
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def strike(self, call: Call) -> Failure | None:
        """The failure for this request, if it gets one."""
        if self.times == self.hits or not self._covers(call):
            return None
        if self.skip:
            self.skip -= 1
            return None
        if self.random.random() >= self.probability:
            return None
        self.hits += 1
        return self.random.choice(self.failures)

    def _covers(self, call: Call) -> bool:
        return (
            self.repo_id in (None, call.repo_id)
            and self.service in (None, call.service)
            and any(
                fnmatchcase(f"{call.method} {where}", self.route) or fnmatchcase(where, self.route)
                for where in (call.route, call.path)
            )
        )
