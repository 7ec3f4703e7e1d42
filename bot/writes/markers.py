"""The first line of all that the bot posts, by which a write is found again after a crash."""

import re
from collections.abc import Iterable
from datetime import datetime

from bot.github.threads import Comment, Issue, Thread
from bot.writes.plan import Transition

MARKER = "<!-- ci-sheriff:triage -->"
SKIPPED_MARKER = "<!-- ci-sheriff:skipped -->"
PULL_MARKER = "<!-- ci-sheriff:pull -->"
FILED, WAITING = "filed", "waiting"  # an issue about one failure; the list of those without one

_IN_BODY = re.compile(r"<!-- ci-sheriff:(filed|waiting)((?: \w{1,32})*) -->")


def note_marker(transition: Transition, ordinal: int) -> str:
    return f"<!-- ci-sheriff:{transition} {ordinal} -->"


def reply_marker(comment_id: int) -> str:
    return f"<!-- ci-sheriff:reply {comment_id} -->"


def issue_marker(kind: str, keys: Iterable[str]) -> str:
    return f"<!-- ci-sheriff:{' '.join((kind, *keys))} -->"


def read_issue_marker(issue: Issue) -> tuple[str | None, frozenset[str]]:
    """Its kind, and the keys of its failures. Anyone can write one, so ask whose issue it is."""
    found = _IN_BODY.match(issue.body, issue.body.find("<!-- ci-sheriff:"))
    return (found[1], frozenset(found[2].split())) if found else (None, frozenset())


def filed_keys(thread: Thread) -> frozenset[str]:
    """The triage comment ends with a copy of the marker, which outlasts a rewritten body."""
    kind, keys = read_issue_marker(thread.issue)
    if kind == FILED and thread.is_ours(thread.issue.author):
        return keys
    ends = (text_of(comment).rpartition("\n")[2] for comment in thread.marked(MARKER))
    return frozenset(
        key for end in ends if (it := _IN_BODY.fullmatch(end)) for key in it[2].split()
    )


def text_of(comment: Comment) -> str:
    """Without its marker, and as it was sent."""
    return comment.body.replace("\r\n", "\n").partition("\n")[2].strip()


def written_at(thread: Thread) -> datetime:
    """When the triage comment was last written; before there is one, when the issue was."""
    written = (each.updated_at or each.created_at for each in thread.marked(MARKER)[:1])
    return next(written, thread.issue.created_at)
