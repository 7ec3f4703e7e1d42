"""What the bot knows about a language. See docs/adding-a-format.md."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.model import Frame, TestId
from bot.parsing.findings import LoggedError
from bot.parsing.formats.base import Format
from bot.parsing.formats.junit_case import JUnitCase
from bot.parsing.formats.mentions import Mention
from bot.parsing.syntax.sources import Sources

# The test, and whether the shape is so common that it counts only where a test is expected.
Reading = tuple[TestId, bool]
Speller = Callable[[str | None, str | None, str | None, str | None], str]


def spelled(joint: str, *, with_file: bool = False, case: str = "[{}]") -> Speller:
    """An id from a test's file, scope, name and case."""

    def spell(file: str | None, scope: str | None, name: str | None, own: str | None) -> str:
        if not name:
            return (joint if with_file else "::").join(filter(None, (file, scope)))
        parts = filter(None, (file if with_file else None, scope, name))
        return joint.join(parts) + (case.format(own) if own else "")

    return spell


@dataclass(frozen=True, slots=True)
class Runner:
    name: str  # stored with each test
    output: type[Format] | None = None
    command: Callable[[TestId, str], list[str]] | None = None  # given the path of the test's file
    to_name_passes: str = ""  # advice, without a full stop
    to_run_afresh: str = ""
    spell: Speller | None = None  # where it differs from its language


@dataclass(frozen=True, slots=True)
class Language:
    name: str  # stands for the runner of a test that only a person has named
    suffixes: tuple[str, ...]
    test_file: str  # the pattern of a test file's name
    runners: tuple[Runner, ...] = ()
    traces: tuple[type[Format], ...] = ()  # errors in the lines that no runner took
    spell: Speller = field(default=spelled("::", with_file=True))
    read_word: Callable[[str], Reading | None] = lambda _: None  # a test as people write it
    # Given a word's test, the text and where the word ends: the whole name, and where that ends.
    read_on: Callable[[TestId, str, int], tuple[TestId, int] | None] = lambda *_: None
    test_in_frame: Callable[[Frame], TestId | None] = lambda _: None  # asked of test files only
    # A test must get the name that the log gives it.
    junit_name: Callable[[JUnitCase], TestId | None] = lambda _: None
    junit_error: Callable[[list[str], TestId], LoggedError | None] = lambda *_: None
    # A pass is inferred only where these implement `describe`.
    sources: Sources = field(default_factory=Sources)
    installs: tuple[Mention, ...] = ()  # the lines in which its tools give versions
