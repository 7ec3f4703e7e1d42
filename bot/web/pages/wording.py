"""The words that the pages use for states, results and times."""

from datetime import UTC, datetime

from bot.features.issues.verdict.result import Why
from bot.markdown import words

STATES = {
    "failing": "Failing",
    "needs-log": "Needs a log",
    "not-running": "Not running",
    "untracked": "Nothing tracked",
    "waiting": "Waiting",
    "verifying": "Verifying",
    "passing": "Passing",
    "flaky": "Flaky",
    "closed": "Closed",
    "by-hand": "Closed",
    "not-planned": "Not planned",
    "duplicate": "Duplicate",
}
RESULTS = {
    "failed": "Failed",
    "crashed": "Crashed or not collected",
    "flaky": "Failed, then passed on the same commit",
    "passed": "Passed",
    "inferred": "Inferred pass",
    "skipped": "Skipped",
    "running": "Running",
    "unread": "Job did not pass; log not read",
    "unknown": "No verdict",
    "job-passed": "Job passed; log not read",
    "unnamed": "Job passed; log names no passes",
    "absent": "Not in the log",
}
# The issue's page has each of these at length.
OBSTACLES: dict[str, str] = {
    Why.NOTHING_TRACKED: "Names no test or job",
    Why.AMBIGUOUS: "The name fits several files",
    Why.WHICH_TEST: "The name fits several tests",
    Why.DELETED: "The test was deleted",
    Why.JOB_GONE: "The job is gone",
    Why.JOB_UNSEEN: "A job that it names has not been seen",
    Why.NOT_RUN_LATELY: "Not run lately",
    Why.NOT_ON_MAIN: "Failed on another branch",
    Why.HELD: "On hold",
    Why.REOPENED: "Reopened by a person",
    Why.FIX_NOT_MERGED: "The fix is not merged",
    Why.CLOSING_OFF: "Closing is turned off",
    Why.RULES_BROKEN: "The rules file has errors",
    Why.NEVER_SEEN: "No result seen yet",
    Why.UNNAMED_PASSES: "The log names no passes",
    Why.SKIPPED: "Skipped in the latest run",
    Why.ABSENT: "Missing from the latest log",
    Why.CRASHED: "The latest run crashed",
    Why.ELSEWHERE: "Not run where it failed",
    Why.REPLAYED: "The pass came from a cache",
    Why.INVERTED: "Marked as expected to fail",
    Why.RETRIED: "May have needed a retry",
    Why.STEP_SKIPPED: "The failed step no longer counts",
    Why.STEP_FAILS: "The failed step still fails",
    Why.WITHHELD: "No pass in the latest run",
    Why.WITHHELD_TESTS: "Tests in a private log have not passed",
    Why.LOG_UNREAD: "A log is still to be read",
    Why.LOG_LOST: "A log cannot be read",
    Why.DOUBTFUL: "The latest run may have failed",
    Why.INCOMPLETE: "Results are still being read",
    Why.STORM: "Waits its turn to close",
}
TOPICS = {
    "cause": "Cause",
    "links": "Linked logs",
    "other-errors": "Another error",
    "duplicates": "Other issues",
    "flaky-twins": "Flaky duplicates",
    "suspects": "Suspects",
    "bisect": "Bisect",
    "status": "Closing",
    "workflows": "Workflows",
    "overrides": "Commands",
    "rules": "Rules",
    "labels": "Labels",
    "state": "State",
}
# Why a failed job is shown without a cause.
LOGS = {
    "read": "The log shows no error that the bot knows",
    "crowded": "The log shows more errors than the bot keeps",
    "unread": "The log has not been read yet",
    "expired": "The log has expired",
    "unreadable": "The log cannot be read",
    "private": "Its pipeline is private, so only the link is shown",
}
OUTSIDE = "Cause outside the repository"

_CLOSED_AS = {"not-planned": " as not planned", "duplicate": " as a duplicate"}
_SUSPECTS = {
    "confirmed": "Confirmed culprit",
    "first failed here": "First failed here",
    "pinned": "Pinned suspect",
}
# After a few words, so that "Failed." does not stand for the whole, and at no abbreviation.
_UNITS = (("year", 365 * 86400, 2), ("month", 30 * 86400, 3), ("day", 86400, 2), ("hour", 3600, 1))


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def first_sentence(message: str) -> str:
    """The dots show that there is more."""
    short = words.first_sentence(message)
    return short if short == message else f"{short.removesuffix('…')} …"


def category(name: str | None) -> str | None:
    return None if name == "other" else name


def closed(badge: str, by_bot: bool) -> str:
    return f"closed{_CLOSED_AS.get(badge, '')} by {'the bot' if by_bot else 'a person'}"


RAN_ON = "when CI ran on"  # the commit dates a failure, and need not be its cause


def since(at_least: bool) -> str:
    return "Failing since at least" if at_least else "Failing since"


def suspect(confidence: str) -> str:
    return _SUSPECTS.get(confidence) or f"{confidence.capitalize()} suspect"


def progress(passes: int, needed: int) -> str:
    return f"{passes} of {plural(needed, 'pass', 'passes')}"


def flakes(count: int, retries: int) -> str:
    return plural(count, "flake") + (f", {retries} passed on a retry" if retries else "")


def failed_builds(failures: int, builds: int) -> str:
    return f"failed in {failures} of {plural(builds, 'build')}"


def age(at: datetime, now: datetime) -> str:
    seconds = int((now - at).total_seconds())
    for unit, length, fewest in (*_UNITS, ("minute", 60, 1)):
        if seconds >= fewest * length:
            return f"{plural(seconds // length, unit)} ago"
    return "just now"


def moment(at: datetime) -> str:
    return f"{at.astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def day(at: datetime) -> str:
    utc = at.astimezone(UTC)
    return f"{utc.day} {utc:%b}"


def percent(share: float) -> str:
    """Only never is 0%, and only always is 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"
