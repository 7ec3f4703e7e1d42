"""Explains main's own failures, as the board groups and dates them."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.answers.blaming import Blamer
from bot.app.answers.fate import FAILS, Fate, fate_of
from bot.app.answers.model import Explanation, Findings, JobLink, OnMain
from bot.app.answers.past import by_causes, failing_now, hedged, past_of
from bot.app.answers.reading import (
    read_jobs,
    read_latest,
    read_passes,
    read_pipeline,
    unseen_builds,
)
from bot.app.answers.tracking import (
    Tracking,
    cause_report,
    find_candidates,
    find_tracking,
    issue_link,
)
from bot.app.preview import Preview
from bot.context.repo import RepoContext
from bot.features.filing.matching import print_of
from bot.features.issues.card import Since
from bot.features.pulls.render import REASONS
from bot.features.pulls.verdicts import Why
from bot.history.model.echoes import may_be_an_echo, without_echoes
from bot.history.model.legs import name_legs
from bot.history.model.sameness import may_share_an_error
from bot.history.model.summary import FailingJob
from bot.history.model.unreported import Failure, unreported
from bot.history.store import lineups, summaries
from bot.history.sync.ingest import summarize_jobs
from bot.history.sync.links import PROBLEMS
from bot.model import Build, Job, LogState

PRIVATE = REASONS[Why.PRIVATE][1]


async def without_an_issue(repo: RepoContext, previews: list[Preview], *, whole: bool) -> Findings:
    """`previews` are of the open issues; of all of them, if `whole`."""
    found, tracking = Findings(), Tracking(previews=previews)
    await read_latest(repo, found.gaps)
    main = await repo.db.read(summaries.load, repo.ref.id)
    if main.newest is None and not found.gaps:
        found.gaps.append(f"No run of main was found. {unseen_builds(repo, 'there')}")
    await read_jobs(repo, {job.key.name for job in main.failing}, found.gaps)
    await summarize_jobs(repo)
    main = await repo.db.read(summaries.load, repo.ref.id)
    blamer = Blamer(repo, tracking, found.gaps)
    failures = unreported(main.failing, tracking.coverage)
    candidates = await find_candidates(repo, map(print_of, failures))
    closed = Tracking([each for each in candidates if each.closed_at])
    for failure in failures:
        fate = Fate(OnMain.FAILING, FAILS, failure.jobs[0].url, failure)
        explained = await _explain(repo, failure, fate)
        issue = await issue_link(repo, closed, _issue_for(failure, closed, fate))
        blame = await blamer.blame(failure, None)
        found.causes.append(replace(explained, issue=issue, issues_read=whole, blame=blame))
    return found


async def explain_on_main(
    repo: RepoContext, build: Build, failed: Sequence[Job]
) -> Findings | None:
    """None if the build turns out to be no part of main's history."""
    found = Findings()
    await read_pipeline(repo, build, found.gaps)
    names = {job.key.name for job in failed}
    await read_jobs(repo, names, found.gaps, build)
    await read_passes(repo, names, build, found.gaps)
    read = [await repo.db.read(past_of, repo.ref.id, job) for job in failed]
    pasts = {past.failing.url: past for past in read if past}
    if len(pasts) < len(failed):
        return None
    failures = by_causes(_without_gates([past.failing for past in pasts.values()]))
    # Before any issue is looked at, which may bring in builds whose logs are not read.
    await summarize_jobs(repo)
    board = await repo.db.read(failing_now, repo.ref.id)
    reports = [cause_report(each.cause, each.tests, each.job_names) for each in failures]
    tracking = await find_tracking(repo, reports, found.gaps)
    blamer = Blamer(repo, tracking, found.gaps)
    for failure in failures:
        fate = fate_of(failure, pasts, board, repo.now())
        explained = await _explain(repo, failure, fate)
        if not failure.jobs[0].private:
            number = _issue_for(failure, tracking, fate)
            issue = await issue_link(repo, tracking, number)
            blame = await blamer.blame(fate.now or failure, number if fate.now else None)
            explained = replace(explained, issue=issue, issues_read=tracking.complete, blame=blame)
        found.causes.append(explained)
    return found


def since_of(failure: Failure) -> Since:
    first = failure.streak.first
    at_least = not failure.streak.after_pass
    return Since(first.position, first.sha, first.finished_at, first.url, at_least)


def log_problem(state: LogState) -> str:
    problem = "the log could not be had yet" if state is LogState.UNREAD else PROBLEMS[state]
    return f"Its error is not known: {problem}."


async def _explain(repo: RepoContext, failure: Failure, fate: Fate) -> Explanation:
    newest = failure.jobs[0]
    if newest.private:
        return Explanation(OnMain.UNKNOWN, PRIVATE, None, (), (JobLink(None, newest.url),), "")
    runs = [(job.key, job.url) for job in failure.jobs]
    names, passed = await repo.db.read(lineups.beside, repo.ref.id, runs)
    if newest.log is not LogState.READ:
        # With no error to go by, only the job's own state is known.
        verdict = OnMain.UNKNOWN if fate.verdict is OnMain.FAILING else fate.verdict
        later = "" if verdict is OnMain.UNKNOWN else f" {fate.reason}"
        fate = replace(fate, verdict=verdict, reason=log_problem(newest.log) + later)
    dated = fate.now or failure
    since = await repo.db.read(hedged, repo.ref.id, since_of(dated), [e.key for e in dated.jobs])
    return Explanation(
        fate.verdict,
        fate.reason,
        failure.cause,
        tuple(failure.tests),
        tuple(JobLink(job.key.name, job.url) for job in failure.jobs),
        name_legs(failure.job_names, names, names - passed),
        fate.shown_by,
        since,
        more_tests=failure.more_tests,
        soft=failure.soft,
    )


def _without_gates(failing: Sequence[FailingJob]) -> list[FailingJob]:
    """As in a note, a gate's words must be about other jobs: a silent failure may be its own."""
    own = {job.url for job in without_echoes(failing, {})}

    def is_gate(job: FailingJob) -> bool:
        causes = [replace(each.cause, wrapper=False) for each in job.findings if each.cause]
        return job.url not in own and bool(causes) and may_be_an_echo(causes)

    return [job for job in failing if not is_gate(job)] or list(failing)


def _issue_for(failure: Failure, tracking: Tracking, fate: Fate) -> int | None:
    """Once it has ended, an issue that tracks its test may be about a later failure."""
    own, coverage = print_of(failure), tracking.coverage
    covering = [
        coverage.issue_for(job.key, finding.error, test)
        for job, finding in failure.parts
        for test in finding.tests or (None,)
    ]
    shown = (each for each in tracking.candidates if may_share_an_error(own, each.fingerprint))
    alike = sorted((each for each in shown if not each.is_duplicate), key=lambda e: e.number)
    began = (fate.now or failure).streak.first.created_at
    earlier = [each.number for each in alike[::-1] if each.closed_at and each.closed_at < began]
    if fate.now:
        alike.sort(key=lambda each: bool(each.closed_at))
    numbers = [each.number for each in alike if each.number not in earlier]
    if fate.now:
        return next(filter(None, (*covering, *numbers, *earlier)), None)
    in_time = (
        n for n in covering if n and not (fate.ended_at and tracking.filed[n] > fate.ended_at)
    )
    return next(iter((*numbers, *in_time, *earlier)), None)
