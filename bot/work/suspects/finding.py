"""From an issue's report and history to its window and suspects."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

import structlog
from pydantic import TypeAdapter

from bot.model import History, Report
from bot.store.history import facts
from bot.store.history.chain import MainCommit
from bot.triage.commands import Overrides
from bot.triage.suspects import Blame, Candidate, Silence, Suspect, Window, WindowKind
from bot.triage.suspects.naming import hinted_paths, is_infrastructure, opinions, with_ranking
from bot.triage.suspects.ranking import VERSION, rank
from bot.triage.suspects.window import Span, span_of_results
from bot.triage.verdict import Verdict
from bot.work.history.shared import TROUBLE, may_pass, recall, remember
from bot.work.scope import Scope
from bot.work.suspects.locating import commits_of, span_from_report
from bot.work.suspects.reading import as_listed, read_changes, read_sources

MAX_COMMITS = 400  # in a window that is ranked
RANKED_HERE = 50_000  # characters of patches; more would hold up webhooks
RANKING_KEPT = timedelta(days=7)

log = structlog.get_logger()


@dataclass(frozen=True, slots=True)
class _Ranking:
    candidates: tuple[Candidate, ...]
    suspects: tuple[Suspect, ...]


_RANKING = TypeAdapter(_Ranking)


async def find_suspects(
    scope: Scope,
    *,
    report: Report,
    history: History,
    verdict: Verdict,
    overrides: Overrides,
    reported_at: datetime,
    signatures: frozenset[str],
    blamed_in_thread: Iterable[int],
    reported_head: int | None = None,
) -> Blame:
    """Trouble with GitHub gives what is known so far, marked as incomplete."""
    blame = opinions(report, overrides, blamed_in_thread)
    if not (report.tests or report.jobs or report.causes or verdict.progress):
        return blame
    try:
        span = span_of_results(report, history, verdict, signatures, reported_at)
        if span is None or span.kind is not WindowKind.RESULTS:
            if not history.complete:
                return blame  # a pass may yet turn up, and with it another window
            span = await span_from_report(scope, report, verdict, span, reported_at, reported_head)
        commits = await commits_of(scope, span) if span else []
        if span is None or not commits:
            return blame
        blame = _with_window(blame, span, commits, report)
        if blame.silence is not Silence.UNREAD:
            return blame
        jobs = [*report.jobs, *(row.lane.job_name or "" for row in verdict.progress)]
        hints = hinted_paths(scope.rules.suspects.path_hints, list(filter(None, jobs)))
        cleared = {said.value for said in overrides.not_suspects}
        ranking = await _ranking(scope, report, commits, hints, cleared)
    except (*TROUBLE, ChildProcessError) as error:
        log.warning("could not read the commits to rank", error=str(error))
        return replace(blame, complete=not may_pass(error))
    if ranking is None:
        return replace(blame, complete=False)
    pulls = {each.pull for each in ranking.candidates}
    blame = replace(
        blame, candidates=ranking.candidates, cleared=tuple(sorted(cleared & pulls)), silence=None
    )
    return with_ranking(blame, span, ranking.suspects)


def _with_window(blame: Blame, span: Span, commits: Sequence[MainCommit], report: Report) -> Blame:
    """Its silence is UNREAD if the window is worth ranking."""
    bad = commits[-1].sha
    if span.silence is Silence.SAME_COMMIT:
        return replace(blame, window=Window(span.kind, bad, bad), silence=span.silence)
    silence = Silence.INFRASTRUCTURE if is_infrastructure(report) else span.silence
    return replace(
        blame,
        window=Window(span.kind, commits[0].parent, bad, span.uncertain),
        candidates=tuple(map(as_listed, commits)),
        silence=silence or (Silence.TOO_LONG if len(commits) > MAX_COMMITS else Silence.UNREAD),
    )


async def _ranking(
    scope: Scope,
    report: Report,
    commits: Sequence[MainCommit],
    hints: Sequence[str],
    cleared: Collection[int],
) -> _Ranking | None:
    """Kept, as every build and comment brings another look and few of them change the inputs."""
    report = replace(report, results={})
    key = facts.key(
        "ranking", VERSION, commits[0].sha, commits[-1].sha, report, hints, sorted(cleared)
    )
    if stored := await recall(scope, key):
        return _RANKING.validate_python(stored)
    changes = await read_changes(scope, commits)
    if changes is None:
        return None
    sources = await read_sources(scope, report, commits[-1].sha)
    inputs = report, [c for c in changes if c.candidate.pull not in cleared], sources, hints
    size = sum(len(file.patch or file.path) for change in changes for file in change.files)
    suspects = await scope.services.compute(rank, *inputs) if size > RANKED_HERE else rank(*inputs)
    ranking = _Ranking(tuple(change.candidate for change in changes), suspects)
    await remember(scope, key, _RANKING.dump_python(ranking, mode="json"), RANKING_KEPT)
    return ranking
