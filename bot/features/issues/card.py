"""What the board shows of an issue. Stored as JSON: fields may be added, not changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.features.issues.evidence import whole_function
from bot.features.issues.rows import Row, rows_of
from bot.features.issues.triage import Triage, needs_log
from bot.features.issues.verdict.judge import NOT_RUNNING
from bot.features.issues.verdict.result import Progress, State, Verdict, Why
from bot.features.suspects.blame import Blame
from bot.history.model.observations import Mark, Observation
from bot.history.model.onset import onset_of
from bot.history.model.series import Series
from bot.history.model.signature import signature
from bot.history.model.visibility import quoted_pipelines, visible_mark
from bot.model import Cause, JobKey, TestId

STRIP_LENGTH = 12
MAX_TESTS, MAX_TRACKS = 20, 100
MAX_RELEASES = 3
MAX_DUPLICATES = 5  # so that a group holds together when its oldest issues close
MAX_MESSAGE = 1000


@dataclass(frozen=True, slots=True)
class Headline:
    """A cause in one line."""

    signature: str
    type: str | None
    message: str
    category: str
    site: str | None = None


@dataclass(frozen=True, slots=True)
class Seen:
    mark: Mark
    sha: str
    url: str


@dataclass(frozen=True, slots=True)
class Since:
    """The first run of the failure that goes on now."""

    position: int
    sha: str
    at: datetime
    url: str  # of the log
    at_least: bool  # no pass before it is known


@dataclass(frozen=True, slots=True)
class Track:
    """A test in a job, or a job as a whole, on its way to closing."""

    test: TestId | None
    job: str | None  # None: not known, or not to be shown
    passes: int
    needed: int
    strip: tuple[Seen, ...] = ()  # newest last
    cases: int = 1
    since: Since | None = None


@dataclass(frozen=True, slots=True)
class TopSuspect:
    confidence: str  # a Confidence, or "pinned" by a person
    pull: int | None = None
    sha: str | None = None
    title: str = ""


@dataclass(frozen=True, slots=True)
class Release:
    """Of something outside the repository, which explains the failure."""

    name: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class Summary:
    """Read for every open issue, to group and filter them and to see what they cover."""

    state: State
    flaky: bool = False
    needs_log: bool = False
    cause: Headline | None = None
    duplicate_of: tuple[int, ...] = ()  # the oldest open issues with the same failure
    apart: tuple[int, ...] = ()  # issues that a person said are not this one
    tests: tuple[TestId, ...] = ()
    jobs: tuple[str, ...] = ()
    # These are compared with failures on main, and never shown:
    whole_jobs: tuple[JobKey, ...] = ()
    signatures: tuple[str, ...] = ()  # of its distinctive causes
    new_errors: tuple[str, ...] = ()  # that its tests or jobs have gained since the report
    quotes: frozenset[str] = frozenset()  # pipelines whose logs it may have been told from


@dataclass(frozen=True, slots=True)
class Detail:
    """Read only for the issues on the page, and for a search."""

    tracks: tuple[Track, ...] = ()  # the furthest from closing first
    track_count: int = 0
    suspect: TopSuspect | None = None
    obstacles: tuple[Why, ...] = ()
    since: Since | None = None
    releases: tuple[Release, ...] = ()


@dataclass(frozen=True, slots=True)
class Card:
    summary: Summary
    detail: Detail


def card_of(triage: Triage) -> Card:
    return Card(_summary(triage), _detail(triage))


def headline(cause: Cause) -> Headline:
    site = cause.site
    place = (f"{site.file}:{site.line}" if site.line else site.file) if site else None
    return Headline(
        signature(cause), cause.type, cause.message[:MAX_MESSAGE], cause.category, place
    )


def since_of(all_series: Iterable[Series]) -> Since | None:
    if (onset := onset_of(all_series)) is None:
        return None
    run, at = onset.first.run, onset.first.at
    return Since(run.position, run.build.sha, at, run.job.url, not onset.after_a_pass)


def _summary(triage: Triage) -> Summary:
    causes, verdict = triage.evidence.report.causes, triage.verdict
    all_series = [row.series for row in verdict.progress]
    names = (
        *(series.job_name for series in all_series),
        *triage.targets.jobs,
        *triage.targets.seen_in,
    )
    labels = (triage.job_label(name) for name in names if name)
    older = (other.number for other in triage.relatives.duplicates if other.number < triage.number)
    known = triage.history.causes
    same = (known[key] for key in sorted(triage.signatures & known.keys()))
    return Summary(
        verdict.state,
        flaky=verdict.flaky,
        needs_log=needs_log(triage),
        cause=headline(causes[0]) if causes else None,
        duplicate_of=tuple(sorted(older)[:MAX_DUPLICATES]),
        apart=tuple(said.value for said in triage.overrides.not_duplicates),
        tests=triage.targets.tests,
        jobs=tuple(dict.fromkeys(filter(None, labels))),
        whole_jobs=tuple(series.job for series in all_series if series.job and series.test is None),
        signatures=tuple(dict.fromkeys(signature(c) for c in (*causes, *same) if c.distinctive)),
        new_errors=tuple(sorted(triage.other_errors.new)),
        quotes=quoted_pipelines(triage.history.runs, triage.linked),
    )


def _detail(triage: Triage) -> Detail:
    rows = sorted(rows_of(triage.verdict), key=lambda row: _closeness(row.progress))
    return Detail(
        tracks=tuple(_track(triage, row) for row in _listed(rows)),
        track_count=len(rows),
        suspect=top_suspect(triage.blame),
        obstacles=tuple(dict.fromkeys(obstacle.why for obstacle in triage.verdict.obstacles)),
        since=_since(triage.verdict, triage.verdict.progress),
        releases=releases_of(triage.blame),
    )


def _listed(rows: Sequence[Row]) -> list[Row]:
    """A test comes with all its jobs, to be folded, and each job with a test, for the filter."""
    tests: set[TestId | None] = set()
    jobs: set[str | None] = set()
    count, listed = 0, []
    for row in rows:
        if row.test not in tests and len(tests) < MAX_TESTS and count < MAX_TRACKS:
            tests.add(row.test)
            count += sum(other.test == row.test for other in rows)
        if row.test in tests or row.progress.series.job_name not in jobs:
            jobs.add(row.progress.series.job_name)
            listed.append(row)
    return listed


def _since(verdict: Verdict, progress: Iterable[Progress]) -> Since | None:
    """What no longer runs will never pass, but it does not go on failing."""
    ended = {id(each.series) for each in verdict.obstacles if each.why in NOT_RUNNING}
    return since_of(each.series for each in progress if id(each.series) not in ended)


def _cases(verdict: Verdict, row: Row) -> list[Progress]:
    if row.cases == 1:
        return [row.progress]
    job = row.progress.series.job
    return [
        each
        for each in verdict.progress
        if each.series.job == job and each.series.test
        if whole_function(each.series.test) == row.test
    ]


def releases_of(blame: Blame) -> tuple[Release, ...]:
    if not blame.drift.explains or blame.culprit or blame.confirmed_twin:
        return ()
    named = (each for each in blame.drift.differences if each.named and not each.doubtful)
    found = [Release(each.name, each.before, each.after) for each in named if each.from_outside]
    return tuple(found[:MAX_RELEASES])


def _closeness(progress: Progress) -> tuple[bool, int, bool]:
    return progress.enough, len(progress.passes) - progress.needed, not progress.series.failures


def _track(triage: Triage, row: Row) -> Track:
    progress, name = row.progress, row.progress.series.job_name
    strip = tuple(map(_seen, row.recent[-STRIP_LENGTH:]))
    passes = len(progress.passes)
    needed = passes if progress.enough else progress.needed
    since = _since(triage.verdict, _cases(triage.verdict, row))
    return Track(row.test, name and triage.job_label(name), passes, needed, strip, row.cases, since)


def _seen(seen: Observation) -> Seen:
    return Seen(visible_mark(seen), seen.run.build.sha, seen.run.job.url)


def top_suspect(blame: Blame) -> TopSuspect | None:
    if twin := blame.confirmed_twin:
        return TopSuspect("confirmed", twin.change.pull, twin.change.sha, twin.change.title)
    best = next(iter(blame.named), None)
    if blame.pinned and not (best and best.confidence == "confirmed"):
        pull = blame.pinned[0].pull
        title = next((each.title for each in blame.candidates if each.pull == pull), "")
        return TopSuspect("pinned", pull, title=title)
    return TopSuspect(best.confidence.value, best.pull, best.sha, best.title) if best else None
