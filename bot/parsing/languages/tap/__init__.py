"""The Test Anything Protocol: bats, tape, Node core's runner and Perl's prove."""

from bot.model import TestId
from bot.parsing.formats.declared import Output, named
from bot.parsing.languages.language import Language, Runner
from bot.parsing.languages.shapes import literal
from bot.parsing.languages.tap.prove import PROVE
from bot.parsing.languages.tap.stream import Tap
from bot.parsing.syntax.named import NamedSources

# Its failures are read with the stream. Node's own runner puts one space before the number.
_TAPE = Output(
    named("tape"),
    triggers=(r"^# pass  \d+$",),
    totals=(r"# pass  (?P<passed>\d{1,9})",),
    epilogue=(r"# (?P<counts>(?:fail|skip)  \d+)", r"# todo  \d+"),
)


def _bats(test: TestId, file: str) -> list[str]:
    is_bats = file.endswith(".bats") and test.name
    return ["bats", "--filter", f"^{literal(test.name or '')}$", file] if is_bats else []


def _prove(test: TestId, file: str) -> list[str]:
    return ["prove", "-lv", file] if file else []


LANGUAGE = Language(
    "tap",
    (".bats", ".t"),
    r"[\w.-]+\.bats",
    runners=(
        Runner("tap", Tap, _bats),
        Runner("tape", _TAPE.format()),
        Runner("prove", PROVE.format(), _prove),
    ),
    sources=NamedSources(title="@test", retries=r"BATS_TEST_RETRIES=(\S+)"),
)
