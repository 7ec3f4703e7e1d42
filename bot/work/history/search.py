"""Looks through the newest full build for a test whose job nobody has named."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.store.history import logs, runs
from bot.store.history.runs import Unsearched
from bot.store.history.tables import Want

FEW_LOGS = 8  # so few are searched after every build
SEARCH_AGAIN = timedelta(days=1)  # when there are more
MAY_HAVE_GAINED_TESTS = timedelta(days=7)  # a job that had none


def queue_search(connection: Connection, repo_id: int, first: bool, now: datetime) -> bool:
    """Whether there is any log to search. `first`: this test has not been looked for before."""
    jobs = runs.unsearched(connection, repo_id)
    eager = first or sum(len(job.job_ids) for job in jobs if job.has_tests) <= FEW_LOGS
    due = [job_id for job in jobs if _is_due(job, eager, now) for job_id in job.job_ids]
    logs.want(connection, due, Want.SEARCH)
    return bool(due)


def _is_due(job: Unsearched, eager: bool, now: datetime) -> bool:
    if job.last_read_at is None:
        return True
    age = now - job.last_read_at
    return (eager or age >= SEARCH_AGAIN) if job.has_tests else age >= MAY_HAVE_GAINED_TESTS
