"""Which jobs a name means, when a person wrote it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from bot.model import JobKey

MAX_NAME = 300  # no CI service shows a longer one

_EMOJI = re.compile(r"(?<![\w:]):[a-z0-9_+-]+:(?!:)|(?<=:):[a-z0-9_+-]+:(?!:)")
_SHARD = re.compile(
    r"%[nt]\b|\b(?:shard|split|partition|part|chunk)[ _=-]*\d+(?:\s*(?:/|of)\s*\d+)?\b"
    r"|(?<![\w.])\d+\s*(?:/|of)\s*\d+(?![\w.])",
)
_LAST_NUMBER = re.compile(r"(?<=\S)[\s#-]+\d{1,3}$")
_HARDWARE = re.compile(r"^\s*[a-z]+\d+[a-z]?(?:_\d+\s*:?|\s*:)\s+")
_LEG = re.compile(r"\s*\([^()]*\)$")
_EVENT = re.compile(r"\s*\((?:push|pull_request|schedule|workflow_dispatch|merge_group)\)\s*$")
_WORD = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+(?:\+\+|#)?")
_PLURALS = {"tests": "test", "gpus": "gpu", "cpus": "cpu", "nodes": "node", "models": "model"}

Words = tuple[str, ...]


def matching_jobs(
    written: str, keys: Collection[JobKey], titles: Mapping[str, str] | None = None
) -> frozenset[JobKey]:
    """The jobs that `written` fits best. `titles` gives each pipeline's display name.

    A name is never matched by a part of it: `X` does not mean `X Nightly`. A matrix job named
    without a leg means all its legs, and a workflow's name all its jobs.
    """
    text = _EVENT.sub("", written[:MAX_NAME].casefold())
    if exact := [key for key in keys if key.name.casefold() == text.strip()]:
        return frozenset(exact)
    forms = {key: list(_forms(key, (titles or {}).get(key.pipeline, ""))) for key in keys}
    for reading in filter(None, _readings(text)):
        fits = [(rank, key) for key in keys for rank, words in forms[key] if words == reading]
        if fits:
            best = min(rank for rank, _ in fits)
            return frozenset(key for rank, key in fits if rank == best)
    return frozenset()


def unseen_jobs(
    written: Sequence[str], fits: Mapping[str, frozenset[JobKey]], *, linked: bool
) -> tuple[str, ...]:
    """If the failed job is `linked` and no name fits, what looked like a name was only a title."""
    unseen = tuple(name for name in written if not fits[name])
    return () if linked and len(unseen) == len(written) else unseen


def is_leg_of(name: str, matrix: str) -> bool:
    """Whether `matrix` is what Actions lists for the job when it skips it, and so all its legs."""
    stem = matrix.partition("${{")[0]
    if stem != matrix:
        return name.startswith(stem)
    return name.startswith((f"{matrix} (", f"{matrix} / "))


def _readings(text: str) -> Iterator[Words]:
    """What the writer may have meant, the most literal first."""
    yield _words(text)
    yield _words(_SHARD.sub(" ", text))
    yield _words(_LAST_NUMBER.sub("", text.strip()))


def _forms(key: JobKey, title: str) -> Iterator[tuple[int, Words]]:
    """The ways to write a job's name, each with its rank: the lower, the more exact."""
    name = key.name[:MAX_NAME].casefold()
    path = PurePosixPath(key.pipeline.casefold())
    pipelines = {_words(text) for text in (title.casefold(), path.stem, path.name)} - {()}
    caller, _, called = name.rpartition(" / ")
    spellings = (name, _SHARD.sub(" ", name), called, _HARDWARE.sub("", name), _LEG.sub("", name))
    for rank, spelling in enumerate((*spellings, caller)):
        if words := _words(spelling):
            yield rank, words
            yield from ((rank, pipeline + words) for pipeline in pipelines)
    if path.suffix in (".yml", ".yaml"):
        yield from ((len(spellings) + 1, pipeline) for pipeline in pipelines)


def _words(text: str) -> Words:
    return tuple(_PLURALS.get(word, word) for word in _WORD.findall(_EMOJI.sub(" ", text)))
