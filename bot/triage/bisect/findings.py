"""What the runs on one commit say about the failure that is looked for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.model import BuildRef, JobState, LogState, Run, Trigger
from bot.triage.bisect.search import Finding, Step, Subject
from bot.triage.verdict.observations import Mark, Observation, observe_job, observe_test

_MOST_TELLING_FIRST = (Finding.BAD, Finding.GOOD, Finding.OTHER_CAUSE, Finding.NO_VERDICT)


def read_finding(subject: Subject, sha: str, runs: Iterable[Run]) -> Step | None:
    """None while no run on the commit has ended and been read."""
    builds: dict[BuildRef, list[Run]] = defaultdict(list)
    for run in runs:
        # A build that a person made may have had other inputs.
        automatic = run.build.trigger in (Trigger.PUSH, Trigger.SCHEDULE)
        if automatic and run.build.sha == sha and run.job.key == subject.job:
            builds[run.build.ref].append(run)
    urls = {
        finding: seen.run.job.url
        for attempts in builds.values()
        for seen in _observe(subject, attempts)
        if (finding := _finding(subject, seen, attempts))
    }
    if flaky := urls.get(Finding.FLAKY) or (Finding.GOOD in urls and urls.get(Finding.BAD)):
        return Step(sha, Finding.FLAKY, flaky)
    return next((Step(sha, f, urls[f]) for f in _MOST_TELLING_FIRST if f in urls), None)


def _observe(subject: Subject, attempts: Sequence[Run]) -> list[Observation]:
    if subject.test is None:
        return observe_job(attempts)
    return observe_test(subject.test, subject.cases, attempts)


def _finding(subject: Subject, seen: Observation, attempts: Sequence[Run]) -> Finding | None:
    # Where logs name no passes, a green job is all that a person bisecting would go by too.
    if seen.mark in (Mark.PASSED, Mark.UNNAMED):
        return Finding.GOOD
    if seen.mark in (Mark.FAILED, Mark.CRASHED) and _has_the_cause(subject, seen):
        if seen.passed_on_retry:
            return Finding.FLAKY
        retried = any(_is_pending(run) and run.job.shard == seen.run.job.shard for run in attempts)
        return None if retried else Finding.BAD
    if any(map(_is_pending, attempts)):
        return None
    return Finding.OTHER_CAUSE if seen.mark in (Mark.FAILED, Mark.CRASHED) else Finding.NO_VERDICT


def _has_the_cause(subject: Subject, seen: Observation) -> bool:
    if seen.infrastructure:
        return False
    if subject.signatures:
        return not subject.signatures.isdisjoint(seen.signatures)
    return subject.crashes == (seen.mark is Mark.CRASHED)


def _is_pending(run: Run) -> bool:
    ended = run.job.state in (JobState.PASSED, JobState.FAILED, JobState.SOFT_FAILED)
    return run.job.state is JobState.RUNNING or (ended and run.log is LogState.UNREAD)
