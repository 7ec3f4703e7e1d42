"""Describes a line in which a tool says which version of something a job has."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.model.environment import Kind

NAME = r"(?P<name>\w[\w.-]*)"
# With the stars of a masked secret, so that such a version is dropped and not read in part.
VERSION = r"(?P<version>\d[\w.+!~*-]*)"
RELEASE = r"(?P<version>\d[\d*]*(?:\.[\d*]+)*)"  # tools spell what follows it in many ways


class Says(Enum):
    PRESENT = auto()
    REMOVED = auto()
    OWN = auto()  # it is built from the checkout


@dataclass(frozen=True, slots=True)
class Mention:
    """Patterns are RE2's, and match from the start of a line without its prefixes."""

    kind: Kind
    line: str
    name: str = "{name}"  # filled in from the groups of all the patterns
    version: str = "{version}"
    says: Says = Says.PRESENT
    item: str = ""  # the line lists many: the pattern of each, in its group `items`
    row: str = ""  # the line is a heading: the pattern of the lines below it
    gap: int = 0  # other lines that may come before a row
    spell: Callable[[str], str] = str  # one spelling for a name; empty to leave it out


def toolchain(name: str, *lines: str) -> tuple[Mention, ...]:
    return tuple(Mention(Kind.TOOLCHAIN, line, name) for line in lines)
