"""The list of targets that ends `bazel test`."""

from bot.model import TestId
from bot.parsing.findings import Certainty, LoggedError
from bot.parsing.formats.declared import Output
from bot.parsing.languages.bazel.names import target_id

_TARGET = r"(?P<target>(?:@[\w@.~+-]*)?//[\w./+-]*:\S+)"


def _timed_out(lines: list[str]) -> LoggedError | None:
    """Whatever the target printed says more."""
    if not lines:
        return None
    return LoggedError(None, "TIMEOUT", excerpt=lines, certainty=Certainty.FALLBACK)


BAZEL = Output(
    lambda groups: target_id(groups["target"]),
    triggers=(r"//\S+ +(?:FAILED|TIMEOUT|FLAKY)\b", r"^Executed \d+ out of \d+ tests?: "),
    error=_timed_out,
    listed=(rf"{_TARGET} +FAILED in .*", rf"{_TARGET} +(?P<message>TIMEOUT in .*)"),
    flaky=(rf"{_TARGET} +FLAKY, failed in .*",),
)


def command(test: TestId, file: str) -> list[str]:
    return ["bazel", "test", test.id]
