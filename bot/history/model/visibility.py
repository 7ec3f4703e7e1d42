"""What a repository's readers may see of a pipeline that is less public than it is.

They get links to its jobs, and pass or fail for the tests that an issue names. Nothing else that
its logs say, and not its jobs' names. Closing goes by all that is known.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.history.model.job_names import matching_jobs
from bot.history.model.observations import PASSES, Mark, Observation
from bot.model import History, JobKey, LinkedLog, Run, TestId

_NOT_FROM_THE_LOG = (Mark.UNREAD, Mark.LOST, Mark.DOUBTFUL, Mark.UNKNOWN, Mark.RUNNING)


def visible_mark(seen: Observation) -> Mark:
    if seen.run.build.disclosable or seen.mark in _NOT_FROM_THE_LOG:
        return seen.mark
    if seen.mark in PASSES:
        return Mark.PASSED
    return Mark.FAILED if seen.own or seen.mark is Mark.FAILED else Mark.WITHHELD


def quotable(runs: Iterable[Run]) -> list[Run]:
    return [run for run in runs if run.build.disclosable]


def private_jobs(runs: Iterable[Run], linked: Iterable[LinkedLog] = ()) -> set[JobKey]:
    jobs = [(run.build, run.job) for run in runs]
    jobs += [(log.build, log.job) for log in linked if log.build and log.job]
    return {job.key for build, job in jobs if not build.disclosable}


def quoted_pipelines(runs: Iterable[Run], linked: Iterable[LinkedLog]) -> frozenset[str]:
    builds = [*(run.build for run in runs), *(log.build for log in linked if log.build)]
    return frozenset(build.ref.pipeline for build in builds if build.disclosable)


def visible_job_name(name: str, private: Iterable[JobKey], written: Iterable[str]) -> str | None:
    """A private job goes by the name that people have written for it, or by none."""
    hidden = {key for key in private if key.name == name}
    return next((each for each in written if matching_jobs(each, hidden)), None) if hidden else name


def visible_log(log: LinkedLog) -> LinkedLog:
    if log.build is None or log.build.disclosable:
        return log
    return withhold_log(log, "its pipeline is not public, so its log is not quoted")


def withhold_log(log: LinkedLog, problem: str) -> LinkedLog:
    build = log.build and replace(log.build, disclosable=False)
    tests = log.report.tests if log.report else log.withheld_tests
    return replace(log, report=None, build=build, problem=problem, withheld_tests=tests)


def withhold_pipelines(history: History, pipelines: Collection[str]) -> History:
    """As if they were private. Until that is known, the history is incomplete."""
    if not any(run.build.ref.pipeline in pipelines for run in history.runs):
        return history
    runs = tuple(
        replace(run, build=replace(run.build, disclosable=False))
        if run.build.ref.pipeline in pipelines
        else run
        for run in history.runs
    )
    visible = {key for run in quotable(runs) for key in run.signatures}
    causes = {key: cause for key, cause in history.causes.items() if key in visible}
    return replace(history, runs=runs, causes=causes, complete=False)


def visible_run(run: Run, named: Collection[TestId]) -> Run:
    if run.build.disclosable:
        return run
    return replace(run, results=tuple(result for result in run.results if result.test in named))
