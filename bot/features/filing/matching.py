"""Whether an existing issue is about a failure, and whether a person has dismissed it. No I/O."""

from dataclasses import replace
from datetime import datetime

from bot.features.filing.due import OUTAGE, runs_needed
from bot.features.filing.snapshot import Existing
from bot.history.model.fingerprint import Fingerprint, fingerprint
from bot.history.model.recognition import overlap
from bot.history.model.sameness import may_share_an_error
from bot.history.model.streaks import MAX_RUNS
from bot.history.model.unreported import Failure
from bot.model import Report
from bot.rules.schema import Filing


def print_of(failure: Failure) -> Fingerprint:
    tests = tuple(failure.tests)
    causes = (replace(failure.cause, tests=tests),) if failure.cause else ()
    return fingerprint(Report(tests=tests, causes=causes))


def is_about(issue: Existing, failure: Failure, own: Fingerprint) -> bool:
    """`own` is the failure's fingerprint."""
    theirs = issue.fingerprint
    if not issue.keys.isdisjoint(failure.keys) or may_share_an_error(own, theirs):
        return True
    if OUTAGE in failure.keys:
        if issue.outage:
            return True
    elif not own.tests and any(
        error.distinctive and error.signature in theirs.signatures for error in own.errors
    ):
        return True
    if issue.triaged or any(not error.wrapper for error in theirs.errors):
        return False
    if theirs.tests and own.tests:
        return overlap(theirs.tests, own.tests)
    runs = (run for _, finding in failure.parts for run in finding.streak.latest)
    return any(run.url in issue.text for run in runs)


def is_dismissed(issue: Existing, failure: Failure, rules: Filing) -> bool:
    """Of a closed issue that is about the failure. Runs from before a close say nothing new."""
    assert issue.closed_at
    for_good = issue.closed_as not in (None, "completed")
    if for_good and (issue.fingerprint.flaky or goes_on(failure, issue.closed_at)):
        return True
    return failure.runs(after=issue.closed_at) < min(runs_needed(failure, rules), MAX_RUNS)


def goes_on(failure: Failure, since: datetime) -> bool:
    """Whether it may have been failing then, and has not passed since."""
    streak = failure.streak
    return not failure.flaky and (streak.first.created_at <= since or not streak.after_pass)
