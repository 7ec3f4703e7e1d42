"""A pull request's note. It never says that merging is safe. No I/O."""

from collections.abc import Sequence
from itertools import groupby

from bot.features.issues.evidence import whole_function
from bot.features.pulls.snapshot import Snapshot
from bot.features.pulls.verdicts import EXCUSES, Verdict, Why
from bot.history.model.legs import MAX_NAMED, group_legs
from bot.history.model.signature import signature
from bot.markdown import escape, words
from bot.model import STOPPED_STATES, JobState

MAX_LINES, MAX_TESTS, MAX_ERROR = 10, 3, 160

NEW, UNCLEAR = "New in this pull request", "Cannot tell"
ON_MAIN, FLAKY = "Failing on main", "Known flaky"
REASONS = {
    Why.PASSES: (NEW, "Main does not have this failure, as of {run}."),
    Why.OTHER_ERROR: (NEW, "It fails on main too ({run}), but with another error."),
    Why.CLAIMS_FIX: (NEW, "This pull request is meant to fix {issue}, and it still fails."),
    Why.NAMES_IT: (NEW, "This pull request is meant to fix it, and it still fails."),
    Why.RELANDS: (NEW, "Main has had this failure, and this brings back a change from then."),
    Why.CHANGES_IT: (NEW, "Main has had this failure too, but this changes the failing file."),
    Why.NOT_RUN: (UNCLEAR, "Main has not run this job lately."),
    Why.BEHIND: (UNCLEAR, "Main last ran this job on {run}, which is older than your base."),
    Why.MAIN_UNCLEAR: (UNCLEAR, "Main's latest run of this job shows no result for it."),
    Why.MAIN_PRIVATE: (UNCLEAR, "Main's pipeline is private, so its log is not compared."),
    Why.ALIKE: (UNCLEAR, "It has failed on main too ({run}), but the cause may be another."),
    Why.MORE_FINDINGS: (UNCLEAR, "Main has this error too ({run}), but this log may hold more."),
    Why.FINDING_IN_IT: (
        UNCLEAR,
        "Main has had it too, but the log names a file like one of yours.",
    ),
    Why.ECHO: (UNCLEAR, "This job may only be reporting on other jobs."),
    Why.FAILED_FIRST: (UNCLEAR, "Main fails so too ({run}), but it still passed after this run."),
    Why.MAYBE_FIXED: (
        UNCLEAR,
        "Main had this failure, but not as of {run}. To find out, update your branch.",
    ),
    Why.MAIN_CHANGED: (
        UNCLEAR,
        "Main had this failure, and another result on {run}. To find out, update your branch.",
    ),
    Why.CALLED_FLAKY: (UNCLEAR, "An issue calls it flaky, but main has not shown that."),
    Why.FLAKY_ELSEWHERE: (UNCLEAR, "It is flaky only in another leg, as on {run}."),
    Why.EVERY_TRY: (UNCLEAR, "It is flaky, as on {run}, but here the job fails on every try."),
    Why.TOO_MANY_FILES: (UNCLEAR, "Main has had it too, but too many files changed to check."),
    Why.INFRASTRUCTURE: (UNCLEAR, "The machine or the network seems to have failed."),
    Why.BESIDE: (UNCLEAR, "The log shows this error besides the failed tests."),
    Why.UNEXPLAINED: (UNCLEAR, "More went wrong in this job than the known failures."),
    Why.UNREAD: (UNCLEAR, "This could not be read, or is past the limit of what is compared."),
    Why.PRIVATE: (UNCLEAR, "Its pipeline is private, so its log is not quoted."),
    Why.FAILING: (ON_MAIN, "Main has failed the same way since its run on {run}."),
    Why.FIXED: (
        ON_MAIN,
        "Main had this failure, but not as of {run}: update your branch.",
    ),
    Why.FLAKY: (FLAKY, "It comes and goes with this error, as on {run}."),
}


