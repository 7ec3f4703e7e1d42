"""GitHub's webhooks, checked and typed. An event only says where to look again."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qs

from gidgethub import ValidationFailure, sansio
from pydantic import ValidationError
from pydantic_core import from_json

from bot.github.actions import WorkflowRun
from bot.github.app import NamedRepository
from bot.github.payload import Id, Number, Payload, Text, Time, at, first_problem
from bot.github.threads import Authored, IssueSummary, is_bot
from bot.model import RepoRef, Trigger

_MAX_PUSH_COMMITS = 2048


class BadSignature(Exception):
    """The request did not come from the service: answer 401."""


class MalformedWebhook(Exception):
    """The request is authentic but cannot be read: answer 400."""


class Hook(Payload):
    action: str = ""
    installation_id: Id | None = at("installation", "id")
    sender: str | None = at("sender", "login")
    sender_type: str | None = at("sender", "type")

    @property
    def sender_is_bot(self) -> bool:
        return is_bot(self.sender, self.sender_type)


class RepoHook(Hook):
    repository: NamedRepository
    default_branch: str | None = at("repository", "default_branch")

    @property
    def repo(self) -> RepoRef:
        """Its installation id is 0 when GitHub left that out."""
        return self.repository.ref(self.installation_id or 0)


class IssueHook(RepoHook):
    issue: IssueSummary
    label: str | None = at("label", "name")  # the one that was added or removed


class HookComment(Authored):
    id: int = 0
    body: str = ""
    created_at: Time | None = None


class CommentHook(RepoHook):
    issue: IssueSummary
    comment: HookComment


class _PushedCommit(Payload):
    added: tuple[str, ...] = ()
    modified: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()


class PushHook(RepoHook):
    ref: str
    after: str = ""
    forced: bool = False
    commits: tuple[_PushedCommit, ...] = ()

    @property
    def on_main(self) -> bool:
        return self.ref == f"refs/heads/{self.default_branch}"

    def may_change(self, path: str) -> bool:
        if self.forced or not 0 < len(self.commits) < _MAX_PUSH_COMMITS:
            return True
        changes = [(*each.added, *each.modified, *each.removed) for each in self.commits]
        return any(not paths or path in paths for paths in changes)


class RunHook(RepoHook):
    run: WorkflowRun = at("workflow_run", default=...)

    @property
    def on_main(self) -> bool:
        branch = self.default_branch or self.run.head_branch
        return self.run.trigger(self.repository.id, branch) is not Trigger.ELSEWHERE

    @property
    def of_a_pull(self) -> bool:
        return self.run.may_be_of_a_pull(self.repository.id, self.default_branch or "")


class PullHook(RepoHook):
    number: Number = at("pull_request", "number", default=...)
    body: Text = at("pull_request", "body", default="")


class RepositoryHook(RepoHook):
    """Renamed, transferred, archived, deleted, made public or private, or edited."""


class InstallationHook(Hook):
    """The App was `created`, `deleted`, put in `suspend` or `unsuspend`, or given permissions."""

    installation_id: Id = at("installation", "id", default=...)
    repositories: tuple[NamedRepository, ...] = ()

    @property
    def repos(self) -> tuple[RepoRef, ...]:
        return tuple(each.ref(self.installation_id) for each in self.repositories)


class RepositoriesHook(Hook):
    """Repositories were added to an installation or removed from it."""

    installation_id: Id = at("installation", "id", default=...)
    repositories_added: tuple[NamedRepository, ...] = ()

    @property
    def added(self) -> tuple[RepoRef, ...]:
        return tuple(each.ref(self.installation_id) for each in self.repositories_added)


class AccountHook(Hook):
    """The installation's account was renamed, and with it every repository."""

    installation_id: Id = at("installation", "id", default=...)


HOOKS: Mapping[str, type[Hook]] = {
    "installation": InstallationHook,
    "installation_repositories": RepositoriesHook,
    "installation_target": AccountHook,
    "issue_comment": CommentHook,
    "issues": IssueHook,
    "pull_request": PullHook,
    "push": PushHook,
    "repository": RepositoryHook,
    "workflow_run": RunHook,
}


def parse_webhook(headers: Mapping[str, str], body: bytes, secret: str) -> Hook | None:
    """None for a kind of event that the bot has no use for. Header names are in lower case."""
    _verify(headers.get("x-hub-signature-256"), body, secret)
    event = headers.get("x-github-event")
    if not event:
        raise MalformedWebhook("the X-GitHub-Event header is missing")
    data = read_object(body, headers.get("content-type", ""))
    kind = HOOKS.get(event)
    try:
        return kind.model_validate(data, by_name=False) if kind else None
    except ValidationError as error:
        raise MalformedWebhook(f"not a valid {event} event: {first_problem(error)}") from None


def read_object(body: bytes, content_type: str) -> dict[str, Any]:
    """The JSON object in a webhook's body, which may be a form's `payload` field."""
    try:
        if content_type.lower().startswith("application/x-www-form-urlencoded"):
            data = _loads(parse_qs(body.decode())["payload"][0])
        else:
            data = _loads(body)
    except KeyError:
        raise MalformedWebhook("the form has no payload field") from None
    except (ValueError, RecursionError):
        raise MalformedWebhook("the body is not valid JSON") from None
    if not isinstance(data, dict):
        raise MalformedWebhook("the body is not a JSON object")
    return data


def _loads(text: str | bytes) -> Any:
    try:
        return from_json(text, cache_strings="keys")  # twice as fast
    except ValueError:
        return json.loads(text)  # which also takes half of an emoji, left by cutting a text


def _verify(signature: str | None, body: bytes, secret: str) -> None:
    if not secret:
        raise BadSignature("no webhook secret is set")
    if not signature:
        raise BadSignature("the X-Hub-Signature-256 header is missing")
    if not signature.isascii() or not signature.startswith("sha256="):
        raise BadSignature("the signature is not a SHA-256 signature")
    try:
        sansio.validate_event(body, signature=signature, secret=secret)
    except ValidationFailure:
        raise BadSignature("the signature does not match the webhook secret") from None
