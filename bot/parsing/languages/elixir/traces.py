"""Elixir's exceptions and stack traces."""

from bot.parsing.formats.trace_style import TraceStyle, stray_traces

STYLE = TraceStyle(
    frames=(
        r"\((?:elixir|stdlib|kernel|mix|ex_unit|erts)\b[^)]*\) .*",
        r"(?:\([^)]*\) )?(?P<file>[^\s:]+\.(?:exs?|erl)):(?P<line>\d{1,9}): "
        r"(?:.*\.(?P<function>\w+[?!]?)/\d+|.*)",
    ),
    thrown=(
        r"\*\* \((?:[A-Z]\w*\.)*(?P<type>[A-Z]\w*)\) ?(?P<message>.*)",
        r"\*\* (?P<message>.*)",
    ),
    noise=r"stacktrace:",
)

ElixirTraces = stray_traces(
    STYLE, (r"^\*\* \([A-Z]",), begins=r"\*\* \([A-Z][\w.]*\) .*", fatal=r"\*\* \(CompileError.*"
)
