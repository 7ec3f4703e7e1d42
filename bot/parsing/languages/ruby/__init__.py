"""Ruby: RSpec, Minitest and test-unit."""

from bot.model import TestId
from bot.parsing.findings import LoggedError
from bot.parsing.languages.language import Language, Runner
from bot.parsing.languages.ruby import minitest, rspec
from bot.parsing.languages.ruby.installs import INSTALLS
from bot.parsing.languages.ruby.traces import RubyTraces
from bot.parsing.syntax.named import NamedSources


def _junit_error(lines: list[str], test: TestId) -> LoggedError | None:
    return rspec.read_error(lines) if test.runner == "rspec" else None


LANGUAGE = Language(
    "ruby",
    (".rb",),
    r"\w+_(?:spec|test)\.rb|test_\w+\.rb",
    runners=(
        Runner("rspec", rspec.RSPEC.format(), rspec.command),
        Runner("minitest", minitest.MINITEST.format(), minitest.command, "Add `-v` to Minitest"),
        Runner("test-unit", minitest.TEST_UNIT.format(), minitest.command),
    ),
    traces=(RubyTraces,),
    read_word=minitest.in_prose,
    junit_name=lambda case: rspec.in_junit(case) or minitest.in_junit(case),
    junit_error=_junit_error,
    sources=NamedSources(
        r"\bdef\s+{}(?!\w)",
        r"\b[xf]?(?:it|specify|scenario|example|test|should)",
        retry=r"\bretry(?:_count)?(?::| =>) *(\w+)",
    ),
    installs=INSTALLS,
)
