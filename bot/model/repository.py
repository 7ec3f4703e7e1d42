"""A repository and its commits."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True, slots=True)
class RepoRef:
    """Enough to reach a repository. The name may be out of date; the id never is."""

    installation_id: int
    id: int
    full_name: str


@dataclass(frozen=True, slots=True)
class Repository:
    id: int
    full_name: str
    default_branch: str
    private: bool
    html_url: str
    archived: bool = False


@dataclass(frozen=True, slots=True)
class Commit:
    sha: str
    parents: tuple[str, ...]
    message: str
    committed_at: datetime
    author: str | None = None  # a GitHub login

    @property
    def title(self) -> str:
        return self.message.partition("\n")[0].strip()


@dataclass(frozen=True, slots=True)
class FileChange:
    path: str
    status: str  # "added", "modified", "removed" or "renamed"
    additions: int = 0
    deletions: int = 0
    patch: str | None = None
    previous_path: str | None = None
