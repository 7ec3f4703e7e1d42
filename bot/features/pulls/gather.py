"""Takes a snapshot of one pull request, reading no log that could not change its note."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from bot.context.repo import RepoContext
from bot.features.commands.definitions import Verb
from bot.features.commands.parser import Command, mentions, parse_commands
from bot.features.fixes import store as fixes
from bot.features.fixes.claims import claimed_issues
from bot.features.pulls import store
from bot.features.pulls.snapshot import PullState, Snapshot
from bot.github.threads import Comment, Issue, Pull, Thread, is_login
from bot.history.model.findings import causes_of_test
from bot.history.model.legs import matrix_of
from bot.history.model.pull_flakes import is_telling_retry
from bot.history.model.pull_jobs import MAX_TESTS, PullJob, failed_tests
from bot.history.sync.commits import position_of
from bot.history.sync.pull_runs import read_changes, read_log, read_retry, read_runs
from bot.model import Report
from bot.writes.markers import PULL_MARKER

MAX_LOGS, MAX_RETRIES = 24, 4  # for one commit
MAX_ASKED = 3  # the latest comments with the command that get a reaction


async def listed_pulls(repo: RepoContext) -> list[Pull]:
    """The newest open ones, for a single pass, which would pay for each of them anew."""
    services = repo.services
    if not services.serverless:
        return []
    if (listed := services.pulls.get(repo.ref.id)) is None:
        listed = services.pulls[repo.ref.id] = await repo.api.pulls()
    return listed


async def read_pull(repo: RepoContext, number: int) -> Pull | None:
    listed = (each for each in await listed_pulls(repo) if each.number == number)
    return next(listed, None) or await repo.api.pull(number)


async def gather(repo: RepoContext, pull: Pull, state: PullState, *, unchanged: bool) -> Snapshot:
    """If `unchanged`, it has no comments, and the commands and builds that were seen before."""
    issue = Issue.model_construct(
        id=0, number=pull.number, is_pull=True, created_at=repo.now(), locked=pull.locked
    )
    comments = () if unchanged else tuple(await repo.api.comments(pull.number))
    thread, seen = (
        Thread(issue, comments, login=await repo.services.github.login()),
        state.acknowledged,
    )
    asked = [each.id for each in comments if await _asks(repo, thread, each)][-MAX_ASKED:]
    snapshot = Snapshot(
        repo.now(),
        repo.repository,
        pull,
        thread,
        seen if unchanged else tuple(asked),
        seen,
        state.has_note and not any(_is_edited_note(repo, each, state) for each in comments),
    )
    if pull.base != repo.repository.default_branch:
        return snapshot
    runs = await read_runs(repo, pull, afresh=not unchanged)
    return replace(snapshot, builds=runs.builds, jobs=runs.jobs)


async def with_failures(repo: RepoContext, snapshot: Snapshot) -> Snapshot:
    """The logs, and what main knows of what they show."""
    pull, db, repo_id = snapshot.pull, repo.db, repo.ref.id
    failed = [each for each in snapshot.jobs if each.failed and each.build.disclosable]
    names = {each.job.key.name for each in failed}
    shown = bool(snapshot.asked or snapshot.had_note or snapshot.thread.marked(PULL_MARKER))
    if failed and not (shown or await db.read(store.may_excuse, repo_id, names, repo.now())):
        failed = []
    logs = {e.job.url: await read_log(repo, e.build, e.job) for e in _in_turn(failed)[:MAX_LOGS]}
    reports = [log for log in logs.values() if isinstance(log, Report)]
    retries = (e for e in snapshot.jobs if is_telling_retry(e, pull, repo.repository))
    for retry in list(retries)[:MAX_RETRIES]:
        logs |= await read_retry(repo, retry)
    if not any(isinstance(log, Report) for log in logs.values()):
        return replace(snapshot, logs=logs)
    changes = await read_changes(repo, pull)
    failures = [
        (test, causes_of_test(test, report.causes) if test else report.causes)
        for report in reports
        for test in failed_tests(report)[:MAX_TESTS] or (None,)
    ]
    texts = (pull.title, pull.body, *changes.messages)
    claimed = [number for text in texts for number in claimed_issues(text, repo.repository)]
    return replace(
        snapshot,
        logs=logs,
        base=await position_of(repo, changes.base) if changes.base else None,
        paths=changes.paths,
        fixes=frozenset((*claimed, *await db.read(fixes.issues_of, repo_id, pull.number))),
        main=await db.read(store.main_side, repo_id, pull.number, names, failures, repo.now()),
    )


def _is_edited_note(repo: RepoContext, comment: Comment, state: PullState) -> bool:
    """Under a shared login an edit breaks its seal, and its excuse would never be taken back."""
    edited, seen = comment.updated_at, state.commented_at
    is_unsealed = comment.has_marker(PULL_MARKER) and is_login(
        comment.author, repo.api.shared_login
    )
    return bool(is_unsealed and edited and seen and edited > seen)


def _in_turn(jobs: list[PullJob]) -> list[PullJob]:
    """One leg of each matrix, then a second of each, so that the limit leaves no job out."""
    turns: dict[str, Iterator[int]] = defaultdict(count)
    return sorted(jobs, key=lambda each: next(turns[matrix_of(each.job.key.name)]))


async def _asks(repo: RepoContext, thread: Thread, comment: Comment) -> bool:
    """Anyone may: it shows only what the logs do, in the one note."""
    body, prefix = comment.body, repo.rules.commands.prefix
    if thread.is_ours(comment.author) or not mentions(body, prefix):
        return False
    context = prefix, repo.repository
    said = await repo.services.pool.once(body, context, parse_commands, body, *context)
    return any(isinstance(each, Command) and each.verb is Verb.STATUS for each in said)
