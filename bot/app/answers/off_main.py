"""Explains the failures of a pull request or a branch with the verdicts of the note."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.app.answers.blaming import Blamer
from bot.app.answers.model import Explanation, Findings, JobLink, OnMain
from bot.app.answers.on_main import log_problem, since_of
from bot.app.answers.past import by_causes, failing_now, hedged, past_of
from bot.app.answers.reading import read_jobs, read_latest
from bot.app.answers.tracking import cause_report, find_tracking, issue_link
from bot.app.preview import patiently
from bot.context.repo import RepoContext
from bot.features.issues.card import Since
from bot.features.pulls import render, store
from bot.features.pulls.decide import decide
from bot.features.pulls.gather import MAX_LOGS, with_failures
from bot.features.pulls.snapshot import MainSide, Snapshot
from bot.features.pulls.verdicts import Verdict, Why
from bot.github.threads import Issue, Pull, Thread
from bot.history.model.findings import by_cause, causes_of_test
from bot.history.model.legs import name_legs
from bot.history.model.observations import finish_time
from bot.history.model.pull_jobs import MAX_TESTS, PullJob, failed_tests
from bot.history.model.unreported import Failure
from bot.history.sync.commits import entered_at, position_of
from bot.history.sync.ingest import summarize_jobs
from bot.history.sync.pull_runs import read_log
from bot.model import JobState, LogState, Report

MAX_COMPARED = 300  # files that GitHub lists
NOT_INTO_MAIN = "Failures are compared with main only for a pull request into main."
NOT_INHERITED = "Main fails so too, but since {run}, which this branch does not start from."
_VERDICTS = {
    render.NEW: OnMain.NEW,
    render.UNCLEAR: OnMain.UNKNOWN,
    render.ON_MAIN: OnMain.FAILING,
    render.FLAKY: OnMain.FLAKY,
}


async def explain_off_main(
    repo: RepoContext, pull: Pull, failed: Sequence[PullJob], every: Sequence[PullJob]
) -> Findings:
    """A branch is a `pull` with the number 0. `every` has the jobs that `failed` are among."""
    found, into_main = Findings(), pull.base == repo.repository.default_branch
    built = failed[0].build.sha
    is_newest, pull = pull.sha == built, pull.model_copy(update={"sha": built})
    issue = Issue.model_construct(id=0, number=pull.number, is_pull=True, created_at=repo.now())
    # As if someone had asked for the note, which has every log read.
    snapshot = Snapshot(repo.now(), repo.repository, pull, Thread(issue), (0,), jobs=tuple(failed))
    snapshot = await patiently(partial(_with_failures, repo, snapshot))
    reports = [
        cause_report(cause, tests, [each.job.key.name])
        for each in failed
        if into_main and isinstance(log := snapshot.logs.get(each.job.url), Report)
        for cause, tests in by_cause(failed_tests(log), log.causes)
    ]
    board: list[Failure] = []
    if reports:
        await read_latest(repo, found.gaps)
        await read_jobs(repo, {each.job.key.name for each in failed}, found.gaps)
        await summarize_jobs(repo)
        board = await repo.db.read(failing_now, repo.ref.id)
    tracking = await find_tracking(repo, reports, found.gaps)
    main = MainSide()
    if reports:
        snapshot = await patiently(partial(_with_failures, repo, snapshot))  # its logs are cached
        if not is_newest:
            snapshot = await patiently(partial(_with_own_changes, repo, snapshot))
        main = replace(snapshot.main, coverage=tracking.coverage)
        if pull.merged:
            main = _before(main, await patiently(partial(entered_at, repo, pull.number)))
    snapshot, blamer = replace(snapshot, main=main), Blamer(repo, tracking, found.gaps)
    verdicts = sorted(decide(snapshot).verdicts, key=lambda each: list(Why).index(each.why))
    for group in render.alike(verdicts):
        first, explained = group[0], _explain(snapshot, group, every)
        if first.why is Why.NOT_RUN and not into_main:
            explained = replace(explained, reason=NOT_INTO_MAIN)
        failure = await _on_main(repo, first, board)
        is_current, since = first.why is not Why.FIXED, _since(snapshot, first, failure)
        if since:
            keys = {run.job.key for run in main.history.runs if run.job.url == since.url}
            since = await repo.db.read(hedged, repo.ref.id, since, keys)
        if first.why is Why.FAILING and since and _cannot_inherit(snapshot, since):
            reason = NOT_INHERITED.format(run=since.sha[:7])
            explained = replace(explained, verdict=OnMain.UNKNOWN, reason=reason)
            failure, is_current = None, False  # main's suspects are not in the branch
        found.causes.append(
            replace(
                explained,
                since=since,
                issue=await issue_link(repo, tracking, first.issue),
                issues_read=tracking.complete,
                blame=await blamer.blame(failure, first.issue if is_current else None),
            )
        )
    return found


def _before(main: MainSide, merged_at: int | None) -> MainSide:
    """A failure that main got from a pull request must not excuse that pull request."""
    runs = tuple(run for run in main.history.runs if merged_at and run.position < merged_at)
    return replace(main, history=replace(main.history, runs=runs, head=(merged_at or 1) - 1))


def _cannot_inherit(snapshot: Snapshot, since: Since) -> bool:
    """A branch is built as it stands, without what main has gained since."""
    return not (snapshot.pull.number or since.at_least) and (snapshot.base or 0) < since.position


async def _with_failures(repo: RepoContext, snapshot: Snapshot) -> Snapshot:
    if snapshot.pull.number:
        return await with_failures(repo, snapshot)
    failed = [each for each in snapshot.jobs if each.build.disclosable]
    logs = {e.job.url: await read_log(repo, e.build, e.job) for e in failed[:MAX_LOGS]}
    failures = [
        (test, causes_of_test(test, log.causes) if test else log.causes)
        for log in logs.values()
        if isinstance(log, Report)
        for test in failed_tests(log)[:MAX_TESTS] or (None,)
    ]
    if not snapshot.logs:  # the first time, main has not been read yet
        return replace(snapshot, logs=logs)
    names = {each.job.key.name for each in failed}
    main = await repo.db.read(store.main_side, repo.ref.id, 0, names, failures, repo.now())
    return replace(snapshot, main=main)


async def _with_own_changes(repo: RepoContext, snapshot: Snapshot) -> Snapshot:
    """Of the commit that was built: a pull request's list of files is that of its newest."""
    pull = snapshot.pull
    base = (pull.merged and pull.base_sha) or repo.repository.default_branch
    compared = await repo.api.compare(base, pull.sha)
    if compared is None or compared.merge_base is None:
        return replace(snapshot, paths=None)
    paths = tuple(path for f in compared.files for path in (f.path, f.previous_path) if path)
    return replace(
        snapshot,
        base=await position_of(repo, compared.merge_base),
        paths=paths if len(compared.files) < MAX_COMPARED else None,
    )


