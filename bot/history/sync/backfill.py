"""Which runs and unread logs a verdict can depend on."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from bot.model import (
    COMPLETED_STATES,
    FAILING_STATES,
    QUIET_OUTCOMES,
    STOPPED_STATES,
    BuildRef,
    JobKey,
    JobState,
    LogState,
    Outcome,
    Run,
    TestId,
)

# A flaky test's rate is taken from 50 results, and it needs up to 100 passes after them.
BEFORE_FAILURE, AFTER_FAILURE = 50, 110
WITHOUT_FAILURE = 15  # with no rate known, it needs 10


def logs_to_read(runs: Mapping[int, Run], test_jobs: Collection[JobKey]) -> list[int]:
    """Of these runs' ids: failures first, then the newest. Other logs matter only for a test."""
    jobs: dict[JobKey, list[Run]] = defaultdict(list)
    for run in runs.values():
        if run.job.state in COMPLETED_STATES:
            jobs[run.job.key].append(run)
    recent = {key: _recent_builds(ran) for key, ran in jobs.items()}
    oldest = {
        key: min(run.position for run in ran if run.build.ref in recent[key])
        for key, ran in jobs.items()
    }
    newest = max((run.position for run in runs.values()), default=0)

    def matters(run: Run) -> bool:
        key, state = run.job.key, run.job.state
        if state in STOPPED_STATES:  # a test may have failed before that, or time run out
            return run.position >= oldest.get(key, newest - WITHOUT_FAILURE)
        worth = state in FAILING_STATES or (state is JobState.PASSED and key in test_jobs)
        return worth and run.build.ref in recent[key]

    wanted = [
        (run.job.state not in FAILING_STATES, -run.position, job_id)
        for job_id, run in runs.items()
        if run.log is LogState.UNREAD and matters(run)
    ]
    return [job_id for *_, job_id in sorted(wanted)]


def deciding_runs(runs: Mapping[int, Run]) -> tuple[int, ...]:
    """The ids of each job's last failure, and of each test's last failure and pass in it."""
    last: dict[tuple[JobKey, TestId | None, bool], int] = {}
    for job_id, run in sorted(runs.items(), key=lambda item: item[1].position):
        if run.job.state in FAILING_STATES:
            last[run.job.key, None, False] = job_id
        for result in run.results:
            passed = result.outcome is Outcome.PASSED
            if passed or result.outcome not in QUIET_OUTCOMES:
                last[run.job.key, result.test, passed] = job_id
    return tuple(sorted(set(last.values())))


def shows_failure(run: Run) -> bool:
    return any(result.outcome not in QUIET_OUTCOMES for result in run.results)


def _recent_builds(runs: list[Run]) -> set[BuildRef]:
    runs.sort(key=lambda run: (run.position, run.build.created_at), reverse=True)
    builds = list(dict.fromkeys(run.build.ref for run in runs))
    failure = next((builds.index(run.build.ref) for run in runs if shows_failure(run)), None)
    unexplained = {run.build.ref for run in runs[:AFTER_FAILURE] if run.job.state in FAILING_STATES}
    if failure is None:
        return {*builds[:WITHOUT_FAILURE], *unexplained}
    since = builds[: min(failure, AFTER_FAILURE)]
    return {*since, *builds[failure : failure + BEFORE_FAILURE], *unexplained}
