"""Swift: XCTest and Swift Testing."""

from bot.parsing.formats.trace_style import TraceStyle, stray_traces
from bot.parsing.languages.language import Language, Runner
from bot.parsing.languages.swift.output import SWIFT_TESTING, XCTEST, command
from bot.parsing.syntax.named import NamedSources

_TRAP = (
    r"(?P<file>\S+\.swift):(?P<line>\d{1,9}): "
    r"(?P<message>(?:Fatal error|Precondition failed|Assertion failed).*)"
)

LANGUAGE = Language(
    "swift",
    (".swift",),
    r"\w+Tests?\.swift",
    runners=(
        Runner("xctest", XCTEST.format(), command),
        Runner("swift-testing", SWIFT_TESTING.format(), command),
    ),
    traces=(stray_traces(TraceStyle((), (_TRAP,)), (r"\.swift:\d+: [FPA]",), _TRAP, fatal=".*"),),
    sources=NamedSources(r"\bfunc\s+{}\s*\(", "@Test", (".swift",)),
)
