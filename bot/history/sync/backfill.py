"""Which runs and unread logs a verdict can depend on."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from bot.history.model.flakiness import FEWEST_PASSES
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


def logs_to_read(
    runs: Mapping[int, Run],
    test_jobs: Collection[JobKey],
    *,
    frugal: bool = False,
    closed: bool = False,
) -> list[int]:
    """Of these runs' ids: failures first, then the newest.

    `frugal` leaves the green logs from before a breakage, which only a flake's rate needs,
    and so no `closed` issue.
    """
    jobs: dict[JobKey, list[Run]] = defaultdict(list)
    for run in runs.values():
        if run.job.state in COMPLETED_STATES:
            jobs[run.job.key].append(run)
    recent = {key: _recent_builds(ran) for key, ran in jobs.items()}
    for key, ran in jobs.items() if frugal else ():
        failed = {run.build.ref for run in ran if run.job.state in FAILING_STATES}
        if needed := _breakage(ran, key in test_jobs, closed):
            recent[key] &= {*needed, *failed}
    oldest = {
        key: min(run.position for run in ran if run.build.ref in recent[key])
        for key, ran in jobs.items()
    }
    last_failure = {
        key: max(failures)
        for key, ran in jobs.items()
        if (failures := [run.position for run in ran if _is_failure(run, key in test_jobs)])
    }
    newest = max((run.position for run in runs.values()), default=0)
    newest_of = {key: max(run.position for run in ran) for key, ran in jobs.items()}

    def is_lacking(run: Run) -> bool:
        """A log is worth reading a second time only to compare a pass with the last failure."""
        since = last_failure.get(run.job.key, 0)
        again = run.outdated and since <= run.position and since < newest_of.get(run.job.key, 0)
        return again or run.log is LogState.UNREAD

    def matters(run: Run) -> bool:
        key, state = run.job.key, run.job.state
        if state in STOPPED_STATES:  # a test may have failed before that, or time run out
            return run.position >= oldest.get(key, newest - WITHOUT_FAILURE)
        if state is JobState.PASSED and key not in test_jobs:  # a step may have failed all the same
            since = last_failure.get(key) or min(last_failure.values(), default=None)
            return since is not None and run.position >= since and run.build.ref in recent[key]
        return state in COMPLETED_STATES and run.build.ref in recent[key]

    wanted = [
        (run.job.state not in FAILING_STATES, -run.position, job_id)
        for job_id, run in runs.items()
        if is_lacking(run) and matters(run)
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


def _is_failure(run: Run, of_test: bool) -> bool:
    return shows_failure(run) if of_test else run.job.state in FAILING_STATES


def _recent_builds(runs: list[Run]) -> set[BuildRef]:
    runs.sort(key=lambda run: (run.position, run.build.created_at), reverse=True)
    builds = list(dict.fromkeys(run.build.ref for run in runs))
    failure = next((builds.index(run.build.ref) for run in runs if shows_failure(run)), None)
    unexplained = {run.build.ref for run in runs[:AFTER_FAILURE] if run.job.state in FAILING_STATES}
    if failure is None:
        return {*builds[:WITHOUT_FAILURE], *unexplained}
    since = builds[: min(failure, AFTER_FAILURE)]
    return {*since, *builds[failure : failure + BEFORE_FAILURE], *unexplained}


def _breakage(runs: list[Run], of_test: bool, closed: bool) -> list[BuildRef]:
    """From the newest back to the pass before its one red spell. Empty if it may be a flake."""

    def is_red(run: Run) -> bool:
        unread = run.job.state in FAILING_STATES and run.log is LogState.UNREAD
        return unread or _is_failure(run, of_test)

    red = [n for n, run in enumerate(runs) if is_red(run)]
    if not red:
        return []
    red_builds = {runs[n].build.ref for n in red}
    others = ((n, run) for n, run in enumerate(runs) if not is_red(run))
    recurs = any(red[0] <= n <= red[-1] or run.build.ref in red_builds for n, run in others)
    # Failures that are yet to be read may be another test's, so they are read first.
    unsure = any(runs[n].log is LogState.UNREAD for n in red)
    # By then a flake's streak could soon be long enough.
    if not (closed or unsure) and (recurs or red[0] >= FEWEST_PASSES - 1):
        return []
    if unsure:
        return list(red_builds)
    found = [run.build.ref for run in runs[: red[-1] + 1]]
    for run in runs[red[-1] + 1 :][:BEFORE_FAILURE]:
        found.append(run.build.ref)
        passed = any(result.outcome is Outcome.PASSED for result in run.results)
        if run.log is LogState.UNREAD or passed or not (run.names_passes or run.results):
            break
    return found
