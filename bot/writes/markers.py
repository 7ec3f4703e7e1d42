"""The first line of each of the bot's comments, by which a write is found again after a crash."""

from datetime import datetime

from bot.github.threads import Comment, Thread
from bot.writes.plan import Transition

MARKER = "<!-- ci-sheriff:triage -->"
SKIPPED_MARKER = "<!-- ci-sheriff:skipped -->"


def note_marker(transition: Transition, ordinal: int) -> str:
    return f"<!-- ci-sheriff:{transition} {ordinal} -->"


def reply_marker(comment_id: int) -> str:
    return f"<!-- ci-sheriff:reply {comment_id} -->"


def text_of(comment: Comment) -> str:
    """Without its marker, and as it was sent."""
    return comment.body.replace("\r\n", "\n").partition("\n")[2].strip()


def written_at(thread: Thread) -> datetime:
    """When the triage comment was last written; before there is one, when the issue was."""
    written = (each.updated_at or each.created_at for each in thread.marked(MARKER)[:1])
    return next(written, thread.issue.created_at)
