"""Which failures get an issue now, which wait in the list, and which have one. No I/O."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.features.filing import render
from bot.features.filing.matching import goes_on, is_about, is_dismissed, is_too_soon, print_of
from bot.features.filing.snapshot import Existing, Filed, FilingState, Snapshot
from bot.history.model.unreported import Failure
from bot.writes.markers import FILED, WAITING
from bot.writes.plan import EditIssue, FileIssue, FinishIssue, Transition, earliest

DAY = timedelta(hours=24)
LATE_WRITE = timedelta(seconds=30)  # a request that got no answer may still be carried out
AFTER_REFUSAL = timedelta(hours=6)


@dataclass(frozen=True, slots=True)
class FilingPlan:
    writes: tuple[FileIssue | EditIssue, ...] = ()
    consult: tuple[tuple[int, str], ...] = ()  # issues to look at first, each with a failure's run
    wake_at: datetime | None = None
    has_list: bool = False
    counts_runs: bool = False  # one more failed run may change it


def decide(snapshot: Snapshot) -> FilingPlan:
    if (until := _paused_until(snapshot)) and until > snapshot.now:
        return FilingPlan(wake_at=until, has_list=snapshot.state.has_list)
    issues, rules = _with_stored_keys(snapshot), snapshot.rules.filing
    free, consult, counts_runs = [], list[tuple[int, str]](), False
    for failure in snapshot.failures:
        own, run = print_of(failure), failure.jobs[0].url
        about = [i for i in issues if i.kind != WAITING and is_about(i, failure, own)]
        if _is_spoken_for(snapshot, failure, about):
            continue
        if any(is_too_soon(issue, failure, rules) for issue in about):
            counts_runs = True
            continue
        asked = [(issue.number, run) for issue in _with_a_say(snapshot, about)]
        consult += [each for each in asked if each not in snapshot.consulted]
        free.append(failure)
    if consult:
        return FilingPlan(consult=tuple(dict(consult).items()), has_list=snapshot.state.has_list)
    recent = _filed_today(snapshot)
    room = max(0, rules.per_day - len(recent))
    filings = [_file(snapshot, failure) for failure in free[:room]]
    waiting = free[room:]
    listing, listed_at = _keep_list(snapshot, waiting)
    room_at = min(recent, default=snapshot.now) + DAY if waiting else None
    wake_at = earliest(room_at, listed_at)
    return FilingPlan((*filings, *listing), (), wake_at, bool(waiting), counts_runs)


def unanswered(state: FilingState, now: datetime) -> list[Filed]:
    """Requests that GitHub may have carried out."""
    return [f for f in state.filed if not (f.number or f.refused) and f.at > now - DAY]


def to_finish(snapshot: Snapshot) -> list[FinishIssue]:
    """A lost reply or a crash leaves an issue untriaged, and perhaps without its label."""
    label = snapshot.rules.labels.trigger
    return [
        FinishIssue(
            issue.number, None if issue.labelled else label, replace(asked, number=issue.number)
        )
        for asked in unanswered(snapshot.state, snapshot.now)
        if (issue := _answer_to(asked, snapshot))
    ]


def _paused_until(snapshot: Snapshot) -> datetime | None:
    """An issue whose request got no answer is either found, or given time to appear."""
    return max(
        (
            each.at + (AFTER_REFUSAL if each.refused else LATE_WRITE)
            for each in snapshot.state.filed
            if each.number is None and not _answer_to(each, snapshot)
        ),
        default=None,
    )


def _answer_to(asked: Filed, snapshot: Snapshot) -> Existing | None:
    kind, known = FILED if asked.keys else WAITING, {each.number for each in snapshot.state.filed}
    alike = (i for i in snapshot.issues if i.kind == kind and i.closed_at is None)
    return next((i for i in alike if i.number not in known and i.keys >= set(asked.keys)), None)


def _with_stored_keys(snapshot: Snapshot) -> list[Existing]:
    """Whoever rewrites an issue's body takes its marker out."""
    keys = {each.number: each.keys for each in snapshot.state.filed}
    return [replace(i, keys=i.keys.union(keys.get(i.number, ()))) for i in snapshot.issues]


def _is_spoken_for(snapshot: Snapshot, failure: Failure, about: Sequence[Existing]) -> bool:
    if any(issue.closed_at is None or is_dismissed(issue, failure) for issue in about):
        return True
    # To close the list, or to delete an issue, is to dismiss what it was about.
    keys, known = set(failure.keys), {issue.number for issue in snapshot.issues}
    gone = (f for f in snapshot.state.filed if f.number and f.number not in known)
    times = [each.at for each in gone if keys.intersection(each.keys)]
    times += [i.closed_at for i in _lists(snapshot) if i.closed_at and keys & i.keys]
    return any(goes_on(failure, at) for at in times)


def _with_a_say(snapshot: Snapshot, about: Sequence[Existing]) -> list[Existing]:
    """Open issues that may turn out to cover it, and closed ones that it may reopen."""
    since = snapshot.now - timedelta(days=snapshot.rules.close.reopen_days)
    unknown = (issue for issue in snapshot.issues if not (issue.closed_at or issue.triaged))
    lately = (issue for issue in about if issue.closed_at and issue.closed_at > since)
    return [issue for issue in (*unknown, *lately) if issue.wanted]


def _filed_today(snapshot: Snapshot) -> list[datetime]:
    times = {each.number: each.at for each in snapshot.state.filed if each.number and each.keys}
    times = {i.number: i.created_at for i in snapshot.issues if i.kind == FILED} | times
    return [at for at in times.values() if at > snapshot.now - DAY]


def _file(snapshot: Snapshot, failure: Failure) -> FileIssue:
    title, body = render.title(failure, snapshot), render.body(failure, snapshot)
    return _filing(snapshot, title, body, failure.keys[: render.MAX_KEYS])


def _filing(snapshot: Snapshot, title: str, body: str, keys: tuple[str, ...]) -> FileIssue:
    intent, label = Filed(keys, snapshot.now), snapshot.rules.labels.trigger or ""
    return FileIssue(
        title,
        body,
        label,
        intent,
        lambda number: replace(intent, number=number, refused=not number),
    )


def _lists(snapshot: Snapshot) -> list[Existing]:
    return sorted((i for i in snapshot.issues if i.kind == WAITING), key=lambda i: -i.number)


def _keep_list(
    snapshot: Snapshot, waiting: Sequence[Failure]
) -> tuple[list[FileIssue | EditIssue], datetime | None]:
    """One list is open at a time, and at most one is filed in a day."""
    body, lists = render.waiting_list(waiting, snapshot), _lists(snapshot)
    if current := next((each for each in lists if each.closed_at is None), None):
        if not waiting:
            return [EditIssue(current.number, body, Transition.CLOSE)], None
        return [EditIssue(current.number, body)] * (body not in current.text), None
    if not waiting:
        return [], None
    if lists and lists[0].created_at > snapshot.now - DAY:
        if lists[0].keys:  # a person closed it
            return [], lists[0].created_at + DAY
        return [EditIssue(lists[0].number, body, Transition.REOPEN)], None
    return [_filing(snapshot, render.waiting_title(snapshot), body, ())], None
