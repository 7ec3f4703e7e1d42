"""What the board shows of an issue. Stored as JSON: fields may be added, not changed."""

from dataclasses import dataclass

from bot.model import Cause, JobKey, TestId
from bot.triage.plan import Triage, needs_log
from bot.triage.signature import signature
from bot.triage.suspects import Blame
from bot.triage.verdict import Mark, Observation, Progress, State, Why

STRIP_LENGTH = 12
MAX_LANES = 20
# Far more than a page shows, so that no credential is cut in two before it is redacted.
MAX_MESSAGE = 1000

_PASS_OR_FAIL = {Mark.PASSED: Mark.PASSED, Mark.INFERRED: Mark.PASSED, Mark.FAILED: Mark.FAILED}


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
class Track:
    """A test in a job, or a job as a whole, on its way to closing."""

    test: TestId | None
    job: str | None  # None: not known, or not to be shown
    passes: int
    needed: int
    strip: tuple[Seen, ...] = ()  # newest last


@dataclass(frozen=True, slots=True)
class TopSuspect:
    confidence: str  # a Confidence, or "pinned" by a person
    pull: int | None = None
    sha: str | None = None
    title: str = ""


@dataclass(frozen=True, slots=True)
class Summary:
    """Read for every open issue, to group and filter them and to see what they cover."""

    state: State
    flaky: bool = False
    needs_log: bool = False
    cause: Headline | None = None
    duplicate_of: int | None = None  # the oldest open issue with the same failure
    apart: tuple[int, ...] = ()  # issues that a person said are not this one
    tests: tuple[TestId, ...] = ()
    jobs: tuple[str, ...] = ()
    # These are compared with failures on main, and never shown:
    whole_jobs: tuple[JobKey, ...] = ()
    signatures: tuple[str, ...] = ()  # of its distinctive causes


@dataclass(frozen=True, slots=True)
class Detail:
    """Read only for the issues on the page."""

    tracks: tuple[Track, ...] = ()  # the furthest from closing first
    track_count: int = 0
    suspect: TopSuspect | None = None
    obstacles: tuple[Why, ...] = ()
    disclosed: frozenset[str] = frozenset()  # pipelines
    concealed: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Card:
    summary: Summary
    detail: Detail


def card_of(triage: Triage) -> Card:
    return Card(_summary(triage), _detail(triage))


def headline(cause: Cause) -> Headline:
    site = cause.site
    place = site and (f"{site.file}:{site.line}" if site.line else site.file)
    return Headline(
        signature(cause), cause.type, cause.message[:MAX_MESSAGE], cause.category, place
    )


def _summary(triage: Triage) -> Summary:
    causes, verdict = triage.evidence.report.causes, triage.verdict
    lanes = [row.lane for row in verdict.progress]
    names = (*(lane.job_name for lane in lanes), *triage.targets.jobs, *triage.targets.seen_in)
    labels = (triage.job_label(name) for name in names if name)
    older = (other.number for other in triage.relatives.duplicates if other.number < triage.number)
    return Summary(
        verdict.state,
        flaky=verdict.flakiness is not None,
        needs_log=needs_log(triage.evidence, triage.targets),
        cause=headline(causes[0]) if causes else None,
        duplicate_of=min(older, default=None),
        apart=tuple(said.value for said in triage.overrides.not_duplicates),
        tests=triage.targets.tests,
        jobs=tuple(dict.fromkeys(filter(None, labels))),
        whole_jobs=tuple(lane.job for lane in lanes if lane.job and lane.test is None),
        signatures=tuple(signature(c) for c in causes if not (c.generic or c.wrapper)),
    )


def _detail(triage: Triage) -> Detail:
    rows = sorted(
        triage.verdict.progress,
        key=lambda row: (row.enough, len(row.passes) - row.needed, not row.lane.failures),
    )
    builds = [run.build for run in triage.history.runs]
    builds += [log.build for log in triage.linked if log.build]
    concealed = frozenset(build.ref.pipeline for build in builds if not build.disclosable)
    return Detail(
        tracks=tuple(_track(triage, row) for row in rows[:MAX_LANES]),
        track_count=len(rows),
        suspect=_top_suspect(triage.blame),
        obstacles=tuple(dict.fromkeys(obstacle.why for obstacle in triage.verdict.obstacles)),
        disclosed=frozenset(build.ref.pipeline for build in builds) - concealed,
        concealed=concealed,
    )


def _track(triage: Triage, row: Progress) -> Track:
    lane = row.lane
    job = triage.job_label(lane.job_name) if lane.job_name else None
    strip = tuple(map(_seen, lane.observations[-STRIP_LENGTH:]))
    needed = len(row.passes) if row.enough else row.needed
    return Track(lane.test, job, len(row.passes), needed, strip)


def _seen(seen: Observation) -> Seen:
    build = seen.run.build
    mark = seen.mark if build.disclosable else _PASS_OR_FAIL.get(seen.mark, Mark.UNKNOWN)
    return Seen(mark, build.sha, seen.run.job.url)


def _top_suspect(blame: Blame) -> TopSuspect | None:
    best = next(iter(blame.named), None)
    if blame.pinned and not (best and best.confidence == "confirmed"):
        pull = blame.pinned[0].pull
        title = next((each.title for each in blame.candidates if each.pull == pull), "")
        return TopSuspect("pinned", pull, title=title)
    return best and TopSuspect(best.confidence.value, best.pull, best.sha, best.title)
