"""Reads a file, whether it holds an issue's text, a CI log or JUnit XML."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO

from bot.errors import InputError
from bot.model import Project, Report
from bot.parsing.decoding import MAX_BODY, peek, to_utf8, unpack
from bot.parsing.junit import is_xml
from bot.parsing.logs import parse_utf8
from bot.rules import Rules

# An issue with a long log pasted in is still read whole. Anything larger is streamed as a log.
_MAX_ISSUE = 16 * MAX_BODY

_BINARY_STARTS = (
    b"\x89PNG",
    b"%PDF-",
    b"\x7fELF",
    b"\xff\xd8\xff",
    b"GIF8",
    b"\xfd7zXZ",
)
_CONTROL = re.compile(rb"[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_LOG_LINE = re.compile(
    r"\[(?:\s*\d|(?:INFO|ERROR|WARN(?:ING)?|DEBUG|TRACE|FATAL|info|warn|error|gw\d+|rank\d+|command|Pipeline)\]"
    r"|[=-]{5}|\s+[A-Z]+\s*\]|\s*[A-Z]+\s+\]|[DIWEF]\d{3,4} |XPASS)|.*\x1b"
    r"|# [\w.-]+(?:/[\w.-]+)+(?: \[\S+\])?$|# (?:Subtest:|command-line-arguments)"
)
# Lines that a CI service or a test runner starts a log with, and no person an issue.
_LOG_START = re.compile(
    r"\d{4}-\d\d-\d\dT[\d:.]+Z |\x1b|~~~ |##\[|=+ test session starts|=== RUN |running \d+ test"
    r"|\[INFO\] |\[=+\] |[^\t\n]+\t[^\t\n]+\t\S*\d{4}-\d\d-\d\dT"
)
_ISSUE_MARKUP = re.compile(r"^(?:```|#{2,3} \S|<details>)", re.MULTILINE)


def parse_file(source: str, rules: Rules, project: Project, baseline: str | None = None) -> Report:
    """Read a path, or standard input for `-`. Logs are streamed.

    `baseline` is the path of a green log of the same job.
    """
    with _opened(source) as file:
        if baseline is None:
            return _parse(file, rules, project)
        return parse_utf8(_text(file)[1], rules, project, _green(baseline))


def check_baseline(source: str) -> None:
    """It is read only when a step has failed, but a wrong path is a mistake all the same."""
    with _opened(source) as file:
        if is_xml(_text(file)[0]):
            raise InputError("it is XML, and a baseline must be a log")


def _green(source: str) -> Iterator[bytes]:
    with _opened(source) as file:
        yield from _text(file)[1]


class _Unreadable(InputError):
    """It names the file."""


@contextmanager
def _opened(source: str) -> Iterator[IO[bytes]]:
    name = "standard input" if source == "-" else source
    try:
        with sys.stdin.buffer if source == "-" else Path(source).open("rb") as file:
            yield file
    except _Unreadable:
        raise
    except OSError as error:
        raise _Unreadable(f"cannot read {name}: {error.strerror or error}") from None
    except InputError as error:
        raise _Unreadable(f"cannot read {name}: {error}") from None


def _text(file: IO[bytes]) -> tuple[bytes, Iterator[bytes]]:
    """Its first bytes and all of it, in UTF-8."""
    start, raw = peek(unpack(file))
    if start.startswith(b"PK\x03\x04"):  # as GitHub's "Download log archive" gives
        raise InputError("it is a zip archive; unpack it and name the files inside")
    head, stream = peek(to_utf8(raw))
    if start.startswith(_BINARY_STARTS) or len(_CONTROL.findall(head)) > max(8, len(head) / 20):
        raise InputError("it is a binary file, not an issue's text, a log or JUnit XML")
    return head, stream


def _parse(file: IO[bytes], rules: Rules, project: Project) -> Report:
    head, stream = _text(file)
    opening = _decode(head)
    title = _title(opening)
    is_log = title is None and _LOG_START.match(opening.lstrip())
    if is_xml(head) or (is_log and not _ISSUE_MARKUP.search(opening)):
        return parse_utf8(stream, rules, project)
    limit = MAX_BODY if title is None else _MAX_ISSUE
    data, stream = peek(stream, limit + 1)
    if len(data) > limit:
        return replace(parse_utf8(stream, rules, project), title=title or "")
    from bot.parsing.issue import parse_issue  # Markdown is slow to import, and logs need none

    text = _decode(data)
    body = text if title is None else text.lstrip().partition("\n")[2]
    return parse_issue(title or "", body, rules, project)


def _decode(data: bytes) -> str:
    return re.sub(r"\r+\n?", "\n", data.decode("utf-8-sig", errors="replace"))


def _title(opening: str) -> str | None:
    first = opening.lstrip().partition("\n")[0].strip()
    if not first.startswith(("# ", "[")) or _LOG_LINE.match(first):
        return None
    return first.removeprefix("# ")
