"""Whether a bisect can begin, and with what."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.features.bisect.results import with_results
from bot.features.bisect.search import ANSWERS, Ending, Search
from bot.features.bisect.snapshot import BisectSnapshot
from bot.features.suspects.blame import Blame, NoSuspect, WindowCommit, WindowKind
from bot.features.suspects.trials import FAILING, PASSING, Subject, root_signatures, subject_of
from bot.history.model.observations import Observation
from bot.history.model.series import Results, Series
from bot.model import History
from bot.rules import Rules

# The ranking is wrong about half the time, so no commit starts far below the others.
EVEN_SHARE, RULED_OUT, PINNED = 0.5, 0.1, 1.0


class Refusal(StrEnum):
    CLOSED = "closed"
    FLAKY = "flaky"
    INFRASTRUCTURE = "infrastructure"
    SAME_COMMIT = "same-commit"
    STILL_READING = "still-reading"
    NO_WINDOW = "no-window"
    # These leave it to `git bisect`:
    NO_WORKFLOW = "no-workflow"
    NO_JOB = "no-job"
    TOO_LONG = "too-long"
    TURNED_OFF = "turned-off"


@dataclass(frozen=True, slots=True)
class Bisectable:
    """What a bisect needs to know of its issue."""

    number: int
    is_open: bool
    results: Results
    history: History
    blame: Blame
    signatures: frozenset[str]
    has_older_duplicate: bool
    paths: Mapping[str, str]
    rules: Rules


def is_due(issue: Bisectable) -> bool:
    """Whether to start unasked. Of several duplicates, only the oldest does."""
    blame = issue.blame
    settled = blame.culprit or blame.confirmed_twin or blame.new_test or blame.passed_since
    known = blame.complete and issue.history.complete and blame.repeated
    bounded = blame.window is not None and blame.window.kind is WindowKind.RESULTS
    return (
        issue.rules.bisect.auto and known and bounded and not (settled or issue.has_older_duplicate)
    )


def open_search(
    by: str, issue: Bisectable, known: BisectSnapshot, last: Search | None
) -> Search | Refusal:
    """It goes on from where the `last` ended."""
    providers = known.providers
    blame, history, window = issue.blame, issue.history, issue.blame.window
    if refusal := _pointless(blame, issue.results) if issue.is_open else Refusal.CLOSED:
        return refusal
    if window is None:
        return Refusal.NO_WINDOW if blame.complete and history.complete else Refusal.STILL_READING
    if not blame.candidates:
        return Refusal.TOO_LONG if blame.no_suspect is NoSuspect.TOO_LONG else Refusal.STILL_READING
    subject = _subject(issue, window.bad, providers)
    if subject is None:
        return Refusal.NO_JOB if history.complete else Refusal.STILL_READING
    base = [WindowCommit(window.good, None, "")] if window.good else []
    commits = (*base, *blame.candidates)
    search = Search(by, subject, commits, weights_of(blame, known.others.culprits)[1 - len(base) :])
    if last:
        search = _continuing(search, last)
    search = with_results(search, issue.results, history).concluded()
    if search.ending in (None, Ending.NARROWED) and subject.provider not in providers:
        return Refusal.NO_WORKFLOW
    allowed = issue.rules.bisect.runs_per_issue and issue.rules.bisect.runs_per_day
    return search if search.ending or allowed else Refusal.TURNED_OFF


def _continuing(search: Search, last: Search) -> Search:
    """What kept a commit from being tested may have been mended, so only results are kept.

    Whoever asks again after an answer doubts it, so that one starts afresh.
    """
    shas = {each.sha for each in search.commits}
    same = last.subject == search.subject and last.ending not in (*ANSWERS, Ending.NOT_REPRODUCED)
    kept = (s for s in last.steps if s.sha in shas and s.finding in (None, *PASSING, *FAILING))
    return replace(search, steps=tuple(kept) if same else (), probes=last.probes)


def _pointless(blame: Blame, results: Results) -> Refusal | None:
    if results.intermittent or (blame.window and blame.window.uncertain):
        return Refusal.FLAKY
    if blame.no_suspect is NoSuspect.INFRASTRUCTURE:
        return Refusal.INFRASTRUCTURE
    return Refusal.SAME_COMMIT if blame.no_suspect is NoSuspect.SAME_COMMIT else None


def weights_of(blame: Blame, culprits: Collection[str] = ()) -> tuple[float, ...]:
    """A rebased pull request's commits share its blame. `culprits` are other issues' own."""
    sizes = Counter(each.pull or each.sha for each in blame.candidates)
    ranked = {each.pull or each.sha: each for each in blame.suspects}
    pinned = {each.pull or each.sha for each in blame.candidates if each.sha in culprits}
    pinned |= {pin.pull for pin in blame.pinned}
    even = EVEN_SHARE / len(blame.candidates)

    def weight(change: int | str) -> float:
        suspect = ranked.get(change)
        if change in blame.cleared or (suspect and suspect.ruled_out and change not in pinned):
            return even * RULED_OUT
        share = (suspect.share if suspect else 0) * (1 - EVEN_SHARE) + PINNED * (change in pinned)
        return even + share / sizes[change]

    return tuple(weight(each.pull or each.sha) for each in blame.candidates)


def _subject(issue: Bisectable, bad: str, providers: Collection[str]) -> Subject | None:
    history, reported = issue.history, issue.signatures
    provider_of = {run.job.key: run.build.ref.provider for run in history.runs}

    def merit(series: Series) -> tuple[bool, ...]:
        runnable = series.job is not None and provider_of[series.job] in providers
        at_the_end = any(seen.run.build.sha == bad for seen in series.failures)
        return bool(series.failures), runnable, at_the_end, series.test is not None

    known = (series for series in issue.results.series if series.job in provider_of)
    series = max(known, key=merit, default=None)
    if series is None or series.job is None:
        return None
    if failure := _reference(series, reported, bad):
        return subject_of(series, failure, history, reported)
    signatures = root_signatures(reported, history)
    return Subject(provider_of[series.job], series.job, series.test, signatures=signatures)


def _reference(series: Series, reported: frozenset[str], bad: str) -> Observation | None:
    """The first failure of the streak that the issue is about."""

    def merit(seen: Observation) -> tuple[bool, bool, int]:
        return bool(seen.signatures & reported), seen.run.build.sha == bad, seen.position

    last = max(series.failures, key=merit, default=None)
    return last and series.streak(last)[0]
