"""Perl's Test::More, as `prove` shows it."""

from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Landmark
from bot.parsing.formats.declared import Output, named
from bot.parsing.formats.text import excerpt_of, message_of

_AT = r"at (?P<file>(?P<path>\S+\.t)) line (?P<line>\d{1,9})\."


def _diagnostics(lines: list[str]) -> LoggedError | None:
    message = message_of(text.strip().lstrip("#") for text in lines)
    return LoggedError(None, message, excerpt=excerpt_of(lines)) if message else None


PROVE = Output(
    named("prove"),
    triggers=(r"#   Failed test ", r"\.t +\(Wstat: "),
    error=_diagnostics,
    landmarks=(Landmark("#   Failed test "),),
    opens=r"# +Failed test '.*",
    failed=(rf"# +Failed test '(?P<name>.*)'\n# +{_AT}", rf"# +Failed test {_AT}"),
    ends=r"[^#].*|# Looks like .*|# +Failed \(TODO\) .*",
    # It died before any check had failed.
    listed=(r"(?P<file>\S+\.t) +\(Wstat: [1-9].* Failed: 0\)",),
)
