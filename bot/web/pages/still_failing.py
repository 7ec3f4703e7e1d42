"""Where a test fails now, and since when, whichever of its commits a page shows."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection

from bot.history.model.onset import onset_of
from bot.history.model.series import Series, by_job, series_of_test
from bot.history.store import by_test, runs
from bot.history.store.by_test import TestRuns
from bot.model import JobKey, Run, TestId


def series_by_job(test: TestId, found: Iterable[Run]) -> dict[JobKey, Series]:
    return {key: series_of_test(test, key, its) for key, its in by_job(found).items()}


def still_failing(
    connection: Connection,
    repo_id: int,
    test: TestId,
    found: TestRuns,
    newest: Mapping[JobKey, Series],
) -> dict[JobKey, Series]:
    """`newest` are the series of the page, if it reaches main's head."""
    every = dict(newest)
    if found.has_older or not newest:
        unsettled = [key for key in found.failed_in if not _is_settled(newest.get(key))]
        every |= series_by_job(test, by_test.latest(connection, repo_id, found, unsettled))
    failing = {key: series for key, series in every.items() if series.failing_since}
    triggers = {
        key: {seen.run.build.trigger for seen in series.observations}
        for key, series in failing.items()
    }
    gone = runs.gone_jobs(connection, repo_id, triggers)
    return {key: series for key, series in failing.items() if key not in gone}


def _is_settled(series: Series | None) -> bool:
    """Whether earlier runs could not change the answer."""
    if series is None:
        return False
    onset = onset_of([series])
    return onset.after_a_pass if onset else any(seen.clears for seen in series.observations)
