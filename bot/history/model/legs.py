"""A short name for some of a matrix's legs. Only for display: closing goes by each job."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from bot.history.model.job_names import MAX_NAME
from bot.markdown.words import listing

MAX_NAMED, MAX_VALUES = 3, 20

_SYSTEMS = {
    "Windows": "windows|win",
    "macOS": "macos|mac|osx|darwin",
    "Linux": "linux|ubuntu|debian|alpine|fedora",
}
_SYSTEM = {name: re.compile(rf"(?i)(?<![a-z])(?:{it})(?![a-z])") for name, it in _SYSTEMS.items()}
# Actions cuts a long name off before its closing bracket.
_BRACKETS = re.compile(r"\(([^()]*)(?:\)|$)|\[([^\[\]]*)\]")
# A free label does not set its values apart, so only the usual ones are known.
_VALUE = re.compile(
    rf"(?i)(?<![a-z\d.])(?:(?:{'|'.join(_SYSTEMS.values())})(?:-latest|-?\d[\d.]*)?"
    r"|x86[_-]64|[a-z]*\d+(?:(?:\.\d+)+[a-z]?)?"
    r"|arm|[cg]pu|cuda|rocm|gcc|clang|msvc|pypy|postgres|postgresql|mysql|mariadb|sqlite"
    r"|chrome|chromium|firefox|safari|webkit)(?![a-z\d])"
)
_GAPS = re.compile(r"(?:[\s,:/|_-]|\b(?:on|with)\b)*\0(?:[\s,:/|_\0-]|\b(?:on|with)\b)*")
_MEANINGLESS = frozenset({"", "true", "false"})


@dataclass(frozen=True, slots=True)
class Legs:
    """Some legs of one matrix, or one job. All text is plain, and not yet escaped."""

    name: str  # the matrix's, or the one job's
    jobs: tuple[str, ...]
    others: frozenset[str] = frozenset()  # the rest of the matrix
    shared: str = ""  # what these legs have, and no other

    def extent(self, *, only: bool = True) -> str:
        """Empty for one job. `only` claims that the other legs are known to be well."""
        count, total = len(self.jobs), len(self.jobs) + len(self.others)
        if count == 1:
            return ""
        if not self.others:
            return "both legs" if count == 2 else f"all {count} legs"
        if self.shared:
            return f"{'only ' * only}{self.shared}, {count} of {total}"
        named = [" ".join(_split(job)[1]) for job in self.jobs]
        return f"{count} of {total} legs: {listing(named, MAX_NAMED)}"


def name_legs(failing: Iterable[str], jobs: Iterable[str], undecided: Collection[str] = ()) -> str:
    """Such as "test (only Windows, 4 of 12), lint". Plain text, not yet escaped.

    `undecided` jobs have no result, as when a failing leg cancelled them, and rule out "only".
    """
    names = []
    for legs in group_legs(failing, jobs):
        extent = legs.extent(only=legs.others.isdisjoint(undecided))
        names.append(f"{legs.name} ({extent})" if extent else legs.name)
    return listing(names, MAX_NAMED)


def group_legs(some: Iterable[str], jobs: Iterable[str]) -> list[Legs]:
    """`some` of all the `jobs`, by matrix, the largest group first."""
    chosen = set(some)
    matrices: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for job in sorted(chosen.union(jobs)):
        matrix, values = _split(job)
        matrices[matrix if values else job, bool(values)].append(job)
    found = []
    for (matrix, _), legs in matrices.items():
        if own := tuple(leg for leg in legs if leg in chosen):
            others = frozenset(legs) - chosen
            if len(own) == 1:
                found.append(Legs(own[0], own, others))
            else:
                found.append(Legs(matrix or "matrix", own, others, _shared(set(own), legs)))
    return sorted(found, key=lambda legs: -len(legs.jobs))


def _split(job: str) -> tuple[str, list[str]]:
    """The matrix's name, and this leg's values."""
    job = job[:MAX_NAME]
    listed = [v.strip() for each in _BRACKETS.findall(job) for v in "".join(each).split(",")]
    rest = _BRACKETS.sub("\0", job)
    values = [*_VALUE.findall(rest), *filter(None, listed)]
    matrix = _GAPS.sub(lambda gap: " / " if " / " in gap[0] else " ", _VALUE.sub("\0", rest))
    return matrix.strip(" /"), values


def _shared(chosen: set[str], legs: Iterable[str]) -> str:
    having: dict[str, set[str]] = defaultdict(set)
    for leg in sorted(legs, key=lambda leg: leg not in chosen):
        for trait in _traits(_split(leg)[1]):
            having[trait].add(leg)
    return next((words for words, its in _explanations(chosen, having) if its == chosen), "")


def _traits(values: Iterable[str]) -> Iterator[str]:
    """The broadest first, so that `windows-2022` and `windows-2025` are Windows."""
    for value in values:
        yield from (name for name, pattern in _SYSTEM.items() if pattern.search(value))
        if value.casefold() not in _MEANINGLESS:
            yield value


def _explanations(
    chosen: set[str], having: Mapping[str, set[str]]
) -> Iterator[tuple[str, set[str]]]:
    """One value, else either of two, else both of two."""
    yield from having.items()
    within = [each for each in having.items() if len(each[1]) > 1 and each[1] < chosen]
    for (one, its), (other, theirs) in combinations(within[:MAX_VALUES], 2):
        if its.isdisjoint(theirs):
            yield f"{one} and {other}", its | theirs
    around = [each for each in having.items() if each[1] > chosen]
    for (one, its), (other, theirs) in combinations(around[:MAX_VALUES], 2):
        yield f"{one} with {other}", its & theirs
