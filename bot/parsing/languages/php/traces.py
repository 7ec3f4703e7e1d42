"""PHP's exceptions and stack traces."""

from bot.parsing.formats.trace_style import TraceStyle, stray_traces

_FILE = r"(?P<file>(?:[A-Z]:|phar:)?[^\s:]+\.php)"
_LINE = r"(?P<line>\d{1,9})"
_FATAL = r"(?:PHP )?(?:Fatal|Parse) error: +"
_NAMESPACE = r"\\?(?:\w++\\)"

STYLE = TraceStyle(
    frames=(
        rf"(?:at |\d+ +)?{_FILE}:{_LINE}",
        rf"#\d+ {_FILE}\({_LINE}\): .*",
        r"#\d+ .*|phpvfscomposer://.*|/\S+/phpunit:\d+",
    ),
    thrown=(
        rf"{_FATAL}(?:Uncaught {_NAMESPACE}*(?P<type>\w+): )?(?P<message>.*?)"
        rf"(?: in {_FILE}(?::| on line ){_LINE})?",
        rf"(?:{_NAMESPACE}+|(?=\w*(?:Error|Exception):))(?P<type>[A-Z]\w*):(?: (?P<message>.*))?",
    ),
    noise=r"Stack trace:|thrown in .*|(?:➜ +)?\d+▕.*",
    cause=r"Caused by$",
)

PhpTraces = stray_traces(
    STYLE,
    (r"^(?:PHP )?(?:Fatal|Parse) error: ",),
    begins=rf"{_FATAL}(?:Uncaught .*|.* on line \d+)",
    fatal=".*",
)
