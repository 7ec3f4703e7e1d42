"""Users, the App and their rate limits."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

DEFAULT_PERMISSIONS = {
    "metadata": "read",
    "issues": "write",
    "pull_requests": "write",
    "contents": "read",
    "actions": "write",
}
DEFAULT_EVENTS = ("issues", "issue_comment", "pull_request", "push", "workflow_run", "repository")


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
