"""XCTest, on macOS and Linux and through xcpretty or xcbeautify, and Swift Testing."""

from bot.model import TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.text import excerpt_of, message_of
from bot.parsing.languages.shapes import literal

_PLACE = r"(?:<unknown>:0|(?P<path>[^:]+):(?P<line>\d{1,9})(?::\d+)?)"
# The module is left out, since only macOS shows it.
_TEST = r"(?:-\[)?(?:\w+\.)?(?P<scope>\w+)[ ./](?P<name>\w+)(?:\]|\(\))?"
_TITLE = r'(?:"(?=[^"]*")|(?=\w+\())(?P<name>(?<=")[^"]+|\w+)(?:"|\([\w:]*\))'
_HOME = r"Tests?[^/]*/.*\.(?:swift|mm?)$|Tests?\.(?:swift|mm?)$"
_MARK = r"\S{1,2} +"  # a cross, or one of Apple's private symbols


def _stated(lines: list[str]) -> LoggedError | None:
    return LoggedError(None, message_of(lines), excerpt=excerpt_of(lines)) if lines else None


XCTEST = Output(
    named("xctest"),
    triggers=(
        r": error: (?:-\[|\w+\.test)",
        r"Test [Cc]ase '.*' failed ",
        r"^\s*(?:✗|✖) test\w+, ",
        r"^\s*Executed \d+ tests?, with ",
    ),
    error=_stated,
    landmarks=(Landmark(r"Test [Cc]ase '.*' failed "),),
    margin=r"##\[error\]|- ",
    failed=(rf"{_PLACE}: error: {_TEST} : (?P<message>.*)",),
    indented=True,
    home=_HOME,
    listed=(
        rf"Test [Cc]ase '{_TEST}' failed (?:\(|on ).*",
        r"[✗✖] (?P<name>test\w+), (?P<message>.*)",
    ),
    # Its failures are assertions, of which one test may have several.
    totals=(
        r"Executed (?P<total>\d{1,9}) tests?, with (?:(?P<skipped>\d{1,9}) tests? skipped and )?"
        r"(?P<failed>\d{1,9}) failures? .*",
    ),
    totals_below=r"Test Suite '(?:All|Selected) tests' .*",
)

SWIFT_TESTING = Output(
    named("swift-testing"),
    triggers=(r" recorded an issue ", r" failed after [\d.]+ seconds with \d+ issue"),
    error=_stated,
    listed=(
        rf"{_MARK}Test {_TITLE} recorded an issue (?:with \d+ arguments? .*? )?at {_PLACE}: "
        r"(?P<message>.*)",
        rf"{_MARK}Test {_TITLE} (?:with \d+ test cases? )?failed after .*",
    ),
    home=_HOME,
)


def command(test: TestId, file: str) -> list[str]:
    name = "/".join(filter(None, (test.scope, test.name)))
    return ["swift", "test", "--filter", literal(name)] if name and " " not in name else []
