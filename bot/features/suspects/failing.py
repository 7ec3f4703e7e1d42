"""The failing tests within their file: their own lines, and the helpers that they use there."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bot.features.suspects.headers import Header, Kind, suffix_of
from bot.features.suspects.hunks import Hunk
from bot.features.suspects.outline import Block, Nest, outline
from bot.features.suspects.remarks import without_prose
from bot.features.suspects.words import names
from bot.model import Frame, TestId

MIN_ANCHOR = 12  # characters of a line by which a hunk is found again

# What a runner calls for each test, though no test names it.
_SET_UP = re.compile(
    r"(?i)(?:async)?(?:set_?up|tear_?down)_?(?:class|method|module|test|suite)?"
    r"|(?:before|after)(?:each|all)?|pytestmark|TestMain"
)
_AUTOMATIC = re.compile(r"autouse=True|@(?:Before|After)")
_IMPORT = re.compile(r"(?m)^[ \t]*+(?:from \S+ )?import (?:\([^()]*\)|\{[^{}]*\}|.*)")


def class_of(test: TestId) -> str:
    """The last part of its scope, which may be a class or a suite."""
    return re.split(r"[./$]|::", test.scope or "")[-1]


def own_header(test: TestId, nest: Sequence[Header]) -> Header | None:
    """The one among these definitions that is the test, or else the class that stands for it."""
    suite = class_of(test)
    if test.name is None:
        return next((Header(suite, Kind.TYPE) for h in nest if suite in (h.name, h.owner)), None)
    fitting = (each for each in nest if not (each.owner and suite and each.owner != suite))
    return next((each for each in fitting if _is_called(test.name, each.name)), None)


def _is_called(name: str, defined: str) -> bool:
    """A title may follow those of its groups."""
    return name == defined or (" " in defined and name.endswith(f" {defined}"))


class FailingFile:
    """A file of failing tests, as it is after the window's last commit."""

    def __init__(
        self, path: str, source: str, tests: Sequence[TestId], frames: Iterable[Frame]
    ) -> None:
        code = without_prose(source, suffix_of(path)).split("\n")
        self._nests = outline(code, suffix_of(path))
        self._places = _unique_lines(source.split("\n"))
        parts: dict[Nest, list[str]] = defaultdict(list)
        for nest, line in zip(self._nests, code, strict=True):
            parts[nest].append(line)
        texts = {nest: "\n".join(lines) for nest, lines in parts.items()}
        self.own = _own(texts, tests) or self._at(frames)
        self.helpers = _helpers(self.own, texts)
        used = (text for nest, text in texts.items() if nest in self.own or nest in self.helpers)
        # Where the test is not found, all of the file stands for it.
        self.code = _IMPORT.sub("", "\n".join(used if self.own else code))
        self.defined = frozenset(nest[-1].header.name for nest in texts if nest)

    def nests_of(self, hunk: Hunk) -> list[Nest] | None:
        """Where each changed line is now, since later commits move lines. None if that is lost."""
        shifts = [
            None if (place := self._places.get(line)) is None else place - index
            for index, line in enumerate(hunk.after)
        ]
        shift = next((each for each in shifts if each is not None), None)
        if shift is None:
            return None
        places = []
        for index, found in enumerate([*shifts, None]):
            shift = shift if found is None else found
            places.append(min(max(index + shift, 0), len(self._nests) - 1))
        nests = []
        for line in hunk.changed:
            nest = self._nests[places[line.index]]
            # A definition that is gone, or was renamed, leaves its place to a neighbour.
            gone = line.inside and line.inside[-1] not in (block.header for block in nest)
            nests.append(() if gone else nest)
        return nests

    def _at(self, frames: Iterable[Frame]) -> set[Nest]:
        lines = (frame.line for frame in frames if frame.line and frame.line <= len(self._nests))
        nests = (self._nests[line - 1] for line in lines)
        return {nest for nest in nests if nest and nest[-1].header.kind is Kind.FUNCTION}


def _unique_lines(lines: Sequence[str]) -> dict[str, int]:
    counts = Counter(lines)
    return {
        line: index
        for index, line in enumerate(lines)
        if counts[line] == 1 and len(line.strip()) >= MIN_ANCHOR
    }


def _own(nests: Iterable[Nest], tests: Sequence[TestId]) -> set[Nest]:
    headers = {nest: [block.header for block in nest] for nest in nests}
    own: set[Nest] = set()
    for test in tests:
        found = [nest for nest in headers if own_header(test, headers[nest])]
        # Several classes of one file may have a test of this name.
        scoped = [n for n in found if any(each.name == class_of(test) for each in headers[n])]
        own.update(scoped or found)
    return own


def _helpers(own: set[Nest], texts: dict[Nest, str]) -> set[Nest]:
    """What the tests name or are set up by, and what that names in turn."""
    by_name: dict[str, list[Nest]] = defaultdict(list)
    namesakes = {nest[-1].header.name for nest in own}  # another suite's tests, not helpers
    for nest in filter(None, texts):
        if nest[-1].header.name not in namesakes:
            by_name[nest[-1].header.name].append(nest)
    around = {block for nest in own for block in nest}
    reached = own | set(_set_up(texts, around)) if own else set()
    waiting = list(reached)
    while waiting:
        for name in names(texts[waiting.pop()]):
            found = [nest for nest in by_name.pop(name, ()) if nest not in reached]
            reached.update(found)
            waiting += found
    return reached - own


def _set_up(texts: dict[Nest, str], around: set[Block]) -> Iterator[Nest]:
    suites = {block.header.owner for block in around}
    for nest, text in texts.items():
        if nest and (_SET_UP.fullmatch(nest[-1].header.name) or _AUTOMATIC.search(text)):
            is_function = nest[-1].header.kind is not Kind.TYPE
            if is_function and all(b in around or b.header.name in suites for b in nest[:-1]):
                yield nest
