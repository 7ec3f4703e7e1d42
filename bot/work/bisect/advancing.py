"""Takes up requests, and keeps a search going while it still makes sense."""

from collections.abc import Sequence
from dataclasses import replace

from bot.comments import bisect as wording
from bot.store import bisects as store
from bot.triage.bisect import (
    Bisection,
    Doubt,
    Ending,
    Finding,
    Refusal,
    Search,
    Step,
    open_search,
    read_finding,
)
from bot.triage.evidence import signatures_on_main
from bot.triage.plan import Plan, Transition, Triage
from bot.triage.suspects import WindowKind
from bot.work import tasks
from bot.work.bisect.driver import Driver
from bot.work.commands import BisectRequest
from bot.work.scope import Scope

TAKEN_UP = (True, "")


async def with_bisect(scope: Scope, plan: Plan, requests: Sequence[BisectRequest]) -> Plan:
    """This may start a job, so it is no part of planning, and not for dry runs."""
    triage = plan.triage
    stays_open = plan.transition is Transition.REOPEN if plan.transition else triage.is_open
    stored = await scope.db.read(store.load, scope.ref.id, triage.number)
    state = _after_requests(scope, triage, stored, requests, stays_open)
    if state.search:
        state = replace(state, search=_reconsidered(state.search, triage, stays_open))
    if state != stored:
        await scope.db.run(store.save, scope.ref.id, triage.number, state)
    bisection = Bisection(state.search)
    if state.search and not state.search.ending:
        bisection = await Driver(scope, triage.number, state, state.search, triage.history).drive()
    if bisection.look_again_at:
        delay = (bisection.look_again_at - scope.now()).total_seconds()
        await scope.queue.put(tasks.reconcile_issue(scope.ref, triage.number), delay=max(delay, 1))
    replies = dict(state.replies)
    if bisection.search and requests and replies[requests[-1].comment_id] == TAKEN_UP:
        replies[requests[-1].comment_id] = wording.start_reply(bisection.search, scope.rules)
    bisection = replace(_as_it_stands(bisection, triage), replies=replies)
    blame = triage.blame.with_culprit(bisection.culprit) if bisection.culprit else triage.blame
    return replace(plan, triage=replace(triage, bisection=bisection, blame=blame))


def _after_requests(
    scope: Scope,
    triage: Triage,
    stored: store.BisectState,
    requests: Sequence[BisectRequest],
    is_open: bool,
) -> store.BisectState:
    search, replies = stored.search, {}
    for request in requests:
        running = search if search and not search.ending else None
        if request.comment_id in stored.replies:
            reply = stored.replies[request.comment_id]
        elif request.cancel and running:
            search, reply = running.ended(Ending.CANCELLED, request.by), TAKEN_UP
        elif request.cancel:
            reply = False, wording.NOTHING_TO_CANCEL
        elif running:
            reply = True, wording.ALREADY_RUNNING
        elif isinstance(opened := _open(scope, triage, request.by, is_open), Refusal):
            reply = wording.refusal_reply(opened, triage)
        else:
            search, reply = opened, TAKEN_UP
        replies[request.comment_id] = reply
    return store.BisectState(search, replies)


def _open(scope: Scope, triage: Triage, by: str, is_open: bool) -> Search | Refusal:
    if not is_open:
        return Refusal.CLOSED
    signatures = signatures_on_main(triage.evidence.report, triage.history)
    opened = open_search(by, triage.blame, triage.history, triage.verdict, signatures)
    if isinstance(opened, Refusal) or opened.ending:
        return opened
    if "buildkite" not in scope.providers:
        return Refusal.NOT_BUILDKITE
    budget = scope.rules.bisect
    return opened if budget.runs_per_issue and budget.runs_per_day else Refusal.TURNED_OFF


def _reconsidered(search: Search, triage: Triage, is_open: bool) -> Search:
    if search.ending in (None, Ending.FOUND) and (wavered := _wavered(search, triage)):
        flaky = wavered.finding is Finding.FLAKY
        return search.after(wavered).ended(Ending.FLAKY if flaky else Ending.CONTRADICTED)
    if search.ending:
        return search
    if not (is_open and _is_tracked(search, triage)):
        return search.ended(Ending.ABANDONED)
    return search.ended(Ending.FLAKY) if triage.verdict.flakiness else search


def _is_tracked(search: Search, triage: Triage) -> bool:
    return any(row.lane.test == search.subject.test for row in triage.verdict.progress)


def _wavered(search: Search, triage: Triage) -> Step | None:
    """A commit on which a retry or another build has since given the opposite result."""
    for step in search.steps:
        if step.finding in (Finding.GOOD, Finding.BAD):
            now = read_finding(search.subject, step.sha, triage.history.runs)
            if now and now.finding in {Finding.BAD, Finding.FLAKY} - {step.finding}:
                return now
    return None


def _doubt(search: Search, triage: Triage) -> Doubt | None:
    if search.old_pass and search.culprit == search.commits[1] and search.commits[2:]:
        return Doubt.OLD_PASS
    failing = {step.sha for step in search.steps if step.finding is Finding.BAD}
    on_main = sum(len(row.lane.failures) for row in triage.verdict.progress)
    return Doubt.LONE_FAILURE if len(failing) < 2 and on_main < 2 else None


def _as_it_stands(bisection: Bisection, triage: Triage) -> Bisection:
    """A result holds only for its own streak of failures, and people outrank it."""
    search = bisection.search
    if search is None or search.ending is None:
        return bisection
    window = {each.sha for each in triage.blame.candidates}
    if window and window.isdisjoint(each.sha for each in search.commits):
        return replace(bisection, search=None)
    if search.culprit and triage.verdict.flakiness:
        return replace(bisection, search=search.ended(Ending.FLAKY))
    if search.culprit is None:
        return bisection
    if triage.verdict.progress and not _is_tracked(search, triage):
        return replace(bisection, search=None)
    by_results = triage.blame.window and triage.blame.window.kind is WindowKind.RESULTS
    if by_results and search.culprit.sha not in window:
        return replace(bisection, search=search.ended(Ending.CONTRADICTED))
    if search.culprit.pull in {said.value for said in triage.overrides.not_suspects}:
        return bisection
    return replace(bisection, culprit=search.culprit.sha, doubt=_doubt(search, triage))
