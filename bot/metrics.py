"""The Prometheus metrics. No label ever names a repository, an issue or a person."""

import time
from contextvars import ContextVar

from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000, 3600)

WEBHOOKS = Counter("sheriff_webhooks", "Webhooks answered.", ["source", "outcome"])
TASKS_RUN = Counter("sheriff_tasks_run", "Runs of tasks.", ["kind", "outcome"])
TASK_SECONDS = Histogram("sheriff_task_seconds", "How long a run took.", ["kind"], buckets=_BUCKETS)
TASKS = Gauge("sheriff_tasks", "Stored tasks, of all processes.", ["state"])
QUEUE_AGE = Gauge("sheriff_queue_age_seconds", "How long the most overdue task has waited.")
DATABASE_UP = Gauge("sheriff_database_up", "1 if the database answered this scrape, else 0.")
TIME_TO_COMMENT = Histogram(
    "sheriff_time_to_comment_seconds",
    "From storing the event to posting an issue's first triage comment.",
    buckets=_BUCKETS,
)

task_queued_at: ContextVar[float | None] = ContextVar("task_queued_at", default=None)


def comment_posted() -> None:
    if (queued_at := task_queued_at.get()) is not None:
        TIME_TO_COMMENT.observe(max(0, time.time() - queued_at))
