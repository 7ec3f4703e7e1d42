"""Finds the lines that some format wants, and tells which formats want them."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from typing import Any

import re2

Owners = tuple[int, ...]  # positions of formats, in order

_RECENT_LINES = 512  # blank lines come again, as does one trace from each test or process
_AFTER_A_PREFIX = r"(?:^|[\t :\])])"
# A pattern that any word may start is alive everywhere, which multiplies the automaton's states.
_LEADING_WORD = re.compile(r"^\^(?:\\s\*)?\[\\w[./-]*\]\+")
# After `.*`, every state exists a second time. A verdict or a position behind it is rare enough.
_ATOM = r"\\.|\[(?:\\.|[^\\\]])+\]|[^\\\[()|]"
_TELLING = r" FAILED|<<<|.*:\\d\+:\\d\+"
_UP_TO_A_GAP = re.compile(rf"^(?:{_ATOM}|\((?:{_ATOM}|\|)*\))*\.\*(?={_TELLING})")


class Triggers:
    """Every format's triggers, as one automaton for a block and one for a line."""

    def __init__(self, by_format: Sequence[Sequence[str]]) -> None:
        owned = [(owner, pattern) for owner, its in enumerate(by_format) for pattern in its]
        self._owners = [(owner,) for owner, _ in owned]
        self.owners = lru_cache(_RECENT_LINES)(self._match)
        options = re2.Options()
        options.max_mem = 64 << 20  # with half, a varied log has its states thrown away and rebuilt
        options.encoding = re2.Options.Encoding.LATIN1  # smaller, and `.` matches invalid UTF-8 too
        self._in_line: Any = re2.Set.SearchSet(options)
        for _, pattern in owned:
            self._in_line.Add(pattern.encode())
        self._in_line.Compile()
        options.never_nl = options.never_capture = True
        self._in_block: Any = re2.compile(_for_a_block([p for _, p in owned]).encode(), options)

    def next_line(self, block: bytes, position: int) -> int:
        """Where the first line from `position` on starts that may be wanted, or the block's end."""
        match = self._in_block.match(block, position)
        return len(block) if match is None else block.rfind(b"\n", 0, match.span()[1]) + 1

    def _match(self, text: str) -> Owners:
        """The formats whose triggers a line matches."""
        hits = self._in_line.Match(text.encode())
        return reduce(united, map(self._owners.__getitem__, hits)) if hits else ()


@lru_cache(maxsize=1024)
def united(some: Owners, others: Owners) -> Owners:
    return tuple(sorted({*some, *others}))


def _for_a_block(patterns: list[str]) -> str:
    """In a block, lines still have their prefixes and trailing space."""
    patterns = [_UP_TO_A_GAP.sub("", _LEADING_WORD.sub("", pattern)) for pattern in patterns]
    anywhere = _either(p for p in patterns if not p.startswith("^"))
    at_start = _either(p[1:].removeprefix(r"\s*") for p in patterns if p.startswith("^"))
    either = f"{anywhere}|{_AFTER_A_PREFIX}(?:{at_start})".replace("$)", r"[ \t]*$)")
    # Anchored, with `\C*?` to skip ahead, RE2 need not run backwards to find the match's start.
    return rf"(?m)\C*?(?:{either})"


def _either(patterns: Iterable[str]) -> str:
    """RE2 merges the common starts of neighbours, which halves the time to build the automaton."""
    return "|".join(f"(?:{pattern})" for pattern in sorted(patterns))
