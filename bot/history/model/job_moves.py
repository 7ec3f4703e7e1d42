"""The jobs that another job's tests may have moved to."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from bot.model import BuildRef, JobKey, Run

Span = tuple[int, int]  # the positions of a job's first and last commit

_NUMBER = re.compile(r"(?<![\w.])\d{1,3}(?![\w.])")
_LEG = re.compile(r"\(([^()]*)\)")
_WORD = re.compile(r"[a-z]+|\d+(?:\.\d+)*")
_PLATFORM = re.compile(
    r"[\d.]+|linux|ubuntu|debian|alpine|windows|win|macos|mac|osx|darwin|arm|aarch|amd|intel"
    r"|[cgtxh]pu|cuda|rocm|nightly|weekly|debug|release|[amt]san"
)


def numbered_alike(some: Iterable[JobKey], keys: Collection[JobKey]) -> frozenset[JobKey]:
    """`test (1)` and `test (2)`: they count up from 0 or 1, as versions rarely do."""
    return frozenset().union(*(_numbered_alike(key, keys) for key in some))


def _numbered_alike(key: JobKey, keys: Iterable[JobKey]) -> frozenset[JobKey]:
    names = {each.name for each in keys if each.pipeline == key.pipeline}
    for number in _NUMBER.finditer(key.name):
        before, after = key.name[: number.start()], key.name[number.end() :]
        counted = {
            n: name for n in range(len(names) + 1) if (name := f"{before}{n}{after}") in names
        }
        first = min(counted, default=2)
        if first < 2 and key.name in counted.values() and max(counted) - first + 1 == len(counted):
            return frozenset(JobKey(key.pipeline, name) for name in counted.values()) - {key}
    return frozenset()


def new_names(key: JobKey, spans: Mapping[JobKey, Span], *, gone: bool) -> frozenset[JobKey]:
    """Jobs that began after this one ended, in its pipeline or under its name, on its platform."""
    last = spans[key][1]
    later = (each for each, (first, _) in spans.items() if first > last)
    return frozenset(each for each in later if may_succeed(key, each, gone=gone))


def may_succeed(old: JobKey, new: JobKey, *, gone: bool) -> bool:
    if new.pipeline != old.pipeline:
        return new.name == old.name
    name = old.name.casefold()
    kept = {word for word in _WORD.findall(name) if _PLATFORM.fullmatch(word)}
    kept.update(*map(_WORD.findall, _LEG.findall(name)))
    return gone and new != old and kept <= set(_WORD.findall(new.name.casefold()))


def as_one_job(runs: Sequence[Run]) -> list[Run]:
    """Several jobs' runs, each job's as further shards of the build."""
    counts: dict[BuildRef, dict[JobKey, int]] = {}
    for run in sorted(runs, key=lambda run: run.job.key):
        counts.setdefault(run.build.ref, {})[run.job.key] = run.job.shards
    return [_as_shard(run, counts[run.build.ref]) for run in runs]


def _as_shard(run: Run, shards: Mapping[JobKey, int]) -> Run:
    before = sum(count for key, count in shards.items() if key < run.job.key)
    job = replace(run.job, shard=before + run.job.shard, shards=sum(shards.values()))
    return replace(run, job=job)


def ran_side_by_side(jobs: Collection[Sequence[Run]]) -> bool:
    """Given the runs of each job that ran a test. Then they are legs of a matrix, not shards."""
    builds = [{run.build.ref for run in runs} for runs in jobs]
    return sum(map(len, builds)) > len(set().union(*builds))
