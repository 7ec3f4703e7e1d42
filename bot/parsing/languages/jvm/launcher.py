"""The closing list of JUnit's console launcher, which Ant builds and scripts run."""

from bot.parsing.findings import LoggedError
from bot.parsing.formats.declared import Output
from bot.parsing.formats.patterns import compiled
from bot.parsing.languages.jvm.ids import jvm_id
from bot.parsing.languages.jvm.traces import read_trace

_BARE_FRAME = (
    r"^\s*(?=[\w$.@/]+\.[\w$<>]+\((?:[\w$]+\.\w+(?::\d+)?|Native Method|Unknown Source)\)$)"
)


def _read_error(lines: list[str]) -> LoggedError | None:
    """Its frames lack the word "at"."""
    shown = (text.strip().removeprefix("=> ") for text in lines if text.strip() != "[...]")
    return read_trace([compiled(_BARE_FRAME).sub("at ", text) for text in shown])


LAUNCHER = Output(
    lambda groups: jvm_id("junit-console", groups["scope"], groups.get("name", "")),
    triggers=(r"(?:Method|Class)Source \[className = '",),
    error=_read_error,
    margin=r"\s*\[(?:junit|java|junitlauncher)\] ?",
    failed=(
        r"MethodSource \[className = '(?P<scope>[\w.$]+)', methodName = '(?P<name>[^']+)'.*",
        r"ClassSource \[className = '(?P<scope>[\w.$]+)'.*",
    ),
    ends=r"JUnit (?:Jupiter|Vintage):.*|Test run finished .*",
)
