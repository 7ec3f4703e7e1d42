"""RSpec, which names an example by one sentence."""

from bot.model import TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.formats.patterns import compiled, fits, groups_of
from bot.parsing.formats.text import excerpt_of, indent_of
from bot.parsing.languages.ruby.traces import STYLE

_EXAMPLE = named("rspec")
_QUOTES_SOURCE = r"(?:\d+\.\d+\) )?Failure/Error:.*"
_SEVERAL = r"Got \d+ failures?(?: and \d+ other errors?| from failure aggregation block.*)?[:.]"


def read_error(lines: list[str]) -> LoggedError | None:
    """The message stands below the failing source, which may take several lines."""
    start = next((i for i, x in enumerate(lines) if fits(_QUOTES_SOURCE, x.strip())), None)
    below = lines if start is None else lines[start + 1 :]
    if start is not None and lines[start].endswith("Failure/Error:"):
        below = _after_source(below)
    below = [x if STYLE.is_frame(x.strip()) else compiled(r"^\s*# ").sub("", x) for x in below]
    if error := STYLE.read(below):
        error.excerpt = excerpt_of(lines)
    return error


def _after_source(lines: list[str]) -> list[str]:
    """A blank line follows the source, unless the message is one line."""
    ends = (i for i, text in enumerate(lines) if STYLE.is_frame(text.strip()))
    end = next(ends, len(lines))
    typed = (i for i in range(end) if groups_of(STYLE.thrown, lines[i].strip()) is not None)
    blanks = (
        i + 1
        for i in range(end - 1)
        if not lines[i].strip() and indent_of(lines[i + 1]) <= indent_of(lines[0])
    )
    return lines[next(typed, None) or next(blanks, max(0, end - 1)) :]


RSPEC = Output(
    _EXAMPLE,
    triggers=(
        r"^\s*\d+\)(?: |$)",
        r"^\s*Failure/Error: ",
        r"^\s*rspec '?\./",
        r"^(?:Pending|Failures):(?: \(Failures |$)",
        r"^\s*\d+ examples?, \d+ failure",
        r"^An error occurred (?:while loading|in an? `)",
    ),
    error=read_error,
    landmarks=(
        Landmark("Failure/Error:"),
        Landmark(r"rspec \./\S+ # "),
    ),
    opens=r"\d+\)(?: .*)?",
    failed=(
        rf"\d+\)(?: (?:.*\n)*?|\n(?:.*\n)*?)(?P<name>.+)\n"
        rf"(?:{_SEVERAL}|(?P<message>Failure/Error:.*))",
        r"\d+\) (?P<name>.+) FIXED\n(?P<message>Expected pending .*)",
        r"An error occurred while loading (?P<file>\S+\.rb)\..*",
        r"An error occurred in an? `\w+\(:suite\)` hook\.",
    ),
    ends=r"Finished in .*|Top \d+ slowest .*|No examples found\.|Failed examples:"
    r"|\d+\.(?!1\))\d+\) .*",
    home=r"_spec\.rb$",
    listed=(r"rspec '?(?P<file>\./[^\s:\[]+\.rb)(?::\d+|\[[\d:]+\])'? # (?P<name>.+)",),
    lists_files=True,
    mutes=r"Pending:(?: \(Failures listed .*)?",
    unmutes=r"Failures:",
    totals=(r"(?P<counts>\d+ examples?, \d+ failures?(?:, \d+ pending)?)(?:, \d+ errors? occ.*)?",),
    epilogue=(r"Failed examples:",),
)


def command(test: TestId, file: str) -> list[str]:
    only = ["-e", test.name] if test.name else []
    return ["bundle", "exec", "rspec", *filter(None, [file]), *only]


def in_junit(case: JUnitCase) -> TestId | None:
    if not case.file.endswith("_spec.rb") and not case.suite.get("name", "").startswith("rspec"):
        return None
    return _EXAMPLE({"name": case.name} | ({"file": case.file} if case.file else {}))
