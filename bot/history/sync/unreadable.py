"""What a build that cannot be read means for the jobs of its pipeline. Any may have failed."""

from datetime import datetime, timedelta

from sqlalchemy import Connection

from bot.history.store import builds, chain
from bot.model import History, Job, JobState, LogState, Run

WAIT_FOR = timedelta(days=1)


def doubtful_runs(
    connection: Connection, repo_id: int, history: History, now: datetime
) -> list[Run]:
    """One for each of the history's jobs that such a build may have had."""
    found = []
    for build in builds.unreadable(connection, repo_id):
        keys = {run.job.key for run in history.runs if run.job.key.pipeline == build.ref.pipeline}
        place = chain.positions(connection, repo_id, [build.sha]) if keys else {}
        for position in place.values():
            for key in sorted(keys):
                # It ends after any attempt that was stored while the build could be read.
                job = Job("", key, JobState.DOUBTFUL, build.url, attempt=0, finished_at=now)
                found.append(Run(build, job, position, build.created_at, LogState.UNREADABLE))
    return found


def is_awaited(run: Run, failed_at: int | None, now: datetime) -> bool:
    """Otherwise the build only restarts the count, as a lost log does."""
    return now - run.build.created_at < WAIT_FOR and run.position >= (failed_at or 0)
