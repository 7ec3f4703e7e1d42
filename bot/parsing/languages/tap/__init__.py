"""The Test Anything Protocol: bats, tape, Node core's runner and Perl's prove."""

from bot.model import TestId
from bot.parsing.languages.language import Language, Runner
from bot.parsing.languages.tap.prove import PROVE
from bot.parsing.languages.tap.stream import Tap
from bot.parsing.syntax.named import NamedSources


def _prove(test: TestId, file: str) -> list[str]:
    return ["prove", "-lv", file] if file else []


LANGUAGE = Language(
    "tap",
    (".bats", ".t"),
    r"[\w.-]+\.bats",
    runners=(Runner("tap", Tap), Runner("prove", PROVE.format(), _prove)),
    sources=NamedSources(title="@test"),
)
