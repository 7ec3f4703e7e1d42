"""Passes that a log does not name: pytest's dots, `-q`, plain `go test`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, replace

from bot.model import Counts, Outcome, Run, TestId, Trigger
from bot.triage.verdict.observations import Mark, Observation, results_for


def infer_passes(test: TestId, observations: Sequence[Observation]) -> list[Observation]:
    """Compare each green run with the failure before it: did anything stop running?"""
    inferred: list[Observation] = []
    failure: Observation | None = None
    whole: Observation | None = None  # the last run that got through all its tests
    baseline: Observation | None = None
    go_left_out = _go_check(test, observations)
    for seen in observations:
        if (
            seen.mark is Mark.UNNAMED
            and baseline
            and _nothing_left_out(test, baseline, seen)
            and not go_left_out(seen)
        ):
            seen = replace(seen, mark=Mark.INFERRED)
            if failure and failure.run.build.ref == seen.run.build.ref:
                inferred[inferred.index(failure)] = replace(failure, passed_on_retry=True)
        if _is_whole(seen.run):
            whole = seen
        if seen.mark is Mark.FAILED or (seen.mark is Mark.CRASHED and baseline is None):
            failure, baseline = seen, whole or seen
        inferred.append(seen)
    return inferred


def _is_whole(run: Run) -> bool:
    uncollected = any(result.outcome is Outcome.UNCOLLECTED for result in run.results)
    return run.counts is not None and not run.cut_short and not uncollected


def _nothing_left_out(test: TestId, baseline: Observation, green: Observation) -> bool:
    if not any(test in run.defined for run in green.shards):
        return False
    shard = baseline.run.job.shard
    others = [run for run in baseline.shards if run.job.shard != shard]
    before, after = _total([baseline.run, *others]), _total(green.shards)
    if before is None and baseline.run.job.shards == green.run.job.shards:
        # The shards that passed back then were not read, so only the one that failed compares.
        before = baseline.run.counts
        after = _total([run for run in green.shards if run.job.shard == shard])
    if before is None or after is None:
        return False
    return (
        after.failed == 0
        and after.passed >= max(1, before.passed + before.failed - before.repeated)
        and after.skipped <= before.skipped
        and after.xfailed <= before.xfailed
        and after.deselected <= before.deselected
    )


def _go_check(test: TestId, lane: Sequence[Observation]) -> Callable[[Observation], bool]:
    """Whether a green run may lack the test: plain `go test` counts only packages."""
    failures = [seen.run for seen in lane if seen.own]
    failed = {r.test for run in failures for r in results_for(test, run) if r.test.runner == "go"}
    if not failed:
        return lambda green: False
    known = _passed_packages(run for seen in lane for run in seen.shards)
    packages = {package for package in known if any(map(package.covers, failed))}
    # Pushes are often tested with `-short`.
    only_at_night = all(run.build.trigger is Trigger.SCHEDULE for run in failures)
    return lambda green: (
        (only_at_night and green.run.build.trigger is not Trigger.SCHEDULE)
        or not packages <= _passed_packages(green.shards)
    )


def _passed_packages(runs: Iterable[Run]) -> set[TestId]:
    results = (result for run in runs for result in run.results)
    return {r.test for r in results if r.test.name is None and r.outcome is Outcome.PASSED}


def _total(runs: Sequence[Run]) -> Counts | None:
    counts = [astuple(run.counts) for run in runs if run.counts]
    if not runs or len(counts) < len(runs):
        return None
    return Counts(*map(sum, zip(*counts, strict=True)))
