"""Which task a pass runs next, and which it leaves to the next pass. No I/O."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.errors import MissingPermission, RetryLater
from bot.queue.runner import is_transient
from bot.queue.store import QueuedTask, TaskState
from bot.queue.tasks import Task

# Finding out what there is to do comes first, and then what a person is waiting for.
_URGENCY = ("rules", "catch_up", "reconcile", "route", "ingest", "poll", "woken", "consult")
_URGENCY_OF_THE_REST = len(_URGENCY)
SHORT_WAIT = timedelta(seconds=15)  # a runner's minutes cost money
LONG_WAIT = timedelta(seconds=65)  # Buildkite's limit lifts within a minute
MOST_FAILURES, MOST_WAITS = 3, 10  # of one task in one pass


@dataclass(slots=True)
class Schedule:
    repo_id: int
    _setbacks: Counter[str] = field(default_factory=Counter)
    notes_refused: bool = False  # then the other pull requests' would be too

    def is_own(self, entry: QueuedTask) -> bool:
        return entry.repo_id in (None, self.repo_id)

    def note(self, task: Task, error: Exception) -> None:
        self.notes_refused |= task.kind == "pull" and isinstance(error, MissingPermission)
        tries = MOST_WAITS if isinstance(error, RetryLater) else MOST_FAILURES
        if not (isinstance(error, RetryLater) or is_transient(error)):
            tries = 1
        self._setbacks[_name(task)] += MOST_WAITS * MOST_FAILURES // tries

    def pick(
        self, waiting: Sequence[QueuedTask], now: datetime, *, patient: bool
    ) -> QueuedTask | None:
        """Without `patient`, it waits for no service's limit to lift."""
        entries = [
            # The pause between batches of logs is for a server's other repositories.
            replace(e, due_at=now) if (e.kind, e.state) == ("poll", TaskState.LATER) else e
            for e in waiting
            if self.is_own(e) and self._setbacks[_name(e)] < MOST_WAITS * MOST_FAILURES
            if not (self.notes_refused and e.kind == "pull")
        ]
        if due := [entry for entry in entries if entry.due_at <= now]:
            return min(due, key=lambda e: (_urgency(e), e.args.get("number", 0), e.due_at))
        soon = (
            entry
            for entry in entries
            if entry.due_at - now
            <= (LONG_WAIT if patient and entry.state == TaskState.RETRY else SHORT_WAIT)
        )
        return min(soon, key=lambda entry: entry.due_at, default=None)


def _urgency(entry: QueuedTask) -> int:
    kind = "woken" if entry.kind == "reconcile" and "unchanged" in entry.args else entry.kind
    return _URGENCY.index(kind) if kind in _URGENCY else _URGENCY_OF_THE_REST


def _name(task: Task | QueuedTask) -> str:
    return ascii((task.kind, task.key, task.args.get("build"), task.args.get("pull")))
