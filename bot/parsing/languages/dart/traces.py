"""Dart's exceptions, and those that Flutter's test framework catches."""

from bot.parsing.formats.trace_style import TraceStyle, stray_traces

_FILE = r"(?:package:|file://)?(?P<file>[^\s()]+\.dart)"
_SDK = r"dart:|package:(?:test|test_api|test_core|matcher|flutter|flutter_test|stack_trace)[/ ]"
_BANNER = r"══╡ EXCEPTION CAUGHT BY .*"

STYLE = TraceStyle(
    frames=(
        rf"(?:#\d+ .*\()?(?:{_SDK}).*|<asynchronous suspension>|=+ asynchronous gap =+",
        rf"{_FILE}(?: (?P<line>\d{{1,9}}):\d+)? ++(?:(?:\S*\.)?(?P<function>\w++)|\S+|new \S+)",
        rf"#\d+ [^(]* \({_FILE}:(?P<line>\d{{1,9}})(?::\d+)?\)",
    ),
    thrown=(r"(?P<type>\w*(?:Error|Exception))(?: \([^)]*\)| after \S+)?: (?P<message>.*)",),
    noise=rf"{_BANNER}|The following .* thrown.*|When the exception was thrown.*"
    r"|Unhandled exception:",
)

DartTraces = stray_traces(
    STYLE,
    (r"╡ EXCEPTION CAUGHT BY ", r"^Unhandled exception:$"),
    begins=rf"{_BANNER}|Unhandled exception:",
    fatal=".*",
)
