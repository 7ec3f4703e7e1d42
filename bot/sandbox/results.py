"""What a CI job does, in words that fit both providers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

State = Literal["passed", "failed", "soft_failed", "timed_out", "canceled", "skipped", "running"]
Content = str | bytes


@dataclass(frozen=True)
class Result:
    """A text log gets the provider's timestamps and line ends; bytes are served as they are."""

    state: State = "passed"
    log: Content = ""
    artifacts: Mapping[str, Content] = field(default_factory=dict)
    steps: Mapping[str, State] = field(default_factory=dict)  # Actions lists one if none is given
    minutes: float = 0  # how long it ran, on Actions; a time-out runs to its limit
    started: bool = True  # False: on Actions, it spent that time waiting for a runner


def passed(log: Content = "", artifacts: Mapping[str, Content] | None = None) -> Result:
    return Result("passed", log, artifacts or {})


def failed(log: Content = "", artifacts: Mapping[str, Content] | None = None) -> Result:
    return Result("failed", log, artifacts or {})


def as_bytes(content: Content) -> bytes:
    return content.encode() if isinstance(content, str) else content


def log_lines(log: str) -> list[str]:
    """Split at line feeds only, so that carriage-return redraws stay within their line."""
    return log.replace("\r\n", "\n").removesuffix("\n").split("\n") if log else []