def note(snapshot: Snapshot, verdicts: Sequence[Verdict]) -> str:
    commit = escape.code(snapshot.pull.sha[:7])
    if snapshot.pull.base != snapshot.repository.default_branch:
        return "Failures are compared with main only for a pull request into main."
    if not verdicts:
        return _without_failures(snapshot, commit)
    ordered = sorted(verdicts, key=lambda each: list(Why).index(each.why))
    parts = [f"CI failed on {commit}. {_summary(verdicts)}{_unfinished(snapshot)}"]
    for heading, its in groupby(ordered, key=lambda each: REASONS[each.why][0]):
        lines = [_line(snapshot, group) for group in alike(list(its))]
        parts.append(f"### {heading}\n\n{words.bullets(lines, MAX_LINES)}")
    if any(each.why in EXCUSES for each in verdicts):
        parts.append("A known failure may hide one that is new.")
    return "\n\n".join(parts)


def _without_failures(snapshot: Snapshot, commit: str) -> str:
    states = {each.job.state for each in snapshot.jobs}
    if not snapshot.builds:
        return f"No CI run of {commit} has been seen yet."
    if not all(build.finished for build in snapshot.builds):
        return f"No job has failed on {commit} so far."
    if states.intersection(STOPPED_STATES):
        return f"No job has failed on {commit}, but some did not finish."
    if JobState.SOFT_FAILED in states:
        return f"On {commit}, only jobs that are allowed to fail did."
    return f"No job has failed on {commit}."


def _summary(verdicts: Sequence[Verdict]) -> str:
    known = sum(each.why in EXCUSES for each in verdicts)
    if all(each.why is Why.FIXED for each in verdicts):
        return "Main failed in the same way, but no longer does."
    if known == len(verdicts):
        return "Each failure below is already known."
    return "Some of it needs your attention." if known else "It needs your attention."


def _unfinished(snapshot: Snapshot) -> str:
    if any(each.running for each in snapshot.jobs) or not all(b.finished for b in snapshot.builds):
        return " Some jobs are still running."
    stopped = any(each.job.state in STOPPED_STATES for each in snapshot.jobs)
    return " Some jobs did not finish." if stopped else ""


def alike(verdicts: Sequence[Verdict]) -> list[list[Verdict]]:
    """Twelve legs with one failure make one line, and so do many tests with one cause."""
    groups: dict[object, list[Verdict]] = {}
    for each in verdicts:
        error = signature(each.causes[0]) if each.causes else None
        own = each.job.job.url if each.why is Why.PRIVATE else None
        groups.setdefault((each.why, each.issue, error, each.test is None, own), []).append(each)
    return list(groups.values())


def _line(snapshot: Snapshot, group: Sequence[Verdict]) -> str:
    first = group[0]
    where, tests = _jobs(snapshot, group), _tests(group)
    subject = f"{tests} in {where}" if tests else where
    error = f": {words.error(first.causes[0], MAX_ERROR)}" if first.causes else ""
    run = escape.link(*first.shown_by) if first.shown_by else ""
    reason = REASONS[first.why][1].format(run=run, issue=f"#{first.issue}")
    tracked = f" See #{first.issue}." if first.issue and first.why is not Why.CLAIMS_FIX else ""
    return f"{subject}{error}. {reason}{tracked}"


def _jobs(snapshot: Snapshot, group: Sequence[Verdict]) -> str:
    """Each job links its own log, and a matrix that of one leg."""
    if group[0].why is Why.PRIVATE:
        return escape.link("A private job", group[0].job.job.url)
    urls = {each.job.job.key.name: each.job.job.url for each in group[::-1]}
    names = [each.job.key.name for each in snapshot.jobs if each.build.disclosable]
    # "Only" would say that the other legs are well.
    unwell = {e.job.key.name for e in snapshot.jobs if e.job.state is not JobState.PASSED}
    links = []
    for legs in group_legs(urls, names):
        extent = legs.extent(only=legs.others.isdisjoint(unwell))
        name = escape.code(f"{legs.name} ({extent})" if extent else legs.name, words.MAX_NAME)
        links.append(escape.link(name, urls[legs.jobs[0]]))
    return words.listing(links, MAX_NAMED)


def _tests(group: Sequence[Verdict]) -> str:
    cases: dict[str, set[str]] = {}
    for test in filter(None, (each.test for each in group)):
        cases.setdefault(whole_function(test).id, set()).add(test.id)
    names = [
        f"{escape.code(function, words.MAX_NAME)} ({len(its)} cases)"
        if len(its) > 1
        else escape.code(next(iter(its)), words.MAX_NAME)
        for function, its in cases.items()
    ]
    return words.listing(names, MAX_TESTS)
