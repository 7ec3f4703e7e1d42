"""The log of every request that the sandbox's APIs received."""

from dataclasses import dataclass, field
from typing import Literal

Service = Literal["github", "buildkite", "storage"]


@dataclass(eq=False)
class Call:
    """One request. `route` is the template that it matched; `status` is 0 with no answer."""

    service: Service
    method: str
    route: str
    path: str
    query: list[tuple[str, str]] = field(repr=False)
    headers: dict[str, str] = field(repr=False)
    body: bytes = field(repr=False)
    repo_id: int | None = None
    is_write: bool = False
    status: int = 0
    reply: bytes = field(default=b"", repr=False)

    @property
    def had_token(self) -> bool:
        return "authorization" in self.headers

    def __str__(self) -> str:
        return f"{self.method} {self.path} {self.status}"
