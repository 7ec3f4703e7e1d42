"""The steps that a build is made of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal
from zlib import crc32

from bot.sandbox.results import Result

# A sequence gives parallel jobs. None leaves it to the pipeline's `on_run`.
Results = Result | Sequence[Result | None] | None


@dataclass(frozen=True)
class Step:
    """A command step. Without `depends_on`, every earlier block or wait step holds it back."""

    results: Results = None
    key: str | None = None
    depends_on: Sequence[str] | None = None  # keys, of earlier or later steps; no API shows them
    command: str = "run-tests"
    permit_on_passed: bool | None = None  # None leaves it to the pipeline


@dataclass(frozen=True)
class Trigger(Step):
    """A trigger step. Its result stands for the build that it makes."""


@dataclass(frozen=True)
class Block:
    """Without `depends_on`, it also waits for every earlier step."""

    key: str | None = None
    depends_on: Sequence[str] | None = None


@dataclass(frozen=True)
class Wait:
    """A wait step: what follows it runs once every earlier step has passed."""


@dataclass(frozen=True)
class Excluded:
    """A step that a condition or branch filter leaves out: Buildkite calls it `broken`."""


AnyStep = Results | Step | Block | Wait | Excluded


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")


def gated(
    name: str,
    results: Results = None,
    by: Literal["depends_on", "key", "position"] = "depends_on",
) -> dict[str, AnyStep]:
    """A block step and the step behind it. `by` is what ties the two in the pipeline."""
    if by == "position":
        return {f"Gate {crc32(name.encode())}": Block(), name: Step(results)}
    if by == "key":
        key = f"block-{slug(name)}"
        return {f"Run {name}": Block(key, []), name: Step(results, slug(name), [key])}
    key = f"gate-{crc32(name.encode())}"
    return {f"Approve {key}": Block(key, []), name: Step(results, depends_on=[key])}
