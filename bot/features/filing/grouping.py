"""Joins failures that the board lists apart, but that one person would look at together. No I/O."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.history.model.echoes import is_unexplained
from bot.history.model.legs import matrix_of
from bot.history.model.signature import digest, error_type, masked_message
from bot.history.model.summary import FailingJob, Finding
from bot.history.model.unreported import Failure, joined

OUTAGE = "outage"  # the key of every failure of the infrastructure
_SYMPTOMS = ("connection", "timeout")  # of an outage, if they begin with one


def grouped(failures: Iterable[Failure], failing: Sequence[FailingJob]) -> list[Failure]:
    """`failing` has those with an issue too."""
    findings = (finding for job in failing for finding in job.findings)
    outages = {f.streak.first.sha for f in findings if f.cause and f.cause.infrastructure}
    keyed = [replace(failure, keys=_keys(failure, outages)) for failure in failures]
    keyed.sort(key=lambda failure: not (failure.cause and failure.cause.infrastructure))
    return joined(keyed)


def _keys(failure: Failure, outages: set[str]) -> tuple[str, ...]:
    cause = failure.cause
    follows = cause and cause.category in _SYMPTOMS and failure.streak.first.sha in outages
    if follows or (cause and cause.infrastructure):
        return (OUTAGE,)
    wider = (key for job, finding in failure.parts for key in _wider_keys(job, finding))
    # Only the first few are written into an issue.
    return tuple(dict.fromkeys((failure.keys[0], *wider, *failure.keys)))


def _wider_keys(job: FailingJob, finding: Finding) -> Iterable[str]:
    cause = finding.cause
    if cause and cause.distinctive:  # a missing module is met in every file that imports it
        yield digest("error", error_type(cause), masked_message(cause))
    if not (cause and cause.distinctive) or is_unexplained(job):
        # Only their first commit tells which plain assertions belong together.
        yield digest("since", finding.streak.first.sha, str(bool(finding.tests)))
    if not finding.tests:  # a linter's findings come and go while its job stays red
        yield digest("job", job.key.pipeline, matrix_of(job.key.name))
