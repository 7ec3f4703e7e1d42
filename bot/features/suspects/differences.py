"""How the environment of the first failure differs from that of the last pass."""

from dataclasses import dataclass

from bot.model.environment import Kind


@dataclass(frozen=True, slots=True)
class Difference:
    kind: Kind
    name: str
    before: str  # several versions are joined by commas
    after: str
    named: bool = False  # the error or its trace points at it
    commits: tuple[str, ...] = ()  # those of the range that themselves change it
    known: bool = False  # no commit changes it but those, not even through another dependency
    doubtful: bool = False  # it is named, but the failure may well have another cause

    @property
    def from_outside(self) -> bool:
        return self.known and not self.commits


@dataclass(frozen=True, slots=True)
class Drift:
    differences: tuple[Difference, ...] = ()  # the most telling first
    omitted: int = 0  # how many more there are
    green_url: str = ""
    red_url: str = ""

    @property
    def explains(self) -> bool:
        """The failure points at something that no commit changed, so none is to blame."""
        named = [each for each in self.differences if each.named]
        # If a commit changed one of two packages in a trace, the other one does not excuse it.
        return not self.suspects and any(each.from_outside and not each.doubtful for each in named)

    @property
    def suspects(self) -> tuple[tuple[str, Difference], ...]:
        return tuple((sha, each) for each in self.differences if each.named for sha in each.commits)
