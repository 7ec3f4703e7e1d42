"""Which job uploaded an artifact. GitHub does not say, so its log must, or times and names."""

import re
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path

from bot.ci.actions.jobs import RunJob
from bot.github import Artifact
from bot.model import JobState

_SLACK = timedelta(seconds=2)  # the times come from different clocks
_UPLOADED = re.compile(rb" bytes\. Artifact ID is ([0-9]{1,18})\s")  # as upload-artifact puts it
_CHUNK, _OVERLAP = 1 << 20, 64
_COMMON_WORDS = frozenset(
    {"test", "tests", "junit", "xml", "result", "results", "report", "reports", "py", "python"}
)
_NOT_TESTS = frozenset(
    {"lint", "linter", "format", "style", "docs", "typecheck", "mypy", "ruff", "deploy", "publish"}
)


def uploads_in_log(log: Path) -> frozenset[int]:
    """The ids of the artifacts that a job's log says it uploaded."""
    found: set[int] = set()
    text = b""
    with log.open("rb") as file:
        while chunk := file.read(_CHUNK):
            text = text[-_OVERLAP:] + chunk
            found.update(map(int, _UPLOADED.findall(text)))
    return frozenset(found)


def possible_uploaders(artifact: Artifact, jobs: Sequence[RunJob]) -> list[RunJob]:
    """The jobs that may have uploaded it. It is known for sure when only one is left."""
    left = [each for each in jobs if each.job.state is not JobState.NOT_RUN]
    left = [each for each in left if _was_running(each, artifact)] or left
    words = _words(artifact.name)
    left = _best_named(left, set(words) - _COMMON_WORDS)
    left = [each for each in left if not set(_words(each.shard.name)) <= _NOT_TESTS] or left
    return _with_shard_number(left, words)


def _words(name: str) -> list[str]:
    """`py3.11` and `py311` both give "py" and "311"."""
    return re.findall(r"[a-z]+|[0-9]+", re.sub(r"(?<=\d)\.(?=\d)", "", name.lower()))


def _was_running(job: RunJob, artifact: Artifact) -> bool:
    start, end, moment = job.source.started_at, job.source.completed_at, artifact.created_at
    if moment is None or start is None:
        return True
    return start - _SLACK <= moment and (end is None or moment <= end + _SLACK)


def _best_named(jobs: list[RunJob], words: set[str]) -> list[RunJob]:
    """Drop each job when another has all the words that it shares with the artifact, and more."""
    shared = [words.intersection(_words(each.shard.name)) for each in jobs]
    distinct = {frozenset(each) for each in shared}
    return [
        job
        for job, own in zip(jobs, shared, strict=True)
        if not any(own < other for other in distinct)
    ]


def _with_shard_number(jobs: list[RunJob], words: list[str]) -> list[RunJob]:
    if len({each.job.key for each in jobs}) != 1:
        return jobs
    shard = jobs[0].shard
    numbers = [word for word in words if word.isdigit()]
    for word in _words(shard.name):
        if word in numbers:
            numbers.remove(word)
    if not numbers or numbers[1:] not in ([], [str(shard.total)]):
        return jobs
    return [each for each in jobs if each.shard.written == int(numbers[0])] or jobs
