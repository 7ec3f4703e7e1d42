"""The sandbox's GitHub, and the webhooks that it sends."""

import hmac
import json
import uuid
from collections.abc import Callable, Mapping
from functools import partial
from urllib.parse import urlencode

from bot.sandbox.github.accounts import User
from bot.sandbox.github.actions import Run, Workflow
from bot.sandbox.github.hub import BaseRepo, Hub, Installation
from bot.sandbox.github.issues import Comment, Issue, Label
from bot.sandbox.github.payloads import accounts, actions, commits, issues
from bot.sandbox.github.pulls import Pull
from bot.sandbox.github.repo import Repo
from bot.sandbox.outbox import Delivery
from bot.sandbox.wire import Json

ALWAYS_SENT = ("installation", "installation_repositories")


class GitHub(Hub[Repo]):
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

    def emit(
        self,
        event: str,
        action: str | None,
        payload: Json,
        installation: Installation,
        repo: BaseRepo | None,
        sender: str | User = "maintainer",
    ) -> None:
        if event not in ALWAYS_SENT and (event not in self.app.events or installation.suspended_at):
            return
        sender = self.user(sender)
        if event == "push" and isinstance(repo, Repo):
            payload = commits.push(repo, payload["branch"], payload["before"], sender)
        whole = {
            **({"action": action} if action else {}),
            "installation": {"id": installation.id, "node_id": f"II_{installation.id}"},
            "sender": sender,
            **payload,
        }
        body = json.dumps(whole, default=partial(self._json_of, event, repo)).encode()
        guid, repo_id = str(uuid.uuid4()), repo.id if repo else None
        self.outbox.send(
            Delivery("github", event, action, guid, body, self._address, repo_id, installation.id)
        )

    def _json_of(self, event: str, repo: BaseRepo | None, it: object) -> Json:
        describe: dict[type, Callable[..., Json]] = {
            User: partial(accounts.user, self),
            Installation: accounts.installation,
            Repo: accounts.repository_stub if event in ALWAYS_SENT else accounts.repository,
            Issue: issues.issue,
            Pull: issues.full_pull if event == "pull_request" else issues.issue,
            Comment: issues.comment,
            Label: lambda label: issues.label(repo, label) if repo else {},
            Workflow: actions.workflow,
            Run: lambda run: actions.run(run, run.attempts[-1]),
        }
        return describe[type(it)](it)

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
