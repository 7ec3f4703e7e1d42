"""Users, the App, its installations and the tokens that stand for them."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.sandbox.github.payloads import accounts as payloads

if TYPE_CHECKING:
    from bot.sandbox.github.hub import GitHub
    from bot.sandbox.github.repo import Repo

DEFAULT_PERMISSIONS = {
    "metadata": "read",
    "issues": "write",
    "pull_requests": "read",
    "contents": "read",
    "actions": "write",
}
DEFAULT_EVENTS = ("issues", "issue_comment", "push", "workflow_run", "repository")


@dataclass(eq=False)
class User:
    id: int
    login: str
    type: str
    created_at: datetime = field(repr=False)


@cache
def _key() -> rsa.RSAPrivateKey:
    """One key a process: making one takes longer than most tests."""
    return rsa.generate_private_key(public_exponent=65537, key_size=2048)


@dataclass(eq=False)
class App:
    id: int = 4242
    slug: str = "ci-sheriff"
    client_id: str = "Iv23sandbox"
    client_secret: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    webhook_secret: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    webhook_url: str | None = None
    content_type: str = "json"
    permissions: dict[str, str] = field(default_factory=DEFAULT_PERMISSIONS.copy)
    events: list[str] = field(default_factory=lambda: [*DEFAULT_EVENTS, "installation_target"])
    key: rsa.RSAPrivateKey = field(default_factory=_key, repr=False)

    @property
    def login(self) -> str:
        return f"{self.slug}[bot]"

    @property
    def private_key(self) -> str:
        return self.key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.TraditionalOpenSSL,
            serialization.NoEncryption(),
        ).decode()


@dataclass(eq=False)
class Quota:
    """The primary rate limit. Its hour passes on the sandbox's clock."""

    limit: int = 5000
    used: int = 0
    resets_at: datetime | None = None


@dataclass(eq=False)
class Installation:
    """The App, installed on one account."""

    hub: GitHub = field(repr=False)
    id: int
    account: User
    permissions: dict[str, str]
    created_at: datetime
    repos: list[Repo] = field(default_factory=list, repr=False)
    suspended_at: datetime | None = None
    quota: Quota = field(default_factory=Quota)

    def add(self, repo: Repo) -> None:
        self.repos.append(repo)
        repo.installation = self
        self._repositories_changed("added", repo)

    def remove(self, repo: Repo) -> None:
        self.repos.remove(repo)
        repo.installation = None
        self._repositories_changed("removed", repo)

    def suspend(self) -> None:
        self.suspended_at = self.hub.clock.stamp()
        self.announce("suspend")

    def unsuspend(self) -> None:
        self.suspended_at = None
        self.announce("unsuspend")

    def set_permissions(self, **permissions: str | None) -> None:
        """Change what the account has granted, such as `actions="read"`; None takes one away."""
        granted = {**self.permissions, **permissions}
        self.permissions = {name: level for name, level in granted.items() if level}
        self.announce("new_permissions_accepted")

    def uninstall(self) -> None:
        self.announce("deleted")
        for repo in self.repos:
            repo.installation = None
        self.repos.clear()
        self.revoke_tokens()
        del self.hub.installations[self.id]

    def revoke_tokens(self) -> None:
        """Every token given out so far answers 401, as if it had expired."""
        for text, token in list(self.hub.tokens.items()):
            if token.installation is self:
                del self.hub.tokens[text]

    def announce(self, action: str) -> None:
        payload = {
            "installation": payloads.installation(self),
            "repositories": [payloads.repository_stub(repo) for repo in self.repos],
        }
        only_repo = self.repos[0] if len(self.repos) == 1 else None
        self.hub.emit("installation", action, payload, self, only_repo)

    def _repositories_changed(self, action: str, repo: Repo) -> None:
        payload = {
            "installation": payloads.installation(self),
            "repository_selection": "selected",
            "repositories_added": [],
            "repositories_removed": [],
            f"repositories_{action}": [payloads.repository_stub(repo)],
            "requester": None,
        }
        self.hub.emit("installation_repositories", action, payload, self, repo)


@dataclass(eq=False)
class Token:
    """A user's token, or an installation's. `expires` is real time, in epoch seconds."""

    user: User
    quota: Quota
    installation: Installation | None = None
    expires: float = float("inf")
    repo_ids: list[int] | None = None
    permissions: dict[str, str] | None = None
