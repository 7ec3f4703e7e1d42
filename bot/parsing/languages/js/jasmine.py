"""Jasmine and Karma, which join the suites and the test into one sentence."""

from bot.model import TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.patterns import compiled
from bot.parsing.languages.js import stacks
from bot.parsing.languages.shapes import literal

_BROWSER = r"[A-Z][A-Za-z ]{1,30} \d[\d.]* \([^()]{2,40}\)"
_HOME = r"[._-](?:test|spec|Spec)\.[cm]?[jt]sx?$"
# Karma serves files over HTTP, or through a bundler.
_SERVED = (
    r"https?://[^/\s]+/(?:base/|absolute|_karma_webpack_/)?(?:webpack:/+)?"
    r"|webpack:/+|\?\w{20,}"
)


def _read_error(lines: list[str]) -> LoggedError | None:
    shown = (text for text in lines if text.strip() not in ("Stack:", "at <Jasmine>"))
    return stacks.read_error([compiled(_SERVED).sub("", x) if "at " in x else x for x in shown])


JASMINE = Output(
    named("jasmine"),
    triggers=(r"^\s*\d+\)(?: |$)", r"^\d+ specs?, \d+ failure"),
    error=_read_error,
    landmarks=(Landmark(r" specs?, [1-9]\d* failure", lead=r"\d+"),),
    opens=r"\d+\) .*",
    failed=(r"\d+\) (?P<name>.+)\nMessage:",),
    ends=r"Pending:|Message:|Suite error: .*",
    home=_HOME,
    totals=(r"(?P<counts>\d+ specs?, \d+ failures?(?:, \d+ pending)?)(?: specs?)?",),
)

KARMA = Output(
    named("karma"),
    triggers=(
        r"\d \([\w .]+\) .* FAILED$",
        r"^\s*✖ ",
        r"^✔ \d+ tests? completed$",
        r"\): Executed \d+ of .* \(\d*[.1-9]",
    ),
    error=_read_error,
    landmarks=(Landmark(r"\d \([\w .]+\) .* FAILED$", lead=r"\.*+[A-Z][A-Za-z ]{1,30} [\d.]*"),),
    opens=r"✖ .*",
    # The second is karma-mocha-reporter's, which leaves the suites out.
    failed=(rf"[.]*{_BROWSER} (?P<name>.+) FAILED", rf"✖ (?P<name>.+)\n{_BROWSER}"),
    ends=rf"{_BROWSER}.*|\.+|TOTAL: .*|\d\d \d\d \d{{4}} .*|(?:LOG|WARN|ERROR|INFO): .*",
    indented=True,
    home=_HOME,
    # Until the last such line, the first of the two times is 0.
    totals=(
        rf"{_BROWSER}: Executed (?P<ran>\d{{1,9}}) of \d+(?: \((?P<failed>\d{{1,9}}) FAILED\))?"
        r"(?: \(skipped (?P<skipped>\d{1,9})\))?(?: SUCCESS| ERROR)?"
        r" \((?!0 secs)[\d.]+ (?:sec|min).*\)",
        r"✔ (?P<passed>\d{1,9}) tests? completed",
    ),
    epilogue=(
        r"ℹ (?P<skipped>\d{1,9}) tests? skipped",
        r"✖ (?P<failed>\d{1,9}) tests? failed",
        "⚠ .*",
    ),
    restates=True,
)


def command(test: TestId, file: str) -> list[str]:
    only = [f"--filter={literal(test.name)}"] if test.name else []
    return ["npx", "jasmine", *filter(None, [file]), *only]
