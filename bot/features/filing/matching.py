"""Whether an existing issue is about a failure, and whether a person has dismissed it. No I/O."""

import re
from dataclasses import replace
from datetime import datetime
from itertools import product

from bot.features.filing.due import runs_needed
from bot.features.filing.grouping import OUTAGE
from bot.features.filing.snapshot import Existing
from bot.history.model.fingerprint import Fingerprint, fingerprint
from bot.history.model.legs import matrix_of
from bot.history.model.recognition import overlap
from bot.history.model.same_error import same_error
from bot.history.model.sameness import may_share_an_error
from bot.history.model.signature import first_line
from bot.history.model.streaks import MAX_RUNS
from bot.history.model.unreported import Failure
from bot.model import Report
from bot.rules.schema import Filing

SHORTEST_QUOTE = 20  # characters of a message that no issue has by chance

_URL = re.compile(r"https?://[\w.:/#-]*\w")
_JOB_PART = re.compile(r"/job/\d+$|#.*")
_TROUBLE = re.compile(r"(?i)\b(?:fail|broke|break|red\b|error)")


def print_of(failure: Failure) -> Fingerprint:
    findings = {(finding.error, finding.tests): finding for _, finding in failure.parts}
    causes = (replace(f.cause, tests=f.tests) for f in findings.values() if f.cause)
    return fingerprint(Report(tests=tuple(failure.tests), causes=tuple(causes)))


def is_about(issue: Existing, failure: Failure, own: Fingerprint) -> bool:
    """`own` is the failure's fingerprint. In doubt it is: the board still lists the failure."""
    theirs = issue.fingerprint
    if not issue.keys.isdisjoint(failure.keys) or may_share_an_error(own, theirs):
        return True
    if _shows_its_error(theirs, own):
        return True
    if OUTAGE in failure.keys:
        if issue.outage:
            return True
    elif not own.tests and _is_about_its_job(issue, failure, own):
        return True
    if any(not error.wrapper for error in theirs.errors):
        return False
    if theirs.tests and own.tests:
        return not issue.triaged and overlap(theirs.tests, own.tests)
    return (
        _quotes(issue, failure)
        or (not issue.triaged and _links_to(issue, failure))
        or (not (own.tests or theirs.tests) and _names_its_job(issue, failure))
    )


def is_dismissed(issue: Existing, failure: Failure) -> bool:
    """Of a closed issue that is about the failure."""
    for_good = issue.closed_as not in (None, "completed")
    assert issue.closed_at
    return for_good and (issue.fingerprint.flaky or goes_on(failure, issue.closed_at))


def is_too_soon(issue: Existing, failure: Failure, rules: Filing) -> bool:
    """Likewise. Runs from before a close say nothing new."""
    assert issue.closed_at
    return failure.runs(after=issue.closed_at) < min(runs_needed(failure, rules), MAX_RUNS)


def goes_on(failure: Failure, since: datetime) -> bool:
    """Whether it may have been failing then, and has not stopped. A flake's passes do not count."""
    streak = failure.streak
    return failure.recurs or streak.first.created_at <= since or not streak.after_pass


def _shows_its_error(theirs: Fingerprint, own: Fingerprint) -> bool:
    """Wherever it was met, as in grouping. A step's last words are compared with their step."""
    errors = ([e for e in side.errors if e.distinctive and not e.step] for side in (theirs, own))
    return any(same_error(x, y) for x, y in product(*errors))


def _is_about_its_job(issue: Existing, failure: Failure, own: Fingerprint) -> bool:
    """An issue that waits for the whole job stays open, whatever it fails with next."""
    if not (issue.outage or issue.jobs.isdisjoint(job.key for job in failure.jobs)):
        return True
    return any(e.distinctive and e.signature in issue.fingerprint.signatures for e in own.errors)


def _quotes(issue: Existing, failure: Failure) -> bool:
    cause = failure.cause
    line = first_line(cause) if cause and cause.distinctive else ""
    return len(line) >= SHORTEST_QUOTE and line in issue.text


def _links_to(issue: Existing, failure: Failure) -> bool:
    """To one of its failed jobs, or to the whole build of one."""
    linked = set(_URL.findall(issue.text))
    streaks = (finding.streak for _, finding in failure.parts if linked)
    urls = (run.url for streak in streaks for run in (streak.first, *streak.latest))
    return any(url in linked or _JOB_PART.sub("", url) in linked for url in urls)


def _names_its_job(issue: Existing, failure: Failure) -> bool:
    """As in "Lint fails on main". An older issue with such a title is about something else."""
    title = issue.text.partition("\n")[0]
    if issue.created_at < failure.streak.first.created_at or not _TROUBLE.search(title):
        return False
    names = filter(None, map(matrix_of, failure.job_names))
    return any(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", title) for name in names)
