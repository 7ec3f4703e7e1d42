"""The accounts, installations and repositories that everything else on GitHub belongs to."""

from __future__ import annotations

import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import Any, Generic, Self, TypeVar

from bot.sandbox.clock import Clock
from bot.sandbox.github.accounts import App, Quota, User
from bot.sandbox.outbox import Outbox
from bot.sandbox.storage import Storage
from bot.sandbox.wire import Json

API_PREFIX = "/api/v3"
ROLES = ("none", "read", "triage", "write", "maintain", "admin")

R = TypeVar("R", bound="BaseRepo")


@dataclass(eq=False)
class Installation:
    """The App, installed on one account."""

    hub: Hub[Any] = field(repr=False)
    id: int
    account: User
    permissions: dict[str, str]
    created_at: datetime
    repos: list[BaseRepo] = field(default_factory=list, repr=False)
    suspended_at: datetime | None = None
    quota: Quota = field(default_factory=Quota)

    def add(self, repo: BaseRepo) -> None:
        self.repos.append(repo)
        repo.installation = self
        self._repositories_changed("added", repo)

    def remove(self, repo: BaseRepo) -> None:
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
        payload = {"installation": self, "repositories": self.repos}
        only_repo = self.repos[0] if len(self.repos) == 1 else None
        self.hub.emit("installation", action, payload, self, only_repo)

    def _repositories_changed(self, action: str, repo: BaseRepo) -> None:
        payload = {
            "installation": self,
            "repository_selection": "selected",
            "repositories_added": [],
            "repositories_removed": [],
            f"repositories_{action}": [repo],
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
    permissions: dict[str, str] = field(default_factory=dict)  # an installation's, when it was made
    repo: BaseRepo | None = None  # the only one that a workflow's token covers


class Hub(ABC, Generic[R]):
    def __init__(self, clock: Clock, outbox: Outbox, storage: Storage) -> None:
        self.clock, self.outbox, self.storage = clock, outbox, storage
        self.url = ""
        self.app = App()
        self.users: dict[str, User] = {}
        self.repos: dict[int, R] = {}
        self.repo_names: dict[str, R] = {}  # former names too
        self.installations: dict[int, Installation] = {}
        self.tokens: dict[str, Token] = {}
        self.token_lifetime = 3600.0
        self.attachments: dict[int, tuple[R, bytes]] = {}
        self.manifests: dict[str, Json] = {}
        self.sign_in_codes: dict[str, User] = {}
        self.browser_user: str | None = None  # who approves a sign-in; None shows a form
        # GitHub does not document whether a write to a moved repository gets 307 or 301.
        self.moved_write_status = 307
        self._ids = count(2**32)  # so that a 32-bit column fails here, not in production

    @property
    def api_url(self) -> str:
        return self.url + API_PREFIX

    @property
    def bot(self) -> User:
        return self.user(self.app.login)

    def next_id(self) -> int:
        return next(self._ids)

    def user(self, login: str | User, kind: str = "User") -> User:
        """The account of that name, made on first use. A name ending in `[bot]` is a bot's."""
        if isinstance(login, User):
            return login
        if login.lower() not in self.users:
            kind = "Bot" if login.endswith("[bot]") else kind
            self.users[login.lower()] = User(self.next_id(), login, kind, self.clock.now())
        return self.users[login.lower()]

    def user_token(self, login: str | User) -> str:
        """A personal token, which can do what its user's roles allow."""
        text = f"ghp_{secrets.token_hex(18)}"
        self.tokens[text] = Token(self.user(login), Quota())
        return text

    def workflow_token(self, repo: R, **permissions: str) -> str:
        """A run's `GITHUB_TOKEN`. All of a repository's share one login and one quota."""
        text, user = f"ghs_{secrets.token_hex(18)}", self.user("github-actions[bot]")
        grant = Installation(self, 0, repo.owner, permissions, self.clock.now(), [repo])
        self.tokens[text] = Token(
            user, repo.workflow_quota, grant, permissions=permissions, repo=repo
        )
        return text

    def register(self, repo: R) -> None:
        name = repo.full_name.lower()
        holder = self.repo_names.get(name, repo)
        if holder is not repo and holder.full_name.lower() == name and holder.id in self.repos:
            raise ValueError(f"The sandbox already has a repository {repo.full_name}.")
        self.repos[repo.id] = self.repo_names[name] = repo

    def installation_on(self, account: User) -> Installation | None:
        return next((each for each in self.installations.values() if each.account is account), None)

    def install(self, repo: R) -> Installation:
        """Add the repository to its owner's installation, which is made if there is none."""
        if installation := self.installation_on(repo.owner):
            installation.add(repo)
            return installation
        permissions = dict(self.app.permissions)
        installation = Installation(
            self, self.next_id(), repo.owner, permissions, self.clock.stamp(), [repo]
        )
        self.installations[installation.id] = repo.installation = installation
        installation.announce("created")
        return installation

    def rename_account(self, old: str, new: str) -> None:
        account = self.users[new.lower()] = self.users.pop(old.lower())
        account.login = new
        for repo in list(self.repos.values()):
            if repo.owner is account:
                self.register(repo)
        if installation := self.installation_on(account):
            payload = {
                "account": account,
                "changes": {"login": {"from": old}},
                "target_type": account.type,
            }
            self.emit("installation_target", "renamed", payload, installation, None)

    @abstractmethod
    def emit(
        self,
        event: str,
        action: str | None,
        payload: Json,
        installation: Installation,
        repo: BaseRepo | None,
        sender: str | User = "maintainer",
    ) -> None:
        """Send a webhook. Users, issues and the like in `payload` become their JSON."""


@dataclass(eq=False, repr=False)
class BaseRepo:
    """A repository's name and roles. Code, issues and Actions each add their part in a subclass."""

    hub: Hub[Self]
    owner: User
    name: str
    private: bool
    default_branch: str

    def __post_init__(self) -> None:
        self.id, self.created_at = self.hub.next_id(), self.hub.clock.stamp()
        self.archived = False
        self.has_issues = True
        self.workflow_quota = Quota(limit=1000)
        self.parent: Self | None = None
        self.installation: Installation | None = None
        self.roles: dict[User, tuple[str, str]] = {}
        self.grant("maintainer", "admin")

    def __repr__(self) -> str:
        return f"<Repo {self.full_name}>"

    @property
    def full_name(self) -> str:
        return f"{self.owner.login}/{self.name}"

    @property
    def url(self) -> str:
        return f"{self.hub.url}/{self.full_name}"

    @property
    def api_url(self) -> str:
        return f"{self.hub.api_url}/repos/{self.full_name}"

    def emit(self, event: str, action: str | None, by: str | User, **payload: object) -> None:
        if self.installation:
            whole: Json = {"repository": self, **payload}
            self.hub.emit(event, action, whole, self.installation, self, by)

    def grant(self, login: str, role: str, *, custom_name: str | None = None) -> User:
        """Give a role; with `custom_name`, a custom role that is based on it."""
        if role not in ROLES:
            raise ValueError(f"{role!r} is not one of {ROLES}.")
        self.roles[user := self.hub.user(login)] = (role, custom_name or role)
        return user

    def role_of(self, user: User | None) -> str:
        role = self.roles[user][0] if user and user in self.roles else "none"
        return "read" if role == "none" and not self.private else role

    def allows(self, user: User | None, role: str) -> bool:
        return ROLES.index(self.role_of(user)) >= ROLES.index(role)
