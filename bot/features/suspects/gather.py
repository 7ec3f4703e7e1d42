"""From an issue's report and history to its window and suspects."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import structlog
from pydantic import TypeAdapter

from bot.context.pool import OverBudget
from bot.context.repo import RepoContext
from bot.db import cache
from bot.errors import TROUBLE, may_pass
from bot.features.commands.overrides import Overrides
from bot.features.suspects.additions import added_by
from bot.features.suspects.blame import Blame, NoSuspect, Suspect, Window, WindowCommit, WindowKind
from bot.features.suspects.changes import Change
from bot.features.suspects.decide import (
    hinted_paths,
    is_infrastructure,
    opinions,
    with_ranking,
    with_window,
)
from bot.features.suspects.differences import Drift
from bot.features.suspects.drift.decide import compare
from bot.features.suspects.ranking import VERSION, rank
from bot.features.suspects.reverts import fates
from bot.features.suspects.store import Changes, as_listed, merged_pulls, read_changes, read_sources
from bot.features.suspects.window import Span, span_of_results, span_up_to
from bot.history.model.series import Results
from bot.history.store import builds, chain, runs
from bot.history.store.chain import MainCommit
from bot.history.sync.commits import entered_at, extend_back, head
from bot.history.sync.environments import read_environments
from bot.history.sync.logs import read_now
from bot.model import Cause, History, LogState, Report
from bot.model.environment import Environment

MAX_COMMITS = 400  # in a window that is ranked
RANKED_HERE = 50_000  # characters of patches; more would hold up webhooks
RANKING_KEPT = timedelta(days=7)

MAX_PAGES = 5  # of older commits, for each end of a window
NOT_ON_MAIN = timedelta(hours=6)  # until a commit that a report names is looked for again

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class _Question:
    report: Report
    hints: Sequence[str]
    cleared: Collection[int]
    environments: tuple[Environment, Environment] | None
    causes: Sequence[Cause]


@dataclass(frozen=True, slots=True)
class _Ranking:
    candidates: tuple[WindowCommit, ...]
    suspects: tuple[Suspect, ...]
    complete: bool
    adder: str | None
    drift: Drift


_RANKING = TypeAdapter(_Ranking)


async def find_suspects(
    repo: RepoContext,
    *,
    report: Report,
    history: History,
    results: Results,
    overrides: Overrides,
    reported_at: datetime,
    signatures: frozenset[str],
    blamed_in_thread: Iterable[int],
    reported_head: int | None = None,
) -> Blame:
    """Trouble with GitHub gives what is known so far, marked as incomplete."""
    blame = opinions(report, overrides, blamed_in_thread)
    cleared = {said.value for said in overrides.not_suspects}
    blamed, blame = blame.blamed_pulls, replace(blame, blamed_pulls=())
    try:
        blame = replace(blame, blamed_pulls=await merged_pulls(repo, blamed))
        if not (report.tests or report.jobs or report.causes or results.series):
            return blame
        span = span_of_results(report, history, results, signatures, reported_at)
        if span is None or span.kind is not WindowKind.RESULTS:
            if not history.complete:
                return blame  # a pass may yet turn up, and with it another window
            span = await span_from_report(repo, report, results, span, reported_at, reported_head)
        commits = await commits_of(repo, span) if span else []
        if span is None or not commits:
            return blame
        blame = _unranked(blame, span, commits, report)
        if blame.no_suspect is NoSuspect.INFRASTRUCTURE:
            return blame
        logs, causes = await _environments(repo, span), _causes(span, history, signatures, report)
        if blame.no_suspect is not NoSuspect.UNREAD:
            between: list[Change] | None = [] if span.start == span.end else None
            return replace(blame, drift=compare(logs, causes, between))
        jobs = [*report.jobs, *(series.job_name or "" for series in results.series)]
        hints = hinted_paths(repo.rules.suspects.path_hints, list(filter(None, jobs)))
        question = _Question(replace(report, results={}), hints, sorted(cleared), logs, causes)
        ranking = await _ranking(repo, question, commits)
        if ranking and await _may_have_passed(repo, span, commits, ranking.adder):
            span = replace(span, passed_before=True)
        later = await repo.db.read(chain.reverts_after, repo.ref.id, span.end)
        blame = replace(blame, fates=fates(span, commits, later))
    except (*TROUBLE, ChildProcessError) as error:
        log.warning("could not read the commits to rank", error=str(error))
        return replace(blame, complete=not may_pass(error))
    except OverBudget:
        return replace(blame, no_suspect=NoSuspect.TOO_LONG)
    if ranking is None:
        return replace(blame, complete=False)
    blame = with_window(blame, span, commits[0].parent, ranking.candidates, cleared)
    blame = replace(blame, complete=ranking.complete, drift=ranking.drift)
    return with_ranking(blame, span, report, ranking.suspects, ranking.adder)


def _unranked(blame: Blame, span: Span, commits: Sequence[MainCommit], report: Report) -> Blame:
    """Its silence is UNREAD if the window is worth ranking."""
    if span.no_suspect is NoSuspect.SAME_COMMIT:
        both = commits[-1].sha
        return replace(blame, window=Window(span.kind, both, both), no_suspect=span.no_suspect)
    no_suspect = NoSuspect.TOO_LONG if len(commits) > MAX_COMMITS else NoSuspect.UNREAD
    if is_infrastructure(report) or span.no_suspect is NoSuspect.INFRASTRUCTURE:
        no_suspect = NoSuspect.INFRASTRUCTURE
    elif span.no_suspect and not report.tests:  # else one of the changes may have added the test
        no_suspect = span.no_suspect
    blame = with_window(blame, span, commits[0].parent, tuple(map(as_listed, commits)), ())
    return replace(blame, no_suspect=no_suspect)


async def _may_have_passed(
    repo: RepoContext, span: Span, commits: Sequence[MainCommit], adder: str | None
) -> bool:
    """If the job is newer than the test, others may have run it, whose green logs are unread."""
    added = next((each.position for each in commits if each.sha == adder), None)
    if added is None or (began := span.job_began) is None:
        return False
    since = began.build.ref.pipeline, added, began.position - 1
    return await repo.db.read(runs.any_passed, repo.ref.id, *since)


async def _environments(repo: RepoContext, span: Span) -> tuple[Environment, Environment] | None:
    if not (span.green and span.red):
        return None
    if span.green.log is LogState.UNREAD and span.green.build.disclosable:
        # With its results too, or an issue would soon download it again.
        green = span.green.build.ref, [span.green.job.id]
        if stored := await repo.db.read(builds.get, repo.ref.id, *green):
            await read_now(repo, list(stored[1]))
    return await read_environments(repo, span.green, span.red)


def _causes(
    span: Span, history: History, signatures: frozenset[str], report: Report
) -> Sequence[Cause]:
    """As the first failure's log has them, since people cut the frames of libraries."""
    own = sorted(span.red.signatures & signatures & history.causes.keys()) if span.red else ()
    return sorted((history.causes[key] for key in own), key=lambda c: c.wrapper) or report.causes


