"""Reads from a log what its job ran with: packages, toolchains and images."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import re2

from bot.model import Project
from bot.model.environment import Component, Environment, Kind
from bot.parsing.cleaning import clean
from bot.parsing.decoding import blocks, to_utf8, unpack
from bot.parsing.formats.job.machine import MACHINE
from bot.parsing.formats.mentions import Mention, Says
from bot.parsing.languages import LANGUAGES
from bot.parsing.prefixes import split_prefixes
from bot.redaction import redact

MAX_COMPONENTS = 4_000
MAX_VERSIONS = 8  # of one component; with more, nobody can tell which of them mattered
MAX_LINE = 32_000  # pip lists all that it installed on one, and half a version would be another

_MENTIONS = (*MACHINE, *(mention for language in LANGUAGES for mention in language.installs))
_NAME = re.compile(r"[\w@][\w.+~:/@ -]{0,149}", re.ASCII)
_VERSION = re.compile(r"[\w.+!~:@ -]{1,80}", re.ASCII)
# A version from git, and the tag of an image that is built for each commit.
_PER_COMMIT = re.compile(r"[+.]g[0-9a-f]{7}|\+git\.?[0-9a-f]{7}|\+\d+\.g")
_PER_BUILD = re.compile(r"(?:.*[0-9a-f]{7}|(?:.*(?:build|ci|pr|run)[._-]?\d+|\d{3,})@).*")

_Groups = dict[str, str]
_Key = tuple[Kind, str]


@dataclass(slots=True)
class _Seen:
    versions: dict[str, None] = field(default_factory=dict)
    replaced: dict[str, None] = field(default_factory=dict)
    own: bool = False


def parse_environment(path: Path, project: Project) -> Environment:
    """Raises InputError when the file is not a readable log."""
    found: dict[_Key, _Seen] = {}
    with path.open("rb") as file:
        for mention, groups in _mentions(_lines(to_utf8(unpack(file)))):
            _note(found, mention, groups)
    own = {name for (_, name), seen in found.items() if seen.own}
    ours = {_plain(name) for name in (*project.packages, _repository(project))}
    return Environment(
        tuple(
            Component(kind, name, tuple(seen.versions), tuple(seen.replaced))
            for (kind, name), seen in found.items()
            if 0 < len(seen.versions) <= MAX_VERSIONS
            and not seen.own
            and not (kind is Kind.MAVEN and name.partition(":")[2] in own)
            and not _is_ours(kind, name, ours, project)
        )
    )


def _lines(chunks: Iterable[bytes]) -> Iterator[str]:
    for block in blocks(chunks):
        for line in clean(block).decode(errors="replace").split("\n"):
            if len(line) <= MAX_LINE and (text := split_prefixes(line).text):
                yield text


def _mentions(lines: Iterable[str]) -> Iterator[tuple[Mention, _Groups]]:
    tables: dict[int, tuple[_Groups, int]] = {}  # the heading's groups, and the last line in reach
    for number, line in enumerate(lines):
        for index, (heading, reach) in list(tables.items()) if tables else ():
            mention = _MENTIONS[index]
            if number > reach:
                del tables[index]
            elif (row := _match(mention.row, line)) is not None:
                tables[index] = heading, number + 1 + mention.gap
                yield mention, heading | row
        for index in sorted(_starts().Match(line.encode()) or ()):
            mention = _MENTIONS[index]
            if (groups := _match(mention.line, line)) is None:
                continue
            if mention.row:
                tables[index] = groups, number + 1 + mention.gap
            elif mention.item:
                items = _compiled(mention.item).finditer(groups["items"])
                yield from ((mention, item.groupdict("")) for item in items)
            else:
                yield mention, groups


def _match(pattern: str, line: str) -> _Groups | None:
    """The whole line is redacted, as its other words may tell that a value is a secret."""
    found = _compiled(pattern).match(line)
    if found and (hidden := redact(line)) != line:
        found = _compiled(pattern).match(hidden)
    return found.groupdict("") if found else None


def _note(found: dict[_Key, _Seen], mention: Mention, groups: _Groups) -> None:
    key = mention.kind, mention.spell(mention.name.format_map(groups))
    if not _NAME.fullmatch(key[1]) or (key not in found and len(found) >= MAX_COMPONENTS):
        return
    seen = found.setdefault(key, _Seen())
    version = "" if mention.says is Says.OWN else mention.version.format_map(groups)
    if not version or _is_built_here(mention.kind, version):
        seen.own = True
    elif not _VERSION.fullmatch(version) or len(seen.versions) > MAX_VERSIONS:
        return
    elif mention.says is Says.PRESENT:
        seen.versions[version] = None
    else:
        seen.versions.pop(version, None)
        if len(seen.replaced) < MAX_VERSIONS:
            seen.replaced[version] = None


def _is_built_here(kind: Kind, version: str) -> bool:
    if kind is Kind.CONTAINER:
        return bool(_PER_BUILD.match(f"{version.partition('@')[0][:128]}@"))
    return kind is Kind.PYTHON and bool(_PER_COMMIT.search(version))


def _is_ours(kind: Kind, name: str, ours: set[str], project: Project) -> bool:
    if kind is Kind.CONTAINER:
        return f"-{_plain(_repository(project))}-" in f"-{_plain(name)}-"
    if kind is Kind.GO:
        return f"/{project.full_name}/".lower() in f"{name}/".lower()
    if kind is Kind.PYTHON:
        return _plain(name) in ours
    return kind in (Kind.NPM, Kind.CRATE, Kind.GEM) and _plain(name) == _plain(_repository(project))


def _repository(project: Project) -> str:
    return (project.full_name or "").rpartition("/")[2]


def _plain(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name).lower()


@cache
def _compiled(pattern: str) -> Any:
    return re2.compile(pattern)


@cache
def _starts() -> Any:
    """One pass over a line tells which mentions it may be. For most lines, none."""
    starts = re2.Set.MatchSet()
    for mention in _MENTIONS:
        starts.Add(mention.line.encode())
    starts.Compile()
    return starts
