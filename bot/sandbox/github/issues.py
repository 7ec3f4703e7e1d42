"""Issues and their comments, labels and events."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.sandbox.github.accounts import User
from bot.sandbox.github.git import GitRepo
from bot.sandbox.markdown import Rendered, render


@dataclass(eq=False)
class Label:
    id: int
    name: str
    color: str
    description: str | None


@dataclass(frozen=True)
class Mention:
    """`by` notified the user or team `login`."""

    login: str
    by: str
    issue: Issue


@dataclass(frozen=True)
class Event:
    id: int
    kind: str
    actor: User
    at: datetime
    label: Label | None = None
    state_reason: str | None = None
    commit_id: str | None = None
    assignee: User | None = None
    renamed: tuple[str, str] | None = None
    source: Issue | None = None  # of a cross-reference


@dataclass(frozen=True)
class Reaction:
    id: int
    content: str
    user: User
    at: datetime


@dataclass(eq=False)
class Comment:
    issue: Issue = field(repr=False)
    id: int
    author: User = field(repr=False)
    body: str
    created_at: datetime = field(repr=False)
    updated_at: datetime = field(repr=False)
    earlier_bodies: list[str] = field(default_factory=list, repr=False)
    reacted: list[Reaction] = field(default_factory=list, repr=False)

    @property
    def url(self) -> str:
        return f"{self.issue.url}#issuecomment-{self.id}"

    @property
    def reactions(self) -> list[str]:
        return [reaction.content for reaction in self.reacted]

    @property
    def rendered(self) -> Rendered:
        return self.issue.render(self.body)

    def edit(self, body: str, *, by: str | User | None = None) -> None:
        old, self.body = self.body, body
        self.earlier_bodies.append(old)
        self.updated_at = self.issue.touch()
        self.issue.publish(body, self.author, old)
        self.emit("edited", by, changes={"body": {"from": old}})

    def delete(self, *, by: str | User = "maintainer") -> None:
        self.issue.comments.remove(self)
        del self.issue.repo.comments[self.id]
        self.issue.touch()
        self.emit("deleted", by)

    def react(self, content: str, *, by: str | User = "maintainer") -> Reaction:
        hub = self.issue.repo.hub
        for reaction in self.reacted:
            if (reaction.content, reaction.user) == (content, hub.user(by)):
                return reaction
        self.reacted.append(Reaction(hub.next_id(), content, hub.user(by), hub.clock.now()))
        return self.reacted[-1]

    def emit(self, action: str, by: str | User | None, **payload: object) -> None:
        payload |= {"issue": self.issue, "comment": self}
        self.issue.repo.emit("issue_comment", action, by or self.author, **payload)


class Issue:
    """Acting through this class checks no rights: those are checked at the API."""

    is_pull = False

    def __init__(self, repo: IssueRepo, title: str, body: str | None, author: User) -> None:
        self.repo, self.title, self.body, self.author = repo, title, body, author
        self.id, self.number = repo.hub.next_id(), len(repo.issues) + 1
        self.created_at = self.updated_at = repo.hub.clock.stamp()
        self.state = "open"
        self.state_reason: str | None = None
        self.closed_at: datetime | None = None
        self.closed_by: User | None = None
        self.duplicate_of: Issue | None = None
        self.moved_to: Issue | None = None
        self.locked = self.deleted = False
        self.label_objects: list[Label] = []
        self.assignees: list[User] = []
        self.comments: list[Comment] = []
        self.events: list[Event] = []
        repo.issues[self.number] = self

    def __repr__(self) -> str:
        return f"<{self.repo.full_name}#{self.number} {self.state} {sorted(self.labels)}>"

    @property
    def url(self) -> str:
        return f"{self.repo.url}/{'pull' if self.is_pull else 'issues'}/{self.number}"

    @property
    def labels(self) -> set[str]:
        return {label.name for label in self.label_objects}

    @property
    def bot_comments(self) -> list[Comment]:
        """The App's, and what the bot has sealed under another login."""
        bot = self.repo.hub.bot
        return [c for c in self.comments if c.author is bot or "ci-sheriff:seal" in c.body]

    @property
    def backlinks(self) -> list[Issue]:
        """The issues whose text has left a cross-reference here."""
        return [event.source for event in self.events if event.source]

    def announce_opening(self, labels: Iterable[str]) -> None:
        self.label_objects = list(dict.fromkeys(map(self.repo.label, labels)))
        self.publish(self.body, self.author)
        self._emit("opened", self.author)
        for label in self.label_objects:
            self._label_changed("labeled", label, self.author, self.created_at)

    def edit(
        self, body: str | None = None, *, title: str | None = None, by: str | User | None = None
    ) -> None:
        hub, changes, now = self.repo.hub, {}, self.touch()
        actor = hub.user(by or self.author)
        if body is not None:
            changes["body"] = {"from": self.body or ""}
            self.publish(body, actor, self.body)
            self.body = body
        if title is not None:
            changes["title"] = {"from": self.title}
            self.events.append(
                Event(hub.next_id(), "renamed", actor, now, renamed=(self.title, title))
            )
            self.title = title
        self._emit("edited", actor, changes=changes)

    def comment(self, body: str, *, by: str | User = "maintainer") -> Comment:
        hub, now = self.repo.hub, self.touch()
        comment = Comment(self, hub.next_id(), hub.user(by), body, now, now)
        self.comments.append(comment)
        self.repo.comments[comment.id] = comment
        self.publish(body, comment.author)
        comment.emit("created", by)
        return comment

    def label(self, *names: str, by: str | User = "maintainer") -> None:
        for label in map(self.repo.label, names):
            if label not in self.label_objects:
                self.label_objects.append(label)
                self._label_changed("labeled", label, by, self.touch())

    def unlabel(self, name: str, *, by: str | User = "maintainer") -> None:
        label = self.repo.labels.get(name.lower())
        if label is None or label not in self.label_objects:
            raise ValueError(f"{self!r} has no label {name!r}.")
        self.label_objects.remove(label)
        self._label_changed("unlabeled", label, by, self.touch())

    def assign(self, login: str | User, *, by: str | User = "maintainer") -> None:
        hub = self.repo.hub
        if (user := hub.user(login)) not in self.assignees:
            self.assignees.append(user)
            event = Event(hub.next_id(), "assigned", hub.user(by), self.touch(), assignee=user)
            self.events.append(event)
            self._emit("assigned", by, assignee=user)

    def unassign(self, login: str | User, *, by: str | User = "maintainer") -> None:
        hub = self.repo.hub
        self.assignees.remove(user := hub.user(login))
        event = Event(hub.next_id(), "unassigned", hub.user(by), self.touch(), assignee=user)
        self.events.append(event)
        self._emit("unassigned", by, assignee=user)

    def close(
        self,
        reason: str = "completed",
        *,
        by: str | User = "maintainer",
        duplicate_of: Issue | None = None,
        commit_id: str | None = None,
    ) -> None:
        if self.state == "open":
            self.state, self.state_reason = "closed", "duplicate" if duplicate_of else reason
            self.closed_at, self.closed_by = self.touch(), self.repo.hub.user(by)
            self.duplicate_of = duplicate_of
            self._happened("closed", by, self.state_reason, commit_id)

    def reopen(self, *, by: str | User = "maintainer") -> None:
        if self.state == "closed":
            self.state, self.state_reason = "open", "reopened"
            self.closed_at = self.duplicate_of = None
            self.touch()
            self._happened("reopened", by, self.state_reason)

    def lock(self, *, by: str | User = "maintainer") -> None:
        self.locked = True
        self.touch()
        self._happened("locked", by)

    def unlock(self, *, by: str | User = "maintainer") -> None:
        self.locked = False
        self.touch()
        self._happened("unlocked", by)

    def delete(self, *, by: str | User = "maintainer") -> None:
        self.deleted = True
        self._emit("deleted", by)

    def transfer(self, target: IssueRepo, *, by: str | User = "maintainer") -> Issue:
        """Move to another repository, with the comments and the labels that exist there."""
        moved = Issue(target, self.title, self.body, self.author)
        moved.created_at, moved.state = self.created_at, self.state
        moved.label_objects = [target.label(n) for n in self.labels if n.lower() in target.labels]
        old = {"old_issue": self, "old_repository": self.repo}
        self.moved_to, moved.comments = moved, self.comments
        for comment in moved.comments:
            del self.repo.comments[comment.id]
            comment.issue, comment.id = moved, target.hub.next_id()
            target.comments[comment.id] = comment
        new = {"new_issue": moved, "new_repository": target}
        hub = target.hub
        moved.events.append(Event(hub.next_id(), "transferred", hub.user(by), moved.touch()))
        self._emit("transferred", by, changes=new)
        moved._emit("opened", by, changes=old)
        self.comments = []
        return moved

    def touch(self) -> datetime:
        self.updated_at = self.repo.hub.clock.stamp()
        return self.updated_at

    def render(self, text: str | None) -> Rendered:
        return render(text or "", self.repo.hub.url, self.repo.full_name)

    def publish(self, text: str | None, by: User, earlier: str | None = None) -> None:
        """Notify whom the text newly mentions, and leave backlinks, which stay for good."""
        hub, rendered = self.repo.hub, self.render(text)
        if rendered.mentions:
            for login in sorted(rendered.mentions - self.render(earlier).mentions):
                self.repo.mentions.append(Mention(login, by.login, self))
        for name, number in rendered.references:
            repo = hub.repo_names.get(name.lower()) if name else self.repo
            target = repo.issues.get(number) if repo else None
            if target and target is not self and self not in target.backlinks:
                now = self.updated_at
                target.events.append(Event(hub.next_id(), "cross-referenced", by, now, source=self))

    def _label_changed(self, kind: str, label: Label, by: str | User, at: datetime) -> None:
        hub = self.repo.hub
        self.events.append(Event(hub.next_id(), kind, hub.user(by), at, label=label))
        self._emit(kind, by, label=label)

    def _happened(
        self, kind: str, by: str | User, reason: str | None = None, commit_id: str | None = None
    ) -> None:
        hub = self.repo.hub
        event = Event(hub.next_id(), kind, hub.user(by), self.updated_at, None, reason, commit_id)
        self.events.append(event)
        self._emit(kind, by)

    def _emit(self, action: str, by: str | User, **payload: object) -> None:
        self.repo.emit("issues", action, by, issue=self, **payload)


class IssueRepo(GitRepo):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.issues: dict[int, Issue] = {}  # pull requests too
        self.comments: dict[int, Comment] = {}
        self.labels: dict[str, Label] = {}  # by lower-case name
        self.mentions: list[Mention] = []
        self.issue_list_lag = timedelta()  # how long a new issue is missing from the list
        self.app_has_push_access = True  # without it, a new issue loses its labels and assignees

    def open_issue(
        self,
        title: str,
        body: str | None = None,
        *,
        labels: Iterable[str] = (),
        by: str | User = "reporter",
    ) -> Issue:
        """Sends `opened`, which lists the labels, and then `labeled` for each."""
        issue = Issue(self, title, body, self.hub.user(by))
        issue.announce_opening(labels)
        return issue

    def label(self, name: str, color: str = "ededed", description: str | None = None) -> Label:
        """The label of that name in any letter case, made on first use."""
        if name.lower() not in self.labels:
            self.labels[name.lower()] = Label(self.hub.next_id(), name, color, description)
        return self.labels[name.lower()]
