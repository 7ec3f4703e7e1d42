"""Which test must pass in which job."""

from collections.abc import Iterable
from dataclasses import replace

from bot.features.issues.verdict.case import Case
from bot.history.model.job_moves import as_one_job, ran_side_by_side
from bot.history.model.job_names import matching_jobs
from bot.history.model.observations import finish_time, results_for
from bot.history.model.places import groups_of
from bot.history.model.series import (
    LOOKBACK,
    Series,
    by_job,
    failed_cases,
    series_of_job,
    series_of_test,
)
from bot.model import JobKey, LogState, Outcome, Run, TestId, same_path


def required_series(case: Case) -> list[Series]:
    jobs = by_job(run for run in case.history.runs if run.job.key not in case.ignored_jobs)
    all_series = [series for test in case.targets.tests for series in _series_for(case, test, jobs)]
    for name in case.targets.jobs:
        keys = sorted(case.history.whole_jobs.get(name, frozenset()) - case.ignored_jobs)
        all_series += [series_of_job(key, _with_heirs(case, None, key, jobs)) for key in keys]
        if not keys:
            all_series.append(Series(None, None, name))
    return all_series


def homes(test: TestId, runs: Iterable[Run]) -> list[str]:
    """The different files, or packages, that a name fits."""
    if test.file and (test.file.endswith("/") or "*" in test.file):
        return []
    found = {r.test for run in runs for r in run.results if test.covers(r.test)}
    places = {fit.file for fit in found if fit.file}
    if not places and test.name and not test.scope:
        places = {fit.scope for fit in found if fit.scope}
    return sorted(
        place
        for place in places
        if not any(len(other) > len(place) and same_path(place, other) for other in places)
    )


def _series_for(case: Case, test: TestId, jobs: dict[JobKey, list[Run]]) -> list[Series]:
    cases = _failed_cases(case, test, jobs)
    required = _required_jobs(case, test, jobs, set(cases))
    recalled = _recalled_jobs(case, test, jobs, required | case.ignored_jobs)
    all_series: list[Series] = []
    covered: set[JobKey] = set()
    # Those that failed first, so that a job is shown under the name that it had then.
    for key in sorted(required.union(*recalled.values()), key=lambda key: (key not in cases, key)):
        if key not in covered:
            runs = _with_heirs(case, test, key, jobs)
            covered |= (family := {key, *(run.job.key for run in runs)})
            failed = dict.fromkeys(each for job in sorted(family) for each in cases.get(job, ()))
            all_series.append(series_of_test(test, key, runs, list(failed)))
    all_series.sort(key=lambda series: series.job or JobKey("", ""))
    all_series += [Series(test, None, name) for name, keys in recalled.items() if not keys]
    return all_series or [Series(test, None, None)]


def _failed_cases(
    case: Case, test: TestId, jobs: dict[JobKey, list[Run]]
) -> dict[JobKey, list[TestId]]:
    """However old, a failure that had not healed by the report counts.

    Unless a newer one explains the report, and the old one's job or case no longer exists.
    """

    def is_recent(run: Run) -> bool:
        since = case.reported_at - LOOKBACK
        return finish_time(run) >= since or run.build.ref in case.linked_builds

    found = {key: failed_cases(test, filter(is_recent, runs)) for key, runs in jobs.items()}
    explained = any(found.values())
    for key, runs in list(jobs.items()):
        if explained and key in case.history.gone_jobs:
            continue
        for old in (each for each in failed_cases(test, runs) if each not in found[key]):
            listed = any(results_for(old, run) for run in runs if is_recent(run))
            series = series_of_test(old, key, _with_heirs(case, old, key, jobs), [old])
            then = tuple(seen for seen in series.observations if seen.at <= case.reported_at)
            if replace(series, observations=then).failing_since and (listed or not found[key]):
                found[key] = [*found[key], old]
    return {key: cases for key, cases in found.items() if cases}


def _with_heirs(
    case: Case, test: TestId | None, key: JobKey, jobs: dict[JobKey, list[Run]]
) -> list[Run]:
    heirs = (jobs[each] for each in sorted(case.history.heirs.get(key, ())))
    family = [jobs[key], *(runs for runs in heirs if not test or any(map(_may_run_tests, runs)))]
    running = [[run for run in runs if test and _is_named(test, run)] for runs in family]
    if not any(family[1:]) or (family[0] and _overlap(family) and ran_side_by_side(running)):
        return family[0]
    return as_one_job([run for runs in family for run in runs])


def _may_run_tests(run: Run) -> bool:
    return run.log is not LogState.READ or bool(run.results or run.counts or run.layout.places)


def _overlap(family: list[list[Run]]) -> bool:
    """Whether the first job shares builds with the others, and so was not renamed to them."""
    return ran_side_by_side([family[0], [run for runs in family[1:] for run in runs]])


def _is_named(test: TestId, run: Run) -> bool:
    """A function's cases, and a file's tests, may be spread over shards."""
    exact = (r for r in results_for(test, run) if r.test.name and r.test.covers(test))
    return any(result.outcome is not Outcome.SKIPPED for result in exact)


def _required_jobs(
    case: Case, test: TestId, jobs: dict[JobKey, list[Run]], failed: set[JobKey]
) -> set[JobKey]:
    running = {key for key, runs in jobs.items() if any(_ran(test, run) for run in runs)}
    named = case.history.home_jobs - case.ignored_jobs
    if failed or named & running:
        # One report may name several jobs and tests; a job that was read and never ran this
        # test is another test's home.
        unread = {key for key in named if all(run.log is not LogState.READ for run in jobs[key])}
        return failed | (named & running) | unread
    mentioned = {key for key, runs in jobs.items() if any(results_for(test, r) for r in runs)}
    return set(named) or (running - case.history.gone_jobs) or mentioned


def _recalled_jobs(
    case: Case, test: TestId, jobs: dict[JobKey, list[Run]], settled: set[JobKey]
) -> dict[str, set[JobKey]]:
    """Only their names are known, and another pipeline may have a namesake without this test."""
    names = (name for written, name in case.targets.needed_in if written == test.id)
    return {
        name: {key for key in fits if any(results_for(test, run) for run in jobs[key])}
        for name in names
        if (fits := matching_jobs(name, {*jobs, *settled})).isdisjoint(settled)
    }


def _ran(test: TestId, run: Run) -> bool:
    """With dots, its file stands for it."""
    outcomes = [result.outcome for result in results_for(test, run)]
    if not (outcomes or run.names_passes):
        outcomes = [each.outcome for each in groups_of(test, run)]
    return any(outcome is not Outcome.SKIPPED for outcome in outcomes)
