"""Find the block step that holds a job back. A wrong one could release a deployment."""

import re
from collections.abc import Sequence
from itertools import takewhile

from bot.ci.buildkite.labels import job_names, plain_label
from bot.ci.buildkite.payloads import RawJob

_GATE_WORDS = frozenset({"block", "unblock", "gate", "run", "trigger", "start"})
_SHIPPING = frozenset("deploy deployment release publish promote rollout production".split())  # noqa: SIM905
_CHECKING = frozenset({"test", "tests", "check", "checks"})


def closed_gates(job: RawJob, jobs: Sequence[RawJob]) -> list[RawJob]:
    """The block steps to open for `job`: by dependency, else by key or label, else by position."""
    found = _by_dependency(job, jobs) or _by_name_or_position(job, jobs)
    closed = [block for block in found if block.state == "blocked" and block.unblockable]
    return [] if any(_would_ship(block, job, jobs) for block in closed) else closed


def _would_ship(block: RawJob, job: RawJob, jobs: Sequence[RawJob]) -> bool:
    """Going by names. Opened on an old commit, such a step would roll production back."""
    held = [each for each in jobs if each.depends_on and block in _by_dependency(each, jobs)]
    if not held and _words(block).isdisjoint(_words(job) - _CHECKING):  # it holds by position
        held = list(takewhile(lambda each: each.type != "manual", jobs[jobs.index(block) + 1 :]))
    names = map(_words, (block, *held))
    return any(words & _SHIPPING and words.isdisjoint(_CHECKING) for words in names)


def _words(job: RawJob) -> set[str]:
    return {*_subject(plain_label(job)), *_subject(job.step_key)}


def _by_dependency(job: RawJob, jobs: Sequence[RawJob]) -> list[RawJob]:
    needed: dict[str, RawJob] = {}
    keys = set(job.depends_on)
    while new := [j for j in jobs if j.id not in needed and keys & {j.step_key, j.group_key}]:
        needed |= {each.id: each for each in new}
        keys.update(key for each in new for key in each.depends_on)
    return [each for each in jobs if each.id in needed and each.type == "manual"]


def _by_name_or_position(job: RawJob, jobs: Sequence[RawJob]) -> list[RawJob]:
    scripts = [each for each in jobs if each.type == "script"]
    names = job_names(scripts)
    before = [each for each in jobs[: jobs.index(job)] if each.type == "manual"]
    blocks = [*reversed(before), *(each for each in jobs if each.type == "manual")]
    key, name = _subject(job.step_key), _subject(names[job.id])
    named = [block for block in blocks if key and key == _subject(block.step_key)]
    named += (
        b for b in blocks if name and name in (_subject(plain_label(b)), _subject(b.step_key))
    )
    if named or not before:
        return named[:1]
    # The nearest block step holds all that follows it, unless it is some other step's own.
    nearest = before[-1]
    others = {_subject(each.step_key) for each in scripts} - {()}
    taken = any(nearest.step_key in each.depends_on for each in jobs)
    return [] if taken or _subject(nearest.step_key) in others else [nearest]


def _subject(text: str | None) -> tuple[str, ...]:
    """`block-gpu-tests`, "Run GPU tests?" and `gpu_tests` are about the same thing."""
    words = re.findall(r"[a-z0-9]+", (text or "").lower())
    return tuple(word for word in words if word not in _GATE_WORDS)
