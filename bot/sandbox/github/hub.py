"""Everything that the sandbox's GitHub knows."""

from __future__ import annotations

import hmac
import json
import secrets
import uuid
from collections.abc import Mapping
from itertools import count
from urllib.parse import urlencode

from bot.sandbox.clock import Clock
from bot.sandbox.github.accounts import App, Installation, Quota, Token, User
from bot.sandbox.github.payloads import accounts as payloads
from bot.sandbox.github.repo import Repo
from bot.sandbox.outbox import Delivery, Outbox
from bot.sandbox.storage import Storage
from bot.sandbox.wire import Json

API_PREFIX = "/api/v3"
ALWAYS_SENT = ("installation", "installation_repositories")


class GitHub:
    def __init__(self, clock: Clock, outbox: Outbox, storage: Storage) -> None:
        self.clock, self.outbox, self.storage = clock, outbox, storage
        self.url = ""
        self.app = App()
        self.users: dict[str, User] = {}
        self.repos: dict[int, Repo] = {}
        self.repo_names: dict[str, Repo] = {}  # former names too
        self.installations: dict[int, Installation] = {}
        self.tokens: dict[str, Token] = {}
        self.token_lifetime = 3600.0
        self.attachments: dict[int, tuple[Repo, bytes]] = {}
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

    def create_repo(
        self,
        full_name: str,
        private: bool = False,
        default_branch: str = "main",
        files: Mapping[str, str] | None = None,
    ) -> Repo:
        owner, _, name = full_name.partition("/")
        if not owner or not name or "/" in name:
            raise ValueError(f"{full_name!r} is not OWNER/NAME.")
        repo = Repo(self, self.user(owner, "Organization"), name, private, default_branch)
        self.register(repo)
        repo.commit("Initial commit", {"README.md": f"# {name}\n"} if files is None else files)
        return repo

    def register(self, repo: Repo) -> None:
        name = repo.full_name.lower()
        holder = self.repo_names.get(name, repo)
        if holder is not repo and holder.full_name.lower() == name and holder.id in self.repos:
            raise ValueError(f"The sandbox already has a repository {repo.full_name}.")
        self.repos[repo.id] = self.repo_names[name] = repo

    def installation_on(self, account: User) -> Installation | None:
        return next((each for each in self.installations.values() if each.account is account), None)

    def install(self, repo: Repo) -> Installation:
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
                "account": payloads.user(self, account),
                "changes": {"login": {"from": old}},
                "target_type": account.type,
            }
            self.emit("installation_target", "renamed", payload, installation, None)

    def emit(
        self,
        event: str,
        action: str | None,
        payload: Json,
        installation: Installation,
        repo: Repo | None,
        sender: str | User = "maintainer",
    ) -> None:
        if event not in ALWAYS_SENT and (event not in self.app.events or installation.suspended_at):
            return
        whole = {
            **({"action": action} if action else {}),
            "installation": {"id": installation.id, "node_id": f"II_{installation.id}"},
            "sender": payloads.user(self, self.user(sender)),
            **payload,
        }
        body, guid = json.dumps(whole).encode(), str(uuid.uuid4())
        repo_id = repo.id if repo else None
        self.outbox.send(
            Delivery("github", event, action, guid, body, self._address, repo_id, installation.id)
        )

    def _address(self, delivery: Delivery) -> tuple[str | None, dict[str, str], bytes]:
        body, content_type = delivery.body, "application/json"
        if self.app.content_type == "form":
            body = urlencode({"payload": body}).encode()
            content_type = "application/x-www-form-urlencoded"
        secret = self.app.webhook_secret.encode()
        headers = {
            "Content-Type": content_type,
            "User-Agent": "GitHub-Hookshot/sandbox",
            "X-GitHub-Event": delivery.event,
            "X-GitHub-Delivery": delivery.guid,
            "X-Hub-Signature": "sha1=" + hmac.new(secret, body, "sha1").hexdigest(),
            "X-Hub-Signature-256": "sha256=" + hmac.new(secret, body, "sha256").hexdigest(),
        }
        return self.app.webhook_url, headers, body
