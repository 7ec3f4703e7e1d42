"""What a commit's source says about whether, and how, a test runs."""

from dataclasses import dataclass
from enum import IntEnum


class Choice(IntEnum):
    """What a command or a configuration picks anew at each run."""

    NOTHING = 0
    FILES = 1  # as a list of changed files does
    TESTS = 2  # even within a file


@dataclass(frozen=True, slots=True)
class Definition:
    """Source text is kept only as digests."""

    found: bool = False
    path: str = ""
    guards: str = ""  # its marks, and the conditions and skips around it
    marks: tuple[str, ...] = ()  # the names by which a command may select it
    parameters: frozenset[str] = frozenset()  # one for each row
    conditional: bool = False  # it may skip itself, and the totals would count that
    opaque: bool = False  # it may be left out in a way that neither source nor totals show
    inversions: int = 0  # marks that turn its failure into a pass
    retries: int = 0  # that its runner would not report
    cases: int | None = None  # of all the tests in its file, if the source tells
    others_skipping: int = 0  # cases in its file, besides its own, that may skip themselves
    others_plain: int = 0  # test functions in its file, besides its own, that have no mark
    exclusions: int = 0  # options in the configuration that leave tests out
    configuration: str = ""  # of its runner, with the scripts that start that
    ignored: int = 0  # exit statuses that those scripts throw away
    choice: Choice = Choice.NOTHING