async def _ranking(
    repo: RepoContext, question: _Question, commits: Sequence[MainCommit]
) -> _Ranking | None:
    """Kept, as every build and comment brings another look and few of them change the inputs."""
    logs = [each.url for each in question.environments or ()]
    asked = question.report, question.hints, question.cleared, logs
    key = cache.key("ranking", VERSION, commits[0].sha, commits[-1].sha, *asked)
    if stored := await repo.cached(key):
        return _RANKING.validate_python(stored)
    changes = await read_changes(repo, commits)
    if changes is None:
        return None
    inputs = question, changes, await read_sources(repo, question.report, commits[-1].sha)
    size = sum(len(file.patch or file.path) for change in changes.each for file in change.files)
    pooled = size > RANKED_HERE
    ranking = await repo.services.pool.run(_examine, *inputs) if pooled else _examine(*inputs)
    if ranking.complete:
        await repo.cache(key, _RANKING.dump_python(ranking, mode="json"), RANKING_KEPT)
    return ranking


def _examine(question: _Question, changes: Changes, sources: Mapping[str, str]) -> _Ranking:
    report = question.report
    return _Ranking(
        tuple(each.candidate for each in changes.each),
        rank(report, changes.each, sources, question.hints, question.cleared),
        changes.complete,
        added_by(report.tests, changes.each),
        compare(question.environments, question.causes, changes.each),
    )


async def span_from_report(
    repo: RepoContext,
    report: Report,
    results: Results,
    seen: Span | None,
    reported_at: datetime,
    reported_head: int | None,
) -> Span | None:
    """`seen` is what the results give, if anything: a failure with no pass before it."""
    named = await _named_position(repo, report.failing_since) if report.failing_since else None
    if seen:
        # A test that failed "since" some commit did pass once, before the history begins.
        if named is None or named > seen.end or seen.no_suspect is NoSuspect.INFRASTRUCTURE:
            return seen
        return span_up_to(named, WindowKind.NAMED, results) or seen
    if named is not None and (span := span_up_to(named, WindowKind.NAMED, results)):
        return span
    end = await _newest_before(repo, reported_at, reported_head)
    return None if end is None else span_up_to(end, WindowKind.RECENT, results)


async def commits_of(repo: RepoContext, span: Span) -> list[MainCommit]:
    """Oldest first; fewer than the span's when main begins inside it."""
    span = replace(span, start=min(span.start, span.end - 1))
    for _ in range(MAX_PAGES):
        oldest = await repo.db.read(chain.tail, repo.ref.id)
        if oldest is None or oldest.position <= span.start + 1 or not await extend_back(repo):
            break
    return await repo.db.read(chain.between, repo.ref.id, span.start + 1, span.end)


async def _named_position(repo: RepoContext, change: str | int) -> int | None:
    key = cache.key("not-on-main", change)
    if await repo.cached(key):
        return None
    position = await entered_at(repo, change)
    if position is None:
        await repo.cache(key, True, NOT_ON_MAIN)
    return position


async def _newest_before(repo: RepoContext, moment: datetime, known_head: int | None) -> int | None:
    if await head(repo) is None:
        return None
    for _ in range(MAX_PAGES):
        landed = await repo.db.read(chain.landed_at, repo.ref.id, 0)
        last = max(landed) if known_head is None else known_head
        if early := [place for place, at in landed.items() if at <= moment and place <= last]:
            return max(early)
        if not await extend_back(repo):
            break
    return None
