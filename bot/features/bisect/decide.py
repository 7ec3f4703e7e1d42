"""Takes up requests, starts a search that is due, and says what its results amount to."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from bot.features.bisect import render as wording
from bot.features.bisect.opening import Bisectable, Refusal, is_due, open_search
from bot.features.bisect.results import with_results
from bot.features.bisect.search import ANSWERS, Bisection, Ending, Search
from bot.features.bisect.snapshot import BisectSnapshot, BisectState
from bot.features.bisect.walk import Walk
from bot.features.suspects.blame import Blame, NoSuspect, WindowKind
from bot.features.suspects.trials import FAILING
from bot.model import Probe
from bot.writes.plan import Save, StartResult, Write

NEXT_TURN = timedelta(minutes=10)
TAKEN_UP = (True, "")
_OUT_OF_RUNS = (Ending.NARROWED, Ending.BUDGET, Ending.UNSAFE)
_NOBODY = {
    Ending.WORLD: NoSuspect.OUTSIDE,
    Ending.EARLIER: NoSuspect.EARLIER,
    Ending.FLAKE: NoSuspect.FLAKE,
}


@dataclass(frozen=True, slots=True)
class BisectPlan:
    bisection: Bisection = field(default_factory=Bisection)
    writes: tuple[Write, ...] = ()
    wake_at: datetime | None = None
    lacks: tuple[Search, Probe] | None = None  # which the snapshot knows nothing of


def decide(
    issue: Bisectable, known: BisectSnapshot, started: Mapping[str, StartResult], now: datetime
) -> BisectPlan:
    """`started` has the results of the probes that this look's earlier plans began."""
    state = _after_requests(issue, known)
    if not state.declined and is_due(issue) and not _is_current(state.search, issue.blame):
        if known.others.busy:  # one breakage brings many issues, which would share out the budget
            saves = [Save(state)] if state != known.state else []
            return BisectPlan(Bisection(replies=state.replies), tuple(saves), now + NEXT_TURN)
        opened = open_search("", issue, known, state.search)
        state = state if isinstance(opened, Refusal) else replace(state, search=opened)
    if state.search is None:
        writes = (Save(state),) if state != known.state else ()
        return BisectPlan(Bisection(replies=state.replies), writes)
    walk = Walk(_reconsidered(state.search, issue), issue, known, started, now)
    while not walk.search.ending and walk.move():
        pass
    state, replies = replace(state, search=walk.search), dict(state.replies)
    if known.requests and replies[known.requests[-1].comment_id] == TAKEN_UP:
        replies[known.requests[-1].comment_id] = wording.start_reply(walk.search, issue.rules)
    saves = [Save(state)] if state != known.state else []
    search, tests = _as_it_stands(walk.search, issue), {each.test for each in issue.results.series}
    return BisectPlan(
        Bisection(search, replies, walk.paused, walk.unreachable, len(tests) > 1),
        (*walk.bookings, *saves, *walk.writes),
        None if walk.search.ending else walk.wake_at,
        walk.lacks,
    )


def with_bisect(blame: Blame, search: Search | None) -> Blame:
    """What runs have shown outranks every guess."""
    if search is None or search.ending in (Ending.FLAKY, Ending.NOT_REPRODUCED):
        return blame
    if search.ending and (why := _NOBODY.get(search.ending)):
        return replace(blame, no_suspect=why, culprit=())
    if search.culprit and search.is_proven:
        found = blame.with_culprit(search.culprit.sha)
        why = blame.excuse(search.culprit.sha) or NoSuspect.WEAK
        return found if found.culprit else replace(blame, no_suspect=why)
    return blame.without({each.sha for each in search.cleared})


def _after_requests(issue: Bisectable, known: BisectSnapshot) -> BisectState:
    search, declined, replies = known.state.search, known.state.declined, {}
    for request in known.requests:
        running = search if search and not search.ending else None
        declined = request.cancel
        if request.comment_id in known.state.replies:
            reply = known.state.replies[request.comment_id]
        elif request.cancel and running:
            search, reply = running.ended(Ending.CANCELLED, request.by), TAKEN_UP
        elif request.cancel:
            reply = False, wording.NOTHING_TO_CANCEL
        elif running:
            search, reply = replace(running, by=running.by or request.by), (True, wording.RUNNING)
        elif isinstance(opened := open_search(request.by, issue, known, search), Refusal):
            reply = wording.refusal_reply(opened, issue)
        else:
            search, reply = opened, TAKEN_UP
        replies[request.comment_id] = reply
    return BisectState(search, replies, declined)


def _reconsidered(search: Search, issue: Bisectable) -> Search:
    if not search.ending and not issue.is_open:
        return search.ended(Ending.CLOSED)
    if not _is_tracked(search, issue):
        return search if search.ending else search.ended(Ending.ABANDONED)
    updated = with_results(search, issue.results, issue.history)
    if search.ending is Ending.FOUND:
        return updated.ended(Ending.CONTRADICTED) if _contradicts(updated, search) else updated
    if search.ending is Ending.FLAKE:
        return updated if updated.is_flake else updated.ended(Ending.NOT_REPRODUCED)
    if search.ending in _OUT_OF_RUNS:  # a person's re-run may have settled it
        again = replace(updated, ending=None).concluded()
        return again if again.ending in ANSWERS else updated
    if search.ending:
        return search
    if _is_rewritten(search, issue):
        return search.ended(Ending.REWRITTEN)
    if not (search.by or issue.rules.bisect.auto):
        return updated.ended(Ending.CANCELLED, "the rules")
    if issue.blame.passed_since and not search.by:
        return updated.ended(Ending.PASSING)
    updated = updated.concluded()
    flaky = issue.results.intermittent and updated.ending is not Ending.FLAKE
    return updated.ended(Ending.FLAKY) if flaky else updated


def _contradicts(updated: Search, search: Search) -> bool:
    """A re-run has passed on the culprit, or failed before it."""
    cleared = {each.sha for each in search.cleared}
    before, now = (
        sum(step.sha in cleared and step.finding in FAILING for step in each.steps)
        for each in (search, updated)
    )
    return now > before or updated.cleared != search.cleared


def _is_rewritten(search: Search, issue: Bisectable) -> bool:
    """The history has only the runs of commits that main has."""
    last = search.commits[-1].sha
    had_run = any(step.sha == last and not step.probe for step in search.steps)
    return (
        had_run and issue.history.complete and all(r.build.sha != last for r in issue.history.runs)
    )


def _is_tracked(search: Search, issue: Bisectable) -> bool:
    return any(series.test == search.subject.test for series in issue.results.series)


def _is_current(search: Search | None, blame: Blame) -> bool:
    """A result holds only for its own streak of failures."""
    if search is None:
        return False
    window = {each.sha for each in blame.candidates}
    return not (search.ending and window and window.isdisjoint(c.sha for c in search.commits[1:]))


def _as_it_stands(search: Search, issue: Bisectable) -> Search | None:
    blame = issue.blame
    if not _is_current(search, blame):
        return None
    if search.ending in ANSWERS and issue.results.series and not _is_tracked(search, issue):
        return None
    if search.culprit is None:
        return search
    if issue.results.intermittent:
        return search.ended(Ending.FLAKY)
    by_results = blame.window and blame.window.kind is WindowKind.RESULTS
    ruled_out = by_results and search.culprit.sha not in {each.sha for each in blame.candidates}
    return search.ended(Ending.CONTRADICTED) if ruled_out else search
