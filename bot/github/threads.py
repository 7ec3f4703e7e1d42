"""An issue with its comments and events, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256
from typing import Any, Literal, Self

from pydantic import field_validator

from bot.github.payload import Number, Payload, Time, at

Reaction = Literal["+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"]
SELF = "(ci-sheriff)[bot]"  # the bot, where others use its login too; no account can have this name


def is_bot(login: str | None, kind: str | None) -> bool:
    return kind == "Bot" or (login or "").endswith("[bot]")


class Authored(Payload):
    author: str | None = at("user", "login")  # None for a deleted account
    author_type: str | None = at("user", "type")

    @property
    def author_is_bot(self) -> bool:
        return is_bot(self.author, self.author_type)


class IssueSummary(Authored):
    """As much of an issue as a webhook is relied on for."""

    number: Number
    title: str = ""
    state: str = "open"
    labels: tuple[str, ...] = ()
    is_pull: bool = at("pull_request", default=False)

    @field_validator("labels", mode="before")
    @classmethod
    def _names(cls, labels: Any) -> Any:
        if not isinstance(labels, list):
            return labels
        names = (label.get("name") if isinstance(label, dict) else label for label in labels)
        return [name for name in names if name]

    @field_validator("is_pull", mode="before")
    @classmethod
    def _present(cls, value: Any) -> bool:
        return value is not False

    @property
    def is_open(self) -> bool:
        return self.state == "open"

    def has_label(self, name: str | None) -> bool:
        return name is not None and name.casefold() in (each.casefold() for each in self.labels)


class Issue(IssueSummary):
    id: int
    body: str = ""
    state_reason: str | None = None
    locked: bool = False
    created_at: Time
    updated_at: Time | None = None
    closed_at: Time | None = None
    closed_by: str | None = at("closed_by", "login")  # lists may leave it out
    url: str = at("html_url", default="")
    comment_count: int | None = at("comments")


class Pull(Authored):
    number: int
    title: str = ""
    body: str = ""
    state: str = "closed"
    url: str = at("html_url", default="")
    base: str | None = at("base", "ref")
    base_sha: str | None = at("base", "sha")  # that branch's tip at the last push
    branch: str = at("head", "ref", default="")
    sha: str = at("head", "sha", default="")
    source_id: int | None = at("head", "repo", "id")  # None once its fork is deleted
    locked: bool = False
    merged_at: Time | None = None
    said_merged: bool = at("merged", default=False)  # lists have only `merged_at`
    merge_commit_sha: str | None = None  # before the merge, a trial commit

    @property
    def merged(self) -> bool:
        return self.said_merged or self.merged_at is not None


class Comment(Authored):
    id: int
    body: str = ""
    created_at: Time
    updated_at: Time | None = None
    url: str = at("html_url", default="")
    reaction_count: int | None = at("reactions", "total_count")

    def has_marker(self, marker: str) -> bool:
        """Only the first counts: a person may write above it, and a quoted log may hold more."""
        return self.body.startswith(marker, self.body.find("<!-- ci-sheriff:"))


class IssueEvent(Payload):
    """An entry in an issue's history: `labeled`, `unlabeled`, `closed`, `reopened` and others."""

    id: int = 0
    event: str
    created_at: Time
    actor: str | None = at("actor", "login")
    label: str | None = at("label", "name")
    commit_id: str | None = None
    state_reason: str | None = None


@dataclass(frozen=True, slots=True)
class Thread:
    issue: Issue
    comments: tuple[Comment, ...] = ()
    events: tuple[IssueEvent, ...] = ()
    login: str | None = None  # the bot's own; None when it only reads

    def marked(self, marker: str) -> list[Comment]:
        """Anyone can write a marker, so only the bot's own comments count."""
        return [c for c in self.comments if self.is_ours(c.author) and c.has_marker(marker)]

    @property
    def shared(self) -> bool:
        """Then its comments might be forged, by a workflow that posts a stranger's text whole."""
        return self.login == SELF

    def is_ours(self, login: str | None) -> bool:
        return is_login(login, self.login)

    @property
    def own_changes(self) -> list[str]:
        """The bot's closes and reopenings."""
        return [event.event for event in state_changes(self.events) if self.is_ours(event.actor)]

    @property
    def closing_event(self) -> IssueEvent | None:
        changes = [event for event in self.events if event.event in ("closed", "reopened")]
        return changes[-1] if changes and changes[-1].event == "closed" else None

    @property
    def closed_by_bot(self) -> bool:
        closer = self.closing_event.actor if self.closing_event else self.issue.closed_by
        return not self.issue.is_open and self.is_ours(closer)

    def changed(self, **fields: Any) -> "Thread":
        return replace(self, issue=self.issue.model_copy(update=fields))

    def with_event(self, event: str, at: datetime, label: str | None = None) -> "Thread":
        """One of the bot's own, which GitHub may not list yet."""
        new = IssueEvent.model_construct(event=event, created_at=at, actor=self.login, label=label)
        return replace(self, events=(*self.events, new))

    def with_state(self, reason: str, now: datetime) -> "Thread":
        """As it is once the bot has closed or reopened it."""
        at = now.replace(microsecond=0)
        if reason == "reopened":
            return self.changed(state="open", state_reason=reason, closed_at=None).with_event(
                reason, at
            )
        return self.changed(state="closed", state_reason=reason, closed_at=at).with_event(
            "closed", at
        )


@dataclass(frozen=True, slots=True)
class Stamp:
    """An issue as the bot last knew it, its own writes included."""

    digest: str
    at: datetime

    @classmethod
    def of(cls, issue: Issue, at: datetime) -> Self:
        shown = issue.title, issue.body, issue.state, issue.locked, issue.comment_count
        return cls(sha256(ascii((shown, sorted(issue.labels))).encode()).hexdigest()[:32], at)

    def fits(self, issue: Issue) -> bool:
        """Whether nobody else has changed it since."""
        updated = issue.updated_at is None or issue.updated_at > self.at
        return not updated and Stamp.of(issue, self.at) == self


def state_changes(events: Sequence[IssueEvent]) -> list[IssueEvent]:
    return [event for event in events if event.event in ("closed", "reopened")]


def label_events(name: str, events: Sequence[IssueEvent]) -> list[IssueEvent]:
    return [
        event
        for event in events
        if event.event in ("labeled", "unlabeled")
        and (event.label or "").casefold() == name.casefold()
    ]


def last_by_person(
    name: str, events: Sequence[IssueEvent], bot_login: str | None
) -> IssueEvent | None:
    """Other bots act for people, so they count as people here."""
    history = reversed(label_events(name, events))
    return next((event for event in history if not is_login(event.actor, bot_login)), None)


def added_by_bot(name: str, events: Sequence[IssueEvent], bot_login: str | None) -> bool:
    last = label_events(name, events)[-1:]
    return any(event.event == "labeled" and is_login(event.actor, bot_login) for event in last)


def is_login(login: str | None, bot_login: str | None) -> bool:
    return bot_login is not None and (login or "").casefold() == bot_login.casefold()
