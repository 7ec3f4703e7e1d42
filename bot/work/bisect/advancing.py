"""Takes up requests, and keeps a search going while it still makes sense."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from bot.comments import bisect as wording
from bot.model import History
from bot.store import bisects as store
from bot.triage.bisect import Bisection, Ending, Refusal, Search, open_search
from bot.triage.suspects import Blame
from bot.triage.verdict import Verdict
from bot.work.bisect.driver import Driver
from bot.work.commands import BisectRequest
from bot.work.scope import Scope


async def advance_bisect(
    scope: Scope,
    number: int,
    requests: Sequence[BisectRequest],
    *,
    blame: Blame,
    history: History,
    verdict: Verdict,
    signatures: frozenset[str],
    is_open: bool,
    paths: Mapping[str, str] = MappingProxyType({}),
) -> Bisection:
    """`signatures` are the report's, and `paths` the repository's own names for its test files."""
    stored = state = await scope.db.read(store.load, scope.ref.id, number)
    for request in requests:
        if request.comment_id <= stored.last_request:
            continue
        search, running = state.search, state.search is not None and state.search.ending is None
        if request.cancel:
            reply = (True, "") if running else (False, wording.NOTHING_TO_CANCEL)
            search = search.ended(Ending.CANCELLED, request.by) if search and running else search
        elif running:
            reply = (True, wording.ALREADY_RUNNING)
        else:
            opened = open_search(request.by, blame, history, verdict, signatures)
            opened = _permitted(scope, opened) if is_open else Refusal.CLOSED
            if isinstance(opened, Refusal):
                reply = wording.refusal_reply(opened, blame, verdict, paths, scope.rules)
            else:
                search, reply = opened, (True, "")
        state = store.BisectState(search, request.comment_id, reply)
    if state.search:
        state = replace(state, search=_reconsidered(state.search, verdict, is_open))
    if state != stored and not scope.dry_run:
        await scope.db.run(store.save, scope.ref.id, number, state)
    bisection = Bisection(state.search, reply=state.reply)
    if state.search and not state.search.ending and not scope.dry_run:
        bisection = await Driver(scope, number, state, state.search, history).drive()
    if requests and bisection.search and bisection.reply == (True, ""):
        bisection = replace(bisection, reply=wording.start_reply(bisection.search, scope.rules))
    return _as_it_stands(bisection, blame, verdict)


def _permitted(scope: Scope, opened: Search | Refusal) -> Search | Refusal:
    if isinstance(opened, Refusal) or opened.ending:
        return opened
    if "buildkite" not in scope.providers:
        return Refusal.NOT_BUILDKITE
    budget = scope.rules.bisect
    return opened if budget.runs_per_issue and budget.runs_per_day else Refusal.TURNED_OFF


def _reconsidered(search: Search, verdict: Verdict, is_open: bool) -> Search:
    if search.ending:
        return search
    if not is_open or all(row.lane.test != search.subject.test for row in verdict.progress):
        return search.ended(Ending.ABANDONED)
    return search.ended(Ending.FLAKY) if verdict.flakiness else search


def _as_it_stands(bisection: Bisection, blame: Blame, verdict: Verdict) -> Bisection:
    """A result holds only for its own streak of failures, and people outrank it."""
    search = bisection.search
    if search is None or search.ending is None:
        return bisection
    window = {each.sha for each in blame.candidates}
    if window and window.isdisjoint(each.sha for each in search.commits):
        return replace(bisection, search=None)
    if search.culprit and verdict.flakiness:
        return replace(bisection, search=search.ended(Ending.FLAKY))
    if search.culprit and search.culprit.pull not in blame.cleared:
        return replace(bisection, culprit=search.culprit.sha)
    return bisection