def _explain(snapshot: Snapshot, group: Sequence[Verdict], every: Sequence[PullJob]) -> Explanation:
    first = group[0]
    heading, wording = render.REASONS[first.why]
    label, url = first.shown_by or ("", None)
    reason = wording.format(run=label, issue=f"#{first.issue}")
    if first.why is Why.PRIVATE:
        return Explanation(
            OnMain.UNKNOWN, reason, None, (), (JobLink(None, first.job.job.url),), ""
        )
    if isinstance(log := snapshot.logs.get(first.job.job.url), LogState):
        reason = log_problem(log)
    jobs = tuple(dict.fromkeys(JobLink(e.job.job.key.name, e.job.job.url) for e in group))
    names = [each.job.key.name for each in every if each.build.disclosable]
    unwell = {each.job.key.name for each in every if each.job.state is not JobState.PASSED}
    return Explanation(
        OnMain.FIXED if first.why is Why.FIXED else _VERDICTS[heading],
        reason,
        next(iter(first.causes), None),
        tuple(dict.fromkeys(each.test for each in group if each.test)),
        jobs,
        name_legs((each.job.job.key.name for each in group), names, unwell),
        url,
    )


async def _on_main(repo: RepoContext, verdict: Verdict, board: list[Failure]) -> Failure | None:
    """The one that the verdict has found to be the same. A flake has no beginning."""
    like, test = verdict.like, verdict.test
    if like is None or verdict.why in (Why.FLAKY, Why.FLAKY_ELSEWHERE, Why.EVERY_TRY):
        return None
    past = await repo.db.read(past_of, repo.ref.id, like.job)
    for failure in (*board, *by_causes([past.failing] if past else [])):
        for job, finding in failure.parts:
            if job.url == like.job.url and (test is None or any(map(test.overlaps, finding.tests))):
                return failure
    return None


def _since(snapshot: Snapshot, verdict: Verdict, failure: Failure | None) -> Since | None:
    """Where the note names the first run, it is that one: another leg may have begun earlier."""
    if verdict.why not in (Why.FAILING, Why.FAILED_FIRST) or verdict.shown_by is None:
        return since_of(failure) if failure else None
    run = next(run for run in snapshot.main.history.runs if run.job.url == verdict.shown_by[1])
    parts = failure.parts if failure else ()
    at_least = not any(f.streak.after_pass for job, f in parts if job.key == run.job.key)
    return Since(run.position, run.build.sha, finish_time(run), run.job.url, at_least)
