"""Tells comments and docstrings from code, in a whole file or in the few lines of a hunk."""

import re
from collections.abc import Iterator, Sequence

_MARKS = {
    **dict.fromkeys(("py", "pyi", "pyx", "rb", "sh"), "#"),
    **dict.fromkeys(("c", "h", "cc", "cpp", "cxx", "hpp", "cu", "cuh", "cs", "go", "rs"), "//"),
    **dict.fromkeys(("java", "kt", "scala", "swift", "php", "dart"), "//"),
    **dict.fromkeys(("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"), "//"),
}
# Comments that a compiler, a linter or a test runner reads.
_DIRECTIVE = re.compile(
    r"^(?:#!|//[/!]|//\w+:)|>>>|\+build|@ts-|@jest-|@vitest-|eslint|noqa|pragma"
    r"|\b(?:type|fmt|ruff|mypy|pylint|coding|frozen_string_literal|Output):"
)
_HEADER = re.compile(r"(?:(?:async )?def |class |\)).*:$")  # or the last line of one
_QUOTES = '"""'
_STARRED = re.compile(r"\*(?:/|$| .*[^;]$)")

_SHORT_STRING = r"""(?P<short>"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?)"""
_PROSE = {
    "#": re.compile(rf"(?s:\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))|#.*|{_SHORT_STRING}"),
    "//": re.compile(
        r'(?s:""".*?(?:"""|\Z)|/\*.*?(?:\*/|\Z)|\bR"\(.*?(?:\)"|\Z)|\br#".*?(?:"#|\Z))|//.*'
        rf"|`[^`\n]*+\n[^`]*+`|(?P<template>`[^`\n]*+`)|{_SHORT_STRING}"
    ),
}


def without_prose(text: str, suffix: str) -> str:
    """Without comments and long strings, which may look like code. Lines keep their numbers."""
    if suffix not in _MARKS:
        return text
    prose = _PROSE[_MARKS[suffix]]
    return prose.sub(lambda found: found[0] if found.lastgroup else _blank(found[0]), text)


def _blank(prose: str) -> str:
    """What follows on its last line must not seem to stand at the margin."""
    breaks = prose.count("\n")
    return "\n" * breaks + (")" if breaks and prose[0] != "/" else " ")


def without_remarks(lines: Sequence[str], suffix: str) -> list[str]:
    """One side of a hunk, with each line that is only a remark emptied. When in doubt, it stays."""
    if suffix not in _MARKS:
        return list(lines)
    bare = [line.strip() for line in lines]
    remarks = _hashed(bare) if _MARKS[suffix] == "#" else _slashed(bare)
    return ["" if remark else line for line, remark in zip(lines, remarks, strict=True)]


def _hashed(lines: Sequence[str]) -> Iterator[bool]:
    """A docstring is known only if the hunk shows where it starts."""
    opens_block = in_docstring = False
    for line in lines:
        if not line:
            yield True
            continue
        if opens_block and line.startswith(_QUOTES):
            remark, in_docstring = True, line.count(_QUOTES) == 1
        elif in_docstring:
            remark = ">>>" not in line  # from a doctest on, it is code
            in_docstring = remark and _QUOTES not in line
        else:
            remark = line.startswith("#") and not _DIRECTIVE.search(line)
        opens_block = not remark and bool(_HEADER.match(line))
        yield remark


def _slashed(lines: Sequence[str]) -> Iterator[bool]:
    in_block = len(lines) > 1 and all(map(_STARRED.match, lines[:2]))
    for line in lines:
        if in_block or line.startswith("/*"):
            _, end, rest = line.partition("*/")
            remark, in_block = not rest, not end
        else:
            remark = not line or line.startswith("//")
        yield remark and not _DIRECTIVE.search(line)
