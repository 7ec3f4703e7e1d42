"""Issues, their comments, events and labels, and who may act on them."""

from collections.abc import AsyncIterator, Sequence
from datetime import datetime
from enum import IntEnum
from typing import Any, Literal

from bot.errors import ServiceError
from bot.github.http import REDIRECTS
from bot.github.identity import T, sealed, unsealed
from bot.github.payload import Payload, Text, Time, at, timestamp
from bot.github.repo_calls import GONE, RepoCalls, segment
from bot.github.threads import SELF, Authored, Comment, Issue, IssueEvent, Reaction, is_login

_LABEL_DESCRIPTION_CHARS = 100
_ANSWERS = ("+1", "-1", "confused")  # other workflows greet a command with eyes or a rocket


class GivenReaction(Authored):
    content: str
    created_at: Time


class Role(IntEnum):
    NONE = 0
    READ = 1
    TRIAGE = 2
    WRITE = 3
    MAINTAIN = 4
    ADMIN = 5


class _Access(Payload):
    permission: str = "none"
    role_name: str = ""
    can_triage: bool | None = at("user", "permissions", "triage")

    @property
    def role(self) -> Role:
        named = Role.__members__.get(self.role_name.upper())
        if named is not None:
            return named
        # A custom role: `permission` gives the role that it builds on, with triage as read.
        base = Role.__members__.get(self.permission.upper(), Role.NONE)
        return max(base, Role.TRIAGE) if self.can_triage else base


class Mention(Payload):
    """An entry of an issue's timeline. Only a cross-reference has a source."""

    number: int = at("source", "issue", "number", default=0)
    body: Text = at("source", "issue", "body", default="")
    repository_url: str = at("source", "issue", "repository_url", default="")
    pull_request: Any = at("source", "issue", "pull_request")


class _Label(Payload):
    name: str


class IssueCalls(RepoCalls):
    async def issue(self, number: int) -> Issue | None:
        """None when it never existed, was deleted or was moved to another repository."""
        reply = await self._find(f"/issues/{number}", absent=(*GONE, *REDIRECTS))
        return self._unsealed(Issue.read(reply.json())) if reply else None

    async def issues(
        self,
        *,
        label: str | None = None,
        state: Literal["open", "closed", "all"] = "open",
        since: datetime | None = None,
        creator: str | None = None,
        pulls: bool = False,
    ) -> AsyncIterator[Issue]:
        """Newest first, and with pull requests only if asked. `since` is of the last update."""
        # GitHub would read a comma as "and", so such a label is matched here.
        by_hand = label is not None and "," in label
        query = {"labels": None if by_hand else label, "state": state, "since": timestamp(since)}
        query["creator"] = self.shared_login if creator == SELF else creator
        async for item in self._items("/issues", query):
            issue = self._unsealed(Issue.read(item))
            if (pulls or not issue.is_pull) and (not by_hand or issue.has_label(label)):
                yield issue

    async def create_issue(self, title: str, body: str, label: str) -> Issue:
        """Never repeated. GitHub drops the label without a word if we may not set it."""
        fields = {"title": title, "body": self._sealed(body), "labels": [label]}
        reply = await self._call("POST", "/issues", body=fields, repeatable=False)
        return self._unsealed(Issue.read(reply.json()))

    async def edit_issue(self, number: int, body: str) -> None:
        await self._call("PATCH", f"/issues/{number}", body={"body": self._sealed(body)})

    async def comments(self, number: int) -> list[Comment]:
        """Oldest first."""
        items = await self._list(f"/issues/{number}/comments")
        return [self._unsealed(Comment.read(item), number) for item in items]

    async def events(self, number: int) -> list[IssueEvent]:
        """Oldest first."""
        events = map(IssueEvent.read, await self._list(f"/issues/{number}/events"))
        return sorted(events, key=lambda event: (event.created_at, event.id))

    async def pull_mentions(self, number: int) -> list[Mention]:
        """The pull requests, of any repository, that mention the issue, oldest first."""
        items = await self._list(f"/issues/{number}/timeline", absent=GONE)
        mentions = [Mention.read(item) for item in items if item.get("event") == "cross-referenced"]
        return [mention for mention in mentions if mention.pull_request is not None]

    async def create_comment(self, number: int, body: str) -> Comment:
        """Never repeated: after a transient error, look for the comment before posting again."""
        path, fields = f"/issues/{number}/comments", {"body": self._sealed(body, number)}
        reply = await self._call("POST", path, body=fields, repeatable=False)
        return self._unsealed(Comment.read(reply.json()), number)

    async def edit_comment(self, number: int, comment_id: int, body: str) -> Comment:
        fields = {"body": self._sealed(body, number)}
        reply = await self._call("PATCH", f"/issues/comments/{comment_id}", body=fields)
        return self._unsealed(Comment.read(reply.json()), number)

    async def delete_comment(self, comment_id: int) -> None:
        await self._delete(f"/issues/comments/{comment_id}")

    async def react(self, comment_id: int, content: Reaction) -> None:
        path = f"/issues/comments/{comment_id}/reactions"
        await self._call("POST", path, body={"content": content})

    async def reactions(self, comment_id: int) -> list[GivenReaction]:
        items = await self._list(f"/issues/comments/{comment_id}/reactions", absent=GONE)
        return [
            each.model_copy(update={"author": SELF})
            if is_login(each.author, self.shared_login) and each.content in _ANSWERS
            else each
            for each in map(GivenReaction.read, items)
        ]

    async def labels(self) -> list[str]:
        """The name of every label that the repository defines."""
        return [_Label.read(item).name for item in await self._list("/labels", absent=(404,))]

    async def create_label(self, name: str, color: str, description: str = "") -> bool:
        """False when GitHub will not have it, as when it exists already."""
        label = {
            "name": name,
            "color": color.removeprefix("#"),
            "description": description[:_LABEL_DESCRIPTION_CHARS],
        }
        try:
            await self._call("POST", "/labels", body=label)
        except ServiceError as error:
            if error.status == 422:
                return False
            raise
        return True

    async def add_labels(self, number: int, names: Sequence[str]) -> None:
        if names:
            await self._call("POST", f"/issues/{number}/labels", body={"labels": list(names)})

    async def remove_label(self, number: int, name: str) -> None:
        await self._delete(f"/issues/{number}/labels/{segment(name)}")

    async def add_assignees(self, number: int, logins: Sequence[str]) -> None:
        if logins:
            body = {"assignees": list(logins)}
            await self._call("POST", f"/issues/{number}/assignees", body=body)

    async def role(self, login: str) -> Role:
        reply = await self._find(f"/collaborators/{segment(login)}/permission")
        return _Access.read(reply.json()).role if reply else Role.NONE

    async def set_state(self, number: int, reason: str, original_id: int | None = None) -> None:
        """Close or reopen. A duplicate's original goes by its `id`, not its number."""
        state = "open" if reason == "reopened" else "closed"
        change = {"state": state, "state_reason": reason, "duplicate_issue_id": original_id}
        body = {name: value for name, value in change.items() if value is not None}
        # A blind second try could undo what a person did in between.
        await self._call("PATCH", f"/issues/{number}", body=body, repeatable=False)

    def _sealed(self, body: str, *number: int) -> str:
        return sealed(body, self.ref.id, *number) if self.shared_login else body

    def _unsealed(self, written: T, *number: int) -> T:
        account = self.shared_login
        return unsealed(written, account, self.ref.id, *number) if account else written
