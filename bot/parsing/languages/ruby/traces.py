"""Ruby's exceptions and backtraces."""

from dataclasses import replace

from bot.parsing.formats.trace_style import TraceStyle, stray_traces

_MODULES = r"(?:[A-Z]\w*+::)"
_PLACE = r"(?P<file>(?:[A-Z]:)?[^\s:]++):(?P<line>\d{1,9})"
_METHOD = r":in [`'](?:[^']{0,40} in )?(?:[\w:]+[#.])?(?:(?P<function>\w+[?!=]?)|[^']*)'"
_RAISED = rf"{_PLACE}{_METHOD}: (?P<message>.*?)(?: \({_MODULES}*(?P<type>[A-Z]\w*)\))?"

STYLE = TraceStyle(
    frames=(
        rf"(?:# +|\d*:? ?from )?{_PLACE}{_METHOD}",
        r"(?:# +)?(?P<file>[^\s:]+\.r[bu]):(?P<line>\d{1,9})",
        rf"Shared Example Group: .* called from {_PLACE}",
        r"(?:# +)?<internal:.*|# -e:1.*",
    ),
    thrown=(
        rf"(?:Minitest::UnexpectedError: +)?(?!Minitest::Assertion){_MODULES}+(?P<type>[A-Z]\w*):"
        r"(?: +(?P<message>.*))?",
        r"(?:Minitest::UnexpectedError: +)?(?P<type>(?:[A-Z]\w*)?(?:Error|Exception)|SystemExit"
        r"|StopIteration):(?: +(?P<message>.*))?",
        r"Minitest::Assertion: +(?P<message>.*)",
    ),
    # Screenshots, and the source that test-unit quotes.
    noise=r"\[Screenshot.*|(?:HTML|Image) screenshot: .*|(?:=> )?\d+:(?: (?!from ).*)?"
    r"|(?:# )?-{18}",
    cause=r"(?:# )?--- Caused by: ---",
)

_PREAMBLE = r"(?:rake|rails) aborted!|(?:[\d.]+\) )?Failure/Error: .+"  # RSpec's, with no title

RubyTraces = stray_traces(
    replace(STYLE, thrown=(_RAISED, *STYLE.thrown), noise=_PREAMBLE),
    (r":\d+:in [`'][^']+': ", r"^(?:rake|rails) aborted!$", r"^\s*(?:[\d.]+\) )?Failure/Error: "),
    # Travis carries on when its cache tool dies.
    begins=rf"(?!\S*/casher:){_RAISED}|{_PREAMBLE}",
    fatal=r"\S+:in .* \([A-Z][\w:]*\)|\w+ aborted!",
)
